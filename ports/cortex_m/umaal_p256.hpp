// The field of P-256 with umaal, in Montgomery form, and the doubling of a point.
#pragma once

#include "kernel.hpp"

#if TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// Inner: r0-r7 = [r1]·[r2]/R, by way of the 16 limbs at r3.
TINYLIMB_CORTEX_M_KERNEL void p256_product() {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_256.inc"
#include "umaal_p256.inc"
      R"(
      push {lr}
      mov lr, r3
      tl_product_256
      str r8, [lr, #48]
      str r9, [lr, #52]
      str r10, [lr, #56]
      str r11, [lr, #60]
      tl_p256_reduce
      pop {pc}
      )");
}

// Inner: r0-r7 = [r1]²/R, by way of the 16 limbs at r3.
TINYLIMB_CORTEX_M_KERNEL void p256_square() {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_256.inc"
#include "umaal_p256.inc"
      R"(
      push {lr}
      mov lr, r3
      ldm r1, {r0-r7}
      tl_square_256
      str r12, [lr, #60]
      tl_p256_reduce
      pop {pc}
      )");
}

// r = a·b/R or a²/R.
template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void p256_multiply(limb* /*r*/, const limb* /*a*/, const limb* /*b*/,
                                            limb* /*scratch*/) {
  __asm__ volatile(R"(
      push {r0, r4-r11, lr}
      bl %c0
      pop {r12}
      stm r12, {r0-r7}
      pop {r4-r11, pc}
      )" ::"i"(IsSquare ? p256_square : p256_product));
}

template <bool Subtracts>
TINYLIMB_CORTEX_M_KERNEL void p256_sum(limb* /*r*/, const limb* /*a*/, const limb* /*b*/) {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_p256.inc"
      R"(
      push {r4-r11, lr}
      mov lr, r0
      mov r12, r2
      ldm r1, {r0-r7}
      .if %c0
        tl_p256_sub
      .else
        tl_p256_add
      .endif
      stm lr, {r0-r7}
      pop {r4-r11, pc}
      )" ::"n"(int(Subtracts)));
}

// The doubling of ec/group.hpp for a = −3, with the result scaled by 1/2, which spares four additions. The
// value at hand stays in r0-r7. X, Y and Z are the point's elements 0 to 2; T and U are those of `spare`.
TINYLIMB_CORTEX_M_KERNEL void p256_twice(limb* /*point*/, limb* /*spare*/, limb* /*scratch*/) {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_p256.inc"
#include "umaal_p256_steps.inc"
      R"(
      push {r4-r11, lr}
      mov r5, r2
      mov r3, r1
      add r4, r1, #32
      add r1, r0, #32
      add r2, r0, #64
      push {r0-r5}

      tl_times .LZ, .LZ
      tl_put .LT
      tl_with .LX, tl_p256_add
      tl_put .LU                    @ U = X + Z^2
      tl_get .LX
      tl_with .LT, tl_p256_sub
      tl_put .LT                    @ T = X - Z^2
      tl_times .LT, .LU
      tl_put .LT
      tl_p256_halve
      tl_with .LT, tl_p256_add
      tl_put .LT                    @ T = M/2 = 3/2 (X^2 - Z^4)
      tl_times .LY, .LZ
      tl_put .LZ                    @ Z3 = Y Z
      tl_times .LY, .LY
      tl_put .LY
      tl_times .LX, .LY
      tl_put .LU                    @ U = S/4 = X Y^2
      tl_times .LY, .LY
      tl_put .LY                    @ Y^4
      tl_times .LT, .LT
      tl_with .LU, tl_p256_sub
      tl_with .LU, tl_p256_sub
      tl_put .LX                    @ X3 = T^2 - 2 U
      tl_get .LU
      tl_with .LX, tl_p256_sub
      tl_put .LU
      tl_times .LT, .LU
      tl_with .LY, tl_p256_sub
      tl_put .LY                    @ Y3 = T (U - X3) - Y^4

      add sp, #24
      pop {r4-r11, pc}
      .irp name, tl_with, tl_get, tl_put, tl_times
        .purgem \name
      .endr
      )" ::[square] "i"(p256_square),
      [product] "i"(p256_product));
}

// The addition of ec/group.hpp, for an affine q and distinct points. T, U and V are the elements of `spare`.
TINYLIMB_CORTEX_M_KERNEL void p256_add_affine(limb* /*point*/, limb* /*spare*/, limb* /*scratch*/,
                                              const limb* /*q*/) {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_p256.inc"
#include "umaal_p256_steps.inc"
      R"(
      .set .LV, 24; .set .LX2, 28; .set .LY2, 32
      push {r4-r11, lr}
      mov r7, r3
      add r8, r3, #32
      mov r5, r2
      mov r3, r1
      add r4, r1, #32
      add r6, r1, #64
      add r1, r0, #32
      add r2, r0, #64
      push {r0-r8}

      tl_times .LZ, .LZ
      tl_put .LT
      tl_times .LT, .LZ
      tl_put .LU
      tl_times .LT, .LX2
      tl_with .LX, tl_p256_sub
      tl_put .LT                    @ T = H = X2 Z^2 - X
      tl_times .LU, .LY2
      tl_with .LY, tl_p256_sub
      tl_put .LU                    @ U = r = Y2 Z^3 - Y
      tl_times .LZ, .LT
      tl_put .LZ                    @ Z3 = Z H
      tl_times .LT, .LT
      tl_put .LV
      tl_times .LT, .LV
      tl_put .LT                    @ T = H^3
      tl_times .LV, .LX
      tl_put .LV                    @ V = X H^2
      tl_times .LY, .LT
      tl_put .LY
      tl_times .LU, .LU
      .irp term, .LT, .LV, .LV
        tl_with \term, tl_p256_sub
      .endr
      tl_put .LX                    @ X3 = r^2 - H^3 - 2 V
      tl_get .LV
      tl_with .LX, tl_p256_sub
      tl_put .LV
      tl_times .LU, .LV
      tl_with .LY, tl_p256_sub
      tl_put .LY                    @ Y3 = r (V - X3) - Y H^3

      add sp, #36
      pop {r4-r11, pc}
      .irp name, tl_with, tl_get, tl_put, tl_times
        .purgem \name
      .endr
      )" ::[square] "i"(p256_square),
      [product] "i"(p256_product));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
