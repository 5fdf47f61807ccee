// Shifts of limb arrays, in place. Bits that leave the array are lost.
#pragma once

#include "limbs.hpp"

namespace tinylimb {
namespace detail {

// r <<= count if mask. The count is public and may pass the length.
template <class Limb>
TINYLIMB_CONSTEXPR void shift_left_masked(Limb* r, size_t n, size_t count, mask_for<Limb> mask) {
  constexpr unsigned width = 8 * sizeof(Limb);
  const size_t whole = count / width;
  const unsigned part = count % width;
  while (n-- != 0) {
    Limb word = n >= whole ? Limb(r[n - whole] << part) : Limb(0);
    if (part != 0 && n > whole) word = Limb(word | r[n - whole - 1] >> (width - part));
    r[n] = Limb(r[n] ^ ((r[n] ^ word) & mask));
  }
}

// r >>= count if mask, likewise.
template <class Limb>
TINYLIMB_CONSTEXPR void shift_right_masked(Limb* r, size_t n, size_t count, mask_for<Limb> mask) {
  constexpr unsigned width = 8 * sizeof(Limb);
  const size_t whole = count / width;
  const unsigned part = count % width;
  for (; n != 0; --n, ++r) {
    Limb word = whole < n ? Limb(r[whole] >> part) : Limb(0);
    if (part != 0 && whole < n - 1) word = Limb(word | r[whole + 1] << (width - part));
    *r = Limb(*r ^ ((*r ^ word) & mask));
  }
}

// r = a << count, for a count below the limb's width; returns the bits that leave. r may be a. The count is
// public, here and in the next, unless the port has a barrel shifter. The barrier keeps the shifts out of
// vectors, where Valgrind cannot follow a secret count.
template <class Port, class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR Limb shift_bits_left(Limb* r, const Limb* a, size_t n, unsigned count) {
  const Limb spilled = Port::shift_pair(Limb(0), a[n - 1], count);
  TINYLIMB_UNROLL
  for (size_t i = n - 1; i != 0; --i) r[i] = Port::barrier(Port::shift_pair(a[i], a[i - 1], count));
  r[0] = Limb(a[0] << count);
  return spilled;
}

template <class Port, class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void shift_bits_right(Limb* r, size_t n, unsigned count) {
  TINYLIMB_UNROLL
  for (size_t i = 1; i < n; ++i)
    r[i - 1] = Port::barrier(Limb(r[i - 1] >> count | r[i] << 1 << (8 * sizeof(Limb) - 1 - count)));
  r[n - 1] = Limb(r[n - 1] >> count);
}

// For a secret count below the public `limit`, which is at most the width of r: one masked pass for each of
// its bits. A barrel shifter does the bits within a limb in one.
template <class Port, class Limb>
void shift_left_secret(Limb* r, size_t n, size_t count, size_t limit) {
  if (Port::has_barrel_shifter) shift_bits_left<Port>(r, r, n, unsigned(count % Port::limb_bits));
  for (size_t step = 1; step < limit; step *= 2, count >>= 1) {
    if (Port::has_barrel_shifter && step < Port::limb_bits) continue;
    const mask_for<Limb> chosen = Port::mask_of(Limb(count & 1U));
    const size_t whole = step / Port::limb_bits;
    whole == 0 ? shift_left_masked(r, n, step, chosen) : Port::move_up_masked(r, n, whole, chosen);
  }
}

template <class Port, class Limb>
void shift_right_secret(Limb* r, size_t n, size_t count, size_t limit) {
  if (Port::has_barrel_shifter) shift_bits_right<Port>(r, n, unsigned(count % Port::limb_bits));
  for (size_t step = 1; step < limit; step *= 2, count >>= 1) {
    if (Port::has_barrel_shifter && step < Port::limb_bits) continue;
    const mask_for<Limb> chosen = Port::mask_of(Limb(count & 1U));
    const size_t whole = step / Port::limb_bits;
    whole == 0 ? shift_right_masked(r, n, step, chosen) : Port::move_down_masked(r, n, whole, chosen);
  }
}

}  // namespace detail
}  // namespace tinylimb
