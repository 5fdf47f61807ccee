// The x86-64 port, with every set of instructions that it can choose.
#include <memory>

#include "ports/conformance.hpp"
#include "support/catch.hpp"

using namespace tinylimb::detail;

namespace {

constexpr unsigned everything = ~0U;

// Hides some of the CPU's features for as long as it lives.
struct cpu_with {
  explicit cpu_with(unsigned features) { x86_cpu::allow_only(features); }
  ~cpu_with() { x86_cpu::allow_only(everything); }
};

}  // namespace

TEST_CASE("the CPU's features are those that the compiler's run time finds", "[any_cpu]") {
  CHECK(x86_cpu::has_avx2() == (__builtin_cpu_supports("avx2") != 0));
  CHECK(x86_cpu::has_ifma() == (__builtin_cpu_supports("avx512ifma") != 0));
  CHECK(x86_cpu::has_adx() == (__builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2")));
}

TEST_CASE("the port keeps the contract", "[any_cpu]") {
  constexpr size_t longest = 72;
  const unsigned features = GENERATE(0U, everything);
  const cpu_with cpu(features);
  const auto suite = std::make_unique<test::port_conformance<x86, longest>>();
  test::seeded_random random;
  for (size_t n = 1; n <= longest; ++n) {
    CAPTURE(features, n);
    for (size_t round = 0; round < 10 + 400 / n; ++round) REQUIRE(suite->run(n, random) == 0);
  }
}
