// Frozen with release 1.1: do not edit. A method that uses every tool, as a policy and as Karatsuba's base.
#include <tinylimb/policies.hpp>

#include "../check.hpp"

namespace {

unsigned products = 0, squares = 0;

struct method {
  static constexpr size_t scratch_limbs(size_t n) { return 2 * n; }

  template <class Limb, class Tools>
  static void multiply(Limb* r, const Limb* a, const Limb* b, size_t n, Limb*, Tools tools) {
    ++products;
    tools.zero(r, 2 * n);
    for (size_t i = 0; i < n; ++i) {
      tools.tick();
      CHECK(tools.add_limb(r + n + i, n - i, tools.add_row(r + i, a, n, b[i])) == 0);
    }
  }

  // Each cross product twice, and the diagonal twice less once.
  template <class Limb, class Tools>
  static void square(Limb* r, const Limb* a, size_t n, Limb* diagonal, Tools tools) {
    ++squares;
    tools.zero(r, 2 * n);
    for (size_t i = 0; i < n; ++i) {
      tools.multiply_limbs(diagonal + 2 * i, a[i], a[i]);
      r[2 * i + 1] = tools.add_row(r + i, a, i + 1, a[i]);
    }
    const Limb carry = tools.add(r, r, r, 2 * n);
    CHECK(tools.subtract(r, r, diagonal, 2 * n) == carry);
  }
};

template <class Multiplication>
bool gives_fermats_one() {
  using preset = tl::preset<Multiplication>;
  using number = tl::integer<576, preset>;
  const number prime = (number(1) << 521) - number(1);
  tl::odd_modulus<576, preset> modulus;
  OK(modulus.set(prime));
  const tl::modular<576, preset> x(number(3), modulus);
  return power(x, prime - number(1)).value() == number(1);
}

}  // namespace

int main() {
  CHECK(gives_fermats_one<tl::policy::custom<method>>());
  CHECK(products != 0 && squares != 0);
  CHECK(gives_fermats_one<tl::policy::karatsuba<tl::policy::custom<method>, 256>>());
  CHECK(gives_fermats_one<tl::policy::operand_caching<0>>() && gives_fermats_one<tl::policy::hybrid<0>>());
}
