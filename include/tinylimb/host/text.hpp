// Text as people save it, read as UTF-8; exact decimals; and the refusal. See docs/api/files.md.
#pragma once

#include <iconv.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "../detail/host/decimal.hpp"

namespace tinylimb::detail {

using converter = std::shared_ptr<void>;

inline converter converter_for(const char* to, const char* from) {
  iconv_t opened = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(opened) != -1) return {opened, iconv_close};
  if (errno == EINVAL) throw host::refusal(host::cite(from) + " is not an encoding that `iconv -l` lists");
  throw std::system_error(errno, std::generic_category(), std::string("cannot convert from ") + from);
}

/// Appends as much as iconv can convert, and returns how many bytes that took. No bytes end the text.
inline size_t append_converted(std::string& text, const converter& with, std::string_view bytes) {
  char* source = bytes.empty() ? nullptr : const_cast<char*>(bytes.data());
  size_t left = bytes.size(), room = 4 * bytes.size() + 8;
  text.resize(text.size() + room);
  char* target = text.data() + text.size() - room;
  iconv(with.get(), &source, &left, &target, &room);
  text.resize(text.size() - room);
  return bytes.size() - left;
}

/// Tells UTF-16 and UTF-32 by their byte-order mark, or by the zero bytes of a first ASCII character.
inline const char* wide_encoding(std::string_view file) {
  using namespace std::string_view_literals;
  const std::string_view start = file.substr(0, 4);
  if (start.size() < 4) return start == "\xff\xfe" ? "UTF-16LE" : nullptr;
  if (start.substr(0, 2) == "\0\0"sv) return start == "\0\0\0\0"sv ? nullptr : "UTF-32BE";
  if (start.substr(2) == "\0\0"sv) return "UTF-32LE";
  if (start.substr(0, 2) == "\xff\xfe" || start[1] == 0) return "UTF-16LE";
  if (start.substr(0, 2) == "\xfe\xff" || start[0] == 0) return "UTF-16BE";
  return nullptr;
}

/// The one step from bytes to text: as much as is whole, which it takes off `bytes`. Single bytes pass.
inline std::string take_text(std::string_view& bytes, const char* wide) {
  std::string text(wide == nullptr ? bytes : "");
  bytes.remove_prefix(wide == nullptr ? bytes.size()
                                      : append_converted(text, converter_for("UTF-8", wide), bytes));
  return text;
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Reads one file of UTF-16, UTF-32 or single bytes, with or without a byte-order mark, and ends each line
/// with one '\n'. Single bytes pass as they are, for to_utf8.
class text_decoder {
 public:
  text_decoder() = default;
  /// For a file whose encoding is known, by iconv's name for it. All of its text becomes UTF-8.
  explicit text_decoder(const std::string& encoding)
      : stated_(detail::converter_for("UTF-8", encoding.c_str())) {}

  /// Appends the text that starts `bytes`, and returns how many it used; the next call begins with the rest.
  /// Give at least four, or all that the file has left. Refuses what is not text.
  size_t decode(std::string& text, std::string_view bytes) {
    if (offset_ == 0) start(bytes.substr(0, 4));
    const size_t given = bytes.size();
    std::string piece = stated_ ? "" : detail::take_text(bytes, wide_);
    if (stated_) bytes.remove_prefix(detail::append_converted(piece, stated_, bytes));
    if ((given != 0 && bytes.size() == given) || piece.find('\0') != std::string::npos)
      refuse("not text, or text that is damaged, after byte " + std::to_string(offset_));
    if (offset_ == 0 && piece.rfind("\xef\xbb\xbf", 0) == 0) piece.erase(0, 3);
    for (const char c : piece) {
      if (c != '\n' || !after_carriage_return_) text += c == '\r' ? '\n' : c;
      after_carriage_return_ = c == '\r';
    }
    offset_ += given - bytes.size();
    return given - bytes.size();
  }

 private:
  [[noreturn]] static void refuse(const std::string& words) { throw refusal(status::invalid_text, words); }

  void start(std::string_view first) {
    if (first == "PK\3\4" || first == "\xd0\xcf\x11\xe0")
      refuse("this is a workbook or an archive; save the sheet as CSV");
    if (first.substr(0, 2) == "\x1f\x8b") refuse("this file is compressed; pipe it through zcat");
    wide_ = detail::wide_encoding(first);
  }

  detail::converter stated_;
  const char* wide_ = nullptr;
  uint64_t offset_ = 0;
  bool after_carriage_return_ = false;
};

/// `text` if it is UTF-8; otherwise it is taken as Windows-1252, which spreadsheets write.
inline std::string to_utf8(std::string_view text) {
  std::string converted;
  const auto converts = [&](const char* to, const char* from) {
    converted.clear();
    return detail::append_converted(converted, detail::converter_for(to, from), text) == text.size();
  };
  const bool is_ascii = std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
  if (is_ascii || converts("UTF-16LE", "UTF-8")) return std::string(text);
  if (!converts("UTF-8", "WINDOWS-1252")) converts("UTF-8", "ISO-8859-1");  // which has no gaps
  return converted;
}

}  // namespace tinylimb::host
