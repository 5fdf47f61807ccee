// Karatsuba's levels from 32 bytes to 64 and 128, as bare kernels that keep Z. blocks.hpp explains the names.
#pragma once

#include "blocks.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// Z = |Y − X|, and moves on; r18 is set if X was greater. Keeps r20...r25 and T. The top stays in registers
// until the sign is known.
template <int Bytes>
TINYLIMB_AVR_KERNEL void distance() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      .set .Lbelow, %0-16
      ldi r19, .Lbelow/16
      clc
    1:
      .rept 16
        ld r2, Y+
        ld r0, X+
        sbc r2, r0
        st Z+, r2
      .endr
      .if .Lbelow > 16
        tl_again r19, 1b
      .endif
      tl_each 16, ld, 2+.Li, Y+
      tl_term_from sbc, ld, X+, 0
      sbc r18, r18

      sbiw r30, .Lbelow
      ldi r19, .Lbelow/16
      clr r1
      cp r1, r18
    2:
      .rept 16
        ld r0, Z
        eor r0, r18
        adc r0, r1
        st Z+, r0
      .endr
      .if .Lbelow > 16
        tl_again r19, 2b
      .endif
      tl_each 16, eor, 2+.Li, r18
      tl_each 16, adc, 2+.Li, r1
      tl_each 16, st, Z+, 2+.Li
      ret
      )" ::"n"(Bytes)
      : "memory");
}

// Makes the product at Z from L and H there and |M| at X. r24 is set if M is subtracted, as a square's always
// is.
//
//   r18   the carry of S = L1 + H0      r19   that of L0, then H1      r20   that of M
template <int Half, bool IsSquare>
TINYLIMB_AVR_KERNEL void join_level() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      .set .Lh, %0
      .macro tl_middle
        lsr r20
        .if %1
          tl_term_from sbc, ld, X+, 0
        .else
          tl_term_from adc, ld, X+, 0, r24
        .endif
        rol r20
      .endm
      .macro tl_second_quarter            ; S + L0 ± M0
        tl_plus 2*.Lh, r18
        tl_keep_at 2*.Lh
        tl_plus 0, r19
        tl_middle
      .endm
      .macro tl_third_quarter             ; S + H1 ± M1
        lsr r18
        tl_each 16, adc, 2+.Li, r1
        rol r18
        tl_plus 3*.Lh, r19
        tl_middle
      .endm

      .set .Lz, 0
      tl_each 3, ldi, 18+.Li, 0
      clr r1
      .if %1 == 0
        sub r20, r24
      .endif
      tl_sweep .Lh, .Lh, tl_second_quarter
      mov r21, r18                        ; the carry of S counts in the fourth quarter too
      tl_sweep 2*.Lh, .Lh, tl_third_quarter
      add r21, r18
      add r21, r19
      .if %1
        sub r21, r20
      .else
        add r21, r20
        add r21, r24
      .endif

      tl_load .Lh/4, 2, Z+0
      add r2, r21
      tl_each .Lh/4-1, adc, 3+.Li, r1
      tl_each .Lh/4, st, Z+, 2+.Li
      ldi r25, 3
    1:
      .rept .Lh/4
        ld r0, Z
        adc r0, r1
        st Z+, r0
      .endr
      dec r25
      brne 1b
      tl_advance 30, -4*.Lh
      ret

      .irp name, middle, second_quarter, third_quarter
        .purgem tl_\name
      .endr
      )" ::"n"(Half),
      "n"(int(IsSquare))
      : "memory");
}

// r = a·b or a² for 2·Half bytes, with |M| at the start of the scratch. If KnowsDistance, the sign of b0 − b1
// and their distance lie just before b.
template <int Half, bool IsSquare, bool KnowsDistance = false>
TINYLIMB_AVR_KERNEL void level() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      .set .Lh, %3
      .set .Lboth, 1-%4                   ; whether there is a b
      .macro tl_push pair, wanted=1
        .if \wanted
          push \pair
          push \pair+1
        .endif
      .endm
      .macro tl_pop pair, wanted=1
        .if \wanted
          pop \pair+1
          pop \pair
        .endif
      .endm
      .macro tl_operand_distance
        movw r26, r28
        tl_advance 26, .Lh
        )" TINYLIMB_AVR_CALL_TO(1) R"(
      .endm
      .macro tl_half_product
        .if .Lh > 32
          )" TINYLIMB_AVR_CALL R"(
        .elseif .Lboth
          )" TINYLIMB_AVR_CALL_TO(6) R"(
        .else
          )" TINYLIMB_AVR_CALL_TO(7) R"(
        .endif
      .endm

      movw r20, r28
      movw r22, r26
      tl_operand_distance
      .if .Lboth
        bst r18, 0
        movw r28, r22
        .if %5
          sbiw r28, .Lh+1
          ld r18, Y+
          movw r26, r28
          adiw r30, .Lh
        .else
          tl_operand_distance
          movw r26, r30
          tl_advance 26, -.Lh
        .endif
        bld r19, 0
        eor r18, r19
        andi r18, 1
        dec r18
        push r18
      .endif
      tl_push 20
      tl_push 22, .Lboth
      tl_push 30

      movw r28, r30
      tl_advance 28, -.Lh-.Lboth*.Lh
      movw r30, r24
      tl_advance 24, 2*.Lh
      tl_half_product                     ; M

      movw r24, r30
      tl_advance 24, 2*.Lh
      tl_pop 30
      tl_advance 30, .Lh-.Lboth*.Lh
      tl_pop 26, .Lboth
      tl_pop 28
      tl_push 24
      tl_push 28
      tl_push 26, .Lboth
      tl_push 24
      tl_advance 28, .Lh
      tl_advance 26, .Lboth*.Lh
      tl_half_product                     ; H

      tl_advance 30, -2*.Lh
      tl_pop 24
      tl_pop 26, .Lboth
      tl_pop 28
      tl_half_product                     ; L

      tl_pop 26
      tl_advance 26, -2*.Lh
      .if .Lboth
        pop r24
      .endif
      )" TINYLIMB_AVR_CALL_TO(2) R"(
      ret

      .irp name, push, pop, operand_distance, half_product
        .purgem tl_\name
      .endr
      )" ::"i"(level<32, IsSquare>),
      "i"(distance<Half>), "i"(join_level<Half, IsSquare>), "n"(Half), "n"(int(IsSquare)),
      "n"(int(KnowsDistance)), "i"(mul_32), "i"(sqr_32)
      : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
