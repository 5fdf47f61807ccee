// Products in GF(2^m) with PCLMULQDQ, where the CPU has it.
#pragma once

#include "cpu.hpp"

namespace tinylimb {
namespace detail {

template <class Port, class Field>
struct x86_binary : portable_binary<Port, Field> {
  using plain = portable_binary<Port, Field>;
  using plain::limbs;

  // By columns, each of which is two limbs wide.
  static void mul(uint64_t* wide, const uint64_t* a, const uint64_t* b, bool adds) {
    if (!x86_cpu::has_clmul()) return plain::mul(wide, a, b, adds);
    uint64_t carry = 0;
#pragma GCC unroll 18
    for (size_t column = 0; column < 2 * limbs; ++column) {
      pair sum = {0, 0};
#pragma GCC unroll 9
      for (size_t i = 0; i < limbs; ++i) {
        if (column - i < limbs) sum ^= product(a[i], b[column - i]);
      }
      wide[column] = (adds ? wide[column] : 0) ^ carry ^ sum[0];
      carry = sum[1];
    }
  }

  static void sqr(uint64_t* wide, const uint64_t* a) {
    if (!x86_cpu::has_clmul()) return plain::sqr(wide, a);
    for (size_t i = 0; i < limbs; ++i) {
      const pair square = product(a[i], a[i]);
      __builtin_memcpy(wide + 2 * i, &square, sizeof square);
    }
  }

 private:
  using pair = uint64_t __attribute__((vector_size(16)));

  // Volatile, so that it stays behind the question to the CPU.
  static TINYLIMB_INLINE pair product(uint64_t a, uint64_t b) {
    pair result = {a, 0};
    const pair other = {b, 0};
    __asm__ volatile("pclmulqdq $0, %1, %0" : "+x"(result) : "x"(other));
    return result;
  }
};

}  // namespace detail
}  // namespace tinylimb
