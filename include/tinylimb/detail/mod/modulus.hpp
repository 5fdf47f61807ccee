// Arithmetic modulo an odd m > 1 of n limbs, in Montgomery form with R = 2^(n·limb_bits). The top limbs of m
// may be zero. Constant time, in m too. Residues are below m, and a result may be one of the inputs.
#pragma once

#include "presets.hpp"

namespace tinylimb {
namespace detail {

// These two need no Montgomery form, and m may be even.
template <class Port, class Limb>
Limb add_mod(Limb* r, const Limb* a, const Limb* b, const Limb* m, size_t n) {
  return Port::subtract_once(r, r, Port::add(r, a, b, n), m, n);
}

template <class Port, class Limb>
void sub_mod(Limb* r, const Limb* a, const Limb* b, const Limb* m, size_t n) {
  Port::add_masked(r, m, n, Port::mask_of(Port::sub(r, a, b, n)));
}

// A view: the limbs of m and the arena outlive it.
template <class Preset, class Reduction = typename Preset::reduction>
class modulus {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;
  using multiplication = typename Preset::multiplication;
  static constexpr size_t digits = 1;

  static constexpr size_t arena_limbs(size_t n) { return Reduction::template limbs<Preset>(n); }

  modulus(const limb* m, size_t n, arena<port>& from)
      : value(m), size(n), watch(from.watch), memory(from.take(arena_limbs(n))), scratch(nullptr) {
    TINYLIMB_ASSERT(n != 0);
    Reduction::prepare(*this);
  }

  // Returns 1 if the sum wrapped.
  limb add(limb* r, const limb* a, const limb* b) const { return add_mod<port>(r, a, b, value, size); }
  void sub(limb* r, const limb* a, const limb* b) const { sub_mod<port>(r, a, b, value, size); }

  // r = a·b/R. One of the two may be any n limbs.
  void mul(limb* r, const limb* a, const limb* b) const { Reduction::mul(*this, r, a, b); }
  void sqr(limb* r, const limb* a) const { Reduction::sqr(*this, r, a); }
  // r = a/R, for any n limbs: out of Montgomery form.
  void leave(limb* r, const limb* a) const { Reduction::leave(*this, r, a); }

  // ---- As a group, for the schedules of power.hpp.

  size_t element_limbs() const { return size; }
  void multiply(limb* x, const limb* y) const { mul(x, x, y); }
  void square(limb* x) const { sqr(x, x); }
  void twice(limb* x) const { add(x, x, x); }

  // ---- Only in a wide_modulus.

  // 2n limbs that mul, sqr and leave overwrite, and that are free between those calls.
  limb* product() const { return memory; }

  // t[0..2n) = a·b, unreduced.
  void full_mul(limb* t, const limb* a, const limb* b) const {
    multiplication::template mul<port>(t, a, b, size, scratch, watch);
  }
  void full_sqr(limb* t, const limb* a) const {
    multiplication::template sqr<port>(t, a, size, scratch, watch);
  }

  // With t + q·m = R·u: leaves q in t[0..n) and u mod R in t[n..2n), and returns u / R.
  limb reduce(limb* t) const { return Reduction::reduce(*this, t); }

  // r = t/R for t[0..2n) < m·R, leaving q in t[0..n) unless that is r. Returns 1 if u was not below m.
  limb reduce_into(limb* r, limb* t) const {
    return port::subtract_once(r, t + size, reduce(t), value, size);
  }

  const limb* const value;
  const size_t size;
  progress& watch;

 private:
  friend Reduction;
  limb* const memory;
  limb* scratch;
};

template <class Preset>
using wide_modulus = modulus<Preset, typename Preset::reduction::wide>;

// x = R² in a ring of Montgomery residues whose modulus has n limbs and at least `known_bits` ≥ 2 bits.
// Doubling reaches 2^s in Montgomery form, for the odd part s of R's exponent; squaring does the rest.
template <class Ring, class Limb>
void set_r_squared(const Ring& ring, Limb* x, size_t n, size_t known_bits) {
  const size_t r_bits = n * Ring::port::limb_bits;
  TINYLIMB_ASSERT(known_bits >= 2 && known_bits <= r_bits);
  size_t odd_part = r_bits;
  while (odd_part % 2 == 0) odd_part /= 2;
  Ring::port::zero(x, ring.element_limbs());
  set_bit(x, known_bits - 1);
  for (size_t exponent = known_bits - 1; exponent < r_bits + odd_part; ++exponent) {
    ring.watch.tick();
    ring.twice(x);
  }
  for (size_t exponent = odd_part; exponent < r_bits; exponent *= 2) ring.square(x);
}

}  // namespace detail
}  // namespace tinylimb
