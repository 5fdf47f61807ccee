// Placing constants above 64 KB, and reading them back. Plain instructions reach there through a 20-bit
// register, but a small-model handler saves only 16 bits of one. So interrupts wait while such a register is
// in use, and between two stretches the address rests in memory. No path depends on the bank.
#pragma once

#include "assembly.hpp"

#ifdef TINYLIMB_MSP430_FAR_TABLES

// A section for each object, or GCC would mix their groups. It ignores the section in templates, which
// only leaves those constants below. Clang's debugging records have no room for the address.
#define TINYLIMB_MSP430_TEXT_OF(number) #number
#define TINYLIMB_MSP430_UPPER_SECTION(number) ".upper.rodata.tinylimb" TINYLIMB_MSP430_TEXT_OF(number)
#ifdef __clang__
#define TINYLIMB_FLASH \
  __attribute__((aligned(2), nodebug, section(TINYLIMB_MSP430_UPPER_SECTION(__COUNTER__))))
#else
#define TINYLIMB_FLASH __attribute__((aligned(2), section(TINYLIMB_MSP430_UPPER_SECTION(__COUNTER__))))
#endif
#define TINYLIMB_LARGE_SECTION(symbol) ".upper.rodata." symbol ", \"aG\""

// No 16-bit instruction has a field for the whole address, so the linker writes it as data.
#define TINYLIMB_LOCATE(bytes)                                                                  \
  __extension__({                                                                               \
    uint16_t tinylimb_low, tinylimb_bank;                                                       \
    __asm__(                                                                                    \
        ".pushsection .rodata.tinylimb_address%=, \"a\", @progbits\n"                           \
        ".balign 2\n .Ltl_address%=: .long %c2\n .popsection\n"                                 \
        "mov &.Ltl_address%=, %0\n mov &.Ltl_address%= + 2, %1"                                 \
        : "=r"(tinylimb_low), "=r"(tinylimb_bank)                                               \
        : "i"(bytes));                                                                          \
    ::tinylimb::detail::byte_source(static_cast<uint32_t>(tinylimb_bank) << 16 | tinylimb_low); \
  })

#define TINYLIMB_NEAR_FLASH
#define TINYLIMB_LOCATE_NEAR(bytes) ::tinylimb::detail::byte_source::ram(bytes)

#endif

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

// Reads count ≥ 1 units of one byte or two, from the address in r12:r13. 10 cycles a unit.
template <size_t UnitBytes>
struct far_units {
  TINYLIMB_MSP430_KERNEL static void read(uint32_t /*r12:r13*/, void* /*r14*/, size_t /*r15*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      push r13
      push r12
      mov r1, r11
    1:
      tl_take_batch 16, r15, r13
      tl_open_far 11, 12
    2:
      .if %c[unit] == 2
        tl_move 12, 0, 14
      .else
        tl_move_byte 12, 0, 14
      .endif
      add #%c[unit], r14
      dec r13
      jnz 2b
      tl_close_far 11, 12
      tst r15
      jnz 1b
      add #4, r1
      tl_return
    )" TINYLIMB_MSP430_WITH([unit] "i"(UnitBytes)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
