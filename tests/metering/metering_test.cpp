// The firmware's calls, each checked against the host's. tests/command checks the host's against other tools.
#include <gmpxx.h>

#include <tinylimb/host/metering.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

namespace tl = tinylimb;
namespace metering = tinylimb::metering;
using tl::status;

const tl::host::layout shape(
    {{"net", 3, -200, 300}, {"fixed", 0, 7, 7}, {"low", 0, -(1LL << 60), 99 - (1LL << 60)}}, 3);
const tl::host::layout wide_shape(
    {{"a", 0, -(1LL << 61), 1LL << 61}, {"b", 0, 0, 1LL << 61}, {"c", 0, -128, 255}}, 3);

template <const tl::host::layout& Layout>
struct record_of {
  static tl::flash_bytes locate() { return tl::flash_bytes::ram(tl::detail::access::inside(Layout).data()); }
};
constexpr tl::in_flash<metering::layout<3>, record_of<shape>> layout{};
constexpr tl::in_flash<metering::layout<3>, record_of<wide_shape>> wide_layout{};

constexpr int64_t low = -(1LL << 60);

struct paillier_site {
  static constexpr size_t ciphertext_bytes = 32;
  using message = metering::message<40 + ciphertext_bytes>;
  using blinders = tl::paillier::blinder<128>[1];

  explicit paillier_site(uint32_t seed = 1) : random(seed) {
    REQUIRE(host_key.generate(121, false, random) == status::ok);
    const auto p = host_key.p(), q = host_key.q();
    REQUIRE(load(key, p.data(), p.size(), q.data(), q.size(), scratch) == status::ok);
  }

  test::seeded_random random;
  tl::host::paillier_key host_key;
  tl::paillier::private_key<128> key;
  tl::paillier::workspace<128> scratch;
};

struct elgamal_site {
  using curve = tl::legacy::secp112r1;
  static constexpr size_t ciphertext_bytes = 30;
  using message = metering::message<40 + 3 * ciphertext_bytes>;
  using blinders = tl::elgamal::blinder<curve>[3];

  explicit elgamal_site(uint32_t seed = 1) : random(seed) {
    REQUIRE(host_key.generate(*tl::host::ec_curve::named("secp112r1"), random) == status::ok);
    const auto secret = host_key.scalar();
    REQUIRE(tl::ec::load(key, secret.data(), secret.size(), scratch) == status::ok);
  }

  test::seeded_random random;
  tl::host::ec_key host_key;
  tl::ec::private_key<curve> key;
  tl::elgamal::workspace<curve> scratch;
};

template <class Message>
std::vector<uint8_t> bytes_of(const Message& message) {
  return {message.data(), message.data() + message.size()};
}

template <class Site>
typename Site::message sealed(Site& site, int64_t net, const metering::stamp& origin = {}) {
  typename Site::message out;
  const int64_t readings[] = {net, 7, low + 99};
  REQUIRE(metering::encrypt(out, site.key, layout, readings, origin, site.random, site.scratch) ==
          status::ok);
  return out;
}

}  // namespace

TEMPLATE_TEST_CASE("firmware and host make, add and open the same messages", "", paillier_site,
                   elgamal_site) {
  TestType site;
  const tl::host::message_codec codec(site.host_key, shape);
  auto total = sealed(site, -200, {5, 1});
  const auto second = sealed(site, 300, {5, 2});
  typename TestType::message third;
  REQUIRE(codec.message_size() == third.size());
  std::copy_n(codec.encrypt({-123, 7, low}, metering::stamp(5)).data(), third.size(), third.data());

  tl::host::message_sum sum(site.host_key);
  for (const auto& term : {total, second, third}) {
    sum.add(term.data(), term.size());
    CHECK_THROWS_AS(sum.add(term.data(), term.size()), tl::host::refusal);
  }
  REQUIRE(metering::add(total, site.key, second, site.scratch) == status::ok);
  REQUIRE(metering::add(total, site.key, third, site.scratch) == status::ok);
  CHECK(bytes_of(total) == sum.message());

  const std::vector<int64_t> expected = {-23, 21, 3 * low + 198};
  int64_t totals[3];
  REQUIRE(metering::decrypt(totals, site.key, layout, total, site.scratch) == status::ok);
  CHECK(std::vector<int64_t>(totals, totals + 3) == expected);
  CHECK(codec.decrypt(total.data(), total.size()) == expected);
  CHECK(metering::decrypt(totals, site.key, wide_layout, total, site.scratch) == status::wrong_layout);
  CHECK(totals[0] == 0);
}

TEMPLATE_TEST_CASE("a term that does not belong leaves the total as it was", "", paillier_site,
                   elgamal_site) {
  TestType site, stranger(2);
  auto total = sealed(site, 1, {5, 1});
  const auto refusal_of = [&](const typename TestType::message& term) {
    const auto before = bytes_of(total);
    const status outcome = metering::add(total, site.key, term, site.scratch);
    CHECK(bytes_of(total) == before);
    return outcome;
  };
  auto damaged = sealed(site, 1, {5, 2});
  damaged.data()[50] ^= 1;
  CHECK(refusal_of(damaged) == status::damaged_message);
  auto forged = sealed(site, 1, {5, 2});
  metering::summary header;
  REQUIRE(metering::inspect(header, forged.data(), forged.size()) == status::ok);
  std::fill_n(forged.data() + forged.size() - 4 - TestType::ciphertext_bytes, TestType::ciphertext_bytes,
              0xff);  // in the last ciphertext

  tl::detail::close_message(forged.data(), header);
  CHECK(refusal_of(forged) != status::ok);
  CHECK(refusal_of({}) == status::damaged_message);
  CHECK(refusal_of(sealed(stranger, 1, {5, 2})) == status::wrong_key);
  CHECK(refusal_of(sealed(site, 1, {6, 2})) == status::wrong_round);
  CHECK(refusal_of(sealed(site, 1, {5, 1})) == status::repeated_message);

  typename TestType::message first;
  const auto loading = [&](const typename TestType::message& term, size_t missing = 0) {
    const status outcome = metering::load(first, site.key, term.data(), term.size() - missing, site.scratch);
    CHECK(bytes_of(first) == bytes_of(outcome == status::ok ? term : typename TestType::message()));
    return outcome;
  };
  CHECK(loading(total) == status::ok);
  CHECK(loading(total, 1) == status::invalid_length);
  CHECK(loading(damaged) == status::damaged_message);
  CHECK(loading(forged) == refusal_of(forged));
  CHECK(loading(sealed(stranger, 1)) == status::wrong_key);

  for (const uint32_t round : {4U, 6U}) {
    REQUIRE(metering::add(total, site.key, sealed(site, 1, {round, 1}), site.scratch,
                          metering::rounds::any) == status::ok);
  }
  REQUIRE(metering::inspect(header, total.data(), total.size()) == status::ok);
  CHECK((header.count == 3 && header.spans_rounds && header.stamp.round == 4 && header.stamp.sender == 1));
  CHECK(metering::inspect(header, total.data(), total.size() - 1) == status::invalid_length);
  CHECK(metering::add(total, site.key, sealed(site, 1), site.scratch, metering::rounds::any) ==
        status::too_many_additions);
}

TEST_CASE("a term that shares a factor with n is refused, or else the sum is") {
  paillier_site site;
  const auto forged = [&](const std::vector<uint8_t>& number) {
    auto out = sealed(site, 1, {5, 2});
    metering::summary header;
    REQUIRE(metering::inspect(header, out.data(), out.size()) == status::ok);
    REQUIRE(site.host_key.load(tl::detail::body_of(out.data()), number.data(), number.size()) == status::ok);
    tl::detail::close_message(out.data(), header);
    return out;
  };
  const auto good = sealed(site, 1, {5, 1}), n = forged(site.host_key.n()), p = forged(site.host_key.p());
  tl::host::message_sum sum(site.host_key);
  CHECK_THROWS_AS(sum.add(n.data(), n.size()), tl::host::refusal);
  sum.add(good.data(), good.size());
  CHECK_THROWS_AS(sum.add(n.data(), n.size()), tl::host::refusal);
  tl::host::message_reader reader(tl::host::message_source::memory(p.data(), p.size()));
  CHECK_THROWS_AS(sum.add_all(reader), tl::host::refusal);
  CHECK(sum.message() == bytes_of(good));
  sum.add(p.data(), p.size());
  CHECK_THROWS_AS(sum.message(), tl::host::refusal);
}

TEST_CASE("coprime_vartime agrees with GMP") {
  using limb = tl::detail::native_port::limb;
  gmp_randclass random(gmp_randinit_default);
  const auto draw = [&](unsigned long bits) { return mpz_class(random.get_z_bits(bits)); };
  for (unsigned long i = 0; i < 2000; ++i) {
    const mpz_class shared = draw(i % 3 * 70) | 1;
    const mpz_class a = shared * draw(i % 200) << i % 150, b = shared * (draw(i % 301) | 1);
    limb x[512 / (8 * sizeof(limb))] = {}, y[std::size(x)] = {};
    mpz_export(x, nullptr, -1, sizeof(limb), 0, 0, a.get_mpz_t());
    mpz_export(y, nullptr, -1, sizeof(limb), 0, 0, b.get_mpz_t());
    REQUIRE(tl::detail::coprime_vartime(x, y, std::size(x)) == (gcd(a, b) == 1));
  }
}

TEMPLATE_TEST_CASE("blinders are spent once, and only on good readings", "", paillier_site, elgamal_site) {
  TestType site;
  typename TestType::blinders blinders;
  typename TestType::message out;
  for (auto& blinder : blinders) REQUIRE(prepare(blinder, site.key, site.random, site.scratch) == status::ok);
  const auto encrypt = [&](int64_t net) {
    const int64_t readings[] = {net, 7, low};
    return metering::encrypt(out, site.key, layout, readings, {}, blinders, site.scratch);
  };
  for (const int64_t outside : {INT64_MIN, int64_t{-201}, int64_t{301}, INT64_MAX})
    CHECK(encrypt(outside) == status::out_of_range);
  REQUIRE(encrypt(42) == status::ok);
  CHECK(tl::host::message_codec(site.host_key, shape).decrypt(out.data(), out.size())[0] == 42);
  CHECK(encrypt(42) == status::blinder_not_ready);
  CHECK(bytes_of(out) == std::vector<uint8_t>(out.size()));
}

TEST_CASE("readings of any integer type fill as many ciphertexts as they need") {
  paillier_site site;
  metering::message<40 + 64> out;
  const auto round_trip = [&](const auto& readings) {
    int64_t totals[3];
    TINYLIMB_TRY(metering::encrypt(out, site.key, wide_layout, readings, {}, site.random, site.scratch));
    TINYLIMB_TRY(metering::decrypt(totals, site.key, wide_layout, out, site.scratch));
    CHECK(std::equal(totals, totals + 3, readings,
                     [](int64_t total, auto reading) { return total == static_cast<int64_t>(reading); }));
    return status::ok;
  };
  const int8_t narrow[] = {-128, 127, -128};
  const uint8_t high_bit[] = {255, 255, 255};
  const int64_t extreme[] = {1LL << 61, 1LL << 61, 255};
  const uint64_t not_minus_one[] = {UINT64_MAX, 0, 0};
  CHECK(round_trip(narrow) == status::ok);
  CHECK(round_trip(high_bit) == status::ok);
  CHECK(round_trip(extreme) == status::ok);
  CHECK(round_trip(not_minus_one) == status::out_of_range);

  paillier_site::message too_short;
  paillier_site::blinders too_few;
  REQUIRE(prepare(too_few[0], site.key, site.random, site.scratch) == status::ok);
  CHECK(metering::encrypt(too_short, site.key, wide_layout, narrow, {}, site.random, site.scratch) ==
        status::invalid_length);
  CHECK(metering::encrypt(out, site.key, wide_layout, narrow, {}, too_few, site.scratch) ==
        status::blinder_not_ready);
}

TEST_CASE("decimals are exact") {
  for (int64_t units = -5000; units <= 5000; ++units) {
    char printed[40];
    std::snprintf(printed, sizeof printed, "%.17g", static_cast<double>(units) * 0.001);
    if (tl::host::parse_fixed(printed, 3) != units) FAIL(printed);
    std::snprintf(printed, sizeof printed, "%.3f", static_cast<double>(units) / 1000);
    if (tl::host::format_fixed(units, 3) != printed) FAIL(printed);
  }
  CHECK(tl::host::parse_fixed("-9.223372036854775807", 18) == -INT64_MAX);
  CHECK(tl::host::format_fixed(INT64_MIN, 0) == "-9223372036854775808");
  CHECK(tl::host::parse_fixed("-99.95", 1, tl::host::rounding::nearest) == -1000);
  for (const char* bad :
       {"", ".", "-", "+-1", "1e", "e1", "1.2.3", " 1", "92233720368547758.08", "1234567890123.456"}) {
    CHECK_THROWS_AS(tl::host::parse_fixed(bad, 2), tl::host::refusal);
  }
}

TEST_CASE("the progress callback runs while a long message's checksum is worked out") {
  paillier_site site;
  metering::message<40 + 100 * paillier_site::ciphertext_bytes> total;
  metering::summary header;
  const auto model = sealed(site, 1);
  REQUIRE(metering::inspect(header, model.data(), model.size()) == status::ok);
  header.size = total.size();
  tl::detail::close_message(total.data(), header);

  size_t calls = 0;
  site.scratch.on_progress([](void* count) { return ++*static_cast<size_t*>(count) != 0; }, &calls);
  CHECK(metering::add(total, site.key, total, site.scratch) == status::repeated_message);
  CHECK(calls >= 2 * total.size() / 256);
}

TEST_CASE("the host's checksum is the firmware's, at every length and alignment") {
  test::seeded_random random;
  uint8_t bytes[300];
  random.fill(bytes, sizeof bytes);
  for (size_t skipped = 0; skipped <= sizeof bytes; ++skipped) {
    const size_t size = sizeof bytes - skipped;
    REQUIRE(tl::detail::crc32_vartime(bytes + skipped, size) == tl::detail::crc32(bytes + skipped, size));
  }
}
