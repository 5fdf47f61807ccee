// Textbook Paillier on GMP, to hold the library against.
#pragma once

#include "support/gmp.hpp"

namespace test {

struct reference_paillier {
  reference_paillier(seeded_random& random, size_t p_bits, size_t q_bits)
      : p(random_prime(random, p_bits)),
        q(random_prime(random, q_bits)),
        n(p * q),
        n_squared(n * n),
        g(n + 1) {}

  reference_paillier(const bytes& p_bytes, const bytes& q_bytes)
      : p(from_big_endian(p_bytes)), q(from_big_endian(q_bytes)), n(p * q), n_squared(n * n), g(n + 1) {}

  mpz_class encrypt(const mpz_class& m, seeded_random& random) const {
    return power_mod(g, mod(m, n), n_squared) *
           power_mod(random_number(random, bits_in(n) - 1), n, n_squared) % n_squared;
  }

  mpz_class decrypt(const mpz_class& c) const { return logarithm(c) * power_mod(logarithm(g), -1, n) % n; }

  mpz_class logarithm(const mpz_class& x) const {
    return (power_mod(x, lcm(p - 1, q - 1), n_squared) - 1) / n;
  }

  mpz_class p, q, n, n_squared, g;
};

}  // namespace test
