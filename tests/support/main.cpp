#define CATCH_CONFIG_RUNNER
#include <iostream>

#include "catch.hpp"

namespace {
constexpr int exit_skipped = 77;
bool skipped = false;
}  // namespace

void tinylimb::test::skip(const std::string& reason) {
  std::cout << "skipped: " << reason << '\n';
  skipped = true;
}

int main(int argc, char** argv) {
  if (Catch::Session().run(argc, argv) != 0) return 1;
  return skipped ? exit_skipped : 0;
}
