// Montgomery arithmetic modulo m², done modulo m on two digits: x = x[0..k) + m·x[k..2k), each below m.
// R is that of m. A product costs 5k² limb products in place of 8k², and m² is never needed. Constant time.
#pragma once

#include "../mp/encoding.hpp"
#include "modulus.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
class two_digit_ring {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;
  static constexpr size_t digits = 2;

  static constexpr size_t arena_limbs(size_t k) {
    return wide_modulus<Preset>::arena_limbs(k) + number_slot<Preset>::limbs(k);
  }

  two_digit_ring(const limb* m, size_t k, arena<port>& from)
      : base(m, k, from), spare(number_slot<Preset>(from, k).x), watch(from.watch) {}

  size_t element_limbs() const { return 2 * base.size; }

  // x = x·y/R, from (x0 + m·x1)(y0 + m·y1) = x0·y0 + m·(x1·y0 + x0·y1) mod m².
  void multiply(limb* x, const limb* y) const {
    TINYLIMB_ASSERT(x != y && y != spare);
    const size_t k = base.size;
    base.full_mul(base.product(), x + k, y);
    port::copy(spare, x, k);
    base.full_mul(x, spare, y + k);
    const limb carry = port::add(base.product(), base.product(), x, 2 * k);
    base.full_mul(x, spare, y);
    divide_by_r(x, true, carry);
  }

  // x = x·y/R for a single digit y.
  void multiply_by_digit(limb* x, const limb* y) const {
    base.full_mul(base.product(), x + base.size, y);
    port::copy(spare, x, base.size);
    base.full_mul(x, spare, y);
    divide_by_r(x);
  }

  void square(limb* x) const {
    const size_t k = base.size;
    base.twice(x + k);
    base.full_mul(base.product(), x + k, x);
    port::copy(spare, x, k);
    base.full_sqr(x, spare);
    divide_by_r(x);
  }

  void twice(limb* x) const {
    const size_t k = base.size;
    const limb wrapped = base.add(x, x, x);
    const limb carry = port::add(x + k, x + k, x + k, k);
    x[k] = limb(x[k] | wrapped);
    port::subtract_once(x + k, x + k, carry, base.value, k);
  }

  // x = (x + addend)/R, for any k limbs. Leaves `spare` alone, which may be the addend.
  void add_and_leave(limb* x, const limb* addend) const {
    const size_t k = base.size;
    port::copy(base.product(), x + k, k);
    port::zero(base.product() + k, k);
    set_limb<port>(x + k, k, addend != nullptr ? port::add(x, x, addend, k) : limb(0));
    divide_by_r(x);
  }

  // x = x/R: out of Montgomery form.
  void leave(limb* x) const { add_and_leave(x, nullptr); }

  // From an ordinary number x < m·R of 2k limbs to the digits of x/R.
  void split(limb* x) const {
    port::zero(base.product(), element_limbs());
    divide_by_r(x);
  }

  // The ordinary number that x's digits stand for, in 2k limbs that the next operation overwrites.
  const limb* join(const limb* x) const {
    const size_t k = base.size;
    limb* const number = base.product();
    base.full_mul(number, x + k, base.value);
    port::add_limb(number + k, k, port::add(number, number, x, k));
    return number;
  }

  const wide_modulus<Preset> base;
  limb* const spare;  // k limbs, free between products: each keeps a digit of x there
  progress& watch;

 private:
  // x = (x + m·cross)/R in digits, where x is an ordinary number below m·R, and cross, which is
  // base.product(), is at most (m − 1)²; or, if it `is_sum` of two products, twice that with `carry` on top.
  // If x + q·m = R·u, that is u + m·(cross − q)/R; an m taken from u goes to the second digit.
  TINYLIMB_NOINLINE void divide_by_r(limb* x, bool is_sum = false, limb carry = 0) const {
    const size_t k = base.size;
    limb* const cross = base.product();
    limb* const upper = cross + k;
    const limb u_carry = base.reduce(x);
    const limb borrow = port::sub(cross, cross, x, k);
    const limb wrapped = port::subtract_once(x, x + k, u_carry, base.value, k);
    carry = limb(carry + port::add_limb(upper, k, wrapped));
    if (is_sum) port::subtract_once(upper, upper, carry, base.value, k);
    // Now −R < cross − q < m·R, so the quotient, being whole, lies in [0, 2m).
    const limb negative = port::sub_limb(upper, k, borrow);
    port::subtract_once(x + k, upper, limb(base.reduce(cross) - negative), base.value, k);
  }
};

}  // namespace detail
}  // namespace tinylimb
