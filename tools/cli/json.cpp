#include "json.hpp"

#include <set>

#include <nlohmann/json.hpp>
#include <tinylimb/detail/host/decimal.hpp>

#include "errors.hpp"
#include "limits.hpp"

namespace tinylimb::cli {
namespace {

/// Receives nlohmann's SAX events.
class builder {
 public:
  json root;

  bool null() { return add(json::literal); }
  bool boolean(bool /*value*/) { return add(json::literal); }
  bool binary(const nlohmann::json::binary_t& /*value*/) { return add(json::literal); }
  bool number_integer(int64_t value) { return add(json::number, std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return add(json::number, std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& spelling) { return add(json::number, spelling); }
  bool string(const std::string& value) { return add(json::string, value); }
  bool start_array(size_t /*size*/) { return open(json::array); }
  bool start_object(size_t /*size*/) { return open(json::object); }
  bool end_array() { return close(); }
  bool end_object() { return close(); }

  bool key(const std::string& name) {
    if (!open_.back().names.insert(name).second) throw refusal("the member " + cite(name) + " appears twice");
    name_ = name;
    return true;
  }

  /// Keeps the line, column and cause, and drops the quoted token, which may be part of a private key.
  static bool parse_error(size_t offset, const std::string& /*token*/,
                          const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    const size_t place = what.find("line ");
    if (place == std::string_view::npos)
      throw refusal("byte " + std::to_string(offset) + ": the JSON number is too large");
    throw refusal("not valid JSON at " + std::string(what.substr(place, what.find("; last read") - place)));
  }

 private:
  struct container {
    json* value;
    std::set<std::string> names;
  };

  bool add(json::kind type, const std::string& text = {}) {
    if (++values_ > limits::json_values) {
      throw refusal("over the limit of " + std::to_string(limits::json_values) + " JSON values");
    }
    newest_ = open_.empty() ? &root : &open_.back().value->items.emplace_back();
    *newest_ = {type, std::exchange(name_, {}), text, {}};
    return true;
  }

  bool open(json::kind type) {
    if (open_.size() == limits::json_depth) {
      throw refusal("JSON nested deeper than the limit of " + std::to_string(limits::json_depth));
    }
    add(type);
    open_.push_back({newest_, {}});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::vector<container> open_;
  json* newest_ = nullptr;
  std::string name_;
  size_t values_ = 0;
};

}  // namespace

json json::parse(std::string_view utf8) {
  builder tree;
  nlohmann::json::sax_parse(utf8, &tree);
  return std::move(tree.root);
}

const json* json::find(std::string_view member) const {
  for (const json& item : items) {
    if (item.name == member) return &item;
  }
  return nullptr;
}

const json& json::at(std::string_view member) const {
  const json* found = find(member);
  if (found == nullptr) throw refusal("the member " + cite(member) + " is missing");
  return *found;
}

const std::string& json::text_at(std::string_view member) const {
  const json& found = at(member);
  if (found.type != number && found.type != string) {
    throw refusal("the member " + cite(member) + " must be a number or a string");
  }
  return found.text;
}

int64_t json::integer_at(std::string_view member, int64_t least, int64_t most) const {
  const std::string& written = text_at(member);
  const int64_t value = located([&] { return cite(member); }, [&] { return host::parse_fixed(written, 0); });
  if (value < least || value > most) {
    throw refusal(cite(member) + " is " + cite(written) + ", outside the limits of " + std::to_string(least) +
                  " to " + std::to_string(most));
  }
  return value;
}

}  // namespace tinylimb::cli
