// Reading records and tables a word at a time. Each is for aligned bytes, which the M0 insists on.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

using any_word __attribute__((may_alias)) = limb;

TINYLIMB_INLINE bool is_aligned(const void* bytes) {
  return reinterpret_cast<uintptr_t>(bytes) % sizeof(limb) == 0;
}

// Keeps a loop from becoming a call of the C library, whose versions are long, or go byte by byte.
template <class Word>
TINYLIMB_INLINE Word unseen(Word value) {
  __asm__("" : "+r"(value));
  return value;
}

inline void copy_words(any_word* r, const any_word* a, size_t n) {
  for (const any_word* const end = a + n; a != end;) *r++ = unseen(*a++);
}

// r = the first Limbs ≤ 4 limbs of entry `index`, in a table whose entries are `stride` bytes apart and end
// at `end`. 4 cycles a limb and 7 an entry.
//
//   r4-r7 the result    r1 the entry    r3 entries until the chosen one    r2 its mask    r12 stride    lr
//   end
template <size_t Limbs>
TINYLIMB_CORTEX_M_KERNEL void lookup_few(limb* /*r*/, const uint8_t* /*table*/, size_t /*stride*/,
                                         size_t /*index*/, const uint8_t* /*end*/) {
  __asm__ volatile(
      R"(
      .syntax unified
      .macro tl_each step
        .set .Lat, 0
        .irp sum, r4, r5, r6, r7
          .if .Lat < 4 * %c0
            \step \sum
          .endif
          .set .Lat, .Lat + 4
        .endr
      .endm
      .macro tl_start sum
        movs \sum, #0
      .endm
      .macro tl_take sum
        ldr r0, [r1, #.Lat]
        ands r0, r2
        orrs \sum, r0
      .endm
      .macro tl_put sum
        str \sum, [r0, #.Lat]
      .endm
      push {r0, r4-r7, lr}
      mov r12, r2
      ldr r0, [sp, #24]
      mov lr, r0
      tl_each tl_start
1:    subs r3, #1
      sbcs r2, r2
      tl_each tl_take
      add r1, r12
      cmp r1, lr
      bne 1b
      pop {r0}
      tl_each tl_put
      pop {r4-r7, pc}
      .irp name, tl_each, tl_start, tl_take, tl_put
        .purgem \name
      .endr
      )" ::"n"(Limbs));
}

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
