#include "phe_number.hpp"

#include <array>
#include <charconv>
#include <limits>

#include <tinylimb/detail/host/decimal.hpp>

#include "errors.hpp"

namespace tinylimb::cli {
namespace {

using detail::decimal;

constexpr int usual_exponent = -32;

/// A hexadecimal place is worth over 1.2 decimal ones. The last 18 of those are a guard: rounding errors,
/// even of 10^7 terms, leave ten 0s or 9s after a number of this many places.
long safe_places(int exponent) { return -exponent * 6L / 5 - 18; }

wide power(wide base, long exponent) {
  wide result = 1;
  for (; exponent != 0; exponent /= 2, base *= base) {
    if (exponent % 2 != 0) result *= base;
  }
  return result;
}

bool fits_double(const wide& mantissa) {
  constexpr size_t precision = std::numeric_limits<double>::digits;
  const size_t excess = std::max(mantissa.bit_length(), precision) - precision;
  return (mantissa >> excess << excess) == mantissa;
}

/// The shortest decimal that has the same nearest double, as Python prints it.
decimal as_float(const decimal& exact) {
  const std::string text = exact.text();
  double nearest = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), nearest).ec != std::errc()) return exact;
  std::array<char, 32> shortest{};
  std::to_chars(shortest.data(), shortest.data() + shortest.size() - 1, nearest);
  return decimal::parse(shortest.data()).value_or(exact);
}

}  // namespace

phe_number phe_number::parse(const std::string& text, std::optional<int> exponent) {
  const std::optional<decimal> value = decimal::parse(text);
  if (!value) throw usage_error("--value: " + cite(text) + " is not a number");
  int chosen = value->places() == 0 ? 0 : usual_exponent;
  while (chosen != 0 && chosen > -limits::phe_exponent && safe_places(chosen) < value->places()) --chosen;
  chosen = exponent.value_or(chosen);
  if (value->magnitude() > limits::paillier_bits / 3) throw refusal("--value: too large for the key");
  const auto too_fine = [&] {
    return usage_error("--value: " + cite(text) + " has too many decimals for the exponent " +
                       std::to_string(chosen));
  };
  if (value->places() > std::max(safe_places(-limits::phe_exponent), 0L)) throw too_fine();

  wide scaled;
  detail::require(from_decimal(scaled, ("0" + value->digits).c_str()));
  scaled = scaled * power(10, std::max(value->exponent, 0L)) << 4 * static_cast<size_t>(-chosen);
  const wide divisor = power(10, value->places());
  const wide mantissa = (scaled + (divisor >> 1)) / divisor;
  if (mantissa * divisor != scaled && value->places() > safe_places(chosen)) throw too_fine();
  return {value->negative, mantissa, chosen};
}

std::string phe_number::text() const {
  decimal exact{negative,
                to_decimal(exponent >= 0 ? mantissa << 4 * static_cast<size_t>(exponent)
                                         : mantissa * power(625, -exponent)),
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

}  // namespace tinylimb::cli
