// The frame of a bundle, which knows the lengths of its records and nothing else of them:
// docs/formats/bundle.md.
#pragma once

#include "../core/crc32.hpp"
#include "../core/record.hpp"
#include "../core/workspace.hpp"

namespace tinylimb {
namespace detail {

// Bytes that may be more than a size_t can count.
struct stored_span {
  byte_source start;
  uint32_t size;

  byte_source at(uint32_t offset) const {
    return start.entry(static_cast<size_t>(offset >> 8), 256) + static_cast<uint8_t>(offset);
  }

  // Gives it all to take(bytes, count) in pieces, and wipes the last, since a bundle may hold a private key.
  template <class Take>
  TINYLIMB_MUST_CHECK status feed(progress& watch, const Take& take) const {
    uint8_t piece[32];
    byte_source next = start;
    for (uint32_t left = size; left != 0 && !watch.cancelled();) {
      const size_t count = left < sizeof piece ? static_cast<size_t>(left) : sizeof piece;
      watch.tick();
      read_bytes(piece, next, count);
      take(piece, count);
      next = next + count;
      left -= static_cast<uint32_t>(count);
    }
    wipe(piece, sizeof piece);
    return watch.outcome();
  }
};

struct bundle_frame {
  enum : uint8_t { magic_0 = 0x9d, magic_1 = 'B', version = 1, holds_private_key = 1 };
  enum offset : uint8_t {
    at_version = 2,
    at_flags = 3,
    at_key_size = 4,
    at_layout_size = 8,
    at_message_size = 12
  };
  static constexpr uint8_t header_bytes = 16, checksum_bytes = 4;
  static constexpr uint32_t max_record_bytes = UINT32_C(1) << 25;

  // The layout starts at a multiple of 8.
  static constexpr uint32_t padded(uint32_t bytes) { return (bytes + 7) & ~UINT32_C(7); }

  // Finds the parts. Nothing is known to be true until check() has passed.
  TINYLIMB_MUST_CHECK status read(byte_source start, uint32_t capacity) {
    uint8_t header[header_bytes];
    if (capacity < header_bytes) return status::invalid_length;
    read_bytes(header, start, sizeof header);
    if (header[0] != magic_0 || header[1] != magic_1) return status::damaged_message;
    if (header[at_version] != version) return status::unsupported_version;
    key.size = get_big_endian<uint32_t>(header + at_key_size);
    layout.size = get_big_endian<uint32_t>(header + at_layout_size);
    message_size = get_big_endian<uint32_t>(header + at_message_size);
    is_private = header[at_flags] == holds_private_key;
    if (header[at_flags] > holds_private_key || (key.size | layout.size) >= max_record_bytes)
      return status::damaged_message;
    const uint32_t layout_at = header_bytes + padded(key.size);
    whole = {start, layout_at + layout.size + checksum_bytes};
    if (whole.size > capacity) return status::invalid_length;
    key.start = start + header_bytes;
    layout.start = whole.at(layout_at);
    return status::ok;
  }

  // The CRC-32 of any bytes that end with their own, little-endian, is this constant.
  TINYLIMB_MUST_CHECK status check(progress& watch) const {
    uint32_t crc = 0;
    TINYLIMB_TRY(
        whole.feed(watch, [&](const uint8_t* bytes, size_t count) { crc = crc32(bytes, count, crc); }));
    return declassify(crc) == UINT32_C(0x2144df1c) ? status::ok : status::damaged_message;
  }

  stored_span whole, key, layout;
  uint32_t message_size;  // 0 with no layout
  bool is_private;
};

}  // namespace detail
}  // namespace tinylimb
