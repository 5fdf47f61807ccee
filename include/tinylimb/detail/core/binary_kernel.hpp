// The contract of a port's arithmetic in GF(2^m), and its implementation in plain C++. Bit i of an array of
// limbs is the coefficient of z^i.
#pragma once

#include "mask.hpp"

namespace tinylimb {
namespace detail {

// Polynomials modulo z^M + z^K3 + z^K2 + z^K1 + 1, for an odd M. A trinomial has only K1.
template <unsigned M, unsigned K1, unsigned K2 = 0, unsigned K3 = 0>
struct binary_field {
  static constexpr unsigned m = M, k1 = K1, k2 = K2, k3 = K3;
};

// A port's kernel derives from this and hides what it does better. An element has `limbs` limbs and a degree
// below m. A product is `wide` until it is reduced, so that a sum of two takes one reduction. A wide number
// overlaps nothing. Each call takes under 900,000 cycles.
template <class Port, class Field>
struct portable_binary {
  using limb = typename Port::limb;
  static constexpr unsigned limb_bits = 8 * sizeof(limb);
  static constexpr size_t limbs = Field::m / limb_bits + 1;
  static constexpr size_t table_limbs = limbs;
  static constexpr size_t wide_limbs = 3 * limbs + 1;  // at least 2·limbs; the rest is mul's scratch

  // Works out what products with a need to know of it.
  static void prepare(limb* table, const limb* a) { Port::copy(table, a, limbs); }

  // wide = a·b, or wide += a·b if `adds`. This is the right-to-left comb, under masks.
  static void mul(limb* wide, const limb* table, const limb* b, bool adds) {
    limb* const shifted = wide + 2 * limbs;  // a·z^place
    Port::copy(shifted, table, limbs);
    shifted[limbs] = 0;
    if (!adds) Port::zero(wide, 2 * limbs);
    for (unsigned place = 0; place < limb_bits; ++place) {
      for (size_t i = 0; i < limbs; ++i) {
        const limb chosen = Port::mask_of(limb(b[i] >> place & 1U));
        for (size_t j = 0; j <= limbs; ++j) wide[i + j] = limb(wide[i + j] ^ (shifted[j] & chosen));
      }
      Port::add(shifted, shifted, shifted, limbs + 1);
    }
  }

  // wide = a², which is a with a zero after each bit.
  static void sqr(limb* wide, const limb* a) {
    for (size_t i = 0; i < limbs; ++i) {
      wide[2 * i] = spread(limb(a[i] & limb(limb(~limb(0)) >> limb_bits / 2)));
      wide[2 * i + 1] = spread(limb(a[i] >> limb_bits / 2));
    }
  }

  // r = a polynomial of `limbs` limbs that is congruent to wide, which is destroyed.
  static void fold(limb* r, limb* wide) {
    for (size_t i = limbs; i-- != 0;) add_times_tail<spare_bits>(wide + i, wide[limbs + i]);
    Port::copy(r, wide, limbs);
  }

  // Makes what fold gave an element.
  static TINYLIMB_INLINE void trim(limb* r) {
    const limb excess = limb(r[limbs - 1] >> Field::m % limb_bits);
    r[limbs - 1] = limb(r[limbs - 1] & limb(~limb(0)) >> spare_bits);
    add_times_tail<0>(r, excess);
  }

  // r may be an input.
  static void add(limb* r, const limb* a, const limb* b) {
    for (size_t i = 0; i < limbs; ++i) r[i] = limb(a[i] ^ b[i]);
  }

 protected:
  // The limb past an element weighs z^spare_bits times the tail: the modulus less z^m.
  static constexpr unsigned spare_bits = limbs * limb_bits - Field::m;

 private:
  // r += x·z^Place.
  template <unsigned Place>
  static TINYLIMB_INLINE void add_at(limb* r, limb x) {
    constexpr unsigned whole = Place / limb_bits, rest = Place % limb_bits;
    r[whole] = limb(r[whole] ^ x << rest);
    if (rest != 0) r[whole + 1] = limb(r[whole + 1] ^ x >> (limb_bits - rest) % limb_bits);
  }

  template <unsigned Place>
  static TINYLIMB_INLINE void add_times_tail(limb* r, limb x) {
    add_at<Place>(r, x);
    add_at<Place + Field::k1>(r, x);
    if (Field::k2 != 0) add_at<Place + Field::k2>(r, x);
    if (Field::k3 != 0) add_at<Place + Field::k3>(r, x);
  }

  // Parts groups of 2·Step bits into groups of Step, with as many zeros after each.
  template <unsigned Step>
  static TINYLIMB_INLINE limb part(limb x) {
    constexpr limb groups = limb(limb(~limb(0)) / ((uint64_t(1) << Step) + 1U));
    return 4 * Step > limb_bits ? x : limb((x | x << Step % limb_bits) & groups);
  }

  static TINYLIMB_INLINE limb spread(limb half) { return part<1>(part<2>(part<4>(part<8>(part<16>(half))))); }
};

}  // namespace detail
}  // namespace tinylimb
