// The CRC-32 of zlib and Ethernet. It notices damage; it authenticates nothing.
#pragma once

#include "port.hpp"

namespace tinylimb {
namespace detail {

// Continues from `crc`, which is 0 at the start. Bit by bit: no table, and constant time.
inline uint32_t crc32(const uint8_t* data, size_t bytes, uint32_t crc = 0) {
  // In halves, since the chips' compilers make slow work of 32-bit shifts.
  using words = portable<uint16_t>;
  uint16_t low = uint16_t(~crc), high = uint16_t(~crc >> 16);
  for (size_t i = 0; i < bytes; ++i) {
    low ^= data[i];
    for (uint8_t step = 0; step < 8; ++step) {
      const words::mask is_odd = words::mask_of(low & 1U);
      low = uint16_t(low >> 1 ^ (words::mask_of(high & 1U) & 0x8000U) ^ (is_odd & 0x8320U));
      high = uint16_t(high >> 1 ^ (is_odd & 0xedb8U));
    }
  }
  return ~(uint32_t(high) << 16 | low);
}

}  // namespace detail
}  // namespace tinylimb
