// The integers of key files and of python-paillier's numbers.
#pragma once

#include <vector>

#include <tinylimb/detail/host/aggregate/cipher.hpp>
#include <tinylimb/host/integer.hpp>

#include "limits.hpp"

namespace tinylimb::cli {

/// Holds n², and a plaintext times a power of 16 or of 625 for any exponent that is allowed.
using wide = integer<limits::paillier_bits + 10 * limits::phe_exponent>;

/// Big-endian.
using bytes = std::vector<uint8_t>;

inline wide to_integer(const bytes& big_endian) {
  wide value;
  detail::require(from_bytes(value, big_endian.data(), big_endian.size()));
  return value;
}

inline bytes to_big_endian(const wide& value) {
  bytes out((value.bit_length() + 7) / 8);
  detail::require(to_bytes(out.data(), out.size(), value));
  return out;
}

}  // namespace tinylimb::cli
