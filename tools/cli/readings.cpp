#include "readings.hpp"

#include <charconv>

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

/// Digits only: a spreadsheet that has turned a serial number into 4.1E+12 has lost the rest of it. A column
/// of floats writes 101.0, which has lost nothing if it is below 2^53.
uint64_t parse_sender(const std::string& cell) {
  uint64_t sender = 0;
  const char* end = cell.data() + cell.size();
  const std::from_chars_result parsed = std::from_chars(cell.data(), end, sender);
  if (cell.empty()) throw refusal("the cell is empty");
  const std::string_view rest(parsed.ptr, static_cast<size_t>(end - parsed.ptr));
  const bool is_whole = rest.empty() || ((rest == ".0" || rest == ",0") && sender < uint64_t{1} << 53);
  if (parsed.ec != std::errc() || !is_whole) {
    throw refusal(cite(cell) + " is not a sender number: digits only, below 2^64");
  }
  return sender;
}

}  // namespace

reading_source::reading_source(input& in, const host::layout& layout, const options& given)
    : layout_(layout),
      given_(given),
      table_(in, given.table, names_of(layout)),
      columns_(columns_of(table_, names_of(layout))),
      notation_(table_.notation_of(columns_)) {
  if (given.sender) columns_.push_back(table_.column(*given.sender));
}

bool reading_source::next(row_of_readings& out) {
  if (!table_.next(row_)) return false;
  const host::rounding extra = given_.allow_rounding ? host::rounding::nearest : host::rounding::refuse;
  const uint32_t round = given_.round.value_or(0);
  out.stamp = metering::stamp(round);
  out.readings.resize(layout_.fields().size());
  for (size_t i = 0; i < columns_.size(); ++i) {
    const std::string& cell = row_.cells[columns_[i]];
    located([&] { return table_.place(row_, columns_[i]); },
            [&] {
              if (i < out.readings.size()) {
                out.readings[i] = layout_.parse_reading(i, notation_.plain(cell), extra);
              } else {
                out.stamp = metering::stamp(round, parse_sender(cell));
              }
            });
  }
  return true;
}

}  // namespace tinylimb::cli
