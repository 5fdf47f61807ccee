#include "layout_file.hpp"

#include "limits.hpp"
#include "output.hpp"
#include "table.hpp"

namespace tinylimb::cli {
namespace {

constexpr const char* format_name = "tinylimb-layout";

host::field parse_field(const json& entry) {
  host::field field;
  field.name = entry.text_at("name");
  field.decimals = static_cast<unsigned>(entry.integer_at("decimals", 0, host::layout::max_decimals));
  const auto bound = [&](const char* member) {
    const std::string& written = entry.text_at(member);
    return located([&] { return cite(member); }, [&] { return host::parse_fixed(written, field.decimals); });
  };
  field.min = bound("min");
  field.max = bound("max");
  return field;
}

/// A field like `model` for each column that is not skipped.
std::vector<host::field> fields_of(const table& csv, const std::vector<std::string>& skip,
                                   host::field model) {
  std::vector<bool> skipped(csv.names().size());
  for (const std::string& name : skip) skipped[csv.column(name)] = true;
  std::vector<host::field> fields;
  for (size_t column = 0; column < skipped.size(); ++column) {
    if (skipped[column]) continue;
    model.name = csv.names()[column];
    const std::string place = "column " + std::to_string(column + 1);
    if (model.name.empty()) throw refusal(place + " has no name in the header; name it, or give --skip ''");
    if (csv.holds_text(column)) {
      throw refusal(place + " (" + cite(model.name) + ") holds text, not readings; leave it out with --skip");
    }
    fields.push_back(model);
  }
  return fields;
}

}  // namespace

host::layout parse_layout(const json& file) {
  const json* format = file.find("format");
  if (format == nullptr || format->text != format_name)
    throw refusal("not a layout; `tinylimb layout` writes one");
  if (file.integer_at("version", 0, INT64_MAX) != 1) {
    throw refusal("a layout of version " + cite(file.text_at("version")) +
                  ", which this release does not read");
  }
  const json& entries = file.at("fields");
  if (entries.type != json::array) throw refusal("the member 'fields' must be an array");
  std::vector<host::field> fields;
  fields.reserve(entries.items.size());
  for (const json& entry : entries.items) {
    fields.push_back(located([&] { return "field " + std::to_string(fields.size() + 1); },
                             [&] { return parse_field(entry); }));
  }
  return {std::move(fields), static_cast<uint32_t>(file.integer_at("max_count", 1, UINT32_MAX))};
}

std::string layout_text(const host::layout& layout) {
  std::string text = "{\n  \"format\": " + json_string(format_name) +
                     ",\n  \"version\": 1,\n  \"max_count\": " + std::to_string(layout.max_count()) +
                     ",\n  \"fields\": [";
  const char* gap = "\n";
  for (const host::field& field : layout.fields()) {
    text += std::exchange(gap, ",\n");
    text += "    {\"name\": " + json_string(field.name) +
            ", \"decimals\": " + std::to_string(field.decimals) +
            ", \"min\": " + host::format_fixed(field.min, field.decimals) +
            ", \"max\": " + host::format_fixed(field.max, field.decimals) + "}";
  }
  return text + "\n  ]\n}\n";
}

host::message_codec read_codec(const std::string& path, const detail::cipher_pointer& cipher) {
  input in = input::open(path);
  return within(in, [&] {
    return host::message_codec(cipher,
                               parse_layout(json::parse(read_text(in, limits::json_file_bytes, "a layout"))));
  });
}

int64_t parse_option(const std::string& name, const std::string& written, unsigned decimals) {
  try {
    return host::parse_fixed(written, decimals);
  } catch (const refusal& cause) {
    throw usage_error(name + ": " + cause.what());
  }
}

void run_layout(const options& given) {
  const host::field model{"", given.decimals, parse_option("--min", given.min, given.decimals),
                          parse_option("--max", given.max, given.decimals)};
  if (model.min > model.max) throw usage_error("--min is above --max");
  input in = input::open(given.file);
  const host::layout layout = within(in, [&] {
    return host::layout(fields_of(table(in, given.table), given.skip, model), given.max_count);
  });
  output(given.output).commit(layout_text(layout));
}

}  // namespace tinylimb::cli
