// host::paillier_key against textbook Paillier on GMP, at full sizes.
#include "reference.hpp"
#include "support/catch.hpp"
#include "tinylimb/host/paillier.hpp"

using namespace test;
using tinylimb::status;
using tinylimb::host::paillier_key;
using tinylimb::host::paillier_plaintext;

namespace {

paillier_plaintext signed_value(const mpz_class& value) {
  return {to_big_endian(abs(value)), true, value < 0};
}

void check_operations(const paillier_key& secret, const paillier_key& key, const reference_paillier& gmp,
                      seeded_random& random) {
  const mpz_class a = gmp.n - 1 - awkward_number(random, 500), b = -awkward_number(random, 300);
  bytes c(key.ciphertext_size()), other = to_big_endian(gmp.encrypt(b, random), c.size());
  REQUIRE(key.encrypt(c.data(), {to_big_endian(a)}, random) == status::ok);
  REQUIRE(gmp.decrypt(from_big_endian(c)) == a);

  paillier_plaintext opened{{}, true};
  REQUIRE(secret.decrypt(opened, other.data(), true) == status::ok);
  REQUIRE(from_big_endian(opened.magnitude) == -b);
  REQUIRE(opened.negative == (b < 0));
  REQUIRE(key.decrypt(opened, other.data()) == status::invalid_key);

  REQUIRE(key.multiply_plain(c.data(), c.data(), signed_value(b)) == status::ok);
  REQUIRE(key.add_plain(c.data(), c.data(), signed_value(-9)) == status::ok);
  REQUIRE(key.rerandomize(c.data(), c.data(), random) == status::ok);
  REQUIRE(key.subtract(c.data(), c.data(), other.data()) == status::ok);
  tinylimb::host::paillier_accumulator sum(key);
  for (int term = 0; term < 100; ++term) REQUIRE(sum.add(c.data()) == status::ok);
  REQUIRE(sum.add(to_big_endian(gmp.n_squared, c.size()).data()) == status::invalid_ciphertext);
  REQUIRE(sum.finish(c.data()) == status::ok);
  opened.is_signed = false;
  REQUIRE(secret.decrypt(opened, c.data()) == status::ok);
  REQUIRE(from_big_endian(opened.magnitude) == mod(100 * (a * b - 9 - b), gmp.n));

  int16_t total = 0;
  REQUIRE(key.encrypt(c.data(), -1000, random) == status::ok);
  REQUIRE(key.add_plain(c.data(), c.data(), uint8_t{200}) == status::ok);
  REQUIRE(key.multiply_plain(c.data(), c.data(), int8_t{40}) == status::ok);
  REQUIRE(secret.decrypt(total, c.data()) == status::ok);
  REQUIRE(total == -32000);
  REQUIRE(key.add(c.data(), c.data(), c.data()) == status::ok);
  REQUIRE(secret.decrypt(total, c.data()) == status::out_of_range);
  REQUIRE(total == 0);
}

}  // namespace

TEST_CASE("keys of real sizes agree with the textbook, with g = n + 1 and with any g") {
  seeded_random random;
  for (const auto& [p_bits, q_bits] :
       {std::pair{512U, 512U}, {513U, 512U}, {1023U, 1024U}, {1536U, 1536U}, {2048U, 2048U}}) {
    reference_paillier gmp(random, p_bits, q_bits);
    for (const bool general : {false, true}) {
      if (general) gmp.g = random_number(random, bits_in(gmp.n_squared) - 1);
      paillier_key secret, key;
      REQUIRE(secret.load_private(to_big_endian(gmp.p), to_big_endian(gmp.q), {}, to_big_endian(gmp.g)) ==
              status::ok);
      REQUIRE(key.load_public(secret.n(), {}, secret.g()) == status::ok);
      REQUIRE(key.bits() == p_bits + q_bits);
      REQUIRE(key.g().empty() == !general);
      check_operations(secret, key, gmp, random);
    }
  }
}

TEST_CASE("a generated fast key has the form that its proof needs") {
  seeded_random random;
  paillier_key secret, key;
  REQUIRE(secret.generate(2048, true, random) == status::ok);
  const reference_paillier gmp(secret.p(), secret.q());
  const mpz_class hs = from_big_endian(secret.hs());
  REQUIRE(bits_in(gmp.n) == 2048);
  REQUIRE(gcd(gmp.p - 1, gmp.q - 1) == 2);
  REQUIRE(gmp.decrypt(hs) == 0);
  for (const mpz_class& prime : {gmp.p, gmp.q}) {
    REQUIRE(prime % 4 == 3);
    REQUIRE(mpz_legendre(hs.get_mpz_t(), prime.get_mpz_t()) == -1);
  }
  key = secret.public_half();
  REQUIRE(key.hs() == secret.hs());
  check_operations(secret, key, gmp, random);
}

TEST_CASE("a subgroup key has the paper's form, and only its hs gets a short exponent") {
  const auto [bits, exponent_bits] = GENERATE(std::pair{2048U, 448U}, std::pair{3072U, 512U});
  seeded_random random;
  paillier_key secret, key;
  REQUIRE(secret.generate_subgroup(bits, random) == status::ok);
  const reference_paillier gmp(secret.p(), secret.q());
  const mpz_class hs = from_big_endian(secret.hs()), a = from_big_endian(secret.a()),
                  b = from_big_endian(secret.b());
  REQUIRE(bits_in(gmp.n) == bits);
  REQUIRE(bits_in(a * b) == exponent_bits);
  REQUIRE((gmp.p % (2 * a) == 1 && gmp.q % (2 * b) == 1));
  for (const mpz_class& prime : std::vector<mpz_class>{gmp.p, gmp.q, a, b, gmp.p / (2 * a), gmp.q / (2 * b)})
    REQUIRE(mpz_probab_prime_p(prime.get_mpz_t(), 5) != 0);
  REQUIRE(power_mod(hs, a * b, gmp.n_squared) == gmp.n_squared - 1);

  key = secret.public_half();
  REQUIRE((key.is_subgroup() && key.a().empty()));
  check_operations(secret, key, gmp, random);
  seeded_random same = random;
  bytes alpha(exponent_bits / 8), c(key.ciphertext_size());
  same.fill(alpha.data(), alpha.size());
  REQUIRE(key.encrypt(c.data(), 0, random) == status::ok);
  REQUIRE(from_big_endian(c) == power_mod(hs, from_limbs(alpha), gmp.n_squared));

  const auto load = [&](const mpz_class& h, const mpz_class& first, const mpz_class& second) {
    return key.load_subgroup_private(secret.p(), secret.q(), to_big_endian(h), to_big_endian(first),
                                     to_big_endian(second));
  };
  REQUIRE(load(hs, a, b) == status::ok);
  REQUIRE(load(hs, b, a) == status::invalid_key);
  REQUIRE(load(gmp.encrypt(0, random), a, b) == status::invalid_key);
  REQUIRE(load(power_mod(hs, a, gmp.n_squared), a, b) == status::invalid_key);
  REQUIRE(load(hs * (1 + gmp.n) % gmp.n_squared, a, b) == status::invalid_key);
  REQUIRE(key.bits() == 0);
  REQUIRE(key.generate_subgroup(1024, random) == status::invalid_argument);
}

TEST_CASE("a bad hs or g is refused, and leaves an empty key") {
  seeded_random random;
  const reference_paillier gmp(random, 256, 256);
  const bytes n = to_big_endian(gmp.n), p = to_big_endian(gmp.p), q = to_big_endian(gmp.q);
  const bytes residue = to_big_endian(gmp.encrypt(0, random)), other = to_big_endian(gmp.encrypt(5, random));
  paillier_key key;
  for (const mpz_class& bad : std::vector<mpz_class>{0, 1, gmp.p, gmp.n_squared}) {
    REQUIRE(key.load_public(n, to_big_endian(bad, 200)) == status::invalid_key);
    REQUIRE(key.load_public(n, {}, to_big_endian(bad, 200)) == status::invalid_key);
  }
  REQUIRE(key.load_public(n, to_big_endian(gmp.n_squared - 1)) == status::invalid_key);
  for (const mpz_class& hollow : std::vector<mpz_class>{gmp.p, gmp.p * gmp.p, 3 * gmp.n})
    REQUIRE(key.load_public(to_big_endian(hollow)) == status::invalid_key);
  REQUIRE(key.load_public(n, residue, other) == status::invalid_key);
  REQUIRE(key.load_private(p, q, other) == status::invalid_key);
  REQUIRE(key.load_private(p, q, {}, residue) == status::invalid_key);
  REQUIRE(key.encrypt(nullptr, {}, random) == status::invalid_key);
}
