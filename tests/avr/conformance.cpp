// The port conformance suite, at the lengths where the AVR kernels change their ways.
#include "ports/conformance.hpp"

#include <board.hpp>

using tinylimb::detail::avr;

// Lengths that are too long for the suite's memory, where a count or a pointer step needs its high byte.
static bool long_lengths_work(test::seeded_random& random) {
  constexpr size_t n = 264;
  static uint8_t memory[5 * n];
  uint8_t *const t = memory, *const by_rows = t + 2 * n, *const m = by_rows + 2 * n;
  random.fill(memory, sizeof memory);
  m[0] |= 1;
  avr::copy(by_rows, t, 2 * n);
  const uint8_t inverse = avr::negated_inverse(m[0]);
  bool same =
      avr::reduce(t, m, n, &inverse, nullptr) == avr::portable::reduce(by_rows, m, n, &inverse, nullptr);
  for (size_t i = 0; i < 2 * n; ++i) same = same && t[i] == by_rows[i];

  avr::zero(memory, sizeof memory);
  same = same && avr::sub_limb(memory, sizeof memory - 1, 1) == 1;
  for (size_t i = 0; i < sizeof memory; ++i) same = same && memory[i] == (i + 1 < sizeof memory ? 0xff : 0);
  return same;
}

int main() {
  static test::port_conformance<avr, 64> suite;
  static const uint8_t lengths[] = {1,  2,  3,  4,  5,  7,  8,  9,  16, 16, 16,
                                    20, 24, 28, 32, 32, 32, 39, 48, 63, 64};
  test::seeded_random random;
  for (unsigned round = 0; round < 2; ++round) {
    for (const uint8_t n : lengths) {
      const unsigned line = suite.run(n, random);
      if (line == 0) continue;
      board::print("Failed at line ");
      for (unsigned unit = 100; unit != 0; unit /= 10)
        board::put(static_cast<uint8_t>('0' + line / unit % 10));
      return n;
    }
  }
  return long_lengths_work(random) ? 0 : 255;
}
