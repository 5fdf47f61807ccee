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
  /// Which wins as the header: the first row that has all of `expected`, or the first of the usual width if
  /// it has them.
  enum search { names_first, shape_first };

  table(input& in, const table_options& options, const std::vector<std::string>& expected = {},
        search how = names_first);

  const std::vector<std::string>& names() const { return header_.cells; }

  /// Those from which the file's habits are judged. Only until the first next().
  const std::deque<csv_row>& first_rows() const { return splitter_->rows; }

  /// The columns of this name, in any letter case; at least one.
  std::vector<size_t> columns(const std::string& name) const;
  /// The only one.
  size_t column(const std::string& name) const;

  /// Refuses, or warns of, a header that seems to be the first row of these columns' readings, or
  /// mis-decoded.
  void require_real_header(const std::vector<size_t>& readings) const;

  /// Whether the first rows have text in this column, and never a number.
  bool holds_text(size_t column) const;

  /// The notation that the first rows show in these columns.
  notation notation_of(const std::vector<size_t>& columns) const;

  /// The next row, which has a cell for each name; false at the end.
  bool next(csv_row& row);

  /// "row 7, column 3 ('kWh')"
  std::string place(const csv_row& row, size_t column) const;

  void warn(const std::string& words) const;

 private:
  std::string header_place() const;
  std::string encoding_remedy() const;
  std::string misfit(const csv_row& row, size_t cells) const;
  void read_more(std::string& text);
  bool fill();

  input& in_;
  host::text_decoder decoder_;
  table_options options_;
  std::unique_ptr<csv_splitter> splitter_;
  csv_row header_;
  std::vector<std::string> folded_names_;
  bool ended_ = false;
  size_t least_cells_ = 0;
};

}  // namespace tinylimb::cli
