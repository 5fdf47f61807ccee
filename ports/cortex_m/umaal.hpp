// Products, squares and Montgomery reduction with umaal, for lengths that are multiples of four. umaal.inc
// has the registers.
#pragma once

#include "kernel.hpp"

#if TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// r[0..2n) = a·b.
TINYLIMB_CORTEX_M_KERNEL void mul_strips(limb* /*r*/, const limb* /*a*/, const limb* /*b*/, size_t /*n*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      push {r4-r11, lr}
      lsl lr, r3, #2
      tl_clear_result lr
      add r12, r1, lr
      mov r3, r1
      add r1, r2, lr
      push {r1, r3, r12, lr}        @ where b ends, the next strip, where a ends, the bytes in each
1:    ldm r3!, {r4-r7}
      str r3, [sp, #4]
      tl_clear r8, r9, r10, r11
      tl_strip_stream
      stm r0!, {r8-r11}
      ldm sp, {r1, r3, r12, lr}
      sub r0, r0, lr
      sub r2, r2, lr
      cmp r3, r12
      bne 1b
      add sp, #16
      pop {r4-r11, pc}
      )");
}

// r[0..2n) = a², for n ≥ 8. First each strip times all above it; then that is doubled,
// and each strip's own square added.
TINYLIMB_CORTEX_M_KERNEL void sqr_strips(limb* /*r*/, const limb* /*a*/, size_t /*n*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      push {r0, r1, r4-r11, lr}
      lsls r2, r2, #2
      tl_clear_result r2
      add r12, r1, r2
      sub sp, #12                   @ where a ends, and r0 and r2 as the strip began
      str r12, [sp]
      adds r0, #16
      mov r2, r1
      ldm r2!, {r4-r7}
1:    str r0, [sp, #4]
      str r2, [sp, #8]
      tl_clear r8, r9, r10, r11
      tl_strip_stream
      stm r0!, {r8-r11}
      mov r3, r0
      ldrd r0, r2, [sp, #4]
      adds r0, #32
      ldm r2!, {r4-r7}
      cmp r2, r1
      bne 1b
      tl_clear r8, r9, r10, r11
      stm r3, {r8-r11}

      mov r12, r1                   @ r3 carries between strips, and the flag doubles
      add sp, #12
      pop {r0, r2}
      mov lr, #1
      adds r3, r8, #0
2:    tl_double_and_add_square
      teq r2, r12
      bne 2b
      pop {r4-r11, pc}
      )");
}

// The contract's reduce, for n ≥ 8. The low four limbs of m give four limbs of q, which then are the strip.
TINYLIMB_CORTEX_M_KERNEL limb reduce_strips(limb* /*t*/, const limb* /*m*/, size_t /*n*/, limb /*inverse*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      push {r4-r11, lr}
      lsls r4, r2, #2
      mov r2, r1
      adds r1, r1, r4
      adds r5, r0, r4
      movs r6, #0
      push {r1-r6}                  @ where m ends, m, the inverse, the bytes in m, where q ends, the carry
1:    tl_quotient_strip
      tl_strip_stream
      ldm r0, {r4-r7}
      ldr r1, [sp, #20]
      ldr r2, [sp, #4]
      ldr r3, [sp, #8]
      ldr r12, [sp, #12]
      ldr lr, [sp, #16]
      lsrs r1, r1, #1
      adcs r4, r8
      adcs r5, r9
      adcs r6, r10
      adcs r7, r11
      adcs r1, r1
      str r1, [sp, #20]
      stm r0!, {r4-r7}
      sub r0, r0, r12
      cmp r0, lr
      bne 1b
      mov r0, r1
      add sp, #24
      pop {r4-r11, pc}
      )");
}

// r[0..8) = the first eight limbs of entry `index`, in an aligned table whose entries are `stride` bytes
// apart, end at `end` and are a multiple of four. Each is multiplied by −1 or 0 and subtracted: 25 cycles.
//
//   r4-r11 the sum    r1 the entry    r2 stride    r3 entries until the chosen one    lr −1 if this is it
TINYLIMB_CORTEX_M_KERNEL void lookup_eight(limb* /*r*/, const uint8_t* /*table*/, size_t /*stride*/,
                                           size_t /*index*/, const uint8_t* /*end*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      push {r0, r4-r11, lr}
      tl_clear r4, r5, r6, r7, r8, r9, r10, r11
      .macro tl_take x, y, offset
        ldrd r0, r12, [r1, #\offset]
        mls \x, r0, lr, \x
        mls \y, r12, lr, \y
      .endm
1:    .rept 4
        subs r3, #1
        sbc lr, lr, lr
        tl_take r4, r5, 0
        tl_take r6, r7, 8
        tl_take r8, r9, 16
        tl_take r10, r11, 24
        add r1, r2
      .endr
      ldr r0, [sp, #40]
      cmp r1, r0
      bne 1b
      .purgem tl_take
      pop {r0}
      stm r0, {r4-r11}
      pop {r4-r11, pc}
      )");
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
