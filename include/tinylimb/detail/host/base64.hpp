// Base64 (RFC 4648) without padding. By arithmetic, since a table would show a private key to the cache.
#pragma once

#include <string>
#include <string_view>

#include "../core/bytes.hpp"

namespace tinylimb::detail {

class base64 {
 public:
  // The last two characters of the alphabet.
  constexpr base64(unsigned for_62, unsigned for_63)
      : runs_{{'A', 0, 26}, {'a', 26, 26}, {'0', 52, 10}, {for_62, 62, 1}, {for_63, 63, 1}} {}

  void append_encoded(std::string& text, const uint8_t* data, size_t size) const {
    unsigned held = 0, count = 0;
    for (size_t i = 0; i < size; ++i) {
      held = held << 8 | data[i];
      for (count += 8; count >= 6; count -= 6) text += character_for(held >> (count - 6) & 63);
    }
    if (count != 0) text += character_for(held << (6 - count) & 63);
  }

  // Passes over the `ignored` characters. False for any other outside the alphabet, or one left over.
  template <class Bytes>
  [[nodiscard]] bool append_decoded(Bytes& data, std::string_view text, std::string_view ignored = {}) const {
    unsigned held = 0, count = 0;
    for (const char character : text) {
      const unsigned value = value_of(static_cast<unsigned char>(character));
      if (declassify(value >> 6) != 0) {
        if (ignored.find(character) == std::string_view::npos) return false;
        continue;
      }
      held = held << 6 | value;
      for (count += 6; count >= 8; count -= 8) data.push_back(static_cast<uint8_t>(held >> (count - 8)));
    }
    return count != 6;
  }

 private:
  // Consecutive characters of the alphabet.
  struct run {
    unsigned first_character, first_value, length;
  };

  // All ones if first ≤ x < first + length. All are bytes.
  static unsigned mask_if_within(unsigned x, unsigned first, unsigned length) {
    return portable<uint32_t>::mask_of(((first - 1 - x) & (x - first - length)) >> 8 & 1);
  }

  char character_for(unsigned value) const {
    unsigned character = 0;
    for (const run& one : runs_) {
      character |= (value - one.first_value + one.first_character) &
                   mask_if_within(value, one.first_value, one.length);
    }
    return static_cast<char>(character);
  }

  // 64 for a character outside the alphabet.
  unsigned value_of(unsigned character) const {
    unsigned value = 64;
    for (const run& one : runs_) {
      value ^= ((character - one.first_character + one.first_value) ^ 64) &
               mask_if_within(character, one.first_character, one.length);
    }
    return value;
  }

  run runs_[5];
};

inline constexpr base64 base64_standard('+', '/'), base64_url('-', '_');

}  // namespace tinylimb::detail
