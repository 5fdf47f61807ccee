// Moving numbers between GMP, bytes and limb arrays.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "random.hpp"

namespace test {

using bytes = std::vector<uint8_t>;

inline size_t bits_in(const mpz_class& value) {
  return value == 0 ? 0 : mpz_sizeinbase(value.get_mpz_t(), 2);
}

inline mpz_class power_of_two(size_t exponent) { return mpz_class(1) << exponent; }

// The remainder in [0, m), for a negative value too.
inline mpz_class mod(const mpz_class& value, const mpz_class& m) { return (value % m + m) % m; }

inline mpz_class power_mod(const mpz_class& base, const mpz_class& exponent, const mpz_class& m) {
  mpz_class result;
  mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), m.get_mpz_t());
  return result;
}

template <class Limb>
mpz_class from_limbs(const Limb* limbs, size_t n) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), n, -1, sizeof(Limb), 0, 0, limbs);
  return value;
}

template <class Limb>
mpz_class from_limbs(const std::vector<Limb>& limbs) {
  return from_limbs(limbs.data(), limbs.size());
}

template <class Limb>
std::vector<Limb> to_limbs(const mpz_class& value, size_t n) {
  if (value < 0 || bits_in(value) > 8 * sizeof(Limb) * n) throw std::range_error("the number does not fit");
  std::vector<Limb> limbs(n);
  mpz_export(limbs.data(), nullptr, -1, sizeof(Limb), 0, 0, value.get_mpz_t());
  return limbs;
}

inline mpz_class from_big_endian(const uint8_t* data, size_t size) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), size, 1, 1, 0, 0, data);
  return value;
}

inline mpz_class from_big_endian(const bytes& data) { return from_big_endian(data.data(), data.size()); }

inline bytes to_big_endian(const mpz_class& value, size_t size) {
  const bytes little = to_limbs<uint8_t>(value, size);
  return {little.rbegin(), little.rend()};
}

inline bytes to_big_endian(const mpz_class& value) { return to_big_endian(value, (bits_in(value) + 7) / 8); }

// Uniform below 2^bits.
inline mpz_class random_number(seeded_random& random, size_t bits) {
  bytes data((bits + 7) / 8);
  random.fill(data.data(), data.size());
  return from_big_endian(data) % power_of_two(bits);
}

// Below 2^bits, and usually carry-heavy or at a boundary.
inline mpz_class awkward_number(seeded_random& random, size_t bits) {
  bytes data((bits + 7) / 8);
  random.fill_awkward(data.data(), data.size());
  return from_big_endian(data) % power_of_two(bits);
}

// Of exactly `bits` bits, with the top two set.
inline mpz_class random_prime(seeded_random& random, size_t bits) {
  mpz_class prime = random_number(random, bits - 3) + 3 * power_of_two(bits - 2);
  mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
  return prime;
}

}  // namespace test
