// Unrolled AVR products and squares of 16, 20 and 32 bytes, as bare kernels (see kernel.hpp).
//
// With halves of h bytes, x = 256^h, L = a0·b0, H = a1·b1 and M = (a1 − a0)·(b0 − b1), Karatsuba's product is
// (1 + x)·(L + x·H) + x·M. Forming L + x·H first saves an addition of h bytes.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// The product of 16 bytes, over three blocks of rows (see rows.inc), for mul_16 and mul_32. It takes a0 in
// r6...r13, X at a1 and b at Y. The low half goes to Z, and the high half stays in r2...r17, with its place
// as scratch. Keeps Y, Z and T.
TINYLIMB_AVR_KERNEL inline void mul_16_in_registers() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      .macro tl_take_b
        ldd .Lx, Y+.Lrow
      .endm

      ; The next byte of d = ±(b0 − b1), and of L0. A borrow and flipped bits negate: −v = ~(v − 1).
      ; r26 is the mask, and between rows its bit 0 is the borrow.
      .macro tl_take_d
        ldd .Lx, Y+.Lrow
        ldd r0, Y+8+.Lrow
        asr r26
        sbc .Lx, r0
        eor .Lx, r26
        .if .Lrow < 7
          rol r26
        .else
          sbc r27, r27
          eor r27, r26                    ; set if d is negative
        .endif
        ldd .Lcarried, Z+.Lrow
      .endm

      .macro tl_give byte
        std Z+.Lat+.Lrow, \byte
      .endm

      ; L + x·H has three parts: L0, U0 and U1. They go to the quarters 0, 2 and 3 of r.
      tl_rows_of 8, 14, 15
      clr .Lzero
      .set .Lat, 0
      .irp fresh, 1, 0, 0, 0
        tl_two_rows tl_take_b, tl_give, 0, \fresh
      .endr
      tl_each 8, ld, .Lheld+.Li, X+
      .set .Lat, 8
      .rept 4
        tl_two_rows tl_take_b, tl_give, 0
      .endr
      tl_store 8, .Lsum, Z+24

      ; Quarter 1 = U0 + L0 + held·d, with held = |a1 − a0|, taking d as unsigned.
      sbiw r26, 16                        ; clears the carry
      .set .Li, 0
      .rept 8
        ld r0, X+
        sbc .Lheld+.Li, r0
        .set .Li, .Li+1
      .endr
      tl_absolute 8, .Lheld, r26
      tl_load 8, .Lsum, Z+16
      .set .Lrow, 0
      .rept 4
        tl_two_rows tl_take_d, tl_give, 1
      .endr

      ; Quarter 2 = the sum − held if d was negative + U0 + U1. r26:r27 and the carry flag go on into U1.
      tl_each 8, and, .Lheld+.Li, r27
      tl_chain 8, sub, sbc, .Lsum, .Lheld
      sbc r26, r26
      mov r27, r26
      tl_load 8, 2, Z+16
      tl_chain 8, add, adc, 2, .Lsum
      adc r26, .Lzero
      adc r27, .Lzero
      tl_load 8, 10, Z+24
      tl_chain 8, add, adc, 2, 10
      adc r10, r26
      tl_each 7, adc, 11+.Li, r27
      ret

      .purgem tl_take_b
      .purgem tl_take_d
      .purgem tl_give
      )" ::
          : "memory");
}

// r = a·b for 16 bytes. Keeps Z.
TINYLIMB_AVR_KERNEL inline void mul_16() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      tl_each 8, ld, 6+.Li, X+
      )" TINYLIMB_AVR_CALL R"(
      tl_store 16, 2, Z+16
      ret
      )" ::"i"(mul_16_in_registers)
      : "memory");
}

// r = a·b for 20 bytes, in the same steps. The rows need Y's registers, so d goes through memory. Keeps Z.
TINYLIMB_AVR_KERNEL inline void mul_20() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      ; sum += held times the next 10 bytes at X; the low half goes to r[at..) and the high one stays.
      .macro tl_block at, fresh
        push r28
        push r29
        tl_rows_of 10, 28, 29
        clr .Lzero
        .rept 10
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
        .endr
        pop r29
        pop r28
      .endm

      tl_load 10, .Lheld, Y+0
      tl_block 0, 1
      tl_load 10, .Lheld, Y+10
      tl_block 20, 0
      tl_store 10, .Lsum, Z+30

      ; d goes to quarter 1, and its sign to T.
      sbiw r26, 20                        ; clears the carry
      tl_with_memory 10, sbc, .Lheld, Y+0
      tl_absolute 10, .Lheld, r2
      tl_each 10, ld, .Lsum+.Li, X+
      clr .Lzero
      cp .Lzero, r2
      .set .Li, 0
      .rept 10
        ld r0, X+
        sbc .Lsum+.Li, r0
        eor .Lsum+.Li, r2
        .set .Li, .Li+1
      .endr
      adc r2, .Lzero
      bst r2, 0
      tl_store 10, .Lsum, Z+10

      tl_load 10, .Lsum, Z+20
      .set .Lrow, 0
      .rept 10
        ldd .Lx, Z+10+.Lrow
        ldd .Lcarried, Z+.Lrow
        tl_row 1
        std Z+10+.Lrow, .Llowest
        tl_rotate r5
      .endr

      bld r2, 0
      lsr r2
      sbc r2, r2
      tl_each 10, and, .Lheld+.Li, r2
      tl_chain 10, sub, sbc, .Lsum, .Lheld
      sbc r2, r2
      mov r3, r2
      clc
      tl_with_memory 10, adc, .Lsum, Z+20
      adc r2, .Lzero
      adc r3, .Lzero
      tl_load 10, .Lheld, Z+30
      tl_chain 10, add, adc, .Lsum, .Lheld
      tl_store 10, .Lsum, Z+20
      adc .Lheld, r2
      tl_each 9, adc, .Lheld+1+.Li, r3
      tl_store 10, .Lheld, Z+30
      ret

      .purgem tl_block
      )" ::
          : "memory");
}

// r = a² for 16 or 20 bytes, column by column with all of a in registers. Keeps Z. At 16 bytes the caller
// loads a, and Y and r24:r25 are kept too.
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
      .if .Ln != 16
        tl_load .Ln, .La, Y+0
      .endif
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

// r = a² for 16 bytes.
TINYLIMB_AVR_KERNEL inline void sqr_16() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      tl_load 16, 8, Y+0
      )" TINYLIMB_AVR_CALL R"(
      ret
      )" ::"i"(sqr_block<16>)
      : "memory");
}

constexpr size_t double_block_scratch = 32;

// r = a·b for 32 bytes: Karatsuba again, with |M| in the scratch. L comes last, so that its high half need
// not leave the registers. Keeps Z.
TINYLIMB_AVR_KERNEL inline void mul_32() {
  __asm__ volatile(
#include "halves.inc"
      R"(
      .macro tl_half_product
      )" TINYLIMB_AVR_CALL R"(
      .endm

      .irp saved, r24, r25, r26, r27
        push \saved
      .endr
      tl_distance Y, 6, r2
      tl_store 16, 6, Z+0
      tl_distance X, 6, r3
      tl_store 16, 6, Z+16
      eor r2, r3
      bst r2, 0                           ; clear if M is subtracted
      sbiw r26, 16
      .irp saved, r26, r27, r28, r29
        push \saved
      .endr

      movw r28, r30
      movw r26, r30
      adiw r26, 24
      movw r30, r24
      tl_half_product                     ; M
      tl_store 16, 2, Z+16

      movw r30, r28
      adiw r30, 32
      .irp saved, r29, r28, r27, r26
        pop \saved
      .endr
      sbiw r28, 16
      tl_each 8, ld, 6+.Li, X+
      tl_half_product                     ; H
      tl_store 16, 2, Z+16

      sbiw r30, 32
      sbiw r28, 16
      pop r27
      pop r26
      tl_each 8, ld, 6+.Li, X+
      tl_half_product                     ; L

      pop r29
      pop r28
      clr r26
      bld r26, 0
      dec r26
      mov r27, r26
      clc
      tl_join_halves 0
      ret

      .purgem tl_half_product
      )" ::"i"(mul_16_in_registers)
      : "memory");
}

// r = a² for 32 bytes, likewise. Keeps Z.
TINYLIMB_AVR_KERNEL inline void sqr_32() {
  __asm__ volatile(
#include "halves.inc"
      R"(
      .macro tl_half_square
      )" TINYLIMB_AVR_CALL R"(
      .endm
      .macro tl_swap_result_and_scratch
        movw r2, r30
        movw r30, r24
        movw r24, r2
      .endm

      tl_distance Y, 8, r2
      tl_swap_result_and_scratch
      tl_half_square                      ; M
      tl_swap_result_and_scratch
      sbiw r28, 32
      adiw r30, 32
      tl_load 16, 8, Y+16
      tl_half_square                      ; H
      sbiw r30, 32
      tl_load 16, 8, Y+0
      tl_half_square                      ; L

      movw r28, r24
      tl_load 16, 2, Z+16
      sub r27, r27
      tl_join_halves 1
      ret

      .purgem tl_half_square
      .purgem tl_swap_result_and_scratch
      )" ::"i"(sqr_block<16>)
      : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
