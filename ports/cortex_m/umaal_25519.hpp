// The field of 2^255 − 19 with umaal, and the step of X25519's ladder.
#pragma once

#include "kernel.hpp"

#if TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// Inner: r0-r7 = [r1]·[r2] or (r0-r7)², by way of the 16 limbs at r12.
//
// The result is low + 38·high, top limb first: what overflows bit 255 there goes in at the bottom, times 19,
// and the carry that comes up cannot overflow again.
template <bool IsSquare>
TINYLIMB_CORTEX_M_KERNEL void product_25519() {
  __asm__ volatile(
#include "umaal.inc"
#include "umaal_256.inc"
      R"(
      push {lr}
      mov lr, r12
      .if %c0
        tl_square_256
        mov r11, r12
        ldr r8, [lr, #48]
        ldr r9, [lr, #52]
        ldr r10, [lr, #56]
      .else
        tl_product_256
      .endif
      ldr r7, [lr, #28]
      ldr r4, [lr, #32]
      ldr r5, [lr, #36]
      ldr r6, [lr, #40]
      ldr r0, [lr]
      ldr r1, [lr, #4]
      ldr r2, [lr, #8]
      mov r12, #38
      movs r3, #0
      umaal r7, r3, r11, r12
      lsls r7, #1
      adcs r3, r3
      mul r11, r3, r12
      lsr r11, #1
      umaal r0, r11, r4, r12
      umaal r1, r11, r5, r12
      umaal r2, r11, r6, r12
      ldr r3, [lr, #12]
      ldr r4, [lr, #16]
      ldr r5, [lr, #20]
      ldr r6, [lr, #24]
      ldr lr, [lr, #44]
      umaal r3, r11, lr, r12
      umaal r4, r11, r8, r12
      umaal r5, r11, r9, r12
      umaal r6, r11, r10, r12
      add r7, r11, r7, lsr #1
      pop {pc}
      )" ::"n"(int(IsSquare)));
}

TINYLIMB_CORTEX_M_KERNEL void multiply_25519(limb* /*r*/, const limb* /*a*/, const limb* /*b*/,
                                             limb* /*scratch*/) {
  __asm__ volatile(R"(
      push {r0, r4-r11, lr}
      mov r12, r3
      bl %c0
      pop {r12}
      stm r12, {r0-r7}
      pop {r4-r11, pc}
      )" ::"i"(product_25519<false>));
}

// The step of x25519/ladder.hpp. The value at hand stays in r0-r7, the state's address in lr between calls,
// and the choice in the GE flags, which `sel` reads and nothing else here writes.
TINYLIMB_CORTEX_M_KERNEL void step_25519(limb* /*state*/, limb /*swap*/, bool /*with_sum*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      .set .Lx1, 0; .set .Lx2, 32; .set .Lz2, 64; .set .Lx3, 96; .set .Lz3, 128
      .set .LA, 160; .set .LB, 192; .set .LC, 224; .set .LD, 256; .set .Lscratch, 288
      .macro tl_get element
        add r12, lr, #\element
        ldm r12, {r0-r7}
      .endm
      .macro tl_put element
        add r12, lr, #\element
        stm r12, {r0-r7}
      .endm
      .macro tl_with element, first, others
        add r12, lr, #\element
        ldm r12!, {r8-r11}
        \first r0, r0, r8
        \others r1, r1, r9
        \others r2, r2, r10
        \others r3, r3, r11
        ldm r12, {r8-r11}
        \others r4, r4, r8
        \others r5, r5, r9
        \others r6, r6, r10
        \others r7, r7, r11
      .endm
      .macro tl_wrap first, others    @ by r8
        \first r0, r0, r8
        .irp word, r1, r2, r3, r4, r5, r6, r7
          \others \word, \word, #0
        .endr
      .endm
      .macro tl_plus element
        tl_with \element, adds, adcs
        sbc r8, r8, r8
        mov r9, #38
        bic r8, r9, r8
        tl_wrap adds, adcs
      .endm
      .macro tl_minus element
        tl_with \element, subs, sbcs
        sbc r8, r8, r8
        and r8, r8, #38
        tl_wrap subs, sbcs
      .endm
      .macro tl_call routine
        add r12, lr, #.Lscratch
        bl \routine
        ldr lr, [sp]
      .endm
      .macro tl_times a, b
        add r1, lr, #\a
        add r2, lr, #\b
        tl_call %c[product]
      .endm
      push {r0, r2, r4-r11, lr}
      mov lr, r0
      uadd8 r1, r1, r1

      tl_get .Lx2;  tl_plus .Lz2;   tl_put .LA
      tl_get .Lx2;  tl_minus .Lz2;  tl_put .LB
      tl_get .Lx3;  tl_plus .Lz3;   tl_put .LC
      tl_get .Lx3;  tl_minus .Lz3;  tl_put .LD
      ldr r0, [sp, #4]
      cmp r0, #0
      beq 1f
      tl_times .LC, .LB
      tl_put .Lz2                     @ CB
      tl_times .LD, .LA
      tl_put .Lx2                     @ DA
      tl_plus .Lz2
      tl_call %c[square]
      tl_put .Lx3                     @ x3 = (DA + CB)^2
      tl_get .Lx2
      tl_minus .Lz2
      tl_call %c[square]
      tl_put .Lz3
      tl_times .Lz3, .Lx1
      tl_put .Lz3                     @ z3 = x1 (DA - CB)^2
    1:
      tl_get .LD
      tl_with .LB, sel, sel
      tl_call %c[square]
      tl_put .Lz2                     @ BB
      tl_get .LC
      tl_with .LA, sel, sel
      tl_call %c[square]
      tl_put .Lx2                     @ AA
      tl_minus .Lz2
      tl_put .LA                      @ E

      add r12, lr, #.Lx2              @ B = AA + a24 E, top limb first
      ldr r11, [r12, #28]
      movw r10, #0xdb41
      movt r10, #1
      mov r9, #0
      umaal r11, r9, r7, r10
      lsls r7, r11, #1
      adc r9, r9, r9
      mov r8, #19
      mul r9, r9, r8
      .set .Lat, 0
      .irp word, r0, r1, r2, r3, r4, r5, r6
        ldr r8, [r12, #.Lat]
        umaal r8, r9, \word, r10
        str r8, [lr, #.LB + .Lat]
        .set .Lat, .Lat + 4
      .endr
      add r7, r9, r7, lsr #1
      str r7, [lr, #.LB + 28]

      tl_times .Lx2, .Lz2
      tl_put .Lx2                     @ x2 = AA BB
      tl_times .LA, .LB
      tl_put .Lz2                     @ z2 = E (AA + a24 E)
      add sp, #8
      pop {r4-r11, pc}
      .irp name, tl_get, tl_put, tl_with, tl_wrap, tl_plus, tl_minus, tl_call, tl_times
        .purgem \name
      .endr
      )" ::[square] "i"(product_25519<true>),
      [product] "i"(product_25519<false>));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
