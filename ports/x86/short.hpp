// The short_kernel: sums and wrapping products that stay in registers, on every x86-64 CPU.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

template <size_t Limbs>
struct x86_short {
  using limb = uint64_t;
  static constexpr bool present = Limbs <= 8;

  static TINYLIMB_INLINE uint8_t add(limb* r, const limb* a, const limb* b) {
    unsigned long long sum[Limbs];
    uint8_t carry = 0;
    TINYLIMB_UNROLL
    for (size_t i = 0; i < Limbs; ++i) carry = __builtin_ia32_addcarryx_u64(carry, a[i], b[i], &sum[i]);
    store(r, sum);
    return carry;
  }

  static TINYLIMB_INLINE uint8_t sub(limb* r, const limb* a, const limb* b) {
    unsigned long long difference[Limbs];
    uint8_t borrow = 0;
    TINYLIMB_UNROLL
    for (size_t i = 0; i < Limbs; ++i) {
#ifdef __clang__
      borrow = __builtin_ia32_subborrow_u64(borrow, a[i], b[i], &difference[i]);
#else
      borrow = __builtin_ia32_sbb_u64(borrow, a[i], b[i], &difference[i]);
#endif
    }
    store(r, difference);
    return borrow;
  }

  // Column by column. What the last two carry out is not needed.
  static TINYLIMB_INLINE void mul_low(limb* r, const limb* a, const limb* b) {
    unsigned long long product[Limbs];
    limb t0 = 0, t1 = 0;
    TINYLIMB_UNROLL
    for (size_t column = 0; column < Limbs; ++column) {
      limb t2 = 0;
      TINYLIMB_UNROLL
      for (size_t i = 0; i <= column; ++i) {
        limb low = a[i], high;
        if (column + 1 == Limbs) {
          t0 += low * b[column - i];
          continue;
        }
        __asm__("mulq %[b]" : "+a"(low), "=d"(high) : [b] "rm"(b[column - i]) : "cc");
        if (column == 0) {
          t0 = low, t1 = high;
        } else if (column + 2 == Limbs) {
          __asm__("add %2, %0\nadc %3, %1" : "+&r"(t0), "+r"(t1) : "r"(low), "r"(high) : "cc");
        } else {
          __asm__("add %3, %0\nadc %4, %1\nadc $0, %2"
                  : "+&r"(t0), "+r"(t1), "+r"(t2)
                  : "r"(low), "r"(high)
                  : "cc");
        }
      }
      product[column] = t0, t0 = t1, t1 = t2;
    }
    store(r, product);
  }

 private:
  // Limb by limb: gathering them into a vector, as compilers like to, delays the next operation.
  static TINYLIMB_INLINE void store(limb* r, const unsigned long long* words) {
    TINYLIMB_UNROLL
    for (size_t i = 0; i < Limbs; ++i) r[i] = portable<limb>::barrier(words[i]);
  }
};

}  // namespace detail
}  // namespace tinylimb
