// AVR products of any length, by strips: eight bytes of one operand stay in registers while the other
// streams past. See rows.inc for r0...r25; r14 is x and r15 zero.
#pragma once

#include "kernel.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

constexpr size_t strip_bytes = 8;

// t[0..n + 8) = t[0..n) + a[0..8)·b[0..n), for n < 256. 5.8 cycles a product in rounds of eight rows, and
// 7.1 in the rows left over, which have to shift the sum.
TINYLIMB_AVR_KERNEL inline void mul_add_strip(uint8_t* /*t*/, const uint8_t* /*a*/, const uint8_t* /*b*/,
                                              uint8_t /*n*/) {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      tl_save 17
      tl_rows_of 8, 14, 15
      movw r30, r24
      movw r28, r22
      movw r26, r20
      tl_load 8, .Lheld, Y+0
      mov r28, r18                        ; rows left
      clr r14
      clr .Lzero
      tl_each 4, movw, .Lsum+2*.Li, r14

      rjmp 2f
    1:
      .rept 4
        tl_two_rows tl_take_streamed, tl_give_streamed, 1
      .endr
    2:
      subi r28, 8
      brcs 3f
      rjmp 1b
    3:
      subi r28, -8

      rjmp 5f
    4:
      tl_take_streamed
      tl_row 1
      st Z+, .Lsum
      tl_each 7, mov, .Lsum+.Li, .Lsum+1+.Li
      mov .Lsum+7, r5
    5:
      subi r28, 1
      brcc 4b

      tl_store 8, .Lsum, Z+0
      tl_return 17
      )" ::
          : "memory");
}

// Montgomery reduction of `strips` < 256 strips. Each finds eight bytes of q with the bottom of m in
// registers, then holds those bytes for the rest of m. 5.8 cycles a product.
//
//   X   m      r28   −1/m mod 256, then the rounds left in the strip      T   the carry between strips
//   Z   t      r29   strips in all                                        stack   −1/m, and the strips left
TINYLIMB_AVR_KERNEL inline uint8_t reduce_strips(uint8_t* /*t*/, const uint8_t* /*m*/, uint8_t /*strips*/,
                                                 uint8_t /*inverse*/) {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      .macro tl_take_quotient
        mul .Llowest, r28
        mov .Lx, r0
        st Z+, r0
      .endm
      .macro tl_give_nothing byte
      .endm

      tl_save 17
      tl_rows_of 8, 14, 15
      movw r30, r24
      movw r26, r22
      mov r29, r20
      mov r28, r18
      clr .Lzero
      clt

    1:
      push r20
      push r28
      tl_each 8, ld, .Lheld+.Li, X+
      tl_load 8, .Lsum, Z+0
      .rept 4
        tl_two_rows tl_take_quotient, tl_give_nothing, 0
      .endr
      tl_each 8, ld, .Lheld+7-.Li, -Z
      adiw r30, 8

      mov r28, r29
      rjmp 3f
    2:
      .rept 4
        tl_two_rows tl_take_streamed, tl_give_streamed, 1
      .endr
    3:
      dec r28
      cpse r28, .Lzero
      rjmp 2b

      bld r24, 0
      lsr r24
      tl_with_memory 8, adc, .Lsum, Z+0
      tl_each 8, st, Z+, .Lsum+.Li
      rol r24
      bst r24, 0
      pop r28
      pop r20
      dec r20
      breq 5f

      ldi r24, 8                          ; both pointers go back by the length of m
      mul r24, r29
      sub r26, r0
      sbc r27, r1
      sub r30, r0
      sbc r31, r1
      rjmp 1b
    5:
      andi r24, 1
      tl_return 17

      .purgem tl_take_quotient
      .purgem tl_give_nothing
      )" ::
          : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb

#pragma GCC diagnostic pop
