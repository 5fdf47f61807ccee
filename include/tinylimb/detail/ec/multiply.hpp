// Scalar multiplication in constant time: fixed windows for any point, and a comb for a point with a table.
//
// Both write an odd k < 2^B as the sum of ±2^i for every i < B: plus where bit i + 1 of k is set, and at the
// top. No digit is zero, so every step adds, and tables hold only the sums whose top term is positive. Such a
// sum over distinct powers is never 0, so an addition can meet equal points or the identity only once the
// powers reach the order n. Only those last additions take the slower formula that is right for all points.
#pragma once

#include "../mod/comb.hpp"
#include "../mp/table.hpp"
#include "group.hpp"

namespace tinylimb {
namespace detail {

// A running sum of table entries with secret signs. It negates itself in place of the entry, which can then
// be used where it lies.
template <class Group>
class signed_sum {
 public:
  using port = typename Group::port;
  using limb = typename Group::limb;

  signed_sum(const Group& group, limb* total) : group_(group), total_(total), negated_(0), started_(false) {}

  // Takes `teeth` digits, as bits. Returns which entry the next add wants: the lower digits, as they are when
  // the top one is made positive.
  size_t choose(size_t digits, unsigned teeth) {
    const size_t negative = port::barrier(limb((digits >> (teeth - 1) & 1U) ^ 1U));
    flip_to(port::mask_of(limb(negative)));
    return (digits ^ (0U - negative)) & ((size_t(1) << (teeth - 1)) - 1U);
  }

  void add(const limb* entry, coordinates form, operands known) {
    started_ ? group_.add(total_, entry, form, known) : group_.assign(total_, entry, form);
    started_ = true;
  }

  void finish() { flip_to(0); }

 private:
  void flip_to(limb negated) {
    if (started_) group_.negate_masked(total_, limb(negated ^ negated_));
    negated_ = negated;
  }

  const Group& group_;
  limb* const total_;
  limb negated_;
  bool started_;
};

// ---- Fixed windows.

template <class Port>
constexpr size_t point_window_limbs(size_t point_limbs, unsigned window) {
  return window == 1 ? 0 : (point_limbs << (window - 1)) + select_buffer_limbs<Port>(point_limbs);
}

// Past this width, filling and reading the table costs more than it saves.
constexpr unsigned best_point_window(size_t bits) {
  return bits < 8 ? 1 : bits < 96 ? 3 : bits < 200 ? 4 : 5;
}

// The widest window, up to `wanted`, for which `tables` tables fit in the arena.
template <class Group>
unsigned point_window_within(const Group& group, unsigned wanted, size_t tables = 1) {
  unsigned window = 1;
  while (!Group::preset::is_compact && window < wanted && window + 2 < group.curve.order_bits() &&
         times(point_window_limbs<typename Group::port>(thrice(group.size()), window + 1), tables) <=
             group.memory.remaining()) {
    ++window;
  }
  return window;
}

// The odd multiples of an affine p of order n, below 2^window < n/2.
template <class Group>
class odd_multiples {
 public:
  using port = typename Group::port;
  using limb = typename Group::limb;

  // For a scalar of `bits`. Overwrites the Jacobian point `spare`.
  odd_multiples(const Group& group, const limb* p, unsigned window, size_t bits, limb* spare)
      : entries_(p),
        buffer_(nullptr),
        stride_(thrice(group.size())),
        count_(size_t(1) << (window - 1)),
        is_affine_(!is_single() && affine_pays(group, window, bits)) {
    if (is_single()) return;
    limb* entry = group.memory.take(point_window_limbs<port>(thrice(group.size()), window));
    entries_ = entry;
    limb* const z = spare + 2 * group.size();
    group.assign(spare, p, coordinates::affine);
    group.twice(spare);
    port::copy(entry, p, 2 * group.size());
    group.rescale(entry, z);
    for (size_t i = 1;; ++i, entry += stride_) {
      if (!is_affine_) group.field.copy(entry + 2 * group.size(), z);
      if (i == count_) break;
      group.add_same_z(entry + stride_, entry, spare);
    }
    buffer_ = entry + stride_;
    if (is_affine_) make_affine(group, entry, z);
  }

  coordinates form() const { return is_single() || is_affine_ ? coordinates::affine : coordinates::jacobian; }

  // (2·index + 1)·p.
  const limb* select(size_t index) const {
    return is_single() ? entries_ : select_entry<port>(buffer_, entries_, stride_, count_, index);
  }
  const limb* select_vartime(size_t index) const { return entries_ + times(stride_, index); }

 private:
  bool is_single() const { return Group::preset::is_compact || count_ == 1; }

  // It costs an inversion and five products an entry, and saves five products an addition.
  bool affine_pays(const Group& group, unsigned window, size_t bits) const {
    return bits > times(group.field.inversion_cost() / 4 + count_, window);
  }

  // From the last entry and its Z, down through the ratios of the Zs. Then closes the gaps.
  void make_affine(const Group& group, limb* entry, limb* z) {
    const size_t affine_limbs = 2 * group.size();
    group.field.invert(z);
    for (;; entry -= stride_) {
      group.rescale(entry, z);
      if (entry == entries_) break;
      group.field.mul(z, z, entry + affine_limbs);
    }
    for (const limb* from = entry; from != buffer_; from += stride_, entry += affine_limbs)
      port::copy(entry, from, affine_limbs);
    stride_ = affine_limbs;
  }

  const limb* entries_;
  limb* buffer_;
  size_t stride_, count_;
  bool is_affine_;
};

// r = (2·half + 1)·p, where that factor is below 2^bits, for an affine p whose order has at least
// `order_bits` bits.
template <class Group, class Limb>
void multiply_odd(const Group& group, Limb* r, const Limb* p, const Limb* half, size_t bits, unsigned window,
                  size_t order_bits) {
  const typename Group::frame frame(group.memory);
  const odd_multiples<Group> table(group, p, window, bits, r);
  signed_sum<Group> sum(group, r);
  size_t position = 0;
  while (position + window < bits) position += window;
  for (size_t top = size_t(1) << (window - 1);; top = 0, position -= window) {
    const size_t index = sum.choose(gather_bits(half, bits, position, window) | top, window);
    sum.add(table.select(index), table.form(),
            bits - position + 1 < order_bits ? operands::distinct : operands::any);
    if (position == 0 || group.memory.watch.cancelled()) break;
    for (unsigned i = 0; i < window; ++i) group.twice(r);
  }
  sum.finish();
}

// A scalar 0 ≤ k < n as ±(2·half + 1) mod n. It takes over the limbs of k.
template <class Limb>
struct odd_scalar {
  template <class Group>
  odd_scalar(const Group& group, Limb* k) : half(k), negated(Group::port::mask_of(Limb(~k[0] & 1U))) {
    Limb* const opposite = group.order();
    Group::port::sub(opposite, opposite, k, group.scalar_size());
    Group::port::move_masked(k, opposite, group.scalar_size(), negated);
    halve(k, group.scalar_size(), Limb(0));
  }

  const Limb* half;
  Limb negated;
};

// r = k·p for an affine p of order n.
template <class Group, class Limb>
void multiply_point(const Group& group, Limb* r, const Limb* p, const odd_scalar<Limb>& k) {
  const size_t bits = group.curve.order_bits();
  multiply_odd(group, r, p, k.half, bits, point_window_within(group, best_point_window(bits)), bits);
  group.negate_masked(r, k.negated);
}

// ---- The comb. Entry i of block b is the sum over teeth t of ±2^((b·teeth + t)·columns)·p: plus for the
// top tooth and where bit t of i is set. It is x then y, plain and little-endian.

struct point_comb {
  byte_source entries;
  comb_geometry geometry;

  // Entries are whole 64-bit words.
  static size_t coordinate_bytes(const curve_header& curve) { return (curve.field_bytes + 3U) & ~3U; }
  static size_t block_bytes(const curve_header& curve, comb_geometry comb) {
    return coordinate_bytes(curve) << comb.teeth;
  }
  static size_t bytes(const curve_header& curve, comb_geometry comb) {
    return times(block_bytes(curve, comb), comb.blocks);
  }

  // The fewest columns that cover the order.
  static comb_geometry geometry_for(const curve_header& curve, uint8_t teeth, uint8_t blocks) {
    comb_geometry comb = {teeth, blocks, 0};
    const size_t column_bits = times(blocks, teeth);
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
        entry_(group.take_affine()),
        span_(table.geometry.exponent_bits() - table.geometry.columns + 1) {}

  bool next_column() {
    group_.twice(total_);
    ++span_;
    return !group_.memory.watch.cancelled();
  }

  void absorb(size_t block, size_t digits) {
    const comb_geometry comb = table_.geometry;
    const bool is_first_column = span_ + comb.columns - 1 == comb.exponent_bits();
    if (is_first_column && block + 1 == comb.blocks) digits |= size_t(1) << (comb.teeth - 1);
    load(table_.entries + times(point_comb::block_bytes(group_.curve, comb), block),
         sum.choose(digits, comb.teeth));
    sum.add(entry_, coordinates::affine,
            span_ < group_.curve.order_bits() ? operands::distinct : operands::any);
  }

  signed_sum<Group> sum;

 private:
  void load(byte_source block, size_t index) const {
    const size_t width = point_comb::coordinate_bytes(group_.curve);
    byte_source from;
    if (port::has_cache && byte_source::is_one_address_space) {
      limb* const buffer = group_.field.temporary(0);
      TINYLIMB_ASSERT(2 * width <= group_.field.temporaries * group_.size() * sizeof(limb));
      port::lookup(buffer, port::pointer_to(block), 2 * width / sizeof(limb),
                   table_.geometry.block_entries() / 2, index);
      from = byte_source::ram(buffer);
    } else {
      from = block + times(index, 2 * width);
    }
    group_.field.load(entry_, from, group_.curve.field_bytes);
    group_.field.load(entry_ + group_.size(), from + width, group_.curve.field_bytes);
  }

  const Group& group_;
  const point_comb& table_;
  limb* const total_;
  limb* const entry_;
  size_t span_;  // powers of two that the sum spans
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
