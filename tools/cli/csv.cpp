#include "csv.hpp"

#include <tinylimb/host/text.hpp>

#include "limits.hpp"
#include "text.hpp"

namespace tinylimb::cli {

size_t csv_row::width() const {
  size_t filled = cells.size();
  while (filled > 0 && cells[filled - 1].empty()) --filled;
  return filled;
}

csv_splitter::csv_splitter(char separator) : separator_(separator) {
  // Strict, because a lenient reading of a stray quote swallows the rows that follow it.
  csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser_, 16384);
  if (separator == '\t') csv_set_space_func(&parser_, [](unsigned char c) { return int{c == ' '}; });
}

csv_splitter::~csv_splitter() { csv_free(&parser_); }

void csv_splitter::feed(std::string_view text) {
  while (!text.empty() && fault.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    row_bytes_ += line.size();
    if (row_bytes_ > limits::csv_row_bytes) {
      fail("the row is over the limit of " + std::to_string(limits::csv_row_bytes) +
           " bytes, or a quote is left open");
    } else if (!parse(line)) {
      fail("a stray quote; a cell that holds one must be in quotes, with its own doubled");
    }
  }
}

/// Drops the = of ="007", by which an export keeps a spreadsheet from taking text for a number.
bool csv_splitter::parse(std::string_view line) {
  std::string plain;
  for (const char c : line) {
    if (holds_equals_ && c != '"') plain += '=';
    holds_equals_ = at_cell_start_ && c == '=';
    if (!holds_equals_) plain += c;
    in_quotes_ ^= c == '"';
    at_cell_start_ = !in_quotes_ && (c == separator_ || c == '\n' || (at_cell_start_ && c == ' '));
  }
  return csv_parse(&parser_, plain.data(), plain.size(), on_cell, on_row, this) == plain.size();
}

void csv_splitter::finish() {
  if (holds_equals_) feed("\n");
  if (fault.empty() && csv_fini(&parser_, on_cell, on_row, this) != 0) fail("a quote is never closed");
}

void csv_splitter::on_cell(void* text, size_t length, void* self) {
  auto& splitter = *static_cast<csv_splitter*>(self);
  if (splitter.row_.cells.size() == limits::csv_columns) {
    splitter.too_wide = true;
    splitter.fail("over the limit of " + std::to_string(limits::csv_columns) + " columns");
  } else {
    splitter.row_.cells.emplace_back(trimmed(host::to_utf8({static_cast<const char*>(text), length})));
  }
}

void csv_splitter::on_row(int /*terminator*/, void* self) {
  auto& splitter = *static_cast<csv_splitter*>(self);
  if (!splitter.fault.empty()) return;
  const uint64_t next = splitter.row_.number + 1;
  if (splitter.row_.width() != 0) splitter.rows.push_back(std::move(splitter.row_));
  splitter.row_ = {next, {}};
  splitter.row_bytes_ = 0;
}

void csv_splitter::fail(const std::string& cause) {
  if (!fault.empty()) return;
  fault = "row " + std::to_string(row_.number) + ", column " + std::to_string(row_.cells.size() + 1) + ": " +
          cause;
}

}  // namespace tinylimb::cli
