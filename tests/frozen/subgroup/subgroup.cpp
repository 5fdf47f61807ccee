// Frozen with release 1.1: do not edit. Subgroup keys in flash and on the host.
#include <tinylimb/host/paillier.hpp>
#include <type_traits>

#include "../check.hpp"
#include "stored/subgroup_private.hpp"
#include "stored/subgroup_public.hpp"

static_assert(std::is_same_v<subgroup_public_type, tl::paillier::subgroup_key<2048>>);

int main() {
  tl::paillier::ciphertext<2048> c;
  int value = 0;
  OK(tl::paillier::encrypt(c, subgroup_public, -1697, random_source()));
  OK(tl::paillier::decrypt(value, subgroup_private, c));
  CHECK(value == -1697);

  tl::host::paillier_key made, secret, key;
  OK(made.generate_subgroup(2048, random_source()));
  OK(secret.load_subgroup_private(made.p(), made.q(), made.hs(), made.a(), made.b()));
  OK(key.load_subgroup_public(made.n(), made.hs()));
  CHECK(key.is_subgroup() && secret.is_subgroup());
  std::vector<uint8_t> bytes(key.ciphertext_size());
  OK(key.encrypt(bytes.data(), 250, random_source()));
  OK(secret.decrypt(value, bytes.data()));
  CHECK(value == 250);
}
