// Greatest common divisor and modular inverse by the binary method, in constant time.
#pragma once

#include "modulus.hpp"

namespace tinylimb {
namespace detail {

// One step on a and an odd b: if a is odd, puts the smaller in b and the difference in a; then halves a.
// It keeps the gcd, and takes a bit off the two lengths together until a = 0. Reports both choices as masks.
template <class Port, class Limb>
void gcd_step(Limb* a, Limb* b, size_t n, Limb* temporary, mask_for<Limb>& subtracted,
              mask_for<Limb>& swapped) {
  subtracted = Port::mask_of(Limb(a[0] & 1U));
  swapped = subtracted & Port::abs_diff(temporary, a, b, n);
  Port::move_masked(b, a, n, swapped);
  Port::move_masked(a, temporary, n, subtracted);
  halve(a, n, Limb(0));
}

constexpr size_t gcd_limbs(size_t n) { return n; }

// b = gcd(a, b) for an odd b. Destroys a.
template <class Port, class Limb>
void gcd_odd(Limb* a, Limb* b, size_t n, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  Limb* const temporary = memory.take(gcd_limbs(n));
  for (size_t steps = 2 * n * Port::limb_bits; steps != 0 && !memory.watch.cancelled(); --steps) {
    memory.watch.tick();
    mask_for<Limb> subtracted, swapped;
    gcd_step<Port>(a, b, n, temporary, subtracted, swapped);
  }
}

template <class Limb>
struct inversion_slots {
  TINYLIMB_SLOTS(inversion_slots, Limb, (n), (a, n),  // from x down to 0
                 (b, n),                              // from m down to the gcd; b ≡ r·x throughout
                 (u, n),                              // a ≡ u·x throughout
                 (temporary, n));
};

constexpr size_t invert_limbs(size_t n) { return inversion_slots<uint8_t>::limbs(n); }

// r = 1/x mod m, for any x and an odd m > 1, not in Montgomery form. r may be x. Returns a mask that is set
// if the inverse exists; look at the arena's watch first.
template <class Port, class Limb>
mask_for<Limb> invert(Limb* r, const Limb* x, const Limb* m, size_t n, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  const inversion_slots<Limb> slots(memory, n);
  Limb *const a = slots.a, *const b = slots.b, *const u = slots.u, *const temporary = slots.temporary;
  Port::copy(a, x, n);
  Port::copy(b, m, n);
  set_limb<Port>(u, n, 1);
  Port::zero(r, n);
  for (size_t steps = 2 * n * Port::limb_bits; steps != 0 && !memory.watch.cancelled(); --steps) {
    memory.watch.tick();
    mask_for<Limb> subtracted, swapped;
    gcd_step<Port>(a, b, n, temporary, subtracted, swapped);
    Port::swap_masked(u, r, n, swapped);
    sub_mod<Port>(temporary, u, r, m, n);
    Port::move_masked(u, temporary, n, subtracted);
    halve(u, n, Port::add_masked(u, m, n, Port::mask_of(Limb(u[0] & 1U))));
  }
  return one_mask<Port>(b, n);
}

}  // namespace detail
}  // namespace tinylimb
