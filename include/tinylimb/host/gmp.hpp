// Integers to and from GMP's mpz_t. Link with -lgmp. For an mpz_class, pass get_mpz_t(). Variable time.
#pragma once

#include <gmp.h>

#include "../signed_integer.hpp"

namespace tinylimb {

// `out` has been initialised. x is an integer or a signed_integer, here and below.
template <class Integer, detail::if_typed<Integer> = 0>
void to_mpz(mpz_ptr out, const Integer& x) {
  const auto& size = detail::magnitude_of<typename detail::facts_of<Integer>::preset>(x);
  const auto& limbs = detail::access::inside(size);
  mpz_import(out, sizeof limbs / sizeof limbs[0], -1, sizeof limbs[0], 0, 0, limbs);
  if (x < 0) mpz_neg(out, out);
}

// A value that does not fit gives out_of_range, and zero.
template <class Integer, detail::if_typed<Integer> = 0>
TINYLIMB_MUST_CHECK status from_mpz(Integer& x, mpz_srcptr in) {
  auto& bits = detail::bits_in_place(x);
  auto& limbs = detail::access::inside(bits);
  bits = {};
  if (mpz_sizeinbase(in, 2) > Integer::bits) return status::out_of_range;
  mpz_export(limbs, nullptr, -1, sizeof limbs[0], 0, 0, in);
  if (mpz_sgn(in) < 0) bits = -bits;
  return detail::accept(bits, (x < 0) == (mpz_sgn(in) < 0) ? status::ok : status::out_of_range);
}

}  // namespace tinylimb
