#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tinylimb::cli {

/// A JSON value whose numbers keep their spelling, so that decimals and long integers stay exact.
struct json {
  enum kind { literal, number, string, array, object };

  kind type = literal;
  std::string name;         ///< If this is a member of an object.
  std::string text;         ///< Of a number or string.
  std::vector<json> items;  ///< Of an array or object.

  /// Refuses bad syntax, a member named twice, and whatever is over the limits.
  static json parse(std::string_view utf8);

  /// Null if there is no such member.
  const json* find(std::string_view member) const;

  /// These refuse a member that is missing or of another type. A number may be given in quotes.
  const json& at(std::string_view member) const;
  const std::string& text_at(std::string_view member) const;
  int64_t integer_at(std::string_view member, int64_t least, int64_t most) const;
};

}  // namespace tinylimb::cli
