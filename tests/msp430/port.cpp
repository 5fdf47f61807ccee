// The port's conformance, under a timer whose handler wrecks the multiplier.
#include <board.hpp>

#include "interrupts.hpp"
#include "ports/conformance.hpp"

namespace {

using port = tinylimb::detail::native_port;

// The longest that the blocks take, or what fits the 4 KB of the chip with no multiplier.
constexpr size_t longest = TINYLIMB_MSP430_MULTIPLIER == 0 ? 32 : port::reduce_max_limbs;
test::port_conformance<port, longest> suite;
test::seeded_random random(430);

void check(size_t n, unsigned rounds) {
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned line = suite.run(n, random);
    if (line != 0) test::fail("conformance.hpp line, limbs:", line, n);
  }
}

}  // namespace

int main() {
  check(8, 1);
  if (test::interrupts_are_enabled()) test::fail("interrupts were let in", 0, 0);

  test::start_interrupts();
  for (size_t n = 1; n <= 24; ++n) check(n, n % 4 == 0 ? 4 : 1);
  for (size_t n = 28; n <= tinylimb::detail::smaller(longest, 96); n += n < 64 ? 4 : 16) check(n, 1);
  check(longest, 1);
  if (test::interrupts_are_enabled() != test::is_multiplier_shared)
    test::fail("interrupts stay masked", 0, 0);
  return 0;
}
