// Every Paillier call on a chip, with a small key made there. Returns the number of the step that failed.
#include <board.hpp>
#include <tinylimb/paillier.hpp>

#include "support/random.hpp"

namespace paillier = tinylimb::paillier;
using tinylimb::status;

namespace {

constexpr size_t bits = 128;
constexpr int32_t lowest = -2147483647 - 1;
paillier::full_workspace<bits> scratch;
paillier::private_key<bits> secret;
paillier::public_key<bits> key;
paillier::ciphertext<bits> a, b;
paillier::blinder<bits> blinder;
paillier::accumulator<bits> sum;
uint8_t step;

void check(status outcome, status expected = status::ok) {
  ++step;
  if (outcome != expected) board::exit(step);
}

void check_value(const paillier::ciphertext<bits>& c, int64_t expected) {
  int64_t value;
  check(paillier::decrypt(value, secret, c, scratch));
  if (value != expected) board::exit(step);
}

}  // namespace

int main() {
  test::seeded_random random;
  uint8_t n[bits / 8];
  check(paillier::generate_key(secret, random, scratch));
  check(paillier::save_modulus(n, sizeof n, secret));
  check(paillier::load(key, n, sizeof n, scratch));

  check(paillier::encrypt(a, key, lowest, random, scratch));
  check(paillier::prepare(blinder, key, random, scratch));
  check(paillier::encrypt(b, key, 70000, blinder, scratch));
  check(paillier::add(a, key, a, b, scratch));
  check_value(a, INT64_C(70000) + lowest);
  check(paillier::multiply_plain(a, key, b, int8_t(-3), scratch));
  check(paillier::add_plain(a, key, a, 5U, scratch));
  check(paillier::subtract(a, key, a, b, scratch));
  check(paillier::rerandomize(a, key, a, random, scratch));
  check(paillier::load(b, key, a.data(), a.size(), scratch));
  for (uint8_t term = 0; term < 3; ++term) check(paillier::add(sum, key, b, scratch));
  check(paillier::finish(a, key, sum, scratch));
  check_value(a, 3 * (INT64_C(5) - 280000));

  int16_t narrow;
  check(paillier::decrypt(narrow, secret, a, scratch), status::out_of_range);
  check(paillier::encrypt(b, key, 1, blinder, scratch), status::blinder_not_ready);
  return 0;
}
