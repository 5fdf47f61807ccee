#pragma once

#include <tinylimb/host/metering.hpp>

#include "table.hpp"

namespace tinylimb::cli {

struct row_of_readings {
  std::vector<int64_t> readings;
  metering::stamp stamp;
};

/// The rows of a CSV file as a layout's readings, whatever the order of its columns.
class reading_source {
 public:
  /// Heeds the table options, round, sender and allow_rounding.
  reading_source(input& in, const host::layout& layout, const options& given);

  /// False at the end.
  bool next(row_of_readings& out);

 private:
  const host::layout& layout_;
  const options& given_;
  table table_;
  std::vector<size_t> columns_;  // of the fields, then of the sender
  notation notation_;
  csv_row row_;
};

}  // namespace tinylimb::cli
