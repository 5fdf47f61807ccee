// Moving integers to and from GMP, and catching an operator's error.
#pragma once

#include "../../include/tinylimb/policies.hpp"
#include "../support/catch.hpp"
#include "../support/gmp.hpp"

namespace test {

template <class Limb>
using on = tinylimb::detail::fast_on<tinylimb::detail::portable<Limb>>;

// These go through the limbs, so that they rely on nothing under test and see stray high bits.
template <size_t Bits, class Preset>
mpz_class to_gmp(const tinylimb::integer<Bits, Preset>& x) {
  const auto& limbs = tinylimb::detail::access::inside(x);
  return from_limbs(limbs, std::size(limbs));
}

template <size_t Bits, class Preset>
mpz_class to_gmp(const tinylimb::signed_integer<Bits, Preset>& x) {
  const mpz_class bits = to_gmp(tinylimb::detail::access::inside(x));
  return bits - (bits >> (Bits - 1) << Bits);
}

template <class Integer>
Integer from_gmp(const mpz_class& value) {
  if (value < 0 || bits_in(value) > Integer::bits) throw std::range_error("the number does not fit");
  Integer x;
  auto& limbs = tinylimb::detail::access::inside(x);
  mpz_export(limbs, nullptr, -1, sizeof limbs[0], 0, 0, value.get_mpz_t());
  return x;
}

// Awkward, and often much shorter than `bits`.
inline mpz_class any_length(seeded_random& random, size_t bits) {
  return awkward_number(random, random.next() % 2 == 0 ? bits : 1 + random.next() % bits);
}

// Keeps Catch2's macros out of the templates, and so the build short.
struct comparer {
  std::vector<mpz_class> operands;

  __attribute__((noinline)) void operator()(const char* name, const mpz_class& ours,
                                            const mpz_class& wanted) const {
    CAPTURE(name, operands);
    REQUIRE(ours == wanted);
  }
};

template <class Operation>
tinylimb::status error_of(Operation operation) {
  try {
    operation();
  } catch (const tinylimb::arithmetic_error& error) {
    return error.code();
  }
  return tinylimb::status::ok;
}

}  // namespace test
