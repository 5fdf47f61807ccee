// Numbers as the host's keys give them: big-endian bytes without leading zeros. Their length is public.
#pragma once

#include <algorithm>
#include <vector>

#include "../mp/limbs.hpp"

namespace tinylimb::detail {

template <class Bytes>
Bytes trimmed(const Bytes& number) {
  return Bytes(std::find_if(number.begin(), number.end(), [](uint8_t byte) { return byte != 0; }),
               number.end());
}

// From a number of a record. It is copied once, so a caller who wipes the result has wiped it all.
inline std::vector<uint8_t> trimmed_stored(byte_source from, size_t width) {
  while (width != 0 && read_byte(from + (width - 1)) == 0) --width;
  std::vector<uint8_t> number(width);
  for (size_t i = 0; i < width; ++i) number[width - 1 - i] = read_byte(from + i);
  return number;
}

template <class Bytes>
size_t trimmed_bits(const Bytes& number) {
  return number.empty() ? 0 : 8 * (number.size() - 1) + bit_length<portable<uint8_t>>(number.data(), 1);
}

}  // namespace tinylimb::detail
