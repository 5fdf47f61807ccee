// Scalar multiplication from a table, in constant time: Lim and Lee's comb on the signed digits of
// multiply.hpp.
//
// The scalar is cut into rows of `columns` digits, and the rows into blocks. Entry i of a block is the sum
// over its rows t of ±2^(t·columns)·p: plus for its top row, and for each lower one whose bit of i is set.
#pragma once

#include "../mod/comb.hpp"
#include "multiply.hpp"
#include "table_entry.hpp"

namespace tinylimb {
namespace detail {

struct comb_shape {
  comb_geometry geometry;
  uint8_t last_teeth;  // the last block may have fewer rows than the others
  size_t top_row;      // the position of its first digit

  // With the fewest columns that cover the order.
  TINYLIMB_ONE_COPY comb_shape(const curve_header& curve, uint8_t teeth, size_t rows)
      : geometry{teeth, 1, 0}, top_row(0) {
    TINYLIMB_ASSERT(teeth != 0 && rows != 0);
    for (; top_row + geometry.columns < curve.order_bits(); top_row += rows - 1) ++geometry.columns;
    for (; rows > teeth; rows = opaque(rows - teeth)) ++geometry.blocks;
    last_teeth = uint8_t(rows);
  }

  uint8_t teeth_of(size_t block) const { return block + 1 == geometry.blocks ? last_teeth : geometry.teeth; }

  size_t entries() const {
    return (size_t(geometry.blocks - 1) << (geometry.teeth - 1)) + (size_t(1) << (last_teeth - 1));
  }

  // How many of the last columns may meet equal points. In column c, the sum plus or minus an entry is a sum
  // of distinct powers, so it is not 0, and it is no multiple of n while it is below 2^(bits − 1). The rows
  // under the top one make less than 2^top_row. The top row holds the scalar's leading digits, so in all that
  // is below 2^(bits − c) or 2^(top_row + 2), whichever is more.
  size_t careful_columns(const curve_header& curve) const {
    const size_t bits = curve.order_bits();
    return top_row + 2 < bits ? 1 : top_row + geometry.columns + 1 - bits;
  }
};

struct point_comb {
  point_entries entries;
  comb_shape shape;
};

template <class Group>
class comb_walker {
 public:
  using limb = typename Group::limb;

  comb_walker(const Group& group, limb* total, const point_comb& table)
      : sum(group, total),
        group_(group),
        table_(table),
        total_(total),
        entry_(base_slots<typename Group::preset>(group, group.size()).base),
        columns_left_(table.shape.geometry.columns) {}

  bool next_column() {
    group_.twice(total_);
    --columns_left_;
    return !group_.memory.watch.cancelled();
  }

  void absorb(size_t block, size_t digits) {
    const comb_shape& shape = table_.shape;
    const uint8_t teeth = shape.teeth_of(block);
    const size_t count = size_t(1) << (teeth - 1);
    if (columns_left_ == shape.geometry.columns && block + 1 == shape.geometry.blocks) digits |= count;
    point_entries entries = table_.entries;
    entries.skip(group_.curve, block << (shape.geometry.teeth - 1));
    load_point_entry(group_, entry_, entries, count, sum.choose(digits, teeth));
    sum.add(entry_, coordinates::affine,
            columns_left_ > shape.careful_columns(group_.curve) ? operands::distinct : operands::any);
  }

  signed_sum<Group> sum;

 private:
  const Group& group_;
  const point_comb& table_;
  limb* const total_;
  limb* const entry_;
  size_t columns_left_;
};

// r = k·p, from p's table.
template <class Group, class Limb>
void multiply_comb(const Group& group, Limb* r, const point_comb& table, const odd_scalar<Limb>& k) {
  const typename Group::frame frame(group.memory);
  comb_walker<Group> walker(group, r, table);
  walk_comb(walker, table.shape.geometry, k.half, group.curve.order_bits());
  walker.sum.finish();
  group.negate_masked(r, k.negated);
}

// A comb of the generator for short numbers, on their plain bits. Entry i − 1 of block b is the sum over the
// set bits t of i of 2^((b·teeth + t)·columns)·G.
struct value_comb {
  point_entries entries;
  comb_geometry geometry;

  static size_t block_entries(uint8_t teeth) { return (size_t(1) << teeth) - 1; }
};

}  // namespace detail
}  // namespace tinylimb
