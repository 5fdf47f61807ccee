// Products in Thumb-1: a row of any length, and 256 bits by three levels of Karatsuba. thumb1.inc has the
// steps.
#pragma once

#include "kernel.hpp"

#if !TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// 28 cycles a limb, and 4 for each turn of two. Here r0 is r, r1 is a, lr the low half of x, and r12 where r
// ends.
TINYLIMB_CORTEX_M_KERNEL limb mul_add_row(limb* /*r*/, const limb* /*a*/, size_t /*n*/, limb /*x*/) {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .macro tl_next_limb
        ldm r1!, {r3}
        tl_limb_product
        ldr r6, [r0]
        adds r5, r6
        adcs r7, r3
        stm r0!, {r5}
      .endm
      push {r4-r7, lr}
      lsls r4, r2, #2
      adds r4, r0
      mov r12, r4
      uxth r4, r3
      mov lr, r4
      movs r7, #0
      lsls r4, r2, #31
      lsrs r2, r3, #16
      cmp r4, #0
      bne 2f
1:    tl_next_limb
2:    tl_next_limb
      cmp r0, r12
      bne 1b
      mov r0, r7
      pop {r4-r7, pc}
      .purgem tl_next_limb
      )");
}

// Inner: the 8 limbs at r2 = the 4 at r0 times the 4 at r1, or their square, by Karatsuba. With x = 2^64, the
// halves' products L and H, and M = (a0 − a1)·(b1 − b0), that is (1 + x)·T + x·M for T = L + x·H.
//
//   r10 a's high half, and then the mask that is set if M is subtracted    r11 b's high half    r12 r
template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void karatsuba_four() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .macro tl_product
        .if %c0
          tl_square_two
        .else
          tl_product_two
        .endif
      .endm
      .macro tl_distance low, high, other_low, other_high, sign
        subs \low, \other_low
        sbcs \high, \other_high
        sbcs \sign, \sign
        eors \low, \sign
        eors \high, \sign
        subs \low, \sign
        sbcs \high, \sign
      .endm
      mov r12, r2
      ldm r0!, {r4, r5}
      mov r10, r0
      .if !%c0
        ldm r1!, {r6, r7}
        mov r11, r1
      .endif
      tl_product                    @ L
      mov r4, r12
      stm r4!, {r0, r1}
      .if %c0
        mov r8, r2
        mov r9, r3
      .else
        stm r4!, {r2, r3}
        mov r7, r11
        ldm r7, {r6, r7}
      .endif
      mov r5, r10
      ldm r5, {r4, r5}
      tl_product                    @ H
      mov r6, r12
      .if %c0
        mov r4, r8
        mov r5, r9
      .else
        ldr r4, [r6, #8]
        ldr r5, [r6, #12]
      .endif
      adds r6, #8
      adds r0, r4
      adcs r1, r5
      adcs r2, r7
      adcs r3, r7
      stm r6!, {r0-r3}              @ T is in r's low six limbs

      mov r0, r10
      subs r0, #8
      ldm r0!, {r4-r7}
      tl_distance r4, r5, r6, r7, r0
      .if !%c0
        mov r1, r11
        subs r1, #8
        ldm r1!, {r2, r3, r6, r7}
        tl_distance r6, r7, r2, r3, r1
        eors r0, r1
        mov r10, r0
      .endif
      tl_product                    @ |M|

      .if %c0
        mvns r6, r7
        mov r10, r6
      .else
        mov r6, r10
      .endif
      .irp word, r0, r1, r2, r3
        eors \word, r6
      .endr
      asrs r6, r6, #1               @ the 1 that a complement lacks
      mov r7, r12
      ldm r7!, {r4, r5}
      adcs r0, r4
      adcs r1, r5
      ldr r4, [r7]
      ldr r5, [r7, #4]
      adcs r2, r4
      adcs r3, r5
      sbcs r6, r6
      add r6, r10                   @ the carries into limb 6, less one
      adds r0, r4
      adcs r1, r5
      stm r7!, {r0, r1}
      ldr r4, [r7]
      ldr r5, [r7, #4]
      adcs r2, r4
      adcs r3, r5
      movs r0, #1
      adcs r6, r0
      asrs r0, r6, #31
      adds r4, r6
      adcs r5, r0
      stm r7!, {r2-r5}
      bx lr
      .purgem tl_product
      .purgem tl_distance
      )" ::"n"(int(IsSquare)));
}

// Inner: the 16 limbs at r0 = the 8 at r1 times the 8 at r2, or their square, with 8 limbs of scratch at r3.
// With the low product L1:L0, the high one H1:H0 and the middle one M1:M0, in blocks of four limbs, block 1
// of the result is L1 + H0 + L0 ± M0, and block 2 is L1 + H0 + H1 ± M1.
template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void karatsuba_eight() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .set .Lr, 0; .set .La, 4; .set .Lb, 8; .set .Lmiddle, 12; .set .Lminus, 16
      .macro tl_difference operand  @ |low half - high half| goes to r1; r0 is the mask of its sign
        ldr r0, [sp, #\operand]
        ldm r0!, {r4-r7}
        tl_four_limbs r0, subs, sbcs
        sbcs r0, r0
        .irp word, r4, r5, r6, r7
          eors \word, r0
        .endr
        subs r4, r0
        .irp word, r5, r6, r7
          sbcs \word, r0
        .endr
        stm r1!, {r4-r7}
      .endm
      .macro tl_half_product high
        ldr r0, [sp, #.La]
        ldr r2, [sp, #.Lr]
        .if !%c[square]
          ldr r1, [sp, #.Lb]
        .endif
        .if \high
          adds r0, #16
          adds r1, #16
          adds r2, #32
        .endif
        bl %c[four]
      .endm
      .macro tl_count_carry         @ in r12
        movs r2, #0
        adcs r2, r2
        add r12, r2
      .endm
      .macro tl_add_middle is_low   @ complemented where it is subtracted, and then its low block gets a 1 too
        .if %c[square]
          .if \is_low
            tl_four_limbs r1, subs, sbcs
          .else
            adds r2, #0
            tl_four_limbs r1, sbcs, sbcs
          .endif
        .else
          ldr r3, [sp, #.Lminus]
          .if \is_low
            lsrs r2, r3, #1
          .else
            adds r3, #0
          .endif
          .irp word, r4, r5, r6, r7
            ldm r1!, {r2}
            eors r2, r3
            adcs \word, r2
          .endr
        .endif
        tl_count_carry
      .endm

      push {r0-r4, lr}
      mov r1, r0
      tl_difference .La
      .if !%c[square]
        mov r8, r0
        tl_difference .Lb
        mov r2, r8
        eors r0, r2
        mvns r0, r0
        str r0, [sp, #.Lminus]
        subs r1, #16
      .endif
      ldr r0, [sp, #.Lr]
      ldr r2, [sp, #.Lmiddle]
      bl %c[four]
      tl_half_product 0
      tl_half_product 1

      ldr r0, [sp, #.Lr]
      ldr r1, [sp, #.Lmiddle]
      adds r0, #16
      ldm r0!, {r4-r7}
      tl_four_limbs r0, adds, adcs
      movs r2, #0
      adcs r2, r2
      mov r12, r2
      mov lr, r2
      mov r8, r4                    @ lr:r8-r11 = L1 + H0
      mov r9, r5
      mov r10, r6
      mov r11, r7
      subs r0, #48
      tl_four_limbs r0, adds, adcs
      tl_count_carry
      tl_add_middle 1
      stm r0!, {r4-r7}

      mov r4, r12
      mov r12, lr
      mov r2, r8
      mov r5, r9
      mov r6, r10
      mov r7, r11
      movs r3, #0
      adds r4, r2
      .irp word, r5, r6, r7
        adcs \word, r3
      .endr
      tl_count_carry
      adds r0, #16
      tl_four_limbs r0, adds, adcs
      tl_count_carry
      tl_add_middle 0
      subs r0, #32
      stm r0!, {r4-r7}

      mov r2, r12                   @ block 3 gets the carries, less the 1 that a complement is worth
      .if %c[square]
        subs r2, #1
      .else
        add r2, r3
      .endif
      asrs r3, r2, #31
      mov r1, r0
      ldm r1!, {r4-r7}
      adds r4, r2
      .irp word, r5, r6, r7
        adcs \word, r3
      .endr
      stm r0!, {r4-r7}
      add sp, #20
      pop {pc}
      .irp name, tl_difference, tl_half_product, tl_count_carry, tl_add_middle
        .purgem \name
      .endr
      )" ::[square] "n"(int(IsSquare)),
      [four] "i"(karatsuba_four<IsSquare>));
}

template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void multiply_eight(limb* /*r*/, const limb* /*a*/, const limb* /*b*/,
                                             limb* /*scratch*/) {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      tl_save_all
      bl %c0
      tl_restore_and_return
      )" ::"i"(karatsuba_eight<IsSquare>));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
