#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>

namespace tinylimb::cli {

/// One line on standard error that counts up, if that is a terminal and the run is not over at once.
class progress {
 public:
  /// `total_bytes` is 0 if the input's size is unknown.
  progress(const char* verb, uint64_t total_bytes) : verb_(verb), total_bytes_(total_bytes) {}
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;
  ~progress() { erase(); }

  void show(uint64_t messages, uint64_t bytes_read) {
    if (!on_terminal_ || clock::now() < due_) return;
    due_ = clock::now() + interval;
    std::string line = "\r" + std::string(verb_) + " " + std::to_string(messages) + " messages";
    if (bytes_read <= total_bytes_ && total_bytes_ != 0) {
      line += " (" + std::to_string(100 * bytes_read / total_bytes_) + "%)";
    }
    std::fputs(line.c_str(), stderr);
    shown_ = true;
  }

  /// Makes way for other text.
  void erase() {
    if (shown_) std::fputs("\r\033[K", stderr);
    shown_ = false;
  }

 private:
  using clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{200};

  const char* verb_;
  uint64_t total_bytes_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
  clock::time_point due_ = clock::now() + interval;
};

}  // namespace tinylimb::cli
