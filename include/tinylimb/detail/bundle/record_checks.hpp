// Whether a record from outside is of the wanted type, and as long as its own header says, so that no call
// can read past it. A new type of key adds one `is_whole`.
#pragma once

#include "../../metering.hpp"
#include "../../rsa.hpp"
#include "../../x25519.hpp"
#include "frame.hpp"

namespace tinylimb {
namespace detail {

// Every record has at least this much, and opening one reads no further.
constexpr uint8_t shortest_record = 24;

template <class Type>
struct of_type {};

// Bytes in `blocks` blocks of 2^teeth entries.
inline uint32_t comb_bytes(comb_geometry comb, size_t entry_bytes) {
  return stepped(uint32_t(0), comb.blocks, entry_bytes) << comb.teeth;
}

// The top 64 bits of a modulus are never all zero.
inline bool fills_its_width(byte_source number, size_t width) {
  uint8_t top[8];
  read_bytes(top, number + (width - sizeof top), sizeof top);
  return !reveal(zero_mask<portable<uint8_t>>(top, sizeof top));
}

inline bool is_whole_paillier(const stored_span& record, record_kind kind, size_t max_width,
                              bool needs_table) {
  paillier::public_view key;
  if (record_kind(read_byte(record.start + 1)) != kind) return false;
  if (key.open(record.start, max_width) != status::ok || key.comb.teeth > 12) return false;
  const size_t bits = key.exponent_bits();
  const size_t column_bits = key.comb.blocks * length(key.comb.teeth);
  const uint32_t covered = stepped(uint32_t(0), key.comb.columns, column_bits);
  if (needs_table && (covered < bits || covered - column_bits >= bits)) return false;
  return record.size == paillier::public_record_bytes(key.width) + comb_bytes(key.comb, 2 * key.width) &&
         fills_its_width(key.ring, key.width);
}

template <size_t Bits>
bool is_whole(of_type<tinylimb::paillier::public_key<Bits>>, const stored_span& record) {
  return is_whole_paillier(record, record_kind::paillier_public, stored_bytes(Bits), false);
}

template <size_t Bits>
bool is_whole(of_type<tinylimb::paillier::fast_key<Bits>>, const stored_span& record) {
  return is_whole_paillier(record, record_kind::paillier_public, stored_bytes(Bits), true);
}

// It rests on another assumption, so neither of those two takes it.
template <size_t Bits>
bool is_whole(of_type<tinylimb::paillier::subgroup_key<Bits>>, const stored_span& record) {
  return is_whole_paillier(record, record_kind::paillier_subgroup, stored_bytes(Bits), true);
}

template <size_t Bits>
bool is_whole(of_type<tinylimb::paillier::private_key<Bits>>, const stored_span& record) {
  paillier::private_view key;
  return key.open(record.start, stored_bytes(Bits)) == status::ok &&
         record.size == paillier::private_record_bytes(key.public_part.width, key.prime_width) &&
         fills_its_width(key.public_part.ring, key.public_part.width);
}

template <size_t Bits>
bool is_whole(of_type<rsa::public_key<Bits>>, const stored_span& record) {
  rsa_record key;
  return key.open(record.start, Bits) == status::ok && key.prime_bits == 0 &&
         record.size == rsa_record::public_bytes(key.bits);
}

template <size_t Bits>
bool is_whole(of_type<rsa::private_key<Bits>>, const stored_span& record) {
  rsa_record key;
  return key.open_private(record.start, Bits) == status::ok && record.size == key.size();
}

inline bool is_whole_x25519(const stored_span& record, bool is_private) {
  return x25519_record::check(record.start, is_private) == status::ok &&
         record.size == x25519_record::bytes(is_private);
}

inline bool is_whole(of_type<x25519::public_key>, const stored_span& record) {
  return is_whole_x25519(record, false);
}

inline bool is_whole(of_type<x25519::private_key>, const stored_span& record) {
  return is_whole_x25519(record, true);
}

inline uint32_t entries_in(const comb_shape& comb) {
  const comb_geometry whole_blocks = {uint8_t(comb.geometry.teeth - 1), uint8_t(comb.geometry.blocks - 1), 0};
  return comb_bytes(whole_blocks, 1) + (1U << (comb.last_teeth - 1));
}

// `points` is 0 for a key that is not a multi key.
inline bool is_whole_ec(const stored_span& record, byte_source parameters, bool is_private, uint8_t points) {
  const curve_header curve = curve_header::of(parameters);
  const record_kind public_kind = points != 0 ? record_kind::ec_multi_public : record_kind::ec_public;
  const size_t width = curve.record_width(), fields = larger(points, 1);
  record_header header;
  if (header.load(record.start, record_kind(uint8_t(public_kind) + is_private), width) != status::ok)
    return false;
  const uint8_t tables = header.extra[ec_record::tables];
  const bool has_directory = tables != 0 && header.extra[ec_record::teeth] == 0;
  const size_t headers = record_header::bytes + (has_directory ? sizeof(table_directory) : 0);
  const uint32_t before_entries =
      stepped(uint32_t(headers), ec_record::bytes(width, is_private) - record_header::bytes, fields);
  if (tables > 2 || record.size < before_entries) return false;
  if (points != 0 && header.extra[ec_record::multi_fields] != points) return false;

  ec_record key;
  if (key.open_either(curve, record.start) != status::ok) return false;
  uint32_t entries = tables != 0 ? entries_in(key.table(curve, base_point::generator).shape) : 0;
  if (has_directory) {
    const comb_geometry values = key.value_table().geometry;
    entries += comb_bytes(values, 1) - values.blocks;
  }
  for (size_t i = 0; tables == 2 && i < fields; ++i)
    entries += entries_in(key.table(curve, base_point::key).shape);
  return entries == static_cast<size_t>(entries) &&
         record.size == stepped(before_entries, static_cast<size_t>(entries),
                                2 * point_entries::coordinate_bytes(curve));
}

template <class Curve>
bool is_whole(of_type<ec::public_key<Curve>>, const stored_span& record) {
  return is_whole_ec(record, curve_facts<Curve>::locate(), false, 0);
}

template <class Curve>
bool is_whole(of_type<ec::private_key<Curve>>, const stored_span& record) {
  return is_whole_ec(record, curve_facts<Curve>::locate(), true, 0);
}

template <class Curve, size_t Fields>
bool is_whole(of_type<elgamal::multi_key<Curve, Fields>>, const stored_span& record) {
  return is_whole_ec(record, curve_facts<Curve>::locate(), false, Fields);
}

template <class Curve, size_t Fields>
bool is_whole(of_type<elgamal::private_multi_key<Curve, Fields>>, const stored_span& record) {
  return is_whole_ec(record, curve_facts<Curve>::locate(), true, Fields);
}

template <size_t Fields>
bool is_whole(of_type<metering::layout<Fields>>, const stored_span& record) {
  record_header header;
  return header.load(record.start, record_kind::layout, 8) == status::ok && header.extra_pair(0) == Fields &&
         record.size == record_header::bytes + sizeof(layout_entry) + uint32_t(Fields) * sizeof(field_entry);
}

template <class Type>
TINYLIMB_MUST_CHECK status check_record(const stored_span& record, status if_wrong) {
  if (record.size < shortest_record) return if_wrong;
  if (read_byte(record.start) > record_header::current_version) return status::unsupported_version;
  return is_whole(of_type<Type>(), record) ? status::ok : if_wrong;
}

}  // namespace detail
}  // namespace tinylimb
