// The montgomery_kernel: the strips of umaal.inc, with the stream unrolled for one length.
#pragma once

#include "kernel.hpp"

#if TINYLIMB_CORTEX_M_UMAAL

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

// t[0..2·Limbs) = a·b.
template <size_t Limbs>
TINYLIMB_CORTEX_M_KERNEL void mul_unrolled(limb* /*t*/, const limb* /*a*/, const limb* /*b*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      add r3, r1, #4 * %c0
      push {r1, r3, r4-r11, lr}     @ the next strip, and where a ends
      tl_clear r8, r9, r10, r11
      .rept %c0 / 4
        stm r0!, {r8-r11}
      .endr
1:    ldm r1!, {r4-r7}
      str r1, [sp]
      sub r0, #4 * %c0
      .rept %c0 / 2
        tl_strip_pair
      .endr
      stm r0!, {r8-r11}
      tl_clear r8, r9, r10, r11
      sub r2, #4 * %c0
      ldm sp, {r1, r3}
      cmp r1, r3
      bne 1b
      pop {r1, r3, r4-r11, pc}
      )" ::"n"(Limbs));
}

// t[0..2·Limbs) = a², as sqr_strips does it. Each strip enters the stream four limbs later than the last.
template <size_t Limbs>
TINYLIMB_CORTEX_M_KERNEL void sqr_unrolled(limb* /*t*/, const limb* /*a*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      push {r4-r11, lr}
      tl_clear r8, r9, r10, r11
      .rept %c0 / 4
        stm r0!, {r8-r11}
      .endr
      mov r2, r1
      mov r3, #4 * %c0 - 16
      .balign 4                     @ clang works out adr as if the section were aligned
      adr.w r1, 1f
      orr r1, #1
      push {r1, r3}                 @ where the strip enters, and the bytes above it
      ldm r2!, {r4-r7}
      sub r0, r0, r3
1:    tl_strip_pair
      tl_strip_pair
2:    .rept %c0 / 2 - 4
        tl_strip_pair
      .endr
      stm r0!, {r8-r11}
      tl_clear r8, r9, r10, r11
      ldm sp, {r1, r3}
      sub r2, r2, r3
      ldm r2!, {r4-r7}
      subs r3, #16
      beq 4f
      sub r0, r0, r3
      adr.w r12, 2b
      adr.w lr, 1b
      add r1, r12
      sub r1, lr
      stm sp, {r1, r3}
      bx r1

4:    stm r0, {r8-r11}
      sub r0, #8 * %c0 - 16
      mov r12, r2
      sub r2, #4 * %c0
      mov lr, #1
      adds r3, r8, #0
5:    tl_double_and_add_square
      teq r2, r12
      bne 5b
      pop {r2-r11, pc}
      )" ::"n"(Limbs));
}

// The contract's reduce. After t come R − m, which is added if the sum carried, and the inverse.
template <size_t Limbs>
TINYLIMB_CORTEX_M_KERNEL void reduce_unrolled(limb* /*r*/, const limb* /*m*/, limb* /*t*/) {
  __asm__ volatile(
#include "umaal.inc"
      R"(
      push {r0, r4-r11, lr}
      mov r0, r2
      mov r2, r1
      movs r1, #0
      ldr r3, [r0, #12 * %c0]
      add r12, r0, #4 * %c0
      push {r1, r3, r12}            @ the carry, the inverse, where q ends
1:    tl_quotient_strip
      .rept %c0 / 2 - 2
        tl_strip_pair
      .endr
      ldm r0, {r4-r7}
      ldm sp, {r1, r3, r12}
      lsrs r1, r1, #1
      adcs r4, r8
      adcs r5, r9
      adcs r6, r10
      adcs r7, r11
      adcs r1, r1
      str r1, [sp]
      stm r0, {r4-r7}
      sub r0, #4 * %c0 - 16
      sub r2, #4 * %c0
      cmp r0, r12
      bne 1b

      add sp, #12
      pop {r12}
      add r2, r0, #4 * %c0
      movs r3, #0
      .rept %c0 / 4
        ldm r0!, {r4-r7}
        ldm r2!, {r8-r11}
        umaal r4, r3, r8, r1
        umaal r5, r3, r9, r1
        umaal r6, r3, r10, r1
        umaal r7, r3, r11, r1
        stm r12!, {r4-r7}
      .endr
      pop {r4-r11, pc}
      )" ::"n"(Limbs));
}

template <class Port, size_t Limbs>
struct montgomery {
  static constexpr bool present = Limbs % 4 == 0 && Limbs >= 8 && Limbs <= 64;
  static constexpr size_t memory_limbs = 3 * Limbs + 1;

  static void prepare(limb* memory, const limb* m) {
    Port::zero(memory, Limbs);
    Port::sub(memory + 2 * Limbs, memory, m, Limbs);
    memory[3 * Limbs] = Port::negated_inverse(m[0]);
  }

  static TINYLIMB_INLINE void reduce(limb* r, const limb* m, limb* memory) {
    reduce_unrolled<Limbs>(r, m, memory);
  }
  static TINYLIMB_INLINE void mul(limb* x, const limb* y, const limb* m, limb* memory) {
    mul_unrolled<Limbs>(memory, x, y);
    reduce(x, m, memory);
  }
  static TINYLIMB_INLINE void sqr(limb* x, const limb* m, limb* memory) {
    sqr_unrolled<Limbs>(memory, x);
    reduce(x, m, memory);
  }
};

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
