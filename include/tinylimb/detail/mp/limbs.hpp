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
mask_for<Limb> zero_mask(const Limb* a, size_t n) {
  Limb any = 0;
  for (size_t i = 0; i < n; ++i) any = Limb(any | a[i]);
  return Port::mask_if_zero(any);
}

template <class Port, class Limb>
mask_for<Limb> one_mask(const Limb* a, size_t n) {
  return Port::mask_if_zero(Limb(a[0] ^ 1U)) & zero_mask<Port>(a + 1, n - 1);
}

template <class Port, class Limb>
mask_for<Limb> equal_mask(const Limb* a, const Limb* b, size_t n) {
  Limb any = 0;
  for (size_t i = 0; i < n; ++i) any = Limb(any | (a[i] ^ b[i]));
  return Port::mask_if_zero(any);
}

// Set if a < b.
template <class Port, class Limb>
mask_for<Limb> less_mask(const Limb* a, const Limb* b, size_t n) {
  using wide = typename Port::wide;
  Limb borrow = 0;
  for (size_t i = 0; i < n; ++i) {
    borrow = Limb(Port::barrier(Port::high(wide(wide(a[i]) - b[i] - borrow))) & 1U);
  }
  return Port::mask_of(borrow);
}

template <class Limb>
Limb bit_at(const Limb* a, size_t position) {
  return Limb(a[position / (8 * sizeof(Limb))] >> position % (8 * sizeof(Limb)) & 1U);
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
void keep_low_bits(Limb* r, size_t n, size_t bits) {
  size_t i = bits / (8 * sizeof(Limb));
  if (i >= n) return;
  r[i] = Limb(r[i] & ((Limb(1) << bits % (8 * sizeof(Limb))) - 1U));
  while (++i < n) r[i] = 0;
}

// Counted without a branch, so that a caller can reveal the length of a secret and nothing else.
template <class Port, class Limb>
size_t bit_length(const Limb* a, size_t n) {
  size_t bits = 0;
  Limb top = 0;  // the highest limb that is not zero
  mask_for<Limb> seen = Port::mask::never;
  while (n-- != 0) {
    bits += Port::barrier(Limb(seen & Port::limb_bits));
    top = Limb(top | (a[n] & ~seen));
    seen = ~Port::mask_if_zero(top);
  }
  for (unsigned i = 0; i < Port::limb_bits; ++i, top = Limb(top >> 1)) {
    bits += Port::barrier(bit_of(~Port::mask_if_zero(top)));
  }
  return bits;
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
