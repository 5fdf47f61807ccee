// A point times one of the language's integers, in a time that depends on the integer's type alone.
#pragma once

#include "../core/integral.hpp"
#include "../ec/multiply.hpp"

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

}  // namespace detail
}  // namespace tinylimb
