#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tinylimb::cli {

/// Turns times, as text, into rounds: whole periods since the start of 1970 in UTC.
class timetable {
 public:
  /// `format` is strptime's, with %f for a fraction of a second; without one, times are in ISO 8601.
  timetable(uint32_t period_minutes, std::optional<std::string> format);

  uint32_t round_of(const std::string& cell) const;

 private:
  std::optional<int64_t> seconds_of(const std::string& cell) const;

  int64_t period_seconds_;
  std::optional<std::string> format_;
};

}  // namespace tinylimb::cli
