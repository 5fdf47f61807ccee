// Long division, in a time that depends on the two lengths alone: even the divisor's bit length is secret.
#pragma once

#include "../core/workspace.hpp"
#include "shift.hpp"

namespace tinylimb {
namespace detail {

// Divides two limbs by one whose top bit is set, through its reciprocal (Möller and Granlund), since no
// divide instruction takes constant time.
template <class Port>
class limb_divisor {
  using limb = typename Port::limb;
  using wide = typename Port::wide;
  using mask = typename Port::mask;

 public:
  // The reciprocal is (B² − 1)/d − B for the limb base B, found a bit at a time.
  explicit limb_divisor(limb d) : d_(d), reciprocal_(0) {
    limb rest = limb(~d);
    for (unsigned i = 0; i < Port::limb_bits; ++i) {
      const mask spilled = Port::mask_of(limb(rest >> (Port::limb_bits - 1)));
      rest = limb(rest << 1 | 1);
      const mask fits = spilled | ~less(rest, d);
      rest = limb(rest - (d & fits));
      reciprocal_ = limb(reciprocal_ << 1 | bit_of(fits));
    }
  }

  // Returns (rest·B + low)/d for rest < d, and leaves the remainder in rest.
  limb divide(limb& rest, limb low) const {
    const wide estimate = wide(Port::mul_word(reciprocal_, rest) + low);
    const limb q = limb(Port::high(estimate) + rest + 1U);
    rest = limb(low - limb(Port::mul_word(q, d_)));
    const mask too_large = less(limb(estimate), rest);
    rest = limb(rest + (d_ & too_large));
    const mask too_small = ~less(rest, d_);
    rest = limb(rest - (d_ & too_small));
    return limb(q + too_large - too_small);
  }

 private:
  static mask less(limb a, limb b) { return less_mask<Port>(&a, &b, 1); }

  limb d_;
  limb reciprocal_;
};

template <class Limb>
struct division_slots {
  TINYLIMB_SLOTS(division_slots, Limb, (nd), (divisor, nd),  // d, shifted until its top bit is set
                 (negated, nd));  // R − divisor, which lets the port's row, which adds, subtract
};

// Knuth's algorithm D (TAOCP 4.3.1). u has na + nd limbs, and the dividend in its first na. Leaves the
// remainder in u[0..nd) and the quotient after it. For d = 0 they are meaningless. Runs on after a
// cancellation.
template <class Port, class Limb>
void divide_in_place(Limb* u, size_t na, const Limb* d, size_t nd, arena<Port>& memory) {
  using wide = typename Port::wide;
  const typename arena<Port>::frame frame(memory);
  const division_slots<Limb> slots(memory, nd);
  Limb *const divisor = slots.divisor, *const negated = slots.negated;

  const size_t width = nd * Port::limb_bits;
  const size_t shift = width - bit_length<Port>(d, nd);
  Port::copy(divisor, d, nd);
  Port::zero(u + na, nd);
  shift_left_secret<Port>(divisor, nd, shift, width);
  memory.watch.tick();
  shift_left_secret<Port>(u, na + nd, shift, width);
  Port::copy(negated, divisor, nd);
  Port::negate_masked(negated, nd, Port::mask::always);

  const limb_divisor<Port> leading(divisor[nd - 1]);
  for (Limb* window = u + na; window != u;) {
    memory.watch.tick();
    --window;
    Limb rest = window[nd];
    const mask_for<Limb> saturated = Port::mask_if_zero(Limb(rest ^ divisor[nd - 1]));
    Limb q = Limb(leading.divide(rest, window[nd - 1]) | saturated);  // at most 2 too large
    wide top = wide(wide(window[nd]) + Port::mul_add_row(window, negated, nd, q) - q);
    for (uint8_t fix = 0; fix < 2; ++fix) {
      const auto negative = mask_for<Limb>(Port::barrier(Port::high(top)));  // top is above −3
      top = wide(top + Port::add_masked(window, divisor, nd, negative));
      q = Limb(q + negative);
    }
    window[nd] = q;
  }
  shift_right_secret<Port>(u, nd, shift, width);
}

template <class Limb>
struct dividend_slots {
  TINYLIMB_SLOTS(dividend_slots, Limb, (na, nd), (u, na + nd));  // as divide_in_place wants it
};

constexpr size_t divide_limbs(size_t na, size_t nd) {
  return dividend_slots<uint8_t>::limbs(na, nd) + division_slots<uint8_t>::limbs(nd);
}

// quotient[0..na) = a / d and remainder[0..nd) = a mod d. Either may be null, or be one of the inputs.
template <class Port>
void divide(typename Port::limb* quotient, typename Port::limb* remainder, const typename Port::limb* a,
            size_t na, const typename Port::limb* d, size_t nd, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  typename Port::limb* const u = dividend_slots<typename Port::limb>(memory, na, nd).u;
  Port::copy(u, a, na);
  divide_in_place<Port>(u, na, d, nd, memory);
  if (remainder != nullptr) Port::copy(remainder, u, nd);
  if (quotient != nullptr) Port::copy(quotient, u + nd, na);
}

}  // namespace detail
}  // namespace tinylimb
