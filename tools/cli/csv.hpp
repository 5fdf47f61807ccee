#pragma once

#include <csv.h>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace tinylimb::cli {

struct csv_row {
  uint64_t number = 0;             ///< As a spreadsheet counts: from 1, blank rows included.
  std::vector<std::string> cells;  ///< UTF-8, trimmed.

  /// The number of cells up to the last that holds something.
  size_t width() const;
};

/// Splits UTF-8 text, fed in pieces, into the rows that are not blank.
class csv_splitter {
 public:
  explicit csv_splitter(char separator);
  csv_splitter(const csv_splitter&) = delete;
  csv_splitter& operator=(const csv_splitter&) = delete;
  ~csv_splitter();

  void feed(std::string_view text);
  void finish();

  /// Those that are complete and not yet taken.
  std::deque<csv_row> rows;
  /// Once this is set, with the place and the cause, nothing more is split.
  std::string fault;
  /// The fault is too many columns.
  bool too_wide = false;

 private:
  static void on_cell(void* text, size_t length, void* self);
  static void on_row(int terminator, void* self);
  bool parse(std::string_view line);
  void fail(const std::string& cause);

  csv_parser parser_{};
  csv_row row_{1, {}};
  size_t row_bytes_ = 0;
  char separator_;
  bool in_quotes_ = false, at_cell_start_ = true;
  bool holds_equals_ = false;  // one that starts a cell, until the next character is known
};

}  // namespace tinylimb::cli
