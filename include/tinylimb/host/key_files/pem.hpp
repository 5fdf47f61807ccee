// PEM (RFC 7468). Base64 is done by arithmetic, since a table would show a private key to the cache.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "der.hpp"

namespace tinylimb::detail::pem {

// The alphabet, as runs of consecutive characters.
struct run {
  unsigned first_character, first_value, length;
};
inline constexpr run alphabet[] = {{'A', 0, 26}, {'a', 26, 26}, {'0', 52, 10}, {'+', 62, 1}, {'/', 63, 1}};

// All ones if first ≤ x < first + length. All are bytes.
inline unsigned mask_if_within(unsigned x, unsigned first, unsigned length) {
  return portable<uint32_t>::mask_of(((first - 1 - x) & (x - first - length)) >> 8 & 1);
}

inline char character_for(unsigned value) {
  unsigned character = 0;
  for (const run& one : alphabet) {
    character |= (value - one.first_value + one.first_character) & mask_if_within(value, one.first_value, one.length);
  }
  return static_cast<char>(character);
}

// 64 for a character outside the alphabet.
inline unsigned value_of(unsigned char character) {
  unsigned value = 64;
  for (const run& one : alphabet) {
    value ^= ((character - one.first_character + one.first_value) ^ 64) & mask_if_within(character, one.first_character, one.length);
  }
  return value;
}

inline constexpr std::string_view begin_mark = "-----BEGIN ", end_mark = "-----END ", dashes = "-----";

inline std::string encode(std::string_view label, const der::bytes& data) {
  std::string text;
  text.reserve(2 * (data.size() + label.size()) + 64);  // so that no copy of a secret is left behind
  text.append(begin_mark).append(label).append(dashes);
  for (size_t at = 0; at < data.size(); at += 3) {
    if (at % 48 == 0) text += '\n';
    const size_t count = smaller(3, data.size() - at);
    const uint32_t group = get_big_endian<uint32_t>(&data[at], count) << 8 * (3 - count);
    for (size_t i = 0; i < 4; ++i) text += i <= count ? character_for(group >> (18 - 6 * i) & 63) : '=';
  }
  text.append("\n").append(end_mark).append(label).append(dashes).append("\n");
  return text;
}

struct block {
  std::string_view label, body;

  der::bytes decode() const {
    der::bytes data;
    unsigned pending = 0, pending_bits = 0, padding = 0;
    for (const char character : body) {
      const unsigned value = value_of(static_cast<unsigned char>(character));
      if (value < 64 && padding == 0) {
        pending = pending << 6 | value;
        pending_bits += 6;
        if (pending_bits >= 8) data.push_back(static_cast<uint8_t>(pending >> (pending_bits -= 8)));
      } else if (character == '=') {
        ++padding;
      } else if (std::string_view(" \t\r\n").find(character) == std::string_view::npos) {
        der::damaged("its PEM block is not base64");
      }
    }
    if (pending_bits == 6 || 2 * padding != pending_bits) der::damaged("its PEM block is cut short");
    return data;
  }
};

// Takes the next block, and the text before it, off the front of `text`.
inline std::optional<block> take_block(std::string_view& text) {
  const auto take_until = [&](std::string_view mark) -> std::optional<std::string_view> {
    const size_t at = text.find(mark);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view before = text.substr(0, at);
    text.remove_prefix(at + mark.size());
    return before;
  };
  if (!take_until(begin_mark)) return std::nullopt;
  const auto label = take_until(dashes), body = take_until(end_mark);
  if (!label || !body || take_until(dashes) != label) der::damaged("a PEM block has no END line to match its BEGIN line");
  return block{*label, *body};
}

}  // namespace tinylimb::detail::pem
