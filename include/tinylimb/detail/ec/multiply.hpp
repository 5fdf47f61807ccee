// Scalar multiplication in constant time: fixed windows for any point. comb.hpp is for a point with a table.
//
// As in Hamburg, "Fast and compact elliptic-curve cryptography" (2012), both write an odd k < 2^B as the sum
// of ±2^i for every i < B: plus where bit i + 1 of k is set, and at the top. No digit is zero, so every step
// adds, and tables hold only the sums whose top term is positive. Such a sum over distinct powers is never 0,
// so an addition can meet equal points or the identity only once the powers reach the order n. Only those
// last additions take the slower formula that is right for all points.
#pragma once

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
  using mask = typename Group::mask;

  signed_sum(const Group& group, limb* total)
      : group_(group), total_(total), negated_(mask::never), started_(false) {}

  // Takes `teeth` digits, as bits. Returns which entry the next add wants: the lower digits, as they are when
  // the top one is made positive.
  TINYLIMB_ONE_COPY size_t choose(size_t digits, unsigned teeth) {
    TINYLIMB_ASSERT(teeth >= 1 && teeth < 16);
    const size_t negative = port::barrier(limb((digits >> (teeth - 1) & 1U) ^ 1U));
    flip_to(port::mask_of(limb(negative)));
    return (digits ^ (0U - negative)) & ((size_t(1) << (teeth - 1)) - 1U);
  }

  void add(const limb* entry, coordinates form, operands known) {
    started_ ? group_.add(total_, entry, form, known) : group_.assign(total_, entry, form);
    started_ = true;
  }

  void finish() { flip_to(mask::never); }

 private:
  void flip_to(mask negated) {
    if (started_) group_.negate_masked(total_, negated ^ negated_);
    negated_ = negated;
  }

  const Group& group_;
  limb* const total_;
  mask negated_;
  bool started_;
};

// A table of Jacobian points of `point` limbs.
template <class Port>
struct point_window_slots {
  TINYLIMB_SLOTS(point_window_slots, typename Port::limb, (point, window),
                 (entries, point << (window - 1)),             // p, 3p, 5p…
                 (buffer, select_buffer_limbs<Port>(point)));  // a copy of the chosen one
};

// A window of 1 needs no table.
template <class Port>
constexpr size_t point_window_limbs(size_t point, unsigned window) {
  return window <= 1 ? 0 : point_window_slots<Port>::limbs(point, window);
}

// Past this width, filling and reading the table costs more than it saves.
constexpr unsigned best_point_window(size_t bits) {
  return bits < 8 ? 1 : bits < 96 ? 3 : bits < 200 ? 4 : 5;
}

// The widest window, up to `wanted`, for which a table, or two, fit in the arena.
template <class Group>
TINYLIMB_ONE_COPY unsigned point_window_within(const Group& group, unsigned wanted, bool twins = false) {
  unsigned window = 1;
  while (!Group::preset::is_compact && window < wanted && window + 2 < group.curve.order_bits() &&
         point_window_limbs<typename Group::port>(3 * group.size(), window + 1) << twins <=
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

  // For a scalar of `bits`. Overwrites the Jacobian point `spare`. One of the two `finish` must follow.
  odd_multiples(const Group& group, const limb* p, unsigned window, size_t bits, limb* spare)
      : entries_(p),
        buffer_(nullptr),
        stride_(3 * group.size()),
        count_(size_t(1) << (window - 1)),
        is_affine_(!is_single() && affine_pays(group, window, bits)) {
    if (is_single()) return;
    TINYLIMB_ASSERT(window + 1 < group.curve.order_bits());
    const point_window_slots<port> at(group, stride_, window);
    limb* entry = at.entries;
    entries_ = entry;
    buffer_ = at.buffer;
    limb* const z = spare + 2 * group.size();
    group.assign(spare, p, coordinates::affine);
    group.twice(spare);          // 2p, which each addition moves to the Z of its sum
    group.rescale(entry, p, z);  // p, at that Z
    for (size_t i = 1;; ++i, entry = past(entry, stride_)) {
      if (!is_affine_) group.field.copy(entry + 2 * group.size(), z);
      if (i == count_) break;
      group.add_same_z(entry + stride_, entry, spare);
    }
    if (is_affine_) group.field.copy(last_z(group), z);
  }

  void finish(const Group& group) {
    if (!is_affine_) return;
    group.field.invert(last_z(group));
    make_affine(group);
  }

  // Together with a table of the same size, for one inversion. Overwrites two elements at `spare`.
  void finish(const Group& group, odd_multiples& twin, limb* spare) {
    if (!is_affine_) return;
    limb *const z = last_z(group), *const twin_z = twin.last_z(group);
    group.field.mul(spare, z, twin_z);
    group.field.invert(spare);
    group.field.mul(spare + group.size(), spare, z);
    group.field.mul(z, spare, twin_z);
    group.field.copy(twin_z, spare + group.size());
    make_affine(group);
    twin.make_affine(group);
  }

  coordinates form() const { return is_single() || is_affine_ ? coordinates::affine : coordinates::jacobian; }

  // (2·index + 1)·p.
  const limb* select(size_t index) const {
    return is_single() ? entries_ : select_entry<port>(buffer_, entries_, stride_, count_, index);
  }
  const limb* select_vartime(size_t index) const { return entries_ + index * length(stride_); }

 private:
  bool is_single() const { return Group::preset::is_compact || count_ == 1; }

  // It costs an inversion and five products an entry, and saves five products an addition.
  bool affine_pays(const Group& group, unsigned window, size_t bits) const {
    return bits > (group.field.inversion_cost() / 4 + count_) * length(window);
  }

  // Each entry but the first has the ratio of its Z to the one before. The first has the last one's Z.
  limb* last_z(const Group& group) const { return const_cast<limb*>(entries_) + 2 * group.size(); }

  // From the last entry and its 1/Z, down through the ratios. Then closes the gaps.
  TINYLIMB_ONE_COPY void make_affine(const Group& group) {
    const size_t affine_limbs = 2 * group.size();
    limb* const z = last_z(group);
    limb* entry = const_cast<limb*>(select_vartime(count_ - 1));
    for (;; entry -= stride_) {
      group.rescale(entry, entry, z);
      if (entry == entries_) break;
      group.field.mul(z, z, entry + affine_limbs);
    }
    const limb* from = entry;
    for (size_t i = 0; i < count_; ++i, from = past(from, stride_), entry = past(entry, affine_limbs)) {
      port::copy(entry, from, affine_limbs);
    }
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
  TINYLIMB_ASSERT(r != p && bits != 0 && window != 0);
  const typename Group::frame frame(group.memory);
  odd_multiples<Group> table(group, p, window, bits, r);
  table.finish(group);
  signed_sum<Group> sum(group, r);
  // From the top, so that a short window comes last and saves doublings.
  for (size_t position = bits; position != 0 && !group.memory.watch.cancelled();) {
    const unsigned width = unsigned(smaller(window, position));
    const size_t top = position == bits ? size_t(1) << (width - 1) : 0;
    position = opaque(position - width);
    const operands known = bits - position + 1 < order_bits ? operands::distinct : operands::any;
    // After a doubling the sum is an even multiple, so it is not ± an entry.
    const bool fuses = !Group::preset::is_compact && top == 0 && width > 1 && known == operands::distinct &&
                       table.form() == coordinates::affine;
    for (unsigned i = fuses; top == 0 && i < width; ++i) group.twice(r);
    const size_t index = sum.choose(gather_bits(half, bits, position, width) | top, width);
    const Limb* const entry = table.select(index);
    fuses ? group.twice_and_add(r, entry) : sum.add(entry, table.form(), known);
  }
  sum.finish();
}

// A scalar 0 ≤ k < n as ±(2·half + 1) mod n. It takes over the limbs of k.
template <class Limb>
struct odd_scalar {
  template <class Group>
  TINYLIMB_ONE_COPY odd_scalar(const Group& group, Limb* k)
      : half(k), negated(Group::port::mask_of(Limb(~k[0] & 1))) {
    Limb* const opposite = group.order();
    Group::port::sub(opposite, opposite, k, group.scalar_size());  // n − k, which is odd if k is even
    Group::port::move_masked(k, opposite, group.scalar_size(), negated);
    halve(k, group.scalar_size(), Limb(0));
  }

  const Limb* half;
  mask_for<Limb> negated;
};

// r = k·p for an affine p of order n. Before the last addition the sum is at most about n/2 and an entry
// below n/4, so only that one can meet equal points, as if n were a bit longer.
template <class Group, class Limb>
TINYLIMB_ONE_COPY void multiply_point(const Group& group, Limb* r, const Limb* p, const odd_scalar<Limb>& k) {
  const size_t bits = group.curve.order_bits();
  multiply_odd(group, r, p, k.half, bits, point_window_within(group, best_point_window(bits)), bits + 1);
  group.negate_masked(r, k.negated);
}

}  // namespace detail
}  // namespace tinylimb
