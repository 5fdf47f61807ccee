// Layouts as JSON: docs/formats/layout.md.
#pragma once

#include "../aggregate/layout.hpp"
#include "json.hpp"

namespace tinylimb::detail {

inline host::field field_from(const json& entry) {
  const std::string& name = entry.text_at("name");
  const auto decimals = static_cast<unsigned>(entry.integer_at("decimals", 0, host::layout::max_decimals));
  return {name, decimals, entry.fixed_at("min", decimals), entry.fixed_at("max", decimals)};
}

inline host::layout layout_from(const json& file) {
  const json* format = file.find("format");
  if (format == nullptr || format->text != "tinylimb-layout")
    throw host::refusal(status::invalid_layout, "not a layout; `tinylimb layout` writes one");
  if (file.integer_at("version", 0, INT64_MAX) != 1) {
    throw host::refusal(status::unsupported_version, "a layout of version " + cite(file.text_at("version")) +
                                                         ", which this release does not read");
  }
  const json& entries = file.at("fields");
  if (entries.type != json::array)
    throw host::refusal(status::invalid_layout, "the member 'fields' must be an array");
  std::vector<host::field> fields;
  fields.reserve(entries.items.size());
  for (const json& entry : entries.items) {
    fields.push_back(located([&] { return "field " + std::to_string(fields.size() + 1); },
                             [&] { return field_from(entry); }));
  }
  return {std::move(fields), static_cast<uint32_t>(file.integer_at("max_count", 1, UINT32_MAX))};
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

inline layout read_layout(std::string_view contents) {
  return detail::layout_from(detail::read_json(contents, "a layout"));
}

/// The bounds are exact decimals, which nlohmann/json could write only as floats or in quotes.
inline std::string write_layout(const layout& shape) {
  std::string text = "{\n  \"format\": \"tinylimb-layout\",\n  \"version\": 1,\n  \"max_count\": " +
                     std::to_string(shape.max_count()) + ",\n  \"fields\": [";
  const char* gap = "\n";
  for (const field& each : shape.fields()) {
    text += std::exchange(gap, ",\n");
    text += "    {\"name\": " + detail::json_string(each.name) +
            ", \"decimals\": " + std::to_string(each.decimals) +
            ", \"min\": " + format_fixed(each.min, each.decimals) +
            ", \"max\": " + format_fixed(each.max, each.decimals) + "}";
  }
  return text + "\n  ]\n}\n";
}

}  // namespace tinylimb::host
