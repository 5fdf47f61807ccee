// The test of Baillie, Pomerance, Selfridge and Wagstaff, in variable time.
#pragma once

#include "roots.hpp"

namespace tinylimb {
namespace detail {

// With n − 1 = 2^s·d for an odd d: 2^d is 1, or squares to −1 in fewer than s steps.
template <size_t Bits, class Preset>
bool is_strong_probable_prime(const odd_modulus<Bits, Preset>& n) {
  const size_t s = (n.value() - 1U).countr_zero();
  const modular<Bits, Preset> one(1U, n), minus_one = -one;
  modular<Bits, Preset> y = power(one + one, n.value() >> s);
  if (y == one) return true;
  for (size_t i = 1; i < s && y != minus_one; ++i) y = square(y);
  return y == minus_one;
}

// For the Lucas sequences with P = 1 and Q = (1 − D)/4, and n + 1 = 2^s·d for an odd d: U(d) is 0, or
// V(2^i·d) is for some i < s. The ladder holds V(k), V(k + 1) and Q^k.
template <size_t Bits, class Preset>
bool is_strong_lucas_probable_prime(const odd_modulus<Bits, Preset>& n, int16_t q) {
  using value = modular<Bits, Preset>;
  const integer<Bits, Preset> half = (n.value() >> 1) + 1U;
  const size_t s = half.countr_zero() + 1;
  const value one(1U, n), zero = one - one;
  value v = one + one, next = one, q_power = one;
  for (size_t i = half.bit_length(); i-- != s - 1;) {
    const value middle = v * next - q_power;
    if (half.test_bit(i)) {
      const value q_next = q_power * q;
      v = middle;
      next = square(next) - q_next - q_next;
      q_power *= q_next;
    } else {
      v = square(v) - q_power - q_power;
      next = middle;
      q_power = square(q_power);
    }
  }
  if (next + next == v) return true;  // D·U(k) = 2·V(k + 1) − V(k)
  for (size_t i = 1; i < s && v != zero; ++i, q_power = square(q_power)) v = square(v) - q_power - q_power;
  return v == zero;
}

template <size_t Bits, class Preset>
bool passes_baillie_psw(const integer<Bits, Preset>& n) {
  if (n < 2U || !n.test_bit(0)) return n == 2U;
  for (uint8_t d = 3; d < 255; d = uint8_t(d + 2)) {
    if (n % d == 0U) return n == d;
  }
  if (n < 255U * 255U) return true;
  const odd_modulus<Bits, Preset> ring(n);
  if (!is_strong_probable_prime(ring)) return false;
  // Selfridge's D is the first of 5, −7, 9, −11, … with (D/n) = −1. Each is 1 mod 4, so that is (n/|D|).
  for (uint16_t size = 5;; size = uint16_t(size + 2)) {
    const int symbol = jacobi_of_residue(integer<16, Preset>(n % size), integer<16, Preset>(size));
    if (symbol == 0 || (size == 65 && is_square(n))) return false;  // a square has no such D
    if (symbol < 0)
      return is_strong_lucas_probable_prime(ring, int16_t(size % 4 == 1 ? -(size / 4) : size / 4 + 1));
  }
}

}  // namespace detail
}  // namespace tinylimb
