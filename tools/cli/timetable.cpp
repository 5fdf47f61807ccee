#include "timetable.hpp"

#include <climits>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "errors.hpp"

namespace tinylimb::cli {
namespace {

constexpr int64_t seconds_a_day = 86400;

/// Reads a time piece by piece, with strptime.
class time_reader {
 public:
  explicit time_reader(const std::string& text) : rest_(text.c_str()) {
    parts_.tm_year = INT_MIN;
    parts_.tm_mday = 1;
  }

  bool take(const char* format) {
    std::tm tried = parts_;
    const char* const after = strptime(rest_, format, &tried);
    if (after == nullptr) return false;
    parts_ = tried;
    rest_ = after;
    return true;
  }

  /// Passes over a fraction of a second, which never changes a round.
  bool take_digits() {
    const size_t digits = std::strspn(rest_, "0123456789");
    rest_ += digits;
    return digits != 0;
  }

  bool take_iso_8601() {
    if (!take("%Y-%m-%d") && !take("%Y%m%d")) return false;
    if (!take("T%H:%M") && !take("T%H%M") && !take(" %H:%M")) return true;
    if ((take(":%S") || take("%S")) && (take(".") || take(",")) && !take_digits()) return false;
    take("%z");
    return true;
  }

  /// Nothing unless all was read, and the day is in the calendar.
  std::optional<int64_t> seconds() const {
    if (*rest_ != '\0' || parts_.tm_year == INT_MIN) return std::nullopt;
    std::tm normal = parts_;
    normal.tm_sec = 0;  // a leap second stays in its minute
    const int64_t minute = timegm(&normal);
    if (normal.tm_mday != parts_.tm_mday) return std::nullopt;
    return minute + std::min(parts_.tm_sec, 59) - parts_.tm_gmtoff;
  }

 private:
  const char* rest_;
  std::tm parts_{};
};

}  // namespace

timetable::timetable(uint32_t period_minutes, std::optional<std::string> format)
    : period_seconds_(int64_t{60} * period_minutes), format_(std::move(format)) {
  if (format_ && format_->find("%Z") != std::string::npos)
    throw usage_error(
        "--time-format: a zone's name gives no offset; use %z, or spell the name out if it is UTC");
  setenv("TZ", "UTC0", 1);  // %s goes through the local zone
  tzset();
}

std::optional<int64_t> timetable::seconds_of(const std::string& cell) const {
  time_reader reader(cell);
  if (!format_) return reader.take_iso_8601() ? reader.seconds() : std::nullopt;
  const size_t fraction = format_->find("%f");
  const bool is_read = reader.take(format_->substr(0, fraction).c_str()) &&
                       (fraction == std::string::npos ||
                        (reader.take_digits() && reader.take(format_->c_str() + fraction + 2)));
  return is_read ? reader.seconds() : std::nullopt;
}

uint32_t timetable::round_of(const std::string& cell) const {
  if (cell.empty()) throw refusal("the cell is empty");
  std::optional<int64_t> seconds = seconds_of(cell);
  // Exports end a day with 24:00, which strptime does not know.
  if (const size_t hour = cell.find("24:00"); !seconds && hour != std::string::npos) {
    seconds = seconds_of(std::string(cell).replace(hour, 2, "00"));
    if (seconds) *seconds += seconds_a_day;
  }
  if (!seconds && format_)
    throw refusal(cite(cell) + " is not a date and time as --time-format spells them, " + cite(*format_));
  if (!seconds || (*seconds < 0 && !format_)) {
    throw refusal(cite(cell) +
                  " is not a time from 1970 on in ISO 8601, such as 2026-02-20 23:30; for another "
                  "spelling give --time-format, as in '%d/%m/%Y %H:%M'");
  }
  if (*seconds < 0) throw refusal(cite(cell) + " is before 1970; a year of two digits is %y");
  if (*seconds / period_seconds_ > UINT32_MAX)
    throw refusal(cite(cell) + " is too late for a round's 32 bits");
  return static_cast<uint32_t>(*seconds / period_seconds_);
}

}  // namespace tinylimb::cli
