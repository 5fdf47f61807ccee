#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "errors.hpp"
#include "table.hpp"

namespace tinylimb::cli {

/// Keeps the rows that match --where: in every column that it names, one of the values given for that column.
class row_filter {
 public:
  row_filter(const table& csv, const std::vector<std::string>& conditions) : csv_(csv) {
    for (const std::string& condition : conditions) {
      const size_t equals = condition.find('=');
      if (equals == std::string::npos)
        throw usage_error("--where: " + cite(condition) + " is not COLUMN=VALUE");
      values& wanted = columns_[csv.column(condition.substr(0, equals))];
      const std::string value(trimmed(std::string_view(condition).substr(equals + 1)));
      wanted.exact.insert(value);
      wanted.loose.insert(loosely(value));
    }
  }

  /// Refuses a row that only its spelling would leave out: it may be meant either way.
  bool keeps(const csv_row& row) const {
    const std::pair<const size_t, values>* nearly = nullptr;
    for (const auto& each : columns_) {
      const std::string& cell = row.cells[each.first];
      if (each.second.exact.count(cell) != 0) continue;
      if (each.second.loose.count(loosely(cell)) == 0) return false;
      nearly = &each;
    }
    if (nearly == nullptr) return true;
    throw refusal(
        csv_.place(row, nearly->first) + ": " + cite(row.cells[nearly->first]) +
        " differs from --where only in case, width or punctuation; give --where once for each spelling");
  }

 private:
  struct values {
    std::set<std::string> exact, loose;
  };

  const table& csv_;
  std::map<size_t, values> columns_;
};

}  // namespace tinylimb::cli
