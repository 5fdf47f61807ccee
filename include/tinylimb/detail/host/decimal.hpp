// Exact conversion between decimal text and fixed-point integers. No binary float is involved.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "refusal.hpp"

namespace tinylimb::detail {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The number ±digits · 10^exponent. `digits` has no zero at either end, and is empty for zero.
struct decimal {
  bool negative = false;
  std::string digits;
  long exponent = 0;

  /// Longer text is not a number; larger exponents are clamped, which leaves them out of every range.
  static constexpr long max_length = 1 << 14;
  static constexpr long max_exponent = 1 << 20;

  /// Reads [+-]digits[.digits][e[+-]digits], with a digit on at least one side of the point.
  static std::optional<decimal> parse(std::string_view text) {
    if (text.size() > max_length) return std::nullopt;
    const auto take = [&](std::string_view any_of) {
      const bool found = !text.empty() && any_of.find(text[0]) != std::string_view::npos;
      if (found) text.remove_prefix(1);
      return found;
    };
    const auto take_minus = [&] { return !take("+") && take("-"); };
    const auto take_digits = [&] {
      size_t length = 0;
      while (length < text.size() && is_digit(text[length])) ++length;
      const std::string_view run = text.substr(0, length);
      text.remove_prefix(length);
      return run;
    };

    decimal number;
    number.negative = take_minus();
    number.digits = take_digits();
    if (take(".")) {
      const std::string_view fraction = take_digits();
      number.digits += fraction;
      number.exponent = -static_cast<long>(fraction.size());
    }
    if (number.digits.empty()) return std::nullopt;
    if (take("eE")) {
      const bool downwards = take_minus();
      const std::string_view written = take_digits();
      if (written.empty()) return std::nullopt;
      long shift = 0;
      for (const char c : written) shift = std::min(shift * 10 + (c - '0'), max_exponent);
      number.exponent += downwards ? -shift : shift;
    }
    if (!text.empty()) return std::nullopt;
    number.normalize();
    return number;
  }

  void normalize() {
    for (; !digits.empty() && digits.back() == '0'; digits.pop_back()) ++exponent;
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) *this = {};
  }

  /// How many digits stand after the point.
  long places() const { return std::max(-exponent, 0L); }

  /// The least p with |number| < 10^p; 0 for zero.
  long magnitude() const { return static_cast<long>(digits.size()) + exponent; }

  /// The digit that counts 10^power.
  char digit(long power) const {
    return power >= exponent && power < magnitude() ? digits[static_cast<size_t>(magnitude() - 1 - power)]
                                                    : '0';
  }

  /// The nearest number of at most `kept_places` places; halves go away from zero.
  decimal rounded(long kept_places) const {
    if (places() <= kept_places) return *this;
    const auto kept = static_cast<size_t>(std::max(magnitude() + kept_places, 0L));
    decimal nearest{negative, "0" + digits.substr(0, kept), -kept_places};
    if (digit(-kept_places - 1) >= '5') {
      auto at = nearest.digits.rbegin();
      for (; *at == '9'; ++at) *at = '0';
      ++*at;
    }
    nearest.normalize();
    return nearest;
  }

  /// Plain notation, with zeros added up to `least_places` places.
  std::string text(long least_places = 0) const {
    std::string out = negative ? "-" : "";
    for (long power = std::max(magnitude(), 1L) - 1; power >= -std::max(places(), least_places); --power) {
      if (power == -1) out += '.';
      out += digit(power);
    }
    return out;
  }

  /// Whether this is a number of `real_places` places as a binary float prints it: 15 digits or more, and
  /// past those places a run of 0s or 9s, at least three long, that reaches the 12th digit.
  bool is_float_noise(long real_places) const {
    if (digits.size() < 15) return false;
    const long first = -real_places - 1;
    const long last = std::min(first - 2, std::max(magnitude(), 0L) - 12);
    const char filler = digit(first);
    for (long power = last; power < first; ++power) {
      if (digit(power) != filler) return false;
    }
    return filler == '0' || filler == '9';
  }
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// What to do with a value that has more decimals than are kept. Halves round away from zero.
enum class rounding { refuse, nearest };

/// Whether `text` is spelled as parse_fixed wants it, whatever its size.
inline bool is_decimal(std::string_view text) { return detail::decimal::parse(text).has_value(); }

/// `text` · 10^decimals, exactly. Takes "-1.25", "+5", ".5" and "1e3", and forgives float noise such as
/// "0.48200000000000004". Throws a refusal for anything else, and for a result beyond ±(2^63 − 1).
inline int64_t parse_fixed(std::string_view text, unsigned decimals, rounding extra = rounding::refuse) {
  const auto written = detail::decimal::parse(text);
  if (!written) throw refusal(status::invalid_text, cite(text) + " is not a number");
  const auto places = static_cast<long>(decimals);
  if (written->places() > places && extra == rounding::refuse && !written->is_float_noise(places)) {
    throw refusal(status::invalid_text,
                  cite(text) + " has more than " + std::to_string(decimals) + " decimals");
  }
  const detail::decimal number = written->rounded(places);
  int64_t units = 0;
  for (long power = number.magnitude() - 1; power >= -places; --power) {
    const int digit = number.digit(power) - '0';
    if (units > (INT64_MAX - digit) / 10)
      throw refusal(status::out_of_range, cite(text) + " is out of range");
    units = units * 10 + digit;
  }
  return number.negative ? -units : units;
}

/// `units` / 10^decimals with exactly that many decimals and a decimal point, whatever the locale.
inline std::string format_fixed(int64_t units, unsigned decimals) {
  const auto bits = static_cast<uint64_t>(units);
  const auto places = static_cast<long>(decimals);
  detail::decimal number{units < 0, std::to_string(units < 0 ? 0 - bits : bits), -places};
  number.normalize();
  return number.text(places);
}

}  // namespace tinylimb::host
