// The binary curves against OpenSSL: through the host's keys, and through the typed calls at each limb width.
#include <tinylimb/host/ecdh.hpp>
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/self_test.hpp>

#include "openssl.hpp"
#include "support/catch.hpp"

namespace {

namespace tl = tinylimb;
using test::bytes;
using tl::status;
using tl::host::ec_curve;
using tl::host::ec_key;

bytes x_of(const test::openssl_curve& peer, const mpz_class& log) {
  const bytes point = peer.combine(log, 0, {}, POINT_CONVERSION_COMPRESSED);
  return {point.begin() + 1, point.end()};
}

ec_key key_for(const ec_curve& curve, const mpz_class& d) {
  ec_key key;
  REQUIRE(key.load_private(curve, test::to_big_endian(d)) == status::ok);
  return key;
}

template <class Curve, class Preset>
void check_typed_calls() {
  const test::openssl_curve peer{std::string(ec_curve::with_id(Curve::id)->name)};
  test::seeded_random random;
  tl::ecdh::workspace<Curve, Preset> scratch;
  tl::ecdh::private_key<Curve> own;
  tl::ecdh::public_key<Curve> other;
  tl::ecdh::shared_secret<Curve> secret;
  bytes scalar(own.scalar_size), point(own.compressed_size);
  REQUIRE(generate_key(own, random, scratch) == status::ok);
  REQUIRE(save_scalar(scalar.data(), scalar.size(), own) == status::ok);
  REQUIRE(save_point(point.data(), point.size(), own) == status::ok);
  const mpz_class d = test::from_big_endian(scalar);
  CHECK(point == peer.combine(d, 0, {}, POINT_CONVERSION_COMPRESSED));
  CHECK(derive(secret, own, other, scratch) == status::invalid_key);
  REQUIRE(load(other, point.data(), point.size(), scratch) == status::ok);
  REQUIRE(derive(secret, own, other, scratch) == status::ok);
  CHECK(bytes(secret.data(), secret.data() + secret.size()) == x_of(peer, d * d));
  CHECK(tl::self_test<tl::ecdh::private_key<Curve>>(scratch) == status::ok);

  tl::detail::access::inside(other)[10] ^= 1;
  CHECK(derive(secret, own, other, scratch) == status::invalid_key);
  scratch.on_progress([](void*) { return false; });
  CHECK(derive(secret, own, own, scratch) == status::cancelled);
  CHECK(secret.size() == 0);
}

template <class Limb>
using with_limbs = tl::detail::fast_on<tl::detail::portable<Limb>>;

}  // namespace

TEST_CASE("keys and secrets on every binary curve are OpenSSL's") {
  REQUIRE(ec_curve::all_binary().size() == 18);
  test::seeded_random random;
  for (const ec_curve& curve : ec_curve::all_binary()) {
    INFO(curve.name);
    const test::openssl_curve peer{std::string(curve.name)};
    CHECK(ec_curve::with_oid(peer.oid()) == &curve);
    CHECK(ec_curve::with_id(curve.id()) == &curve);
    CHECK((curve.is_binary() && curve.is_legacy()));
    const mpz_class k = test::random_number(random, 700) % peer.order;
    const ec_key other = key_for(curve, k).public_half();
    const mpz_class any = test::random_number(random, 700) % peer.order;
    for (const mpz_class& d :
         std::vector<mpz_class>{1, 2, peer.order / 2, peer.order - 2, peer.order - 1, any}) {
      const ec_key key = key_for(curve, d);
      CHECK(key.point(true) == peer.combine(d, 0, {}, POINT_CONVERSION_COMPRESSED));
      for (const auto form :
           {POINT_CONVERSION_COMPRESSED, POINT_CONVERSION_UNCOMPRESSED, POINT_CONVERSION_HYBRID}) {
        ec_key loaded;
        CHECK(loaded.load_public(curve, peer.combine(d, 0, {}, form)) == status::ok);
        CHECK(loaded.point() == key.point());
      }
      bytes secret;
      CHECK(tl::host::ecdh::derive(secret, key, other) == status::ok);
      CHECK(secret == x_of(peer, d * k));
      CHECK(tl::host::ecdh::derive(secret, key, other, tl::ecdh::mode::cofactor) == status::ok);
      CHECK(secret == x_of(peer, d * k * peer.cofactor));
    }
    ec_key refused;
    CHECK(refused.load_private(curve, {0}) == status::invalid_key);
    CHECK(refused.load_private(curve, test::to_big_endian(peer.order)) == status::invalid_key);
  }
}

TEST_CASE("a point on a binary curve is taken only if its order is n") {
  test::seeded_random random;
  for (const ec_curve& curve : ec_curve::all_binary()) {
    INFO(curve.name);
    const test::openssl_curve peer{std::string(curve.name)};
    ec_key key;
    unsigned outside = 0, outside_by_two = 0, inside = 0;
    for (unsigned i = 0; outside == 0 || outside_by_two == 0 || inside < 2; ++i) {
      const mpz_class x = i < 4 ? mpz_class(i / 2) : test::random_number(random, curve.field_bits);
      bytes point = test::to_big_endian(x, 1 + curve.field_bytes());
      point[0] = uint8_t(2 + i % 2);
      const bool is_on_curve = peer.is_on_curve(point);
      const bool is_valid = is_on_curve && peer.combine(0, peer.order, point) == bytes{0};
      CHECK(key.load_public(curve, point) == (is_valid ? status::ok : status::invalid_point));
      if (!is_on_curve || x < 2) continue;
      const bytes doubled = peer.combine(0, 2, point);
      ++(is_valid ? inside : outside);
      outside_by_two += peer.cofactor == 2 || (!is_valid && peer.combine(0, peer.order, doubled) == bytes{0});
    }

    const bytes hybrid = peer.combine(5, 0, {}, POINT_CONVERSION_HYBRID);
    const size_t y_at = 1 + curve.field_bytes();
    for (const auto& [at, change] : std::vector<std::pair<size_t, uint8_t>>{
             {0, 1}, {0, 4}, {0, 8}, {1, 0x80}, {y_at, 0x80}, {y_at - 1, 1}, {hybrid.size() - 1, 1}}) {
      bytes damaged = hybrid;
      damaged[at] ^= change;
      CHECK(key.load_public(curve, damaged) == status::invalid_point);
    }
    CHECK(key.load_public(curve, {0}) == status::invalid_length);
  }
}

TEST_CASE("the typed calls on binary curves, with each width of limb") {
  check_typed_calls<tl::legacy::sect283k1, tl::fast>();
  check_typed_calls<tl::legacy::sect239k1, tl::compact>();
  check_typed_calls<tl::legacy::sect113r1, with_limbs<uint8_t>>();
  check_typed_calls<tl::legacy::sect131r2, with_limbs<uint16_t>>();
  check_typed_calls<tl::legacy::sect233k1, with_limbs<uint32_t>>();
  check_typed_calls<tl::legacy::sect193r1, with_limbs<uint64_t>>();
}

TEST_CASE("a key on a binary curve does not sign, and takes no tables") {
  const ec_key key = key_for(*ec_curve::named("K-163"), 7);
  bytes signature, digest(32);
  CHECK(tl::host::ecdsa::sign_digest(signature, key, digest.data(), digest.size()) == status::invalid_key);
  ec_key same;
  CHECK(key.with_tables(same, 4096) == status::ok);
  CHECK(tl::detail::access::inside(same).size() == tl::detail::access::inside(key).size());
}
