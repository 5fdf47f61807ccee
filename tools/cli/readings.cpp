#include "readings.hpp"

#include <algorithm>

namespace tinylimb::cli {
namespace {

std::vector<std::string> names_of(const host::layout& layout) {
  std::vector<std::string> names;
  for (const host::field& field : layout.fields()) names.push_back(field.name);
  return names;
}

std::vector<size_t> columns_of(const table& csv, const std::vector<std::string>& names) {
  std::vector<size_t> columns;
  std::set<size_t> taken;
  for (const std::string& name : names) {
    columns.push_back(csv.column(name));
    if (!taken.insert(columns.back()).second)
      throw refusal("the header has no column of its own for " + cite(name));
  }
  return columns;
}

/// A spreadsheet that has turned a serial number into 4.1E+12, or into a float of 2^53 or more, has lost the
/// rest of it. A smaller float, such as 101.0, has lost nothing.
uint64_t sender_in(const std::string& cell) {
  if (cell.empty()) throw refusal("the cell is empty");
  const size_t digits = std::min(cell.find_first_not_of("0123456789"), cell.size());
  const std::string_view whole(cell.data(), digits), rest = std::string_view(cell).substr(digits);
  const bool is_float = digits != 0 && (rest == ".0" || rest == ",0");
  const bool is_scientific = notation::is_number(cell) && folded(cell).find("e+") != std::string::npos;
  const uint64_t sender = host::sender_number(is_float ? whole : cell);
  if (is_scientific || (is_float && sender >= uint64_t{1} << 53))
    throw refusal(cite(cell) + " is a sender's number that has lost digits; export the column as text");
  return sender;
}

}  // namespace

reading_source::reading_source(input& in, const host::layout& layout, const options& given)
    : layout_(layout),
      given_(given),
      table_(in, given.table, names_of(layout)),
      columns_(columns_of(table_, names_of(layout))),
      notation_(table_.notation_of(columns_)),
      filter_(table_, given.where) {
  table_.require_real_header(columns_);
  if (given.sender) sender_column_ = table_.column(*given.sender);
  if (given.time) {
    time_column_ = table_.column(*given.time);
    times_.emplace(given.period, given.time_format);
  }
  if (!given.no_totals_row) totals_.emplace(table_, columns_);
}

bool reading_source::next(row_of_readings& out) {
  if (!next_wanted_row()) {
    if (totals_) totals_->finish();
    if (taken_ != 0) return false;
    throw refusal(missing_ != 0          ? "every row lacks a reading"
                  : given_.where.empty() ? "there is no row of readings below the header"
                                         : "no row matches --where");
  }
  if (totals_) totals_->check_label(row_);
  out.readings.resize(columns_.size());
  for (size_t field = 0; field < columns_.size(); ++field) out.readings[field] = reading(field);
  if (totals_) totals_->check_sum(row_, out.readings);

  uint32_t round = given_.round.value_or(0);
  if (times_)
    round = parsed(time_column_, [&times = *times_](const auto& cell) { return times.round_of(cell); });
  const bool is_numbered = given_.sender && given_.devices.empty();  // else the roster gives the number
  out.stamp =
      is_numbered ? metering::stamp(round, parsed(sender_column_, sender_in)) : metering::stamp(round);
  if (given_.sender) out.sender = row_.cells[sender_column_];
  ++taken_;
  return true;
}

bool reading_source::next_wanted_row() {
  const auto is_absent = [&](size_t column) { return notation::is_missing(row_.cells[column]); };
  while (table_.next(row_)) {
    if (!filter_.keeps(row_)) continue;
    if (!given_.skip_missing || std::none_of(columns_.begin(), columns_.end(), is_absent)) return true;
    ++missing_;
  }
  return false;
}

int64_t reading_source::reading(size_t field) const {
  return parsed(columns_[field], [&](const std::string& cell) {
    const host::rounding extra = given_.allow_rounding ? host::rounding::nearest : host::rounding::refuse;
    std::string plain;
    try {
      plain = notation_.plain(cell);
      return layout_.parse_reading(field, plain, extra);
    } catch (const refusal& cause) {
      const char* remedy = notation::is_missing(cell) ? "; --skip-missing leaves such rows out"
                           : !plain.empty() && cause.code() == status::invalid_text ? "; see --allow-rounding"
                                                                                    : "";
      throw refusal(cause.code(), cause.what() + std::string(remedy));
    }
  });
}

}  // namespace tinylimb::cli
