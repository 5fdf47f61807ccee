// What a fuzz target is. All of them are in one program, so that the library is instrumented once.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tinylimb/detail/host/refusal.hpp>

// Anything but a refusal that escapes a target is a finding, and so is a false condition.
#define FUZZ_REQUIRE(condition) \
  ((condition)                  \
       ? (void)0                \
       : (std::fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), std::abort()))

namespace fuzz {

using seeds = std::vector<std::string>;

struct target {
  target(const char* name, void (*run_one)(std::string_view), seeds (*valid_inputs)())
      : run(run_one), make_seeds(valid_inputs) {
    all()[name] = this;
  }

  static std::map<std::string, const target*>& all() {
    static std::map<std::string, const target*> by_name;
    return by_name;
  }

  void (*run)(std::string_view);
  seeds (*make_seeds)();
};

// Takes a choice off the front of the input.
inline uint8_t take_byte(std::string_view& input) {
  if (input.empty()) return 0;
  const auto byte = static_cast<uint8_t>(input[0]);
  input.remove_prefix(1);
  return byte;
}

// False if the step throws a refusal, which must say something.
template <class Step>
bool accepts(const Step& step) {
  try {
    step();
    return true;
  } catch (const tinylimb::host::refusal& cause) {
    FUZZ_REQUIRE(cause.what()[0] != '\0');
    return false;
  }
}

}  // namespace fuzz
