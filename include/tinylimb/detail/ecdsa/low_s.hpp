// Choosing the smaller of a signature's two spellings, (r, s) and (r, n − s). A signature is public, so this
// is not constant time. It works on bytes, and needs no workspace.
#pragma once

#include "../core/status.hpp"
#include "../ec/curve.hpp"

namespace tinylimb {
namespace detail {

enum class s_half : uint8_t { low, high, neither };

// Where s lies between 0 and n, both left out.
inline s_half half_of_s(const uint8_t* signature, byte_source parameters) {
  const curve_header curve = curve_header::of(parameters);
  const byte_source n = parameters + curve.offset_of(curve_header::n);
  const uint8_t* s = signature + 2 * length(curve.order_bytes);
  unsigned any = 0, carry = 0;
  bool is_below_n = false, twice_is_below_n = false;
  for (uint8_t i = 0; i < curve.order_bytes; ++i) {  // from the low end: the last difference decides
    const unsigned digit = *--s, twice = (digit << 1 | carry) & 0xffU, bound = read_byte(n + i);
    if (digit != bound) is_below_n = digit < bound;
    if (twice != bound) twice_is_below_n = twice < bound;
    carry = digit >> 7;
    any |= digit;
  }
  if (any == 0 || !is_below_n) return s_half::neither;
  return twice_is_below_n && carry == 0 ? s_half::low : s_half::high;
}

TINYLIMB_MUST_CHECK inline status lower_s(uint8_t* signature, byte_source parameters) {
  const s_half half = half_of_s(signature, parameters);
  if (half != s_half::high) return half == s_half::low ? status::ok : status::invalid_signature;
  const curve_header curve = curve_header::of(parameters);
  const byte_source n = parameters + curve.offset_of(curve_header::n);
  uint8_t* s = signature + 2 * length(curve.order_bytes);
  unsigned borrow = 0;
  for (uint8_t i = 0; i < curve.order_bytes; ++i) {
    const unsigned difference = unsigned(read_byte(n + i)) - *--s - borrow;
    *s = uint8_t(difference);
    borrow = difference >> 8 & 1U;
  }
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
