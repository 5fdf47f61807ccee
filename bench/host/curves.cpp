// ECDH and EC-ElGamal, beside OpenSSL's key derivation.
#include <openssl/core_names.h>

#include "openssl.hpp"
#include "tinylimb/ecdh.hpp"
#include "tinylimb/host/elgamal.hpp"
#include "tinylimb/x25519.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;

// Two key pairs, and a context that has validated the peer's already.
struct openssl_exchange {
  explicit openssl_exchange(const char* curve)
      : key(generate(curve)), peer(generate(curve)), context(context_for(key.get())) {
    expect(
        EVP_PKEY_derive_init(context.get()) == 1 && EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1,
        "OpenSSL takes the peer's key");
  }

  static owned<EVP_PKEY> generate(const char* curve) {
    const bool is_x25519 = std::string_view(curve) == "X25519";
    return own(EVP_PKEY_Q_keygen(nullptr, nullptr, is_x25519 ? curve : "EC", curve), EVP_PKEY_free);
  }

  test::bytes peer_point() const {
    test::bytes point(1 + 2 * sizeof secret);
    size_t size = 0;
    EVP_PKEY_get_octet_string_param(peer.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size(), &size);
    point.resize(size);
    return point;
  }

  void derive() {
    secret_size = sizeof secret;
    expect(EVP_PKEY_derive(context.get(), secret, &secret_size) == 1, "EVP_PKEY_derive");
  }

  const owned<EVP_PKEY> key, peer;
  const owned<EVP_PKEY_CTX> context;
  uint8_t secret[66] = {};
  size_t secret_size = 0;
};

// Ours reads and validates the peer's point each time.
template <class Curve>
void ecdh(const char* curve_name, const race& start) {
  openssl_exchange theirs(curve_name);
  tl::ecdh::private_key<Curve> key;
  tl::ecdh::public_key<Curve> peer;
  tl::ecdh::shared_secret<Curve> secret;
  tl::ecdh::workspace<Curve> scratch;
  const test::bytes point = theirs.peer_point();
  const test::bytes scalar = test::to_big_endian(
      test::from_big_endian(number_in(theirs.key.get(), OSSL_PKEY_PARAM_PRIV_KEY)), key.scalar_size);
  expect_ok(tl::ecdh::load(key, scalar.data(), scalar.size(), scratch));
  const auto derive = [&] {
    expect_ok(tl::ecdh::load(peer, point.data(), point.size(), scratch));
    expect_ok(tl::ecdh::derive(secret, key, peer, scratch));
  };
  start({{"tinylimb", derive}, {"openssl", [&] { theirs.derive(); }}});
  expect(std::equal(secret.data(), secret.data() + secret.size(), theirs.secret,
                    theirs.secret + theirs.secret_size),
         "the secrets agree");
}

void x25519(const race& start) {
  openssl_exchange theirs("X25519");
  tl::x25519::private_key key;
  tl::x25519::public_key peer;
  tl::x25519::shared_secret secret;
  tl::x25519::workspace<> scratch;
  const test::bytes point = theirs.peer_point();
  uint8_t scalar[32];
  size_t size = sizeof scalar;
  expect(EVP_PKEY_get_raw_private_key(theirs.key.get(), scalar, &size) == 1, "OpenSSL gives its key");
  expect_ok(tl::x25519::load(key, scalar, size, scratch));
  const auto derive = [&] {
    expect_ok(tl::x25519::load(peer, point.data(), point.size()));
    expect_ok(tl::x25519::derive(secret, key, peer, scratch));
  };
  start({{"tinylimb", derive}, {"openssl", [&] { theirs.derive(); }}});
  expect(std::equal(secret.data(), secret.data() + secret.size(), theirs.secret,
                    theirs.secret + theirs.secret_size),
         "the secrets agree");
}

// The search runs upwards, so the top of the range is the slowest sum. OpenSSL has no such scheme: the
// yardstick is 40 of its derivations.
void elgamal_decrypt(const race& start) {
  constexpr int64_t top = UINT32_MAX;
  constexpr size_t table_bytes = 16'000'000, many_decryptions = 1'000'000;
  test::seeded_random random;
  tl::elgamal::private_key<tl::p256> key;
  tl::elgamal::ciphertext<tl::p256> sum, loaded;
  tl::host::elgamal_table table;
  expect_ok(tl::elgamal::generate_key(key, random));
  expect_ok(tl::elgamal::encrypt(sum, key, top, random));
  expect_ok(table.build(*tl::host::ec_curve::with_id(tl::p256::id), top + 1, many_decryptions, table_bytes));

  int64_t value = 0;
  const auto decrypt = [&] {
    expect_ok(tl::elgamal::load(loaded, key, sum.data(), sum.size()));
    expect_ok(tl::elgamal::decrypt(value, key, loaded, 0, top, table));
  };
  openssl_exchange theirs("P-256");
  const auto yardstick = [&] {
    for (int i = 0; i < 40; ++i) theirs.derive();
  };
  start({{"tinylimb", decrypt}, {"openssl", yardstick}});
  expect(value == top && table.bytes() <= table_bytes, "the sum is found, within the table's budget");
}

}  // namespace

std::vector<contest> curve_contests() {
  return {{"ecdh_p256", [](const race& start) { ecdh<tl::p256>("P-256", start); }},
          {"ecdh_p384", [](const race& start) { ecdh<tl::p384>("P-384", start); }},
          {"ecdh_p521", [](const race& start) { ecdh<tl::p521>("P-521", start); }},
          {"x25519", x25519},
          {"ecdh_sect283k1", [](const race& start) { ecdh<tl::legacy::sect283k1>("sect283k1", start); }},
          {"elgamal_p256_decrypt_32bit", elgamal_decrypt}};
}

}  // namespace bench
