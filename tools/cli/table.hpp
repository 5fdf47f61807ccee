#pragma once

#include <memory>
#include <string>
#include <vector>

#include "csv.hpp"
#include "input.hpp"
#include "notation.hpp"
#include "options.hpp"
#include "text.hpp"

namespace tinylimb::cli {

/// A CSV file as people save it: finds the separator and the header, then streams the rows below that.
/// Refusals name the place, and leave the file's name to the caller.
class table {
 public:
  /// The header is the first row that has all of `expected`; without those, the first of the usual width.
  table(input& in, const table_options& options, const std::vector<std::string>& expected = {});

  const std::vector<std::string>& names() const { return header_.cells; }

  /// The one column of this name, in any letter case.
  size_t column(const std::string& name) const;

  /// Whether the first rows have text in this column, and never a number.
  bool holds_text(size_t column) const;

  /// The notation that the first rows show in these columns.
  notation notation_of(const std::vector<size_t>& columns) const;

  /// The next row, which has a cell for each name; false at the end.
  bool next(csv_row& row);

  /// "row 7, column 3 ('kWh')"
  std::string place(const csv_row& row, size_t column) const;

 private:
  void read_more(std::string& text);
  bool fill();

  input& in_;
  host::text_decoder decoder_;
  table_options options_;
  std::unique_ptr<csv_splitter> splitter_;
  csv_row header_;
  std::vector<std::string> folded_names_;
  bool ended_ = false;
  bool totals_are_usual_ = false;  // every row says "total", so it is no row of totals
};

}  // namespace tinylimb::cli
