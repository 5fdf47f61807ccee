// Hutter and Wenger's operand caching, unrolled for 256 bits. detail/mp/blocked.hpp has the method.
//
// A digit is what the multiplier takes: one limb, in bands of four, or two limbs, in bands of two. Along an
// arm of a band, that many digits of one operand stay in registers while the other's slide through one
// register fewer: a column uses the digit that leaves first, and the one that enters last. So a band loads
// each digit once. A 16×16 product takes 11 cycles, and a 32×32 one 17.
//
//   r4–r6   a window: what the column inherits, and its carries     r14  the operand that slides
//   r7–r13  the cache                                               r15  the result       stack: a, b
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

struct operand_caching {
  static constexpr bool present = true;
  static constexpr size_t limbs = 16, width_bits = 64, scratch_limbs = 0;
  static constexpr size_t locked_columns = is_slow_chip ? 4 : 7;

  TINYLIMB_MSP430_KERNEL static void mul(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/, limb*) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .set .Lwords, %c[words]             ; in a digit
      .set .Lwidth, 4 / .Lwords           ; digits in a band
      .set .Ldigits, 16 / .Lwords

      ; ---- The cache. A band counts a's digits from its own first, and b's last takes the place of that one.

      .macro tl_find_a index
        .set .Lslot, 0
        .if \index > 0
          .set .Lslot, 1 + (\index - 1) %% (.Lwidth - 1)
        .endif
      .endm
      .macro tl_find_b index
        .set .Lslot, 0
        .if \index < .Llength - 1
          .set .Lslot, .Lwidth + (\index) %% (.Lwidth - 1)
        .endif
      .endm
      .macro tl_on_slot action, port=0
        .irp number, 7, 8, 9, 10, 11, 12, 13
          .if (\number - 7) / .Lwords == .Lslot
            \action r\number, \port+2*((\number-7)%%.Lwords)
          .endif
        .endr
      .endm
      .macro tl_fill register, unused
        mov @r14+, \register
        .set .Lidle, .Lidle + 2
      .endm
      .macro tl_send register, port
        .set .Lport, \port
        mov \register, &.Lport
      .endm
      .macro tl_slide_a index
        mov 2*%c[masks](r1), r14
        .if .Ldigits - .Llength + \index > 0
          add #2*.Lwords*(.Ldigits-.Llength+\index), r14
        .endif
      .endm

      ; ---- What depends on the multiplier. .Lidle counts the cycles since it started. The bands before this one
      ; left a digit of the result in the columns that are .Linner.

      .macro tl_wait cycles
        .if .Lidle < \cycles
          .rept \cycles - .Lidle
            nop
          .endr
        .endif
      .endm

      .if .Lwords == 1
        .set .Lopen, .LMPY
        .set .Lmore, .LMAC
        .set .Lsecond, .LOP2
        .macro tl_meanwhile               ; the carry of the last column's store, which no mov has disturbed
          .if .Lowed && ((.Lterm == 1) || (.Lterms == 1))
            tl_to addc, #0, 0
            tl_to addc, #0, 1
            .set .Lidle, .Lidle + 2
          .endif
        .endm
        .macro tl_before_term
          .if .Lterm == 2
            tl_wait %c[margin]
            tl_to mov, &.LSUMEXT, 2
          .elseif .Lterm == 3
            tl_wait %c[margin]
            tl_to add, &.LSUMEXT, 2
          .endif
        .endm
        .macro tl_collect
          .if .Lcolumn == 0
            tl_to mov, &.LRESLO, 0
            tl_to mov, &.LRESHI, 1
            tl_to mov, #0, 2
          .else
            tl_to add, &.LRESLO, 0
            tl_to addc, &.LRESHI, 1
            .if .Lterms > 2
              tl_to addc, &.LSUMEXT, 2
            .elseif .Lterms == 2
              tl_last_carry 2
            .endif
          .endif
          tl_between_columns
          .if .Linner
            tl_from add, 0, .Lat(r15)
          .else
            tl_from mov, 0, .Lat(r15)
          .endif
          .set .Lowed, .Linner
        .endm
      .else
        .set .Lopen, .LMPY32
        .set .Lmore, .LMAC32
        .set .Lsecond, .LOP32
        .macro tl_meanwhile
          .if .Linner && (.Lterm == 0)
            tl_to add, .Lat(r15), 0
            tl_to addc, .Lat+2(r15), 1
            tl_to addc, #0, 2
            .set .Lidle, .Lidle + 7
          .endif
        .endm
        .macro tl_before_term
          .if .Lterm == 1
            tl_wait 5
          .endif
        .endm
        .macro tl_collect
          tl_to add, &.LRES, 0
          tl_to addc, &.LRES+2, 1
          tl_from mov, 0, .Lat(r15)
          tl_from mov, 1, .Lat+2(r15)
          tl_to addc, &.LRES+4, 2
          tl_to mov, &.LRES+6, 0
          tl_to addc, #0, 0
          tl_last_carry 1
          tl_between_columns
        .endm
      .endif

      .macro tl_last_carry place
        .if .Lterms == 1
          tl_to mov, #0, \place
        .else
          tl_to mov, &.LSUMEXT, \place
        .endif
        tl_to addc, #0, \place
      .endm

      ; ---- A band of .Llength digits by .Llength: a[.Li]·b[.Lcolumn − .Li] is a term of column .Lcolumn.

      .macro tl_between_columns           ; where the flags are free
        .if .Lcolumn == .Llength - 1 && .Llength > .Lwidth
          tl_slide_a .Lwidth
        .endif
        .set .Lheld, .Lheld + 1
        .if .Lheld == %c[locked]
          tl_unlock
          tl_lock
          .set .Lheld, 0
        .endif
      .endm

      .macro tl_term
        .set .Li, .Lterms - 1 - .Lterm    ; b slides
        .if .Lcolumn >= .Llength          ; a slides
          .set .Li, .Lcolumn + 1 - .Llength + .Lterm
        .endif
        .set .Lj, .Lcolumn - .Li
        .if .Lterm == .Lterms - 1 && .Lcolumn < .Llength - 1
          tl_find_b .Lj
          tl_on_slot tl_fill
        .elseif .Lterm == .Lwidth - 1 && .Lcolumn >= .Llength
          tl_find_a .Li
          tl_on_slot tl_fill
        .endif
        tl_before_term
        tl_find_a .Li
        .if .Lterm == 0
          tl_on_slot tl_send, .Lopen
        .else
          tl_on_slot tl_send, .Lmore
        .endif
        tl_find_b .Lj
        .if .Li == 0 && .Lj == .Llength - 1
          tl_on_slot tl_fill
        .endif
        tl_on_slot tl_send, .Lsecond
        .set .Lidle, 0
        tl_meanwhile
      .endm

      .macro tl_band
        tl_slide_a 0
        .set .Lslot, 0
        .rept .Lwidth
          tl_on_slot tl_fill
          .set .Lslot, .Lslot + 1
        .endr
        mov 2+2*%c[masks](r1), r14
        .if .Lwords == 2
          .irp sum, r4, r5, r6
            clr \sum
          .endr
        .endif
        .set .Lat, 2 * .Lwords * (.Ldigits - .Llength)
        .set .Lcolumn, 0
        .rept 2 * .Llength - 1
          .set .Linner, (.Lcolumn >= .Lwidth) && (.Lcolumn < 2 * .Llength - .Lwidth)
          .set .Lterms, .Lwidth
          .if .Lcolumn < .Lwidth
            .set .Lterms, .Lcolumn + 1
          .elseif .Lcolumn >= 2 * .Llength - .Lwidth
            .set .Lterms, 2 * .Llength - 1 - .Lcolumn
          .endif
          .set .Lterm, 0
          .rept .Lterms
            tl_term
            .set .Lterm, .Lterm + 1
          .endr
          tl_collect
          .set .Lturn, .Lturn + .Lwords
          .set .Lat, .Lat + 2 * .Lwords
          .set .Lcolumn, .Lcolumn + 1
        .endr
        tl_from mov, 0, .Lat(r15)
        .if .Lwords == 2
          tl_from mov, 1, .Lat+2(r15)
        .endif
      .endm

      .irp counter, .Lturn, .Lheld, .Lidle, .Lowed, .Llength
        .set \counter, 0
      .endr
      .set .Lwindow, 3
      tl_near r12, r13, r14
      tl_save 4
      mov r12, r15
      push r14
      push r13
      tl_lock
      .rept .Ldigits / .Lwidth
        .set .Llength, .Llength + .Lwidth
        tl_band
      .endr
      tl_unlock
      add #4, r1
      tl_return 4

      .irp name, find_a, find_b, on_slot, fill, send, slide_a, wait, meanwhile, before_term, collect
        .purgem tl_\name
      .endr
      .irp name, last_carry, between_columns, term, band
        .purgem tl_\name
      .endr
    )" TINYLIMB_MSP430_WITH([words] "i"(TINYLIMB_MSP430_MULTIPLIER / 16), [locked] "i"(locked_columns)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
