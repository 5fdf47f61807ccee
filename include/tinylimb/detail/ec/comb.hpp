// Scalar multiplication from a table, in constant time: Lim and Lee's comb on the signed digits of
// multiply.hpp.
//
// Entry i of block b is the sum over teeth t of ±2^((b·teeth + t)·columns)·p: plus for the top tooth and
// where bit t of i is set. It is x then y, plain and little-endian.
#pragma once

#include "../mod/comb.hpp"
#include "multiply.hpp"

namespace tinylimb {
namespace detail {

// For a product with the generator or a key's point, with a comb or without.
template <class Preset>
struct base_slots {
  TINYLIMB_SLOTS(base_slots, limb_of<Preset>, (n), (base, 2 * n));  // that point, or an entry of its comb
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n) + s.table; }
};

struct point_comb {
  byte_source entries;
  comb_geometry geometry;

  // Entries are whole 64-bit words.
  static size_t coordinate_bytes(const curve_header& curve) { return (curve.field_bytes + 3U) & ~3U; }
  static size_t block_bytes(const curve_header& curve, comb_geometry comb) {
    return coordinate_bytes(curve) << comb.teeth;
  }
  static size_t bytes(const curve_header& curve, comb_geometry comb) {
    return block_bytes(curve, comb) * length(comb.blocks);
  }

  // Block number `blocks` is what follows the table.
  byte_source block(const curve_header& curve, size_t number) const {
    return entries.entry(number << geometry.teeth, coordinate_bytes(curve));
  }

  // The fewest columns that cover the order.
  static comb_geometry geometry_for(const curve_header& curve, uint8_t teeth, uint8_t blocks) {
    TINYLIMB_ASSERT(teeth != 0 && blocks != 0);
    comb_geometry comb = {teeth, blocks, 0};
    const size_t column_bits = blocks * length(teeth);
    for (size_t bits = 0; bits < curve.order_bits(); bits += column_bits) ++comb.columns;
    return comb;
  }
};

template <class Group>
class comb_walker {
 public:
  using port = typename Group::port;
  using limb = typename Group::limb;

  comb_walker(const Group& group, limb* total, const point_comb& table)
      : sum(group, total),
        group_(group),
        table_(table),
        total_(total),
        entry_(base_slots<typename Group::preset>(group, group.size()).base),
        span_(table.geometry.exponent_bits() - table.geometry.columns + 1) {}

  bool next_column() {
    group_.twice(total_);
    ++span_;
    is_first_column_ = false;
    return !group_.memory.watch.cancelled();
  }

  void absorb(size_t block, size_t digits) {
    const comb_geometry comb = table_.geometry;
    if (is_first_column_ && block + 1 == comb.blocks) digits |= size_t(1) << (comb.teeth - 1);
    load(table_.block(group_.curve, block), sum.choose(digits, comb.teeth));
    sum.add(entry_, coordinates::affine,
            span_ < group_.curve.order_bits() ? operands::distinct : operands::any);
  }

  signed_sum<Group> sum;

 private:
  void load(byte_source block, size_t index) const {
    const size_t width = point_comb::coordinate_bytes(group_.curve);
    byte_source from;
    if (port::has_cache) {
      limb* const buffer = group_.field.temporary(0);
      TINYLIMB_ASSERT(2 * width <= Group::field_type::temporaries * (sizeof(limb) * group_.size()));
      port::lookup_stored(buffer, block, 2 * width / sizeof(limb), table_.geometry.block_entries() / 2,
                          index);
      from = byte_source::ram(buffer);
    } else {
      from = block.entry(index, 2 * width);
    }
    group_.field.load(entry_, from, group_.curve.field_bytes);
    group_.field.load(entry_ + group_.size(), from + width, group_.curve.field_bytes);
  }

  const Group& group_;
  const point_comb& table_;
  limb* const total_;
  limb* const entry_;
  size_t span_;  // powers of two that the sum spans
  bool is_first_column_ = true;
};

// r = k·p, from p's table.
template <class Group, class Limb>
void multiply_comb(const Group& group, Limb* r, const point_comb& table, const odd_scalar<Limb>& k) {
  const typename Group::frame frame(group.memory);
  comb_walker<Group> walker(group, r, table);
  walk_comb(walker, table.geometry, k.half, group.curve.order_bits());
  walker.sum.finish();
  group.negate_masked(r, k.negated);
}

}  // namespace detail
}  // namespace tinylimb
