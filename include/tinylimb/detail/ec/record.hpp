// Reading a curve key's record: docs/formats/ec.md.
#pragma once

#include "../core/record.hpp"
#include "comb.hpp"

namespace tinylimb {
namespace detail {

// A view of a record's header, each point's x and y, and each scalar if the key is private. Only a multi key
// has more than one point, and the view is then of one field's key at a time.
class ec_numbers {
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

 protected:
  // Takes that kind or its private one, on this curve only.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status open_numbers(const curve_header& curve, byte_source record,
                                                            record_kind public_kind) {
    const auto private_kind = record_kind(uint8_t(public_kind) + 1);
    start_ = record;
    is_private_ = record_kind(read_byte(record + 1)) == private_kind;
    TINYLIMB_TRY(header_.load(record, is_private_ ? private_kind : public_kind, curve.record_width()));
    field_ = 0;
    fields_ = public_kind == record_kind::ec_public ? 1 : header_.extra[multi_fields];
    const bool fits = header_.extra[curve_id] == curve.id && header_.width() == curve.record_width();
    return fits ? status::ok : status::invalid_key;
  }

  // Two points with one x would give away the sum or the difference of two readings.
  bool has_distinct_points() {
    for (field_ = fields_; --field_ != 0;) {
      for (uint8_t other = 0; other < field_; ++other) {
        if (is_same_number(point(), number(size_t(2) * other))) return false;
      }
    }
    return true;
  }

  byte_source after_numbers() const { return number(size_t(2) * fields_ + (is_private_ ? fields_ : 0)); }

  record_header header_;
  byte_source start_;
  uint8_t fields_, field_;
  bool is_private_;

 private:
  TINYLIMB_ONE_COPY byte_source number(size_t index) const {
    return start_ + (record_header::bytes + header_.width() * length(index));
  }

  bool is_same_number(byte_source a, byte_source b) const {
    size_t i = 0;
    while (i < header_.width() && read_byte(a + i) == read_byte(b + i)) ++i;
    return i == header_.width();
  }
};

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

// What a key's type says of its tables. The first three are also the values of the header's byte.
enum class known_tables : uint8_t { none, generator, all, unknown };

// A view of a whole record. Where the tables are known, a program links only the products that use just
// those, and a record that lacks them is refused.
template <known_tables Known>
class ec_view : public ec_numbers {
 public:
  // Takes a public or a private key with one point.
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status open(const curve_header& curve, byte_source record) {
    return open_as(curve, record, record_kind::ec_public);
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

  TINYLIMB_MUST_CHECK status open_multi(const curve_header& curve, byte_source record) {
    TINYLIMB_TRY(open_as(curve, record, record_kind::ec_multi_public));
    const bool is_sound = fields_ != 0 && curve.cofactor == 1 && header_.extra[teeth] == 0;
    return is_sound && has_distinct_points() ? status::ok : status::invalid_key;
  }

  TINYLIMB_MUST_CHECK status open_either(const curve_header& curve, byte_source record) {
    const bool has_one_point = read_byte(record + 1) <= uint8_t(record_kind::ec_private);
    return has_one_point ? open(curve, record) : open_multi(curve, record);
  }

  TINYLIMB_INLINE bool has_table(base_point base) const {
    return (Known == known_tables::unknown ? header_.extra[tables] : uint8_t(Known)) > uint8_t(base);
  }
  TINYLIMB_INLINE bool has_value_table() const { return has_table(base_point::key) && has_directory(); }

  TINYLIMB_ONE_COPY point_comb table(const curve_header& curve, base_point base) const {
    point_comb comb = {first_entries(), shape_of(curve, shapes_.combs[0])};
    comb.entries.skip(curve, shapes_.value_entries());
    if (!has_table(base_point::key) || base == base_point::generator) return comb;
    comb.entries.skip(curve, comb.shape.entries());
    comb.shape = shape_of(curve, shapes_.combs[1]);
    comb.entries.skip(curve, field_ * length(comb.shape.entries()));
    return comb;
  }

  value_comb value_table() const {
    return {first_entries(), {shapes_.value_teeth, shapes_.value_blocks, shapes_.value_columns}};
  }

 private:
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status open_as(const curve_header& curve, byte_source record,
                                                     record_kind public_kind) {
    TINYLIMB_TRY(open_numbers(curve, record, public_kind));
    return !has_table(base_point::generator) || open_tables() ? status::ok : status::invalid_key;
  }

  // Returns whether their shapes are sound.
  TINYLIMB_ONE_COPY bool open_tables() {
    if (Known != known_tables::unknown &&
        (header_.extra[tables] < uint8_t(Known) || header_.extra[teeth] != 0))
      return false;
    tables_ = after_numbers();
    if (!has_directory()) {
      shapes_ = table_directory();
      return is_comb(header_.extra[teeth], header_.extra[blocks]);
    }
    read_bytes(reinterpret_cast<uint8_t*>(&shapes_), tables_, sizeof shapes_);
    tables_ = tables_ + sizeof shapes_;
    return is_comb(shapes_.combs[0].teeth, shapes_.combs[0].rows) && shapes_.value_teeth <= 8 &&
           (!has_table(base_point::key) ||
            (is_comb(shapes_.combs[1].teeth, shapes_.combs[1].rows) &&
             is_comb(shapes_.value_teeth, shapes_.value_blocks) && shapes_.value_columns != 0));
  }

  // Without one, the header gives the one shape of all the combs.
  TINYLIMB_INLINE bool has_directory() const {
    return Known != known_tables::unknown || header_.extra[teeth] == 0;
  }

  point_entries first_entries() const { return {tables_, shapes_.is_entered != 0}; }

  comb_shape shape_of(const curve_header& curve, table_directory::comb_size size) const {
    const uint8_t uniform = header_.extra[teeth];
    return comb_shape(curve, has_directory() ? size.teeth : uniform,
                      has_directory() ? size.rows : size_t(header_.extra[blocks] * length(uniform)));
  }

  static bool is_comb(uint8_t of_teeth, uint8_t count) { return uint8_t(of_teeth - 1) < 12 && count != 0; }

  byte_source tables_;
  table_directory shapes_ = {};
};

using ec_record = ec_view<known_tables::unknown>;

// A generated header overloads this for its Record.
constexpr uint8_t tinylimb_tables(const void*) { return uint8_t(known_tables::unknown); }

// The view that suits a type of key.
template <class Key>
struct view_for {
  using type = ec_record;
};
template <class Key, class Record>
struct view_for<in_flash<Key, Record>> {
  using type = ec_view<known_tables(tinylimb_tables(static_cast<const Record*>(nullptr)))>;
};
template <class Key>
using view_of = typename view_for<Key>::type;

}  // namespace detail
}  // namespace tinylimb
