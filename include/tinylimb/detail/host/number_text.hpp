// Whole numbers as the pieces of text that streams and std::format put together. Variable time.
#pragma once

#include <algorithm>
#include <climits>
#include <string>

#include "../../signed_integer.hpp"

namespace tinylimb::detail {

/// In base 2, 8, 10 or 16.
template <size_t Bits, class Preset>
std::string digits_of(const integer<Bits, Preset>& x, unsigned base, bool upper_case = false) {
  if (base == 10) {
    char text[integer<Bits, Preset>::decimal_chars];
    require_ok(to_decimal(text, sizeof text, x));
    return text;
  }
  const unsigned width = base == 2 ? 1 : base == 8 ? 3 : 4;
  std::string text;
  for (size_t count = larger(1, (x.bit_length() + width - 1) / width); count-- != 0;) {
    const size_t digit = gather_bits(access::inside(x), Bits, count * width, width);
    text += (upper_case ? "0123456789ABCDEF" : "0123456789abcdef")[digit];
  }
  return text;
}

/// How many digits group `index`, from the right, has under a std::numpunct's grouping; 0 for no limit.
inline size_t group_size(const std::string& grouping, size_t index) {
  const char size = grouping.empty() ? '\0' : grouping[std::min(index, grouping.size() - 1)];
  return size <= 0 || size == CHAR_MAX ? 0 : static_cast<size_t>(size);
}

template <class Char>
std::basic_string<Char> grouped(std::basic_string<Char> digits, const std::string& grouping, Char separator) {
  for (size_t index = 0, left = digits.size();; ++index) {
    const size_t size = group_size(grouping, index);
    if (size == 0 || size >= left) return digits;
    digits.insert(left -= size, 1, separator);
  }
}

}  // namespace tinylimb::detail
