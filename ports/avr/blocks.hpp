// Unrolled AVR products and squares of 16, 20 and 32 bytes, as bare kernels (see kernel.hpp).
//
// With halves of h bytes, x = 256^h, L = a0·b0, H = a1·b1 and M = (a1 − a0)·(b0 − b1), Karatsuba's product is
// (1 + x)·(L + x·H) + x·M. Forming L + x·H first saves an addition of h bytes.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// r = a·b for 16 or 20 bytes, over three blocks held in registers (see rows.inc). At 16 bytes it keeps Y, Z
// and r24:r25 and moves X past b; at 20, Y is lent to the rows and only Z is kept.
template <int Bytes>
TINYLIMB_AVR_KERNEL void mul_block() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      .set .Lh, %0/2
      .if .Lh == 8
        tl_rows_of 8, 14, 15
        clr .Lzero
      .else
        tl_rows_of 10, 28, 29
      .endif

      .macro tl_lend_y
        .if .Lh != 8
          push r28
          push r29
          clr .Lzero
        .endif
      .endm
      .macro tl_recover_y
        .if .Lh != 8
          pop r29
          pop r28
        .endif
      .endm

      ; sum += held times the next h bytes at X; the low half goes to r[at..) and the high one stays.
      .macro tl_block at, fresh
        .set .Lrow, 0
        .rept .Lh
          ld .Lx, X+
          .if \fresh && .Lrow == 0
            tl_first_row
            std Z+\at, .Llowest
            tl_rotate r1
          .else
            tl_row 0
            std Z+\at+.Lrow, .Llowest
            tl_rotate r5
          .endif
          .set .Lrow, .Lrow+1
        .endr
      .endm

      ; L + x·H has three parts: L0, U0 and U1. They go to the quarters 0, 2 and 3 of r.
      tl_load .Lh, .Lheld, Y+0
      tl_lend_y
      tl_block 0, 1
      tl_recover_y
      tl_load .Lh, .Lheld, Y+.Lh
      tl_lend_y
      tl_block 2*.Lh, 0
      tl_recover_y
      tl_store .Lh, .Lsum, Z+3*.Lh

      ; M = held·d, with held = |a1 − a0| and d = ±(b0 − b1), in quarter 1 with its sign in T.
      ; A borrow and flipped bits negate it: −v = ~(v − 1).
      sbiw r26, 2*.Lh                     ; clears the carry
      tl_with_memory .Lh, sbc, .Lheld, Y+0
      tl_absolute .Lh, .Lheld, r2
      tl_each .Lh, ld, .Lsum+.Li, X+
      .if .Lh != 8
        clr .Lzero
      .endif
      cp .Lzero, r2
      .set .Li, 0
      .rept .Lh
        ld r0, X+
        sbc .Lsum+.Li, r0
        eor .Lsum+.Li, r2
        .set .Li, .Li+1
      .endr
      adc r2, .Lzero
      bst r2, 0
      tl_store .Lh, .Lsum, Z+.Lh

      ; Quarter 1 = U0 + L0 + held·d, taking d as unsigned.
      tl_load .Lh, .Lsum, Z+2*.Lh
      .set .Lrow, 0
      .rept .Lh
        ldd .Lx, Z+.Lh+.Lrow
        ldd .Lcarried, Z+.Lrow
        tl_row 1
        std Z+.Lh+.Lrow, .Llowest
        tl_rotate r5
        .set .Lrow, .Lrow+1
      .endr

      ; Quarter 2 = the sum − held if d was negative + U0 + U1. r2:r3 and the carry flag go on into U1.
      bld r2, 0
      lsr r2
      sbc r2, r2
      tl_each .Lh, and, .Lheld+.Li, r2
      sub .Lsum, .Lheld
      tl_each .Lh-1, sbc, .Lsum+1+.Li, .Lheld+1+.Li
      sbc r2, r2
      clc
      tl_with_memory .Lh, adc, .Lsum, Z+2*.Lh
      adc r2, .Lzero
      mov r3, r2
      lsl r3
      sbc r3, r3
      tl_load .Lh, .Lheld, Z+3*.Lh
      add .Lsum, .Lheld
      tl_each .Lh-1, adc, .Lsum+1+.Li, .Lheld+1+.Li
      tl_store .Lh, .Lsum, Z+2*.Lh
      adc .Lheld, r2
      tl_each .Lh-1, adc, .Lheld+1+.Li, r3
      tl_store .Lh, .Lheld, Z+3*.Lh
      ret

      .purgem tl_lend_y
      .purgem tl_recover_y
      .purgem tl_block
      )" ::"n"(Bytes)
      : "memory");
}

// r = a² for 16 or 20 bytes, column by column with all of a in registers. Keeps Z, and at 16 bytes Y and
// r24:r25 too.
//
//   r2...r7   two columns of three bytes, which take turns: the upper bytes of one carry into the other
//   r8...     a          .Lzero   zero
template <int Bytes>
TINYLIMB_AVR_KERNEL void sqr_block() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      .set .Ln, %0
      .set .La, 8
      .set .Lzero, 26+(.Ln-16)/2
      tl_load .Ln, .La, Y+0
      clr .Lzero

      ; Column .Lcolumn in low, low+1 and top, from the one before it.
      .macro tl_column low, top, carry, carry_top
        .set .Lj, 0
        .if .Lcolumn >= .Ln
          .set .Lj, .Lcolumn-.Ln+1
        .endif
        mul .La+.Lj, .La+.Lcolumn-.Lj
        movw \low, r0
        clr \top
        .rept (.Lcolumn+1)/2-.Lj-1
          .set .Lj, .Lj+1
          mul .La+.Lj, .La+.Lcolumn-.Lj
          add \low, r0
          adc \low+1, r1
          adc \top, .Lzero
        .endr
        lsl \low
        rol \low+1
        rol \top
        .if .Lcolumn/2*2 == .Lcolumn
          mul .La+.Lcolumn/2, .La+.Lcolumn/2
          add \low, r0
          adc \low+1, r1
          adc \top, .Lzero
        .endif
        add \low, \carry
        adc \low+1, \carry_top
        adc \top, .Lzero
        std Z+.Lcolumn, \low
        .set .Lcolumn, .Lcolumn+1
      .endm

      mul .La, .La
      st Z, r0
      mov r5, r1
      .set .Lcolumn, 1
      tl_column 2, 6, 5, .Lzero
      .rept .Ln-2
        tl_column 4, 7, 3, 6
        tl_column 2, 6, 5, 7
      .endr
      mul .La+.Ln-1, .La+.Ln-1
      add r0, r3
      adc r1, r6
      tl_store 2, 0, Z+2*.Ln-2
      ret

      .purgem tl_column
      )" ::"n"(Bytes)
      : "memory");
}

constexpr size_t double_block_scratch = 32;

// r = a·b, or a², for 32 bytes: Karatsuba again, over three blocks of 16, with |M| in the scratch. To
// subtract that without a branch, a mask flips its bytes and the carry chain starts at 1. Keeps Z.
template <bool Square, bare_kernel Half>
TINYLIMB_AVR_KERNEL void double_block() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      .set .Lsquare, %1
      .macro tl_half_product
      )" TINYLIMB_AVR_CALL R"(
      .endm

      ; r[at..at + 16) = the distance between the halves at Y.
      .macro tl_distance at, sign
        tl_load 16, 8, Y+0
        clc
        tl_with_memory 16, sbc, 8, Y+16
        tl_absolute 16, 8, \sign
        tl_store 16, 8, Z+\at
      .endm

      tl_distance 0, r2
      .if .Lsquare == 0
        movw r4, r28
        movw r28, r26
        tl_distance 16, r3
        movw r28, r4
        eor r2, r3
        com r2
        push r2                           ; set if M is subtracted
        push r26
        push r27
        movw r26, r30
        adiw r26, 16
      .endif
      push r28
      push r29
      movw r28, r30
      movw r30, r24
      tl_half_product                     ; M
      movw r30, r28
      pop r29
      pop r28
      .if .Lsquare == 0
        pop r27
        pop r26
      .endif
      tl_half_product                     ; L
      adiw r28, 16
      adiw r30, 32
      tl_half_product                     ; H
      sbiw r30, 32
      movw r28, r24

      ;   r2...r9     eight bytes of the second quarter     r26   the mask
      ;   r10...r25   S = L1 + H0, then the third quarter   r27   carries that wait their turn
      .macro tl_add_middle count, first, at
        .if .Lsquare
          tl_with_memory \count, sbc, \first, Y+\at
        .else
          .set .Li, 0
          .rept \count
            ldd r0, Y+\at+.Li
            eor r0, r26
            adc \first+.Li, r0
            .set .Li, .Li+1
          .endr
        .endif
      .endm

      ; Eight bytes of S + L0 ± M0. The carry flag belongs to the first sum, and bit 0 of r27 to the second.
      .macro tl_second_quarter at
        tl_load 8, 2, Z+\at
        tl_each 8, adc, 2+.Li, 10+\at+.Li
        ror r27
        tl_add_middle 8, 2, \at
        rol r27
        tl_store 8, 2, Z+16+\at
      .endm

      clr r1
      .if .Lsquare
        clr r27
      .else
        pop r26
        mov r27, r26
      .endif
      tl_load 16, 10, Z+16
      tl_with_memory 16, adc, 10, Z+32    ; sbiw has cleared the carry
      rol r0
      bst r0, 0                           ; the carry of S counts in the third and fourth quarters
      clc
      tl_second_quarter 0
      tl_second_quarter 8

      ; S + H1 ± M1, while r2 gathers the carries into the fourth quarter.
      tl_with_memory 16, adc, 10, Z+48
      clr r3
      bld r3, 0
      mov r2, r3
      adc r2, r1
      add r10, r3
      tl_each 15, adc, 11+.Li, r1
      adc r2, r1
      lsr r27
      tl_add_middle 16, 10, 16
      .if .Lsquare
        sbc r2, r1
      .else
        adc r2, r26
      .endif
      tl_store 16, 10, Z+32

      tl_load 16, 10, Z+48
      add r10, r2
      tl_each 15, adc, 11+.Li, r1
      tl_store 16, 10, Z+48
      ret

      .purgem tl_half_product
      .purgem tl_distance
      .purgem tl_add_middle
      .purgem tl_second_quarter
      )" ::"i"(Half),
      "n"(int(Square))
      : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
