// Sums and batches against GMP, on moduli and terms that stress the carries.
#include "support/catch.hpp"
#include "support/gmp.hpp"
#include "tinylimb/host/paillier.hpp"
#include "tinylimb/host/powers.hpp"

using namespace test;
namespace tl = tinylimb;
using tl::status;

namespace {

using limb = tl::detail::native_port::limb;
using bytes_fast = tl::detail::fast_on<tl::detail::portable<uint8_t>>;
constexpr size_t limb_bits = 8 * sizeof(limb);

// Odd, of exactly `bits` bits, and often next to a power of two.
mpz_class awkward_modulus(seeded_random& random, size_t bits) {
  return awkward_number(random, bits) | power_of_two(bits - 1) | 1;
}

// In (0, m), and often next to one end.
mpz_class awkward_term(seeded_random& random, const mpz_class& m) {
  const mpz_class x = 1 + awkward_number(random, bits_in(m)) % (m - 1);
  return random.next() % 2 == 0 ? x : m - x;
}

std::vector<uint8_t*> pointers_to(std::vector<bytes>& buffers) {
  std::vector<uint8_t*> pointers;
  pointers.reserve(buffers.size());
  for (bytes& each : buffers) pointers.push_back(each.data());
  return pointers;
}

}  // namespace

TEMPLATE_TEST_CASE("a running sum is the product mod n²", "", bytes_fast, tl::compact, tl::fast) {
  constexpr size_t bits = 256;
  seeded_random random;
  tl::paillier::workspace<bits, TestType> scratch;
  for (size_t round = 0; round < 600; ++round) {
    const mpz_class n = awkward_modulus(random, round % 2 == 0 ? 64 * (1 + round / 2 % 4) : 4 + round % 252);
    const bytes n_bytes = to_big_endian(n);
    tl::paillier::public_key<bits> key;
    REQUIRE(load(key, n_bytes.data(), n_bytes.size(), scratch) == status::ok);
    tl::paillier::accumulator<bits> sum;
    tl::paillier::ciphertext<bits> c;
    mpz_class product = 1;
    for (int term = 0; term < 6; ++term) {
      const mpz_class x = awkward_term(random, n * n);
      const bytes encoded = to_big_endian(x);
      product = product * x % (n * n);
      REQUIRE(load(c, key, encoded.data(), encoded.size(), scratch) == status::ok);
      REQUIRE(add(sum, key, c, scratch) == status::ok);
      REQUIRE(finish(c, key, sum, scratch) == status::ok);
      REQUIRE(from_big_endian(c.data(), c.size()) == product);
    }
  }
}

TEST_CASE("Barrett's product agrees with GMP") {
  seeded_random random;
  for (const size_t k : {1U, 2U, 3U, 8U, 17U, 32U, 48U}) {
    tl::detail::heap_arena memory(tl::detail::barrett_modulus::arena_limbs(k));
    for (size_t round = 0; round < 600 / k; ++round) {
      const size_t unused_bits = round % 2 == 0 ? 0 : round % (2 * limb_bits - 4);
      const mpz_class m = awkward_modulus(random, 2 * k * limb_bits - unused_bits);
      const tl::detail::barrett_modulus ring(to_limbs<limb>(m, 2 * k).data(), k);
      for (int product = 0; product < 30; ++product) {
        const mpz_class a = awkward_term(random, m), b = awkward_term(random, m);
        auto x = to_limbs<limb>(a, 2 * k);
        ring.multiply(x.data(), to_limbs<limb>(b, 2 * k).data(), memory);
        REQUIRE(from_limbs(x) == a * b % m);
      }
    }
  }
}

TEST_CASE("a batch gives what single calls give, and names each bad item") {
  const size_t count = GENERATE(0U, 1U, 8U, 19U);
  seeded_random random;
  tl::host::paillier_key key;
  REQUIRE(key.generate(512, GENERATE(false, true), random) == status::ok);
  const mpz_class n = from_big_endian(key.n());
  const auto is_bad = [](size_t i) { return i % 7 == 3; };
  std::vector<tl::host::paillier_plaintext> values(count), opened(count);
  for (size_t i = 0; i < count; ++i)
    values[i].magnitude = to_big_endian(is_bad(i) ? n : awkward_term(random, n));
  std::vector<bytes> sealed(count, bytes(key.ciphertext_size(), 0x55)), results = sealed;
  const auto c = pointers_to(sealed), out = pointers_to(results);
  std::vector<status> outcomes(count);
  bytes single(key.ciphertext_size());
  const auto compare = [&](status first, status failure, const auto& gives_the_same) {
    REQUIRE(first == (count > 3 ? failure : status::ok));
    for (size_t i = 0; i < count; ++i) {
      REQUIRE(outcomes[i] == (is_bad(i) ? failure : status::ok));
      REQUIRE(gives_the_same(i));
    }
  };

  seeded_random same = random;
  compare(key.encrypt_batch(outcomes.data(), c.data(), values.data(), count, random), status::out_of_range,
          [&](size_t i) {
            return key.encrypt(single.data(), values[i], same) == outcomes[i] && single == sealed[i];
          });
  compare(key.decrypt_batch(outcomes.data(), opened.data(), c.data(), count), status::invalid_ciphertext,
          [&](size_t i) {
            return from_big_endian(opened[i].magnitude) == from_big_endian(values[i].magnitude) % n;
          });
  const std::vector<int8_t> factors(count, -3);
  compare(key.multiply_plain_batch(outcomes.data(), out.data(), c.data(), factors.data(), count),
          status::invalid_ciphertext, [&](size_t i) {
            return from_big_endian(results[i]) ==
                   (is_bad(i) ? 0 : power_mod(from_big_endian(sealed[i]), -3, n * n));
          });
  compare(key.add_batch(outcomes.data(), out.data(), out.data(), c.data(), count), status::invalid_ciphertext,
          [&](size_t i) {
            return from_big_endian(results[i]) ==
                   (is_bad(i) ? 0 : power_mod(from_big_endian(sealed[i]), -2, n * n));
          });

  tl::host::paillier_accumulator sum(key);
  mpz_class product = 1;
  compare(sum.add_batch(outcomes.data(), c.data(), count), status::invalid_ciphertext, [&](size_t i) {
    if (!is_bad(i)) product = product * from_big_endian(sealed[i]) % (n * n);
    return true;
  });
  REQUIRE(sum.finish(single.data()) == (count == 0 ? status::invalid_ciphertext : status::ok));
  REQUIRE(from_big_endian(single) == (count == 0 ? 0 : product));
}

TEST_CASE("a pair is added only if both lie in (0, n²)") {
  seeded_random random;
  tl::host::paillier_key key;
  REQUIRE(key.add(nullptr, nullptr, nullptr) == status::invalid_key);
  REQUIRE(key.generate(GENERATE(64U, 65U, 255U), false, random) == status::ok);
  const mpz_class n = from_big_endian(key.n());
  const bytes last = to_big_endian(n * n - 1, key.ciphertext_size());
  bytes out(last.size());
  for (const mpz_class& outside : std::vector<mpz_class>{0, n * n, power_of_two(8 * last.size()) - 1}) {
    const bytes bad = to_big_endian(outside, last.size());
    REQUIRE(key.add(out.data(), last.data(), last.data()) == status::ok);
    REQUIRE(from_big_endian(out) == 1);
    REQUIRE(key.add(out.data(), last.data(), bad.data()) == status::invalid_ciphertext);
    REQUIRE(key.add(out.data(), bad.data(), last.data()) == status::invalid_ciphertext);
    REQUIRE(from_big_endian(out) == 0);
  }
}

TEST_CASE("a batch of powers may mix moduli") {
  using number = tl::integer<64>;
  const tl::odd_modulus<64> small(number(1000003U)), large(number(UINT64_MAX - 58));
  tl::modular<64> x[] = {{number(2U), small}, {number(3U), large}, {number(5U), small}};
  const number e[] = {number(1000002U), number(40U), number(3U)};
  status outcomes[3] = {status::cancelled, status::cancelled, status::cancelled};
  REQUIRE(tl::power_batch(outcomes, x, x, e, 3) == status::ok);
  REQUIRE(std::count(outcomes, outcomes + 3, status::ok) == 3);
  REQUIRE((x[0].value() == 1U && x[1].value() == UINT64_C(12157665459056928801) && x[2].value() == 125U));
}
