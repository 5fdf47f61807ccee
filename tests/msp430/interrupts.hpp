// For firmware run with --interrupt-every: a handler that uses the multiplier and the registers, and a way to
// fail.
#pragma once

#include <board.hpp>
#include <tinylimb/detail/core/port.hpp>

namespace test {

constexpr bool is_multiplier_shared = TINYLIMB_MSP430_MASKS_INTERRUPTS;

inline void start_interrupts() {
  if (is_multiplier_shared) board::enable_interrupts();
}

inline bool interrupts_are_enabled() {
  uint16_t status_register;
  __asm__ volatile("mov r2, %0" : "=r"(status_register));
  return (status_register & 8) != 0;
}

// Prints both numbers in hexadecimal.
[[noreturn]] inline void fail(const char* what, unsigned first, unsigned second) {
  board::print(what);
  const unsigned numbers[] = {first, second};
  for (unsigned number : numbers) {
    board::print(" 0x");
    for (int shift = 12; shift >= 0; shift -= 4) board::put("0123456789abcdef"[number >> shift & 15]);
  }
  board::put('\n');
  board::exit(1);
}

}  // namespace test

// NOLINTNEXTLINE(misc-definitions-in-headers): an image has one source.
BOARD_TIMER_INTERRUPT {
#if TINYLIMB_MSP430_MULTIPLIER != 0
  __asm__ volatile("mov #0x1234, &%c0\n mov #0x5678, &%c0+8" : : "i"(TINYLIMB_MSP430_MULTIPLIER_ADDRESS));
#endif
#if !TINYLIMB_MSP430_LARGE_MODEL  // as saving and restoring them would, this clears bits 19 to 16
  __asm__ volatile(
      ".irp number, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n mov r\\number, r\\number\n .endr");
#endif
}
