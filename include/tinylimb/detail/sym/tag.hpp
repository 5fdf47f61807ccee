// Comparing a MAC's tag.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

// `claimed` may be cut to its first 8 bytes or more. Wipes `expected`.
TINYLIMB_MUST_CHECK inline status check_tag(uint8_t* expected, size_t full_size, const uint8_t* claimed,
                                            size_t size) {
  const bool length_allowed = size >= 8 && size <= full_size;
  const auto equal = equal_bytes_mask(expected, claimed, length_allowed ? size : 0);
  wipe(expected, full_size);
  if (!length_allowed) return status::invalid_length;
  return reveal(equal) ? status::ok : status::invalid_signature;
}

}  // namespace detail
}  // namespace tinylimb
