// The number that stands in a message for a sender's name: docs/formats/message.md.
#pragma once

#include <charconv>
#include <string_view>

#include "../../sym/sha256.hpp"

namespace tinylimb::host {

/// Decimal digits below 2^64 are the number itself. Any other UTF-8 is hashed, exactly as it is spelled.
inline uint64_t sender_number(std::string_view name) {
  uint64_t number = 0;
  const std::from_chars_result read = std::from_chars(name.data(), name.data() + name.size(), number);
  if (read.ec == std::errc() && read.ptr == name.data() + name.size()) return number;

  constexpr std::string_view label = "tinylimb sender 1\n";
  uint8_t digest[sha256::digest_size];
  sha256 hasher;
  hasher.update(label.data(), label.size());
  hasher.update(name.data(), name.size());
  hasher.finish(digest);
  return detail::get_big_endian<uint64_t>(digest);
}

}  // namespace tinylimb::host
