// Generated C++ headers: docs/formats/header.md.
#pragma once

#include "../../../hash.hpp"
#include "../../../host/metering.hpp"
#include "flash_key.hpp"
#include "flash_object.hpp"
#include "json.hpp"

namespace tinylimb::detail::flash_header {

/// With nothing that ends a comment, or that makes a trigraph.
inline std::string for_comment(const std::string& name) {
  std::string text;
  for (const char c : json_string(name))
    text += c == '?' ? "\\u003f" : c == '*' ? "\\u002a" : std::string(1, c);
  return text;
}

inline std::string layout_part(const std::string& name, const host::any_key& key,
                               const host::layout& layout) {
  const size_t message_size = host::message_codec(key, layout).message_size();
  std::string text = "\n// Layout " + id_text(layout.id()) + ", for sums of up to " +
                     std::to_string(layout.max_count()) + ". Readings are integers, in this order:\n";
  size_t index = 0;
  for (const host::field& field : layout.fields()) {
    text += "//   [" + std::to_string(index++) + "] " + for_comment(field.name) + ": " +
            std::to_string(field.min) + " to " + std::to_string(field.max) + ", in units of " +
            host::format_fixed(1, field.decimals) + "\n";
  }
  const std::string fields = std::to_string(layout.fields().size());
  const host_adapter& adapter = *access::inside(key)->adapter;
  const size_t ciphertexts = adapter.facts.key_fields != 0 ? 1 : plaintexts_in(message_size, adapter);
  return text +
         flash_object(name + "_layout", "tinylimb::metering::layout<" + fields + ">",
                      access::inside(layout)) +
         "constexpr size_t " + name + "_fields = " + fields + ";\n" +                            //
         "constexpr size_t " + name + "_ciphertexts = " + std::to_string(ciphertexts) + ";\n" +  //
         alias(name + "_message", "tinylimb::metering::message<" + std::to_string(message_size) + ">");
}

}  // namespace tinylimb::detail::flash_header

namespace tinylimb::host {

/// Refuses with invalid_length too few table_bytes.
inline std::string write_header(const any_key& key, const header_options& wanted) {
  using namespace detail::flash_header;
  if (wanted.with_private) detail::require_private(key);
  const std::string layout_text = wanted.layout ? layout_part(wanted.name, key, *wanted.layout) : "";
  detail::flash_key stored =
      detail::visit_key(key, [&](const auto& held) { return detail::for_flash(held, wanted); });
  if (wanted.layout) stored.includes.emplace_back("metering.hpp");

  std::string text = "// Written by `tinylimb header`, format version 1. Do not edit.\n";
  text += (wanted.with_private ? "// PRIVATE KEY, to be kept secret: " : "// Public key: ") +
          key.description() + ".\n#pragma once\n\n";
  for (const std::string& header : stored.includes) text += "#include <tinylimb/" + header + ">\n";
  text +=
      "\n" + alias(wanted.name + "_type", stored.type) + alias(wanted.name + "_workspace", stored.workspace);
  if (!stored.blinder.empty()) text += alias(wanted.name + "_blinder", stored.blinder);
  text += "\n" + flash_object(wanted.name, stored.type, stored.record);
  if (const auto tables = stored.tables()) {
    text += "constexpr uint8_t tinylimb_tables(const " + wanted.name + "_record*) { return " +
            std::to_string(*tables) + "; }\n";
  }
  return text + layout_text;
}

}  // namespace tinylimb::host
