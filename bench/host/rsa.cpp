// The unpadded private operation. Both sides check their result with e; OpenSSL also blinds, as it does by
// default.
#include "tinylimb/hazmat/rsa.hpp"

#include <openssl/core_names.h>
#include <openssl/rsa.h>

#include "openssl.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;

template <size_t Bits>
void private_operation(const race& start) {
  const auto their_key = own(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", Bits), EVP_PKEY_free);
  const auto context = context_for(their_key.get());
  expect(EVP_PKEY_sign_init(context.get()) == 1 &&
             EVP_PKEY_CTX_set_rsa_padding(context.get(), RSA_NO_PADDING) == 1,
         "OpenSSL signs without padding");

  const test::bytes p = number_in(their_key.get(), OSSL_PKEY_PARAM_RSA_FACTOR1);
  const test::bytes q = number_in(their_key.get(), OSSL_PKEY_PARAM_RSA_FACTOR2);
  tl::rsa::private_key<Bits> key;
  tl::rsa::workspace<Bits> scratch;
  expect_ok(tl::rsa::load(key, p.data(), p.size(), q.data(), q.size(), tl::rsa::default_exponent, scratch));

  size_t size = Bits / 8;
  test::seeded_random random;
  const test::bytes in = test::to_big_endian(test::random_number(random, Bits - 1), size);
  test::bytes ours(size), theirs(size);
  start(
      {{"tinylimb", [&] { expect_ok(tl::hazmat::rsa_private(ours.data(), key, in.data(), size, scratch)); }},
       {"openssl", [&] {
          expect(EVP_PKEY_sign(context.get(), theirs.data(), &size, in.data(), in.size()) == 1,
                 "EVP_PKEY_sign");
        }}});
  expect(ours == theirs, "the roots agree");
}

}  // namespace

std::vector<contest> rsa_contests() {
  return {{"rsa_2048_private", private_operation<2048>}, {"rsa_3072_private", private_operation<3072>}};
}

}  // namespace bench
