// Users' curves against OpenSSL, given the same parameters; unsound ones; raw points; and low s.
#include <tinylimb/host/ecdh.hpp>
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/elgamal.hpp>
#include <tinylimb/host/key_files.hpp>

#include "ec/openssl.hpp"
#include "parameters.hpp"
#include "support/catch.hpp"

namespace {

namespace tl = tinylimb;
namespace detail = tinylimb::detail;
namespace ec = tinylimb::ec;
namespace host = tinylimb::host;
using test::bytes;
using tl::prime_curve;
using tl::status;
using narrow = detail::compact_on<detail::portable<uint16_t>>;

static_assert(detail::curve_facts<prime_curve<twisted_160>>::a_is == detail::coefficient::minus_three);
static_assert(std::is_same_v<prime_curve<koblitz_224>::prime, detail::prime_near_power>);
static_assert(prime_curve<weierstrass_25519>::cofactor == 8);

void ok(status outcome) { REQUIRE(std::string(tl::status_name(outcome)) == "ok"); }

bytes unprefixed(const bytes& point) { return {point.begin() + 1, point.end()}; }

template <class Parameters, class Preset>
void check_against_openssl() {
  using curve = prime_curve<Parameters>;
  const test::openssl_curve peer{Parameters()};
  test::seeded_random random;
  tl::ecdh::workspace<curve, Preset> scratch;
  ec::private_key<curve> key;
  ec::public_key<curve> other;
  tl::ecdh::shared_secret<curve> shared;
  for (int i = 0; i < 4; ++i) {
    bytes scalar(key.scalar_size), raw(key.raw_size);
    ok(generate_key(key, random, scratch));
    ok(save_scalar(scalar.data(), scalar.size(), key));
    ok(save_raw_point(raw.data(), raw.size(), key));
    const mpz_class d = test::from_big_endian(scalar);
    CHECK(raw == unprefixed(peer.combine(d)));

    const bytes theirs = peer.combine(d + 7, 0, {}, POINT_CONVERSION_COMPRESSED);
    ok(load(other, theirs.data(), theirs.size(), scratch));
    ok(derive(shared, key, other, tl::ecdh::mode::cofactor, scratch));
    CHECK(bytes(shared.data(), shared.data() + shared.size()) ==
          unprefixed(peer.combine(d * (d + 7) * peer.cofactor, 0, {}, POINT_CONVERSION_COMPRESSED)));
  }
}

template <class Parameters>
void check_refused() {
  using curve = prime_curve<Parameters>;
  ec::workspace<curve, narrow> scratch;
  ec::private_key<curve> key;
  ec::point<curve> point;
  const uint8_t two = 2;
  bytes raw(key.raw_size);
  CHECK(load(key, &two, 1, scratch) == status::invalid_curve);
  CHECK(save_raw_point(raw.data(), raw.size(), key) == status::invalid_key);
  point.set_generator();
  CHECK(add(point, point, point, scratch) == status::invalid_curve);
  CHECK(save_raw_point(raw.data(), raw.size(), point) == status::invalid_point);
  CHECK(ec::check_curve<curve>(scratch) == status::invalid_curve);
}

}  // namespace

TEST_CASE("a user's curve agrees with OpenSSL, in a workspace of its stated size") {
  check_against_openssl<twisted_160, narrow>();
  check_against_openssl<koblitz_224, narrow>();
  check_against_openssl<weierstrass_25519, narrow>();
}

TEST_CASE("an unsound curve gives no key and no point") {
  check_refused<composite_p>();
  check_refused<other_prime_p>();
  check_refused<wrong_a>();
  check_refused<wrong_b>();
  check_refused<wrong_gy>();
  check_refused<composite_n>();
  check_refused<other_prime_n>();
  check_refused<supersingular>();
  check_refused<singular>();
  CHECK(host::ec_curve::add<prime_curve<wrong_b, 130>>("wrong", "wrong", {0x2b, 1}) == status::invalid_curve);
  CHECK(host::ec_curve::named("wrong") == nullptr);
}

TEST_CASE("a check that is cancelled gives no verdict") {
  using curve = prime_curve<twisted_160, 129>;
  ec::workspace<curve, narrow> scratch;
  scratch.on_progress([](void*) { return false; });
  CHECK(ec::check_curve<curve>(scratch) == status::cancelled);
  scratch.on_progress(nullptr);
  ok(ec::check_curve<curve>(scratch));
}

TEST_CASE("the test of primes agrees with GMP, and sees through pseudoprimes") {
  std::vector<uint32_t> candidates = {1373653, 1530787, 1987021, 2284453};  // strong to the bases 2 and 3
  for (uint32_t odd = 7; odd < 9000; odd += 2) candidates.push_back(odd);
  for (const uint32_t candidate : candidates) {
    const mpz_class number = candidate;
    uint16_t limbs[100];
    detail::arena_of<narrow> memory(limbs, 100);
    const detail::prime_check_slots<narrow> at(memory, 2);
    const std::vector<uint16_t> value = test::to_limbs<uint16_t>(number, 2);
    const detail::modulus<narrow> ring(value.data(), 2, memory);
    REQUIRE(is_probable_prime_vartime(ring, test::bits_in(number), at) ==
            (mpz_probab_prime_p(number.get_mpz_t(), 25) != 0));
  }
}

TEST_CASE("the named curves that the library does not check pass the check") {
  for (const host::ec_curve& curve : host::ec_curve::all()) {
    INFO(curve.name);
    ok(detail::with_group(curve, [](const auto& group) { return detail::check_parameters(group); }));
  }
}

TEST_CASE("an added curve has key files, both ways with OpenSSL, and EC-ElGamal's tables") {
  using curve = prime_curve<twisted_160, 128>;
  const test::openssl_curve peer("brainpoolP160t1");
  CHECK(host::ec_curve::add<curve>("P-256", "curve", peer.oid()) == status::invalid_argument);
  ok(host::ec_curve::add<curve>("twisted", "curve", peer.oid()));
  CHECK(host::ec_curve::add<curve>("again", "curve", {0x2b, 1}) == status::invalid_argument);

  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> theirs(EVP_EC_gen("brainpoolP160t1"),
                                                                   EVP_PKEY_free);
  const std::unique_ptr<BIO, decltype(&BIO_free)> file(BIO_new(BIO_s_mem()), BIO_free);
  REQUIRE(PEM_write_bio_PrivateKey(file.get(), theirs.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1);
  std::string pem(size_t(BIO_pending(file.get())), ' ');
  BIO_read(file.get(), pem.data(), int(pem.size()));

  const auto key = std::get<host::ec_key>(host::read_key_file(pem));
  CHECK(key.curve() == host::ec_curve::named("twisted"));
  CHECK(key.point() == peer.combine(test::from_big_endian(key.scalar())));
  CHECK(host::write_private_key(key) == pem);

  test::seeded_random random;
  tl::elgamal::workspace<curve, narrow> scratch;
  ec::private_key<curve> typed;
  tl::elgamal::ciphertext<curve> sealed;
  int64_t value = 0;
  ok(ec::load(typed, key.scalar().data(), typed.scalar_size, scratch));
  ok(tl::elgamal::encrypt(sealed, typed, 4321, random, scratch));
  ok(tl::elgamal::decrypt(value, typed, sealed, 0, 9999));
  CHECK(value == 4321);
}

TEST_CASE("raw points are validated, and have one length") {
  using curve = tl::brainpoolP256r1;
  const bytes prefixed = test::openssl_curve("brainpoolP256r1").combine(5), raw = unprefixed(prefixed);
  bytes off_curve = raw, out(65, 1);
  off_curve[63] ^= 1;
  ec::workspace<curve, narrow> scratch;
  ec::public_key<curve> key;
  host::ec_key hosted;
  const std::pair<bytes, status> cases[] = {{raw, status::ok},
                                            {off_curve, status::invalid_point},
                                            {bytes(64), status::invalid_point},
                                            {prefixed, status::invalid_length},
                                            {bytes(raw.begin(), raw.begin() + 32), status::invalid_length},
                                            {{}, status::invalid_length}};
  for (const auto& [given, expected] : cases) {
    ok(load_raw_point(key, raw.data(), raw.size(), scratch));
    CHECK(load_raw_point(key, given.data(), given.size(), scratch) == expected);
    CHECK((save_raw_point(out.data(), 64, key) == status::ok) == (expected == status::ok));
    CHECK(bytes(out.begin(), out.begin() + 64) == (expected == status::ok ? raw : bytes(64)));
    CHECK(hosted.load_raw_point(*host::ec_curve::named("brainpoolP256r1"), given) == expected);
    CHECK(hosted.raw_point() == (expected == status::ok ? raw : bytes()));
    CHECK(save_raw_point(out.data(), 65, key) == status::invalid_length);
  }
}

TEST_CASE("low s is the smaller of s and n - s, on every curve") {
  test::seeded_random random;
  for (const host::ec_curve& curve : host::ec_curve::all()) {
    const mpz_class n = test::openssl_curve(std::string(curve.name)).order;
    const size_t size = curve.order_bytes();
    const auto with_s = [&](const mpz_class& s) {
      return test::to_big_endian(test::power_of_two(8 * size) + s, 2 * size);
    };
    std::vector<mpz_class> values = {0, 1, n / 2, n / 2 + 1, n - 1, n, test::power_of_two(8 * size) - 1};
    for (int i = 0; i < 40; ++i) values.emplace_back(test::awkward_number(random, curve.order_bits));
    for (const mpz_class& s : values) {
      bytes signature = with_s(s);
      const bool in_range = s > 0 && s < n;
      REQUIRE(host::ecdsa::is_low_s(signature, curve) == (in_range && 2 * s < n));
      REQUIRE(host::ecdsa::make_low_s(signature, curve) ==
              (in_range ? status::ok : status::invalid_signature));
      REQUIRE(signature == (in_range ? with_s(2 * s < n ? s : n - s) : bytes()));
    }
    bytes too_short(2 * size - 1, 1);
    CHECK(host::ecdsa::make_low_s(too_short, curve) == status::invalid_length);
  }
}
