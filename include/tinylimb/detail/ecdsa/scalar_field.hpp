// Arithmetic modulo a curve's order n, in constant time. A signature takes one inversion and a few products,
// so this is made to be small: it goes row by row, and needs no constant but n. R is 2^(size·limb_bits).
#pragma once

#include "../ec/field.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
struct scalar_slots {
  TINYLIMB_SLOTS(scalar_slots, limb_of<Preset>, (m), (order, m), (scratch, 6 * m));
};

template <class Group>
class scalar_field {
 public:
  using port = typename Group::port;
  using limb = typename Group::limb;

  TINYLIMB_ONE_COPY explicit scalar_field(const Group& group) : group_(group), at_(group, size()) {
    port::copy(at_.order, group.order(), size());
  }

  void add(limb* r, const limb* a, const limb* b) const { add_mod<port>(r, a, b, at_.order, size()); }

  // r = a·b/R.
  TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b) const {
    const size_t m = size();
    const limb negated_inverse = port::negated_inverse(at_.order[0]);
    limb* t = at_.scratch;
    limb carry = 0;
    group_.memory.watch.tick();
    port::zero(t, m);
    for (size_t i = 0; i < m; ++i, ++t) {
      t[m] = port::mul_add_row(t, a, m, b[i]);
      carry = port::reduce_row(t, at_.order, m, negated_inverse, carry);
    }
    port::subtract_once(r, t, carry, at_.order, m);
  }

  TINYLIMB_NOINLINE void divide_by_r(limb* r, const limb* a) const {
    limb* const one = at_.scratch + 2 * size();
    set_limb<port>(one, size(), 1);
    mul(r, a, one);
  }

  // x = R/x, so that a product with it is a quotient. x is not 0.
  TINYLIMB_ONE_COPY void make_divisor(limb* x) const {
    divide_by_r(x, x);
    if (Group::preset::is_compact || !inverse::present || !inverse::takes(size()))
      return invert_bit_by_bit(x);
    group_.memory.watch.tick();
    inverse::invert(x, at_.order, size(), at_.scratch);
  }

 private:
  using inverse = best_inverse_kernel<port>;

  TINYLIMB_INLINE size_t size() const { return group_.scalar_size(); }

  // The binary form of Euclid's method, on two rows (a, u) and (b, v) with a ≡ u·x, b ≡ v·x and b odd. Each
  // step shortens a or b by a bit, until a = 0 and b = 1.
  void invert_bit_by_bit(limb* x) const {
    const size_t m = size(), row = 2 * size();
    limb *const a = at_.scratch, *const b = past(a, row), *const taken = past(b, row);
    port::zero(a, 2 * row);
    port::copy(a, x, m);
    a[m] = 1;
    port::copy(b, at_.order, m);
    for (size_t steps = row * port::limb_bits; steps != 0; --steps) {
      group_.memory.watch.tick();
      const auto odd = port::mask_of(limb(a[0] & 1U));
      port::swap_masked(a, b, row, odd & less_mask<port>(a, b, m));
      port::zero(taken, row);
      port::move_masked(taken, b, row, odd);
      subtract_and_halve(a, taken);
      subtract_and_halve(a + m, taken + m);
    }
    port::copy(x, b + m, m);
  }

  TINYLIMB_NOINLINE void subtract_and_halve(limb* x, const limb* y) const {
    sub_mod<port>(x, x, y, at_.order, size());
    port::half_mod(x, x, at_.order, size());
  }

  const Group& group_;
  const scalar_slots<typename Group::preset> at_;
};

}  // namespace detail
}  // namespace tinylimb
