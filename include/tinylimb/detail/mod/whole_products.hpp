// Montgomery reduction as Montgomery gave it: two more whole multiplications, so that a sub-quadratic
// policy speeds up the reduction too. reduction.hpp has the contract.
#pragma once

#include "reduction.hpp"

namespace tinylimb {
namespace detail {

// Memory: the product [2n], −1/m mod R [n], the reduction's own products [2n], then scratch.
struct whole_products : separated_by<false> {
  using wide = whole_products;

  template <class Preset>
  static constexpr size_t limbs(size_t n) {
    return 5 * n + Preset::multiplication::template scratch_limbs<typename Preset::port>(n);
  }

  // −1/m is the q that reducing 1 by rows finds.
  template <class Modulus>
  static void prepare(Modulus& m) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    typename Modulus::limb* const inverse = m.memory + 2 * n;
    const typename Modulus::limb row_inverse = port::negated_inverse(m.value[0]);
    set_limb<port>(inverse, n + 1, 1);
    for (size_t i = 0; i < n; ++i) {
      m.watch.tick();
      port::reduce_row(inverse + i, m.value, n - i, row_inverse, 0);
    }
    m.scratch = inverse + thrice(n);
  }

  template <class Modulus, class Limb>
  static Limb reduce(const Modulus& m, Limb* t) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    const Limb* const inverse = m.memory + 2 * n;
    Limb* const product = m.memory + thrice(n);
    const Limb low_carry = Limb(~zero_mask<port>(t, n) & 1U);  // the low halves of t and q·m add up to 0 or R
    m.full_mul(product, t, inverse);
    port::copy(t, product, n);
    m.full_mul(product, t, m.value);
    port::add_limb(product + n, n, low_carry);
    return port::add(t + n, t + n, product + n, n);
  }
};

}  // namespace detail
}  // namespace tinylimb
