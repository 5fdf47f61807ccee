#pragma once

#include <cstdio>

#include "errors.hpp"
#include "text.hpp"

namespace tinylimb::cli {

/// What becomes of bad input: the end of the run, or with --skip-bad a line on standard error.
class rejects {
 public:
  rejects(bool skip, bool first_is_total) : skip_(skip), first_is_total_(first_is_total) {}

  /// Whether the first file is the running total, which is never left out.
  bool spares_first() const { return first_is_total_; }

  void take(const refusal& cause) {
    if (!skip_) throw cause;
    std::fprintf(stderr, "tinylimb: skipped %s\n", printable(cause.what()).c_str());
    ++count_;
  }

  void summarize(uint64_t taken, const char* verb = "added") const {
    if (count_ == 0) return;
    std::fprintf(stderr, "tinylimb: %s %s, skipped %s\n", verb, std::to_string(taken).c_str(),
                 std::to_string(count_).c_str());
  }

 private:
  bool skip_, first_is_total_;
  uint64_t count_ = 0;
};

}  // namespace tinylimb::cli
