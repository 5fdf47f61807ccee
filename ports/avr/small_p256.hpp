// Looped AVR arithmetic modulo the prime of P-256, for the least flash. fields.hpp explains the reduction.
#pragma once

#include "kernel.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// A bare kernel: r[0..64) = a·b, by the strips of strips.hpp, two rows to a round. 6.7 cycles a product.
//
//   r24   rounds left in the strip   r25   strips left
TINYLIMB_AVR_KERNEL inline void mul_32_looped() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      tl_rows_of 8, 14, 15
      clr .Lzero
      ldi r24, 32
    1:
      st Z+, .Lzero
      dec r24
      brne 1b
      ldi r25, 4

    2:
      sbiw r30, 32
      tl_each 8, ld, .Lheld+.Li, Y+
      clr .Lx
      tl_each 4, movw, .Lsum+2*.Li, .Lx
      ldi r24, 16
    3:
      tl_rows_into_memory 2
      movw r0, .Lsum                      ; turns the registers back
      tl_each 3, movw, .Lsum+2*.Li, .Lsum+2+2*.Li
      movw .Lsum+6, r0
      dec r24
      breq 4f
      rjmp 3b
    4:
      tl_each 8, st, Z+, .Lsum+.Li
      sbiw r26, 32
      dec r25
      breq 5f
      rjmp 2b
    5:
      ret
      )" ::
          : "memory");
}

// r = a ± p if mask; returns the carry or borrow. Each run of equal bytes of p is a loop of 8 cycles a byte.
template <bool Subtract>
TINYLIMB_AVR_KERNEL uint8_t p256_offset(uint8_t* /*r*/, const uint8_t* /*a*/, uint8_t /*mask*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      .macro tl_run count, byte
        ldi r24, \count
        mov r25, \byte
        rcall 1f
      .endm
      movw r26, r24
      movw r30, r22
      mov r21, r20
      andi r21, 1
      clc
      tl_run 12, r20
      tl_run 12, r1
      tl_run 1, r21
      tl_run 3, r1
      tl_run 4, r20
      tl_return_carry
    1:
      ld r0, Z+
      .if %0
        sbc r0, r25
      .else
        adc r0, r25
      .endif
      st X+, r0
      dec r24
      brne 1b
      ret
      .purgem tl_run
      )" ::"n"(int(Subtract))
      : "memory");
}

// As the port's reduce, for t[0..64): one pass that adds to each 32-bit word the words of q that reach it.
//
//   r18...r21   the word   r22   its signed carry   r24   its index   Z   eight words before it
TINYLIMB_AVR_KERNEL inline uint8_t p256_reduce_words(uint8_t* /*t*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      .macro tl_term op, back
        mov r25, r24
        subi r25, \back
        cpi r25, 8
        brsh 2f                           ; q has no such word
        clc
        tl_with_memory 4, \op, 18, Z+32-4*\back
        \op r22, r1
      2:
      .endm
      movw r30, r24
      sbiw r30, 32
      clr r22
      clr r24
    1:
      tl_load 4, 18, Z+32
      mov r23, r22
      lsl r22
      sbc r22, r22
      add r18, r23
      tl_each 3, adc, 19+.Li, r22
      adc r22, r1
      tl_term adc, 3
      tl_term adc, 6
      tl_term sbc, 7
      tl_term adc, 8
      tl_store 4, 18, Z+32
      adiw r30, 4
      inc r24
      sbrs r24, 4
      rjmp 1b
      mov r24, r22
      ret
      .purgem tl_term
      )" ::
          : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb

#pragma GCC diagnostic pop
