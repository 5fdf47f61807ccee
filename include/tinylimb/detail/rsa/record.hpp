// Where the numbers of an RSA key lie in its record. See docs/formats/rsa-key.md.
#pragma once

#include "../core/record.hpp"
#include "../mp/encoding.hpp"

namespace tinylimb {
namespace detail {

constexpr size_t rsa_min_bits = 512, rsa_max_bits = 16384;

// The primes may differ in length, up to 64 bits over half.
constexpr size_t rsa_longest_prime(size_t modulus_bits) { return (modulus_bits + 1) / 2 + 64; }

constexpr bool is_rsa_exponent(uint32_t e) { return e >= 3 && (e & 1) != 0; }

// The shape of a record, all of it public, and its place.
struct rsa_record {
  // After the header and e come n and R² mod n, each `width` bytes.
  static constexpr size_t exponent_at = record_header::bytes, modulus_at = exponent_at + 8;

  // A private record goes on with these for p, the same for q, then R/q mod p; each is `prime_width` bytes.
  enum field : uint8_t { prime, prime_r_squared, prime_exponent, fields_per_prime };
  static constexpr uint8_t of_p = 0, of_q = fields_per_prime, coefficient = 2 * fields_per_prime;

  static constexpr size_t public_bytes(size_t bits) { return modulus_at + 2 * stored_bytes(bits); }
  static constexpr size_t private_bytes(size_t bits) {
    return public_bytes(bits) + (coefficient + 1) * stored_bytes(rsa_longest_prime(bits));
  }

  byte_source source;
  uint32_t exponent;
  size_t bits;
  size_t prime_bits;  // of the longer prime; 0 in a public record

  size_t width() const { return stored_bytes(bits); }
  size_t prime_width() const { return stored_bytes(prime_bits); }
  // The length of a signature or a ciphertext.
  size_t wire_bytes() const { return (bits + 7) / 8; }

  size_t private_at(size_t index) const { return public_bytes(bits) + prime_width() * length(index); }
  size_t size() const { return private_at(coefficient + 1); }

  bool is_valid(size_t max_bits) const {
    const bool primes_fit = prime_bits >= (bits + 1) / 2 && prime_bits <= rsa_longest_prime(bits);
    return is_rsa_exponent(exponent) && bits >= rsa_min_bits && bits <= max_bits &&
           (prime_bits == 0 || primes_fit);
  }

  // Opens a record of either kind.
  TINYLIMB_MUST_CHECK status open(byte_source record, size_t max_bits) {
    record_header header;
    const bool is_private = read_byte(record + 1) == static_cast<uint8_t>(record_kind::rsa_private);
    TINYLIMB_TRY(header.load(record, kind(is_private), stored_bytes(max_bits)));
    source = record;
    bits = header.extra_pair(0);
    prime_bits = header.extra_pair(2);
    load_stored(&exponent, 1, record + exponent_at);
    const bool agrees = width() == header.width() && is_private == (prime_bits != 0);
    return agrees && is_valid(max_bits) ? status::ok : status::invalid_key;
  }

  TINYLIMB_MUST_CHECK status open_private(byte_source record, size_t max_bits) {
    TINYLIMB_TRY(open(record, max_bits));
    return prime_bits != 0 ? status::ok : status::invalid_key;
  }

  TINYLIMB_MUST_CHECK status save_private(uint8_t* out, size_t bytes, size_t index) const {
    return stored_to_big_endian(out, bytes, source + private_at(index), prime_width());
  }

  // Writes the header and e.
  void store_shape(uint8_t* record) const {
    record_header header = record_header::make(kind(prime_bits != 0), width());
    header.set_extra_pair(0, bits);
    header.set_extra_pair(2, prime_bits);
    header.store(record);
    const uint32_t padded_exponent[2] = {exponent, 0};
    save_stored(record + exponent_at, padded_exponent, 2);
  }

 private:
  static record_kind kind(bool is_private) {
    return is_private ? record_kind::rsa_private : record_kind::rsa_public;
  }
};

}  // namespace detail
}  // namespace tinylimb
