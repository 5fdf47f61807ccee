// Paillier's key records (docs/formats/paillier-key.md), and opening them for arithmetic.
#pragma once

#include "../core/record.hpp"
#include "../mod/comb.hpp"
#include "../mod/port_power.hpp"
#include "../mod/two_digits.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

// A ring is stored as its modulus m, then the two digits of R² mod m².
constexpr size_t ring_bytes(size_t width) { return 2 * width + width; }

// The header and the ring of n. A fast key's table follows.
constexpr size_t public_record_bytes(size_t width) { return record_header::bytes + ring_bytes(width); }

// The header, the public record, then for each prime its ring and its factor.
constexpr size_t private_record_bytes(size_t width, size_t prime_width) {
  return record_header::bytes + public_record_bytes(width) + 8 * prime_width;
}

// One prime may be up to 64 bits longer than half of the modulus.
constexpr size_t max_prime_width(size_t width) { return stored_bytes(4 * width + 64); }

// False for the zeros in an object that holds nothing.
inline bool is_set(const key_tag& tag) { return tag.bytes[0] != 0; }

// Two digits' worth of bytes that belong to a key.
template <size_t Bits>
struct tagged {
  alignas(2) uint8_t bytes[2 * stored_bytes(Bits)];
  key_tag tag;
};

// The public part of a record of either kind.
struct public_view {
  TINYLIMB_MUST_CHECK status open(byte_source record, size_t max_width) {
    record_header header;
    if (header.load(record, record_kind::paillier_private, max_width) == status::ok) {
      record = record + record_header::bytes;
    }
    TINYLIMB_TRY(header.load(record, record_kind::paillier_public, max_width));
    ring = record + record_header::bytes;
    width = header.width();
    comb = {header.extra[0], header.extra[1], header.extra_pair(2)};
    return (read_byte(ring) & 1) != 0 ? status::ok : status::invalid_key;
  }

  size_t ciphertext_bytes() const { return 2 * width; }
  byte_source table() const { return ring + thrice(width); }

  // From the low bytes of n and of R² mod n, which all of n decides. Its first byte is never 0.
  key_tag tag() const {
    key_tag mixed, other;
    read_bytes(mixed.bytes, ring, sizeof mixed);
    read_bytes(other.bytes, ring + width, sizeof other);
    for (size_t i = 0; i < sizeof mixed; ++i) mixed.bytes[i] ^= other.bytes[i];
    mixed.bytes[0] |= 1;
    return mixed;
  }

  byte_source ring;
  size_t width;        // of n, in bytes
  comb_geometry comb;  // no teeth in a plain key
};

// A stored ring with its modulus in RAM.
template <class Preset>
class loaded_ring : public two_digit_ring<Preset> {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;

  static constexpr size_t arena_limbs(size_t k) { return k + two_digit_ring<Preset>::arena_limbs(k); }

  loaded_ring(byte_source stored, size_t width, arena<port>& from)
      : two_digit_ring<Preset>(take_stored(from, width / sizeof(limb), stored), width / sizeof(limb), from),
        r_squared_(stored + width) {}

  loaded_ring(const public_view& key, arena<port>& from) : loaded_ring(key.ring, key.width, from) {}

  void set_r_squared(limb* x) const { load_stored(x, this->element_limbs(), r_squared_); }

  void set_one(limb* x) const {
    set_r_squared(x);
    this->leave(x);
  }

  // x = x·R^times. `temporary` has 2k limbs.
  void scale_by_r(limb* x, uint8_t times, limb* temporary) const {
    set_r_squared(temporary);
    for (; times != 0; --times) this->multiply(x, temporary);
  }

  // x = x·R^times mod m, on one digit.
  void scale_digit_by_r(limb* x, uint8_t times) const {
    load_stored(this->spare, this->base.size, r_squared_);
    for (; times != 0; --times) this->base.multiply(x, this->spare);
  }

  // x = x^e for e of k limbs, if the port has a faster way.
  TINYLIMB_INLINE bool raised_by_port(limb* x, const limb* e, size_t bits, arena<port>& memory) const {
    if (!port_power<Preset>::serves(this->element_limbs(), 1, bits, memory)) return false;
    const port_power<Preset> power(this->element_limbs(), 1, memory);
    hand_over(power, 0, x, e);
    power.run(bits);
    take_back(x, power, 0);
    return true;
  }

  // The port works on ordinary numbers mod m², whose Montgomery factor is R². Destroys x.
  void hand_over(const port_power<Preset>& power, size_t job, limb* x, const limb* e) const {
    const size_t k = this->base.size;
    scale_by_r(x, 1, power.one(job));
    port::copy(power.x(job), this->join(x), 2 * k);
    port::copy(power.one(job), this->join(power.one(job)), 2 * k);
    this->base.full_sqr(power.modulus(job), this->base.value);
    port::copy(power.exponent(job), e, k);
  }

  void take_back(limb* x, const port_power<Preset>& power, size_t job) const {
    port::copy(x, power.x(job), this->element_limbs());
    this->split(x);
  }

 private:
  byte_source r_squared_;
};

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
