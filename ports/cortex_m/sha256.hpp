// The sha256_kernel, in Thumb-2: 21 cycles a round, and 15 a word of the schedule.
//
//   r4-r11 a to h    r1 the block    r2 the constants    r0, r3, r12, lr terms
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

#if __ARM_ARCH_ISA_THUMB == 2

TINYLIMB_CORTEX_M_KERNEL void sha256_block(uint32_t* /*state*/, uint32_t* /*w*/,
                                           const uint8_t* /*constants*/) {
  __asm__ volatile(R"(
      .syntax unified
      .macro tl_add_big_sigma sum, x, first, second, third
        eor r0, \x, \x, ror #\second - \first
        eor r0, r0, \x, ror #\third - \first
        add \sum, \sum, r0, ror #\first
      .endm
      .macro tl_add_small_sigma x, first, second, shift
        eor lr, \x, \x, ror #\second - \first
        lsrs \x, \x, #\shift
        eor \x, \x, lr, ror #\first
        add r12, \x
      .endm
      .macro tl_round a, b, c, d, e, f, g, h
        ldr r0, [r1], #4
        ldr r3, [r2], #4
        add \h, r0
        add \h, r3
        tl_add_big_sigma \h, \e, 6, 11, 25
        eor r0, \f, \g
        ands r0, \e
        eors r0, \g
        add \h, r0                  @ T1
        add \d, \h
        tl_add_big_sigma \h, \a, 2, 13, 22
        eor r0, \a, \b
        eor r3, \b, \c
        ands r0, r3
        eors r0, \b
        add \h, r0                  @ T1 + T2
      .endm

      push {r0, r4-r11, lr}
      add r3, r2, #256
      push {r3}
      ldm r0, {r4-r11}
      b 2f
1:    .set .Lat, 0                  @ the next 16 words take the place of the last
      .rept 16
        ldr r0, [r1, #(.Lat + 4) & 63]
        ldr r3, [r1, #(.Lat + 56) & 63]
        ldr r12, [r1, #.Lat]
        ldr lr, [r1, #(.Lat + 36) & 63]
        add r12, lr
        tl_add_small_sigma r0, 7, 18, 3
        tl_add_small_sigma r3, 17, 19, 10
        str r12, [r1, #.Lat]
        .set .Lat, .Lat + 4
      .endr
2:    add r12, r1, #64
3:    tl_round r4, r5, r6, r7, r8, r9, r10, r11
      tl_round r11, r4, r5, r6, r7, r8, r9, r10
      tl_round r10, r11, r4, r5, r6, r7, r8, r9
      tl_round r9, r10, r11, r4, r5, r6, r7, r8
      tl_round r8, r9, r10, r11, r4, r5, r6, r7
      tl_round r7, r8, r9, r10, r11, r4, r5, r6
      tl_round r6, r7, r8, r9, r10, r11, r4, r5
      tl_round r5, r6, r7, r8, r9, r10, r11, r4
      cmp r1, r12
      bne 3b
      subs r1, #64
      ldr r0, [sp]
      cmp r0, r2
      bne 1b

      pop {r0, r1}
      .irp word, r4, r5, r6, r7, r8, r9, r10, r11
        ldr r0, [r1]
        add r0, \word
        stm r1!, {r0}
      .endr
      pop {r4-r11, pc}
      .irp name, tl_add_big_sigma, tl_add_small_sigma, tl_round
        .purgem \name
      .endr
      )" ::);
}

struct sha256 {
  static constexpr bool present = true;
  static TINYLIMB_INLINE void compress(uint32_t* state, uint32_t* w, byte_source constants) {
    sha256_block(state, w, constants.address());
  }
};

#else
using sha256 = no_sha256_kernel;
#endif

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
