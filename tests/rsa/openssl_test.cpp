// OAEP, PSS and PKCS#1 v1.5 against OpenSSL, both ways, through the host's keys; and paddings with one
// defect.
#define OPENSSL_API_COMPAT 10101
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include <tinylimb/host/rsa.hpp>

#include "keys.hpp"

using namespace rsa_test;
using tl::host::rsa_key;

namespace {

// A user's own hash.
class sha384 {
 public:
  static constexpr size_t digest_size = 48, block_size = 128;
  static constexpr uint8_t oid_arc = 2;

  void update(const void* data, size_t size) { message_.append(static_cast<const char*>(data), size); }
  void finish(uint8_t* digest) {
    EVP_Digest(message_.data(), message_.size(), digest, nullptr, EVP_sha384(), nullptr);
    message_.clear();
  }

 private:
  std::string message_;
};

class peer {
 public:
  peer(const numbers& made, const EVP_MD* hash)
      : key_(EVP_PKEY_new(), EVP_PKEY_free), hash_(hash), size_(made.size()) {
    const auto convert = [](const mpz_class& value) {
      const bytes data = to_big_endian(value);
      return BN_bin2bn(data.data(), int(data.size()), nullptr);
    };
    RSA* const theirs = RSA_new();
    RSA_set0_key(theirs, convert(made.n()), convert(made.e), convert(made.d()));
    EVP_PKEY_assign_RSA(key_.get(), theirs);
  }

  bytes sign(int padding, int salt, const bytes& digest) const {
    return run(EVP_PKEY_sign, signing(EVP_PKEY_sign_init, padding, salt), digest);
  }
  bool verifies(int padding, const bytes& digest, const bytes& signature) const {
    return EVP_PKEY_verify(signing(EVP_PKEY_verify_init, padding, RSA_PSS_SALTLEN_DIGEST).get(),
                           signature.data(), signature.size(), digest.data(), digest.size()) == 1;
  }
  bytes encrypt(const bytes& message, const bytes& label) const {
    return run(EVP_PKEY_encrypt, oaep(EVP_PKEY_encrypt_init, label), message);
  }
  bytes decrypt(const bytes& sealed, const bytes& label) const {
    return run(EVP_PKEY_decrypt, oaep(EVP_PKEY_decrypt_init, label), sealed);
  }

 private:
  using context = std::shared_ptr<EVP_PKEY_CTX>;

  context start(int (*init)(EVP_PKEY_CTX*), int padding) const {
    context call(EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free);
    REQUIRE(init(call.get()) == 1);
    REQUIRE(EVP_PKEY_CTX_set_rsa_padding(call.get(), padding) == 1);
    return call;
  }
  context signing(int (*init)(EVP_PKEY_CTX*), int padding, int salt) const {
    context call = start(init, padding);
    REQUIRE(EVP_PKEY_CTX_set_signature_md(call.get(), hash_) == 1);
    if (padding == RSA_PKCS1_PSS_PADDING) REQUIRE(EVP_PKEY_CTX_set_rsa_pss_saltlen(call.get(), salt) == 1);
    return call;
  }
  context oaep(int (*init)(EVP_PKEY_CTX*), const bytes& label) const {
    context call = start(init, RSA_PKCS1_OAEP_PADDING);
    REQUIRE(EVP_PKEY_CTX_set_rsa_oaep_md(call.get(), hash_) == 1);
    if (label.empty()) return call;
    REQUIRE(EVP_PKEY_CTX_set0_rsa_oaep_label(call.get(), OPENSSL_memdup(label.data(), label.size()),
                                             int(label.size())) == 1);
    return call;
  }
  template <class Operation>
  bytes run(Operation operation, const context& call, const bytes& in) const {
    bytes out(size_);
    size_t size = size_;
    REQUIRE(operation(call.get(), out.data(), &size, in.data(), in.size()) == 1);
    out.resize(size);
    return out;
  }

  std::shared_ptr<EVP_PKEY> key_;
  const EVP_MD* hash_;
  size_t size_;
};

rsa_key host_key(const numbers& made) {
  rsa_key key;
  REQUIRE(key.load_private(to_big_endian(made.p), to_big_endian(made.q), made.e) == status::ok);
  return key;
}

bytes draw(seeded_random& random, size_t size) {
  bytes data(size);
  random.fill(data.data(), size);
  return data;
}

template <class Hash>
void check_signatures(const rsa_key& key, const peer& openssl, seeded_random& random) {
  const rsa_key half = key.public_half();
  const bytes message = draw(random, 200);
  bytes digest(Hash::digest_size);
  tl::hash<Hash>(digest.data(), message.data(), message.size());
  rsa_key::signature ours;

  const bytes fixed = openssl.sign(RSA_PKCS1_PADDING, 0, digest);
  REQUIRE(rsa::sign_pkcs1<Hash>(ours, key, message.data(), message.size()) == status::ok);
  CHECK(bytes_of(ours) == fixed);
  REQUIRE(rsa::sign_pkcs1_digest<Hash>(ours, rsa::blinded(key, random), digest.data(), digest.size()) ==
          status::ok);
  CHECK(bytes_of(ours) == fixed);
  CHECK(rsa::verify_pkcs1<Hash>(half, message.data(), message.size(), fixed.data(), fixed.size()) ==
        status::ok);
  CHECK(rsa::verify_pkcs1_digest<Hash>(key, digest.data(), digest.size(), fixed.data(), fixed.size()) ==
        status::ok);
  CHECK(rsa::verify_pss<Hash>(half, message.data(), message.size(), fixed.data(), fixed.size()) ==
        status::invalid_signature);

  REQUIRE(rsa::sign_pss<Hash>(ours, key, message.data(), message.size(), random) == status::ok);
  CHECK(openssl.verifies(RSA_PKCS1_PSS_PADDING, digest, bytes_of(ours)));
  REQUIRE(rsa::sign_pss_digest<Hash>(ours, key, digest.data(), digest.size(), random) == status::ok);
  CHECK(openssl.verifies(RSA_PKCS1_PSS_PADDING, digest, bytes_of(ours)));
  for (const int salt : {0, 1, RSA_PSS_SALTLEN_DIGEST, RSA_PSS_SALTLEN_MAX}) {
    const bytes salted = openssl.sign(RSA_PKCS1_PSS_PADDING, salt, digest);
    CHECK(rsa::verify_pss<Hash>(half, message.data(), message.size(), salted.data(), salted.size()) ==
          status::ok);
    CHECK(rsa::verify_pss_digest<Hash>(half, digest.data(), digest.size(), salted.data(), salted.size()) ==
          status::ok);
    CHECK(rsa::verify_pss<Hash>(half, message.data(), message.size() - 1, salted.data(), salted.size()) ==
          status::invalid_signature);
  }
}

template <class Hash>
void check_encryption(const rsa_key& key, const peer& openssl, seeded_random& random) {
  const size_t longest = rsa::modulus_size(key) - 2 * Hash::digest_size - 2;
  rsa_key::ciphertext sealed;
  rsa_key::plaintext opened;
  for (const bytes& message : {bytes(), bytes{0, 1, 0}, draw(random, longest)}) {
    const bytes label = draw(random, message.size() == 3 ? 100 : 0), theirs = openssl.encrypt(message, label);
    REQUIRE(rsa::encrypt<Hash>(sealed, key.public_half(), message.data(), message.size(), label.data(),
                               label.size(), random) == status::ok);
    CHECK(openssl.decrypt(bytes_of(sealed), label) == message);
    REQUIRE(rsa::decrypt<Hash>(opened, key, theirs.data(), theirs.size(), label.data(), label.size()) ==
            status::ok);
    CHECK(bytes_of(opened) == message);
  }
  CHECK(rsa::encrypt<Hash>(sealed, key, bytes(longest + 1).data(), longest + 1, random) ==
        status::invalid_length);
  CHECK(is_wiped(sealed));
}

}  // namespace

TEST_CASE("every scheme works both ways with OpenSSL") {
  seeded_random random;
  const size_t bits = GENERATE(1023U, 1024U, 1025U, 1026U, 2047U, 2048U, 3072U);
  CAPTURE(bits);
  const numbers made = make_numbers(random, bits / 2, (bits + 1) / 2, bits == 1024 ? 3 : 65537);
  const rsa_key key = host_key(made);
  CHECK(key.bits() == bits);
  CHECK(key.n() == to_big_endian(made.n()));
  CHECK(key.p() == to_big_endian(made.p));
  CHECK(key.q() == to_big_endian(made.q));
  CHECK(key.public_half().p().empty());
  check_signatures<tl::sha256>(key, peer(made, EVP_sha256()), random);
  check_encryption<tl::sha256>(key, peer(made, EVP_sha256()), random);
  check_signatures<sha384>(key, peer(made, EVP_sha384()), random);
  check_encryption<sha384>(key, peer(made, EVP_sha384()), random);
}

TEST_CASE("a change to any byte of a padded signature is refused") {
  seeded_random random;
  const rsa_key key = host_key(make_numbers(random, GENERATE(300U, 301U), 300));  // 8k + 1 bits too
  rsa_key::signature salted, fixed;
  REQUIRE(rsa::sign_pss(salted, key, "m", 1U, random) == status::ok);
  REQUIRE(rsa::sign_pkcs1(fixed, key, "m", 1U) == status::ok);
  const size_t size = fixed.size();
  const auto changed = [&](bytes data, size_t bit) {
    REQUIRE(tl::hazmat::rsa_public(data.data(), key, data.data(), size) == status::ok);
    data[bit / 8] ^= uint8_t(1 << bit % 8);
    const status outcome = tl::hazmat::rsa_private(data.data(), key, data.data(), size);
    REQUIRE((outcome == status::ok || (bit < 16 && outcome == status::out_of_range)));
    return data;
  };
  for (size_t bit = 0; bit < 8 * size; bit += bit < 16 ? 1 : 7) {
    CAPTURE(bit);
    CHECK(rsa::verify_pss(key, "m", 1U, changed(bytes_of(salted), bit).data(), size) ==
          status::invalid_signature);
    CHECK(rsa::verify_pkcs1(key, "m", 1U, changed(bytes_of(fixed), bit).data(), size) ==
          status::invalid_signature);
  }
  const bytes longer = to_big_endian(from_big_endian(bytes_of(fixed)), size + 1);
  CHECK(rsa::verify_pkcs1(key, "m", 1U, longer.data(), longer.size()) == status::invalid_signature);
  CHECK(rsa::verify_pkcs1(key, "m", 1U, key.n().data(), size) == status::invalid_signature);
}

TEST_CASE("every OAEP defect gives the same status and no plaintext") {
  seeded_random random;
  const rsa_key key = host_key(make_numbers(random, 512, 512));
  rsa_key::plaintext opened;
  // Seals "hi", after setting one byte of the encoded message while it is still unmasked.
  const auto sealed_with = [&](size_t at, uint8_t value, size_t message_size = 2) {
    bytes em(128);
    tl::hash(&em[33], nullptr, 0);
    std::copy_n("\1hi", message_size + 1, em.end() - 1 - int(message_size));
    em[at] = value;
    tl::detail::progress watch;
    tl::detail::apply_mask<tl::sha256>(&em[33], 95, {&em[1], 32}, watch);
    tl::detail::apply_mask<tl::sha256>(&em[1], 32, {&em[33], 95}, watch);
    REQUIRE(tl::hazmat::rsa_public(em.data(), key, em.data(), em.size()) == status::ok);
    return em;
  };
  const bytes good = sealed_with(0, 0);
  for (const bytes& bad :
       {sealed_with(0, 1), sealed_with(33, 0), sealed_with(64, 0), sealed_with(65, 2), sealed_with(124, 0x81),
        sealed_with(125, 0), sealed_with(125, 3), sealed_with(127, 0, 0), key.n(), bytes(128, 0xff),
        bytes(128), bytes(127), bytes()}) {
    REQUIRE(rsa::decrypt(opened, rsa::blinded(key, random), good.data(), good.size()) == status::ok);
    REQUIRE(bytes_of(opened) == bytes{'h', 'i'});
    CHECK(rsa::decrypt(opened, key, bad.data(), bad.size()) == status::invalid_ciphertext);
    CHECK(is_wiped(opened));
  }
  CHECK(rsa::decrypt(opened, key, good.data(), good.size(), "label", 5U) == status::invalid_ciphertext);
}

TEST_CASE("a call that cannot be served leaves an empty output") {
  seeded_random random;
  ::test::failing_random failing;
  rsa::private_key<512> tiny;
  REQUIRE(rsa::generate_key(tiny, random) == status::ok);
  rsa_key key;
  rsa_key::signature signature;
  rsa_key::ciphertext sealed;
  CHECK(rsa::sign_pkcs1(signature, key, "m", 1U) == status::invalid_key);
  CHECK(key.generate(100, 65537, random) == status::invalid_argument);
  CHECK(key.public_half().n().empty());
  REQUIRE(key.generate(768, 65537, random) == status::ok);

  CHECK(rsa::encrypt(sealed, key, "m", 1U, failing) == status::random_failed);
  CHECK(rsa::encrypt(sealed, tiny, "", 0U, random) == status::invalid_length);
  CHECK(is_wiped(sealed));
  const auto refuses = [&](const auto& call, status expected) {
    REQUIRE(rsa::sign_pkcs1(signature, tiny, "m", 1U) == status::ok);
    CHECK(call() == expected);
    CHECK(is_wiped(signature));
  };
  refuses([&] { return rsa::sign_pss(signature, key, "m", 1U, failing); }, status::random_failed);
  refuses([&] { return rsa::sign_pss(signature, tiny, "m", 1U, random); }, status::invalid_length);
  refuses([&] { return rsa::sign_pkcs1<sha384>(signature, tiny, "m", 1U); }, status::invalid_length);
  refuses([&] { return rsa::sign_pkcs1_digest(signature, key, bytes(31).data(), 31U); },
          status::invalid_length);
  refuses([&] { return rsa::sign_pkcs1(signature, key.public_half(), "m", 1U); }, status::invalid_key);
}
