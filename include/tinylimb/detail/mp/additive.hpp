// Karatsuba's original level, with sums. karatsuba.hpp has the subtractive one, and the recursion.
#pragma once

#include "karatsuba.hpp"

namespace tinylimb {
namespace detail {

// From a0·b1 + a1·b0 = (a0 + a1)(b0 + b1) − a0·b0 − a1·b1. Each sum is h limbs, kept in r, and a carry bit,
// whose share of the middle product is added under a mask.
struct additive {
  static constexpr size_t level_limbs(size_t n) { return n; }  // the middle product

  template <class Port, class Halves, class Limb>
  static TINYLIMB_INLINE void mul(Limb* r, const Limb* a, const Limb* b, size_t h, Limb* scratch,
                                  progress& watch) {
    Limb *const middle = scratch, *const deeper = middle + level_limbs(2 * h);
    const Limb a_carry = Port::add(r, a, a + h, h);
    const Limb b_carry = Port::add(r + h, b, b + h, h);
    Halves::template mul<Port>(middle, r, r + h, h, deeper, watch);
    const Limb top = add_carry_terms<Port>(middle + h, r, a_carry, r + h, b_carry, h);
    Halves::template mul<Port>(r, a, b, h, deeper, watch);
    Halves::template mul<Port>(r + 2 * h, a + h, b + h, h, deeper, watch);
    combine<Port>(r, middle, top, h);
  }

  template <class Port, class Halves, class Limb>
  static TINYLIMB_INLINE void sqr(Limb* r, const Limb* a, size_t h, Limb* scratch, progress& watch) {
    Limb *const middle = scratch, *const deeper = middle + level_limbs(2 * h);
    const Limb carry = Port::add(r, a, a + h, h);
    Halves::template sqr<Port>(middle, r, h, deeper, watch);
    const Limb top = add_carry_terms<Port>(middle + h, r, carry, r, carry, h);
    Halves::template sqr<Port>(r, a, h, deeper, watch);
    Halves::template sqr<Port>(r + 2 * h, a + h, h, deeper, watch);
    combine<Port>(r, middle, top, h);
  }

 private:
  // Completes the upper half of the middle product; returns the limb above it.
  template <class Port, class Limb>
  static Limb add_carry_terms(Limb* upper, const Limb* x, Limb x_carry, const Limb* y, Limb y_carry,
                              size_t h) {
    const Limb from_x = Port::add_masked(upper, x, h, Port::mask_of(y_carry));
    const Limb from_y = Port::add_masked(upper, y, h, Port::mask_of(x_carry));
    return Limb(from_x + from_y + (x_carry & y_carry));
  }

  template <class Port, class Limb>
  static void combine(Limb* r, Limb* middle, Limb top, size_t h) {
    top = Limb(top - Port::sub(middle, middle, r, 2 * h));
    top = Limb(top - Port::sub(middle, middle, r + 2 * h, 2 * h));
    top = Limb(top + Port::add(r + h, r + h, middle, 2 * h));
    Port::add_limb(r + 3 * length(h), h, top);
  }
};

}  // namespace detail
}  // namespace tinylimb
