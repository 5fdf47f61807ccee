// Euclid's algorithm in variable time, by Lehmer's method on two limbs: the top limbs give a matrix of many
// steps, which is then applied to the whole numbers. The rule for stopping is Möller's ("On Schönhage's
// algorithm and subquadratic integer gcd computation", 2008).
#pragma once

#include "../core/slots.hpp"
#include "divide_vartime.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
class lehmer {
  using limb = typename Port::limb;
  using wide = typename Port::wide;

 public:
  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n), (a, n + 1), (b, n + 1),  // a limb more, for a division's quotient
                   (division, divide_vartime_limbs(n)));
  };

  // g = gcd(x, y); g may be either. With room for cofactors u and v, of n limbs each and for y > 0, also
  // u·x ≡ g ≡ −v·x mod y, where u + v = y/g and neither is negative.
  static void gcd_vartime(limb* g, limb* u, limb* v, const limb* x, const limb* y, size_t n, const slots& s) {
    lehmer state(s, u, v, n);
    Port::copy(s.a, x, n);
    Port::copy(s.b, y, n);
    for (size_t na = n, nb = n;;) {
      na = limb_length_vartime(s.a, na);
      nb = limb_length_vartime(s.b, nb);
      if (na == 0 || nb == 0) {
        Port::copy(g, nb == 0 ? s.a : s.b, n);
        if (u != nullptr) nb == 0 ? Port::sub(v, v, u, n) : Port::sub(u, u, v, n);  // one had become y/g
        return;
      }
      const size_t longer = larger(na, nb);
      const matrix steps = state.top_steps(longer);
      if (steps.m01 != 0 || steps.m10 != 0) {
        state.apply(steps, longer);
      } else if (reveal(less_mask<Port>(s.a, s.b, longer))) {
        state.divide(s.b, nb, v, s.a, na, u);
      } else {
        state.divide(s.a, na, u, s.b, nb, v);
      }
    }
  }

 private:
  static constexpr unsigned width = Port::limb_bits;

  // The old a and b are (m00·a + m01·b, m10·a + m11·b) in the new. Its determinant is 1.
  struct matrix {
    limb m00, m01, m10, m11;
  };

  // Throughout, a ≡ u·x and b ≡ −v·x mod y.
  lehmer(const slots& s, limb* u, limb* v, size_t n) : s_(s), u_(u), v_(v), n_(n), cofactor_limbs_(1) {
    if (u == nullptr) return;
    set_limb<Port>(u, n, 1);
    Port::zero(v, n);
  }

  static TINYLIMB_INLINE limb times(limb a, limb b) { return Port::mul_low(a, b); }

  // The steps that keep both limbs at `least` or above.
  static TINYLIMB_INLINE matrix steps_down_to(limb least, limb a, limb b) {
    matrix m = {1, 0, 0, 1};
    if (a < least || b < least) return m;
    for (;;) {
      limb q = limb(a / b);
      a = limb(a % b);
      if (a < least) return m;
      m.m01 = limb(m.m01 + times(q, m.m00));
      m.m11 = limb(m.m11 + times(q, m.m10));
      q = limb(b / a);
      b = limb(b % a);
      if (b < least) return m;
      m.m00 = limb(m.m00 + times(q, m.m01));
      m.m10 = limb(m.m10 + times(q, m.m11));
    }
  }

  // Stopping at 2^(width/2 + 1) keeps the entries below a quarter of that. So the limbs left out cannot make
  // a whole number negative, and the product of two such matrices has entries below 2^(width − 2).
  matrix top_steps(size_t n) const {
    constexpr limb least = limb(limb(2) << width / 2);
    const limb *const a = s_.a, *const b = s_.b;
    unsigned shift = width - Port::word_length(limb(a[n - 1] | b[n - 1]));
    if (n == 1 && shift != 0) return steps_down_to(1, a[0], b[0]);

    const wide a_top = top_two(a, n, shift), b_top = top_two(b, n, shift);
    const matrix m = steps_down_to(least, Port::high(a_top), Port::high(b_top));
    if (m.m01 == 0 && m.m10 == 0) return m;
    const wide a_next = wide(a_top * m.m11 - b_top * m.m01), b_next = wide(b_top * m.m00 - a_top * m.m10);
    shift = width - Port::word_length(Port::high(wide(a_next | b_next)));
    const matrix k = steps_down_to(least, Port::shift_pair(Port::high(a_next), limb(a_next), shift),
                                   Port::shift_pair(Port::high(b_next), limb(b_next), shift));
    return {limb(times(m.m00, k.m00) + times(m.m01, k.m10)), limb(times(m.m00, k.m01) + times(m.m01, k.m11)),
            limb(times(m.m10, k.m00) + times(m.m11, k.m10)), limb(times(m.m10, k.m01) + times(m.m11, k.m11))};
  }

  static TINYLIMB_INLINE wide top_two(const limb* a, size_t n, unsigned shift) {
    const limb second = n > 1 ? a[n - 2] : limb(0), third = n > 2 ? a[n - 3] : limb(0);
    return wide(wide(Port::shift_pair(a[n - 1], second, shift)) << width |
                Port::shift_pair(second, third, shift));
  }

  // A limb of p·a + q·b, for p + q below the limb base.
  static TINYLIMB_INLINE limb combine(limb& carry, limb p, limb a, limb q, limb b) {
    const wide total = wide(Port::mul_word(p, a) + Port::mul_word(q, b) + carry);
    carry = Port::high(total);
    return limb(total);
  }

  void apply(const matrix m, size_t n) {
    limb *const a = s_.a, *const b = s_.b, *const u = u_, *const v = v_;
    limb a_carry = m.m01, b_carry = m.m10;  // −m·b is m·~b + m
    for (size_t i = 0; i < n; ++i) {
      const limb a_limb = a[i], b_limb = b[i];
      a[i] = combine(a_carry, m.m11, a_limb, m.m01, limb(~b_limb));
      b[i] = combine(b_carry, m.m00, b_limb, m.m10, limb(~a_limb));
    }
    if (u == nullptr) return;
    const size_t used = cofactor_limbs_;
    limb u_carry = 0, v_carry = 0;
    for (size_t i = 0; i < used; ++i) {
      const limb u_limb = u[i], v_limb = v[i];
      u[i] = combine(u_carry, m.m11, u_limb, m.m01, v_limb);
      v[i] = combine(v_carry, m.m00, v_limb, m.m10, u_limb);
    }
    if ((u_carry | v_carry) != 0) u[used] = u_carry, v[used] = v_carry, ++cofactor_limbs_;
  }

  // One step with a long quotient, or from two numbers that are too close for the top limbs to tell.
  void divide(limb* larger_one, size_t nl, limb* its_cofactor, const limb* other, size_t no,
              const limb* other_cofactor) {
    divide_any_vartime<Port>(larger_one, larger_one, nl, other, no, s_.division);
    limb* const quotient = larger_one + no;
    const size_t nq = nl + 1 - no;
    if (u_ != nullptr) {
      for (size_t i = 0; i < nq; ++i) {
        const size_t row = smaller(cofactor_limbs_, n_ - i), rest = n_ - i - row;  // no cofactor passes y
        const limb carry = Port::mul_add_row(its_cofactor + i, other_cofactor, row, quotient[i]);
        if (rest != 0) Port::add_limb(its_cofactor + i + row, rest, carry);
      }
      cofactor_limbs_ = larger(cofactor_limbs_, limb_length_vartime(its_cofactor, n_));
    }
    Port::zero(quotient, nq);
  }

  const slots& s_;
  limb *const u_, *const v_;
  const size_t n_;
  size_t cofactor_limbs_;
};

}  // namespace detail
}  // namespace tinylimb
