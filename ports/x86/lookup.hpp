// Reading a whole table to keep one entry, in SSE2 or AVX2 registers.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

struct x86_lookup {
  using limb = uint64_t;

  static void sse2(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    scan<two_limbs>(r, table, n, count, index);
  }

  __attribute__((target("avx2"))) static void avx2(limb* r, const uint8_t* table, size_t n, size_t count,
                                                   size_t index) {
    scan<four_limbs>(r, table, n, count, index);
  }

 private:
  // Lanes of 32 bits, which SSE2 can compare.
  using one_limb = int32_t __attribute__((vector_size(8)));
  using two_limbs = int32_t __attribute__((vector_size(16)));
  using four_limbs = int32_t __attribute__((vector_size(32)));

  // What is left to do: the entries' limbs from `done` on.
  struct job {
    limb* r;
    const uint8_t* table;
    size_t n, count, index, done;
  };

  template <class Vector>
  static TINYLIMB_INLINE void scan(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    job left = {r, table, n, count, index, 0};
    columns<Vector, 8>(left);
    columns<Vector, 4>(left);
    columns<Vector, 3>(left);
    columns<Vector, 2>(left);
    columns<Vector, 1>(left);
    columns<two_limbs, 1>(left);
    columns<one_limb, 1>(left);
  }

  // Passes down the table, Vectors wide, for as long as that many are left.
  template <class Vector, size_t Vectors>
  static TINYLIMB_INLINE void columns(job& left) {
    constexpr size_t limbs = Vectors * sizeof(Vector) / sizeof(limb);
    for (; left.n - left.done >= limbs; left.done += limbs) {
      Vector kept[Vectors] = {};
      Vector distance = Vector{} + static_cast<int32_t>(left.index);
      __asm__("" : "+m"(distance));  // the optimiser must not know that the lanes are equal
      const uint8_t* const top = left.table + left.done * sizeof(limb);
      for (size_t entry = 0; entry < left.count; ++entry, distance -= 1) {
        const Vector mask = distance == 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < Vectors; ++i) {
          Vector part;
          __builtin_memcpy(&part, top + entry * left.n * sizeof(limb) + i * sizeof part, sizeof part);
          kept[i] |= part & mask;
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < Vectors; ++i) {
        const Vector part = kept[i];
        __builtin_memcpy(left.r + left.done + i * (sizeof part / 8), &part, sizeof part);
      }
    }
  }
};

}  // namespace detail
}  // namespace tinylimb
