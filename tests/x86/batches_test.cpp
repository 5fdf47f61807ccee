// Every batch call gives what single calls give with IFMA off: other tests hold those to GMP and OpenSSL.
#include <deque>

#include "support/catch.hpp"
#include "support/gmp.hpp"
#include "tinylimb/host/ecdsa.hpp"
#include "tinylimb/host/elgamal.hpp"
#include "tinylimb/host/paillier.hpp"
#include "tinylimb/host/powers.hpp"

namespace tl = tinylimb;
using tl::status;
using tl::detail::x86_cpu;
using statuses = std::vector<status>;

namespace {

// Room for ciphertexts, and pointers to them.
struct row {
  row(size_t count, size_t size) : bytes(count, test::bytes(size, 0x5a)) {}
  std::vector<uint8_t*> pointers() {
    std::vector<uint8_t*> all;
    all.reserve(bytes.size());
    for (test::bytes& each : bytes) all.push_back(each.data());
    return all;
  }
  uint8_t* operator[](size_t i) { return bytes[i].data(); }

  std::vector<test::bytes> bytes;
};

template <class Work>
void without_ifma(const Work& work) {
  x86_cpu::allow_only(~x86_cpu::ifma);
  work();
  x86_cpu::allow_only(~0U);
}

// Returns how many items failed, in just the same ways.
template <class Batch, class Single>
size_t same_outcomes(size_t count, const Batch& batch, const Single& single) {
  statuses together(count), apart(count);
  const status first = batch(together.data());
  without_ifma([&] {
    for (size_t i = 0; i < count; ++i) apart[i] = single(i);
  });
  REQUIRE(together == apart);
  apart.erase(std::remove(apart.begin(), apart.end(), status::ok), apart.end());
  REQUIRE(first == (apart.empty() ? status::ok : apart[0]));
  return apart.size();
}

// Its second draw fails.
struct faulty_random {
  bool fill(uint8_t* out, size_t size) { return source.fill(out, size) && ++draws != 2; }
  test::seeded_random source;
  size_t draws = 0;
};

// Gives these numbers in turn, little-endian, and then ordinary bytes.
struct scripted_random {
  bool fill(uint8_t* out, size_t size) {
    if (next == script.size()) return source.fill(out, size);
    const test::bytes number = test::to_big_endian(script[next++], size);
    std::reverse_copy(number.begin(), number.end(), out);
    return true;
  }
  std::vector<mpz_class> script;
  size_t next = 0;
  test::seeded_random source{};
};

const tl::host::ec_curve& p256() { return *tl::host::ec_curve::named("P-256"); }
const mpz_class order("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551", 16);

}  // namespace

TEST_CASE("batches of Paillier operations") {
  const auto [bits, is_fast] =
      GENERATE(std::pair<size_t, bool>{767, false}, std::pair<size_t, bool>{1024, true});
  test::seeded_random random;
  tl::host::paillier_key key;
  without_ifma(
      [&, bits = bits, is_fast = is_fast] { REQUIRE(key.generate(bits, is_fast, random) == status::ok); });
  constexpr size_t count = 15;  // a full set of lanes, and one with a lane to spare
  std::vector<tl::host::paillier_plaintext> values(count), ours(count), theirs(count);
  for (auto& value : values) value.magnitude = test::to_big_endian(test::awkward_number(random, bits - 3));
  values[3].magnitude = key.n();
  values[4].negative = true;

  row c(count, key.ciphertext_size()), expected = c;
  faulty_random first, second;
  CHECK(same_outcomes(
            count,
            [&](status* out) {
              return key.encrypt_batch(out, c.pointers().data(), values.data(), count, first);
            },
            [&](size_t i) { return key.encrypt(expected[i], values[i], second); }) == 2);
  REQUIRE(c.bytes == expected.bytes);

  c.bytes[9] = expected.bytes[9] = test::to_big_endian(test::from_big_endian(key.p()), key.ciphertext_size());
  CHECK(same_outcomes(
            count,
            [&](status* out) { return key.decrypt_batch(out, ours.data(), c.pointers().data(), count); },
            [&](size_t i) { return key.decrypt(theirs[i], c[i]); }) == 3);
  for (size_t i = 0; i < count; ++i) REQUIRE(ours[i].magnitude == theirs[i].magnitude);

  const int16_t factors[count] = {0, 1, 2, 3, -1, INT16_MAX, INT16_MIN, 7, 8, 9, -10, 11, 12, 13, 14};
  const auto places = c.pointers();
  CHECK(same_outcomes(
            count,
            [&](status* out) {
              return key.multiply_plain_batch(out, places.data(), places.data(), factors, count);
            },
            [&](size_t i) { return key.multiply_plain(expected[i], expected[i], factors[i]); }) == 3);
  REQUIRE(c.bytes == expected.bytes);

  // Single calls have IFMA too.
  test::seeded_random again = random;
  REQUIRE(key.encrypt(c[0], 1697, random) == status::ok);
  without_ifma([&] { REQUIRE(key.encrypt(expected[0], 1697, again) == status::ok); });
  int value = 0;
  CHECK((c.bytes[0] == expected.bytes[0] && key.decrypt(value, c[0]) == status::ok && value == 1697));
}

TEST_CASE("a long Paillier sum goes on across batches, single terms and totals") {
  test::seeded_random random;
  tl::host::paillier_key key;
  without_ifma([&] { REQUIRE(key.generate(GENERATE(512U, 1000U), false, random) == status::ok); });
  const mpz_class n = test::from_big_endian(key.n());
  tl::host::paillier_accumulator sum(key);
  mpz_class product = 1;
  uint32_t taken = 0;
  test::bytes total(key.ciphertext_size());
  row zeros(128, total.size());
  for (auto& zero : zeros.bytes) zero.assign(total.size(), 0);
  CHECK(sum.add_batch(nullptr, zeros.pointers().data(), 128) == status::invalid_ciphertext);
  CHECK(sum.finish(total.data()) == status::invalid_ciphertext);
  for (const size_t count : {131U, 20U, 1U, 0U, 3U, 128U}) {
    row terms(count, total.size());
    statuses expected, outcomes(count);
    for (test::bytes& term : terms.bytes) {
      const bool is_bad = random.next() % 9 == 0;
      const mpz_class c = is_bad ? mpz_class(n * n) : test::random_number(random, 8 * term.size()) % (n * n);
      term = test::to_big_endian(c, term.size());
      expected.push_back(is_bad ? status::invalid_ciphertext : status::ok);
      if (!is_bad) product = product * c % (n * n), ++taken;
    }
    std::ignore = sum.add_batch(outcomes.data(), terms.pointers().data(), count);
    REQUIRE((outcomes == expected && sum.count() == taken));
    if (count > 20 && count != 128) continue;
    REQUIRE(sum.finish(total.data()) == status::ok);
    REQUIRE(test::from_big_endian(total) == product);
  }
}

TEST_CASE("single terms of a long Paillier sum wait for their lanes") {
  test::seeded_random random;
  tl::host::paillier_key key;
  without_ifma([&] { REQUIRE(key.generate(512, false, random) == status::ok); });
  const mpz_class n = test::from_big_endian(key.n());
  tl::host::paillier_accumulator sum(key);
  mpz_class product = 1;
  uint32_t taken = 0;
  test::bytes term(key.ciphertext_size());
  // Totals with the lanes still closed, with terms only waiting, after whole steps, and with both.
  for (const uint32_t count : {4096U, 4096U + 3, 4096U + 16, 4096U + 21, 5U}) {
    for (const uint32_t end = taken + count; taken < end; ++taken) {
      const mpz_class c = 1 + test::random_number(random, 8 * term.size()) % (n * n - 1);
      product = product * c % (n * n);
      REQUIRE(sum.add(test::to_big_endian(c, term.size()).data()) == status::ok);
      if (end - taken > 20) continue;
      term = test::to_big_endian(taken % 2 == 0 ? mpz_class(0) : mpz_class(n * n), term.size());
      REQUIRE(sum.add(term.data()) == status::invalid_ciphertext);
    }
    REQUIRE((sum.finish(term.data()) == status::ok && sum.count() == taken));
    REQUIRE(test::from_big_endian(term) == product);
  }
}

TEST_CASE("a batch of powers, each with its own modulus") {
  using number = tl::integer<800>;
  test::seeded_random random;
  const auto draw = [&](const mpz_class& low_bits) {
    const test::bytes bytes = test::to_big_endian(test::awkward_number(random, 800) | low_bits, 100);
    number made;
    REQUIRE(tl::from_bytes(made, bytes.data(), bytes.size()) == status::ok);
    return made;
  };
  constexpr size_t count = 9;
  std::deque<tl::odd_modulus<800>> moduli;
  for (size_t i = 0; i < count; ++i) moduli.emplace_back(draw(3));
  std::vector<tl::modular<800>> x, r(count), expected(count);
  for (const auto& m : moduli) x.emplace_back(draw(0), m);
  x[2] = {};
  x[3] = {number(2U), moduli[3]};
  const int e[count] = {0, 1, 2, -3, INT32_MAX, 65537, 6, 7, 8};
  tl::modular_workspace<800> scratch;
  CHECK(same_outcomes(
            count, [&](status* out) { return tl::power_batch(out, r.data(), x.data(), e, count); },
            [&](size_t i) { return tl::power(expected[i], x[i], e[i], scratch); }) == 1);
  for (size_t i = 0; i < count; ++i) CHECK((i == 2 ? !r[i].has_value() : r[i] == expected[i]));
}

TEST_CASE("batches of EC-ElGamal operations") {
  test::seeded_random random;
  tl::host::ec_key pair;
  REQUIRE(pair.generate(p256(), random) == status::ok);
  if (const size_t table_bytes = GENERATE(0U, 20000U))
    REQUIRE(pair.with_tables(pair, table_bytes) == status::ok);
  const tl::host::elgamal_key key(pair);
  constexpr size_t count = 29;
  std::vector<int16_t> values = {0, INT16_MIN, INT16_MAX, -1};
  while (values.size() < count) values.push_back(static_cast<int16_t>(random.next()));

  // Small nonces and their opposites meet equal points.
  scripted_random first;
  for (int k = 1; k <= 11; ++k)
    first.script.insert(first.script.end(), {k < 9 ? 2 * k : k * 2 + 8, order - k});
  first.script.emplace_back(1);
  scripted_random second = first;
  row c(count, key.ciphertext_size()), expected = c;
  CHECK(same_outcomes(
            count,
            [&](status* out) {
              return key.encrypt_batch(out, c.pointers().data(), values.data(), count, first);
            },
            [&](size_t i) { return key.encrypt(expected[i], values[i], second); }) == 0);
  REQUIRE(c.bytes == expected.bytes);

  std::fill_n(c[5], 33, 0);  // R is the identity
  c[6][0] = 4;
  std::fill_n(c[7] + 34, 32, 0xff);  // x ≥ p
  std::fill_n(c[8] + 1, 32, 0);
  c[8][32] = 1;  // no point has this x
  tl::host::elgamal_table table;
  REQUIRE(table.build(p256(), 1U << 16, count) == status::ok);
  std::vector<int64_t> ours(count, 7), theirs(count);
  const auto decrypt_all = [&](status* out) {
    return key.decrypt_batch(out, ours.data(), c.pointers().data(), count, INT16_MIN + 1, INT16_MAX, table);
  };
  CHECK(same_outcomes(count, decrypt_all, [&](size_t i) {
          return key.decrypt(theirs[i], c[i], INT16_MIN + 1, INT16_MAX, table);
        }) == 5);
  CHECK((ours == theirs && ours[28] == values[28]));

  faulty_random failing, failing_too;
  CHECK(same_outcomes(
            16,
            [&](status* out) {
              return key.encrypt_batch(out, c.pointers().data(), values.data(), 16, failing);
            },
            [&](size_t i) { return key.encrypt(expected[i], values[i], failing_too); }) == 1);
  REQUIRE(c.bytes == expected.bytes);
}

TEST_CASE("an EC-ElGamal sum is right for equal points, opposite points and the identity, in every lane") {
  test::seeded_random random;
  tl::host::elgamal_key key;
  REQUIRE(key.generate(p256(), random) == status::ok);
  row kinds(7, key.ciphertext_size());
  for (size_t i = 0; i < 2; ++i) REQUIRE(key.encrypt(kinds[i], 5, random) == status::ok);
  REQUIRE(key.negate(kinds[2], kinds[0]) == status::ok);
  std::fill_n(kinds[3], 66, 0);
  kinds.bytes[4] = kinds.bytes[5] = kinds.bytes[0];
  std::copy_n(kinds[1], 33, kinds[4]);  // only its second point is equal
  std::fill_n(kinds[5] + 34, 32, 0xff);

  // Each lane starts with kind 0, and meets every kind next.
  for (size_t shift = 0; shift < 7; ++shift) {
    std::vector<const uint8_t*> terms(16, kinds[0]);
    for (size_t lane = 0; lane < 16; ++lane) terms.push_back(kinds[(lane + shift) % 7]);
    while (terms.size() < 60 + shift) terms.push_back(kinds[random.next() % 7]);
    tl::host::elgamal_accumulator together(key), apart(key);
    for (size_t i = 0; i < shift % 2; ++i) REQUIRE((together.add(kinds[1]) == apart.add(kinds[1])));
    CHECK(same_outcomes(
              terms.size(), [&](status* out) { return together.add_batch(out, terms.data(), terms.size()); },
              [&](size_t i) { return apart.add(terms[i]); }) >= 4);
    row totals(2, key.ciphertext_size());
    REQUIRE((together.finish(totals[0]) == status::ok && apart.finish(totals[1]) == status::ok));
    CHECK((totals.bytes[0] == totals.bytes[1] && together.count() == apart.count()));
  }
}

TEST_CASE("a batch of ECDSA signatures") {
  constexpr size_t count = 34;
  test::seeded_random random;
  std::vector<tl::host::ec_key> keys(count);
  row digests(count, 32);
  std::vector<test::bytes> signatures(count);
  for (size_t i = 0; i < count; ++i) {
    REQUIRE(keys[i].generate(i == 1 ? *tl::host::ec_curve::named("secp256k1") : p256(), random) ==
            status::ok);
    random.fill(digests[i], 32);
    if (i == 2) digests.bytes[i].assign(32, 0);  // so u1 = 0
    if (i == 3) REQUIRE(keys[i].load_private(p256(), {1}) == status::ok);
    REQUIRE(tl::host::ecdsa::sign_digest(signatures[i], keys[i], digests[i], 32) == status::ok);
  }
  const auto verify_all = [&](status* out) {
    return tl::host::ecdsa::verify_digest_batch(out, keys.data(), digests.pointers().data(), 32,
                                                signatures.data(), count);
  };
  const auto verify = [&](size_t i) {
    return tl::host::ecdsa::verify_digest(keys[i], digests[i], 32, signatures[i]);
  };

  // The lanes themselves must find these right, since single calls would hide it if they did not.
  std::vector<tl::detail::signed_digest> claims;
  for (size_t i = 2; i < 18; ++i)
    claims.push_back({tl::detail::access::inside(keys[i]).source(), digests[i], 32, signatures[i].data()});
  tl::detail::confirm_in_lanes(claims);
  for (const auto& claim : claims) CHECK(claim.is_right == x86_cpu::has_ifma());

  digests[4][31] ^= 1;
  signatures[5][0] ^= 1;
  signatures[6][63] ^= 1;
  std::fill_n(&signatures[7][32], 32, 0);
  signatures[8].pop_back();
  keys[9] = {};
  keys[20] = keys[21];
  signatures[22].assign(64, 0xff);
  CHECK(same_outcomes(count, verify_all, verify) == 8);
}
