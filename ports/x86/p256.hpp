// Montgomery arithmetic modulo p = 2^256 − 2^224 + 2^192 + 2^96 − 1, wholly in registers.
#pragma once

#include "four_limbs.hpp"

namespace tinylimb {
namespace detail {

struct x86_p256 {
  using limb = uint64_t;
  static constexpr size_t limbs = 4;

  // p's limbs are −1, p1, 0 and p3.
  static constexpr limb p1 = 0x00000000ffffffff, p3 = 0xffffffff00000001;

  // These two need ADX.
  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb* /*scratch*/) {
    four::mul<reduce>(r, a, b);
  }
  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb* /*scratch*/) { four::sqr<reduce>(r, a); }

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) {
    limb t0 = a[0], t1 = a[1], t2 = a[2], t3 = a[3];
    const limb carry = four::add(t0, t1, t2, t3, b[0], b[1], b[2], b[3]);
    store_below_p(r, t0, t1, t2, t3, carry);
  }

  // clang-format off

  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) {
    limb t0 = a[0], t1 = a[1], t2 = a[2], t3 = a[3], borrow;
    __asm__(
        "xor %k[borrow], %k[borrow]\n"
        "sub (%[b]), %[t0]\n"
        "sbb 8(%[b]), %[t1]\n"
        "sbb 16(%[b]), %[t2]\n"
        "sbb 24(%[b]), %[t3]\n"
        "sbb %[borrow], %[borrow]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [borrow] "=&r"(borrow)
        : [b] "r"(b), "m"(*reinterpret_cast<const limb(*)[4]>(b))
        : "cc");
    add_p(t0, t1, t2, t3, borrow);
    four::store(r, t0, t1, t2, t3);
  }

  // An odd a takes p first.
  static TINYLIMB_INLINE void half(limb* r, const limb* a) {
    limb t0 = a[0], t1 = a[1], t2 = a[2], t3 = a[3];
    const limb odd = 0 - (t0 & 1), carry = four::add(t0, t1, t2, t3, odd, odd & p1, 0, odd & p3);
    four::store(r, t0 >> 1 | t1 << 63, t1 >> 1 | t2 << 63, t2 >> 1 | t3 << 63, t3 >> 1 | carry << 63);
  }

 private:
  using four = x86_four_limbs;

  // With v = (q, t1, t2, t3): (t1, t2, t3, q) = (v + q·p) / 2^64.
  // The low three limbs of p are 2^96 − 1, so they cancel q and add q·2^96.
  static TINYLIMB_INLINE void reduce_limb(limb& q, limb& t1, limb& t2, limb& t3) {
    limb low, high;
    __asm__(
        "shlx %[shift], %%rdx, %[low]\n"
        "shrx %[shift], %%rdx, %[high]\n"
        "add %[low], %[t1]\n"
        "adc %[high], %[t2]\n"
        "mulx %[p3], %[low], %[top]\n"
        "adc %[low], %[t3]\n"
        "adc $0, %[top]\n"
        : [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [top] "=&r"(q), [low] "=&r"(low), [high] "=&r"(high)
        : "d"(limb(q)), [shift] "r"(limb(32)), [p3] "rm"(limb(p3))
        : "cc");
  }

  // r = t / 2^256 mod p, for t < p·2^256.
  static TINYLIMB_INLINE void reduce(limb* r, limb t0, limb t1, limb t2, limb t3, limb t4, limb t5, limb t6,
                                     limb t7) {
    reduce_limb(t0, t1, t2, t3);
    reduce_limb(t1, t2, t3, t0);
    reduce_limb(t2, t3, t0, t1);
    reduce_limb(t3, t0, t1, t2);
    const limb carry = four::add(t0, t1, t2, t3, t4, t5, t6, t7);
    store_below_p(r, t0, t1, t2, t3, carry);
  }

  // r = (t0..t3, carry) mod p, for a value below 2p.
  static TINYLIMB_INLINE void store_below_p(limb* r, limb t0, limb t1, limb t2, limb t3, limb carry) {
    limb u0 = t0, u1 = t1, u2 = t2, u3 = t3;
    __asm__(
        "sub $-1, %[u0]\n"
        "sbb %[p1], %[u1]\n"
        "sbb $0, %[u2]\n"
        "sbb %[p3], %[u3]\n"
        "sbb $0, %[carry]\n"
        "cmovc %[t0], %[u0]\n"
        "cmovc %[t1], %[u1]\n"
        "cmovc %[t2], %[u2]\n"
        "cmovc %[t3], %[u3]\n"
        : [u0] "+&r"(u0), [u1] "+&r"(u1), [u2] "+&r"(u2), [u3] "+&r"(u3), [carry] "+&r"(carry)
        : [t0] "r"(t0), [t1] "r"(t1), [t2] "r"(t2), [t3] "r"(t3), [p1] "r"(limb(p1)), [p3] "r"(limb(p3))
        : "cc");
    four::store(r, u0, u1, u2, u3);
  }

  // t0..t3 += p & mask.
  static TINYLIMB_INLINE void add_p(limb& t0, limb& t1, limb& t2, limb& t3, limb mask) {
    __asm__(
        "add %[p0], %[t0]\n"
        "adc %[p1], %[t1]\n"
        "adc $0, %[t2]\n"
        "adc %[p3], %[t3]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3)
        : [p0] "r"(mask), [p1] "r"(mask & p1), [p3] "r"(mask & p3)
        : "cc");
  }

  // clang-format on
};

}  // namespace detail
}  // namespace tinylimb
