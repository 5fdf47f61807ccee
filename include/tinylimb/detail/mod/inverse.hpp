// Greatest common divisors and modular inverses in an arena, in constant time.
#pragma once

#include "divsteps.hpp"
#include "modulus.hpp"

namespace tinylimb {
namespace detail {

constexpr size_t gcd_limbs(size_t) { return 0; }

// b = gcd(a, b) for an odd b. Destroys a.
template <class Port, class Limb>
void gcd_odd(Limb* a, Limb* b, size_t n, arena<Port>& memory) {
  divsteps<Port>::gcd(b, a, n, memory.watch);
}

constexpr size_t invert_limbs(size_t n) { return divsteps<native_port>::slots::limbs(n); }

// r = 1/x mod m, for any x and an odd m > 1, not in Montgomery form. r may be x. Returns a mask that is set
// if the inverse exists; look at the arena's watch first.
template <class Port, class Limb>
mask_for<Limb> invert(Limb* r, const Limb* x, const Limb* m, size_t n, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  return divsteps<Port>::invert(r, x, m, n, {memory, n}, memory.watch);
}

}  // namespace detail
}  // namespace tinylimb
