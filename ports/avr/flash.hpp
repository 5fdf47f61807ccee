// Placing constants in AVR flash and reading them back, above 64 KB too.
#pragma once

#include "kernel.hpp"

// GCC ignores the section attribute in templates, and clang ignores progmem.
#ifdef __clang__
#define TINYLIMB_FLASH __attribute__((section(".progmem.data")))
#else
#define TINYLIMB_FLASH __attribute__((progmem))
#endif

// A large record goes after all code, where it pushes neither the program's own PROGMEM data past 64 KB nor
// its functions past 128 KB. Only the sections that exit() runs through are there, so it jumps over the
// record.
#define TINYLIMB_LARGE_SECTION(symbol) ".fini1, \"axG\""
#define TINYLIMB_LARGE_PREFIX(end_label) "jmp " end_label "\n"

// A pointer holds 16 bits, so the linker is asked for all three bytes of the address.
#define TINYLIMB_LOCATE(bytes)                                                                  \
  __extension__({                                                                               \
    uint16_t tinylimb_low;                                                                      \
    uint8_t tinylimb_bank;                                                                      \
    __asm__("ldi %A0, lo8(%2)\n ldi %B0, hi8(%2)\n ldi %1, hh8(%2)"                             \
            : "=d"(tinylimb_low), "=d"(tinylimb_bank)                                           \
            : "i"(bytes));                                                                      \
    ::tinylimb::detail::byte_source(static_cast<uint32_t>(tinylimb_bank) << 16 | tinylimb_low); \
  })

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// 5.75 cycles a byte. The address arrives in r20...r22.
TINYLIMB_AVR_KERNEL inline void read_flash(uint8_t* /*out*/, uint32_t /*address*/, size_t /*bytes*/) {
  __asm__ volatile(
#include "flash.inc"
#include "vectors.inc"
      R"(
      movw r26, r24
      movw r30, r20
      .macro tl_step
        tl_read_flash
        st X+, r0
      .endm
      tl_enter_bank r22
      tl_count r18, r19
      tl_loop r18, r19
      tl_leave_bank
      ret
      )" ::
          : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
