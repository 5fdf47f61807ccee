// Text as people save it, read as UTF-8; and text written so that it stays text.
#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

#include "input.hpp"

namespace tinylimb::cli {

/// Reads UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and ends every line with one '\n'.
class text_reader {
 public:
  explicit text_reader(input& in);

  /// Appends some more text; false at the end.
  bool read(std::string& text);

 private:
  input& in_;
  std::shared_ptr<void> converter_;  // null for UTF-8
  bool after_carriage_return_ = false;
};

/// The whole of a small text file; a refusal if it is over `limit`, which `kind` of file has.
std::string read_text(input& in, size_t limit, const char* kind);

/// `text` if it is UTF-8; otherwise it is taken as Windows-1252, which spreadsheets write.
std::string as_utf8(std::string_view text);

/// Without the spaces at either end, no-break spaces and stray byte-order marks included.
std::string_view trimmed(std::string_view text);

/// The form in which column names are compared: lower case, with single spaces.
std::string folded(std::string_view name);

/// A CSV cell that a spreadsheet shows as text: quoted as needed, and with a ' before a would-be formula.
std::string csv_cell(std::string_view text);

/// A JSON string in printable ASCII. It is as harmless in a C++ comment.
std::string json_string(std::string_view utf8);

}  // namespace tinylimb::cli
