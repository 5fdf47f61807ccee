// Paillier's key records (docs/formats/paillier-key.md), and opening them for arithmetic.
//
// In this folder n has k limbs and a prime h, and R is 2 to the bits of those limbs. "Paillier" with a
// section is his "Public-key cryptosystems based on composite degree residuosity classes", EUROCRYPT 1999.
#pragma once

#include "../core/record.hpp"
#include "../mod/comb.hpp"
#include "../mod/raise.hpp"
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

template <class Preset>
constexpr size_t max_prime_limbs(size_t k) {
  return max_prime_width(k * sizeof(limb_of<Preset>)) / sizeof(limb_of<Preset>);
}

// The length of a subgroup key's exponents, for the two widths that have such keys; 0 for any other.
constexpr size_t subgroup_exponent_bits(size_t width) { return width == 256 ? 448 : width == 384 ? 512 : 0; }

// False for the zeros in an object that holds nothing.
inline bool is_set(const key_tag& tag) { return tag.bytes[0] != 0; }

// Two digits' worth of bytes that belong to a key.
template <size_t Bits>
struct tagged {
  alignas(2) uint8_t bytes[2 * stored_bytes(Bits)];
  key_tag tag;
};

// The public part of a record of any kind.
struct public_view {
  TINYLIMB_MUST_CHECK status open(byte_source record, size_t max_width) {
    record_header header;
    if (header.load(record, record_kind::paillier_private, max_width) == status::ok) {
      record = record + record_header::bytes;
    }
    is_subgroup = header.kind == record_kind::paillier_subgroup;
    TINYLIMB_TRY(header.load(record, is_subgroup ? header.kind : record_kind::paillier_public, max_width));
    ring = record + record_header::bytes;
    width = header.width();
    comb = {header.extra[0], header.extra[1], header.extra_pair(2)};
    return (read_byte(ring) & 1) != 0 ? status::ok : status::invalid_key;
  }

  size_t ciphertext_bytes() const { return 2 * width; }
  byte_source table() const { return ring + 3 * length(width); }

  // Of the powers that the table gives: half of n's length, unless the record says that fewer will do.
  size_t exponent_bits() const {
    return is_subgroup && subgroup_exponent_bits(width) != 0 ? subgroup_exponent_bits(width) : 4 * width;
  }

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
  bool is_subgroup;
};

// The same as a number_slot, for an element of a ring or a ciphertext.
template <class Preset>
struct element_slot {
  TINYLIMB_SLOTS(element_slot, limb_of<Preset>, (k), (x, 2 * k));
};

// A stored ring with its modulus in RAM.
template <class Preset>
class loaded_ring : public two_digit_ring<Preset> {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;

  static constexpr size_t arena_limbs(size_t k) {
    return number_slot<Preset>::limbs(k) + two_digit_ring<Preset>::arena_limbs(k);
  }

  loaded_ring(byte_source stored, size_t width, arena<port>& from)
      : two_digit_ring<Preset>(take_stored(from, number_slot<Preset>::limbs(width / sizeof(limb)), stored),
                               width / sizeof(limb), from),
        r_squared_(stored + width) {}

  loaded_ring(const public_view& key, arena<port>& from) : loaded_ring(key.ring, key.width, from) {}

  void set_r_squared(limb* x) const { load_stored(x, this->element_limbs(), r_squared_); }

  void set_digit_r_squared(limb* x) const { load_stored(x, this->base.size, r_squared_); }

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
    set_digit_r_squared(this->spare);
    for (; times != 0; --times) this->base.multiply(x, this->spare);
  }

 private:
  byte_source r_squared_;
};

template <class Preset, class Limb, class Power>
void hand_over(const loaded_ring<Preset>& ring, const Limb* x, const Limb* /*one*/, const Power& power,
               size_t job) {
  Preset::port::copy(power.x(job), x, ring.element_limbs());
  ring.set_one(power.one(job));
  Preset::port::copy(power.modulus(job), ring.base.value, ring.base.size);
}

template <class Preset, class Limb, class Power>
void take_back(const loaded_ring<Preset>& ring, Limb* x, const Power& power, size_t job) {
  Preset::port::copy(x, power.x(job), ring.element_limbs());
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
