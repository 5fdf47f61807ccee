// The port conformance suite, at the lengths where the AVR kernels change their ways.
#include "ports/conformance.hpp"

#include <board.hpp>

#ifndef ROUNDS
#define ROUNDS 2
#endif

int main() {
  static test::port_conformance<tinylimb::detail::avr, 64> suite;
  static const uint8_t lengths[] = {1,  2,  3,  4,  5,  7,  8,  9,  16, 16, 16,
                                    20, 20, 20, 24, 28, 32, 32, 32, 39, 64};
  test::seeded_random random;
  for (unsigned round = 0; round < ROUNDS; ++round) {
    for (const uint8_t n : lengths) {
      const unsigned line = suite.run(n, random);
      if (line == 0) continue;
      board::print("Failed at line ");
      for (unsigned unit = 100; unit != 0; unit /= 10)
        board::put(static_cast<uint8_t>('0' + line / unit % 10));
      return n;
    }
  }
  return 0;
}
