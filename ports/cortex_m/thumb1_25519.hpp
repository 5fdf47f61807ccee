// The field of 2^255 − 19 in Thumb-1, and the step of X25519's ladder.
#pragma once

#include "thumb1.hpp"

#if !TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// Inner: [r0] = low + 38·high for the 16 limbs at r1; or, if IsA24, [r1] + 0x1db41·[r3]. The top limb goes
// first: what overflows bit 255 there goes in at the bottom, times 19, and the carry that comes up cannot
// overflow again. 16 or 19 cycles a limb.
//
//   r2 the factor's low half    r3 zero, unless IsA24    r4, r6 partial products    r5 the sum
//   r7 its carry, with the flag    r12 the top limb, doubled
template <bool IsA24>
TINYLIMB_CORTEX_M_KERNEL void add_row_25519() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .macro tl_limb at
        .if %c0
          ldr r4, [r3, #\at]
          uxth r5, r4
          mov r6, r5
          muls r5, r2, r5
          adcs r5, r7
          lsrs r7, r4, #16
          mov r4, r7
          muls r4, r2, r4
          adds r4, r6
          lsls r6, r4, #16
          lsrs r4, r4, #16
          adds r5, r6
          adcs r7, r4
        .else
          ldr r4, [r1, #32 + \at]
          uxth r5, r4
          muls r5, r2, r5
          adcs r5, r7
          lsrs r4, r4, #16
          muls r4, r2, r4
          lsls r6, r4, #16
          lsrs r7, r4, #16
          adds r5, r6
          adcs r7, r3
        .endif
        ldr r6, [r1, #\at]
        adds r5, r6
      .endm
      .if %c0
        movs r2, #0xdb
        lsls r2, r2, #8
        adds r2, #0x41
      .else
        movs r3, #0
        movs r2, #37
        adds r2, #1                   @ which clears the flag
      .endif
      movs r7, #0
      tl_limb 28
      movs r4, #0
      adcs r7, r4
      lsls r5, r5, #1
      adcs r7, r7
      mov r12, r5
      movs r4, #19
      muls r7, r4, r7
      .irp at, 0, 4, 8, 12, 16, 20, 24
        tl_limb \at
        str r5, [r0, #\at]
      .endr
      movs r4, #0
      adcs r7, r4
      mov r5, r12
      lsrs r5, r5, #1
      adds r5, r7
      str r5, [r0, #28]
      bx lr
      .purgem tl_limb
      )" ::"n"(int(IsA24)));
}

// Inner: [r0] = [r1]·[r2] or [r1]², with scratch at r3.
template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void product_25519() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      push {r0, r3, lr}
      mov r0, r3
      adds r3, #64
      bl %c0
      pop {r0, r1}
      bl %c1
      pop {pc}
      )" ::"i"(karatsuba_eight<IsSquare>),
      "i"(add_row_25519<false>));
}

// Inner: [r2] = [r0] ± [r1], and then ± 38 if that carried. The low half waits in r8-r11.
template <bool Subtracts>
TINYLIMB_CORTEX_M_KERNEL void sum_25519() {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .macro tl_sum first, others, masking
        mov r12, r2
        ldm r0!, {r4-r7}
        tl_four_limbs r1, \first, \others
        mov r8, r4
        mov r9, r5
        mov r10, r6
        mov r11, r7
        ldm r0!, {r4-r7}
        tl_four_limbs r1, \others, \others
        sbcs r2, r2
        movs r3, #38
        \masking r3, r2
        mov r0, r12
        mov r1, r8
        mov r2, r9
        \first r1, r3
        movs r3, #0
        \others r2, r3
        stm r0!, {r1, r2}
        mov r1, r10
        mov r2, r11
        .irp word, r1, r2, r4, r5, r6, r7
          \others \word, r3
        .endr
        stm r0!, {r1, r2, r4-r7}
      .endm
      .if %c0
        tl_sum subs, sbcs, ands
      .else
        tl_sum adds, adcs, bics
      .endif
      bx lr
      .purgem tl_sum
      )" ::"n"(int(Subtracts)));
}

TINYLIMB_CORTEX_M_KERNEL void multiply_25519(limb* /*r*/, const limb* /*a*/, const limb* /*b*/,
                                             limb* /*scratch*/) {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      tl_save_all
      bl %c0
      tl_restore_and_return
      )" ::"i"(product_25519<false>));
}

// The step of x25519/ladder.hpp, which saves the registers once. Elements are named by their distance from A.
TINYLIMB_CORTEX_M_KERNEL void step_25519(limb* /*state*/, limb /*swap*/, bool /*with_sum*/) {
  __asm__ volatile(
#include "thumb1.inc"
      R"(
      .set .Lx1, -160; .set .Lx2, -128; .set .Lz2, -96; .set .Lx3, -64; .set .Lz3, -32
      .set .LA, 0; .set .LB, 32; .set .LC, 64; .set .LD, 96; .set .Lscratch, 128
      .macro tl_aim register, element   @ r3 holds the address of A, so it is aimed last
        .ifnc \register, r3
          mov \register, r3
        .endif
        .if \element < 0
          subs \register, #-(\element)
        .elseif \element > 0
          adds \register, #\element
        .endif
      .endm
      .macro tl_combine routine, r, a, b
        ldr r3, [sp]
        tl_aim r2, \r
        tl_aim r0, \a
        tl_aim r1, \b
        bl \routine
      .endm
      .macro tl_times r, a, b
        ldr r3, [sp]
        tl_aim r0, \r
        tl_aim r1, \a
        .ifc \a, \b
          tl_aim r3, .Lscratch
          bl %c[square]
        .else
          tl_aim r2, \b
          tl_aim r3, .Lscratch
          bl %c[product]
        .endif
      .endm
      tl_save_all
      adds r0, #-.Lx1
      push {r0-r2}

      tl_combine %c[add], .LA, .Lx2, .Lz2
      tl_combine %c[sub], .LB, .Lx2, .Lz2
      tl_combine %c[add], .LC, .Lx3, .Lz3
      tl_combine %c[sub], .LD, .Lx3, .Lz3
      ldr r0, [sp, #8]
      cmp r0, #0
      beq 1f
      tl_times .Lx2, .LD, .LA
      tl_times .Lz2, .LC, .LB
      tl_combine %c[add], .Lx3, .Lx2, .Lz2
      tl_combine %c[sub], .Lz3, .Lx2, .Lz2
      tl_times .Lx3, .Lx3, .Lx3         @ x3 = (DA + CB)^2
      tl_times .Lz3, .Lz3, .Lz3
      tl_times .Lz3, .Lz3, .Lx1         @ z3 = x1 (DA - CB)^2
    1:
      ldr r3, [sp]                      @ A, B = C, D if chosen
      tl_aim r1, .LC
      ldr r2, [sp, #4]
      mov r0, r3
      .rept 8
        ldm r0!, {r4, r5}
        ldm r1!, {r6, r7}
        eors r6, r4
        eors r7, r5
        ands r6, r2
        ands r7, r2
        eors r4, r6
        eors r5, r7
        stm r3!, {r4, r5}
      .endr
      str r3, [sp, #4]                  @ so that the choice does not stay on the stack
      tl_times .Lx2, .LA, .LA
      tl_times .Lz2, .LB, .LB
      tl_combine %c[sub], .LA, .Lx2, .Lz2   @ E = AA - BB
      ldr r3, [sp]
      tl_aim r0, .LB
      tl_aim r1, .Lx2
      bl %c[a24]
      tl_times .Lx2, .Lx2, .Lz2         @ x2 = AA BB
      tl_times .Lz2, .LA, .LB           @ z2 = E (AA + a24 E)

      add sp, #12
      tl_restore_and_return
      .irp name, tl_aim, tl_combine, tl_times
        .purgem \name
      .endr
      )" ::[square] "i"(product_25519<true>),
      [product] "i"(product_25519<false>), [add] "i"(sum_25519<false>), [sub] "i"(sum_25519<true>),
      [a24] "i"(add_row_25519<true>));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
