// Shifts of limb arrays, in place. Bits that leave the array are lost.
#pragma once

#include "limbs.hpp"

namespace tinylimb {
namespace detail {

// r <<= count if mask. The count is public and may pass the length.
template <class Limb>
void shift_left_masked(Limb* r, size_t n, size_t count, mask_for<Limb> mask) {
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
void shift_right_masked(Limb* r, size_t n, size_t count, mask_for<Limb> mask) {
  constexpr unsigned width = 8 * sizeof(Limb);
  const size_t whole = count / width;
  const unsigned part = count % width;
  for (; n != 0; --n, ++r) {
    Limb word = whole < n ? Limb(r[whole] >> part) : Limb(0);
    if (part != 0 && whole < n - 1) word = Limb(word | r[whole + 1] << (width - part));
    *r = Limb(*r ^ ((*r ^ word) & mask));
  }
}

// For a secret count below the public `limit`: one masked pass for each of its bits.
template <class Port, class Limb>
void shift_left_secret(Limb* r, size_t n, size_t count, size_t limit) {
  for (size_t step = 1; step < limit; step *= 2, count >>= 1) {
    shift_left_masked(r, n, step, Port::mask_of(Limb(count & 1U)));
  }
}

template <class Port, class Limb>
void shift_right_secret(Limb* r, size_t n, size_t count, size_t limit) {
  for (size_t step = 1; step < limit; step *= 2, count >>= 1) {
    shift_right_masked(r, n, step, Port::mask_of(Limb(count & 1U)));
  }
}

}  // namespace detail
}  // namespace tinylimb
