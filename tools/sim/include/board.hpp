// The simulated board, as firmware sees it: the same on every chip. See docs/simulators.md.
// Firmware ends by returning its exit code from main, or with board::exit.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace board {

// Byte registers, at addresses that none of the simulated chips uses.
enum port : uint8_t {
  exit_port = 0xf8,
  begin_port,
  end_port,
  watchdog_port,
  storage_address_port,
  storage_data_port,  // each access steps the address
  input_left_port,
  data_port  // also mspdebug's console
};

constexpr uint32_t cortex_m_ports = 0x40000000;  // there they count from here

constexpr size_t storage_bytes = 256;

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define BOARD_CORTEX_M
#endif

#if defined(__AVR__) || defined(__MSP430__) || defined(BOARD_CORTEX_M)

#define BOARD_INLINE inline __attribute__((always_inline))

BOARD_INLINE volatile uint8_t& at(port which) {
#ifdef BOARD_CORTEX_M
  const size_t address = cortex_m_ports + which;
#else
  const size_t address = which;
#endif
  return *reinterpret_cast<volatile uint8_t*>(address);  // NOLINT(*-no-int-to-ptr)
}

// Reading past the end of the input fails the run.
BOARD_INLINE bool has_input() { return at(input_left_port) != 0; }
BOARD_INLINE uint8_t get() { return at(data_port); }
BOARD_INLINE void put(uint8_t byte) { at(data_port) = byte; }

inline void read(void* out, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) static_cast<uint8_t*>(out)[i] = get();
}
inline void write(const void* in, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) put(static_cast<const uint8_t*>(in)[i]);
}
inline void print(const char* text) {
  while (*text != 0) put(static_cast<uint8_t>(*text++));
}

[[noreturn]] inline void exit(uint8_t code) {
  for (;;) at(exit_port) = code;
}

// Regions do not nest. `label` only names the region in the report.
BOARD_INLINE void begin(uint8_t label = 0) {
  __asm__ volatile("" ::: "memory");
  at(begin_port) = label;
  __asm__ volatile("" ::: "memory");
}
BOARD_INLINE void end() {
  __asm__ volatile("" ::: "memory");
  at(end_port) = 0;
  __asm__ volatile("" ::: "memory");
}

template <class Work>
__attribute__((noinline)) void call_in_own_frame(Work& work) {
  work();
}

// One region round work(), with all of its stack counted.
template <class Work>
void measure(uint8_t label, Work work) {
  begin(label);
  call_in_own_frame(work);
  end();
}

// A progress callback. The report gives each region's longest gap between calls.
inline bool kick_watchdog(void*) {
  at(watchdog_port) = 0;
  return true;
}

// Memory that outlives a run (--storage FILE). Blank bytes read 0xff.
inline void storage_read(uint8_t address, void* out, size_t bytes) {
  at(storage_address_port) = address;
  for (size_t i = 0; i < bytes; ++i) static_cast<uint8_t*>(out)[i] = at(storage_data_port);
}
inline void storage_write(uint8_t address, const void* in, size_t bytes) {
  at(storage_address_port) = address;
  for (size_t i = 0; i < bytes; ++i) at(storage_data_port) = static_cast<const uint8_t*>(in)[i];
}

// A source of "randomness" that reads the input, so that a test chooses every byte.
struct input_random {
  bool fill(uint8_t* out, size_t bytes) {
    read(out, bytes);
    return true;
  }
};

#ifdef __MSP430__
// Heads the handler that --interrupt-every calls.
#define BOARD_TIMER_INTERRUPT extern "C" __attribute__((interrupt(1), used)) void board_timer_interrupt()

BOARD_INLINE void enable_interrupts() { __asm__ volatile("nop\n eint\n nop" ::: "memory"); }
#elif defined(BOARD_CORTEX_M)
#define BOARD_TIMER_INTERRUPT extern "C" __attribute__((used)) void SysTick_Handler()

BOARD_INLINE void enable_interrupts() { __asm__ volatile("cpsie i" ::: "memory"); }
#else
BOARD_INLINE void enable_interrupts() { __asm__ volatile("sei" ::: "memory"); }
#endif

#endif

}  // namespace board
