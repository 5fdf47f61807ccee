// Primes, roots, symbols, and powers and inverses for any modulus. Constant time, but for names that end in
// _vartime and where a call says otherwise. Whether a call failed is public.
#pragma once

#include "detail/mod/prime.hpp"
#include "detail/numbers/any_modulus.hpp"
#include "detail/numbers/primality.hpp"
#include "signed_integer.hpp"

namespace tinylimb {

// ---- Divisors.

// One that does not fit is an error. lcm(a, 0) is 0.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset> lcm(const integer<Bits, Preset>& a,
                                             detail::like<integer<Bits, Preset>> b) {
  integer<Bits, Preset> divisor = gcd(a, b);
  divisor |= unsigned(divisor == 0U);
  integer<2 * Bits, Preset> whole;
  multiply(whole, a / divisor, b);
  if (detail::declassify(bool(whole >> Bits))) detail::fail(status::out_of_range);
  return integer<Bits, Preset>(whole);
}

// Returns g = gcd(a, b), and sets a·x + b·y = g with the smallest x and y, as GMP does.
template <size_t Wide, size_t Bits, class Preset>
integer<Bits, Preset> extended_gcd_vartime(signed_integer<Wide, Preset>& x, signed_integer<Wide, Preset>& y,
                                           const integer<Bits, Preset>& a,
                                           detail::like<integer<Bits, Preset>> b) {
  static_assert(Wide >= Bits && Wide > 1, "tinylimb: the cofactors need as many bits as the numbers");
  using euclid = detail::lehmer<typename Preset::port>;
  using cofactor = signed_integer<Wide, Preset>;
  using detail::access;
  if (!b) return x = int(bool(a)), y = 0, a;
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  detail::limb_of<Preset> scratch[euclid::slots::limbs(n)];
  integer<Bits, Preset> g, u, v, rest;
  euclid::gcd_vartime(access::inside(g), access::inside(u), access::inside(v), access::inside(a),
                      access::inside(b), n, {detail::scratch_at(scratch), n});
  const bool is_positive = u <= v;  // x is u or −v
  integer<2 * Bits, Preset> other;  // |y|·b, and then |y|
  multiply(other, a, is_positive ? u : v);
  other = is_positive ? other - g : other + g;
  detail::require_ok(divide_vartime(other, rest, other, b));
  x = is_positive ? cofactor(u) : -cofactor(v);
  y = is_positive ? -cofactor(other) : cofactor(other);
  return g;
}

// The Jacobi symbol (a/n): 1, 0 or −1. An even n is an error.
template <class Number, size_t Bits, class Preset, detail::if_number<Number> = 0>
int jacobi_vartime(const Number& a, const integer<Bits, Preset>& n) {
  if (!n.test_bit(0)) detail::fail(status::invalid_modulus);
  return detail::jacobi_of_residue(detail::residue_of(a, n), n);
}

// ---- Roots and powers.

// Rounded down.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset> square_root(const integer<Bits, Preset>& x) {
  return detail::whole_root(x);
}

// x^e, which wraps as a product does. 0^0 is 1, and a negative e is an error.
template <class Integer, class Number, detail::if_typed<Integer> = 0, detail::if_number<Number> = 0>
TINYLIMB_CONSTEXPR Integer power(const Integer& x, const Number& e) {
  using preset = typename detail::whole<Integer>::preset;
  if (reveal(detail::sign_of<preset>(e))) detail::fail(status::out_of_range);
  return Integer(detail::wrapping_power(detail::bits_as<preset>(x), detail::bits_as<preset>(e)));
}

// ---- Any modulus but 0. x is any number, and the result is its least residue.

// r = 1/x mod m, or not_invertible and zero.
template <size_t Bits, class Preset, class Number, detail::if_number<Number> = 0>
TINYLIMB_MUST_CHECK status invert(integer<Bits, Preset>& r, const Number& x,
                                  detail::like<integer<Bits, Preset>> m) {
  if (detail::declassify(!m)) return detail::accept(r, status::invalid_modulus);
  return detail::accept(r, detail::invert_any(r, detail::residue_of(x, m), m));
}

template <size_t Bits, class Preset, class Number, detail::if_number<Number> = 0>
TINYLIMB_MUST_CHECK status invert_vartime(integer<Bits, Preset>& r, const Number& x,
                                          detail::like<integer<Bits, Preset>> m) {
  using detail::access;
  if (!m) return detail::accept(r, status::invalid_modulus);
  constexpr bool is_ready = !detail::facts_of<Number>::is_signed && detail::facts_of<Number>::bits <= Bits;
  const integer<Bits, Preset> residue =
      is_ready ? detail::wrapped<Bits, Preset>(x) : detail::residue_of(x, m);
  const bool exists = detail::fixed<Preset, detail::limbs_in<Preset>(Bits)>::invert_vartime(
      access::inside(r), access::inside(residue), access::inside(m));
  return detail::accept(r, exists ? status::ok : status::not_invertible);
}

// x^e mod m; a negative e raises the inverse. The time shows e's sign, and whether m is odd.
template <class Base, class Number, size_t Bits, class Preset, detail::if_number<Base> = 0,
          detail::if_number<Number> = 0>
integer<Bits, Preset> power(const Base& x, const Number& e, const integer<Bits, Preset>& m) {
  if (detail::declassify(!m)) detail::fail(status::invalid_modulus);
  integer<Bits, Preset> base = detail::residue_of(x, m);
  if (detail::facts_of<Number>::is_signed && reveal(detail::sign_of<Preset>(e))) {
    detail::require_ok(detail::invert_any(base, base, m));
  }
  return detail::power_any(base, detail::magnitude_of<Preset>(e), m);
}

// ---- A prime modulus, which the time shows.

// r = the smaller square root of x, or not_a_square. A composite modulus gives a true root, a true
// not_a_square, or invalid_modulus. r may be x.
template <class Binding>
TINYLIMB_MUST_CHECK status square_root(basic_modular<Binding>& r, const basic_modular<Binding>& x) {
  const status outcome = x.has_value() ? detail::modular_root(r, x) : status::invalid_modulus;
  if (outcome != status::ok) r.wipe();
  return outcome;
}

// ---- Primes and random numbers. Random is any type with bool fill(uint8_t*, size_t). A failure leaves zero.

// The Baillie-PSW test: exact below 2^64, and no composite is known that passes, chosen or not.
template <size_t Bits, class Preset>
bool is_prime_vartime(const integer<Bits, Preset>& n) {
  return detail::passes_baillie_psw(detail::wrapped<detail::larger(Bits, 16), Preset>(n));
}

// x = a uniform value below the bound. The time shows how many draws were dropped, which depends on the
// bound's top bits and not on x.
template <size_t Bits, class Preset, class Random>
TINYLIMB_MUST_CHECK status random_below(integer<Bits, Preset>& x, detail::like<integer<Bits, Preset>> bound,
                                        Random& random) {
  using port = typename Preset::port;
  using detail::access;
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  if (detail::declassify(!bound)) return detail::accept(x, status::invalid_argument);
  const integer<Bits, Preset> most = bound - 1U;
  integer<Bits, Preset> span = most;  // ones, up to its highest bit
  for (size_t step = 1; step < Bits; step *= 2) span |= span >> step;
  for (uint8_t tries = 0; tries < 128; ++tries) {  // each succeeds more often than not
    if (detail::random_bits<port>(access::inside(x), n, Bits, detail::random_source::of(random)) !=
        status::ok)
      break;
    x &= span;
    if (detail::declassify(x <= most)) return status::ok;
  }
  return detail::accept(x, status::random_failed);
}

template <size_t Bits, class Preset = fast>
using prime_workspace =
    detail::workspace<Preset, detail::workspace_limbs<Preset>(
                                  detail::prime_search_limbs<Preset>(detail::limbs_in<Preset>(Bits)),
                                  detail::prime_search_limbs<Preset>(detail::limbs_in<Preset>(Bits)) +
                                      detail::power_table<Preset>::wanted_limbs(
                                          detail::limbs_in<Preset>(Bits), Bits))>;

// p = a prime of 16 bits or more, as for a key: its top two bits are set, and it is 3 mod 4. The time shows
// the candidates that were dropped, and not p.
template <size_t Bits, class Preset, class Random, class Any, size_t Limbs>
TINYLIMB_MUST_CHECK status random_prime(integer<Bits, Preset>& p, size_t bits, Random& random,
                                        detail::workspace<Any, Limbs>& scratch) {
  static_assert(Limbs >= detail::prime_search_limbs<Preset>(detail::limbs_in<Preset>(Bits)),
                "tinylimb: the workspace is too small for this prime");
  p.wipe();
  if (bits < 16 || bits > Bits) return status::invalid_argument;
  detail::arena_of<Preset> memory(scratch);
  return detail::accept(
      p, detail::generate_prime<Preset>(detail::access::inside(p), detail::limbs_in<Preset>(bits), bits,
                                        detail::random_source::of(random), memory,
                                        [](const detail::limb_of<Preset>*) { return true; }));
}

}  // namespace tinylimb
