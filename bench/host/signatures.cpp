// ECDSA on P-256, beside OpenSSL's. Neither side is given a table.
#include <openssl/core_names.h>

#include <deque>

#include "openssl.hpp"
#include "tinylimb/host/ecdsa.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;

const tl::host::ec_curve& p256() { return *tl::host::ec_curve::with_id(tl::p256::id); }

// One key pair and one digest, on both sides, with OpenSSL's contexts kept.
struct signer {
  explicit signer(test::seeded_random& random)
      : theirs(own(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free)),
        signing(context_for(theirs.get())),
        verifying(context_for(theirs.get())) {
    expect(EVP_PKEY_sign_init(signing.get()) == 1 && EVP_PKEY_verify_init(verifying.get()) == 1,
           "OpenSSL takes its key");
    const mpz_class scalar = test::from_big_endian(number_in(theirs.get(), OSSL_PKEY_PARAM_PRIV_KEY));
    expect_ok(ours.load_private(p256(), test::to_big_endian(scalar, 32)));
    public_half = ours.public_half();
    random.fill(digest, sizeof digest);
    sign_theirs();
    expect_ok(tl::host::ecdsa::load_der(signature, p256(), der.data(), der.size()));
  }

  void sign_ours() { expect_ok(tl::host::ecdsa::sign_digest(signature, ours, digest, sizeof digest)); }
  void sign_theirs() {
    size_t size = 72;
    der.resize(size);
    expect(EVP_PKEY_sign(signing.get(), der.data(), &size, digest, sizeof digest) == 1, "EVP_PKEY_sign");
    der.resize(size);
  }

  void verify_ours() const {
    expect_ok(tl::host::ecdsa::verify_digest(public_half, digest, sizeof digest, signature));
  }
  void verify_theirs() const {
    expect(EVP_PKEY_verify(verifying.get(), der.data(), der.size(), digest, sizeof digest) == 1,
           "EVP_PKEY_verify");
  }

  owned<EVP_PKEY> theirs;
  owned<EVP_PKEY_CTX> signing, verifying;
  tl::host::ec_key ours, public_half;
  uint8_t digest[32] = {};
  test::bytes signature, der;  // ours, and OpenSSL's
};

void sign(const race& start) {
  test::seeded_random random;
  signer both(random);
  start({{"tinylimb", [&] { both.sign_ours(); }}, {"openssl", [&] { both.sign_theirs(); }}});
  expect_ok(tl::host::ecdsa::save_der(both.der, p256(), both.signature));
  both.verify_theirs();
}

void verify(const race& start) {
  test::seeded_random random;
  const signer both(random);
  start({{"tinylimb", [&] { both.verify_ours(); }}, {"openssl", [&] { both.verify_theirs(); }}});
}

// A different key each time.
void verify_batch(const race& start) {
  constexpr size_t items = 4 * batch_items;
  test::seeded_random random;
  std::deque<signer> signers;
  std::vector<tl::host::ec_key> keys;
  std::vector<const uint8_t*> digests;
  std::vector<test::bytes> signatures;
  while (signers.size() < items) {
    const signer& next = signers.emplace_back(random);
    keys.push_back(next.public_half);
    digests.push_back(next.digest);
    signatures.push_back(next.signature);
  }
  const auto our_turn = [&] {
    expect_ok(tl::host::ecdsa::verify_digest_batch(nullptr, keys.data(), digests.data(), 32,
                                                   signatures.data(), items));
  };
  const auto their_turn = [&] {
    for (const signer& each : signers) each.verify_theirs();
  };
  start({{"tinylimb", our_turn}, {"openssl", their_turn}}, items);
}

}  // namespace

std::vector<contest> signature_contests() {
  return {
      {"ecdsa_p256_sign", sign}, {"ecdsa_p256_verify", verify}, {"ecdsa_p256_verify_batch", verify_batch}};
}

}  // namespace bench
