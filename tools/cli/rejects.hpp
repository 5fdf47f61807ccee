#pragma once

#include <cstdio>

#include "errors.hpp"
#include "text.hpp"

namespace tinylimb::cli {

/// What becomes of bad input to `add`: the end of the run, or with --skip-bad a line on standard error.
class rejects {
 public:
  explicit rejects(bool skip) : skip_(skip) {}

  void take(const std::string& place_and_cause) {
    if (!skip_) throw refusal(place_and_cause);
    std::fprintf(stderr, "tinylimb: skipped %s\n", printable(place_and_cause).c_str());
    ++count_;
  }

  void summarize(uint64_t added) const {
    if (count_ == 0) return;
    std::fputs(
        ("tinylimb: added " + std::to_string(added) + ", skipped " + std::to_string(count_) + "\n").c_str(),
        stderr);
  }

 private:
  bool skip_;
  uint64_t count_ = 0;
};

}  // namespace tinylimb::cli
