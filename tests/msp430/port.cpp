// The port's conformance, under a timer whose handler wrecks the multiplier.
#include <board.hpp>
#include <tinylimb/detail/sym/aes.hpp>

#include "interrupts.hpp"
#include "ports/conformance.hpp"

namespace {

using port = tinylimb::detail::native_port;

// The longest that the blocks take, or what fits the chips with little RAM.
constexpr size_t longest = TINYLIMB_MSP430_MULTIPLIER == 0 ? 32
                           : TINYLIMB_RAM_BYTES < 4096     ? 64
                                                           : port::reduce_max_limbs;
test::port_conformance<port, longest> suite;
test::seeded_random random(430);

void check(size_t n, unsigned rounds) {
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned line = suite.run(n, random);
    if (line != 0) test::fail("conformance.hpp line, limbs:", line, n);
  }
}

// The port's AES against the bytewise one, at even and odd addresses.
void check_aes() {
  for (size_t skew = 0; skew < 8; ++skew) {
    uint8_t bytes[3 * 16 + 8];
    uint8_t *const key = bytes + skew / 2, *const block = key + 16 + skew % 2, *const expected = block + 16;
    for (uint8_t& each : bytes) each = uint8_t(random.next());
    tinylimb::detail::copy_bytes(expected, block, 16);
    tinylimb::detail::aes128::encrypt(block, key);
    tinylimb::detail::bytewise_aes128::encrypt(expected, key);
    if (!reveal(tinylimb::detail::equal_bytes_mask(block, expected, 16))) test::fail("AES, skew:", skew, 0);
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
  check_aes();
  if (test::interrupts_are_enabled() != test::is_multiplier_shared)
    test::fail("interrupts stay masked", 0, 0);
  return 0;
}
