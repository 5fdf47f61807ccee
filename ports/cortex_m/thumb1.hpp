// Products in Thumb-1: a row of any length, and 256 bits by one level of Karatsuba. thumb1.inc has the
// registers.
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
        tl_limb_product 1, lr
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

// Inner: the 8 limbs at r2 = the 4 at r0 times the 4 at r1. r8-r11 hold the sum's upper limbs, r12 is b and
// lr is r.
TINYLIMB_CORTEX_M_KERNEL void mul_four() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      push {lr}
      mov r12, r1
      mov lr, r2
      tl_start_row r1, 0
      tl_row_step 0, 0
      mov r3, lr
      str r5, [r3]
      tl_row_step 4, 1, r8
      tl_row_step 8, 1, r9
      tl_row_step 12, 1, r10
      .irp offset, 4, 8, 12
        mov r11, r7
        mov r1, r12
        tl_start_row r1, \offset
        mov r7, r8
        tl_row_step 0, 1
        mov r3, lr
        str r5, [r3, #\offset]
        tl_row_step 4, 1, r8, r9
        tl_row_step 8, 1, r9, r10
        tl_row_step 12, 1, r10, r11
      .endr
      mov r0, lr
      adds r0, #16
      mov r3, r8
      mov r4, r9
      stm r0!, {r3, r4, r5, r7}
      pop {pc}
      )");
}

// Inner: the 8 limbs at r2 = the square of the 4 at r0. Limbs 1 to 6 of the products above the diagonal go to
// r8-r12 and lr; each pair is then added twice to a limb's square, with r7 as the carry and r2 as zero.
TINYLIMB_CORTEX_M_KERNEL void sqr_four() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .macro tl_diagonal low, high
        ldm r0!, {r3}
        uxth r5, r3
        lsrs r6, r3, #16
        mov r4, r5
        muls r4, r6, r4
        muls r5, r5, r5
        muls r6, r6, r6
        lsls r3, r4, #17
        lsrs r4, r4, #15
        adds r5, r3
        adcs r6, r4
        mov r3, \low
        mov r4, \high
        .ifnc \low, r2
          adds r5, r7
          adcs r6, r2
          movs r7, #0
        .endif
        .rept 2
          adds r5, r3
          adcs r6, r4
          adcs r7, r2
        .endr
        stm r1!, {r5, r6}
      .endm
      push {r2, lr}
      tl_start_row r0, 0
      tl_row_step 4, 0, r8
      tl_row_step 8, 1, r9
      tl_row_step 12, 1, r10
      mov r11, r7
      tl_start_row r0, 4
      mov r7, r10
      tl_row_step 8, 1, r10
      tl_row_step 12, 1, r11, r11
      tl_start_row r0, 8
      tl_row_step 12, 1, r12
      mov lr, r7

      pop {r1}
      movs r2, #0
      movs r7, #0
      tl_diagonal r2, r8
      tl_diagonal r9, r10
      tl_diagonal r11, r12
      tl_diagonal lr, r2
      pop {pc}
      .purgem tl_diagonal
      )");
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
      [four] "i"(IsSquare ? sqr_four : mul_four));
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
