// Scalar multiplication for public scalars: time and addresses give the scalar away.
//
// A recoding writes k < 2^bits in digits that are zero, or odd and smaller in size than 2^window.
//   Recoding(k, bits, window, marks)   `marks` has room for bits + 1 bits
//   digit(position)                    asked once for each position, from `bits` down to 0
#pragma once

#include "multiply.hpp"

namespace tinylimb {
namespace detail {

// The bits themselves: half of the digits are not zero.
template <class Limb>
class binary_digits {
 public:
  binary_digits(const Limb* k, size_t bits, unsigned, Limb*) : k_(k), bits_(bits) {}
  int digit(size_t position) const { return int(gather_bits(k_, bits_, position, 1)); }

 private:
  const Limb* k_;
  size_t bits_;
};

// The non-adjacent form of width window + 1, in which one digit in window + 2 is not zero. It is found from
// the bottom up. Only the digits' places are kept: a digit is the signed value of its bits of k, made odd.
template <class Limb>
class naf_digits {
 public:
  naf_digits(const Limb* k, size_t bits, unsigned window, Limb* marks)
      : k_(k), marks_(marks), bits_(bits), width_(window + 1) {
    for (size_t i = 0; i <= bits / (8 * sizeof(Limb)); ++i) marks[i] = 0;
    size_t carry = 0;
    for (size_t position = 0; position <= bits; ++position) {
      if (gather_bits(k, bits, position, 1) == carry) continue;
      set_bit(marks, position);
      position += window;
      carry = gather_bits(k, bits, position, 1);
    }
  }

  int digit(size_t position) const {
    if (bit_at(marks_, position) == 0) return 0;
    const int value = int(gather_bits(k_, bits_, position, width_) | 1U);
    return value >> (width_ - 1) != 0 ? value - (1 << width_) : value;
  }

 private:
  const Limb *k_, *marks_;
  size_t bits_;
  unsigned width_;
};

// The mutual opposite form of Okeya, Schmidt-Samoa, Spahn and Takagi: 2k − k bit by bit, in sliding windows.
// As sparse as the non-adjacent form, but found from the top down, with no storage.
template <class Limb>
class mof_digits {
 public:
  mof_digits(const Limb* k, size_t bits, unsigned window, Limb*)
      : k_(k), bits_(bits), width_(window + 1), unread_(bits + 1), place_(0), pending_(0) {}

  int digit(size_t position) {
    if (position < unread_ && difference(position) != 0) {
      pending_ = 0;
      unread_ = position + 1;
      for (unsigned i = 0; i < width_ && unread_ != 0; ++i) pending_ = 2 * pending_ + difference(--unread_);
      for (place_ = unread_; pending_ % 2 == 0; pending_ /= 2) ++place_;
    }
    return position == place_ ? pending_ : 0;
  }

 private:
  int difference(size_t position) const {
    const size_t below = position == 0 ? 0 : gather_bits(k_, bits_, position - 1, 1);
    return int(below) - int(gather_bits(k_, bits_, position, 1));
  }

  const Limb* k_;
  size_t bits_;
  unsigned width_;
  size_t unread_, place_;
  int pending_;
};

// p += q, where q is not the identity. With H = 0 the quick formula gives Z3 = 0 and X3 = r², so equal points
// show afterwards.
template <class Group, class Limb>
TINYLIMB_ONE_COPY void add_vartime(const Group& group, Limb* p, const Limb* q, coordinates form) {
  if (group.identity_mask(p) != 0) return group.assign(p, q, form);
  group.add(p, q, form, operands::distinct);
  if (group.identity_mask(p) == 0 || group.field.zero_mask(p) == 0) return;
  group.assign(p, q, form);
  group.twice(p);
}

// One product k·p of a sum, for k < 2^order_bits and an affine p of order n.
template <class Group, template <class> class Recoding>
class product_term {
 public:
  using limb = typename Group::limb;

  // Overwrites the Jacobian point `spare`.
  product_term(const Group& group, const limb* p, const limb* k, unsigned window, limb* marks, limb* spare)
      : table(group, p, window, group.curve.order_bits(), spare),
        digits_(k, group.curve.order_bits(), window, marks) {}

  // The sum is −total while `negated`, so that an entry is added as it lies.
  void add_digit(const Group& group, limb* total, bool& negated, size_t position) {
    const int digit = digits_.digit(position);
    if (digit == 0) return;
    if (negated != (digit < 0)) group.negate(total);
    negated = digit < 0;
    const limb* const entry = table.select_vartime(size_t(digit < 0 ? -digit : digit) / 2);
    add_vartime(group, total, entry, table.form());
  }

  odd_multiples<Group> table;  // for the caller to finish

 private:
  Recoding<limb> digits_;
};

// r = the sum of the terms, which share their doublings.
template <class Group, class Limb, class Term, size_t Count>
void sum_products_vartime(const Group& group, Limb* r, Term (&terms)[Count]) {
  group.set_identity(r);
  bool started = false, negated = false;
  for (size_t position = group.curve.order_bits() + 1; position-- != 0 && !group.memory.watch.cancelled();) {
    started = started || group.identity_mask(r) == 0;
    if (started) group.twice(r);
    for (Term& term : terms) term.add_digit(group, r, negated, position);
  }
  if (negated) group.negate(r);
}

template <class Preset>
struct recoding_slots {
  TINYLIMB_SLOTS(recoding_slots, limb_of<Preset>, (m), (marks, m + 1));  // where the digits are
  static constexpr size_t needs(ec_sizes s) { return limbs(s.m) + s.table; }
};

template <template <class> class Recoding, unsigned Width>
struct recoded {
  static_assert(Width >= 2 && Width <= 6, "the width must be from 2 to 6");

  // r = k·p.
  template <class Group, class Limb>
  static void multiply(const Group& group, Limb* r, const Limb* p, const Limb* k) {
    const typename Group::frame frame(group.memory);
    const recoding_slots<typename Group::preset> at(group, group.scalar_size());
    product_term<Group, Recoding> terms[] = {
        {group, p, k, point_window_within(group, Width - 1), at.marks, r}};
    terms[0].table.finish(group);
    sum_products_vartime(group, r, terms);
  }
};

}  // namespace detail
}  // namespace tinylimb
