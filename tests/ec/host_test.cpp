// Every named curve, chosen at run time, against OpenSSL.
#include <tinylimb/host/ecdh.hpp>
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/elgamal.hpp>

#include "openssl.hpp"
#include "support/catch.hpp"

namespace {

namespace host = tinylimb::host;
using host::ec_curve;
using host::ec_key;
using test::bytes;
using tinylimb::status;

void ok(status outcome) { REQUIRE(std::string(tinylimb::status_name(outcome)) == "ok"); }

// A curve both ways, with a random key.
struct setting {
  explicit setting(const ec_curve& on)
      : curve(on), peer(std::string(on.name)), random(on.id()), d(scalar()), key(key_for(d)) {}

  mpz_class scalar() { return test::random_number(random, 600) % (peer.order - 1) + 1; }

  ec_key key_for(const mpz_class& secret) const {
    const bytes data = test::to_big_endian(secret);
    ec_key made;
    ok(made.load_private(curve, data));
    return made;
  }

  status load(const bytes& point) const { return ec_key().load_public(curve, point); }

  const ec_curve& curve;
  test::openssl_curve peer;
  test::seeded_random random;
  mpz_class d;
  ec_key key;
};

void for_each_curve(void (*check)(setting&)) {
  for (const ec_curve& curve : ec_curve::all()) {
    INFO(curve.name);
    setting on(curve);
    check(on);
  }
}

}  // namespace

TEST_CASE("curves are found by name, identifier and id") {
  REQUIRE(ec_curve::all().size() == 25);
  for_each_curve([](setting& on) {
    CHECK(ec_curve::with_oid(on.peer.oid()) == &on.curve);
    CHECK(ec_curve::with_id(on.curve.id()) == &on.curve);
    CHECK(on.curve.field_bits == test::bits_in(on.peer.prime));
    CHECK(on.curve.order_bits == test::bits_in(on.peer.order));
  });
  for (const char* alias : {"wap-wsg-idm-ecid-wtls6", "wap-wsg-idm-ecid-wtls7", "wap-wsg-idm-ecid-wtls12"}) {
    const test::openssl_curve peer(alias);
    REQUIRE(ec_curve::with_oid(peer.oid()) == ec_curve::named(alias));
    CHECK(setting(*ec_curve::named(alias)).peer.order == peer.order);
  }
  CHECK(ec_curve::named("p-256") == ec_curve::named("secp256r1"));
  CHECK(ec_curve::named("c2pnb163v1") == nullptr);
  CHECK(ec_curve::with_oid(test::openssl_curve("wap-wsg-idm-ecid-wtls5").oid()) == nullptr);
  CHECK(ec_curve::with_id(127) == nullptr);
}

TEST_CASE("public keys match OpenSSL's, for scalars at both ends too") {
  for_each_curve([](setting& on) {
    std::vector<mpz_class> scalars = {on.d};
    for (int small = 1; small <= 64; ++small) scalars.insert(scalars.end(), {small, on.peer.order - small});
    for (const mpz_class& d : scalars) REQUIRE(on.key_for(d).point() == on.peer.combine(d));
    CHECK(on.key.scalar() == test::to_big_endian(on.d, on.curve.order_bytes()));
    CHECK(on.key.public_half().scalar().empty());
    for (const mpz_class& d : {mpz_class(0), on.peer.order, mpz_class(test::power_of_two(640) + 1)}) {
      const bytes data = test::to_big_endian(d, 81);
      CHECK(on.key.load_private(on.curve, data) == status::invalid_key);
      CHECK(on.key.curve() == nullptr);
    }
  });
}

TEST_CASE("points are read in all three forms, and bad ones are refused") {
  for_each_curve([](setting& on) {
    for (const auto form :
         {POINT_CONVERSION_COMPRESSED, POINT_CONVERSION_UNCOMPRESSED, POINT_CONVERSION_HYBRID}) {
      bytes point = on.peer.combine(on.d, 0, {}, form);
      ec_key key;
      ok(key.load_public(on.curve, point));
      CHECK(key.point() == on.key.point());
      for (unsigned prefix = 0; prefix < 10; ++prefix) {
        point[0] = uint8_t(prefix);
        CHECK((on.load(point) == status::ok) == on.peer.is_on_curve(point));
      }
      point.push_back(0);
      CHECK(on.load(point) == status::invalid_length);
    }
    CHECK(on.key.point(true) == on.peer.combine(on.d, 0, {}, POINT_CONVERSION_COMPRESSED));
    CHECK(on.load({}) == status::invalid_length);
    CHECK(on.load({0}) == status::invalid_length);
    CHECK(on.load(bytes(on.key.point().size())) == status::invalid_point);
    bytes off_curve = on.key.point();
    off_curve.back() ^= 1;
    CHECK(on.load(off_curve) == status::invalid_point);

    for (int x = 0; x < 24; ++x) {
      bytes point = test::to_big_endian(x, on.curve.field_bytes() + 1);
      point[0] = 2;
      const bool on_curve = on.peer.is_on_curve(point);
      const bytes leftover =
          on_curve ? on.peer.combine(0, 1, on.peer.combine(0, on.peer.order - 1, point)) : bytes();
      bytes opposite = point;
      opposite[0] = 3;
      const bool in_subgroup = on_curve && leftover == on.peer.combine(0, 1, opposite);
      CHECK((on.load(point) == status::ok) == in_subgroup);
      point = test::to_big_endian(x + on.peer.prime, point.size());
      point[0] = 2;
      CHECK(on.load(point) == status::invalid_point);
    }
  });
}

TEST_CASE("ECDH matches OpenSSL, plain and cofactor") {
  for_each_curve([](setting& on) {
    const ec_key other = on.key_for(on.scalar()).public_half();
    const auto x_of = [&](const mpz_class& factor) {
      const bytes point = on.peer.combine(0, factor, other.point(), POINT_CONVERSION_COMPRESSED);
      return bytes(point.begin() + 1, point.end());
    };
    bytes secret;
    ok(host::ecdh::derive(secret, on.key, other));
    CHECK(secret == x_of(on.d));
    ok(host::ecdh::derive(secret, on.key, other, host::ecdh::mode::cofactor));
    CHECK(secret == x_of(on.d * on.peer.cofactor));
    CHECK(host::ecdh::derive(secret, other, on.key) == status::invalid_key);
    CHECK(secret.empty());
    CHECK(host::ecdh::derive(secret, on.key, ec_key()) == status::invalid_key);
  });
  bytes secret;
  CHECK(host::ecdh::derive(secret, setting(*ec_curve::named("P-256")).key,
                           setting(*ec_curve::named("secp256k1")).key) == status::wrong_key);
}

TEST_CASE("ECDSA passes both ways with OpenSSL, with tables and without") {
  for_each_curve([](setting& on) {
    ec_key tabled;
    ok(on.key.with_tables(tabled, 4096));
    for (const size_t size : {20U, 32U, 80U}) {
      bytes digest(size), signature, again, der;
      on.random.fill_awkward(digest.data(), size);
      ok(host::ecdsa::sign_digest(signature, on.key, digest.data(), size));
      ok(host::ecdsa::sign_digest(again, tabled, digest.data(), size));
      CHECK(again == signature);
      ok(host::ecdsa::save_der(der, on.curve, signature));
      CHECK(on.peer.verify(on.d, digest, der));

      der = on.peer.sign(on.d, digest);
      ok(host::ecdsa::load_der(signature, on.curve, der.data(), der.size()));
      ok(host::ecdsa::save_der(again, on.curve, signature));
      CHECK(again == der);
      for (const ec_key& key : {on.key.public_half(), tabled}) {
        ok(host::ecdsa::verify_digest(key, digest.data(), size, signature));
        digest[3] ^= 1;
        CHECK(host::ecdsa::verify_digest(key, digest.data(), size, signature) == status::invalid_signature);
        digest[3] ^= 1;
      }
    }
  });
}

TEST_CASE("ECDSA hashes messages with SHA-256") {
  const setting on(*ec_curve::named("P-384"));
  const bytes message(1000, 7);
  bytes digest(32), signature, der;
  tinylimb::hash<tinylimb::sha256>(digest.data(), message.data(), message.size());
  ok(host::ecdsa::sign(signature, on.key, message.data(), message.size()));
  ok(host::ecdsa::verify(on.key, message.data(), message.size(), signature));
  CHECK(host::ecdsa::verify(on.key, message.data(), 999, signature) == status::invalid_signature);
  ok(host::ecdsa::save_der(der, on.curve, signature));
  CHECK(on.peer.verify(on.d, digest, der));
}

TEST_CASE("DER signatures have one spelling") {
  const auto read = [](const bytes& der) {
    bytes signature;
    return host::ecdsa::load_der(signature, *ec_curve::named("secp112r1"), der.data(), der.size());
  };
  ok(read({0x30, 7, 2, 1, 5, 2, 2, 0, 0x80}));
  bytes too_long = {0x30, 20, 2, 1, 5, 2, 15};
  too_long.resize(22, 1);
  for (const bytes& der : std::vector<bytes>{{},
                                             too_long,
                                             {0x31, 6, 2, 1, 5, 2, 1, 7},
                                             {0x30, 7, 2, 1, 5, 2, 1, 7},
                                             {0x30, 6, 2, 1, 5, 2, 1, 7, 0},
                                             {0x30, 7, 2, 1, 5, 2, 1, 7, 0},
                                             {0x30, 0x81, 6, 2, 1, 5, 2, 1, 7},
                                             {0x30, 7, 2, 2, 0, 5, 2, 1, 7},
                                             {0x30, 6, 2, 1, 0x85, 2, 1, 7},
                                             {0x30, 6, 2, 1, 0, 2, 1, 7},
                                             {0x30, 6, 2, 0, 2, 2, 1, 7},
                                             {0x30, 6, 2, 1, 5, 2, 2, 7},
                                             {0x30, 6, 2, 4, 5, 2, 1, 7},
                                             {0x30, 6, 2, 1, 5, 3, 1, 7}}) {
    CHECK(read(der) == status::invalid_signature);
  }
}

TEST_CASE("EC-ElGamal ciphertexts open with OpenSSL's points, and add up") {
  for_each_curve([](setting& on) {
    const host::elgamal_key owner(on.key);
    host::elgamal_key key;
    ok(on.key.public_half().with_tables(key, 2048));
    CHECK(tinylimb::detail::access::inside(static_cast<ec_key&>(key)).size() <= 8 + 2 * 72 + 2048);
    host::elgamal_table table;
    ok(table.build(on.curve, 60001, 20));
    bytes a(key.ciphertext_size()), b = a, c = a;
    const auto decrypted = [&] {
      int64_t value = 0;
      ok(owner.decrypt(value, c.data(), -30000, 30000, table));
      return value;
    };

    for (const int64_t value : {INT64_MIN, INT64_MAX, int64_t(0), int64_t(-1234)}) {
      test::seeded_random same = on.random;
      ok(key.encrypt(a.data(), value, on.random));
      ok(owner.encrypt(b.data(), value, same));
      CHECK(a == b);
      const auto middle = a.begin() + std::ptrdiff_t(a.size() / 2);
      CHECK(bytes(middle, a.end()) == on.peer.combine(mpz_class(std::to_string(value)), on.d,
                                                      {a.begin(), middle}, POINT_CONVERSION_COMPRESSED));
    }
    ok(key.encrypt(b.data(), uint8_t(200), on.random));
    ok(key.add(c.data(), a.data(), b.data()));
    CHECK(decrypted() == -1034);
    ok(key.add(c.data(), a.data(), a.data()));
    CHECK(decrypted() == -2468);
    ok(key.subtract(c.data(), a.data(), a.data()));
    CHECK(c == bytes(c.size()));
    CHECK(decrypted() == 0);
    ok(key.add_plain(c.data(), c.data(), 77));
    CHECK(decrypted() == 77);
    ok(key.multiply_plain(c.data(), a.data(), -20));
    CHECK(decrypted() == 24680);
    ok(key.negate(c.data(), c.data()));
    CHECK(decrypted() == -24680);
    ok(key.rerandomize(c.data(), a.data(), on.random));
    CHECK(c != a);
    CHECK(decrypted() == -1234);

    host::elgamal_accumulator sum(key);
    CHECK(sum.finish(c.data()) == status::invalid_ciphertext);
    for (const bytes& term : {a, a, b}) ok(sum.add(term.data()));
    CHECK(sum.add(c.data()) == status::invalid_ciphertext);
    c = a;
    c[c.size() / 2] = 4;
    CHECK(sum.add(c.data()) == status::invalid_ciphertext);
    CHECK(key.load(c.data(), a.data(), a.size() - 1) == status::invalid_length);
    CHECK(sum.count() == 3);
    ok(sum.finish(c.data()));
    CHECK(decrypted() == -2268);
  });
}

TEST_CASE("the search finds every value in a range, and none outside") {
  setting on(*ec_curve::named("secp112r1"));
  const host::elgamal_key key(on.key);
  const bytes zero(key.ciphertext_size());
  const auto search = [&](int64_t value, int64_t low, int64_t high, const host::elgamal_table& table) {
    bytes c = zero;
    int64_t found = 0;
    ok(key.add_plain(c.data(), c.data(), value));
    const status outcome = key.decrypt(found, c.data(), low, high, table);
    REQUIRE(outcome == (low <= value && value <= high ? status::ok : status::out_of_range));
    if (outcome == status::ok) REQUIRE(found == value);
  };
  host::elgamal_table table;
  for (const int64_t values : {1, 2, 3, 200}) {
    ok(table.build(on.curve, uint64_t(values), 1, 64));
    for (int64_t value = -60; value < values + 20; ++value) search(value, -20, values - 21, table);
  }
  ok(table.build(on.curve, 30000, 1, 64));  // 3 baby steps, and batches of 1025 giant steps
  CHECK(table.bytes() <= 64);
  for (int64_t value = 7 * 1025 - 20; value < 7 * 1025 + 20; ++value) search(value, 0, 29999, table);

  const int64_t values = int64_t(1) << 34;
  ok(table.build(on.curve, uint64_t(values)));
  for (const int64_t offset : {int64_t(0), values / 3, values - 1, values})
    search(INT64_MIN + offset, INT64_MIN, INT64_MIN + values - 1, table);

  int64_t found = 0;

  CHECK(key.decrypt(found, zero.data(), 0, values, table) == status::invalid_argument);
  CHECK(key.decrypt(found, zero.data(), 1, 0, table) == status::invalid_argument);
  CHECK(host::elgamal_key(key.public_half()).decrypt(found, zero.data(), 0, 1, table) == status::invalid_key);
  CHECK(table.build(on.curve, host::elgamal_table::max_values + 1) == status::invalid_argument);
}

TEST_CASE("keys and tables outlive a copy of their curve, and a table that was moved from is refused") {
  test::seeded_random random;
  host::elgamal_key key;
  host::elgamal_table table;
  {
    const std::vector<ec_curve> copies = {*ec_curve::named("secp112r1")};
    ok(key.generate(copies[0], random));
    ok(table.build(copies[0], 100));
  }
  REQUIRE(key.curve() == ec_curve::named("secp112r1"));
  bytes c(key.ciphertext_size());
  int64_t found = 0;
  ok(key.encrypt(c.data(), 42, random));
  const host::elgamal_table moved = std::move(table);
  ok(key.decrypt(found, c.data(), 0, 99, moved));
  CHECK(found == 42);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  CHECK(key.decrypt(found, c.data(), 0, 99, table) == status::invalid_argument);
}
