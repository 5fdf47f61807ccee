#pragma once

#include <tinylimb/host/metering.hpp>

#include "row_filter.hpp"
#include "table.hpp"
#include "timetable.hpp"
#include "totals_watch.hpp"

namespace tinylimb::cli {

struct row_of_readings {
  std::vector<int64_t> readings;
  metering::stamp stamp;
  std::string sender;  ///< As it is written.
};

/// The rows of a CSV file as a layout's readings, whatever the order of its columns.
class reading_source {
 public:
  /// Heeds the table options, and those of `encrypt` that choose, stamp and round the readings.
  reading_source(input& in, const host::layout& layout, const options& given);

  /// False at the end. Refuses a file that gives no row.
  bool next(row_of_readings& out);

  /// The rows that --skip-missing has left out so far.
  uint64_t missing() const { return missing_; }

  /// Of the last row's sender.
  std::string sender_place() const { return table_.place(row_, sender_column_); }

 private:
  bool next_wanted_row();
  int64_t reading(size_t field) const;

  /// Runs `parse` on a cell of the row, and names its place in any refusal.
  template <class Parse>
  auto parsed(size_t column, const Parse& parse) const {
    return located([&] { return table_.place(row_, column); }, [&] { return parse(row_.cells[column]); });
  }

  const host::layout& layout_;
  const options& given_;
  table table_;
  std::vector<size_t> columns_;  // of the fields
  size_t sender_column_ = 0, time_column_ = 0;
  notation notation_;
  row_filter filter_;
  std::optional<timetable> times_;
  std::optional<totals_watch> totals_;
  csv_row row_;
  uint64_t taken_ = 0, missing_ = 0;
};

}  // namespace tinylimb::cli
