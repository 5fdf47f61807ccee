// Residues, inverses and powers for a modulus that may be even, in constant time.
#pragma once

#include "../../modular.hpp"

namespace tinylimb {
namespace detail {

// x = y if chosen.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR void move_if(integer<Bits, Preset>& x, like<integer<Bits, Preset>> y, bool chosen) {
  using port = either_time<typename Preset::port>;
  port::move_masked(access::inside(x), access::inside(y), limbs_in<Preset>(Bits),
                    port::mask_of(limb_of<Preset>(chosen)));
}

// x mod m, from 0 up, for m > 0.
template <class Number, size_t Bits, class Preset>
integer<Bits, Preset> residue_of(const Number& x, const integer<Bits, Preset>& m) {
  const auto& size = magnitude_of<Preset>(x);
  integer<Bits, Preset> rest;
  fixed<Preset, limbs_in<Preset>(facts_of<Number>::bits)>::template divide<limbs_in<Preset>(Bits)>(
      nullptr, access::inside(rest), access::inside(size), access::inside(m));
  if (facts_of<Number>::is_signed) move_if(rest, m - rest, (bit_of(sign_of<Preset>(x)) & bool(rest)) != 0);
  return rest;
}

// x^e mod 2^Bits.
template <size_t Bits, size_t ExponentBits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset> wrapping_power(const integer<Bits, Preset>& x,
                                                        const integer<ExponentBits, Preset>& e) {
  integer<Bits, Preset> r = 1U;
  for (size_t i = ExponentBits; i-- != 0;) {
    r *= r;
    move_if(r, r * x, e.test_bit(i));
  }
  return r;
}

// 1/x mod 2^Bits for an odd x. Newton's iteration doubles the three bits that x itself has right.
template <size_t Bits, class Preset>
integer<Bits, Preset> wrapping_inverse(const integer<Bits, Preset>& x) {
  integer<Bits, Preset> r = x;
  for (size_t right = 3; right < Bits; right *= 2) r += r - r * r * x;
  return r;
}

// r = 1/x mod m, for x < m. Divsteps need an odd modulus, so for an even m the two change places: from
// y = 1/m mod x, the inverse is (1 + m·(x − y))/x.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status invert_any(integer<Bits, Preset>& r, like<integer<Bits, Preset>> x,
                                      like<integer<Bits, Preset>> m) {
  using port = typename Preset::port;
  constexpr size_t n = limbs_in<Preset>(Bits);
  const bool is_even = !m.test_bit(0);
  integer<Bits, Preset> y = x, odd = m;
  port::swap_masked(access::inside(y), access::inside(odd), n, port::mask_of(is_even));
  const bool has_odd = odd.test_bit(0), is_one = odd == 1U;
  odd.set_bit(0);
  stack_arena<port, invert_limbs(n)> stack;
  const mask_for<limb_of<Preset>> is_unit =
      invert<port>(access::inside(y), access::inside(y), access::inside(odd), n, stack.memory);
  move_if(y, 0U, is_one);
  if (!declassify((bit_of(is_unit) & has_odd) != 0)) return status::not_invertible;
  integer<Bits, Preset> swapped = (m * (odd - y) + 1U) * wrapping_inverse(odd);  // the division is exact
  move_if(swapped, 1U, is_one);
  move_if(y, swapped, is_even);
  r = y;
  return status::ok;
}

// x^e mod m, for m > 0. With m = 2^k·odd, it joins the powers modulo each of the two.
template <size_t Bits, size_t ExponentBits, class Preset>
integer<Bits, Preset> power_any(const integer<Bits, Preset>& x, const integer<ExponentBits, Preset>& e,
                                const integer<Bits, Preset>& m) {
  constexpr size_t n = limbs_in<Preset>(Bits), ring_bits = larger(Bits, 2);
  integer<Bits, Preset> odd = m;
  shift_right_secret<typename Preset::port>(access::inside(odd), n, m.countr_zero(), Bits);
  const bool is_one = odd == 1U;
  integer<ring_bits, Preset> above_one = odd;
  move_if(above_one, 3U, is_one);
  const odd_modulus<ring_bits, Preset> ring(above_one);
  integer<Bits, Preset> r(power(modular<ring_bits, Preset>(x, ring), e).value());
  move_if(r, 0U, is_one);
  if (declassify(m.test_bit(0))) return r;
  return r + odd * ((wrapping_power(x, e) - r) * wrapping_inverse(odd) & ~m & (m - 1U));
}

}  // namespace detail
}  // namespace tinylimb
