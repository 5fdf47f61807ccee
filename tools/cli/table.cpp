#include "table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "errors.hpp"
#include "limits.hpp"

namespace tinylimb::cli {
namespace {

using row_list = std::deque<csv_row>;

size_t numbers_in(const csv_row& row) {
  return static_cast<size_t>(std::count_if(row.cells.begin(), row.cells.end(), notation::is_number));
}

bool is_comment(const csv_row& row) { return row.cells[0].rfind("# ", 0) == 0; }

size_t names_found(const csv_row& row, const std::set<std::string>& expected) {
  std::set<std::string> found;
  for (const std::string& cell : row.cells) {
    std::string name = folded(cell);
    if (expected.count(name) != 0) found.insert(std::move(name));
  }
  return found.size();
}

/// The first row of the usual width, passing over titles that stand apart from a header below them.
size_t header_by_shape(const row_list& rows) {
  std::map<size_t, size_t> rows_of_width;
  size_t usual = 0;
  for (const csv_row& row : rows) {
    if (!is_comment(row) && ++rows_of_width[row.width()] >= rows_of_width[usual]) usual = row.width();
  }
  // Only a row of text can be a title: "kWh" above "1,5" is a header, however the comma is read.
  const auto is_title = [&](size_t i) {
    const csv_row &row = rows[i], &below = rows[i + 1];
    if (is_comment(row)) return true;
    if (row.width() < usual) return numbers_in(below) < below.width() || row.number + 1 < below.number;
    return row.number + 1 < below.number && numbers_in(below) == 0;
  };
  size_t header = 0;
  while (header + 1 < rows.size() && is_title(header)) ++header;
  return header;
}

/// Readings above the header would be dropped in silence.
void require_only_titles_above(const row_list::const_iterator& header, const row_list& rows) {
  const size_t usual = header + 1 == rows.end() ? 1 : std::max<size_t>(numbers_in(header[1]), 1);
  for (auto above = rows.begin(); above != header; ++above) {
    const size_t numbers = numbers_in(*above);
    if (2 * numbers > usual && (numbers > 1 || above->width() == header->width())) {
      throw refusal("row " + std::to_string(above->number) +
                    " looks like readings, but the header is below it, in row " +
                    std::to_string(header->number) + "; if it is a title, give --header-row");
    }
  }
}

/// The first cell that says "Total" or the like; else the number of cells.
size_t total_label(const csv_row& row) {
  static const std::set<std::string> labels = {"total", "totals", "total:", "subtotal", "grand total", "sum"};
  const auto is_label = [](const std::string& cell) {
    return cell[0] > '9' && labels.count(folded(cell)) != 0;
  };
  return static_cast<size_t>(std::find_if(row.cells.begin(), row.cells.end(), is_label) - row.cells.begin());
}

/// One way to read the start of the file, and how well it works.
struct reading {
  char separator = ',';
  uint64_t header_row = 0;
  std::tuple<size_t, bool, size_t> merit;  // names found, several columns, rows that fit the header
};

reading try_separator(char separator, const std::string& sample, bool whole_file, uint64_t stated_row,
                      const std::set<std::string>& expected) {
  csv_splitter splitter(separator);
  splitter.feed(sample);
  if (whole_file) splitter.finish();
  if (splitter.too_wide) throw refusal(splitter.fault);
  row_list& rows = splitter.rows;
  while (!rows.empty() && rows.front().number < stated_row) rows.pop_front();
  if (rows.empty()) return {separator, 0, {}};
  rows.resize(std::min(rows.size(), limits::csv_sample_rows));

  size_t header = 0, found = 0;
  for (size_t i = 0; i < (stated_row != 0 ? 1 : rows.size()) && found < expected.size(); ++i) {
    const size_t here = names_found(rows[i], expected);
    if (here > found) std::tie(header, found) = std::make_pair(i, here);
  }
  if (found == 0 && stated_row == 0) header = header_by_shape(rows);
  const size_t width = rows[header].width();
  const auto fitting = std::count_if(rows.begin() + static_cast<ptrdiff_t>(header), rows.end(),
                                     [&](const csv_row& row) { return row.width() == width; });
  return {separator, rows[header].number, {found, width > 1, static_cast<size_t>(fitting)}};
}

}  // namespace

table::table(input& in, const table_options& options, const std::vector<std::string>& expected)
    : in_(in), options_(options) {
  std::string sample;
  const auto enough = [&] {
    const auto lines = static_cast<size_t>(std::count(sample.begin(), sample.end(), '\n'));
    return sample.size() >= (lines < 4 ? 2 * limits::csv_row_bytes : limits::csv_sample_bytes);
  };
  while (!ended_ && !enough()) read_more(sample);

  std::set<std::string> wanted;
  for (const std::string& name : expected) wanted.insert(folded(name));
  // Of equals the first wins. In a single column that is the tab, which leaves "1,5" in one piece.
  reading best;
  for (const char separator : options.separator != 0 ? std::string(1, options.separator) : "\t;|,") {
    const reading tried = try_separator(separator, sample, ended_, options.header_row, wanted);
    if (best.header_row == 0 || tried.merit > best.merit) best = tried;
  }
  options_.separator = best.separator;

  splitter_ = std::make_unique<csv_splitter>(best.separator);
  csv_splitter& splitter = *splitter_;
  splitter.feed(sample);
  if (ended_) splitter.finish();
  if (best.header_row == 0) throw refusal(splitter.fault.empty() ? "there is no header row" : splitter.fault);
  const auto header = std::find_if(splitter.rows.begin(), splitter.rows.end(),
                                   [&](const csv_row& row) { return row.number == best.header_row; });
  header_ = *header;
  header_.cells.resize(header_.width());
  for (const std::string& name : names()) folded_names_.push_back(folded(name));

  if (options.header_row == 0) require_only_titles_above(header, splitter.rows);
  splitter.rows.erase(splitter.rows.begin(), header + 1);
  const auto labelled = std::count_if(splitter.rows.begin(), splitter.rows.end(), [](const csv_row& row) {
    return total_label(row) != row.cells.size();
  });
  totals_are_usual_ = static_cast<size_t>(labelled) == splitter.rows.size();
}

size_t table::column(const std::string& name) const {
  const std::string wanted = folded(name);
  const auto first = std::find(folded_names_.begin(), folded_names_.end(), wanted);
  const std::string header = "the header, row " + std::to_string(header_.number) + ", has ";
  if (first == folded_names_.end()) throw refusal(header + "no column " + cite(name));
  if (std::count(first, folded_names_.end(), wanted) == 1)
    return static_cast<size_t>(first - folded_names_.begin());
  // Names that differ only in case, such as mW and MW, are told apart by their exact spelling.
  if (std::count(names().begin(), names().end(), name) != 1)
    throw refusal(header + "two columns " + cite(name));
  return static_cast<size_t>(std::find(names().begin(), names().end(), name) - names().begin());
}

bool table::holds_text(size_t column) const {
  bool text = false;
  for (const csv_row& row : splitter_->rows) {
    if (column >= row.cells.size()) continue;
    if (notation::is_number(row.cells[column])) return false;
    text = text || !row.cells[column].empty();
  }
  return text;
}

notation table::notation_of(const std::vector<size_t>& columns) const {
  notation style(options_.separator, options_.decimal_mark);
  for (const csv_row& row : splitter_->rows) {
    for (const size_t column : columns) {
      if (column < row.cells.size()) style.learn(row.cells[column]);
    }
  }
  return style;
}

void table::read_more(std::string& text) {
  const std::string_view bytes = in_.peek(16384);
  ended_ = bytes.empty();
  in_.skip(decoder_.decode(text, bytes));
}

bool table::fill() {
  while (splitter_->rows.empty()) {
    if (!splitter_->fault.empty()) throw refusal(splitter_->fault);
    if (ended_) return false;
    std::string text;
    read_more(text);
    splitter_->feed(text);
    if (ended_) splitter_->finish();
  }
  return true;
}

bool table::next(csv_row& row) {
  if (!fill()) return false;
  row = std::move(splitter_->rows.front());
  splitter_->rows.pop_front();
  const size_t cells = std::min(row.cells.size(), std::max(row.width(), names().size()));
  if (cells != names().size()) {
    throw refusal(place(row, std::min(cells, names().size())) + ": the row has " + std::to_string(cells) +
                  " cells and the header " + std::to_string(names().size()));
  }
  const size_t label = totals_are_usual_ ? row.cells.size() : total_label(row);
  if (label != row.cells.size()) {
    throw refusal(place(row, label) + ": " + cite(row.cells[label]) +
                  " marks a row of totals, which would be counted twice; remove it");
  }
  return true;
}

std::string table::place(const csv_row& row, size_t column) const {
  const std::string name = column < names().size() ? " (" + cite(names()[column]) + ")" : "";
  return "row " + std::to_string(row.number) + ", column " + std::to_string(column + 1) + name;
}

}  // namespace tinylimb::cli
