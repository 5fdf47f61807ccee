// The field of P-256 with umaal, in Montgomery form, and the doubling of a point.
#pragma once

#include "kernel.hpp"

#if TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// Inner: r0-r7 = [r1]·[r2]/R, by way of the 16 limbs at r3. Two strips.
TINYLIMB_CORTEX_M_KERNEL void p256_product() {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_p256.inc"
      R"(
      push {lr}
      mov lr, r3
      ldm r1!, {r4-r7}
      tl_clear r8, r9, r10, r11
      .irp at, 0, 8, 16, 24
        ldrd r3, r12, [r2, #\at]
        movs r0, #0
        tl_strip_step r0, r3
        str r0, [lr, #\at]
        movs r0, #0
        tl_strip_step r0, r12
        str r0, [lr, #\at + 4]
      .endr
      str r8, [lr, #32]
      str r9, [lr, #36]
      str r10, [lr, #40]
      str r11, [lr, #44]

      ldm r1, {r4-r7}
      tl_clear r8, r9, r10, r11
      .irp at, 0, 8, 16, 24
        ldr r3, [r2, #\at]
        ldr r12, [r2, #\at + 4]
        ldr r0, [lr, #\at + 16]
        ldr r1, [lr, #\at + 20]
        tl_strip_step r0, r3
        tl_strip_step r1, r12
        str r0, [lr, #\at + 16]
        str r1, [lr, #\at + 20]
      .endr
      str r8, [lr, #48]
      str r9, [lr, #52]
      str r10, [lr, #56]
      str r11, [lr, #60]
      tl_p256_reduce
      pop {pc}
      )");
}

// Inner: r0-r7 = [r1]²/R, by way of the 16 limbs at r3. By columns: each sums its products above the
// diagonal, with one carry register for each; the flag doubles that, and r12 carries the diagonal.
//
//   r0-r7 the limbs, but r7 is zero and its limb waits in memory until column 7    r8-r11 the column and its
//   carries
TINYLIMB_CORTEX_M_KERNEL void p256_square() {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_p256.inc"
      R"(
      .macro tl_end_column k, sum, diagonal    @ an odd column's diagonal is a zero
        adcs \sum, \sum, \sum
        umaal \sum, r12, \diagonal, \diagonal
        str \sum, [lr, #4 * \k]
      .endm
      push {lr}
      mov lr, r3
      ldm r1, {r0-r7}
      str r7, [lr, #60]
      movs r7, #0
      cmn r7, r7
      umull r8, r12, r0, r0
      str r8, [lr]

      umull r8, r9, r0, r1
      tl_end_column 1, r8, r7

      mov r8, #0
      umaal r8, r9, r0, r2
      tl_end_column 2, r8, r1

      umull r8, r10, r0, r3
      umaal r8, r9, r1, r2
      tl_end_column 3, r8, r7

      mov r8, #0
      umaal r8, r9, r0, r4
      umaal r8, r10, r1, r3
      tl_end_column 4, r8, r2

      umull r8, r11, r0, r5
      umaal r8, r9, r1, r4
      umaal r8, r10, r2, r3
      tl_end_column 5, r8, r7

      mov r8, #0
      umaal r8, r9, r0, r6
      umaal r8, r10, r1, r5
      umaal r8, r11, r2, r4
      tl_end_column 6, r8, r3

      ldr r8, [lr, #60]
      umull r8, r0, r0, r8          @ limb 0 is done with, and r0 is the fourth carry
      umaal r8, r9, r1, r6
      umaal r8, r10, r2, r5
      umaal r8, r11, r3, r4
      tl_end_column 7, r8, r7

      ldr r7, [lr, #60]
      umaal r0, r9, r1, r7
      umaal r0, r10, r2, r6
      umaal r0, r11, r3, r5
      tl_end_column 8, r0, r4

      tl_clear r1, r8               @ from here r1 is the zero
      umaal r8, r9, r2, r7
      umaal r8, r10, r3, r6
      umaal r8, r11, r4, r5
      tl_end_column 9, r8, r1

      umaal r9, r10, r3, r7
      umaal r9, r11, r4, r6
      tl_end_column 10, r9, r5

      mov r8, #0
      umaal r8, r10, r4, r7
      umaal r8, r11, r5, r6
      tl_end_column 11, r8, r1

      umaal r10, r11, r5, r7
      tl_end_column 12, r10, r6

      mov r8, #0
      umaal r8, r11, r6, r7
      tl_end_column 13, r8, r1
      tl_end_column 14, r11, r7
      adc r12, r12, #0
      str r12, [lr, #60]
      .purgem tl_end_column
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
      R"(
      .set .LX, 0; .set .LY, 4; .set .LZ, 8; .set .LT, 12; .set .LU, 16; .set .Lscratch, 20
      .macro tl_with element, operation:vararg
        ldr r12, [sp, #\element]
        \operation
      .endm
      .macro tl_get element
        ldr r12, [sp, #\element]
        ldm r12, {r0-r7}
      .endm
      .macro tl_put element
        ldr r12, [sp, #\element]
        stm r12, {r0-r7}
      .endm
      .macro tl_times a, b
        ldr r1, [sp, #\a]
        ldr r3, [sp, #.Lscratch]
        .ifc \a, \b
          bl %c[square]
        .else
          ldr r2, [sp, #\b]
          bl %c[product]
        .endif
      .endm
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

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
