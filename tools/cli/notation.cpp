#include "notation.hpp"

#include <optional>
#include <set>

#include "errors.hpp"

namespace tinylimb::cli {
namespace {

char other(char mark) { return mark == '.' ? ',' : '.'; }

/// With ASCII for the typographic minus, and a space for each way to group digits that is never a mark.
std::string in_ascii(std::string_view cell) {
  static constexpr std::string_view substitutes[][2] = {{"\xe2\x88\x92", "-"}, {"\xc2\xa0", " "},
                                                        {"\xe2\x80\xaf", " "}, {"\xe2\x80\x89", " "},
                                                        {"\xe2\x80\x99", " "}, {"'", " "}};
  std::string text;
  while (!cell.empty()) {
    std::string_view from = cell.substr(0, 1), to = from;
    for (const auto& pair : substitutes) {
      if (cell[0] != pair[0][0] || cell.substr(0, pair[0].size()) != pair[0]) continue;
      from = pair[0];
      to = pair[1];
    }
    text += to;
    cell.remove_prefix(from.size());
  }
  return text;
}

/// Whether this is 1 to 3 digits, not starting with 0, and then threes, with one kind of gap between them.
bool is_grouped(std::string_view whole, char gap) {
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != gap : whole[i] < '0' || whole[i] > '9') return false;
  }
  return true;
}

/// The plain spelling of `cell` if `mark` is the decimal mark, provided that it then is a number.
std::optional<std::string> read_with(char mark, std::string_view cell) {
  const std::string text = in_ascii(cell);
  const size_t start = std::min(text.find_first_not_of("+-"), text.size());
  const size_t end = std::min(text.find(mark), text.size());
  const std::string_view whole = std::string_view(text).substr(start, end - start);
  const bool grouped = is_grouped(whole, other(mark)) || is_grouped(whole, ' ');
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != other(mark) && text[i] != ' ') {
      plain += text[i] == mark ? '.' : text[i];
    } else if (!grouped || i > end) {
      return std::nullopt;
    }
  }
  if (!host::is_decimal(plain)) return std::nullopt;
  return plain;
}

}  // namespace

notation::notation(char separator, char stated_mark)
    : mark_(stated_mark != 0   ? stated_mark
            : separator == ';' ? ','
                               : '.'),
      mark_known_(stated_mark != 0),
      groups_known_(stated_mark != 0) {}

void notation::learn(std::string_view cell) {
  if (groups_known_) return;
  const bool with_point = read_with('.', cell).has_value();
  if (with_point == read_with(',', cell).has_value()) return;
  const char shown = with_point ? '.' : ',';
  if (!mark_known_) mark_ = shown;
  mark_known_ = true;
  groups_known_ = shown == mark_ && cell.find(other(mark_)) != std::string_view::npos;
}

std::string notation::plain(std::string_view cell) const {
  if (cell.empty()) throw refusal("the cell is empty");
  const std::optional<std::string> ours = read_with(mark_, cell);
  const bool has_other_mark = cell.find(other(mark_)) != std::string_view::npos;
  if (ours && (groups_known_ || !has_other_mark)) return *ours;
  const bool otherwise_a_number = read_with(other(mark_), cell).has_value();
  if (ours && !otherwise_a_number) return *ours;
  if (!otherwise_a_number) throw refusal(cite(cell) + " is not a number");
  if (ours) {
    throw refusal(cite(cell) + " is ambiguous: the '" + other(mark_) +
                  "' could mark decimals or thousands; give --decimal-mark");
  }
  throw refusal(cite(cell) + " is not a number with '" + mark_ +
                "' as the decimal mark, which the file is read with; see --decimal-mark");
}

bool notation::is_number(std::string_view cell) { return read_with('.', cell) || read_with(',', cell); }

bool notation::is_missing(std::string_view cell) {
  static const std::set<std::string> marks = {"",       "?",    "-",      "--",   "---",  ".",       "\u2013",
                                              "\u2014", "na",   "n/a",    "n.a.", "#n/a", "<na>",    "nan",
                                              "-nan",   "null", "(null)", "none", "nil",  "missing", "\\n"};
  return (cell.empty() || cell[0] < '0' || cell[0] > '9') && marks.count(folded(cell)) != 0;
}

}  // namespace tinylimb::cli
