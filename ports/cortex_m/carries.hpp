// Passes that carry one limb through an array, and the subtraction that ends a reduction.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

enum class carry_of : uint8_t { r_plus_x, r_minus_x, flipped_r_plus_x };

// Returns the carry or borrow. 5 cycles a limb, and one more to flip the bits that the mask has.
//
//   r0, r1 r    r2 x, then zero    r3 the mask    r4-r7 words    lr where the odd words end    r12 where r
//   ends
template <carry_of Kind>
TINYLIMB_CORTEX_M_KERNEL limb carry_through(limb* /*r*/, size_t /*n*/, limb /*x*/, limb /*mask*/) {
  __asm__ volatile(
      R"(
      .syntax unified
      .macro tl_turn end, words:vararg
        b 2f
1:      ldm r1!, {\words}
        .irp word, \words
          .if %c[flips]
            eors \word, r3
          .endif
          .if %c[minus]
            sbcs \word, r2
          .else
            adcs \word, r2
          .endif
          .ifc \word, r4
            movs r2, #0
          .endif
        .endr
        stm r0!, {\words}
2:      mov r4, \end
        eors r4, r0
        bne 1b
      .endm
      push {r4-r7, lr}
      lsls r4, r1, #2
      adds r4, r0
      mov r12, r4
      lsls r1, r1, #30
      lsrs r1, r1, #28
      adds r1, r0
      mov lr, r1
      mov r1, r0
      movs r4, #%c[minus]
      lsrs r4, r4, #1
      tl_turn lr, r4
      tl_turn r12, r4, r5, r6, r7
      .if %c[minus]
        sbcs r0, r0
        subs r0, r2, r0
      .else
        movs r0, #0
        adcs r0, r2
      .endif
      pop {r4-r7, pc}
      .purgem tl_turn
      )" ::[minus] "n"(int(Kind == carry_of::r_minus_x)),
      [flips] "n"(int(Kind == carry_of::flipped_r_plus_x)));
}

#if __ARM_ARCH_ISA_THUMB == 2

// The contract's subtract_once, for a multiple of eight limbs: a comparison, then a masked subtraction. 10
// cycles a limb.
//
//   r0 r    r1 a    r2 the carry, then the mask    r3 m    r4-r11 words of a and m    r12 where a ends    lr
//   bytes
TINYLIMB_CORTEX_M_KERNEL limb subtract_once_by_eights(limb* /*r*/, const limb* /*a*/, limb /*carry*/,
                                                      const limb* /*m*/, size_t /*n*/) {
  __asm__ volatile(R"(
      .syntax unified
      .macro tl_pass stores
        cmp r0, r0
1:      .rept 2
          ldm r1!, {r4-r7}
          ldm r3!, {r8-r11}
          .if \stores
            .irp word, r8, r9, r10, r11
              and \word, \word, r2
            .endr
          .endif
          sbcs r4, r4, r8
          sbcs r5, r5, r9
          sbcs r6, r6, r10
          sbcs r7, r7, r11
          .if \stores
            stm r0!, {r4-r7}
          .endif
        .endr
        teq r1, r12
        bne 1b
      .endm
      ldr r12, [sp]
      push {r4-r11, lr}
      lsl lr, r12, #2
      add r12, r1, lr
      tl_pass 0
      mov r4, #0
      adcs r4, r4                   @ whether a >= m
      orrs r2, r4
      sbfx r2, r2, #0, #1
      sub r1, r1, lr
      sub r3, r3, lr
      tl_pass 1
      and r0, r2, #1
      pop {r4-r11, pc}
      .purgem tl_pass
      )" ::);
}

#endif

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
