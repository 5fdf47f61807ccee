// Dividing by one or two limbs through their reciprocal, since no divide instruction takes constant time:
// Möller and Granlund, "Improved division by invariant integers" (2011). B is the limb base.
#pragma once

#include "shift.hpp"

namespace tinylimb {
namespace detail {

// (B² − 1)/d − B, for a d whose top bit is set. Narrow limbs find it a bit at a time.
template <class Port, class Limb>
TINYLIMB_CONSTEXPR Limb reciprocal_of(Limb d, flag<false>) {
  Limb rest = Limb(~d), reciprocal = 0;
  for (unsigned i = 0; i < Port::limb_bits; ++i) {
    const mask_for<Limb> spilled = Port::mask_of(Limb(rest >> (Port::limb_bits - 1)));
    rest = Limb(rest << 1 | 1);
    const mask_for<Limb> fits = spilled | ~Port::mask_if_less(rest, d);
    rest = Limb(rest - (d & fits));
    reciprocal = Limb(reciprocal << 1 | bit_of(fits));
  }
  return reciprocal;
}

// 2^10/x, to within the 5/2048 of itself that Newton's steps below need, for x = t/2^14 in [1/2, 1). The paper
// reads a table. This is Chebyshev's cubic, (3264 − 6784x + 6144x² − 2048x³)/577.
constexpr uint64_t first_reciprocal(uint64_t t, uint64_t unit = (uint64_t(1) << 41) / 577) {
  return ((3264 * unit << 17) + (uint64_t(1) << 47) - (6784 * unit << 3) * t +
          t * t * ((6144 * unit >> 11) - (2048 * unit >> 25) * t)) >>
         48;
}

// Algorithm 2, for 64 bits. Each step about doubles the bits that are right, and the last makes it exact.
template <class Port>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR uint64_t reciprocal_of(uint64_t d, flag<true>) {
  const uint64_t d0 = d & 1, d40 = (d >> 24) + 1, d63 = (d >> 1) + d0;
  const uint64_t v0 = first_reciprocal(d >> 50);
  const uint64_t v1 = (v0 << 11) - (v0 * v0 * d40 >> 40) - 1;
  const uint64_t v2 = (v1 << 13) + (v1 * ((uint64_t(1) << 60) - v1 * d40) >> 47);
  const uint64_t e = (v2 >> 1 & Port::mask_of(d0)) - v2 * d63;
  const uint64_t v3 = (v2 << 31) + (Port::high(Port::mul_word(v2, e)) >> 1);
  return v3 - Port::high(Port::mul_word(v3, d) + d) - d;
}

// A limb whose top bit is set.
template <class Port>
class limb_divisor {
  using limb = typename Port::limb;
  using wide = typename Port::wide;
  using mask = typename Port::mask;

 public:
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR explicit limb_divisor(limb d)
      : d_(d), reciprocal_(reciprocal_of<Port>(d, flag<Port::limb_bits == 64>())) {}

  // Algorithm 4. Returns (rest·B + low)/d for rest < d, and leaves the remainder in rest.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb divide(limb& rest, limb low) const {
    const wide estimate = wide(Port::mul_word(reciprocal_, rest) + low);
    const limb q = limb(Port::high(estimate) + rest + 1U);
    rest = limb(low - limb(Port::mul_word(q, d_)));
    const mask too_large = Port::mask_if_less(limb(estimate), rest);
    rest = limb(rest + (d_ & too_large));
    const mask too_small = Port::mask_if_less(limb(d_ - 1U), rest);
    rest = limb(rest - (d_ & too_small));
    return limb(q + too_large - too_small);
  }

  // The same for a divisor that was shifted left to become d. `rest` is held shifted too.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb divide_shifted(limb& rest, limb low, unsigned shift) const {
    rest = limb(rest | shifted_up(limb(0), low, shift));
    return divide(rest, limb(low << shift));
  }

 private:
  limb d_, reciprocal_;
};

// q = a/d for any limb but 0; returns the remainder. q may be a. Without a barrel shifter the time shows the
// length of d.
template <class Port, class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR Limb divide_by_limb(Limb* q, const Limb* a, size_t n, Limb d) {
  const unsigned shift = (Port::limb_bits - Port::word_length(d)) % Port::limb_bits;
  const limb_divisor<Port> divisor(Limb(d << shift));
  Limb rest = shifted_up(Limb(0), a[n - 1], shift);
  TINYLIMB_UNROLL
  for (size_t i = n - 1; i != 0; --i) q[i] = divisor.divide(rest, shifted_up(a[i], a[i - 1], shift));
  q[0] = divisor.divide(rest, Limb(a[0] << shift));
  return Limb(rest >> shift);
}

// Two limbs, d = d1·B + d0, whose top bit is set.
template <class Port>
class pair_divisor {
  using limb = typename Port::limb;
  using wide = typename Port::wide;
  using mask = typename Port::mask;

 public:
  // Algorithm 6: lowers the reciprocal of d1 to (B³ − 1)/d − B.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR pair_divisor(limb d1, limb d0)
      : d1_(d1), d0_(d0), v_(reciprocal_of<Port>(d1, flag<Port::limb_bits == 64>())) {
    limb p = limb(limb(Port::mul_word(d1, v_)) + d0);
    const mask once = Port::mask_if_less(p, d0), twice = once & ~Port::mask_if_less(p, d1);
    v_ = limb(v_ + once + twice);
    const wide t = Port::mul_word(v_, d0);
    p = limb(p - (d1 & once) - (d1 & twice) + Port::high(t));
    const mask again = Port::mask_if_less(p, Port::high(t));
    v_ = limb(v_ + again + (again & ~is_below_d(p, limb(t))));
  }

  // (u2·B² + u1·B + u0)/d for u2·B + u1 < d, and B − 1 if those are equal.
  TINYLIMB_INLINE limb divide(limb u2, limb u1, limb u0) const {
    const mask saturated = Port::mask_if_zero(limb((u2 ^ d1_) | (u1 ^ d0_)));
    const limb q = estimate(u2, u1, u0);
    return limb(limb(q - ~is_below_d(u1, u0)) | saturated);
  }

  // For u2·B + u1 < d only. Leaves the remainder in u1 and u0.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb divide_vartime(limb u2, limb& u1, limb& u0) const {
    const limb q = estimate(u2, u1, u0);
    if (__builtin_expect(u1 < d1_, 1) || (u1 == d1_ && u0 < d0_)) return q;
    subtract(u1, u0, d1_, d0_);
    return limb(q + 1U);
  }

 private:
  // Algorithm 5, but for its last step: the quotient or, rarely, one less. Leaves what remains in u1 and u0.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb estimate(limb u2, limb& u1, limb& u0) const {
    const wide guess = wide(Port::mul_word(v_, u2) + u1);
    const limb q = limb(Port::high(guess) + u2);
    subtract(u1, u0, d1_, d0_);
    const wide t = Port::mul_word(q, d0_);
    subtract(u1, u0, limb(Port::high(t) + limb(Port::mul_word(q, d1_))), limb(t));
    const mask is_right = Port::mask_if_less(u1, limb(guess));  // q + 1, which has now been subtracted
    const limb low = limb(d0_ & ~is_right);
    u0 = limb(u0 + low);
    u1 = limb(u1 + (d1_ & ~is_right) - Port::mask_if_less(u0, low));
    return limb(q - is_right);
  }

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void subtract(limb& a1, limb& a0, limb b1, limb b0) {
    a1 = limb(a1 - b1 + Port::mask_if_less(a0, b0));
    a0 = limb(a0 - b0);
  }

  // d1 − 1 does not wrap, so a borrow can go there.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask is_below_d(limb a1, limb a0) const {
    return ~Port::mask_if_less(limb(d1_ - 1U - Port::mask_if_less(a0, d0_)), a1);
  }

  limb d1_, d0_, v_;
};

}  // namespace detail
}  // namespace tinylimb
