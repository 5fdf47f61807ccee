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
  if (points.empty()) return status::ok;
  const size_t stride = 3 * group.size();
  std::vector<Limb> products;
  invert_all(group.field, points.data() + 2 * group.size(), points.size() / stride, stride, products);
  for (size_t at = 0; at < points.size(); at += stride) TINYLIMB_TRY(group.scale_to_affine(&points[at]));
  return status::ok;
}

// Writes Jacobian points as a table's entries, into zeros, and moves `out` past them.
template <class Group, class Limb>
[[nodiscard]] status write_entries(const Group& group, uint8_t*& out, std::vector<Limb>& points,
                                   bool is_entered) {
  const size_t n = group.size();
  TINYLIMB_TRY(make_all_affine(group, points));
  std::vector<uint8_t> number(n * sizeof(Limb));
  for (size_t at = 0; at < points.size(); at += n) {
    if (at % (3 * n) == 2 * n) continue;
    is_entered ? group.field.settle(&points[at]) : group.field.leave(&points[at]);
    save_stored(number.data(), &points[at], n);
    std::copy_n(number.data(), group.curve.field_bytes, out);
    out += point_entries::coordinate_bytes(group.curve);
  }
  return status::ok;
}

// The entries of the comb of an affine p, as Jacobian points. ec/comb.hpp says what they are.
template <class Group, class Limb>
std::vector<Limb> comb_points(const Group& group, const comb_shape& shape, const Limb* p) {
  const size_t stride = 3 * group.size();
  std::vector<Limb> entries(shape.entries() * stride), power(stride), step(stride);
  group.assign(power.data(), p, coordinates::affine);
  Limb* block = entries.data();
  for (size_t number = 0; number < shape.geometry.blocks; ++number) {
    const size_t block_limbs = stride << (shape.teeth_of(number) - 1);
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
      for (size_t i = 0; i < shape.geometry.columns; ++i) group.twice(power.data());
    }
    block += block_limbs;
  }
  return entries;
}

// The same for a value_comb.
template <class Group, class Limb>
std::vector<Limb> value_comb_points(const Group& group, comb_geometry comb, const Limb* p) {
  const size_t stride = 3 * group.size();
  std::vector<Limb> entries, power(stride);
  group.assign(power.data(), p, coordinates::affine);
  for (size_t number = 0; number < comb.blocks; ++number) {
    std::vector<Limb> block(stride << comb.teeth);  // after the identity
    for (size_t filled = stride; filled < block.size(); filled *= 2) {
      std::copy_n(block.data(), filled, &block[filled]);
      for (size_t at = filled; at < 2 * filled; at += stride) group.add_public(&block[at], power.data());
      for (size_t i = 0; i < comb.columns; ++i) group.twice(power.data());
    }
    entries.insert(entries.end(), block.data() + stride, block.data() + block.size());
  }
  return entries;
}

}  // namespace tinylimb::detail
