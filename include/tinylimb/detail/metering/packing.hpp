// Where a layout's fields lie in a message's plaintexts: docs/formats/layout.md.
//
// A field holds reading − min, in enough bits for max_count of those, so sums never carry into a neighbour.
// A plaintext is big-endian. Where it lies in a message's body is its adapter's business.
#pragma once

#include "../core/integral.hpp"
#include "../core/record.hpp"
#include "../mp/encoding.hpp"
#include "message.hpp"

namespace tinylimb {
namespace detail {

// What metering has to know of a key.
struct key_facts {
  metering::scheme scheme;
  uint32_t key_id;
  size_t plaintext_bits;
  bool packs_fields;   // else each field has a plaintext of its own
  uint8_t key_fields;  // of a key with a point for each field, which takes no more than that; else 0

  bool takes(size_t plaintexts) const { return key_fields == 0 || plaintexts <= key_fields; }
};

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
  field_walk(const key_facts& key, progress& watch) : key_(key), watch_(watch) {}

  TINYLIMB_MUST_CHECK status open(byte_source record, size_t fields) {
    record_header header;
    const status loaded = header.load(record, record_kind::layout, 8);
    if (loaded == status::unsupported_version) return loaded;
    if (loaded != status::ok || header.extra_pair(0) != fields) return status::invalid_layout;
    layout_ = record + record_header::bytes;
    fields_ = fields;
    return status::ok;
  }

  // Checks every field and counts the plaintexts. The walk stops at one that is too wide for the key, or one
  // too many.
  TINYLIMB_MUST_CHECK status measure() {
    for (rewind(); next();) {
      if (field.bits == 0 || field.bits > smaller(64, key_.plaintext_bits)) return status::invalid_layout;
      if (!key_.takes(plaintexts())) return status::invalid_layout;
    }
    return status::ok;
  }

  void rewind() {
    next_entry_ = layout_ + sizeof(layout_entry);
    index = plaintext = size_t(-1);
    first_bit = field.bits = 0;
  }

  // False after the last field.
  bool next() {
    if (++index == fields_) return false;
    watch_.tick();
    first_bit += field.bits;
    read_bytes(reinterpret_cast<uint8_t*>(&field), next_entry_, sizeof field);
    next_entry_ = next_entry_ + sizeof field;
    if (!key_.packs_fields || first_bit + field.bits > key_.plaintext_bits) first_bit = 0;
    if (first_bit == 0) ++plaintext;
    return true;
  }

  uint32_t layout_id() const { return number_at(offsetof(layout_entry, id)); }
  uint32_t max_count() const { return number_at(offsetof(layout_entry, max_count)); }
  // So far; at the end of a walk, of the whole layout.
  size_t plaintexts() const { return plaintext + 1; }
  // Enough for any plaintext.
  size_t plaintext_bytes() const { return key_.plaintext_bits / 8 + 1; }

  field_entry field;
  size_t index;      // of the field
  size_t plaintext;  // the one that holds it
  size_t first_bit;  // of the field in its plaintext; 0 opens one

 private:
  uint32_t number_at(size_t offset) const {
    uint8_t bytes[4];
    read_bytes(bytes, layout_ + offset, sizeof bytes);
    return get_little_endian<uint32_t>(bytes);
  }

  const key_facts& key_;
  progress& watch_;
  byte_source layout_, next_entry_;
  size_t fields_;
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
  const auto sign =
      bytes::mask_of(uint8_t(is_signed_integral<Reading>::value ? offset[sizeof reading - 1] >> 7 : 0));
  for (size_t i = sizeof reading; i < 9; ++i) offset[i] = sign;
  bytes::copy(bound, field.least, 8);
  bound[8] = bytes::mask_of(uint8_t(field.least[7] >> 7));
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
    value = value + value + unsigned(byte >> position % 8 & 1);
    byte = uint8_t(byte & ~(1U << position % 8));
  }
  return value;
}

// count · number mod 2^64, without the multiplication helper that a chip may lack.
inline uint64_t times_count(const uint8_t (&number)[8], uint32_t count) {
  uint64_t product = 0;
  for (uint64_t term = get_little_endian<uint64_t>(number); count != 0; count >>= 1, term += term) {
    if (count & 1U) product += term;
  }
  return product;
}

// Fills in each field's total. `decrypt(plaintext, most)` puts that plaintext, whose first field is at most
// `most`, in the walk's plaintext_bytes before `plaintext_end`. One that `count` honest readings cannot add
// up to is out_of_range.
template <class Decrypt>
TINYLIMB_MUST_CHECK status unpack_totals(int64_t* totals, field_walk& walk, uint32_t count,
                                         uint8_t* plaintext_end, const Decrypt& decrypt) {
  const auto is_used_up = [&] {
    return reveal(
        zero_mask<portable<uint8_t>>(plaintext_end - walk.plaintext_bytes(), walk.plaintext_bytes()));
  };
  for (walk.rewind(); walk.next();) {
    const uint64_t most = times_count(walk.field.span, count);
    if (walk.first_bit == 0) {
      if (walk.index != 0 && !is_used_up()) return status::out_of_range;
      TINYLIMB_TRY(decrypt(walk.plaintext, most));
    }
    const uint64_t sum = declassify(take_field(plaintext_end, walk.first_bit, walk.field.bits));
    if (sum > most) return status::out_of_range;
    totals[walk.index] = static_cast<int64_t>(sum + times_count(walk.field.least, count));
  }
  return is_used_up() ? status::ok : status::out_of_range;
}

}  // namespace detail
}  // namespace tinylimb
