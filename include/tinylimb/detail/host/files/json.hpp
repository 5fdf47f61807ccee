// JSON through nlohmann/json, within limits, and with numbers that keep their spelling.
#pragma once

#include <set>

#include <nlohmann/json.hpp>

#include "../../../host/text.hpp"

namespace tinylimb::host {
constexpr size_t max_json_file_size = size_t{4} << 20;
}  // namespace tinylimb::host

namespace tinylimb::detail {

struct json {
  enum kind { literal, number, string, array, object };

  kind type = literal;
  std::string name;         ///< If this is a member of an object.
  std::string text;         ///< Of a number or string.
  std::vector<json> items;  ///< Of an array or object.

  /// Null if there is no such member.
  const json* find(std::string_view member) const {
    for (const json& item : items) {
      if (item.name == member) return &item;
    }
    return nullptr;
  }

  /// These refuse a member that is missing or of another type. A number may be given in quotes.
  const json& at(std::string_view member) const {
    if (const json* found = find(member)) return *found;
    throw host::refusal(status::invalid_text, "the member " + cite(member) + " is missing");
  }

  const std::string& text_at(std::string_view member) const {
    const json& found = at(member);
    if (found.type == number || found.type == string) return found.text;
    throw host::refusal(status::invalid_text, "the member " + cite(member) + " must be a number or a string");
  }

  int64_t fixed_at(std::string_view member, unsigned decimals) const {
    const std::string& written = text_at(member);
    return located([&] { return cite(member); }, [&] { return host::parse_fixed(written, decimals); });
  }

  int64_t integer_at(std::string_view member, int64_t least, int64_t most) const {
    const int64_t value = fixed_at(member, 0);
    if (value >= least && value <= most) return value;
    throw host::refusal(status::out_of_range, cite(member) + " is " + cite(text_at(member)) +
                                                  ", outside the limits of " + std::to_string(least) +
                                                  " to " + std::to_string(most));
  }
};

/// Receives nlohmann's SAX events.
class json_builder {
 public:
  /// The parser refuses a number that its float cannot hold, so it gets the widest.
  using parser =
      nlohmann::basic_json<std::map, std::vector, std::string, bool, int64_t, uint64_t, long double>;

  json root;

  bool null() { return add(json::literal); }
  bool boolean(bool /*value*/) { return add(json::literal); }
  bool binary(const parser::binary_t& /*value*/) { return add(json::literal); }
  bool number_integer(int64_t value) { return add(json::number, std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return add(json::number, std::to_string(value)); }
  bool number_float(long double /*value*/, std::string spelling) {
    std::replace(spelling.begin(), spelling.end(), ',', '.');  // the parser puts in the locale's mark
    return add(json::number, spelling);
  }
  bool string(const std::string& value) { return add(json::string, value); }
  bool start_array(size_t /*size*/) { return open(json::array); }
  bool start_object(size_t /*size*/) { return open(json::object); }
  bool end_array() { return end_object(); }
  bool end_object() {
    open_.pop_back();
    return true;
  }

  bool key(const std::string& name) {
    if (!open_.back().names.insert(name).second) refuse("the member " + cite(name) + " appears twice");
    name_ = name;
    return true;
  }

  /// Keeps the line, column and cause, and drops the quoted token, which may be part of a private key.
  static bool parse_error(size_t offset, const std::string& /*token*/, const parser::exception& error) {
    const std::string_view what = error.what();
    const size_t place = what.find("line ");
    if (place == what.npos) refuse("byte " + std::to_string(offset) + ": the JSON number is too large");
    refuse("not valid JSON at " + std::string(what.substr(place, what.find("; last read") - place)));
  }

 private:
  static constexpr size_t max_depth = 32, max_values = 100000;

  struct container {
    json* value;
    std::set<std::string> names;
  };

  [[noreturn]] static void refuse(const std::string& words) {
    throw host::refusal(status::invalid_text, words);
  }

  bool add(json::kind type, const std::string& text = {}) {
    if (++values_ > max_values) refuse("over the limit of " + std::to_string(max_values) + " JSON values");
    newest_ = open_.empty() ? &root : &open_.back().value->items.emplace_back();
    *newest_ = {type, std::exchange(name_, {}), text, {}};
    return true;
  }

  bool open(json::kind type) {
    if (open_.size() == max_depth)
      refuse("JSON nested deeper than the limit of " + std::to_string(max_depth));
    add(type);
    open_.push_back({newest_, {}});
    return true;
  }

  std::vector<container> open_;
  json* newest_ = nullptr;
  std::string name_;
  size_t values_ = 0;
};

/// `what` is the kind of file, as in "a key".
inline void require_size(std::string_view contents, size_t limit, const std::string& what) {
  if (contents.size() <= limit) return;
  throw host::refusal(status::invalid_length,
                      "too large for " + what + ": the limit is " + std::to_string(limit) + " bytes");
}

/// Refuses bad syntax, a member named twice, and whatever is over the limits.
inline json read_json(std::string_view contents, const std::string& what) {
  require_size(contents, host::max_json_file_size, what);
  std::string text;
  for (host::text_decoder decoder; !contents.empty();) contents.remove_prefix(decoder.decode(text, contents));
  json_builder tree;
  json_builder::parser::sax_parse(host::to_utf8(text), &tree);
  return std::move(tree.root);
}

/// In quotes, and in printable ASCII, which no terminal obeys.
inline std::string json_string(const std::string& utf8) {
  try {
    return nlohmann::ordered_json(utf8).dump(-1, ' ', true);
  } catch (const nlohmann::ordered_json::type_error&) {
    throw host::refusal(status::invalid_text, "a name is not UTF-8");
  }
}

}  // namespace tinylimb::detail
