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

// 2^10/x, to within the 5/2048 of itself that Newton's steps below need, for x = t/2^14 in [1/2, 1). The
// paper reads a table. This is Chebyshev's cubic, (3264 − 6784x + 6144x² − 2048x³)/577.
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
  uint64_t high = 0, low = 0;
  Port::mul_add_pair(high, low, v2, e);
  const uint64_t v3 = (v2 << 31) + (high >> 1);
  high = low = d;
  Port::mul_add_pair(high, low, v3, d);
  return v3 - high;
}

// A limb whose top bit is set.
template <class Port>
class limb_divisor {
  using limb = typename Port::limb;

 public:
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR explicit limb_divisor(limb d)
      : d_(d), reciprocal_(reciprocal_of<Port>(d, flag<Port::limb_bits == 64>())) {}

  // Algorithm 4. Returns (rest·B + low)/d for rest < d, and leaves the remainder in rest.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb divide(limb& rest, limb low) const {
    limb q = limb(rest + 1U), fraction = low;
    Port::mul_add_pair(q, fraction, rest, reciprocal_);
    const limb first = limb(low - Port::mul_low(q, d_));
    const limb second = Port::choose_if_less(fraction, first, limb(first + d_), first);
    rest = Port::choose_if_less(second, d_, second, limb(second - d_));
    return limb(q + 1U + Port::mask_if_less(fraction, first) + Port::mask_if_less(second, d_));
  }

  // The same for a divisor that was shifted left to become d. `rest` is held shifted too.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb divide_shifted(limb& rest, limb low, unsigned shift) const {
    rest = limb(rest | Port::shift_pair(limb(0), low, shift));
    return divide(rest, limb(low << shift));
  }

 private:
  limb d_, reciprocal_;
};

// q = a/d for any limb but 0; returns the remainder. q may be a. Without a barrel shifter the time shows the
// length of d.
template <class Port, class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR Limb divide_by_limb(Limb* q, const Limb* a, size_t n, Limb d) {
  const unsigned shift = Port::leading_zeros(d);
  const limb_divisor<Port> divisor(Limb(d << shift));
  Limb rest = Port::shift_pair(Limb(0), a[n - 1], shift);
  TINYLIMB_UNROLL
  for (size_t i = n - 1; i != 0; --i)
    q[i] = Port::barrier(divisor.divide(rest, Port::shift_pair(a[i], a[i - 1], shift)));
  q[0] = Port::barrier(divisor.divide(rest, Limb(a[0] << shift)));
  return Limb(rest >> shift);
}

// Two limbs, d = d1·B + d0, whose top bit is set.
template <class Port>
class pair_divisor {
  using limb = typename Port::limb;
  using mask = typename Port::mask;

 public:
  // Algorithm 6: lowers the reciprocal of d1 to (B³ − 1)/d − B.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR pair_divisor(limb d1, limb d0)
      : d1_(d1), d0_(d0), v_(reciprocal_of<Port>(d1, flag<Port::limb_bits == 64>())) {
    limb p = limb(Port::mul_low(d1, v_) + d0), t0 = 0;
    const mask once = Port::mask_if_less(p, d0), twice = once & ~Port::mask_if_less(p, d1);
    v_ = limb(v_ + once + twice);
    const limb before = p = limb(p - (d1 & once) - (d1 & twice));
    Port::mul_add_pair(p, t0, v_, d0);
    const mask again = Port::mask_if_less(p, before);
    v_ = limb(v_ + again + (again & ~is_below_d(p, t0)));
  }

  // (u2·B² + u1·B + u0)/d for u2·B + u1 < d.
  TINYLIMB_INLINE limb divide(limb u2, limb u1, limb u0) const {
    const limb q = estimate(u2, u1, u0);
    return limb(q - ~is_below_d(u1, u0));
  }

  // The limb that follows the reciprocal in (B⁴ − 1)/d.
  TINYLIMB_INLINE limb next_reciprocal_limb() const {
    limb t1 = limb(d0_ + Port::mul_low(v_, d1_)), t0 = 0;
    Port::mul_add_pair(t1, t0, v_, d0_);
    return divide(limb(~t1), limb(~t0), limb(mask::always));
  }

  // For a long division whose divisor starts with d, and whose remainder starts with (u2, u1) or one more:
  // the next limb of the quotient or, if that is within 12/B of it, the one above. Below B/2 it is always 0.
  // Nothing here waits for a correction: what is left out comes to under 9/B, and that is added.
  TINYLIMB_INLINE limb overestimate(limb u2, limb u1, limb next_limb) const {
    limb q = u2, fraction = u1;
    Port::add_pair(q, fraction, 0, 9);
    Port::mul_add_pair(q, fraction, u2, v_);
    Port::add_pair(q, fraction, 0, high_product(u2, next_limb));
    Port::add_pair(q, fraction, 0, high_product(u1, v_));
    const mask is_some = Port::mask_if_less(0, limb(u2 | u1 >> (Port::limb_bits - 1)));
    return Port::choose_if_less(q, u2, limb(mask::always), limb(q & is_some));  // B wraps to below u2
  }

  // As divide, and leaves the remainder in u1 and u0.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb divide_vartime(limb u2, limb& u1, limb& u0) const {
    const limb q = estimate(u2, u1, u0);
    if (__builtin_expect(u1 < d1_, 1) || (u1 == d1_ && u0 < d0_)) return q;
    Port::sub_pair(u1, u0, d1_, d0_);
    return limb(q + 1U);
  }

 private:
  // Algorithm 5, but for its last step: the quotient or, rarely, one less. Leaves what remains in u1 and u0.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb estimate(limb u2, limb& u1, limb& u0) const {
    limb q = u2, fraction = u1, t1 = 0, t0 = 0;
    Port::mul_add_pair(q, fraction, u2, v_);
    Port::sub_pair(u1, u0, d1_, d0_);
    Port::mul_add_pair(t1, t0, q, d0_);
    Port::sub_pair(u1, u0, limb(t1 + Port::mul_low(q, d1_)), t0);
    const mask is_right = Port::mask_if_less(u1, fraction);  // q + 1, which has now been subtracted
    Port::add_pair(u1, u0, limb(d1_ & ~is_right), limb(d0_ & ~is_right));
    return limb(q - is_right);
  }

  static TINYLIMB_INLINE limb high_product(limb a, limb b) {
    limb high = 0, low = 0;
    Port::mul_add_pair(high, low, a, b);
    return high;
  }

  // d1 − 1 does not wrap, so a borrow can go there.
  TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask is_below_d(limb a1, limb a0) const {
    return ~Port::mask_if_less(limb(d1_ - 1U - Port::mask_if_less(a0, d0_)), a1);
  }

  limb d1_, d0_, v_;
};

}  // namespace detail
}  // namespace tinylimb
