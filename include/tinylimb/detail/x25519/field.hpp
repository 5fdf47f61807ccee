// The field of p = 2^255 − 19 on a preset's products, for ports with no kernel for it. core/kernels.hpp has
// the contract. Everything rests on 2^255 ≡ 19.
#pragma once

#include "../core/primes.hpp"
#include "../core/workspace.hpp"
#include "../mp/limbs.hpp"

namespace tinylimb {
namespace detail {

template <class Preset, class Port = typename Preset::port>
struct plain_25519 : no_25519_kernel {
  using products = typename Preset::multiplication;
  using limb = typename Port::limb;
  static constexpr size_t n = 256 / Port::limb_bits;

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (k), (product, 2 * k), (rest, products::template scratch_limbs<Port>(k)));
  };
  static constexpr size_t scratch_limbs = slots::limbs(n);

  static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    const slots in(scratch_at(scratch), n);
    progress unwatched;
    products::template mul<Port>(in.product, a, b, n, in.rest, unwatched);
    fold(r, in.product);
  }

  static TINYLIMB_NOINLINE void sqr(limb* r, const limb* a, limb* scratch) {
    if (Preset::is_compact) return mul(r, a, a, scratch);
    const slots in(scratch_at(scratch), n);
    progress unwatched;
    products::template sqr<Port>(in.product, a, n, in.rest, unwatched);
    fold(r, in.product);
  }

  static TINYLIMB_NOINLINE void add(limb* r, const limb* a, const limb* b) {
    Port::add_limb(r, n, limb(38U & Port::mask_of(Port::add(r, a, b, n))));
  }

  static TINYLIMB_NOINLINE void sub(limb* r, const limb* a, const limb* b) {
    Port::sub_limb(r, n, limb(38U & Port::mask_of(Port::sub(r, a, b, n))));
  }

  static TINYLIMB_NOINLINE void mul_a24_add(limb* r, const limb* a, const limb* b, limb* scratch) {
    limb* const product = slots(scratch_at(scratch), n).product;
    Port::copy(product, b, n);
    Port::zero(product + n, n);
    limb* row = product;
    for (unsigned shift = 0; shift < 17; shift += Port::limb_bits, ++row)
      row[n] = Port::mul_add_row(row, a, n, limb(a24 >> shift));
    fold(r, product);
  }

 private:
  // r ≡ t[0..2n), and r < 2^255 + 2^11. Destroys t.
  static TINYLIMB_NOINLINE void fold(limb* r, limb* t) {
    const limb carry = Port::mul_add_row(t, t + n, n, 38);
    const typename Port::wide excess = Port::mul_word(limb(carry << 1 | bit_at(t, 255)), 19);
    t[n - 1] &= limb(Port::mask::always) >> 1;
    Port::add_limb(t, n, limb(excess));
    if (Port::limb_bits == 8) Port::add_limb(t + 1, n - 1, Port::high(excess));
    Port::copy(r, t, n);
  }
};

}  // namespace detail
}  // namespace tinylimb
