// Building the tables of points that key records and the discrete logarithm use. All points here are public.
#pragma once

#include <algorithm>
#include <vector>

#include "../ec/key_record.hpp"

namespace tinylimb::detail {

// Inverts `count` non-zero elements, `stride` limbs apart, with one inversion and three products each.
template <class Field, class Limb>
void invert_all(const Field& field, Limb* first, size_t count, size_t stride, std::vector<Limb>& products) {
  const size_t n = field.element_limbs();
  products.resize((count + 1) * n);
  Limb* before = products.data();
  field.set_one(before);
  for (size_t i = 0; i < count; ++i, before += n) field.mul(before + n, before, first + i * stride);
  Limb* const inverse = before;
  field.invert(inverse);
  for (size_t i = count; i-- != 0;) {
    before -= n;
    field.mul(before, before, inverse);
    field.mul(inverse, inverse, first + i * stride);
    field.copy(first + i * stride, before);
  }
}

// Makes Jacobian points affine where they lie. It fails if one is the identity.
template <class Group, class Limb>
[[nodiscard]] status make_all_affine(const Group& group, std::vector<Limb>& points) {
  const size_t stride = 3 * group.size();
  std::vector<Limb> products;
  invert_all(group.field, points.data() + 2 * group.size(), points.size() / stride, stride, products);
  for (size_t at = 0; at < points.size(); at += stride) TINYLIMB_TRY(group.scale_to_affine(&points[at]));
  return status::ok;
}

// The quickest comb in `bytes`, by its count of field products; it has no blocks if none fits. Seven teeth
// are the most, since a host reads a whole block for each entry.
inline comb_geometry best_point_comb(const curve_header& curve, size_t bytes) {
  comb_geometry best = {0, 0, 0};
  size_t least = SIZE_MAX;
  for (uint8_t teeth = 2; teeth <= 7; ++teeth) {
    for (uint8_t blocks = 1; blocks <= 64; ++blocks) {
      const comb_geometry comb = point_comb::geometry_for(curve, teeth, blocks);
      const size_t careful_columns = smaller(comb.exponent_bits() - curve.order_bits() + 1, comb.columns);
      const size_t cost = (size_t(8) + 12U * blocks) * comb.columns + 3U * blocks * careful_columns;
      if (point_comb::bytes(curve, comb) > bytes || cost >= least) continue;
      best = comb;
      least = cost;
    }
  }
  return best;
}

// Writes the comb of an affine p into zeros. ec/comb.hpp says what it holds.
template <class Group, class Limb>
[[nodiscard]] status build_point_comb(const Group& group, uint8_t* out, comb_geometry comb, const Limb* p) {
  const size_t n = group.size(), stride = 3 * n, block_limbs = stride << (comb.teeth - 1);
  std::vector<Limb> entries(comb.blocks * block_limbs), power(stride), step(stride);
  group.assign(power.data(), p, coordinates::affine);
  for (Limb* block = entries.data(); block != entries.data() + entries.size(); block += block_limbs) {
    for (size_t filled = stride; filled <= block_limbs; filled *= 2) {
      for (Limb* entry = block; entry != block + filled; entry += stride) {
        if (filled != block_limbs) {  // a lower tooth: minus here, plus in a new entry
          std::copy_n(entry, stride, entry + filled);
          group.add_public(entry + filled, power.data());
        }
        step = power;
        if (filled != block_limbs) group.negate(step.data());
        group.add_public(entry, step.data());
      }
      for (size_t i = 0; i < comb.columns; ++i) group.twice(power.data());
    }
  }
  TINYLIMB_TRY(make_all_affine(group, entries));

  std::vector<uint8_t> number(n * sizeof(Limb));
  for (size_t at = 0; at < entries.size(); at += n) {
    if (at % stride == 2 * n) continue;
    group.field.leave(&entries[at]);
    save_stored(number.data(), &entries[at], n);
    std::copy_n(number.data(), group.curve.field_bytes, out);
    out += point_comb::coordinate_bytes(group.curve);
  }
  return status::ok;
}

// Appends tables of the given shape to a record that has none: the generator's, then the key's if `count`
// is 2.
template <class Group>
[[nodiscard]] status append_tables(const Group& group, uint8_t* record, comb_geometry comb, uint8_t count) {
  const typename Group::frame frame(group.memory);
  typename Group::limb* const p = base_slots<typename Group::preset>(group, group.size()).base;
  ec_record key;
  TINYLIMB_TRY(key.open(group.curve, byte_source::ram(record)));
  uint8_t* const tables = record + ec_record::bytes(group.curve.record_width(), key.is_private());
  group.load_generator(p);
  TINYLIMB_TRY(build_point_comb(group, tables, comb, p));
  if (count == 2) {
    TINYLIMB_TRY(fetch_key_point(group, p, key));
    TINYLIMB_TRY(build_point_comb(group, tables + point_comb::bytes(group.curve, comb), comb, p));
  }
  record_header header = ec_record::header_for(group.curve, key.is_private());
  header.extra[ec_record::teeth] = comb.teeth;
  header.extra[ec_record::blocks] = comb.blocks;
  header.extra[ec_record::tables] = count;
  header.store(record);
  return status::ok;
}

}  // namespace tinylimb::detail
