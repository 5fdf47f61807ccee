// What a probe needs of its machine: on a chip, an interrupt handler that multiplies; on the host, a board.
#pragma once

#if defined(__MSP430__)
#include <board.hpp>

// Leaves the multiplier in a state of its own, as any handler that indexes an array may. In the small model
// it also clears bits 19 to 16 of the registers, as saving and restoring them would.
// NOLINTNEXTLINE(misc-definitions-in-headers)
BOARD_TIMER_INTERRUPT {
#if TINYLIMB_MSP430_MULTIPLIER == 32
  __asm__ volatile("mov #0x1234, &0x4c0\n mov #0x5678, &0x4c8\n tst &0x4cc");
#elif TINYLIMB_MSP430_MULTIPLIER == 16
  __asm__ volatile("mov #0x1234, &0x130\n mov #0x5678, &0x138\n tst &0x13c");
#endif
#ifndef __MSP430X_LARGE__
  __asm__ volatile(".irp k, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n mov r\\k, r\\k\n .endr");
#endif
}

namespace probe {
// The simulator's --interrupt-every runs the timer.
inline void start_interrupts(bool /*timer*/) { board::enable_interrupts(); }
}  // namespace probe

#elif defined(__AVR__)
#include <board.hpp>

#ifdef __AVR_ATmega2560__
#define PROBE_TIMER_VECTOR __vector_23
enum timer_register : uint8_t { timer_count = 0x46, timer_control = 0x45, timer_mask = 0x6e };
#else
#define PROBE_TIMER_VECTOR __vector_16
enum timer_register : uint8_t { timer_count = 0x52, timer_control = 0x53, timer_mask = 0x57 };
#endif

// Timer 0's overflow. It multiplies, uses stack, and varies the time to its next call.
// NOLINTNEXTLINE(misc-definitions-in-headers, bugprone-reserved-identifier)
extern "C" __attribute__((naked, used)) void PROBE_TIMER_VECTOR() {
  __asm__ volatile(
      "push r0\n in r0, 0x3f\n push r0\n push r1\n"
      "mul r24, r30\n lsr r0\n sts %0, r0\n"
      "pop r1\n pop r0\n out 0x3f, r0\n pop r0\n reti" ::"n"(timer_count));
}

namespace probe {
inline void start_interrupts(bool timer) {
  if (timer) {
    __asm__ volatile("sts %0, %1\n sts %2, %3" ::"n"(timer_control), "r"(uint8_t(2)), "n"(timer_mask),
                     "r"(uint8_t(1)));
  }
  board::enable_interrupts();
}
}  // namespace probe

#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include <board.hpp>

// Changes all that a handler may: the registers that the CPU has saved, the flags, and the stack below.
// NOLINTNEXTLINE(misc-definitions-in-headers)
BOARD_TIMER_INTERRUPT {
  __asm__ volatile(".syntax unified\n muls r0, r1\n adcs r2, r0\n mvns r3, r3\n mvns r1, r1\n mov r12, r2"
                   :
                   :
                   : "r0", "r1", "r2", "r3", "r12", "cc");
}

namespace probe {
inline void start_interrupts(bool /*timer*/) { board::enable_interrupts(); }
}  // namespace probe

#elif defined(PROBE_EMULATED)
#include "emulated_board.hpp"

namespace probe {
inline void start_interrupts(bool /*timer*/) {}
}  // namespace probe

#else
#include <stdio.h>
#include <stdlib.h>

namespace board {

inline bool has_input() { return ungetc(getchar(), stdin) != EOF; }
inline uint8_t get() {
  if (!has_input()) abort();
  return static_cast<uint8_t>(getchar());
}
inline void put(uint8_t byte) { putchar(byte); }
inline void read(void* out, size_t bytes) {
  if (fread(out, 1, bytes, stdin) != bytes) abort();
}
inline void write(const void* in, size_t bytes) { fwrite(in, 1, bytes, stdout); }
inline void kick_watchdog(void*) {}

template <class Work>
__attribute__((noinline)) void measure(uint8_t, Work work) {
  work();
}

}  // namespace board

namespace probe {
inline void start_interrupts(bool /*timer*/) {}
}  // namespace probe
#endif
