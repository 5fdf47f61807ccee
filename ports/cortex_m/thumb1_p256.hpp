// The field of P-256 in Thumb-1, in Montgomery form, and the doubling of a point.
#pragma once

#include "thumb1.hpp"

#if !TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// Inner: [r0] = [r1]·[r2]/R or [r1]²/R, with scratch at r3.
// As −1/p is 1, limb k of the quotient is what column k comes to,
// and column k is t[k] + q[k−3] + q[k−6] − q[k−7] + q[k−8].
//
//   r0 the product t    r2:r1 the column, signed    r3 a term    r4 zero    r5-r12 q
template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void p256_product() {
  __asm__ volatile(
#include "thumb1.inc"
#include "thumb1_p256.inc"
      R"(
      .macro tl_quotient index, low, high    @ a term of the column; or, with no instructions named, its result
        .set .Lq, 0
        .irp q, r5, r6, r7, r8, r9, r10, r11, r12
          .if .Lq == \index
            .ifb \low
              mov \q, r1
            .else
              .if .Lq < 3
                \low r1, \q
              .else
                mov r3, \q
                \low r1, r3
              .endif
              \high r2, r4
            .endif
          .endif
          .set .Lq, .Lq + 1
        .endr
      .endm
      push {r0, r3, lr}
      mov r0, r3
      adds r3, #64
      bl %c0

      ldr r0, [sp, #4]
      ldm r0!, {r5-r7}
      movs r4, #0
      movs r2, #0
      .irp k, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ldr r1, [r0, #4 * (\k - 3)]
        .if \k > 7                  @ before that, nothing has been subtracted
          asrs r3, r2, #31
          adds r1, r2
          adcs r3, r4
          mov r2, r3
        .elseif \k > 3
          adds r1, r2
          movs r2, #0
          adcs r2, r4
        .endif
        tl_quotient (\k-3), adds, adcs
        tl_quotient (\k-6), adds, adcs
        tl_quotient (\k-7), subs, sbcs
        tl_quotient (\k-8), adds, adcs
        .if \k < 8
          tl_quotient \k
        .else
          str r1, [r0, #4 * (\k - 3)]
        .endif
      .endr
      .purgem tl_quotient

      mov r12, r2
      pop {r0, r1}
      adds r1, #32
      tl_p256_settle
      pop {pc}
      )" ::"i"(karatsuba_eight<IsSquare>));
}

template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void p256_multiply(limb* /*r*/, const limb* /*a*/, const limb* /*b*/,
                                            limb* /*scratch*/) {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      tl_save_all
      bl %c0
      tl_restore_and_return
      )" ::"i"(p256_product<IsSquare>));
}

template <bool Subtracts>
TINYLIMB_CORTEX_M_KERNEL void p256_sum(limb* /*r*/, const limb* /*a*/, const limb* /*b*/) {
  __asm__ volatile(
#include "thumb1.inc"
#include "thumb1_p256.inc"
      R"(
      .macro tl_pass first, others
        .irp operation, \first, \others, \others, \others
          ldm r1!, {r4, r5}
          ldm r2!, {r6, r7}
          \operation r4, r6
          \others r5, r7
          stm r0!, {r4, r5}
        .endr
      .endm
      push {r4-r7, lr}
      .if %c0
        tl_pass subs, sbcs
        sbcs r2, r2
      .else
        tl_pass adds, adcs
        movs r2, #0
        adcs r2, r2
        mov r12, r2
      .endif
      subs r0, #32
      mov r1, r0
      .if %c0
        tl_p256_offset adds, adcs, 1
      .else
        tl_p256_settle
      .endif
      pop {r4-r7, pc}
      .purgem tl_pass
      )" ::"n"(int(Subtracts)));
}

// The doubling of ec/group.hpp for a = −3, which saves the registers once for its eight products. X, Y and Z
// are the point's elements 0 to 2; T and U are those of `spare`.
TINYLIMB_CORTEX_M_KERNEL void p256_twice(limb* /*point*/, limb* /*spare*/, limb* /*scratch*/) {
  __asm__ volatile(
#include "thumb1.inc"
#include "thumb1_p256.inc"
      R"(
      .set .LX, 0; .set .LY, 4; .set .LZ, 8; .set .LT, 12; .set .LU, 16; .set .Lscratch, 20
      .macro tl_call routine, r, a, b
        ldr r0, [sp, #\r]
        ldr r1, [sp, #\a]
        .ifnb \b
          ldr r2, [sp, #\b]
        .endif
        bl \routine
      .endm
      .macro tl_times r, a, b
        ldr r3, [sp, #.Lscratch]
        .ifc \a, \b
          tl_call %c[square], \r, \a
        .else
          tl_call %c[product], \r, \a, \b
        .endif
      .endm
      tl_save_all
      mov r5, r2
      mov r3, r1
      adds r1, #32
      mov r4, r1
      mov r1, r0
      adds r1, #32
      mov r2, r0
      adds r2, #64
      push {r0-r5}

      tl_times .LT, .LZ, .LZ
      tl_call %c[add], .LU, .LX, .LT
      tl_call %c[sub], .LT, .LX, .LT
      tl_times .LT, .LT, .LU            @ T = X^2 - Z^4
      ldr r0, [sp, #.LU]
      ldr r1, [sp, #.LT]
      tl_p256_halve
      tl_call %c[add], .LT, .LT, .LU    @ T = M/2
      tl_times .LZ, .LY, .LZ            @ Z3 = Y Z
      tl_times .LY, .LY, .LY
      tl_times .LU, .LX, .LY            @ U = X Y^2
      tl_times .LY, .LY, .LY            @ Y^4
      tl_times .LX, .LT, .LT
      tl_call %c[sub], .LX, .LX, .LU
      tl_call %c[sub], .LX, .LX, .LU    @ X3 = T^2 - 2 U
      tl_call %c[sub], .LU, .LU, .LX
      tl_times .LU, .LT, .LU
      tl_call %c[sub], .LY, .LU, .LY    @ Y3 = T (U - X3) - Y^4

      add sp, #24
      tl_restore_and_return
      .purgem tl_call
      .purgem tl_times
      )" ::[square] "i"(p256_product<true>),
      [product] "i"(p256_product<false>), [add] "i"(p256_sum<false>), [sub] "i"(p256_sum<true>));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
