// Inversion modulo a prime by Bernstein and Yang's divsteps, in constant time, for ports with 64-bit limbs.
//
// From f = m, g = x and δ = 1/2, a step halves g after making it even: with δ > 0 and g odd it becomes
// (1 − δ, g, (g − f)/2), and otherwise (1 + δ, f, (g + f·odd)/2). In the end g = 0 and f = ±1. Alongside go
// d and e with d·x ≡ f and e·x ≡ g. Sixty-two steps need only the low words, and give one matrix for all
// four.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

#ifdef __SIZEOF_INT128__

// As an inverse_kernel. Its numbers are on the stack, in base 2^62 with a signed top digit.
template <class Port>
class divstep_inverse {
 public:
  static constexpr bool present = true;
  static constexpr bool takes(size_t n) { return n <= max_limbs; }

  static TINYLIMB_NOINLINE void invert(uint64_t* x, const uint64_t* m, size_t n, uint64_t* /*scratch*/) {
    divstep_inverse state(x, m, n);
    // For 0 ≤ g ≤ f < 2^b, Wuille's safegcd-bounds proves that ⌊(45907·b + 30179)/19929⌋ steps are enough.
    const size_t needed = (n * 64 * 45907 + 30179) / 19929;
    for (size_t done = 0; done < needed; done += digit_bits) state.advance();
    state.finish(x, n);
    wipe(&state, sizeof state);
  }

 private:
  __extension__ using wide = __int128;
  static constexpr unsigned digit_bits = 62;
  static constexpr int64_t digit_mask = (int64_t(1) << digit_bits) - 1;
  static constexpr size_t max_limbs = 9;
  using number = int64_t[max_limbs + 1];

  // A new number is (of_first·first + of_second·second)/2^62. The two factors' sizes add up to at most 2^62.
  struct row {
    uint64_t of_first, of_second;
    wide of(int64_t first, int64_t second) const {
      return wide(int64_t(of_first)) * first + wide(int64_t(of_second)) * second;
    }
  };

  divstep_inverse(const uint64_t* x, const uint64_t* m, size_t n)
      : top_(n),
        negated_inverse_(Port::negated_inverse(m[0])),
        zeta_(~uint64_t(0)),
        f_(),
        g_(),
        d_(),
        e_{1},
        m_() {
    for (size_t i = 0; i <= n; ++i) {
      f_[i] = m_[i] = digit_of(m, n, i);
      g_[i] = digit_of(x, n, i);
    }
  }

  static int64_t digit_of(const uint64_t* a, size_t n, size_t i) {
    const uint64_t low = i == 0 ? 0 : a[i - 1] >> (64 - 2 * i), high = i == n ? 0 : a[i] << 2 * i;
    return int64_t(low | high) & digit_mask;
  }

  static uint64_t sign_of(uint64_t word) { return Port::mask_of(word >> 63); }
  int64_t sign_of(const number& a) const { return int64_t(sign_of(uint64_t(a[top_]))); }

  void advance() {
    uint64_t f = uint64_t(f_[0]), g = uint64_t(g_[0]), zeta = zeta_;  // ζ = −δ − 1/2
    row upper = {1, 0}, lower = {0, 1};
    for (unsigned i = 0; i < digit_bits; ++i) {
      const uint64_t positive = sign_of(zeta), odd = Port::mask_of(g & 1U), swap = positive & odd;
      const auto step = [=](uint64_t& first, uint64_t& second) {
        second += ((first ^ positive) - positive) & odd;
        first += second & swap;
      };
      step(f, g);
      step(upper.of_first, lower.of_first);
      step(upper.of_second, lower.of_second);
      zeta = (zeta ^ swap) - 1;
      g >>= 1;
      upper = {upper.of_first << 1, upper.of_second << 1};
    }
    zeta_ = zeta;
    apply(f_, g_, upper, lower, 0, 0);
    apply(d_, e_, upper, lower, multiple_for(upper), multiple_for(lower));
  }

  // The multiple of m that makes a row of d and e divisible by 2^62, and keeps the result in (−2m, m).
  int64_t multiple_for(row factors) const {
    const uint64_t lift =
        (factors.of_first & uint64_t(sign_of(d_))) + (factors.of_second & uint64_t(sign_of(e_)));
    const uint64_t low = uint64_t(factors.of(d_[0], e_[0]));
    return int64_t(lift - ((lift - negated_inverse_ * low) & uint64_t(digit_mask)));
  }

  TINYLIMB_INLINE void apply(number& a, number& b, row upper, row lower, int64_t m_in_a,
                             int64_t m_in_b) const {
    wide next_a = 0, next_b = 0;
    for (size_t i = 0; i <= top_; ++i, next_a >>= digit_bits, next_b >>= digit_bits) {
      next_a += upper.of(a[i], b[i]) + wide(m_in_a) * m_[i];
      next_b += lower.of(a[i], b[i]) + wide(m_in_b) * m_[i];
      if (i == 0) continue;
      a[i - 1] = int64_t(next_a) & digit_mask;
      b[i - 1] = int64_t(next_b) & digit_mask;
    }
    a[top_] = int64_t(next_a);
    b[top_] = int64_t(next_b);
  }

  // d = ±(d + m if d < 0).
  void lift_d(int64_t negate) {
    const int64_t negative = sign_of(d_);
    int64_t carry = 0;
    for (size_t i = 0; i <= top_; ++i, carry >>= digit_bits) {
      carry += ((d_[i] + (m_[i] & negative)) ^ negate) - negate;
      d_[i] = i == top_ ? carry : carry & digit_mask;
    }
  }

  void finish(uint64_t* x, size_t n) {
    lift_d(sign_of(f_));
    lift_d(0);
    for (size_t i = 0; i < n; ++i)
      x[i] = uint64_t(d_[i]) >> 2 * i | uint64_t(d_[i + 1]) << (digit_bits - 2 * i);
  }

  size_t top_;
  uint64_t negated_inverse_, zeta_;
  number f_, g_, d_, e_, m_;
};

// The port's own kernel, or else this one.
template <class Port>
using best_inverse_kernel = typename conditional<Port::limb_bits == 64 && !Port::inverse_kernel::present,
                                                 divstep_inverse<Port>, typename Port::inverse_kernel>::type;

#else

template <class Port>
using best_inverse_kernel = typename Port::inverse_kernel;

#endif

}  // namespace detail
}  // namespace tinylimb
