// AVR kernels that pass over their operands once. Arguments arrive in r24, r22, r20, r18 and r16, by the
// calling convention; the contracts are those of core/portable.hpp.
#pragma once

#include "kernel.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// 4.75 cycles a byte.
TINYLIMB_AVR_KERNEL inline void copy(uint8_t* /*r*/, const uint8_t* /*a*/, size_t /*n*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      movw r30, r22
      .macro tl_step
        ld r0, Z+
        st X+, r0
      .endm
      tl_count r20, r21
      tl_loop r20, r21
      ret
      )" ::
          : "memory");
}

// 2.75 cycles a byte.
TINYLIMB_AVR_KERNEL inline void zero(uint8_t* /*r*/, size_t /*n*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      .macro tl_step
        st X+, r1
      .endm
      tl_count r22, r23
      tl_loop r22, r23
      ret
      )" ::
          : "memory");
}

// 9.75 cycles a byte, or 12.75 if a is written too.
template <bool Swap>
TINYLIMB_AVR_KERNEL void choose(uint8_t* /*r*/, const uint8_t* /*a*/, size_t /*n*/, uint8_t /*mask*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      movw r30, r22
      .macro tl_step
        ld r22, X
        .if %0
          ld r23, Z
          mov r0, r23
        .else
          ld r0, Z+
        .endif
        eor r0, r22
        and r0, r18
        eor r22, r0
        st X+, r22
        .if %0
          eor r23, r0
          st Z+, r23
        .endif
      .endm
      tl_count r20, r21
      tl_loop r20, r21
      ret
      )" ::"n"(int(Swap))
      : "memory");
}

// r = a ± b, at 7.75 cycles a byte. Given a mask, which arrives in r16, r = a ± (b & mask), at 8.75.
template <bool Subtract, class... Mask>
TINYLIMB_AVR_KERNEL uint8_t sum(uint8_t* /*r*/, const uint8_t* /*a*/, const uint8_t* /*b*/, size_t /*n*/,
                                Mask...) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      movw r30, r22
      movw r22, r28
      movw r28, r20
      .macro tl_step
        ld r24, Z+
        ld r25, Y+
        .if %1
          and r25, r16
        .endif
        .if %0
          sbc r24, r25
        .else
          adc r24, r25
        .endif
        st X+, r24
      .endm
      tl_count r18, r19
      clc
      tl_loop r18, r19
      movw r28, r22
      tl_return_carry
      )" ::"n"(int(Subtract)),
      "n"(int(sizeof...(Mask)))
      : "memory");
}

// r = (top_bit·R + r)/2. 5.75 cycles a byte.
TINYLIMB_AVR_KERNEL inline void halve(uint8_t* /*r*/, size_t /*n*/, uint8_t /*top_bit*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      add r26, r22
      adc r27, r23
      .macro tl_step
        ld r0, -X
        ror r0
        st X, r0
      .endm
      tl_count r22, r23
      lsr r20
      tl_loop r22, r23
      ret
      )" ::
          : "memory");
}

// 1 if a < b. 5.75 cycles a byte.
TINYLIMB_AVR_KERNEL inline uint8_t is_less(const uint8_t* /*a*/, const uint8_t* /*b*/, size_t /*n*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      movw r30, r22
      .macro tl_step
        ld r24, X+
        ld r25, Z+
        cpc r24, r25
      .endm
      tl_count r20, r21
      clc
      tl_loop r20, r21
      tl_return_carry
      )" ::
          : "memory");
}

// r ± x. 5.75 cycles a byte.
template <bool Subtract>
TINYLIMB_AVR_KERNEL uint8_t ripple(uint8_t* /*r*/, size_t /*n*/, uint8_t /*x*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      .macro tl_step operand=r1
        ld r24, X
        .if %0
          sbc r24, \operand
        .else
          adc r24, \operand
        .endif
        st X+, r24
      .endm
      subi r22, 1
      sbci r23, 0
      tl_count r22, r23
      clc
      tl_step r20
      tl_loop r22, r23
      tl_return_carry
      )" ::"n"(int(Subtract))
      : "memory");
}

// 6.75 cycles a byte.
TINYLIMB_AVR_KERNEL inline uint8_t negate_masked(uint8_t* /*r*/, size_t /*n*/, uint8_t /*mask*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      .macro tl_step
        ld r24, X
        eor r24, r20
        adc r24, r1
        st X+, r24
      .endm
      tl_count r22, r23
      cp r1, r20
      tl_loop r22, r23
      tl_return_carry
      )" ::
          : "memory");
}

// 13.75 cycles a product. r19 is zero and r24 the carry.
TINYLIMB_AVR_KERNEL inline uint8_t mul_add_row(uint8_t* /*r*/, const uint8_t* /*a*/, size_t /*n*/,
                                               uint8_t /*x*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      movw r26, r24
      movw r30, r22
      clr r19
      clr r24
      .macro tl_step
        ld r0, Z+
        mul r0, r18
        ld r22, X
        add r0, r22
        adc r1, r19
        add r0, r24
        adc r1, r19
        st X+, r0
        mov r24, r1
      .endm
      tl_count r20, r21
      tl_loop r20, r21
      clr r1
      ret
      )" ::
          : "memory");
}

// 10.75 cycles a product. r20...r23 hold the total, and r16 is zero.
TINYLIMB_AVR_KERNEL inline void mul_add_column(uint8_t* /*total*/, const uint8_t* /*a*/, const uint8_t* /*b*/,
                                               size_t /*n*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      push r16
      clr r16
      movw r26, r20
      adiw r26, 1
      movw r30, r24
      movw r0, r22
      tl_load 4, 20, Z+0
      movw r30, r0
      .macro tl_step
        ld r0, Z+
        ld r1, -X
        mul r0, r1
        add r20, r0
        adc r21, r1
        adc r22, r16
        adc r23, r16
      .endm
      tl_count r18, r19
      tl_loop r18, r19
      movw r30, r24
      tl_store 4, 20, Z+0
      pop r16
      clr r1
      ret
      )" ::
          : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb

#pragma GCC diagnostic pop
