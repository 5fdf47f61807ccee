// Paillier from bytes to bytes, beside the same scheme written plainly on GMP.
#include "tinylimb/host/paillier.hpp"

#include "contest.hpp"

namespace bench {
namespace {

using tinylimb::host::paillier_key;
using tinylimb::host::paillier_plaintext;

// g = n + 1, and decryption by the Chinese remainder theorem. It is not constant time, and validates nothing.
class gmp_paillier {
 public:
  explicit gmp_paillier(const paillier_key& key)
      : n(test::from_big_endian(key.n())),
        n_squared(n * n),
        p_(test::from_big_endian(key.p()), n),
        q_(test::from_big_endian(key.q()), n),
        q_inverse_(test::power_mod(q_.value, -1, p_.value)) {}

  mpz_class encrypt(const mpz_class& m, const mpz_class& r) const {
    return (1 + m * n) * test::power_mod(r, n, n_squared) % n_squared;
  }

  mpz_class decrypt(const mpz_class& c) const {
    const mpz_class mod_q = q_.decrypt(c);
    return mod_q + q_.value * test::mod((p_.decrypt(c) - mod_q) * q_inverse_, p_.value);
  }

  const mpz_class n, n_squared;

 private:
  struct prime {
    prime(const mpz_class& p, const mpz_class& n)
        : value(p), squared(p * p), factor(test::power_mod(logarithm(n + 1), -1, p)) {}

    mpz_class logarithm(const mpz_class& c) const { return test::power_mod(c, value - 1, squared) / value; }
    mpz_class decrypt(const mpz_class& c) const { return logarithm(c) * factor % value; }

    mpz_class value, squared, factor;
  };

  const prime p_, q_;
  const mpz_class q_inverse_;
};

paillier_key make_key(size_t bits, bool is_fast) {
  test::seeded_random random;
  paillier_key key;
  expect_ok(key.generate(bits, is_fast, random));
  return key;
}

// A key on both sides, and a plaintext of full length.
struct setting {
  setting(size_t bits, bool is_fast)
      : key(make_key(bits, is_fast)), gmp(key), m(residue()), plain{test::to_big_endian(m)} {}

  mpz_class residue() { return test::random_number(random, key.bits()) % gmp.n; }

  test::seeded_random random{2};
  const paillier_key key;
  const gmp_paillier gmp;
  const mpz_class m;
  const paillier_plaintext plain;
};

template <size_t Bits, bool IsFast>
void encrypt(const race& start) {
  setting with(Bits, IsFast);
  paillier_key public_key;
  expect_ok(public_key.load_public(with.key.n(), with.key.hs()));
  buffered_random random;
  const mpz_class r = with.residue();
  test::bytes ours(public_key.ciphertext_size());
  mpz_class theirs;
  start({{"tinylimb", [&] { expect_ok(public_key.encrypt(ours.data(), with.plain, random)); }},
         {"gmp", [&] { theirs = with.gmp.encrypt(with.m, r); }}});
  expect(with.gmp.decrypt(test::from_big_endian(ours)) == with.m && with.gmp.decrypt(theirs) == with.m,
         "both ciphertexts decrypt");
}

template <size_t Bits>
void decrypt(const race& start) {
  setting with(Bits, false);
  const mpz_class c = with.gmp.encrypt(with.m, with.residue());
  const test::bytes c_bytes = test::to_big_endian(c, with.key.ciphertext_size());
  paillier_plaintext ours;
  mpz_class theirs;
  start({{"tinylimb", [&] { expect_ok(with.key.decrypt(ours, c_bytes.data())); }},
         {"gmp", [&] { theirs = with.gmp.decrypt(c); }}});
  expect(test::from_big_endian(ours.magnitude) == with.m && theirs == with.m, "both find the plaintext");
}

// One term of a long sum. Ours is read from bytes and validated; GMP's is a number already.
template <size_t Bits>
void add(const race& start) {
  setting with(Bits, false);
  const mpz_class c = with.gmp.encrypt(with.m, with.residue());
  test::bytes bytes = test::to_big_endian(c, with.key.ciphertext_size());
  tinylimb::host::paillier_accumulator ours(with.key);
  mpz_class theirs = 1, product;
  unsigned long their_terms = 0;
  const auto their_add = [&] {
    mpz_mul(product.get_mpz_t(), theirs.get_mpz_t(), c.get_mpz_t());
    mpz_mod(theirs.get_mpz_t(), product.get_mpz_t(), with.gmp.n_squared.get_mpz_t());
    ++their_terms;
  };
  start({{"tinylimb", [&] { expect_ok(ours.add(bytes.data())); }}, {"gmp", their_add}});
  expect_ok(ours.finish(bytes.data()));
  expect(with.gmp.decrypt(test::from_big_endian(bytes)) == with.m * ours.count() % with.gmp.n &&
             with.gmp.decrypt(theirs) == with.m * their_terms % with.gmp.n,
         "both sums decrypt");
}

}  // namespace

std::vector<contest> paillier_contests() {
  return {
      {"paillier_1024_encrypt", encrypt<1024, false>}, {"paillier_1024_decrypt", decrypt<1024>},
      {"paillier_2048_encrypt", encrypt<2048, false>}, {"paillier_2048_encrypt_fastkey", encrypt<2048, true>},
      {"paillier_2048_decrypt", decrypt<2048>},        {"paillier_2048_add", add<2048>}};
}

}  // namespace bench
