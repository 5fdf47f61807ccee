#include "totals_watch.hpp"

#include <algorithm>
#include <set>

#include "errors.hpp"

namespace tinylimb::cli {
namespace {

/// Readings agree with a sum in this many significant digits by chance about once in ten thousand files.
constexpr int telling_digits = 4;
constexpr const char* remedy = "; remove it, or if it holds readings give --no-totals-row";

/// The first cell that says "Total" or the like; else the number of cells.
size_t total_label(const csv_row& row) {
  static const std::set<std::string> labels = {"total", "totals", "total:", "subtotal", "grand total", "sum"};
  const auto is_label = [](const std::string& cell) {
    return cell[0] > '9' && labels.count(folded(cell)) != 0;
  };
  return static_cast<size_t>(std::find_if(row.cells.begin(), row.cells.end(), is_label) - row.cells.begin());
}

int significant_digits(const std::vector<uint64_t>& readings) {
  int digits = 0;
  for (const uint64_t reading : readings) {
    auto rest = static_cast<int64_t>(reading);
    while (rest != 0 && rest % 10 == 0) rest /= 10;
    for (; rest != 0; rest /= 10) ++digits;
  }
  return digits;
}

bool shows_digit(const std::string& shape) { return shape.find('9') != std::string::npos; }

}  // namespace

totals_watch::totals_watch(const table& csv, std::vector<size_t> reading_columns)
    : csv_(csv),
      reading_columns_(std::move(reading_columns)),
      labels_are_usual_(std::all_of(csv.first_rows().begin(), csv.first_rows().end(),
                                    [](const csv_row& row) { return total_label(row) != row.cells.size(); })),
      sums_(reading_columns_.size()) {
  std::sort(reading_columns_.begin(), reading_columns_.end());
}

void totals_watch::check_label(const csv_row& row) const {
  const size_t label = labels_are_usual_ ? row.cells.size() : total_label(row);
  if (label == row.cells.size()) return;
  throw refusal(csv_.place(row, label) + ": " + cite(row.cells[label]) +
                " marks a row of totals, which would be counted twice" + remedy);
}

void totals_watch::check_sum(const csv_row& row, const std::vector<int64_t>& readings) {
  before_last_ = std::exchange(last_, {row.number, {readings.begin(), readings.end()}, shape_of(row)});
  if (second_.number == 0) (first_.number == 0 ? first_ : second_) = last_;
  for (size_t i = 0; i < sums_.size(); ++i) sums_[i] += last_.readings[i];
  rows_not_zero_ += std::any_of(readings.begin(), readings.end(), [](int64_t each) { return each != 0; });
  // Between others, a sum is a subtotal only if its label stands out.
  if (shows_digit(before_last_.shape) && !shows_digit(last_.shape)) judge(last_, before_last_);
}

void totals_watch::finish() const {
  judge(last_, before_last_);
  judge(first_, second_);
}

std::string totals_watch::shape_of(const csv_row& row) const {
  std::string shape;
  for (size_t column = 0; column < row.cells.size(); ++column) {
    if (std::binary_search(reading_columns_.begin(), reading_columns_.end(), column)) continue;
    shape += '\n';
    for (const char c : row.cells[column]) {
      const char kind = c >= '0' && c <= '9' ? '9' : 'a';
      if (shape.back() != kind) shape += kind;
    }
  }
  return shape;
}

bool totals_watch::is_half_of_all(const seen_row& row) const {
  return std::equal(sums_.begin(), sums_.end(), row.readings.begin(),
                    [](uint64_t sum, uint64_t reading) { return sum == 2 * reading; });
}

void totals_watch::judge(const seen_row& row, const seen_row& neighbour) const {
  if (rows_not_zero_ < 3 || !is_half_of_all(row)) return;
  const int digits = significant_digits(row.readings);
  if (digits == 0) return;
  const std::string words = "row " + std::to_string(row.number) + " is the sum of the rows " +
                            (row.number < neighbour.number ? "below" : "above") +
                            " it, as a row of totals is";
  if (digits >= telling_digits || (shows_digit(neighbour.shape) && !shows_digit(row.shape)))
    throw refusal(words + ", and would be counted twice" + remedy);
  // A date or a number like its neighbour's marks an ordinary row.
  if (!shows_digit(row.shape) || row.shape != neighbour.shape) csv_.warn(words + remedy);
}

}  // namespace tinylimb::cli
