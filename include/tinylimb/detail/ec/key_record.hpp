// A key on a curve as a record (docs/formats/ec.md), and the operations that make one.
#pragma once

#include "../core/record.hpp"
#include "comb.hpp"
#include "sec1.hpp"

namespace tinylimb {
namespace detail {

// The points that a record may have tables for, in the order of the tables.
enum class base_point : uint8_t { generator, key };

// A view of a record: the header, x, y, the scalar if the key is private, then the tables.
class ec_record {
 public:
  enum extra : uint8_t { curve_id, teeth, blocks, tables };

  // Bytes before the tables.
  static constexpr size_t bytes(size_t width, bool is_private) {
    return record_header::bytes + 2 * width + (is_private ? width : 0);
  }

  static record_header header_for(const curve_header& curve, bool is_private) {
    record_header header = record_header::make(is_private ? record_kind::ec_private : record_kind::ec_public,
                                               curve.record_width());
    header.extra[curve_id] = curve.id;
    return header;
  }

  // Takes either kind, on this curve only.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status open(const curve_header& curve, byte_source record) {
    start_ = record;
    const bool is_private = record_kind(read_byte(record + 1)) == record_kind::ec_private;
    TINYLIMB_TRY(header_.load(record, is_private ? record_kind::ec_private : record_kind::ec_public,
                              curve.record_width()));
    const bool is_comb = uint8_t(header_.extra[teeth] - 1) < 12 && header_.extra[blocks] != 0;
    const bool fits = header_.extra[curve_id] == curve.id && header_.width() == curve.record_width();
    return fits && (header_.extra[tables] == 0 || is_comb) ? status::ok : status::invalid_key;
  }

  bool is_private() const { return header_.kind == record_kind::ec_private; }
  byte_source point() const { return start_ + record_header::bytes; }
  byte_source scalar() const { return start_ + bytes(header_.width(), false); }

  // Four bytes of x, and four of y.
  key_tag tag() const {
    key_tag made;
    read_bytes(made.bytes, point(), sizeof made / 2);
    read_bytes(made.bytes + sizeof made / 2, point() + header_.width(), sizeof made / 2);
    return made;
  }

  bool has_table(base_point base) const { return header_.extra[tables] > uint8_t(base); }

  point_comb table(const curve_header& curve, base_point base) const {
    const comb_geometry comb = point_comb::geometry_for(curve, header_.extra[teeth], header_.extra[blocks]);
    const point_comb first = {start_ + bytes(header_.width(), is_private()), comb};
    return {base == base_point::generator ? first.entries : first.block(curve, comb.blocks), comb};
  }

 private:
  byte_source start_;
  record_header header_;
};

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status fetch_key_point(const Group& group, Limb* p, const ec_record& key) {
  return group.verdict(fetch_point(group, p, key.point()), status::invalid_key);
}

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status fetch_key_scalar(const Group& group, Limb* d, const ec_record& key) {
  if (!key.is_private()) return status::invalid_key;
  load_stored(d, group.scalar_size(), key.scalar());
  return is_valid_scalar(group, d) ? status::ok : status::invalid_key;
}

// r = k·G, with no table.
template <class Group, class Limb>
void multiply_generator(const Group& group, Limb* r, const odd_scalar<Limb>& k) {
  const typename Group::frame frame(group.memory);
  const base_slots<typename Group::preset> at(group, group.size());
  group.load_generator(at.base);
  multiply_point(group, r, at.base, k);
}

// r = k·G, from the key's table if it has one.
template <class Group, class Limb>
void multiply_generator(const Group& group, Limb* r, const odd_scalar<Limb>& k, const ec_record& key) {
  if (!key.has_table(base_point::generator)) return multiply_generator(group, r, k);
  multiply_comb(group, r, key.table(group.curve, base_point::generator), k);
}

// r = k·(the key's point), likewise.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status multiply_key(const Group& group, Limb* r, const odd_scalar<Limb>& k,
                                        const ec_record& key) {
  if (key.has_table(base_point::key)) {
    multiply_comb(group, r, key.table(group.curve, base_point::key), k);
    return status::ok;
  }
  const typename Group::frame frame(group.memory);
  const base_slots<typename Group::preset> at(group, group.size());
  TINYLIMB_TRY(fetch_key_point(group, at.base, key));
  multiply_point(group, r, at.base, k);
  return status::ok;
}

// ---- Each of these fills a record without tables, whose header it writes last. The record starts as zeros.

template <class Group>
TINYLIMB_MUST_CHECK status ec_load_public(const Group& group, uint8_t* record, const uint8_t* in,
                                          size_t size) {
  const typename Group::frame frame(group.memory);
  const decoding_slots<typename Group::preset> at(group, group.size());
  TINYLIMB_TRY(decode_point(group, at.point, in, size));
  TINYLIMB_TRY(store_point(group, record + record_header::bytes, at.point));
  ec_record::header_for(group.curve, false).store(record);
  return status::ok;
}

template <class Preset>
struct key_pair_slots {
  TINYLIMB_SLOTS(key_pair_slots, limb_of<Preset>, (n, m), (d, m),  // the private scalar
                 (q, 3 * n));                                      // Q = d·G
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n, s.m) + base_slots<Preset>::needs(s); }
};

// SEC 1, 3.2.1, once d is chosen. `lender` is nothing, or a key whose table for G is to be used. Destroys d.
template <class Group, class Limb, class... Lender>
TINYLIMB_MUST_CHECK status ec_complete_private(const Group& group, uint8_t* record, Limb* d, Limb* q,
                                               const Lender&... lender) {
  save_stored(record + ec_record::bytes(group.curve.record_width(), false), d, group.scalar_size());
  multiply_generator(group, q, odd_scalar<Limb>(group, d), lender...);
  TINYLIMB_TRY(group.make_affine(q));
  TINYLIMB_TRY(store_point(group, record + record_header::bytes, q));
  TINYLIMB_DECLASSIFY(record + record_header::bytes, 2 * group.curve.record_width());
  ec_record::header_for(group.curve, true).store(record);
  return status::ok;
}

template <class Group>
TINYLIMB_MUST_CHECK status ec_load_private(const Group& group, uint8_t* record, const uint8_t* in,
                                           size_t size) {
  const typename Group::frame frame(group.memory);
  const key_pair_slots<typename Group::preset> at(group, group.size(), group.scalar_size());
  if (!decode_scalar(group, at.d, in, size)) return status::invalid_key;
  return ec_complete_private(group, record, at.d, at.q);
}

template <class Group, class... Lender>
TINYLIMB_MUST_CHECK status ec_generate(const Group& group, uint8_t* record, random_source random,
                                       const Lender&... lender) {
  const typename Group::frame frame(group.memory);
  const key_pair_slots<typename Group::preset> at(group, group.size(), group.scalar_size());
  TINYLIMB_TRY(random_scalar(group, at.d, random));
  return ec_complete_private(group, record, at.d, at.q, lender...);
}

}  // namespace detail
}  // namespace tinylimb
