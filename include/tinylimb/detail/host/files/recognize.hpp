// Tells files apart by their first bytes.
#pragma once

#include "../../../host/key_files.hpp"
#include "../../../host/text.hpp"
#include "../../../random.hpp"
#include "../../bundle/frame.hpp"
#include "../../metering/identity.hpp"
#include "../aggregate/forms.hpp"

namespace tinylimb::detail {

/// More may follow the record, as in an image of a device's storage.
inline bool is_seed(std::string_view bytes) {
  if (bytes.size() < seed_record_size) return false;
  for (size_t at = 0; at < seed_record_size; at += seed_slot_size) {
    seed_slot slot;
    std::copy_n(&bytes[at], seed_slot_size, slot.bytes);
    if (slot.check() == status::ok) return true;
  }
  return false;
}

/// Fills in the identity of a device record.
inline bool is_device(std::string_view bytes, identity_slot& self) {
  if (bytes.size() < seed_record_size + sizeof self.bytes) return false;
  std::copy_n(&bytes[seed_record_size], sizeof self.bytes, self.bytes);
  return self.check() == status::ok;
}

/// What is inside the DER sequence that starts these bytes; empty unless an integer or a sequence opens it.
inline std::string_view der_contents(std::string_view bytes) {
  if (bytes.size() < 8 || bytes[0] != 0x30) return {};
  const bool one_length_byte = (bytes[1] & 0x80) == 0;
  if (!one_length_byte && bytes[1] != '\x81' && bytes[1] != '\x82') return {};
  const std::string_view inside = bytes.substr(one_length_byte ? 2 : 2 + (bytes[1] & 3));
  return inside[0] == 0x02 || (inside[0] == 0x30 && inside[2] == 0x06) ? inside : std::string_view();
}

/// More than an eighth of its ASCII is control characters, or it has none that shows.
inline bool is_binary(std::string_view text) {
  const auto count = [&](auto is_counted) { return std::count_if(text.begin(), text.end(), is_counted); };
  const auto ascii = count([](uint8_t c) { return c != 0 && c < 0x80; });
  const auto controls = count([](uint8_t c) { return c != 0 && c < ' ' && (c < '\t' || c > '\r'); });
  return controls > ascii / 8 || count([](uint8_t c) { return c > ' ' && c < 0x80; }) == 0;
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Later releases may add to these.
enum class file_kind : uint8_t {
  unknown,
  messages,
  json,
  pem,
  der,
  seed,
  text,
  roster,
  device,
  bundle,
  journal,
  parts
};

/// How much of a file recognize and holds_secret look at.
constexpr size_t recognition_size = 16384;

inline file_kind recognize(std::string_view start) {
  start = start.substr(0, recognition_size);
  if (start.size() >= 2 && detail::starts_frame(reinterpret_cast<const uint8_t*>(start.data()), start.size()))
    return file_kind::messages;
  if (start.substr(0, 2) == "\x9dR") return file_kind::roster;
  if (start.substr(0, 2) == "\x9dJ") return file_kind::journal;
  if (start.substr(0, 2) == "\x9dP") return file_kind::parts;
  if (start.substr(0, 2) == "\x9d\x42") return file_kind::bundle;
  if (detail::identity_slot self; detail::is_device(start, self)) return file_kind::device;
  if (detail::is_seed(start)) return file_kind::seed;
  if (!detail::der_contents(start).empty()) return file_kind::der;
  const std::string text = detail::take_text(start, detail::wide_encoding(start));
  if (detail::is_binary(text)) return file_kind::unknown;
  if (*std::find_if(text.begin(), text.end(), [](uint8_t c) { return c > ' ' && c < 0x80; }) == '{')
    return file_kind::json;
  return detail::contains(text, detail::pem::begin_mark) ? file_kind::pem : file_kind::text;
}

/// Whether this looks like a private key or a share of one, a header or bundle with one, a seed, a device
/// record or tag keys, even a damaged one.
inline bool holds_secret(std::string_view start) {
  const file_kind kind = recognize(start);
  if (kind == file_kind::roster) return start.substr(2, 2) != "\1\2";  // version 1, of signatures
  if (kind == file_kind::bundle)
    return start.size() > detail::bundle_frame::at_flags && start[detail::bundle_frame::at_flags] != 0;
  // Of the DER key files only the private ones begin with a version, a one-byte integer.
  if (kind == file_kind::der) return detail::der_contents(start).substr(0, 2) == "\2\1";
  const auto letters = detail::without_zeros(start.substr(0, recognition_size));
  const auto has = [&](const char* mark) { return detail::contains({letters.data(), letters.size()}, mark); };
  if (kind == file_kind::json) return (has("\"DAJ\"") && has("\"pub\"")) || has("\"tinylimb-share\"");
  return kind == file_kind::seed || kind == file_kind::device || has("PRIVATE KEY-----") ||
         has("\n// PRIVATE KEY");
}

}  // namespace tinylimb::host
