// The passes from which montgomery.hpp makes its two half products: the low one, and the one that wraps
// round.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// Z += Y·X mod 2^256, by four strips (see rows.inc) that each end in a triangle. Keeps Z.
TINYLIMB_AVR_KERNEL inline void mul_add_low_32() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      tl_rows_of 8, 14, 15
      clr .Lzero
      .irp rounds, 3, 2, 1, 0
        tl_each 8, ld, .Lheld+.Li, Y+
        clr r14
        tl_each 4, movw, .Lsum+2*.Li, r14
        .rept \rounds
          rcall 1f
        .endr
        rcall 2f
        .if \rounds
          sbiw r26, 8*\rounds+8
          sbiw r30, 8*\rounds-8
        .endif
      .endr
      sbiw r30, 24
      ret

    1:
      .rept 4
        tl_two_rows tl_take_streamed, tl_give_streamed, 1
      .endr
      ret

    2:                                    ; r2...r5 catch the carries into bytes 2 to 5, and r24 those into 6
      clr r24
      clr r14
      movw r2, r14
      movw r4, r14
      .irp row, 0, 1, 2, 3, 4, 5, 6, 7
        ld .Lx, X+
        .set .Lplace, \row
        .rept 8-\row
          mul .Lheld+.Lplace-\row, .Lx
          add .Lsum+.Lplace, r0
          .if .Lplace < 7
            adc .Lsum+.Lplace+1, r1
          .endif
          .if .Lplace < 4
            adc 2+.Lplace, .Lzero
          .elseif .Lplace == 4
            adc r24, .Lzero
          .elseif .Lplace == 5
            adc .Lsum+7, .Lzero
          .endif
          .set .Lplace, .Lplace+1
        .endr
      .endr
      tl_chain 4, add, adc, .Lsum+2, 2
      adc .Lsum+6, r24
      adc .Lsum+7, .Lzero
      clc
      tl_with_memory 8, adc, .Lsum, Z+0
      tl_store 8, .Lsum, Z+0
      ret
      )" ::
          : "memory");
}

// The last level of a wrapped product, in registers: the 16 bytes at Z times the factors at Y, after which
// comes their sign. Leaves the signed carry in r18, and Z at the end.
TINYLIMB_AVR_KERNEL inline void mul_wrapped_16() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      .macro tl_take_factor
        ld .Lx, Y+
      .endm
      .macro tl_wrap_carry
        tl_each 8, adc, .Lsum+.Li, .Lzero
      .endm

      tl_rows_of 8, 14, 15
      clr .Lzero
      tl_load 8, .Lheld, Z+0
      tl_load 8, .Lsum, Z+8
      tl_chain 8, add, adc, .Lsum, .Lheld
      tl_wrap_carry                       ; which leaves none
      tl_with_memory 8, sbc, .Lheld, Z+8
      tl_store 8, .Lsum, Z+8              ; q0 + q1
      tl_absolute 8, .Lheld, r26
      rcall 1f

      sbiw r30, 8                         ; D = ±(U − V) takes the place of U, with its sign in r27
      tl_load 8, .Lheld, Z+0
      tl_chain 8, sub, sbc, .Lheld, .Lsum
      sbc r27, r27
      ldd r0, Y+8
      eor r26, r0
      eor r27, r26
      tl_each 8, eor, .Lheld+.Li, r26
      sub .Lheld, r26
      tl_each 7, sbc, .Lheld+1+.Li, r26
      sbc r27, r26
      tl_each 8, st, Z+, .Lheld+.Li

      tl_load 8, .Lheld, Z+0
      rcall 1f
      sbiw r30, 16                        ; clears the carry
      tl_with_memory 8, adc, .Lsum, Z+8
      tl_wrap_carry                       ; P

      tl_load 8, .Lheld, Z+0
      .set .Li, 0
      .rept 8                             ; P + D, and in r26 its signed carry
        mov r0, .Lheld+.Li
        adc r0, .Lsum+.Li
        st Z+, r0
        .set .Li, .Li+1
      .endr
      mov r26, r27
      adc r26, .Lzero
      tl_chain 8, sub, sbc, .Lsum, .Lheld ; P − D + r26
      adc r27, .Lzero
      mov r24, r26
      asr r24
      add .Lsum, r26
      tl_each 7, adc, .Lsum+1+.Li, r24
      tl_each 8, st, Z+, .Lsum+.Li
      mov r18, r24
      adc r18, .Lzero
      sub r18, r27
      ret

    1:                                    ; held times the next factor: the low half to Z, the high one in the sum
      .irp fresh, 1, 0, 0, 0
        tl_two_rows tl_take_factor, tl_give_streamed, 0, \fresh
      .endr
      ret

      .purgem tl_take_factor
      .purgem tl_wrap_carry
      )" ::
          : "memory");
}

// The halves at Z and Y, of 8·r25 bytes, become their distance and their sum with the carry wrapped round.
// r24 is set if Y's was greater. A first pass finds the borrow (r18) and the carry (r19), with which the
// second starts.
TINYLIMB_AVR_KERNEL inline void split_halves() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      movw r20, r30
      movw r22, r28
      mov r24, r25
      clr r18
      clr r19
    1:
      tl_each 8, ld, 2+.Li, Z+
      tl_each 8, ld, 10+.Li, Y+
      lsr r18
      tl_each 8, cpc, 2+.Li, 10+.Li
      rol r18
      lsr r19
      tl_each 8, adc, 2+.Li, 10+.Li
      rol r19
      dec r24
      brne 1b

      movw r30, r20
      movw r28, r22
      sub r24, r18
    2:
      tl_load 8, 10, Y+0
      lsr r18
      .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ld r0, Z
        mov 2+\i, r0
        sbc r0, 10+\i
        eor r0, r24
        st Z+, r0
      .endr
      rol r18
      lsr r19
      tl_each 8, adc, 2+.Li, 10+.Li
      rol r19
      tl_each 8, st, Y+, 2+.Li
      tl_again r25, 2b
      ret
      )" ::
          : "memory");
}

// Stores Z + X − Y + r18 at r24:r25, for 16·r19 bytes, and adds the number at r22:r23 too if WithAddend.
// r18 is signed, and becomes the carry. All the pointers move on. r1 is zero.
template <bool WithAddend>
TINYLIMB_AVR_KERNEL void join_half() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
    1:
      tl_each 16, ld, 2+.Li, Z+
      movw r20, r30
      tl_plus_small r18
      clc
      tl_term_from adc, ld, X+, 0
      adc r18, r1
      clc
      tl_term_from sbc, ld, Y+, 0
      sbc r18, r1
      .if %0
        movw r30, r22
        clc
        tl_term_from adc, ld, Z+, 0
        adc r18, r1
        movw r22, r30
      .endif
      movw r30, r24
      tl_each 16, st, Z+, 2+.Li
      movw r24, r30
      movw r30, r20
      tl_again r19, 1b
      ret
      )" ::"n"(int(WithAddend))
      : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
