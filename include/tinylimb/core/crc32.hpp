// The CRC-32 of zlib and Ethernet. It notices damage; it authenticates nothing.
#pragma once

#include "port.hpp"

namespace tinylimb {
namespace detail {

// Continues from `crc`, which is 0 at the start. Bit by bit: no table, and constant time.
inline uint32_t crc32(const uint8_t* data, size_t bytes, uint32_t crc = 0) {
  crc = ~crc;
  for (size_t i = 0; i < bytes; ++i) {
    crc ^= data[i];
    for (uint8_t step = 0; step < 8; ++step) {
      const uint32_t mask = portable<uint16_t>::mask_of(crc & 1U);
      crc = crc >> 1 ^ ((mask & 0xedb8U) << 16 | (mask & 0x8320U));
    }
  }
  return ~crc;
}

}  // namespace detail
}  // namespace tinylimb
