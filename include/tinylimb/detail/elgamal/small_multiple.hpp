// A point times one of the language's integers, in a time that depends on the integer's type alone.
#pragma once

#include "../core/integral.hpp"
#include "../ec/key_record.hpp"

namespace tinylimb {
namespace detail {

// Any built-in integer, with its width.
struct small_factor {
  static constexpr size_t max_bytes = 8;

  // The caller may promise that |value| < 2^magnitude_bits, which is public and at least 1, to save time.
  template <class Integer>
  explicit small_factor(const Integer& value, uint8_t magnitude_bits = 8 * sizeof(Integer))
      : magnitude(), bits(magnitude_bits) {
    static_assert(is_integral<Integer>::value,
                  "a value is a built-in integer: scale a fraction to a whole number");
    const sign_and_magnitude<Integer> parts(value);
    copy_bytes(magnitude + max_bytes - sizeof value, parts.magnitude, sizeof value);
    negative = parts.negative;
  }
  small_factor(const small_factor&) = delete;
  ~small_factor() { wipe(this, sizeof *this); }

  uint8_t magnitude[max_bytes];  // big-endian
  uint8_t negative;              // 0 or 1
  uint8_t bits;
};

// A window table takes whatever room is left, and is gone before the last point is taken.
template <class Preset>
struct small_multiple_slots {
  static constexpr size_t words = small_factor::max_bytes / sizeof(limb_of<Preset>);
  TINYLIMB_SLOTS(small_multiple_slots, limb_of<Preset>, (w), (half, w));  // of |k|, rounded down
  static constexpr size_t needs(ec_sizes s) { return limbs(words) + point_slots<Preset>::limbs(s.n); }
};

// r = k·p for an affine p of order n. An even |k| is done as (|k| + 1)·p − p.
template <class Group, class Limb>
void multiply_small(const Group& group, Limb* r, const Limb* p, const small_factor& k) {
  using port = typename Group::port;
  using slots = small_multiple_slots<typename Group::preset>;
  TINYLIMB_ASSERT(k.bits <= 8 * small_factor::max_bytes);
  const typename Group::frame frame(group.memory);
  const slots at(group, slots::words);
  load_big_endian<port>(at.half, slots::words, k.magnitude, sizeof k.magnitude);
  const auto even = port::mask_of(Limb(halve(at.half, slots::words, Limb(0)) ^ 1U));
  multiply_odd(group, r, p, at.half, k.bits, point_window_within(group, best_point_window(k.bits)),
               group.curve.order_bits());

  Limb* const less = point_slots<typename Group::preset>(group, group.size()).point;
  group.assign(less, r, coordinates::jacobian);
  group.negate(less);
  group.add(less, p, coordinates::affine, operands::any);  // −(r − p)
  port::move_masked(r, less, 3 * group.size(), even);
  group.negate_masked(r, port::mask_of(k.negative) ^ even);
}

template <class Preset>
struct value_comb_slots {
  TINYLIMB_SLOTS(value_comb_slots, limb_of<Preset>, (n, w), (magnitude, w), (entry, 2 * n),
                 (before, 3 * n));  // the sum, in case the digits are 0
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n, small_multiple_slots<Preset>::words); }
};

// r = 2^d·r + k·G, where d is 0 if the comb has one column and covers k. A longer k goes through the comb a
// piece at a time, from the top.
template <class Group, class Limb>
void walk_value_comb(const Group& group, Limb* r, const value_comb& table, const small_factor& k,
                     operands known) {
  using port = typename Group::port;
  constexpr size_t words = small_multiple_slots<typename Group::preset>::words;
  const typename Group::frame frame(group.memory);
  const value_comb_slots<typename Group::preset> at(group, group.size(), words);
  const comb_geometry comb = table.geometry;
  const size_t count = value_comb::block_entries(comb.teeth), block_bits = comb.columns * length(comb.teeth);
  load_big_endian<port>(at.magnitude, words, k.magnitude, sizeof k.magnitude);
  group.negate_masked(r, port::mask_of(k.negative));

  size_t piece = 0;
  while (piece + comb.exponent_bits() < k.bits) piece = opaque(piece + comb.exponent_bits());
  for (size_t position = piece + comb.columns - 1;; group.twice(r)) {
    point_entries block = table.entries;
    const size_t end = position < piece + comb.columns ? smaller(k.bits, piece + comb.exponent_bits()) : 0;
    for (size_t first = position; first < end; first += block_bits, block.skip(group.curve, count)) {
      const size_t digits = gather_bits(at.magnitude, end, first, comb.teeth, comb.columns);
      const auto is_zero = port::mask_if_zero(Limb(digits));
      load_point_entry(group, at.entry, block, count, digits - 1 + (Limb(is_zero) & 1U));
      group.assign(at.before, r, coordinates::jacobian);
      group.add(r, at.entry, coordinates::affine, known);
      port::move_masked(r, at.before, 3 * group.size(), is_zero);
    }
    if (position == 0) break;
    if (position-- == piece) piece -= comb.exponent_bits();
  }
  group.negate_masked(r, port::mask_of(k.negative));
}

template <class Preset>
struct plaintext_slots {
  static constexpr size_t with_table(ec_sizes s) {
    return point_slots<Preset>::limbs(s.n) + value_comb_slots<Preset>::needs(s);
  }
  static constexpr size_t needs(ec_sizes s) {
    return larger(with_table(s), point_slots<Preset>::limbs(s.n) + base_slots<Preset>::limbs(s.n) +
                                     small_multiple_slots<Preset>::needs(s));
  }
};

// Whether add_plaintext works on the point itself, and takes only value_comb_slots.
inline bool adds_in_place(const value_comb& table, uint8_t bits) {
  return table.geometry.columns == 1 && bits <= table.geometry.exponent_bits();
}

// s += k·G, from the key's table if it has one. Whether s is the identity may become public. With `distinct`
// the caller vouches that s is a random point; should it meet a small multiple of G, it ends as the identity.
template <class Group, class Limb, class Record>
void add_plaintext(const Group& group, Limb* s, const small_factor& k, const Record& key, operands known) {
  if (key.has_value_table() && adds_in_place(key.value_table(), k.bits))
    return walk_value_comb(group, s, key.value_table(), k, known);
  const typename Group::frame frame(group.memory);
  Limb* const product = point_slots<typename Group::preset>(group, group.size()).point;
  if (key.has_value_table()) {
    group.set_identity(product);
    walk_value_comb(group, product, key.value_table(), k, operands::any);
  } else {
    Limb* const g = base_slots<typename Group::preset>(group, group.size()).base;
    group.load_generator(g);
    multiply_small(group, product, g, k);
  }
  group.add_public(product, s);
  group.assign(s, product, coordinates::jacobian);
}

}  // namespace detail
}  // namespace tinylimb
