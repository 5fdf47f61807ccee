// A power of BITS bits by METHOD, or by a comb, checked against the binary method on portable rows.
#include "../sweep.hpp"
#include "harness.hpp"
#include "support/random.hpp"

namespace tl = tinylimb;

namespace {

using number = tl::integer<BITS>;

number base, exponent;
tl::odd_modulus<BITS> modulus;
tl::modular<BITS> x;
#ifndef METHOD
tl::fixed_base<tl::modular<BITS>, BITS> table;
#endif

}  // namespace

void bench::prepare() {
  test::seeded_random random(BITS);
  number m;
  number* const operands[] = {&base, &exponent, &m};
  for (number* operand : operands) random.fill(reinterpret_cast<uint8_t*>(operand), sizeof m);
  if (modulus.set(m | 1) != tl::status::ok) board::exit(1);
  x = {base, modulus};
#ifndef METHOD
  table = decltype(table)(x);
#endif
}

bool bench::run() {
#ifdef METHOD
  x = tl::power<sweep::powers::METHOD>(x, exponent);
#else
  x = power(table, exponent);
#endif
  return true;
}

bool bench::check() {
  using plain = tl::detail::compact_on<tl::detail::portable<tl::fast::port::limb>>;
  const tl::odd_modulus<BITS, plain> m{tl::integer<BITS, plain>(modulus.value())};
  return number(tl::power<tl::policy::binary_vartime>(tl::modular<BITS, plain>(base, m), exponent).value()) ==
         x.value();
}
