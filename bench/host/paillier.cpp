// Paillier from bytes to bytes, beside the same scheme written plainly on GMP.
#include "tinylimb/host/paillier.hpp"

#include <numeric>
#include <optional>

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

// hs^α by a comb (Lim and Lee) in 128 KB, like ours. It reads only the entry that it needs, which shows α to
// whoever shares the cache, and so can afford the geometry with the fewest products.
class gmp_table {
 public:
  gmp_table(const gmp_paillier& key, mpz_class hs, size_t exponent_bits)
      : key_(key), columns_((exponent_bits + teeth * blocks - 1) / (teeth * blocks)) {
    for (auto& block : entries_) {
      block.emplace_back(1);
      for (size_t tooth = 0; tooth < teeth; ++tooth) {
        for (size_t i = 0; i < size_t{1} << tooth; ++i) block.push_back(block[i] * hs % key.n_squared);
        hs = test::power_mod(hs, test::power_of_two(columns_), key.n_squared);
      }
    }
  }

  mpz_class encrypt(const mpz_class& m, const mpz_class& alpha) const {
    mpz_class c = 1, product;
    const auto multiply = [&](const mpz_class& factor) {
      mpz_mul(product.get_mpz_t(), c.get_mpz_t(), factor.get_mpz_t());
      mpz_tdiv_r(c.get_mpz_t(), product.get_mpz_t(), key_.n_squared.get_mpz_t());
    };
    for (size_t column = columns_; column-- != 0;) {
      multiply(c);
      size_t bit = column;
      for (const auto& block : entries_) {
        size_t index = 0;
        for (size_t tooth = 0; tooth < teeth; ++tooth, bit += columns_)
          index |= static_cast<size_t>(mpz_tstbit(alpha.get_mpz_t(), bit)) << tooth;
        multiply(block[index]);
      }
    }
    multiply(1 + m * key_.n);
    return c;
  }

 private:
  static constexpr size_t teeth = 6, blocks = 4;
  const gmp_paillier& key_;
  const size_t columns_;
  std::vector<mpz_class> entries_[blocks];
};

enum class kind : uint8_t { plain, fast, subgroup };

paillier_key make_key(size_t bits, kind wanted) {
  test::seeded_random random;
  paillier_key key;
  expect_ok(wanted == kind::subgroup ? key.generate_subgroup(bits, random)
                                     : key.generate(bits, wanted == kind::fast, random));
  return key;
}

// A key on both sides, and plaintexts of full length with room for their ciphertexts.
struct setting {
  setting(size_t bits, kind wanted, size_t items) : key(make_key(bits, wanted)), gmp(key), theirs(items) {
    for (size_t i = 0; i < items; ++i) {
      plain.push_back({test::to_big_endian(m.emplace_back(residue()))});
      ours.push_back(bytes.emplace_back(key.ciphertext_size()).data());
    }
  }

  mpz_class residue() { return test::random_number(random, key.bits()) % gmp.n; }

  // Fills in both sides' ciphertexts. One blinder's powers will do, and are quick to make.
  void encrypt_all() {
    const mpz_class step = gmp.encrypt(0, residue());
    mpz_class blinder = 1;
    for (size_t i = 0; i < m.size(); ++i) {
      blinder = blinder * step % gmp.n_squared;
      theirs[i] = (1 + m[i] * gmp.n) * blinder % gmp.n_squared;
      const test::bytes encoded = test::to_big_endian(theirs[i], key.ciphertext_size());
      std::copy(encoded.begin(), encoded.end(), ours[i]);
    }
  }

  test::seeded_random random{2};
  const paillier_key key;
  const gmp_paillier gmp;
  std::vector<mpz_class> m, theirs;
  std::vector<paillier_plaintext> plain;
  std::vector<test::bytes> bytes;
  std::vector<uint8_t*> ours;  // into bytes
};

template <size_t Bits, kind Kind, size_t Items = 1>
void encrypt(const race& start) {
  setting with(Bits, Kind, Items);
  const paillier_key key = with.key.public_half();
  buffered_random random;
  const mpz_class r = with.residue();
  const auto our_turn = [&] {
    expect_ok(Items == 1 ? key.encrypt(with.ours[0], with.plain[0], random)
                         : key.encrypt_batch(nullptr, with.ours.data(), with.plain.data(), Items, random));
  };
  const auto their_turn = [&] {
    for (size_t i = 0; i < Items; ++i) with.theirs[i] = with.gmp.encrypt(with.m[i], r);
  };
  std::vector<contender> contenders = {{"tinylimb", our_turn}, {"gmp", their_turn}};

  const size_t alpha_bits = Kind == kind::subgroup ? 448 : Bits / 2;
  const mpz_class hs = test::from_big_endian(key.hs()), alpha = test::random_number(with.random, alpha_bits);
  std::optional<gmp_table> table;
  mpz_class from_table;
  if (Kind != kind::plain) {
    table.emplace(with.gmp, hs, alpha_bits);
    contenders.emplace_back("gmp_table", [&] {
      for (const mpz_class& m : with.m) from_table = table->encrypt(m, alpha);
    });
  }
  start(contenders, Items);
  for (const size_t i : {size_t{0}, Items - 1}) {
    expect(with.gmp.decrypt(test::from_big_endian(with.bytes[i])) == with.m[i] &&
               with.gmp.decrypt(with.theirs[i]) == with.m[i],
           "both ciphertexts decrypt");
  }
  expect(!table || from_table == (1 + with.m.back() * with.gmp.n) *
                                     test::power_mod(hs, alpha, with.gmp.n_squared) % with.gmp.n_squared,
         "the table gives the power");
}

template <size_t Bits, size_t Items = 1>
void decrypt(const race& start) {
  setting with(Bits, kind::plain, Items);
  with.encrypt_all();
  std::vector<paillier_plaintext> ours(Items);
  std::vector<mpz_class> theirs(Items);
  const auto our_turn = [&] {
    expect_ok(Items == 1 ? with.key.decrypt(ours[0], with.ours[0])
                         : with.key.decrypt_batch(nullptr, ours.data(), with.ours.data(), Items));
  };
  const auto their_turn = [&] {
    for (size_t i = 0; i < Items; ++i) theirs[i] = with.gmp.decrypt(with.theirs[i]);
  };
  start({{"tinylimb", our_turn}, {"gmp", their_turn}}, Items);
  for (size_t i = 0; i < Items; ++i) {
    expect(test::from_big_endian(ours[i].magnitude) == with.m[i] && theirs[i] == with.m[i],
           "both find the plaintext");
  }
}

// In both additions our terms are read from bytes and validated, and GMP's are numbers already.
struct gmp_adder {
  void add(mpz_class& sum, const mpz_class& a, const mpz_class& b) {
    mpz_mul(product.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    mpz_mod(sum.get_mpz_t(), product.get_mpz_t(), n_squared.get_mpz_t());
  }

  mpz_class n_squared, product = 0;
};

// One term of a long sum.
template <size_t Bits>
void add(const race& start) {
  constexpr size_t terms = 1024;
  setting with(Bits, kind::plain, terms);
  with.encrypt_all();
  tinylimb::host::paillier_accumulator ours(with.key);
  gmp_adder adder{with.gmp.n_squared};
  mpz_class theirs = 1;
  unsigned long their_passes = 0;
  const auto their_turn = [&] {
    for (const mpz_class& c : with.theirs) adder.add(theirs, theirs, c);
    ++their_passes;
  };
  start({{"tinylimb", [&] { expect_ok(ours.add_batch(nullptr, with.ours.data(), terms)); }},
         {"gmp", their_turn}},
        terms);
  expect_ok(ours.finish(with.ours[0]));
  const mpz_class total = std::accumulate(with.m.begin(), with.m.end(), mpz_class(0));
  expect(
      with.gmp.decrypt(test::from_big_endian(with.bytes[0])) == total * (ours.count() / terms) % with.gmp.n &&
          with.gmp.decrypt(theirs) == total * their_passes % with.gmp.n,
      "both sums decrypt");
}

template <size_t Bits>
void add_pair(const race& start) {
  setting with(Bits, kind::plain, 3);
  with.encrypt_all();
  gmp_adder adder{with.gmp.n_squared};
  start({{"tinylimb", [&] { expect_ok(with.key.add(with.ours[2], with.ours[0], with.ours[1])); }},
         {"gmp", [&] { adder.add(with.theirs[2], with.theirs[0], with.theirs[1]); }}});
  expect(test::from_big_endian(with.bytes[2]) == with.theirs[2], "the sums agree");
}

// The mean over the same 50 seeds in every run. GMP finds only the two primes, and we make the whole key.
template <size_t Bits>
void keygen(const race& start) {
  const uint32_t keys = start.is_timed ? 50 : 1;
  paillier_key ours;
  mpz_class theirs;
  const auto our_turn = [&] {
    for (uint32_t seed = 0; seed < keys; ++seed) {
      test::seeded_random random(seed);
      expect_ok(ours.generate(Bits, false, random));
    }
  };
  const auto their_turn = [&] {
    for (uint32_t seed = 0; seed < keys; ++seed) {
      test::seeded_random random(seed);
      theirs = test::random_prime(random, Bits / 2);
      theirs *= test::random_prime(random, Bits / 2);
    }
  };
  start({{"tinylimb", our_turn}, {"gmp", their_turn}}, keys);
  const mpz_class p = test::from_big_endian(ours.p()), q = test::from_big_endian(ours.q());
  expect(mpz_probab_prime_p(p.get_mpz_t(), 5) != 0 && mpz_probab_prime_p(q.get_mpz_t(), 5) != 0 &&
             test::bits_in(p * q) == Bits && test::bits_in(theirs) == Bits,
         "both moduli are whole");
}

}  // namespace

std::vector<contest> paillier_contests() {
  return {{"paillier_1024_encrypt", encrypt<1024, kind::plain>},
          {"paillier_1024_decrypt", decrypt<1024>},
          {"paillier_2048_encrypt", encrypt<2048, kind::plain>},
          {"paillier_2048_encrypt_batch", encrypt<2048, kind::plain, batch_items>},
          {"paillier_2048_encrypt_fastkey", encrypt<2048, kind::fast>},
          {"paillier_2048_encrypt_fastkey_batch", encrypt<2048, kind::fast, batch_items>},
          {"paillier_2048_encrypt_subgroup", encrypt<2048, kind::subgroup>},
          {"paillier_2048_decrypt", decrypt<2048>},
          {"paillier_2048_decrypt_batch", decrypt<2048, batch_items>},
          {"paillier_2048_add", add<2048>},
          {"paillier_2048_add_pair", add_pair<2048>},
          {"paillier_2048_keygen", keygen<2048>},
          {"paillier_3072_encrypt", encrypt<3072, kind::plain>}};
}

}  // namespace bench
