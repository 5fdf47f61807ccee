// The board of a probe for RV32 or Xtensa, which QEMU runs as a Linux program with no C library. Input,
// output and stack are static, so that their addresses are the same in every run.
#pragma once

#include <stddef.h>
#include <stdint.h>

extern "C" int main();  // which is no special name in a freestanding program

namespace board {

// NOLINTBEGIN(misc-definitions-in-headers, bugprone-reserved-identifier): a probe has one source.
#ifdef __riscv
enum system_call : uint8_t { close_call = 57, read_call = 63, write_call = 64, exit_call = 93 };
__asm__(R"(
    .text
    .global _start
_start:
    la sp, probe_stack + 65536
    j probe_start
probe_system:
    mv a7, a3
    ecall
    ret
)");
#else
enum system_call : uint8_t { close_call = 9, read_call = 12, write_call = 13, exit_call = 118 };
__asm__(R"(
    .text
    .literal_position
    .global _start
    .balign 4
_start:
    movi sp, probe_stack + 65536
    j probe_start
    .balign 4
probe_system:
    mov a6, a2
    mov a2, a5
    syscall
    ret
)");
#endif

extern "C" {
int probe_system(int first, const void* second, size_t third, system_call number);
alignas(16) uint8_t probe_stack[65536];

void* memcpy(void* out, const void* in, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i)
    static_cast<volatile uint8_t*>(out)[i] = static_cast<const uint8_t*>(in)[i];
  return out;
}
void* memset(void* out, int value, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) static_cast<volatile uint8_t*>(out)[i] = static_cast<uint8_t>(value);
  return out;
}
void abort() { __builtin_trap(); }

// Static objects are never destroyed.
void* __dso_handle;
int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }
extern void (*const __init_array_start[])(), (*const __init_array_end[])();

#ifdef __XTENSA__
// The ESP8266 has this in ROM, and so not in libgcc. Only planted.cpp may need it.
unsigned __udivsi3(unsigned dividend, unsigned divisor) {
  volatile unsigned quotient = 0;
  for (; dividend >= divisor; dividend -= divisor) quotient = quotient + 1;
  return quotient;
}
#endif
}

static uint8_t input[1 << 20];
static size_t input_size, input_used;

extern "C" void probe_start() {
  while (const int bytes = probe_system(0, input + input_size, sizeof input - input_size, read_call)) {
    input_size += static_cast<size_t>(bytes);
  }
  for (auto* each = __init_array_start; each != __init_array_end; ++each) (*each)();
  probe_system(main(), nullptr, 0, exit_call);
}
// NOLINTEND(misc-definitions-in-headers, bugprone-reserved-identifier)

inline bool has_input() { return input_used != input_size; }
inline uint8_t get() {
  if (!has_input()) abort();
  return input[input_used++];
}
inline void read(void* out, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) static_cast<uint8_t*>(out)[i] = get();
}
inline void write(const void* in, size_t bytes) { probe_system(1, in, bytes, write_call); }
inline void put(uint8_t byte) { write(&byte, 1); }
inline void kick_watchdog(void*) {}

// To tracer.cpp, close(−1) begins or ends a region.
template <class Work>
__attribute__((noinline)) void measure(uint8_t, Work work) {
  probe_system(-1, nullptr, 0, close_call);
  work();
  probe_system(-1, nullptr, 0, close_call);
}

}  // namespace board
