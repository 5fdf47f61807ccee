// Under Valgrind: dealing and making a part, with a secret key, secret coefficients and secret masks. Fails
// if a result is wrong.
#include "undefined.hpp"
// The hook comes first.
#include <tinylimb/host/threshold.hpp>

namespace {

namespace tl = tinylimb;
namespace host = tl::host;
using bytes = std::vector<uint8_t>;

template <class Key, class... Range>
auto opened(const Key& key, Range... range) {
  secret_random random;
  bytes c(key.ciphertext_size());
  tl::detail::require(key.encrypt(c.data(), 42, random.source));
  TINYLIMB_DECLASSIFY(c.data(), c.size());
  const auto shares = host::split(key, {3, 2}, random);
  const auto first = host::make_part(shares[0], c, {}, random),
             last = host::make_part(shares[2], c, {}, random);
  return host::combine({first, last}, shares[0].committee(), c, {}, range...)[0];
}

bool opens_both() {
  test::seeded_random random;
  host::paillier_key paillier;
  tl::detail::require(paillier.generate(512, false, random));
  const auto& primes = tl::detail::access::inside(paillier)->secret;
  for (uint8_t which = 0; which < 2; ++which)
    VALGRIND_MAKE_MEM_UNDEFINED(primes.prime(which).address(), primes.prime_width);

  host::elgamal_key curve;
  secret_random secret;
  tl::detail::require(curve.generate(*host::ec_curve::named("P-256"), secret));
  return opened(paillier).magnitude.back() == 42 && opened(curve, 0, 99) == 42;
}

}  // namespace

int main() {
  try {
    return opens_both() ? 0 : 1;
  } catch (const std::exception&) {
    return 1;
  }
}
