#include "recognize.hpp"

#include <algorithm>

#include <tinylimb/detail/metering/message.hpp>
#include <tinylimb/random.hpp>

namespace tinylimb::cli {
namespace {

constexpr size_t looked_at = 16384;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// What is left of any Unicode encoding once all but ASCII is dropped.
std::string ascii_of(std::string_view bytes) {
  std::string text;
  std::copy_if(bytes.begin(), bytes.end(), std::back_inserter(text),
               [](char c) { return c != 0 && (c & 0x80) == 0; });
  return text;
}

/// More may follow the record, as in an image of a device's storage.
bool is_seed(std::string_view bytes) {
  if (bytes.size() < seed_record_size) return false;
  for (size_t at = 0; at < seed_record_size; at += seed_slot_size) {
    detail::seed_slot slot;
    detail::copy_bytes(slot.bytes, bytes_of(bytes) + at, seed_slot_size);
    if (slot.check() == status::ok) return true;
  }
  return false;
}

/// What is inside the DER sequence that starts these bytes; empty unless an integer or a sequence opens it.
std::string_view der_contents(std::string_view bytes) {
  if (bytes.size() < 8 || bytes[0] != 0x30) return {};
  const bool one_length_byte = (bytes[1] & 0x80) == 0;
  if (!one_length_byte && bytes[1] != '\x81' && bytes[1] != '\x82') return {};
  const std::string_view inside = bytes.substr(one_length_byte ? 2 : 2 + (bytes[1] & 3));
  return inside[0] == 0x02 || (inside[0] == 0x30 && inside[2] == 0x06) ? inside : std::string_view();
}

}  // namespace

file_kind recognize(input& in) {
  using format = detail::message_format;
  const std::string_view start = in.peek(looked_at);
  if (start.size() >= 2 && bytes_of(start)[0] == format::magic_0 && start[1] == format::magic_1)
    return file_kind::messages;
  if (is_seed(start)) return file_kind::seed;
  if (!der_contents(start).empty()) return file_kind::der;
  const std::string text = ascii_of(start);
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) return file_kind::unknown;
  const auto controls =
      std::count_if(text.begin(), text.end(), [](char c) { return c < '\t' || (c > '\r' && c < ' '); });
  if (static_cast<size_t>(controls) > text.size() / 8) return file_kind::unknown;
  if (text[first] == '{') return file_kind::json;
  return contains(text, "-----BEGIN ") ? file_kind::pem : file_kind::text;
}

bool holds_secret(input& in) {
  const file_kind kind = recognize(in);
  const std::string_view start = in.peek(looked_at);
  const std::string text = ascii_of(start);
  // Of the DER key files only the private ones begin with a version, a one-byte integer.
  if (kind == file_kind::der) return der_contents(start).substr(0, 2) == "\2\1";
  if (kind == file_kind::json) return contains(text, "\"DAJ\"") && contains(text, "\"pub\"");
  if (kind == file_kind::pem) return contains(text, "PRIVATE KEY-----");
  return kind == file_kind::seed || contains(text, "\n// PRIVATE KEY");
}

}  // namespace tinylimb::cli
