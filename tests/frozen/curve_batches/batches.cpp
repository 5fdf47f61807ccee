// Frozen with release 1.1: do not edit. Batches of EC-ElGamal operations and of ECDSA verifications.
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/elgamal.hpp>

#include "../check.hpp"

int main() {
  const tl::host::ec_curve& curve = *tl::host::ec_curve::named("P-256");
  tl::host::ec_key pair;
  OK(pair.generate(curve, random_source()));
  const tl::host::elgamal_key key(pair);
  uint8_t bytes[3][66] = {{}, {}, {9}};
  uint8_t* const c[] = {bytes[0], bytes[1], bytes[2]};
  const int readings[] = {20, -3};
  tl::status outcomes[3];
  OK(key.encrypt_batch(outcomes, c, readings, 2, random_source()));

  tl::host::elgamal_accumulator sum(key);
  CHECK(sum.add_batch(outcomes, c, 3) != tl::status::ok && outcomes[1] == tl::status::ok && sum.count() == 2);
  OK(sum.finish(c[2]));
  tl::host::elgamal_table table;
  OK(table.build(curve, 200, 3));
  int64_t values[3];
  OK(key.decrypt_batch(nullptr, values, c, 3, -100, 99, table));
  CHECK(values[0] == 20 && values[1] == -3 && values[2] == 17);

  const tl::host::ec_key keys[] = {pair, pair};
  std::vector<uint8_t> signatures[2];
  for (auto& signature : signatures) OK(tl::host::ecdsa::sign_digest(signature, pair, c[0], 32));
  CHECK(tl::host::ecdsa::verify_digest_batch(outcomes, keys, c, 32, signatures, 2) == outcomes[1]);
  CHECK(outcomes[0] == tl::status::ok && outcomes[1] == tl::status::invalid_signature);
}
