// Arithmetic on public lengths that calls no compiler helper. On the chips a plain `*` links one whose time
// varies, or uses the shared multiplier.
#pragma once

#include "config.hpp"

namespace tinylimb {
namespace detail {

// Hides a length or a pointer from the optimiser. Where the CPU cannot multiply, clang makes a call of the
// helper out of 3·n, even written as n + 2·n, and out of the sum that a loop of equal steps ends with.
template <class Type>
TINYLIMB_INLINE Type opaque(Type value) {
#if defined(__MSP430__) || defined(TINYLIMB_NO_MULTIPLIER)
  if (!__builtin_constant_p(value)) __asm__("" : "+r"(value));
#endif
  return value;
}

// a·b by shifts and adds, in a time that depends on b alone.
inline size_t times(size_t a, size_t b) {
  size_t product = 0;
  for (; b != 0; b >>= 1, a <<= 1) {
    if (b & 1) product = opaque(product + a);
  }
  return product;
}

// A count of limbs or bytes that is safe to multiply: `3 * length(n)`, `table + index * length(n)`. It stands
// wherever a size_t does. A product takes a time that depends on its length alone, so the other factor may be
// a secret index.
enum length : size_t {};

template <class Count>
TINYLIMB_INLINE length operator*(Count count, length n) {
  const size_t factor = static_cast<size_t>(count), each = n;
  if (sizeof(size_t) > 4) return length(factor * each);
  if (!__builtin_constant_p(factor) || factor > 15) return length(times(factor, each));
  const size_t low = (factor & 1 ? each : 0) + (factor & 2 ? opaque(2 * each) : 0);
  return length(low + (factor & 4 ? opaque(4 * each) : 0) + (factor & 8 ? opaque(8 * each) : 0));
}

// `limbs` further on, for a pointer that steps through equal parts.
template <class Limb>
TINYLIMB_INLINE Limb* past(Limb* start, size_t limbs) {
  return opaque(start + limbs);
}

}  // namespace detail
}  // namespace tinylimb
