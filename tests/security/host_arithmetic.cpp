// Under Valgrind: the arithmetic on secrets that no probe's call reaches alone. Fails if a result is wrong.
#include "undefined.hpp"
// The hook comes first.
#include <tinylimb/host/paillier.hpp>

namespace tl = tinylimb;

int main() {
  // Every byte of a candidate for a prime comes from here, so the sieve and both kinds of round see a secret.
  secret_random random;
  tl::host::paillier_key key;
  if (key.generate(1023, false, random) != tl::status::ok) return 1;

  // A ciphertext is secret until it is re-randomised, if a secret factor went into it.
  std::vector<uint8_t> c(key.ciphertext_size());
  tl::host::paillier_accumulator sum(key);
  bool ok = key.encrypt(c.data(), 7, random) == tl::status::ok;
  VALGRIND_MAKE_MEM_UNDEFINED(c.data(), c.size());
  ok = ok && key.add(c.data(), c.data(), c.data()) == tl::status::ok;
  for (int term = 0; term < 3; ++term) ok = ok && sum.add(c.data()) == tl::status::ok;
  int total = 0;
  ok = ok && sum.finish(c.data()) == tl::status::ok && key.decrypt(total, c.data()) == tl::status::ok;
  return ok && tl::detail::declassify(total) == 42 ? 0 : 1;
}
