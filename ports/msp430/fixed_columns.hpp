// The 32×32 multiplier's columns, unrolled for the curves' fixed lengths: 19 cycles a column less.
//
//   r4–r6  a window: the sum's first word, its third, the column's carries      r11  &SUMEXT
//   r7     the sum's second word         r13  the ascending digits              r12  the result
//   r8, r15  the next digit              r14  the descending digits
#pragma once

#include "columns.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

template <class Port, size_t Limbs>
struct fixed_products {
  static constexpr size_t scratch_limbs = 0;

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb*) { columns<false>(r, a, b); }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb*) {
    columns<true>(r, a, a + 2);
    finish_digit_square(r, a, Limbs / 2);
  }

 private:
  // All products, or those above the diagonal. r14 starts at the first column's digit.
  template <bool Triangle>
  TINYLIMB_MSP430_KERNEL static void columns(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_measure           ; the column has r13's digits from .Lfirst up to .Lend
        .set .Lfirst, 0
        .set .Lend, .Lcolumn + 1
        .if .Lcolumn >= %c[digits]
          .set .Lfirst, .Lcolumn + 1 - %c[digits]
          .set .Lend, %c[digits]
        .endif
        .if %c[triangle]
          .set .Lend, (.Lcolumn + 1) / 2
        .endif
      .endm
      .set .Lwindow, 3
      .set .Lturn, 0
      .set .Lcolumn, %c[triangle]
      .set .Lheld, 0
      tl_save 4, 8
      clr r4
      clr r5
      clr r7
      mov #.LSUMEXT, r11
      tl_measure
      tl_lock
      .rept 2 * (%c[digits] - %c[triangle]) - 1
        .set .Lheld, .Lheld + 1 + .Lend - .Lfirst
        .if .Lheld > %c[locked]
          tl_unlock
          tl_lock
          .set .Lheld, 1 + .Lend - .Lfirst
        .endif
        tl_feed_digit 13, .LMPY32
        tl_feed_digit 14, .LOP32
        tl_to mov, #0, 2
        .set .Laccumulated, 0
        .rept .Lend - .Lfirst - 1
          mov @r13+, r8
          mov @r13+, r15
          sub #8, r14
          .if .Laccumulated
            tl_to tl_add_prompt_carry, r11, 2
          .endif
          mov r8, &.LMAC32
          mov r15, &.LMAC32+2
          tl_feed_digit 14, .LOP32
          .set .Laccumulated, 1
        .endr

        .set .Lat, 4 * .Lcolumn
        .set .Lpassed, .Lend
        .set .Lcolumn, .Lcolumn + 1
        tl_measure
        sub #4*(.Lpassed-.Lfirst), r13
        add #4*(.Lpassed-.Lfirst-1), r14
        mov #.LRES, r15
        tl_to add, @r15+, 0
        addc @r15+, r7
        tl_from mov, 0, .Lat(r12)
        mov r7, .Lat+2(r12)
        tl_to addc, @r15+, 1
        mov @r15, r7
        adc r7
        .if .Laccumulated
          tl_to addc, @r11, 2
        .else
          tl_to addc, #0, 2
        .endif
        .set .Lturn, .Lturn + 1
      .endr
      tl_unlock
      tl_from mov, 0, .Lat+4(r12)
      mov r7, .Lat+6(r12)
      .if %c[triangle]
        tl_from mov, 1, .Lat+8(r12)
        clr .Lat+10(r12)
        clr 0(r12)
        clr 2(r12)
      .endif
      tl_return 4, 8
      .purgem tl_measure
    )" TINYLIMB_MSP430_WITH([digits] "i"(Limbs / 2), [triangle] "i"(Triangle ? 1 : 0),
                            [locked] "i"(is_slow_chip ? 14 : 20)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
