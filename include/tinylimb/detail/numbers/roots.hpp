// Square roots, whole and modular, and the Jacobi symbol.
#pragma once

#include "any_modulus.hpp"

namespace tinylimb {
namespace detail {

// A bit at a time, in constant time. `root` holds the bits found so far, times twice the next one.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset> whole_root(const integer<Bits, Preset>& x) {
  using port = either_time<typename Preset::port>;
  integer<Bits, Preset> rest = x, root, trial;
  for (size_t place = (Bits + 1) / 2 * 2; place != 0;) {
    place -= 2;
    trial = root;
    trial.set_bit(place);
    const bool fits = is_set<Preset>(~port::mask_of(limb_of<Preset>(subtract(trial, rest, trial))));
    move_if(rest, trial, fits);
    root >>= 1;
    root.set_bit(place, fits);
  }
  return root;
}

template <size_t Bits, class Preset>
bool is_square(const integer<Bits, Preset>& x) {
  const integer<Bits, Preset> root = whole_root(x);
  return root * root == x;
}

// (a/n) for an odd n, in variable time, by quadratic reciprocity (HAC 2.149).
template <size_t Bits, class Preset>
int jacobi_of_residue(const integer<Bits, Preset>& top, const integer<Bits, Preset>& bottom) {
  integer<Bits, Preset> a = top, n = bottom, quotient, rest;
  bool is_negative = false;
  while (a) {
    const size_t twos = a.countr_zero();
    a >>= twos;
    is_negative ^= twos % 2 != 0 && n.test_bit(1) != n.test_bit(2);  // (2/n) is −1 for n ≡ ±3 mod 8
    is_negative ^= a.test_bit(1) && n.test_bit(1);
    require_ok(divide_vartime(quotient, rest, n, a));
    n = a;
    a = rest;
  }
  return n != 1U ? 0 : is_negative ? -1 : 1;
}

template <class Binding>
void move_if(basic_modular<Binding>& x, const basic_modular<Binding>& y, bool chosen) {
  using port = typename Binding::preset::port;
  port::move_masked(access::inside(x).residue, access::inside(y).residue, limbs_for_bits<port>(Binding::bits),
                    port::mask_of(chosen));
}

// The least z with (z/p) = −1, or 0 if p shows itself composite first.
template <size_t Bits, class Preset>
integer<Bits, Preset> least_non_residue_vartime(const integer<Bits, Preset>& p) {
  for (integer<Bits, Preset> z = 2U;; ++z) {
    const int symbol = jacobi_of_residue(z, p);
    if (symbol < 0) return z;
    if (symbol == 0 || (z == 64U && is_square(p))) return {};  // a square has no such z
  }
}

// Tonelli and Shanks, with every step taken, as in RFC 9380, I.4. With p − 1 = 2^s·q for an odd q, it keeps
// root² = x·t, where the order of t divides 2^(i − 1) and that of c is 2^i.
template <class Binding>
TINYLIMB_MUST_CHECK status modular_root(basic_modular<Binding>& r, const basic_modular<Binding>& x) {
  using value = basic_modular<Binding>;
  const typename value::integer_type p = declassify(x.modulus());
  const size_t s = (p - 1U).countr_zero();
  const value one = x - x + 1U, half_way = power(x, p >> (s + 1));
  value root = half_way * x, t = half_way * root, c = one, euler = t;
  for (size_t i = 1; i < s; ++i) euler = square(euler);
  if (declassify(euler == -one)) return status::not_a_square;  // which holds for a composite too
  if (s > 1) c = power(one * least_non_residue_vartime(p), p >> s);
  for (size_t i = s; i > 1; --i) {
    value sign = t;
    for (size_t j = 2; j < i; ++j) sign = square(sign);
    const bool has_full_order = sign != one;
    move_if(root, root * c, has_full_order);
    c = square(c);
    move_if(t, t * c, has_full_order);
  }
  if (declassify(square(root) != x)) return status::invalid_modulus;
  move_if(root, -root, root.value() > p >> 1);
  r = root;
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
