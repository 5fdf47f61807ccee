// RSAPublicKey and RSAPrivateKey, of PKCS#1.
#pragma once

#include <array>

#include "../../../host/rsa.hpp"
#include "../../mp/divide.hpp"
#include "../../numbers/kernels.hpp"
#include "der.hpp"

namespace tinylimb::detail::pkcs1 {

// The numbers of a private key, in the file's order, without leading zeros.
enum field : uint8_t { n, e, d, p, q, dp, dq, q_inverse, field_count };
inline constexpr std::array<const char*, field_count> field_names = {"n", "e",  "d",  "p",
                                                                     "q", "dp", "dq", "qInv"};
using numbers = std::array<der::bytes, field_count>;

inline der::bytes exponent_of(const host::rsa_key& key) {
  der::bytes spelled(4);
  put_big_endian(spelled.data(), key.e());
  return trimmed(spelled);
}

// The numbers that a key's record leaves out, or holds in another form.
class private_numbers {
 public:
  explicit private_numbers(const host::rsa_key& key)
      : key_(rsa_shape(key)),
        h_(key_.prime_width() / sizeof(limb)),
        memory_(rsa::workspace<rsa_max_bits>::limbs) {
    limb *const first = stored(key_.of_p), *const second = stored(key_.of_q),
                *const work = memory_.take(2 * h_);
    all[n] = der::copy_of(key.n());
    all[e] = exponent_of(key);
    all[p] = spelled(first, h_);
    all[q] = spelled(second, h_);
    all[dp] = spelled(stored(key_.of_p + key_.prime_exponent), h_);
    all[dq] = spelled(stored(key_.of_q + key_.prime_exponent), h_);
    invert<native_port>(work, second, first, h_, memory_);
    all[q_inverse] = spelled(work, h_);

    first[0] ^= 1U;
    second[0] ^= 1U;
    lambda_ = memory_.take(2 * h_);
    operand_scanning::mul<native_port>(lambda_, first, second, h_, work, memory_.watch);
    gcd_any<native_port>(first, second, h_, memory_);
    divide<native_port>(lambda_, nullptr, lambda_, 2 * h_, second, h_, memory_);
    invert_exponent<fast>(work, lambda_, 2 * h_, key.e(), memory_);
    all[d] = spelled(work, 2 * h_);
  }

  // A file's d may be any number that acts as ours does. Gives the least such number, or none if it is longer
  // than n.
  der::bytes reduced(const der::bytes& exponent) {
    limb* const value = memory_.take(2 * h_);
    if (!reveal(load_big_endian<native_port>(value, 2 * h_, exponent.data(), exponent.size()))) return {};
    divide<native_port>(nullptr, value, value, 2 * h_, lambda_, 2 * h_, memory_);
    return spelled(value, 2 * h_);
  }

  numbers all;

 private:
  using limb = native_port::limb;

  limb* stored(size_t index) { return take_stored(memory_, h_, key_.source + key_.private_at(index)); }

  static der::bytes spelled(const limb* value, size_t limbs) {
    der::bytes out(limbs * sizeof(limb));
    save_big_endian(out.data(), out.size(), value, limbs);
    return trimmed(out);
  }

  rsa_record key_;
  size_t h_;
  heap_arena memory_;
  limb* lambda_;  // lcm(p − 1, q − 1)
};

inline host::rsa_key public_key_from(const der::bytes& modulus, const der::bytes& exponent) {
  const size_t bits = trimmed_bits(modulus);
  if (bits < rsa_min_bits || bits > rsa_max_bits) {
    refuse_key("the RSA modulus has " + std::to_string(bits) + " bits; it must have " +
               std::to_string(rsa_min_bits) + " to " + std::to_string(rsa_max_bits));
  }
  const uint32_t value =
      exponent.size() <= 4 ? get_big_endian<uint32_t>(exponent.data(), exponent.size()) : 0;
  if (!is_rsa_exponent(value))
    refuse_key("the RSA public exponent must be odd, at least 3, and of at most 32 bits");
  host::rsa_key key;
  if (key.load_public(modulus, value) != status::ok) der::damaged("the RSA modulus is even");
  return key;
}

inline void take_numbers(numbers& out, der::reader& from, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const der::reader number = from.take_number(field_names[i]);
    out[i].assign(number.data(), number.data() + number.size());
  }
  from.require_end(field_names[count - 1]);
}

// These two take the contents of the SEQUENCE.

inline host::rsa_key read_public(der::reader from) {
  numbers given;
  take_numbers(given, from, 2);
  return public_key_from(given[n], given[e]);
}

// The key is made from p, q and e. Every other number must agree with it.
inline host::rsa_key read_private(der::reader from) {
  const unsigned version = from.take_version();
  if (version == 1) {
    refuse_key(
        "the RSA key has three or more primes, and only two are supported; its public half works: `openssl "
        "pkey -in KEY -pubout`");
  }
  if (version != 0) der::damaged("its PKCS#1 version is unknown");
  numbers given;
  take_numbers(given, from, field_count);
  host::rsa_key key = public_key_from(given[n], given[e]);
  if (key.load_private(given[p], given[q], key.e()) != status::ok) {
    der::damaged("p and q are not two primes that suit e, each at most 64 bits longer than half of n");
  }
  private_numbers derived(key);
  given[d] = derived.reduced(given[d]);
  for (size_t i = 0; i < field_count; ++i) {
    const der::bytes &ours = derived.all[i], &theirs = given[i];
    if (ours.size() != theirs.size() || !reveal(equal_bytes_mask(ours.data(), theirs.data(), ours.size()))) {
      der::damaged(std::string(field_names[i]) + " does not agree with p and q");
    }
  }
  return key;
}

inline der::bytes write_public(const host::rsa_key& key) {
  return der::element(der::sequence, {der::number(der::copy_of(key.n())), der::number(exponent_of(key))});
}

inline der::bytes write_private(const host::rsa_key& key) {
  const private_numbers derived(key);
  der::bytes contents = der::number({});
  for (const der::bytes& one : derived.all) {
    const der::bytes encoded = der::number(one);
    contents.insert(contents.end(), encoded.begin(), encoded.end());
  }
  return der::element(der::sequence, {contents});
}

}  // namespace tinylimb::detail::pkcs1
