// Decimal text to and from python-paillier's numbers, mantissa · 16^exponent.
#pragma once

#include <array>
#include <charconv>
#include <limits>

#include "../../../host/integer.hpp"
#include "../decimal.hpp"
#include "../keys/wide.hpp"

namespace tinylimb::host::phe {
/// In either direction.
constexpr int max_exponent = 1024;
}  // namespace tinylimb::host::phe

namespace tinylimb::detail::phe {

using host::phe::max_exponent;

constexpr int usual_exponent = -32;
constexpr long longest_digits = host::max_paillier_file_bits / 3;

/// A hexadecimal place is worth over 1.2 decimal ones. The last 18 of those are a guard: rounding errors,
/// even of 10^7 terms, leave ten 0s or 9s after a number of this many places.
inline long safe_places(int exponent) { return -exponent * 6L / 5 - 18; }

inline wide_integer power_of(wide_integer base, long exponent) {
  wide_integer result = 1;
  for (; exponent != 0; exponent /= 2, base *= base) {
    if (exponent % 2 != 0) result *= base;
  }
  return result;
}

inline bool fits_double(const wide_integer& mantissa) {
  constexpr size_t precision = std::numeric_limits<double>::digits;
  const size_t excess = std::max(mantissa.bit_length(), precision) - precision;
  return (mantissa >> excess << excess) == mantissa;
}

/// The shortest decimal that has the same nearest double, as Python prints it.
inline decimal as_float(const decimal& exact) {
  const std::string text = exact.text();
  double nearest = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), nearest).ec != std::errc()) return exact;
  std::array<char, 32> shortest{};
  std::to_chars(shortest.data(), shortest.data() + shortest.size() - 1, nearest);
  return decimal::parse(shortest.data()).value_or(exact);
}

struct number {
  bool negative;
  wide_integer mantissa;
  int exponent;
};

/// Without an exponent: 0 for an integer, else −32, or lower if the decimals need it. The result reads back
/// as `text`; where it would not, this refuses.
inline number parse_number(std::string_view text, std::optional<int> exponent) {
  const std::optional<decimal> value = decimal::parse(text);
  if (!value) throw host::refusal(status::invalid_text, cite(text) + " is not a number");
  int chosen = value->places() == 0 ? 0 : usual_exponent;
  while (chosen != 0 && chosen > -max_exponent && safe_places(chosen) < value->places()) --chosen;
  chosen = exponent.value_or(chosen);
  if (chosen > 0 || chosen < -max_exponent)
    throw host::refusal("the exponent is outside the limits of -" + std::to_string(max_exponent) + " to 0");
  if (value->magnitude() > longest_digits) throw host::refusal(status::out_of_range, "too large for the key");
  const auto too_fine = [&] {
    return host::refusal(status::invalid_text,
                         cite(text) + " has too many decimals for the exponent " + std::to_string(chosen));
  };
  if (value->places() > std::max(safe_places(-max_exponent), 0L)) throw too_fine();

  wide_integer scaled;
  require(from_decimal(scaled, ("0" + value->digits).c_str()));
  scaled = scaled * power_of(10, std::max(value->exponent, 0L)) << 4 * static_cast<size_t>(-chosen);
  const wide_integer divisor = power_of(10, value->places());
  const wide_integer mantissa = (scaled + (divisor >> 1)) / divisor;
  if (mantissa * divisor != scaled && value->places() > safe_places(chosen)) throw too_fine();
  return {value->negative, mantissa, chosen};
}

/// An integer is exact. So is a fraction, short of the digits that only its binary form gave it.
inline std::string number_text(const number& value) {
  const auto& [negative, mantissa, exponent] = value;
  decimal exact{negative,
                to_decimal(exponent >= 0 ? mantissa << 4 * static_cast<size_t>(exponent)
                                         : mantissa * power_of(625, -exponent)),
                std::min(4L * exponent, 0L)};
  exact.normalize();
  if (exact.places() == 0) return exact.text();
  if (fits_double(mantissa)) return as_float(exact).text();
  if (exact.places() <= safe_places(usual_exponent)) return exact.text();
  const decimal as_typed = exact.rounded(std::max(safe_places(exponent) + 10, 0L));
  if (as_typed.places() <= safe_places(exponent)) return as_typed.text();
  // A sum of floats. Python rounds it to one, but that must not cost an integer digit.
  return (exact.magnitude() < std::numeric_limits<double>::digits10 ? as_float(exact) : exact).text();
}

}  // namespace tinylimb::detail::phe
