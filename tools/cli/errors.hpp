// The three ways in which a command fails, each with its own exit code, and its warnings.
#pragma once

#include <cerrno>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <system_error>

#include <tinylimb/host/text.hpp>

#include "text.hpp"

namespace tinylimb::cli {

enum exit_code { exit_bad_data = 1, exit_bad_usage = 2, exit_system = 3 };

/// Bad data.
using host::refusal;

using host::cite;
using host::located;

/// Options that are wrong, or wrong together.
class usage_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `step`, in which a refusal with this code is the fault of this option.
template <class Step>
auto blaming(const std::string& option, status code, const Step& step) {
  try {
    return step();
  } catch (const refusal& cause) {
    if (cause.code() == code) throw usage_error(option + ": " + cause.what());
    throw;
  }
}

inline void warn(const std::string& words) {
  std::fprintf(stderr, "tinylimb: warning: %s\n", printable(words).c_str());
}

/// Reports the system call that has just failed.
[[noreturn]] inline void throw_system_error(const std::string& file, const char* action) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), file + ": cannot " + action);
}

}  // namespace tinylimb::cli
