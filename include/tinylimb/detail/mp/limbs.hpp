// Tests, bits and shifts on limb arrays. Constant time, for public lengths and positions, unless marked.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
constexpr size_t limbs_for_bits(size_t bits) {
  return (bits + Port::limb_bits - 1) / Port::limb_bits;
}

// Limbs in a stored number of `bits`.
template <class Port>
constexpr size_t stored_limbs(size_t bits) {
  return stored_bytes(bits) / sizeof(typename Port::limb);
}

template <class Port, class Limb>
void set_limb(Limb* r, size_t n, typename Port::limb value) {
  Port::zero(r, n);
  r[0] = value;
}

// n may be 0.
template <class Port, class Limb>
TINYLIMB_CONSTEXPR mask_for<Limb> zero_mask(const Limb* a, size_t n) {
  Limb any = 0;
  for (size_t i = 0; i < n; ++i) any = Limb(any | a[i]);
  return Port::mask_if_zero(any);
}

template <class Port, class Limb>
mask_for<Limb> one_mask(const Limb* a, size_t n) {
  return Port::mask_if_zero(Limb(a[0] ^ 1U)) & zero_mask<Port>(a + 1, n - 1);
}

template <class Port, class Limb>
TINYLIMB_CONSTEXPR mask_for<Limb> equal_mask(const Limb* a, const Limb* b, size_t n) {
  Limb any = 0;
  for (size_t i = 0; i < n; ++i) any = Limb(any | (a[i] ^ b[i]));
  return Port::mask_if_zero(any);
}

// Set if a < b.
template <class Port, class Limb>
TINYLIMB_CONSTEXPR mask_for<Limb> less_mask(const Limb* a, const Limb* b, size_t n) {
  using wide = typename Port::wide;
  Limb borrow = 0;
  for (size_t i = 0; i < n; ++i) {
    borrow = Limb(Port::barrier(Port::high(wide(wide(a[i]) - b[i] - borrow))) & 1U);
  }
  return Port::mask_of(borrow);
}

template <class Limb>
TINYLIMB_CONSTEXPR Limb bit_at(const Limb* a, size_t position) {
  return Limb(a[position / (8 * sizeof(Limb))] >> position % (8 * sizeof(Limb)) & 1);
}

template <class Limb>
void set_bit(Limb* r, size_t position) {
  Limb& word = r[position / (8 * sizeof(Limb))];
  word = Limb(word | Limb(1) << position % (8 * sizeof(Limb)));
}

// Gathers `count` < 16 bits, `stride` apart, from `first` up. Positions from `bits` on read as zero.
template <class Limb>
size_t gather_bits(const Limb* a, size_t bits, size_t first, unsigned count, size_t stride = 1) {
  size_t gathered = 0;
  for (unsigned i = 0; i < count && first < bits; ++i, first += stride) {
    gathered |= static_cast<size_t>(bit_at(a, first)) << i;
  }
  return gathered;
}

// Clears every bit from `bits` on.
template <class Limb>
TINYLIMB_CONSTEXPR void keep_low_bits(Limb* r, size_t n, size_t bits) {
  size_t i = bits / (8 * sizeof(Limb));
  if (i >= n) return;
  r[i] = Limb(r[i] & ((Limb(1) << bits % (8 * sizeof(Limb))) - 1));
  while (++i < n) r[i] = 0;
}

// Counted without a branch, so that a caller can reveal the length of a secret and nothing else.
template <class Port, class Limb>
TINYLIMB_CONSTEXPR size_t bit_length(const Limb* a, size_t n) {
  size_t bits = 0;
  Limb top = 0;  // the highest limb that is not zero
  mask_for<Limb> seen = Port::mask::never;
  while (n-- != 0) {
    bits += Port::barrier(Limb(seen & Port::limb_bits));
    top = Limb(top | (a[n] & ~seen));
    seen |= Port::mask_if_less(Limb(0), a[n]);
  }
  return bits + Port::word_length(top);
}

// The zeros below the lowest bit that is set in a or b, or all of them.
template <class Port, class Limb>
TINYLIMB_CONSTEXPR size_t common_trailing_zeros(const Limb* a, const Limb* b, size_t n) {
  size_t zeros = 0;
  Limb low = 0;  // the lowest limb that is not zero
  mask_for<Limb> seen = Port::mask::never;
  for (size_t i = 0; i < n; ++i) {
    low = Limb(low | ((a[i] | b[i]) & ~seen));
    seen = ~Port::mask_if_zero(low);
    zeros += size_t(Port::barrier(Limb(~seen & Port::limb_bits)));
  }
  return zeros + Port::word_length(Limb(~low & Limb(low - 1U) & seen));
}

// Adds neighbouring bits, then pairs, and so on: a compiler's helper would use a table.
template <class Limb>
TINYLIMB_CONSTEXPR size_t count_ones(const Limb* a, size_t n) {
  constexpr Limb all = Limb(~Limb(0)), bits = all / 3, pairs = all / 5, nibbles = all / 17;
  size_t ones = 0;
  for (size_t i = 0; i < n; ++i) {
    Limb sums = Limb(a[i] - (a[i] >> 1 & bits));
    sums = Limb((sums & pairs) + (sums >> 2 & pairs));
    sums = Limb((sums + (sums >> 4)) & nibbles);
    for (unsigned span = 8; span < 8 * sizeof(Limb); span *= 2) sums = Limb(sums + (sums >> span));
    ones += uint8_t(sums);
  }
  return ones;
}

// The limbs in a, without its leading zeros.
template <class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR size_t limb_length_vartime(const Limb* a, size_t n) {
  while (n != 0 && a[n - 1] == 0) --n;
  return n;
}

// r = (top_bit·R + r) / 2; returns the bit that falls out.
template <class Limb>
Limb halve(Limb* r, size_t n, Limb top_bit) {
  while (n-- != 0) {
    const Limb word = r[n];
    r[n] = Limb(word >> 1 | top_bit << (8 * sizeof(Limb) - 1));
    top_bit = Limb(word & 1U);
  }
  return top_bit;
}

}  // namespace detail
}  // namespace tinylimb
