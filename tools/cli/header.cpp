// Generated C++ headers: docs/formats/header.md.
#include <algorithm>
#include <array>

#include "key.hpp"
#include "layout_file.hpp"
#include "output.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

/// C++ keywords, and the names that the generated header or a program's start needs for itself.
constexpr std::string_view taken_names =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t"
    " class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float for friend"
    " goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq main NULL size_t std tinylimb uint8_t ";

void require_identifier(const std::string& name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_allowed = [&](char c) { return is_letter(c) || detail::is_digit(c) || c == '_'; };
  if (name.empty() || !is_letter(name[0]) || !std::all_of(name.begin(), name.end(), is_allowed) ||
      taken_names.find(' ' + name + ' ') != std::string_view::npos) {
    throw usage_error("--name: " + cite(name) + " is not a free C++ identifier");
  }
}

std::string alias(const std::string& name, const std::string& type) {
  return "using " + name + " = " + type + ";\n";
}

/// Declares `name` as a `type` whose record stays in flash.
std::string in_flash(const std::string& name, const std::string& type, const std::vector<uint8_t>& record) {
  std::string text = "struct " + name + "_record {\n  static tinylimb::flash_bytes locate() {\n" +
                     "    static const uint8_t bytes[] TINYLIMB_FLASH = {";
  for (size_t i = 0; i < record.size(); ++i) {
    std::array<char, 8> byte{};
    std::snprintf(byte.data(), byte.size(), "0x%02x,", record[i]);
    text += i % 16 == 0 ? "\n        " : " ";
    text += byte.data();
  }
  return text + "\n    };\n    return TINYLIMB_LOCATE(bytes);\n  }\n};\n" + "constexpr tinylimb::in_flash<" +
         type + ", " + name + "_record> " + name + "{};\n";
}

std::string layout_part(const std::string& name, const host::message_codec& codec,
                        const detail::cipher_facts& key) {
  const host::layout& layout = codec.layout();
  std::string text = "\n// Layout " + detail::id_text(layout.id()) + ", for sums of up to " +
                     std::to_string(layout.max_count()) + ". Readings are integers, in this order:\n";
  size_t index = 0;
  for (const host::field& field : layout.fields()) {
    text += "//   [" + std::to_string(index++) + "] " + json_string(field.name) + ": " +
            std::to_string(field.min) + " to " + std::to_string(field.max) + ", in units of " +
            host::format_fixed(1, field.decimals) + "\n";
  }
  const std::string fields = std::to_string(layout.fields().size());
  const size_t ciphertexts = (codec.message_size() - detail::message_format::overhead) / key.ciphertext_bytes;
  return text +
         in_flash(name + "_layout", "tinylimb::metering::layout<" + fields + ">",
                  detail::access::inside(layout)) +
         "constexpr size_t " + name + "_fields = " + fields + ";\n" +                            //
         "constexpr size_t " + name + "_ciphertexts = " + std::to_string(ciphertexts) + ";\n" +  //
         alias(name + "_message",
               "tinylimb::metering::message<" + std::to_string(codec.message_size()) + ">");
}

}  // namespace

void run_header(const options& given) {
  require_identifier(given.name);
  const key_file key(given.key);
  if (given.with_private) key.require_private();
  output out(given.output, given.with_private ? output::secret : output::open);

  std::string layout;
  if (!given.layout.empty()) {
    const detail::cipher_pointer cipher = key.cipher();
    layout = layout_part(given.name, read_codec(given.layout, cipher), cipher->facts);
  }
  flash_key stored = located(
      [&] { return key.name(); },
      [&] {
        return key->for_flash({given.table_bytes.value_or(16384), given.with_private, !layout.empty()});
      });
  if (!layout.empty()) stored.includes.emplace_back("metering.hpp");

  out.write("// Written by `tinylimb header`, format version 1. Do not edit.\n");
  out.write((given.with_private ? "// PRIVATE KEY, to be kept secret: " : "// Public key: ") +
            key->description() + ".\n");
  out.write("#pragma once\n\n");
  for (const std::string& header : stored.includes) out.write("#include <tinylimb/" + header + ">\n");
  out.write("\n" + alias(given.name + "_type", stored.type) +
            alias(given.name + "_workspace", stored.workspace));
  if (!stored.blinder.empty()) out.write(alias(given.name + "_blinder", stored.blinder));
  out.commit("\n" + in_flash(given.name, stored.type, stored.record) + layout);
}

}  // namespace tinylimb::cli
