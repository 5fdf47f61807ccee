// Products of ordinary numbers modulo a public m, for a caller with one product to do: Montgomery form would
// cost more to enter and leave than it saves. Constant time.
#pragma once

#include "../mp/divide.hpp"
#include "../mp/shift.hpp"
#include "memory.hpp"

namespace tinylimb::detail {

/// m has 2k limbs and is no power of two. R is 2 to the bits of k limbs, and M is m shifted until R²/2 < M <
/// R². A product's top quarter is folded away, and Barrett's method (HAC 14.42) does the rest with a quotient
/// of k limbs: five products of k limbs, in place of his two of 2k.
class barrett_modulus {
  using port = native_port;
  using limb = port::limb;
  using multiplication = fast::multiplication;

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (k),  //
                   (t, 4 * k),        // the product, as it shrinks; its top quarter then holds the quotient
                   (part, 2 * k),     // a product of k limbs
                   (deeper, multiplication::scratch_limbs<port>(2 * k)));
  };

 public:
  static constexpr size_t arena_limbs(size_t k) { return slots::limbs(k); }

  barrett_modulus() = default;
  barrett_modulus(const limb* m, size_t k)
      : k_(k),
        shift_(2 * k * port::limb_bits - bit_length<port>(m, 2 * k)),
        value_(m, m + 2 * k),
        shifted_(value_),
        negated_(2 * k),
        r_cubed_(2 * k),
        reciprocal_(3 * k + 1) {
    shift_left_masked(shifted_.data(), 2 * k, shift_, port::mask::always);
    port::sub(negated_.data(), negated_.data(), shifted_.data(), 2 * k);
    reciprocal_.back() = 1;
    heap_arena memory(divide_limbs(3 * k + 1, 2 * k));
    divide<port>(reciprocal_.data(), r_cubed_.data(), reciprocal_.data(), 3 * k + 1, shifted_.data(), 2 * k,
                 memory);
    reciprocal_.resize(k);
  }

  const limb* value() const { return value_.data(); }

  /// x = x·y mod m, for x and y below m.
  void multiply(limb* x, const limb* y, heap_arena& memory) const {
    const heap_arena::frame frame(memory);
    const size_t k = k_;
    const slots s(memory, k);
    limb* const q = s.t + 3 * k;
    if (shift_ != 0) shift_left_masked(x, 2 * k, shift_, port::mask::always);
    multiplication::mul<port>(s.t, x, y, 2 * k, s.deeper, memory.watch);

    const limb carry = add_product(s, q, r_cubed_.data(), memory.watch);  // t < R³ + M·R < 3M·R
    port::subtract_once(s.t + k, s.t + k, carry, shifted_.data(), 2 * k);
    port::subtract_once(s.t + k, s.t + k, 0, shifted_.data(), 2 * k);  // t < M·R

    multiplication::mul<port>(s.part, s.t + 2 * k, reciprocal_.data(), k, s.deeper, memory.watch);
    port::add(q, s.t + 2 * k, s.part + k, k);  // t/M − 4 < q ≤ t/M
    add_product(s, q, negated_.data(), memory.watch);
    limb top = s.t[2 * k] - q[0];  // t − q·M is this, and the 2k limbs under it
    for (int excess = 2; excess != 0; --excess) {
      const port::mask is_long = ~port::mask_if_zero(top);
      top += port::add_masked(s.t, negated_.data(), 2 * k, is_long) - bit_of(is_long);
    }
    port::subtract_once(x, s.t, top, shifted_.data(), 2 * k);
    if (shift_ != 0) shift_right_masked(x, 2 * k, shift_, port::mask::always);
  }

 private:
  /// t[0..3k) += a[0..k)·b[0..2k); returns the carry.
  limb add_product(const slots& s, const limb* a, const limb* b, progress& watch) const {
    multiplication::mul<port>(s.part, a, b, k_, s.deeper, watch);
    const limb carry = port::add(s.t, s.t, s.part, 2 * k_);
    multiplication::mul<port>(s.part, a, b + k_, k_, s.deeper, watch);
    port::add_limb(s.part + k_, k_, carry);
    return port::add(s.t + k_, s.t + k_, s.part, 2 * k_);
  }

  size_t k_ = 0, shift_ = 0;
  std::vector<limb> value_, shifted_;  // m and M
  std::vector<limb> negated_;          // R² − M
  std::vector<limb> r_cubed_;          // R³ mod M
  std::vector<limb> reciprocal_;       // ⌊R³/M⌋ − R
};

}  // namespace tinylimb::detail
