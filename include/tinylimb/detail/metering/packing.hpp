// Where a layout's fields lie in a message's plaintexts: docs/formats/layout.md.
//
// A field holds reading − min, in enough bits for max_count of those, so sums never carry into a neighbour.
// A plaintext is big-endian and ends where its ciphertext will end.
#pragma once

#include "../core/integral.hpp"
#include "../core/record.hpp"
#include "../mp/encoding.hpp"
#include "message.hpp"

namespace tinylimb {
namespace detail {

// A layout record after its record_header. Like a field_entry, it is plain bytes with no padding.
struct layout_entry {
  uint8_t id[4];
  uint8_t max_count[4];
};

struct field_entry {
  uint8_t least[8];  // min, in two's complement
  uint8_t span[8];   // max − min
  uint8_t bits;      // 1 to 64
};

template <class Unsigned>
Unsigned get_little_endian(const uint8_t* in) {
  Unsigned value = 0;
  for (size_t i = sizeof value; i-- != 0;) value = Unsigned(value * 256U | in[i]);
  return value;
}

// Steps through a layout's fields, giving each its place.
class field_walk {
 public:
  TINYLIMB_MUST_CHECK status start(byte_source record, size_t fields, const cipher_facts& key) {
    record_header header;
    const status loaded = header.load(record, record_kind::layout, 8);
    if (loaded == status::unsupported_version) return loaded;
    if (loaded != status::ok || header.extra_pair(0) != fields) return status::invalid_layout;
    read_bytes(reinterpret_cast<uint8_t*>(&layout_), record + record_header::bytes, sizeof layout_);
    next_entry_ = record + (record_header::bytes + sizeof layout_);
    key_ = &key;
    end = message_format::header_bytes;
    first_bit = field.bits = 0;
    return status::ok;
  }

  // Fails if the field is too wide for the key, or lies beyond a message of `size` bytes.
  TINYLIMB_MUST_CHECK status next(size_t size) {
    first_bit += field.bits;
    read_bytes(reinterpret_cast<uint8_t*>(&field), next_entry_, sizeof field);
    next_entry_ = next_entry_ + sizeof field;
    if (field.bits == 0 || field.bits > smaller(64, key_->plaintext_bits)) return status::invalid_layout;
    const bool shares = key_->scheme == metering::scheme::paillier && first_bit != 0;
    if (shares && first_bit + field.bits <= key_->plaintext_bits) return status::ok;
    if (size - message_format::checksum_bytes - end < key_->ciphertext_bytes) return status::invalid_length;
    end += key_->ciphertext_bytes;
    first_bit = 0;
    return status::ok;
  }

  uint32_t layout_id() const { return get_little_endian<uint32_t>(layout_.id); }
  uint32_t max_count() const { return get_little_endian<uint32_t>(layout_.max_count); }

  field_entry field;
  size_t end;        // of the field's ciphertext, from the start of the message
  size_t first_bit;  // of the field in its plaintext; 0 opens a ciphertext

 private:
  layout_entry layout_;
  byte_source next_entry_;
  const cipher_facts* key_;
};

// Writes reading − min into the zero bits from `first_bit` up. Returns 1 if the reading is out of range,
// and then has written rubbish; else 0. Constant time in the reading: bytes are all that every chip can
// subtract without a branch.
template <class Reading>
uint8_t pack_reading(uint8_t* plaintext_end, size_t first_bit, const field_entry& field,
                     const Reading& reading) {
  static_assert(is_integral<Reading>::value,
                "a reading is an integer: count it in units of the layout's last decimal");
  using bytes = portable<uint8_t>;
  uint8_t offset[9], bound[9];  // little-endian, and wide enough for any difference
  for (size_t i = 0; i < sizeof reading; ++i) {
    offset[i] = reinterpret_cast<const uint8_t*>(&reading)[is_little_endian ? i : sizeof reading - 1 - i];
  }
  const uint8_t sign =
      is_signed_integral<Reading>::value ? bytes::mask_of(offset[sizeof reading - 1] >> 7) : 0;
  for (size_t i = sizeof reading; i < 9; ++i) offset[i] = sign;
  bytes::copy(bound, field.least, 8);
  bound[8] = bytes::mask_of(field.least[7] >> 7);
  bytes::sub(offset, offset, bound, 9);
  bytes::copy(bound, field.span, 8);
  bound[8] = 0;
  const uint8_t outside = bytes::sub(bound, bound, offset, 9);

  uint8_t* out = plaintext_end - 1 - first_bit / 8;
  for (size_t i = 0; 8 * i < field.bits; ++i, --out) {
    const unsigned shifted = unsigned(offset[i]) << first_bit % 8;
    out[0] = uint8_t(out[0] | shifted);
    out[-1] = uint8_t(out[-1] | shifted >> 8);
  }
  wipe(offset, sizeof offset);
  wipe(bound, sizeof bound);
  return outside;
}

// Reads a field's bits and clears them, so that what is left of an honest plaintext is zero.
inline uint64_t take_field(uint8_t* plaintext_end, size_t first_bit, size_t bits) {
  uint64_t value = 0;
  for (size_t position = first_bit + bits; position-- != first_bit;) {
    uint8_t& byte = *(plaintext_end - 1 - position / 8);
    value = value + value + (byte >> position % 8 & 1U);
    byte = uint8_t(byte & ~(1U << position % 8));
  }
  return value;
}

}  // namespace detail
}  // namespace tinylimb
