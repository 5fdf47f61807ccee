// Whole numbers in std::format, with the standard's specification for integers:
// [[fill]align][sign][#][0][width][L][b|B|d|o|x|X].
#pragma once

#include <format>
#include <locale>
#include <string_view>
#include <utility>

#include "number_text.hpp"

namespace tinylimb::detail {

class number_formatter {
 public:
  constexpr auto parse(std::format_parse_context& context) {
    auto at = context.begin();
    const auto take = [&](std::string_view any) {
      return at != context.end() && any.find(*at) != any.npos ? *at++ : '\0';
    };
    const auto take_number = [&] {
      size_t number = 0;
      while (const char digit = take("0123456789")) {
        if ((number = 10 * number + size_t(digit - '0')) > INT_MAX) throw std::format_error("too wide");
      }
      return number;
    };

    // A fill is one character of UTF-8.
    const std::string_view rest(at, context.end());
    size_t fill = 1;
    while (fill < rest.size() && (rest[fill] & 0xc0) == 0x80) ++fill;
    if (fill < rest.size() && rest[0] != '}' && std::string_view("<^>").find(rest[fill]) != rest.npos) {
      fill_ = rest.substr(0, fill);
      at += static_cast<std::ptrdiff_t>(fill);
    }
    align_ = take("<^>");
    sign_ = take("+- ");
    shows_base_ = take("#") != '\0';
    pads_with_zeros_ = take("0") != '\0' && align_ == '\0';
    is_width_an_argument_ = take("{") != '\0';
    if (is_width_an_argument_ && take("}") != '\0') {
      width_ = context.next_arg_id();
    } else if (width_ = take_number(); is_width_an_argument_) {
      context.check_arg_id(width_);
      if (take("}") == '\0') throw std::format_error("the width's brace is not closed");
    }
    uses_locale_ = take("L") != '\0';
    type_ = take("bBdoxX");
    if (at != context.end() && *at != '}') throw std::format_error("not a format for an integer");
    return at;
  }

  template <class Integer, class Context>
  auto format(const Integer& x, Context& context) const {
    const unsigned base = (type_ | 0x20) == 'b' ? 2 : type_ == 'o' ? 8 : (type_ | 0x20) == 'x' ? 16 : 10;
    std::string digits = digits_of(magnitude_of<typename whole<Integer>::preset>(x), base, type_ == 'X');
    if (uses_locale_) {
      const std::locale locale = context.locale();
      const auto& punctuation = std::use_facet<std::numpunct<char>>(locale);
      digits = grouped(digits, punctuation.grouping(), punctuation.thousands_sep());
    }
    std::string text = x < 0 ? "-" : sign_ == '+' ? "+" : sign_ == ' ' ? " " : "";
    if (shows_base_ && base != 10) text += base != 8 ? std::string{'0', type_} : x != 0 ? "0" : "";

    const size_t size = text.size() + digits.size();
    size_t padding = larger(is_width_an_argument_ ? width_from(context.arg(width_)) : width_, size) - size;
    if (pads_with_zeros_) text.append(std::exchange(padding, 0), '0');
    const size_t before = align_ == '<' ? 0 : align_ == '^' ? padding / 2 : padding;
    auto out = context.out();
    for (size_t i = 0; i < before; ++i) out = std::ranges::copy(fill_, out).out;
    out = std::ranges::copy(text + digits, out).out;
    for (size_t i = before; i < padding; ++i) out = std::ranges::copy(fill_, out).out;
    return out;
  }

 private:
  template <class Argument>
  static size_t width_from(Argument argument) {
    const auto as_width = [](auto value) -> size_t {
      if constexpr (is_integral<decltype(value)>::value) {
        if (std::in_range<int>(value) && std::cmp_greater_equal(value, 0)) return static_cast<size_t>(value);
      }
      throw std::format_error("a width is an integer, and not negative");
    };
    return std::visit_format_arg(as_width, argument);
  }

  std::string_view fill_ = " ";
  size_t width_ = 0;  // or the index of the argument that has it
  char align_ = '\0', sign_ = '\0', type_ = '\0';
  bool shows_base_ = false, pads_with_zeros_ = false, is_width_an_argument_ = false, uses_locale_ = false;
};

}  // namespace tinylimb::detail
