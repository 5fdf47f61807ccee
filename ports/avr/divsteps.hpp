// The inner step of AVR inversion by Bernstein and Yang's divsteps, in the variant that starts at δ = 1/2.
#pragma once

#include "kernel.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// One byte of each number, so that a single pointer serves them all. f, g, d and e are in two's complement,
// and for the x that is being inverted d·x ≡ f and e·x ≡ g mod m, up to a common factor.
struct divstep_column {
  uint8_t f, g, d, e, m;
};

constexpr uint8_t divsteps_at_once = 7;

// Takes seven divsteps on the low bytes of f and g, then applies their matrix to the whole numbers:
//   (f, g) = (u·f + v·g, q·f + r·g)/128, and the same mod m for (d, e), which grow by less than m.
// Its entries lie in (−128, 128], so it is kept negated, which only flips the sign of all four numbers.
// The last of the `count` columns holds signs alone, and the one before the first is overwritten.
// Takes and returns ζ = −δ − 1/2. 101 cycles a column, and 400 more.
//
//   r16...r19   u, v, q, r            r2...r13    sums of three bytes for f, g, d and e
//   r20, r21    multiples of m that   r26...r29   their last low bytes, whose top bits are still to be stored
//               make d and e divisible
//   r22         a byte of a number    r14   columns left      r15   zero      r24:r25   ζ
TINYLIMB_AVR_KERNEL inline int16_t divsteps(divstep_column* /*columns*/, int16_t /*zeta*/, uint8_t /*count*/,
                                            uint8_t /*negated_inverse*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      ; With r4 set if δ > 0, r5 if g is odd and r6 if both: lower ∓= upper if r5; upper += lower if r6.
      .macro tl_divstep upper, lower
        mov r0, \upper
        eor r0, r4
        sub r0, r4
        and r0, r5
        add \lower, r0
        mov r0, \lower
        and r0, r6
        add \upper, r0
      .endm

      .macro tl_find_multiple multiple, of_d, of_e
        mul \of_d, r2
        mov \multiple, r0
        mul \of_e, r3
        add \multiple, r0
        mul \multiple, r13
        mov \multiple, r0
        andi \multiple, 127
      .endm

      ; Adds r22 times each factor to the sums at `sum` and `sum`+3.
      .macro tl_scale sum, signed, first, second
        .set .Lsum_low, \sum
        .irp factor, \first, \second
          .if \signed
            mulsu \factor, r22
            sbc .Lsum_low+2, r15
          .else
            mul \factor, r22
          .endif
          add .Lsum_low, r0
          adc .Lsum_low+1, r1
          adc .Lsum_low+2, r15
          .set .Lsum_low, .Lsum_low+3
        .endr
      .endm

      tl_save 17
      movw r30, r24
      movw r24, r22
      mov r14, r20
      mov r13, r18
      clr r15

      tl_load 2, 2, Z+0
      ldi r16, -1
      ldi r17, 0
      ldi r18, 0
      ldi r19, -1
      ldi r22, 7
    1:
      mov r4, r25
      lsl r4
      sbc r4, r4
      mov r5, r3
      lsr r5
      sbc r5, r5
      mov r6, r4
      and r6, r5
      tl_divstep r2, r3
      tl_divstep r16, r18
      tl_divstep r17, r19
      eor r24, r6
      eor r25, r6
      sbiw r24, 1
      lsr r3
      lsl r16
      lsl r17
      dec r22
      brne 1b

      tl_load 2, 2, Z+2
      tl_find_multiple r20, r16, r17
      tl_find_multiple r21, r18, r19
      clr r2
      clr r3
      tl_each 5, movw, 4+2*.Li, r2
      sbiw r30, 5

    2:
      .irp pair, 0, 2
        ldd r22, Z+5+\pair
        tl_scale 2+3*\pair, 1, r16, r18
        ldd r22, Z+6+\pair
        tl_scale 2+3*\pair, 1, r17, r19
      .endr
      ldd r22, Z+9
      tl_scale 8, 0, r20, r21
      .irp number, 0, 1, 2, 3             ; a byte down and a bit up; a sum's top byte is all sign
        lsl 26+\number
        mov 26+\number, 2+3*\number
        rol 2+3*\number
        std Z+\number, 2+3*\number
        tl_each 2, mov, 2+3*\number+.Li, 3+3*\number+.Li
      .endr
      adiw r30, 5
      dec r14
      breq 3f
      rjmp 2b

    3:
      sbiw r30, 5
      .irp number, 0, 1, 2, 3
        ldd r0, Z+\number
        lsl r0
        sbc r0, r0
        std Z+5+\number, r0
      .endr
      tl_return 17
      .purgem tl_divstep
      .purgem tl_find_multiple
      .purgem tl_scale
      )" ::
          : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb

#pragma GCC diagnostic pop
