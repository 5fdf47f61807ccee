// Integers and modular values with the standard library: strings, streams, std::hash and std::format. Only
// to_hex and to_decimal take constant time.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "../detail/host/number_streams.hpp"
#include "../modular.hpp"

#if __cplusplus >= 202002L && __has_include(<format>)
#include <version>
#ifdef __cpp_lib_format
#include "../detail/host/number_format.hpp"
#endif
#endif

namespace tinylimb {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template
#define TINYLIMB_TEXT(Integer)                                                        \
  template <size_t Bits, class Preset>                                                \
  std::string to_hex(const Integer<Bits, Preset>& x) {                                \
    char text[Integer<Bits, Preset>::hex_chars];                                      \
    detail::require_ok(to_hex(text, sizeof text, x));                                 \
    return text;                                                                      \
  }                                                                                   \
  template <size_t Bits, class Preset>                                                \
  std::string to_decimal(const Integer<Bits, Preset>& x) {                            \
    char text[Integer<Bits, Preset>::decimal_chars];                                  \
    detail::require_ok(to_decimal(text, sizeof text, x));                             \
    return text;                                                                      \
  }                                                                                   \
  template <class Char, class Traits, size_t Bits, class Preset>                      \
  std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, \
                                               const Integer<Bits, Preset>& x) {      \
    return detail::put_number(out, x);                                                \
  }                                                                                   \
  template <class Char, class Traits, size_t Bits, class Preset>                      \
  std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,  \
                                               Integer<Bits, Preset>& x) {            \
    return detail::get_number(in, x);                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
TINYLIMB_TEXT(integer)
TINYLIMB_TEXT(signed_integer)
#undef TINYLIMB_TEXT

// The least residue.
template <class Char, class Traits, class Binding>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const basic_modular<Binding>& x) {
  return out << x.value();
}

// Reads a number of either sign, of up to the bits of x's type, and reduces it by the modulus that x has. A
// failure, or an x that holds nothing, sets failbit and leaves x alone.
template <class Char, class Traits, class Binding>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                             basic_modular<Binding>& x) {
  signed_integer<Binding::bits + 1, typename Binding::preset> number;
  if (!x.has_value()) in.setstate(std::ios_base::failbit);
  if (in >> number) (x -= x) += number;
  return in;
}

}  // namespace tinylimb

template <size_t Bits, class Preset>
struct std::hash<tinylimb::integer<Bits, Preset>> {
  size_t operator()(const tinylimb::integer<Bits, Preset>& x) const noexcept {
    const auto& limbs = tinylimb::detail::access::inside(x);
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(limbs), sizeof limbs});
  }
};

template <size_t Bits, class Preset>
struct std::hash<tinylimb::signed_integer<Bits, Preset>> {
  size_t operator()(const tinylimb::signed_integer<Bits, Preset>& x) const noexcept {
    return std::hash<tinylimb::integer<Bits, Preset>>()(tinylimb::detail::access::inside(x));
  }
};

template <class Binding>
struct std::hash<tinylimb::basic_modular<Binding>> {
  size_t operator()(const tinylimb::basic_modular<Binding>& x) const noexcept {
    const auto& limbs = tinylimb::detail::access::inside(x).residue;
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(limbs), sizeof limbs});
  }
};

#ifdef __cpp_lib_format
template <size_t Bits, class Preset>
struct std::formatter<tinylimb::integer<Bits, Preset>> : tinylimb::detail::number_formatter {};

template <size_t Bits, class Preset>
struct std::formatter<tinylimb::signed_integer<Bits, Preset>> : tinylimb::detail::number_formatter {};

template <class Binding>
struct std::formatter<tinylimb::basic_modular<Binding>> : tinylimb::detail::number_formatter {
  template <class Context>
  auto format(const tinylimb::basic_modular<Binding>& x, Context& context) const {
    return number_formatter::format(x.value(), context);
  }
};
#endif
