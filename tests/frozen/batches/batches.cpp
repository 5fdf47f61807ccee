// Frozen with release 1.1: do not edit. Batches of Paillier operations and of powers.
#include <tinylimb/host/paillier.hpp>
#include <tinylimb/host/powers.hpp>

#include "../check.hpp"

int main() {
  tl::host::paillier_key key;
  OK(key.generate(256, false, random_source()));
  uint8_t bytes[3][64] = {};
  uint8_t* const c[] = {bytes[0], bytes[1], bytes[2]};
  const int readings[] = {20, -3}, factors[] = {5, 7};
  int values[3];
  tl::status outcomes[3];
  OK(key.encrypt_batch(outcomes, c, readings, 2, random_source()));
  OK(key.add_batch(nullptr, c, c, c, 2));
  OK(key.multiply_plain_batch(outcomes, c, c, factors, 2));
  CHECK(key.decrypt_batch(outcomes, values, c, 3) == tl::status::invalid_ciphertext);
  CHECK(values[0] == 200 && values[1] == -42 && outcomes[1] == tl::status::ok &&
        outcomes[2] != tl::status::ok);

  tl::host::paillier_accumulator sum(key);
  CHECK(sum.add_batch(outcomes, c, 3) == tl::status::invalid_ciphertext && sum.count() == 2);
  OK(sum.finish(c[2]));
  OK(key.decrypt(values[2], c[2]));
  CHECK(values[2] == 158);

  using number = tl::integer<64>;
  const tl::odd_modulus<64> m(number(101U));
  tl::modular<64> x[] = {{number(2U), m}, {number(3U), m}};
  const number e[] = {number(7U), number(4U)};
  OK(tl::power_batch(outcomes, x, x, e, 2));
  CHECK(x[0].value() == 27U && x[1].value() == 81U);
}
