// A key on a curve as a record (docs/formats/ec.md), and the operations that make one.
#pragma once

#include "../core/record.hpp"
#include "comb.hpp"
#include "sec1.hpp"

namespace tinylimb {
namespace detail {

// The points that a record may have tables for, in the order of the tables.
enum class base_point : uint8_t { generator, key };

// The shapes of a record's tables, in the eight bytes before them.
struct table_directory {
  uint8_t is_entered;
  struct comb_size {
    uint8_t teeth, rows;
  } combs[2];  // of each base_point
  uint8_t value_teeth, value_blocks, value_columns;

  size_t value_entries() const { return value_blocks * length(value_comb::block_entries(value_teeth)); }
};

// Where a key is that borrows another's table for the generator. To code that uses no table, it is the key.
struct table_loan : byte_source {
  table_loan(byte_source key, byte_source from) : byte_source(key), lender(from) {}
  byte_source lender;
};

// A view of a record: the header, each point's x and y, each scalar if the key is private, then the tables.
// Only a multi key has more than one point, and the view is then of one field's key at a time.
class ec_record {
 public:
  enum extra : uint8_t { curve_id, teeth, blocks, tables, multi_fields = blocks };

  // Bytes before the tables, with one point.
  static constexpr size_t bytes(size_t width, bool is_private) {
    return record_header::bytes + 2 * width + (is_private ? width : 0);
  }

  static record_header header_for(const curve_header& curve, bool is_private) {
    record_header header = record_header::make(is_private ? record_kind::ec_private : record_kind::ec_public,
                                               curve.record_width());
    header.extra[curve_id] = curve.id;
    return header;
  }

  // Takes a public or a private key with one point, on this curve only.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status open(const curve_header& curve, byte_source record,
                                                    record_kind public_kind = record_kind::ec_public) {
    const auto private_kind = record_kind(uint8_t(public_kind) + 1);
    is_private_ = record_kind(read_byte(record + 1)) == private_kind;
    TINYLIMB_TRY(header_.load(record, is_private_ ? private_kind : public_kind, curve.record_width()));
    start_ = record;
    field_ = 0;
    fields_ = public_kind == record_kind::ec_public ? 1 : header_.extra[multi_fields];
    after_numbers_ = number(size_t(2) * fields_ + (is_private_ ? fields_ : 0));
    const bool fits = header_.extra[curve_id] == curve.id && header_.width() == curve.record_width();
    return fits && has_sound_tables() ? status::ok : status::invalid_key;
  }

  // The lender's view, with the key's numbers.
  TINYLIMB_MUST_CHECK status open(const curve_header& curve, const table_loan& loan) {
    const byte_source key = loan;
    TINYLIMB_TRY(open(curve, key));
    const bool key_is_private = is_private_;
    TINYLIMB_TRY(open(curve, loan.lender));
    start_ = key;
    is_private_ = key_is_private;
    if (header_.extra[tables] > 1) header_.extra[tables] = 1;
    return status::ok;
  }

  // Takes a multi key. Two points with one x would give away the sum or the difference of two readings.
  TINYLIMB_MUST_CHECK status open_multi(const curve_header& curve, byte_source record) {
    TINYLIMB_TRY(open(curve, record, record_kind::ec_multi_public));
    if (fields_ == 0 || curve.cofactor != 1 || header_.extra[teeth] != 0) return status::invalid_key;
    for (field_ = fields_; --field_ != 0;) {
      for (uint8_t other = 0; other < field_; ++other) {
        if (is_same_number(point(), number(size_t(2) * other))) return status::invalid_key;
      }
    }
    return status::ok;
  }

  TINYLIMB_MUST_CHECK status open_either(const curve_header& curve, byte_source record) {
    const bool has_one_point = read_byte(record + 1) <= uint8_t(record_kind::ec_private);
    return has_one_point ? open(curve, record) : open_multi(curve, record);
  }

  bool is_multi() const { return header_.kind >= record_kind::ec_multi_public; }
  uint8_t fields() const { return fields_; }
  void select(size_t field) {
    TINYLIMB_ASSERT(field < fields_);
    field_ = uint8_t(field);
  }

  bool is_private() const { return is_private_; }
  byte_source point() const { return number(size_t(2) * field_); }
  byte_source scalar() const { return number(size_t(2) * fields_ + field_); }

  // Four bytes of x, and four of y.
  key_tag tag() const {
    key_tag made;
    read_bytes(made.bytes, point(), sizeof made / 2);
    read_bytes(made.bytes + sizeof made / 2, point() + header_.width(), sizeof made / 2);
    return made;
  }

  bool has_table(base_point base) const { return header_.extra[tables] > uint8_t(base); }
  bool has_value_table() const { return has_table(base_point::key) && has_directory(); }

  TINYLIMB_ONE_COPY point_comb table(const curve_header& curve, base_point base) const {
    const table_directory shapes = directory();
    point_comb comb = {first_entries(shapes), shape_of(curve, shapes.combs[0])};
    comb.entries.skip(curve, shapes.value_entries());
    if (base == base_point::generator) return comb;
    comb.entries.skip(curve, comb.shape.entries());
    comb.shape = shape_of(curve, shapes.combs[1]);
    comb.entries.skip(curve, field_ * length(comb.shape.entries()));
    return comb;
  }

  value_comb value_table() const {
    const table_directory shapes = directory();
    return {first_entries(shapes), {shapes.value_teeth, shapes.value_blocks, shapes.value_columns}};
  }

 private:
  TINYLIMB_ONE_COPY byte_source number(size_t index) const {
    return start_ + (record_header::bytes + header_.width() * length(index));
  }

  bool is_same_number(byte_source a, byte_source b) const {
    size_t i = 0;
    while (i < header_.width() && read_byte(a + i) == read_byte(b + i)) ++i;
    return i == header_.width();
  }

  // Without one, the header gives the one shape of all the combs.
  bool has_directory() const { return header_.extra[teeth] == 0; }

  TINYLIMB_ONE_COPY table_directory directory() const {
    table_directory shapes = {};
    if (has_directory()) read_bytes(reinterpret_cast<uint8_t*>(&shapes), after_numbers_, sizeof shapes);
    return shapes;
  }

  point_entries first_entries(const table_directory& shapes) const {
    return {after_numbers_ + (has_directory() ? sizeof shapes : 0), shapes.is_entered != 0};
  }

  comb_shape shape_of(const curve_header& curve, table_directory::comb_size size) const {
    const uint8_t uniform = header_.extra[teeth];
    return comb_shape(curve, has_directory() ? size.teeth : uniform,
                      has_directory() ? size.rows : size_t(header_.extra[blocks] * length(uniform)));
  }

  static bool is_comb(uint8_t of_teeth, uint8_t count) { return uint8_t(of_teeth - 1) < 12 && count != 0; }

  bool has_sound_tables() const {
    if (!has_table(base_point::generator)) return true;
    if (!has_directory()) return is_comb(header_.extra[teeth], header_.extra[blocks]);
    const table_directory shapes = directory();
    return is_comb(shapes.combs[0].teeth, shapes.combs[0].rows) && shapes.value_teeth <= 8 &&
           (!has_table(base_point::key) ||
            (is_comb(shapes.combs[1].teeth, shapes.combs[1].rows) &&
             is_comb(shapes.value_teeth, shapes.value_blocks) && shapes.value_columns != 0));
  }

  byte_source start_, after_numbers_;
  record_header header_;
  uint8_t fields_, field_;
  bool is_private_;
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
