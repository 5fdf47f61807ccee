// The declarations of a generated C++ header.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "../../../hash.hpp"
#include "../../core/record.hpp"

namespace tinylimb::detail::flash_header {

inline std::string alias(const std::string& name, const std::string& type) {
  return "using " + name + " = " + type + ";\n";
}

/// What a compiler with a 16-bit size_t takes.
constexpr size_t longest_array = 32767;

inline std::string hex_of(uint8_t byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {digits[byte / 16], digits[byte % 16]};
}

inline std::string byte_list(const std::vector<uint8_t>& record) {
  std::string text;
  for (size_t i = 0; i < record.size(); ++i)
    text.append(i == 0 ? "" : ",").append(i % 16 == 0 ? "\n        0x" : " 0x").append(hex_of(record[i]));
  return text;
}

inline std::string symbol_for(const std::vector<uint8_t>& record) {
  uint8_t digest[32];
  hash(digest, record.data(), record.size());
  std::string symbol = "tinylimb_record_";
  for (size_t i = 0; i < 8; ++i) symbol += hex_of(digest[i]);
  return symbol;
}

/// The arguments of TINYLIMB_LARGE_RECORD after the name.
inline std::string symbol_and_pieces(const std::vector<uint8_t>& record) {
  constexpr size_t piece_bytes = 4096;  // at six characters each, the text is within longest_array
  const std::string symbol = symbol_for(record);
  std::string text = symbol + ",";
  for (size_t at = 0; at < record.size(); at += piece_bytes) {
    const uint8_t* const piece = record.data() + at;
    text.append("\n    TINYLIMB_PIECE(").append(symbol).append(",");
    text.append(byte_list({piece, piece + std::min(piece_bytes, record.size() - at)})).append(")");
  }
  return text;
}

/// Declares `name` as a `type` whose record stays in flash.
inline std::string flash_object(const std::string& name, const std::string& type,
                                const std::vector<uint8_t>& record) {
  const std::string holder = name + "_record";
  const std::string definition =
      record.size() <= longest_array
          ? "struct " + holder + " {\n  static tinylimb::flash_bytes locate() {\n" +
                "    static const uint8_t bytes[] TINYLIMB_FLASH = {" + byte_list(record) +
                ",\n    };\n    return TINYLIMB_LOCATE(bytes);\n  }\n};\n"
          : "TINYLIMB_LARGE_RECORD(" + holder + ", " + symbol_and_pieces(record) + ")\n";
  return definition + "constexpr tinylimb::in_flash<" + type + ", " + holder + "> " + name + "{};\n";
}

}  // namespace tinylimb::detail::flash_header
