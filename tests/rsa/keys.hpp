// RSA keys made with GMP, and the library's calls on vectors of bytes.
#pragma once

#include <tinylimb/hazmat/rsa.hpp>

#include "support/catch.hpp"
#include "support/gmp.hpp"

namespace rsa_test {

namespace tl = tinylimb;
namespace rsa = tinylimb::rsa;
using ::test::bytes;
using ::test::from_big_endian;
using ::test::seeded_random;
using ::test::to_big_endian;
using tl::status;

struct numbers {
  mpz_class p, q;
  uint32_t e;

  mpz_class n() const { return p * q; }
  size_t size() const { return (::test::bits_in(n()) + 7) / 8; }
  mpz_class d() const { return inverse(e, lcm(p - 1, q - 1)); }

  static mpz_class inverse(const mpz_class& x, const mpz_class& m) {
    mpz_class result;
    mpz_invert(result.get_mpz_t(), x.get_mpz_t(), m.get_mpz_t());
    return result;
  }
};

// The modulus has p_bits + q_bits bits.
inline numbers make_numbers(seeded_random& random, size_t p_bits, size_t q_bits, uint32_t e = 65537) {
  const auto prime = [&](size_t bits) {
    for (;;) {
      mpz_class candidate = ::test::random_prime(random, bits);
      if (gcd(candidate - 1, e) == 1) return candidate;
    }
  };
  return {prime(p_bits), prime(q_bits), e};
}

template <size_t Bits, class Workspace>
status load(rsa::private_key<Bits>& key, const numbers& from, Workspace& scratch) {
  const bytes p = to_big_endian(from.p), q = to_big_endian(from.q);
  return rsa::load(key, p.data(), p.size(), q.data(), q.size(), from.e, scratch);
}

template <class Wire>
bytes bytes_of(const Wire& wire) {
  return {wire.data(), wire.data() + wire.size()};
}

template <class Object>
bool is_wiped(const Object& object) {
  const auto* first = reinterpret_cast<const uint8_t*>(&object);
  return std::all_of(first, first + sizeof object, [](uint8_t byte) { return byte == 0; });
}

// Gives out the bytes that it was made with.
struct scripted_random {
  bytes script;

  bool fill(uint8_t* out, size_t size) const {
    if (size != script.size()) return false;
    std::copy(script.begin(), script.end(), out);
    return true;
  }
};

}  // namespace rsa_test
