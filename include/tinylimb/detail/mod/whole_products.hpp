// Montgomery reduction as Montgomery gave it: two more whole multiplications, so that a sub-quadratic
// policy speeds up the reduction too. reduction.hpp has the contract.
#pragma once

#include "reduction.hpp"

namespace tinylimb {
namespace detail {

struct whole_products : separated_by<false> {
  using wide = whole_products;

  template <class Limb>
  struct slots {
    TINYLIMB_SLOTS(slots, Limb, (n), (product, 2 * n), (inverse, n),  // −1/m mod R
                   (multiple, 2 * n));  // t·inverse, whose low half is q; then q·m
  };

  template <class Preset>
  static constexpr size_t limbs(size_t n) {
    return slots<limb_of<Preset>>::limbs(n) +
           Preset::multiplication::template scratch_limbs<typename Preset::port>(n);
  }

  // −1/m is the q that reducing 1 by rows finds.
  template <class Modulus>
  static void prepare(Modulus& m) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    auto memory = scratch_at(m.memory);
    const slots<typename port::limb> kept(memory, n);
    const typename port::limb row_inverse = port::negated_inverse(m.value[0]);
    set_limb<port>(kept.product, n + 1, 1);
    for (size_t i = 0; i < n; ++i) {
      m.watch.tick();
      port::reduce_row(kept.product + i, m.value, n - i, row_inverse, 0);
    }
    port::copy(kept.inverse, kept.product, n);
    m.scratch = memory.rest;
  }

  template <class Modulus, class Limb>
  static Limb reduce(const Modulus& m, Limb* t) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    const slots<Limb> kept(scratch_at(m.memory), n);
    const Limb low_carry = bit_of(~zero_mask<port>(t, n));  // the low halves of t and q·m add up to 0 or R
    m.full_mul(kept.multiple, t, kept.inverse);
    port::copy(t, kept.multiple, n);
    m.full_mul(kept.multiple, t, m.value);
    port::add_limb(kept.multiple + n, n, low_carry);
    return port::add(t + n, t + n, kept.multiple + n, n);
  }
};

}  // namespace detail
}  // namespace tinylimb
