// Decimal text to and from python-paillier's numbers, mantissa · 16^exponent.
#pragma once

#include <optional>
#include <string>

#include "wide.hpp"

namespace tinylimb::cli {

struct phe_number {
  bool negative;
  wide mantissa;
  int exponent;

  /// Without an exponent: 0 for an integer, else −32, or lower if the decimals need it. The result reads
  /// back as `text`; where it would not, this throws a usage_error.
  static phe_number parse(const std::string& text, std::optional<int> exponent);

  /// An integer is exact. So is a fraction, short of the digits that only its binary form gave it.
  std::string text() const;
};

}  // namespace tinylimb::cli
