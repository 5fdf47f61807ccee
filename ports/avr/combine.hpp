// Karatsuba's combination for AVR operands longer than a block. blocks.hpp explains the names.
#pragma once

#include "kernel.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// As the port's karatsuba_combine, for h a multiple of 8 below 2048, except that it returns the carry into
// the top quarter. Eight bytes at a time, in 32 cycles for each of h:
//   S = L1 + H0 in place of H0, and the second quarter = S + L0 ± M0; then the third = S + H1 ± M1.
//
//   r18...r25    eight bytes                       X   M
//   r2, r3, r4   carries of S, L0 or H1, and M     Y   the quarter being made
//   r5, r10      rounds left in each loop          Z   H, which waits in r8:r9 while L0 comes from r6:r7
//   r11          the mask
TINYLIMB_AVR_KERNEL inline uint8_t combine(uint8_t* /*r*/, const uint8_t* /*middle*/, size_t /*h*/,
                                           uint8_t /*subtract*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      ; Adds the next eight bytes at `pointer`, in the chain whose carry `saved` keeps.
      .macro tl_add_next saved, pointer, flip=0
        lsr \saved
        .set .Li, 0
        .rept 8
          ld r0, \pointer
          .if \flip
            eor r0, r11
          .endif
          adc 18+.Li, r0
          .set .Li, .Li+1
        .endr
        rol \saved
      .endm

      tl_save 11
      mov r11, r18
      movw r26, r22
      movw r6, r24                        ; L0
      movw r28, r24
      add r28, r20
      adc r29, r21
      movw r30, r28
      add r30, r20
      adc r31, r21
      .rept 3
        lsr r21
        ror r20
      .endr
      mov r10, r20
      mov r5, r20
      clr r2
      clr r3
      mov r4, r11
      neg r4

    1:
      tl_load 8, 18, Y+0
      lsr r2
      tl_with_memory 8, adc, 18, Z+0
      rol r2
      tl_each 8, st, Z+, 18+.Li
      movw r8, r30
      movw r30, r6
      tl_add_next r3, Z+
      movw r6, r30
      movw r30, r8
      tl_add_next r4, X+, 1
      tl_each 8, st, Y+, 18+.Li
      dec r5
      breq 2f
      rjmp 1b

    2:
      mov r5, r2                          ; the carry of S counts in the third and fourth quarters
    3:
      tl_load 8, 18, Y+0
      lsr r2
      tl_each 8, adc, 18+.Li, r1
      rol r2
      tl_add_next r3, Z+
      tl_add_next r4, X+, 1
      tl_each 8, st, Y+, 18+.Li
      dec r10
      breq 4f
      rjmp 3b

    4:
      mov r24, r11
      tl_each 4, add, r24, 2+.Li
      tl_return 11
      .purgem tl_add_next
      )" ::
          : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb

#pragma GCC diagnostic pop
