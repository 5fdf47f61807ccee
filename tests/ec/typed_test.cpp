// The firmware API, in workspaces of exactly their stated size, on each way of reducing and each limb width.
#include <tinylimb/hazmat/ec_nonces.hpp>
#include <tinylimb/host/ecdh.hpp>
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/elgamal.hpp>

#include <functional>

#include "openssl.hpp"
#include "support/catch.hpp"

namespace {

namespace tl = tinylimb;
namespace detail = tinylimb::detail;
namespace elgamal = tinylimb::elgamal;
using test::bytes;
using tl::status;

void ok(status outcome) { REQUIRE(std::string(tl::status_name(outcome)) == "ok"); }

template <class Object>
bytes bytes_of(const Object& object) {
  return {object.data(), object.data() + object.size()};
}

template <class Workspace>
bool is_wiped(const Workspace& scratch) {
  const auto& memory = detail::access::inside(scratch).memory;
  return std::all_of(std::begin(memory), std::end(memory), [](auto limb) { return limb == 0; });
}

// Stands in for a generated header.
struct stored_key {
  static inline bytes record;
  static tl::flash_bytes locate() { return tl::flash_bytes::ram(record.data()); }
};
struct key_with_all_tables : stored_key {};
constexpr uint8_t tinylimb_tables(const key_with_all_tables*) { return 2; }

// As on the chips: tables are indexed directly, and workspaces are small.
struct like_a_chip : detail::portable<uint16_t, like_a_chip> {
  static constexpr bool has_cache = false;
  static constexpr size_t workspace_budget_bytes = 1280;
};
using chip = detail::fast_on<like_a_chip>;

using curve = tl::legacy::secp160r1;

struct fixture {
  fixture() {
    ok(elgamal::generate_key(key, random, scratch));
    ok(elgamal::generate_key(other, random, scratch));
    ok(elgamal::encrypt(sealed, key, int16_t(-40), random, scratch));
  }

  int opened(const elgamal::ciphertext<curve>& c) {
    int value = 0;
    ok(elgamal::decrypt(value, key, c, -130, 130, scratch));
    return value;
  }

  test::seeded_random random;
  elgamal::workspace<curve, chip> scratch;
  elgamal::private_key<curve> key, other;
  elgamal::ciphertext<curve> sealed, result;
};

// The field of every curve whose prime is near a power of two, against GMP.
template <class Limb>
void check_folding() {
  using preset = detail::fast_on<detail::portable<Limb>>;
  test::seeded_random random;
  int curves = 0;
  for (const tl::host::ec_curve& on : tl::host::ec_curve::all()) {
    const mpz_class p = test::openssl_curve(std::string(on.name)).prime;
    if (test::bits_in(test::power_of_two(on.field_bits) - p) >= on.field_bits / 2) continue;
    ++curves;
    const size_t n = detail::limbs_for_bits<typename preset::port>(on.field_bits);
    const std::vector<uint8_t> prime = test::to_limbs<uint8_t>(p, on.field_bytes());
    std::vector<Limb> limbs(detail::folding_arithmetic<preset>::arena_limbs(n)), r(n);
    detail::arena_of<preset> memory(limbs.data(), limbs.size());
    const detail::folding_arithmetic<preset> field(detail::byte_source::ram(prime.data()), on.field_bits,
                                                   memory);
    for (int i = 0; i < 300; ++i) {
      const mpz_class a = i < 4 ? mpz_class(p - 1) : test::awkward_number(random, on.field_bits) % p;
      const mpz_class b = i < 4 ? mpz_class(p - 1 - i) : test::awkward_number(random, on.field_bits) % p;
      field.mul(r.data(), test::to_limbs<Limb>(a, n).data(), test::to_limbs<Limb>(b, n).data());
      REQUIRE(test::from_limbs(r) == a * b % p);
      field.sqr(r.data(), r.data());
      REQUIRE(test::from_limbs(r) == a * a * b * b % p);
    }
  }
  CHECK(curves == 14);
}

template <class Curve, class Preset>
void check_schemes() {
  const tl::host::ec_curve& on = *tl::host::ec_curve::with_id(Curve::id);
  INFO(on.name);
  const test::openssl_curve peer{std::string(on.name)};
  test::seeded_random random;
  tl::ecdh::workspace<Curve, Preset> agreeing;
  tl::ec::private_key<Curve> key;
  tl::ec::public_key<Curve> other;
  bytes secret(key.scalar_size), point(key.compressed_size);
  ok(tl::ecdh::generate_key(key, random, agreeing));
  ok(tl::ec::save_scalar(secret.data(), secret.size(), key));
  ok(tl::ec::save_point(point.data(), point.size(), key));
  const mpz_class d = test::from_big_endian(secret);
  CHECK(point == peer.combine(d, 0, {}, POINT_CONVERSION_COMPRESSED));

  tl::ecdh::shared_secret<Curve> shared;
  ok(tl::ecdh::load(other, point.data(), point.size(), agreeing));
  ok(tl::ecdh::derive(shared, key, other, agreeing));
  point = peer.combine(d * d, 0, {}, POINT_CONVERSION_COMPRESSED);
  CHECK(bytes_of(shared) == bytes(point.begin() + 1, point.end()));

  tl::ecdsa::workspace<Curve, Preset> signing;
  tl::ecdsa::signature<Curve> signature;
  bytes der(signature.max_der_size()), digest(32);
  size_t size = 0;
  ok(tl::ecdsa::sign(signature, key, "reading", 7, signing));
  ok(tl::ecdsa::verify(other, "reading", 7, signature.data(), signature.size(), signing));
  ok(tl::ecdsa::save_der(der.data(), der.size(), size, signature));
  der.resize(size);
  tl::hash<tl::sha256>(digest.data(), "reading", 7);
  CHECK(peer.verify(d, digest, der));

  elgamal::workspace<Curve, Preset> sealing;
  elgamal::ciphertext<Curve> sealed;
  int64_t value = 0;
  ok(elgamal::encrypt(sealed, other, INT64_MIN + 3, random, sealing));
  ok(elgamal::decrypt(value, key, sealed, INT64_MIN, INT64_MIN + 5, sealing));
  CHECK(value == INT64_MIN + 3);
  CHECK((is_wiped(agreeing) && is_wiped(signing) && is_wiped(sealing)));
}

}  // namespace

TEST_CASE("folding reduces as GMP does") {
  check_folding<uint8_t>();
  check_folding<uint16_t>();
  check_folding<uint32_t>();
}

#ifdef __SIZEOF_INT128__
TEST_CASE("divsteps invert as GMP does") {
  test::seeded_random random;
  for (const tl::host::ec_curve& on : tl::host::ec_curve::all()) {
    const test::openssl_curve peer{std::string(on.name)};
    for (const mpz_class& m : {peer.prime, peer.order}) {
      const size_t bits = test::bits_in(m), n = (bits + 63) / 64;
      for (size_t i = 0; i < bits + 200; ++i) {
        const mpz_class x = test::mod(i < bits ? mpz_class((i % 2 == 0 ? 1 : -1) * test::power_of_two(i))
                                               : test::awkward_number(random, bits),
                                      m);
        std::vector<uint64_t> limbs = test::to_limbs<uint64_t>(x, n), scratch(6 * n);
        detail::divstep_inverse<detail::portable<uint64_t>>::invert(
            limbs.data(), test::to_limbs<uint64_t>(m, n).data(), n, scratch.data());
        REQUIRE(test::from_limbs(limbs) == (x == 0 ? x : test::power_mod(x, -1, m)));
      }
    }
  }
}
#endif

TEST_CASE("each scheme fits its workspace, and agrees with OpenSSL") {
  using small = detail::compact_on<detail::portable<uint8_t>>;
  check_schemes<tl::legacy::secp112r2, small>();
  check_schemes<tl::legacy::secp160r1, chip>();
  check_schemes<tl::secp224k1, chip>();
  check_schemes<tl::p521, chip>();
}

TEST_CASE("public point arithmetic") {
  namespace ec = tl::ec;
  const test::openssl_curve peer("secp160r1");
  ec::workspace<curve, chip> scratch;
  ec::point<curve> g, zero, p, q;
  CHECK(ec::negate(q, p, scratch) == status::invalid_point);
  CHECK(p != q);
  g.set_generator();
  zero.set_identity();

  const bytes k = test::to_big_endian(peer.order / 3), order = test::to_big_endian(peer.order);
  bytes encoded(41);
  ok(ec::multiply(p, g, k.data(), k.size(), scratch));
  ok(ec::save_point(encoded.data(), encoded.size(), p));
  CHECK(encoded == peer.combine(peer.order / 3));
  ok(ec::multiply<ec::binary_vartime>(q, g, k.data(), k.size(), scratch));
  CHECK(q == p);
  ok(ec::multiply<ec::wnaf_vartime<6>>(q, g, k.data(), k.size(), scratch));
  CHECK(q == p);
  ok(ec::multiply<ec::mof_vartime<>>(q, g, k.data(), k.size(), scratch));
  CHECK(q == p);

  ok(ec::add(q, q, q, scratch));
  encoded = peer.combine(peer.order / 3 * 2);
  ok(ec::load(g, encoded.data(), encoded.size(), scratch));
  CHECK(q == g);
  ok(ec::subtract(q, q, p, scratch));
  ok(ec::add(q, zero, q, scratch));
  ok(ec::add(q, q, zero, scratch));
  CHECK(q == p);
  ok(ec::negate(q, q, scratch));
  ok(ec::add(q, q, p, scratch));
  CHECK(q.is_identity());
  CHECK(ec::save_point(encoded.data(), encoded.size(), q) == status::invalid_point);
  ok(ec::multiply(q, zero, k.data(), k.size(), scratch));
  CHECK(q == zero);
  ok(ec::multiply(q, p, k.data(), 0, scratch));
  CHECK(q == zero);
  CHECK(ec::multiply(q, p, order.data(), order.size(), scratch) == status::out_of_range);
  CHECK(ec::add(q, q, p, scratch) == status::invalid_point);
}

TEST_CASE_METHOD(fixture, "ciphertexts combine") {
  ok(elgamal::add(result, key, sealed, sealed, scratch));
  CHECK(opened(result) == -80);
  ok(elgamal::negate(result, key, sealed, scratch));
  ok(elgamal::add(result, key, result, sealed, scratch));
  CHECK(bytes_of(result) == bytes(42));
  ok(elgamal::rerandomize(result, key, result, random, scratch));
  CHECK(opened(result) == 0);
  ok(elgamal::subtract(result, key, result, sealed, scratch));
  ok(elgamal::multiply_plain(result, key, result, 3, scratch));
  ok(elgamal::add_plain(result, key, result, 10, scratch));
  ok(elgamal::load(result, key, result.data(), result.size(), scratch));
  CHECK(opened(result) == 130);

  elgamal::accumulator<curve> sum;
  for (const auto& term : {result, sealed, sealed}) ok(elgamal::add(sum, key, term, scratch));
  ok(elgamal::finish(result, key, sum, scratch));
  CHECK(opened(result) == 50);
  int value = 1;
  CHECK(elgamal::decrypt(value, key, result, 0, 49, scratch) == status::out_of_range);
  CHECK(elgamal::decrypt(value, key, result, 51, 60, scratch) == status::out_of_range);
  CHECK(elgamal::decrypt(value, key, result, 1, 0, scratch) == status::invalid_argument);
  CHECK(elgamal::decrypt(value, key, result, 0, 1 << 24, scratch) == status::invalid_argument);
  CHECK(value == 0);
}

TEST_CASE_METHOD(fixture, "a blinder works once, with its key") {
  elgamal::blinder<curve> blinder;
  CHECK(elgamal::encrypt(result, key, 1, blinder, scratch) == status::blinder_not_ready);
  ok(elgamal::prepare(blinder, key, random, scratch));
  CHECK(elgamal::encrypt(result, other, 1, blinder, scratch) == status::wrong_key);
  CHECK(blinder.ready());
  ok(elgamal::encrypt(result, key, 7, blinder, scratch));
  CHECK(opened(result) == 7);
  CHECK(elgamal::encrypt(result, key, 7, blinder, scratch) == status::blinder_not_ready);
  ok(elgamal::prepare(blinder, key, random, scratch));
  test::failing_random broken;
  CHECK(elgamal::prepare(blinder, key, broken, scratch) == status::random_failed);
  CHECK(!blinder.ready());
}

TEST_CASE_METHOD(fixture, "failures leave outputs that are refused") {
  for (const uint8_t value : bytes{0, 0xff}) {
    test::stuck_random stuck{value};
    CHECK(elgamal::encrypt(result, key, 1, stuck, scratch) == status::random_failed);
  }
  CHECK(elgamal::negate(result, key, result, scratch) == status::invalid_ciphertext);
  CHECK(elgamal::load(result, key, result.data(), result.size(), scratch) == status::invalid_ciphertext);
  CHECK(elgamal::load(result, key, sealed.data(), 41, scratch) == status::invalid_length);
  CHECK(elgamal::add(result, other, sealed, sealed, scratch) == status::wrong_key);

  elgamal::accumulator<curve> sum;
  ok(elgamal::add(sum, key, sealed, scratch));
  CHECK(elgamal::finish(result, other, sum, scratch) == status::wrong_key);
  test::failing_random broken;
  CHECK(elgamal::generate_key(other, broken, scratch) == status::random_failed);
  CHECK(elgamal::encrypt(result, other, 1, random, scratch) == status::invalid_key);
}

TEST_CASE_METHOD(fixture, "a cancellation at any point is an error") {
  struct countdown {
    int left, calls;
  } watch{};
  const auto callback = [](void* context) {
    auto& state = *static_cast<countdown*>(context);
    return ++state.calls != state.left;
  };
  tl::shared_workspace<elgamal::workspace<curve, chip>, tl::ecdsa::workspace<curve, chip>> shared;
  shared.on_progress(callback, &watch);
  tl::ecdsa::signature<curve> signature;
  int value = 0;
  const std::function<status()> operations[] = {
      [&] { return elgamal::encrypt(result, key, 5, random = test::seeded_random(), shared); },
      [&] { return elgamal::decrypt(value, key, sealed, -42, 0, shared); },
      [&] { return tl::ecdsa::verify(key, "", 0, signature.data(), signature.size(), shared); },
      [&] { return tl::ecdsa::sign(signature, key, "", 0, shared); },
  };
  ok(operations[3]());
  for (const auto& operation : operations) {
    watch = {};
    ok(operation());
    const int calls = watch.calls;
    for (const int at : {1, 9, calls / 7, calls / 3, calls / 2, calls - 60, calls - 5, calls}) {
      watch = {at, 0};
      CHECK(operation() == status::cancelled);
      CHECK(is_wiped(shared));
    }
  }
}

TEST_CASE_METHOD(fixture, "a record in flash gives the same results, and damage to it is noticed") {
  bytes secret(key.scalar_size);
  ok(tl::ec::save_scalar(secret.data(), secret.size(), key));
  tl::host::ec_key made;
  ok(made.load_private(*tl::host::ec_curve::named("secp160r1"), secret));
  ok(made.public_half().with_tables(made, 2048));
  const auto& record = detail::access::inside(made);
  stored_key::record.assign(record.begin(), record.end());
  const tl::in_flash<tl::ec::public_key<curve>, stored_key> flashed;

  test::seeded_random same = random;
  ok(elgamal::encrypt(sealed, key, 9, same, scratch));
  ok(elgamal::encrypt(result, flashed, 9, random, scratch));
  CHECK(bytes_of(result) == bytes_of(sealed));
  ok(tl::ec::generate_key(key, same, scratch));
  ok(tl::ec::generate_key(other, flashed, random, scratch));
  const auto &plain = detail::access::inside(key), &lent = detail::access::inside(other);
  CHECK(std::equal(std::begin(plain), std::end(plain), std::begin(lent)));

  const auto with_byte = [&](size_t at, uint8_t value) {
    stored_key::record.assign(record.begin(), record.end());
    stored_key::record[at] = value;
    return elgamal::encrypt(result, flashed, 9, random, scratch);
  };
  CHECK(with_byte(0, 2) == status::unsupported_version);
  for (size_t at = 0; at < 5; ++at) CHECK(with_byte(at, at == 3) == status::invalid_key);
  for (const size_t teeth : {5U, 57U, 59U, 61U}) CHECK(with_byte(teeth, 13) == status::invalid_key);
  stored_key::record.assign(record.begin(), record.end());
  const tl::in_flash<tl::ec::public_key<curve>, key_with_all_tables> declared;
  same = random;
  ok(elgamal::encrypt(sealed, flashed, 9, same, scratch));
  ok(elgamal::encrypt(result, declared, 9, random, scratch));
  CHECK(bytes_of(result) == bytes_of(sealed));
  stored_key::record[7] = 1;
  CHECK(elgamal::encrypt(result, declared, 9, random, scratch) == status::invalid_key);
  stored_key::record[7] = 2;
  for (size_t at = 64; at < stored_key::record.size(); at += 40) stored_key::record[at] ^= 1;
  CHECK(elgamal::encrypt(result, flashed, 9, random, scratch) == status::fault_detected);
}

TEST_CASE("the host's calls need no workspace") {
  test::seeded_random random;
  tl::ec::private_key<tl::p256> key;
  elgamal::ciphertext<tl::p256> sealed;
  int64_t value = 0;
  ok(elgamal::generate_key(key, random));
  ok(elgamal::encrypt(sealed, key, -123456789, random));
  ok(elgamal::decrypt(value, key, sealed, INT32_MIN, INT32_MAX));
  CHECK(value == -123456789);
  tl::ecdsa::signature<tl::p256> signature;
  ok(tl::ecdsa::sign<tl::sha256>(signature, key, "text", 4U));
  ok(tl::ecdsa::verify<tl::sha256>(key, "text", 4U, signature.data(), signature.size()));
}
