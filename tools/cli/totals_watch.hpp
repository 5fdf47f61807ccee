#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "table.hpp"

namespace tinylimb::cli {

/// Notices a row of totals, which would count every reading twice: by its label, or because it is the sum of
/// the others. Strong evidence is a refusal, and weak evidence a warning.
class totals_watch {
 public:
  totals_watch(const table& csv, std::vector<size_t> reading_columns);

  /// Before the row's readings are parsed, since a total is often out of their range.
  void check_label(const csv_row& row) const;
  void check_sum(const csv_row& row, const std::vector<int64_t>& readings);
  /// Judges the first and the last row.
  void finish() const;

 private:
  struct seen_row {
    uint64_t number = 0;
    std::vector<uint64_t> readings;  // these and their sums wrap
    std::string shape;               // of the other cells: "H-001" and "K-17" have one, and "Summe" another
  };

  std::string shape_of(const csv_row& row) const;
  bool is_half_of_all(const seen_row& row) const;
  void judge(const seen_row& row, const seen_row& neighbour) const;

  const table& csv_;
  std::vector<size_t> reading_columns_;
  bool labels_are_usual_;  // every row says "total", so that marks nothing
  std::vector<uint64_t> sums_;
  uint64_t rows_not_zero_ = 0;
  seen_row first_, second_, before_last_, last_;
};

}  // namespace tinylimb::cli
