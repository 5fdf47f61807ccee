// A product as sixteen of a quarter of the length, by Base. It takes under n limbs of scratch, where two
// levels of Karatsuba take 3n/2.
#pragma once

#include "scanning.hpp"

namespace tinylimb {
namespace detail {

// If only the low half is wanted, ten of them do, and the high half is meaningless.
template <class Base, bool LowHalf = false>
struct quarters {
  template <class Port>
  static constexpr size_t scratch_limbs(size_t n) {
    return n / 2 + Base::template scratch_limbs<Port>(n / 4);
  }

  template <class Port, class Limb>
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch, progress& watch) {
    const size_t h = n / 4 & ~(Base::template step<Port>() - 1), done = 4 * h;
    Limb* const part = scratch;
    Port::zero(r, 2 * n);
    for (size_t i = 0; i != done; i += h) {
      Limb carry = 0;  // into limb i + j + 2h of r, which the next part reaches
      for (size_t j = 0; j != done && (!LowHalf || i + j < n); j += h) {
        Base::template mul<Port>(part, a + i, b + j, h, part + 2 * h, watch);
        carry = Port::add_limb(part + h, h, carry);
        carry = Limb(carry + Port::add(r + i + j, r + i + j, part, 2 * h));
      }
    }
    for (size_t i = done; i < n; ++i) {
      if (i != 0) r[2 * i] = Port::mul_add_row(r + i, a, i, b[i]);
      r[2 * i + 1] = Port::mul_add_row(r + i, b, i + 1, a[i]);
    }
  }

  template <class Port, class Limb>
  static void sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    mul<Port>(r, a, a, n, scratch, watch);
  }
};

}  // namespace detail
}  // namespace tinylimb
