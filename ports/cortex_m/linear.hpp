// Sums of any length: 5.75 cycles a limb on the M4, and 8 on the M0.
//
//   r0 r    r1 a    r2 b    r3 the mask    r4... words of a, then of b    lr where the odd words end    r12
//   where r ends
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

enum class sum_of : uint8_t { a_plus_b, a_minus_b, r_plus_masked_a };

// Returns the carry or borrow. The arguments are r, a, b, n; or r, a, the mask, n.
template <sum_of Kind>
TINYLIMB_CORTEX_M_KERNEL limb sum(limb*, const limb*, uintptr_t, size_t) {
  __asm__ volatile(
      R"(
      .syntax unified
      .macro tl_word x, y
        .if %c[masked]
          ands \x, r3
        .endif
        .if %c[minus]
          sbcs \x, \y
        .else
          adcs \x, \y
        .endif
      .endm
      .macro tl_until end, again    @ keeps the carry
        .if %c[wide]
          teq r0, \end
        .else
          mov r4, \end
          eors r4, r0
        .endif
        bne \again
      .endm

      .if %c[wide]
        push {r4-r11, lr}
        add r12, r0, r3, lsl #2
        and r3, r3, #3
        add lr, r0, r3, lsl #2
      .else
        push {r4-r7, lr}
        lsls r4, r3, #2
        adds r4, r0
        mov r12, r4
        lsls r3, r3, #31
        lsrs r3, r3, #29
        adds r3, r0
        mov lr, r3
      .endif
      .if %c[masked]
        mov r3, r2
        mov r2, r0
      .endif
      movs r4, #%c[minus]
      lsrs r4, r4, #1
      b 2f
1:    ldm r1!, {r4}
      ldm r2!, {r5}
      tl_word r4, r5
      stm r0!, {r4}
2:    tl_until lr, 1b
      b 4f
3:    .if %c[wide]
        ldm r1!, {r4-r7}
        ldm r2!, {r8-r11}
        tl_word r4, r8
        tl_word r5, r9
        tl_word r6, r10
        tl_word r7, r11
        stm r0!, {r4-r7}
      .else
        ldm r1!, {r4, r5}
        ldm r2!, {r6, r7}
        tl_word r4, r6
        tl_word r5, r7
        stm r0!, {r4, r5}
      .endif
4:    tl_until r12, 3b

      sbcs r0, r0
      .if %c[minus]
        rsbs r0, r0, #0
      .else
        adds r0, #1
      .endif
      .if %c[wide]
        pop {r4-r11, pc}
      .else
        pop {r4-r7, pc}
      .endif
      .purgem tl_word
      .purgem tl_until
      )" ::[wide] "n"(has_thumb_2),
      [minus] "n"(int(Kind == sum_of::a_minus_b)), [masked] "n"(int(Kind == sum_of::r_plus_masked_a)));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
