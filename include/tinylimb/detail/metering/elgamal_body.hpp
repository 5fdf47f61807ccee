// The body of an EC-ElGamal message, for the adapters of a chip and of the host. It is a row of points: a
// pair for each field or, under a multi key, k·G and then one for each field.
#pragma once

#include "../elgamal/one_nonce.hpp"
#include "packing.hpp"

namespace tinylimb {
namespace detail {

// The widest sum that the host's search can decrypt.
constexpr size_t elgamal_plaintext_bits = 48;

inline key_facts elgamal_facts(const curve_header& curve, const ec_numbers& key, progress& watch) {
  return {metering::scheme::elgamal, elgamal_key_id(curve, key, watch), elgamal_plaintext_bits, false,
          key.is_multi() ? key.fields() : uint8_t(0)};
}

inline size_t elgamal_points(const key_facts& key, size_t fields) {
  return key.key_fields != 0 ? fields + 1 : 2 * fields;
}

// Copies one field's ciphertext out of a body.
inline void gather_pair(uint8_t* pair, const curve_header& curve, const key_facts& key, const uint8_t* body,
                        size_t field) {
  const length step = length(curve.compressed_bytes());
  copy_bytes(pair, body + (key.key_fields != 0 ? 0 : 2 * field) * step, step);
  copy_bytes(pair + step, body + (elgamal_points(key, field + 1) - 1) * step, step);
}

// The bits of the field's widest reading, which are fewer than those of its sums.
inline uint8_t reading_bits(const field_entry& field) {
  uint8_t bits = field.bits;
  while (bits > 1 && bit_at(field.span, bits - 1U) == 0) --bits;
  return bits;
}

// The reading that pack_reading has put before `end`.
struct packed_reading : small_factor {
  packed_reading(const uint8_t* end, const field_entry& field)
      : small_factor(uint8_t(0), reading_bits(field)) {
    copy_bytes(magnitude, end - sizeof magnitude, sizeof magnitude);
  }
};

// blinding_of(i) gives what blinds field i.
template <class Group, class Record, class BlindingOf>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status seal_pairs(const Group& group, const Record& key, uint8_t* body,
                                                      field_walk& walk, const BlindingOf& blinding_of) {
  const size_t size = elgamal_ciphertext_bytes(group.curve);
  for (walk.rewind(); walk.next(); body = past(body, size)) {
    elgamal_operation<Group, Record> run(group, key);
    TINYLIMB_TRY(run.encrypt(body, packed_reading(body + size, walk.field), blinding_of(walk.index)));
  }
  return status::ok;
}

// For a walk that has been measured.
template <class Group, class Record, class Source>
TINYLIMB_MUST_CHECK status seal_with_one_nonce(const Group& group, const Record& key, uint8_t* body,
                                               field_walk& walk, const Source& source) {
  const length step = length(group.curve.compressed_bytes());
  uint8_t widest = 1;
  for (walk.rewind(); walk.next();) widest = uint8_t(larger(widest, reading_bits(walk.field)));
  const size_t fields = walk.plaintexts();
  const zeros_from<Group, Source> zeros(group, source);
  TINYLIMB_TRY(zeros.start(key, fields));
  row_writer<Group> writer(group, body, fields + 1, room_for_a_point(group, key, widest));
  walk.rewind();
  for (size_t i = 0; i <= fields; ++i) {
    TINYLIMB_TRY(zeros.point(writer.point(), key, i));
    if (i != 0 && walk.next()) {
      add_plaintext(group, writer.point(), packed_reading(body + (i + 1) * step, walk.field), key,
                    operands::distinct);
    }
    // Short of a fault, only a nonce or a key that is not random leads to the identity.
    TINYLIMB_TRY(group.verdict(!reveal(group.identity_mask(writer.point())), status::fault_detected));
    TINYLIMB_TRY(writer.push());
  }
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
