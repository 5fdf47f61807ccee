// The integers of key files and of python-paillier's numbers.
#pragma once

#include <vector>

#include "../../../integer.hpp"
#include "../refusal.hpp"

namespace tinylimb::host {
/// The sizes of modulus that a key file may hold.
constexpr unsigned min_paillier_file_bits = 256, max_paillier_file_bits = 8192;
}  // namespace tinylimb::host

namespace tinylimb::detail {

/// Holds the square of such a modulus, any that a paillier_key takes, and a plaintext times 16^1024 or
/// 625^1024.
using wide_integer = integer<host::max_paillier_file_bits + 10 * 1024>;

inline wide_integer to_wide(const std::vector<uint8_t>& big_endian) {
  wide_integer value;
  require(from_bytes(value, big_endian.data(), big_endian.size()));
  return value;
}

inline std::vector<uint8_t> big_endian_of(const wide_integer& value) {
  std::vector<uint8_t> out((value.bit_length() + 7) / 8);
  require(to_bytes(out.data(), out.size(), value));
  return out;
}

/// Rounded down.
inline wide_integer square_root_vartime(wide_integer rest) {
  wide_integer root;
  for (wide_integer bit = wide_integer(1) << (rest.bit_length() / 2 * 2); bit; bit >>= 2) {
    const wide_integer trial = root + bit;
    root >>= 1;
    if (rest < trial) continue;
    rest -= trial;
    root += bit;
  }
  return root;
}

}  // namespace tinylimb::detail
