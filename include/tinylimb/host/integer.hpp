// Integers as strings and on streams.
#pragma once

#include <ostream>
#include <string>

#include "../integer.hpp"

namespace tinylimb {

template <size_t Bits, class Preset>
std::string to_hex(const integer<Bits, Preset>& x) {
  char text[integer<Bits, Preset>::hex_chars];
  detail::require_ok(to_hex(text, sizeof text, x));
  return text;
}

template <size_t Bits, class Preset>
std::string to_decimal(const integer<Bits, Preset>& x) {
  char text[integer<Bits, Preset>::decimal_chars];
  detail::require_ok(to_decimal(text, sizeof text, x));
  return text;
}

// In decimal, or in hexadecimal after std::hex.
template <size_t Bits, class Preset>
std::ostream& operator<<(std::ostream& out, const integer<Bits, Preset>& x) {
  return out << ((out.flags() & std::ios_base::hex) != 0 ? to_hex(x) : to_decimal(x));
}

}  // namespace tinylimb
