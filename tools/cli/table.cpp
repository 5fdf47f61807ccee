#include "table.hpp"

#include <algorithm>
#include <cmath>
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

bool has_digit(const std::string& cell) { return cell.find_first_of("0123456789") != std::string::npos; }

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
  // A wider block about the meter may stand above the table, whose header is then the first row to fit it.
  size_t fitting = header;
  while (fitting + 1 < rows.size() && rows[fitting].width() > usual) ++fitting;
  const bool is_header = fitting + 1 < rows.size() && rows[fitting].width() == usual &&
                         numbers_in(rows[fitting + 1]) != 0 &&
                         std::none_of(rows[fitting].cells.begin(), rows[fitting].cells.end(), has_digit);
  return is_header ? fitting : header;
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

/// Formats that have readings in them, but are no table.
void refuse_other_formats(std::string_view start) {
  start = trimmed(start);
  const auto starts = [&](std::string_view with) { return start.substr(0, with.size()) == with; };
  if (starts("<?xml") || starts("<feed"))
    throw refusal("this is XML, such as Green Button's, and not CSV; export or convert it as CSV");
  if (starts("100,NEM1") || (starts("200,") && start.substr(start.find('\n') + 1, 6) == "300,20"))
    throw refusal(
        "this is a NEM12 or NEM13 file of records, and not a table; convert it to one row for each time");
}

/// One way to read the start of the file, and how well it works.
struct reading {
  char separator = ',';
  uint64_t header_row = 0;
  std::tuple<size_t, bool, size_t> merit;  // names found, several columns, rows that fit the header
};

reading try_separator(char separator, const std::string& sample, bool whole_file, uint64_t stated_row,
                      const std::set<std::string>& expected, table::search how) {
  csv_splitter splitter(separator);
  splitter.feed(sample);
  if (whole_file) splitter.finish();
  if (splitter.too_wide) throw refusal(splitter.fault);
  row_list& rows = splitter.rows;
  while (!rows.empty() && rows.front().number < stated_row) rows.pop_front();
  if (rows.empty()) return {separator, 0, {}};
  rows.resize(std::min(rows.size(), limits::csv_sample_rows));

  size_t header = 0, found = 0;
  if (how == table::shape_first && stated_row == 0) {
    header = header_by_shape(rows);
    found = names_found(rows[header], expected);
  }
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

table::table(input& in, const table_options& options, const std::vector<std::string>& expected, search how)
    : in_(in), options_(options) {
  if (options.encoding) {
    decoder_ = blaming("--encoding", status::invalid_argument,
                       [&name = *options.encoding] { return host::text_decoder(name); });
  }
  std::string sample;
  const auto enough = [&] {
    const auto lines = static_cast<size_t>(std::count(sample.begin(), sample.end(), '\n'));
    return sample.size() >= (lines < 4 ? 2 * limits::csv_row_bytes : limits::csv_sample_bytes);
  };
  while (!ended_ && !enough()) read_more(sample);
  refuse_other_formats(sample);

  std::set<std::string> wanted;
  for (const std::string& name : expected) wanted.insert(folded(name));
  if (how == shape_first) wanted.erase("");  // which any padded title has
  // Of equals the first wins. In a single column that is the tab, which leaves "1,5" in one piece.
  reading best;
  for (const char separator : options.separator != 0 ? std::string(1, options.separator) : "\t;|,") {
    const reading tried = try_separator(
        separator, sample, ended_,
        options.row_names ? std::max<uint64_t>(options.header_row, 1) : options.header_row, wanted, how);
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
  if (options.row_names) header_.cells.emplace(header_.cells.begin());
  for (const std::string& name : names()) folded_names_.push_back(folded(name));

  if (options.header_row == 0) require_only_titles_above(header, splitter.rows);
  splitter.rows.erase(splitter.rows.begin(), header + 1);

  const auto has_one_more = [&](const csv_row& row) { return row.width() == names().size() + 1; };
  if (!first_rows().empty() && std::all_of(first_rows().begin(), first_rows().end(), has_one_more)) {
    throw refusal(misfit(first_rows()[0], names().size() + 1) +
                  "; if each row starts with its name, as R writes them, give --row-names");
  }
  // Exports leave out empty cells at the end. A row that lacks a usual number may have lost any of its cells.
  for (least_cells_ = names().size(); least_cells_ > 1; --least_cells_) {
    const auto has_number = [column = least_cells_ - 1](const csv_row& row) {
      return column < row.cells.size() && notation::is_number(row.cells[column]);
    };
    if (2 * static_cast<size_t>(std::count_if(first_rows().begin(), first_rows().end(), has_number)) >
        first_rows().size())
      break;
  }
}

std::vector<size_t> table::columns(const std::string& name) const {
  const std::string wanted = folded(name);
  std::vector<size_t> alike, exact;
  for (size_t column = 0; column < names().size(); ++column) {
    if (folded_names_[column] == wanted) alike.push_back(column);
    if (folded_names_[column] == wanted && names()[column] == name) exact.push_back(column);
  }
  if (alike.empty()) throw refusal(header_place() + ", has no column " + cite(name) + encoding_remedy());
  return exact.empty() ? alike : exact;  // which tells mW from MW
}

size_t table::column(const std::string& name) const {
  const std::vector<size_t> found = columns(name);
  if (found.size() != 1) throw refusal(header_place() + ", has two columns " + cite(name));
  return found[0];
}

void table::require_real_header(const std::vector<size_t>& readings) const {
  if (const std::string remedy = encoding_remedy(); !remedy.empty()) warn(header_place() + remedy);
  if (options_.header_row != 0) return;
  std::vector<double> values;
  for (const size_t column : readings) {
    if (!notation::is_number(names()[column])) return;
    std::string number = names()[column];
    std::replace(number.begin(), number.end(), ',', '.');
    values.push_back(std::strtod(number.c_str(), nullptr));
  }
  // A word above a column of dates or numbers is a name; so are numbers that count up, such as hours.
  for (size_t column = 0; !first_rows().empty() && column < std::min(names().size(), first_rows()[0].width());
       ++column) {
    if (!has_digit(names()[column]) && !notation::is_missing(names()[column]) &&
        has_digit(first_rows()[0].cells[column]))
      return;
  }
  bool counts_up = values.size() >= 3;
  for (size_t i = 2; i < values.size(); ++i)
    counts_up = counts_up && values[1] > values[0] && values[i] - values[i - 1] == values[1] - values[0];
  if (counts_up && readings.size() >= 4) return;

  const std::string words = header_place() +
                            ", looks like readings, which would be left out; put a row of names "
                            "above it, or if these are the names give --header-row " +
                            std::to_string(header_.number);
  if (!counts_up &&
      std::any_of(values.begin(), values.end(), [](double each) { return each != std::floor(each); }))
    throw refusal(words);
  warn(words);
}

void table::warn(const std::string& words) const { cli::warn(in_.name() + ": " + words); }

std::string table::header_place() const { return "the header, row " + std::to_string(header_.number); }

/// Another alphabet, read as Windows-1252, gives runs of accented letters that no western language has.
std::string table::encoding_remedy() const {
  for (const std::string& name : names()) {
    for (size_t i = 0; !options_.encoding && i + 6 < name.size(); ++i) {
      if (name[i] != '\xc3' || name[i + 2] != '\xc3' || name[i + 4] != '\xc3' || name[i + 6] != '\xc3')
        continue;
      return ": " + cite(name) + " looks like another alphabet read as windows-1252; see --encoding";
    }
  }
  return "";
}

bool table::holds_text(size_t column) const {
  bool text = false;
  for (const csv_row& row : splitter_->rows) {
    if (column >= row.cells.size()) continue;
    if (notation::is_number(row.cells[column])) return false;
    text = text || !notation::is_missing(row.cells[column]);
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
  if (cells > names().size() || cells < least_cells_) throw refusal(misfit(row, cells));
  row.cells.resize(names().size());
  return true;
}

std::string table::misfit(const csv_row& row, size_t cells) const {
  return place(row, std::min(cells, names().size())) + ": the row has " + std::to_string(cells) +
         " cells and the header " + std::to_string(names().size());
}

std::string table::place(const csv_row& row, size_t column) const {
  const std::string name = column < names().size() ? " (" + cite(names()[column]) + ")" : "";
  return "row " + std::to_string(row.number) + ", column " + std::to_string(column + 1) + name;
}

}  // namespace tinylimb::cli
