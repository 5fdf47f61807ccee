// X25519 on the host, at every limb width, and its key files, against OpenSSL.
#include <openssl/evp.h>
#include <openssl/pem.h>

#include <tinylimb/host/key_files.hpp>
#include <tinylimb/self_test.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace {

namespace tl = tinylimb;
namespace host = tinylimb::host;
using bytes = std::vector<uint8_t>;
using tl::status;
using their_key = std::shared_ptr<EVP_PKEY>;

bytes drawn(test::seeded_random& random) {
  bytes made(32);
  random.fill(made.data(), made.size());
  return made;
}

their_key their_private(const bytes& k) {
  return {EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, k.data(), k.size()), EVP_PKEY_free};
}

// Each gives nothing for a refusal.
bytes by_openssl(const bytes& k, const bytes& u) {
  const their_key peer(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, u.data(), 32), EVP_PKEY_free);
  const std::shared_ptr<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new(their_private(k).get(), nullptr),
                                              EVP_PKEY_CTX_free);
  REQUIRE(EVP_PKEY_derive_init(context.get()) == 1);
  REQUIRE(EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1);
  bytes secret(32);
  size_t size = secret.size();
  return EVP_PKEY_derive(context.get(), secret.data(), &size) == 1 ? secret : bytes();
}

template <class Preset = tl::fast>
bytes by_us(const bytes& k, const bytes& u) {
  tl::x25519::workspace<Preset> scratch;
  tl::x25519::private_key key;
  tl::x25519::public_key peer;
  tl::x25519::shared_secret secret;
  REQUIRE(load(key, k.data(), k.size(), scratch) == status::ok);
  REQUIRE(load(peer, u.data(), u.size()) == status::ok);
  const status outcome = derive(secret, key, peer, scratch);
  REQUIRE(outcome == (secret.size() != 0 ? status::ok : status::invalid_point));
  return {secret.data(), secret.data() + secret.size()};
}

// `low`, then 30 of `middle`, then `high`.
bytes number(unsigned low, uint8_t middle, uint8_t high) {
  bytes made(32, middle);
  made.front() = static_cast<uint8_t>(low);
  made.back() = high;
  return made;
}

template <class Limb>
using on_limbs = tl::detail::fast_on<tl::detail::checked_port<tl::detail::portable<Limb>>>;

template <class Write>
std::string written(const Write& write) {
  const std::shared_ptr<BIO> out(BIO_new(BIO_s_mem()), BIO_free);
  REQUIRE(write(out.get()) == 1);
  std::string text(BIO_ctrl_pending(out.get()), '\0');
  BIO_read(out.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

}  // namespace

TEMPLATE_TEST_CASE("secrets and refusals are OpenSSL's", "", tl::fast, tl::compact, on_limbs<uint8_t>,
                   on_limbs<uint16_t>, on_limbs<uint32_t>, on_limbs<uint64_t>) {
  test::seeded_random random;
  size_t refusals = 0;
  const auto compare = [&](const bytes& k, const bytes& u) {
    const bytes secret = by_us<TestType>(k, u);
    CHECK(secret == by_openssl(k, u));
    refusals += secret.empty();
  };
  for (const uint8_t top : {uint8_t(0), uint8_t(0x80)}) {
    for (const unsigned low : {0U, 1U, 2U}) compare(drawn(random), number(low, 0, top));
    for (const unsigned low : {0xebU, 0xecU, 0xedU, 0xeeU, 0xefU, 0xffU})  // round p, and past it
      compare(drawn(random), number(low, 0xff, top | 0x7f));
  }
  CHECK(refusals == 10);
  compare(bytes(32, 0), drawn(random));
  compare(bytes(32, 0xff), drawn(random));
  for (size_t i = 0; i < 4 * sizeof(typename TestType::port::limb); ++i)
    compare(drawn(random), drawn(random));
  tl::x25519::workspace<TestType> scratch;
  CHECK(tl::self_test<tl::x25519::public_key>(scratch) == status::ok);
}

TEST_CASE("a thousand rounds of RFC 7748's iteration") {
  bytes k = number(9, 0, 0), u = k;
  for (int i = 0; i < 1000; ++i) u = std::exchange(k, by_us(k, u));
  CHECK(k == test::from_hex("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"));
}

TEST_CASE("published vectors", "[may_skip]") {
  test::check_vectors({"ecdh/x25519-rfc7748.txt", 2}, [](const test::vector_record& record) {
    CHECK(by_us(record.hex("INPUT_SCALAR"), record.hex("INPUT_U")) == record.hex("OUTPUT_U"));
    return true;
  });

  std::map<std::string, host::x25519_key> keys;
  test::check_vectors({"ecdh/evppkey_ecx.txt", 4}, [&](const test::vector_record& record) {
    for (const std::string kind : {"PrivateKey", "PublicKey"}) {
      std::string pem;
      for (const std::string& line : record.other_lines) pem += line + "\n";
      if (record.has(kind)) keys[record.text(kind)] = host::read_x25519_key_file(pem);
      if (!record.has(kind + "Raw")) continue;
      const std::string& line = record.text(kind + "Raw");  // NAME:X25519:HEX
      host::x25519_key& key = keys[line.substr(0, line.find(':'))];
      const bytes raw = test::from_hex(line.substr(line.rfind(':') + 1));
      CHECK((kind == "PublicKey" ? key.load_public(raw) : key.load_private(raw)) == status::ok);
    }
    if (record.has("PrivPubKeyPair")) {
      const std::string& pair = record.text("PrivPubKeyPair");
      CHECK(keys.at(pair.substr(0, pair.find(':'))).point() ==
            keys.at(pair.substr(pair.find(':') + 1)).point());
    }
    if (!record.has("Derive")) return false;
    bytes secret;
    CHECK(host::x25519::derive(secret, keys.at(record.text("Derive")), keys.at(record.text("PeerKey"))) ==
          status::ok);
    CHECK(secret == record.hex("SharedSecret"));
    return true;
  });
}

TEST_CASE("a key that failed to load is refused") {
  test::seeded_random random;
  bytes given = drawn(random);
  tl::x25519::private_key key, other;
  tl::x25519::public_key peer;
  tl::x25519::shared_secret secret;
  REQUIRE(generate_key(key, random) == status::ok);
  other = key;
  REQUIRE(load(peer, given.data(), 32) == status::ok);
  REQUIRE(derive(secret, key, peer) == status::ok);
  CHECK(load(peer, given.data(), 31) == status::invalid_length);
  CHECK(load(other, given.data(), 33) == status::invalid_length);
  CHECK(derive(secret, key, peer) == status::invalid_key);
  CHECK(secret.size() == 0);
  CHECK(derive(secret, other, key) == status::invalid_key);
  CHECK(save_point(given.data(), 31, key) == status::invalid_length);
  CHECK(save_scalar(given.data(), 32, other) == status::invalid_key);
  CHECK(given == bytes(32));

  host::x25519_key held;
  REQUIRE(held.generate(random) == status::ok);
  CHECK(host::x25519::derive(given, held.public_half(), held) == status::invalid_key);
  CHECK(host::x25519::derive(given, held, {}) == status::invalid_key);
  CHECK(given.empty());
  CHECK(held.load_private({1, 2, 3}) == status::invalid_length);
  CHECK(held.point().empty());
  CHECK_THROWS_WITH(host::write_public_key(held), "the key is empty");
}

TEST_CASE("key files are OpenSSL's, byte for byte") {
  test::seeded_random random;
  const bytes k = drawn(random);
  const their_key theirs = their_private(k);
  const std::string secret = written([&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, theirs.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
  const std::string open = written([&](BIO* out) { return PEM_write_bio_PUBKEY(out, theirs.get()); });
  const std::string der = written([&](BIO* out) { return i2d_PUBKEY_bio(out, theirs.get()); });
  const host::x25519_key key = host::read_x25519_key_file(open + secret);
  CHECK(key.scalar() == k);
  CHECK(host::write_private_key(key) == secret);
  CHECK(host::write_public_key(key, host::key_encoding::der) == der);
  CHECK(host::write_public_key(host::read_x25519_key_file(der)) == open);
  CHECK_THROWS_WITH(host::read_key_file(open), Catch::Matchers::Matches(".*read_x25519_key_file.*"));

  const std::string first_version = host::write_private_key(key, host::key_encoding::der);
  for (size_t size = 0; size < first_version.size(); ++size)
    CHECK_THROWS_AS(host::read_x25519_key_file(first_version.substr(0, size)), host::refusal);
  std::string second_version = first_version + "\x81\x21" + der.substr(der.size() - 33);
  second_version[1] = static_cast<char>(second_version.size() - 2);
  second_version[4] = 1;
  CHECK(host::read_x25519_key_file(second_version).scalar() == k);
  second_version.back() ^= 1;
  CHECK_THROWS_WITH(host::read_x25519_key_file(second_version), Catch::Matchers::Matches(".*not belong.*"));
}
