// Long division, in a time that depends on the two lengths alone: even the divisor's bit length is secret.
#pragma once

#include "../core/workspace.hpp"
#include "reciprocal.hpp"

namespace tinylimb {
namespace detail {

template <class Limb>
struct division_slots {
  TINYLIMB_SLOTS(division_slots, Limb, (nd), (divisor, nd));  // d, shifted until its top bit is set
};

// Knuth's algorithm D (TAOCP 4.3.1). u has na + nd limbs, and the dividend in its first na. Leaves the
// remainder in u[0..nd) and the quotient after it. For d = 0 they are meaningless. Runs on after a
// cancellation.
//
// An estimate is at most 1 too large, and then leaves the remainder just below 0. Adding d back can wait for
// the next row, which then adds (B − q)·d in place of subtracting q·d.
template <class Port, class Limb>
void divide_in_place(Limb* u, size_t na, const Limb* d, size_t nd, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  const division_slots<Limb> slots(memory, nd);
  Limb* const divisor = slots.divisor;

  const size_t width = nd * Port::limb_bits;
  const size_t shift = width - bit_length<Port>(d, nd);
  Port::copy(divisor, d, nd);
  Port::zero(u + na, nd);
  shift_left_secret<Port>(divisor, nd, shift, width);
  memory.watch.tick();
  shift_left_secret<Port>(u, na + nd, shift, width);
  const Limb d1 = divisor[nd - 1], d0 = nd > 1 ? divisor[nd - 2] : 0;
  const pair_divisor<Port> leading(d1, d0);
  const Limb finer = leading.next_reciprocal_limb();

  mask_for<Limb> owes = Port::mask::never;
  for (size_t step = 1; step <= na; ++step) {
    memory.watch.tick();
    // A divisor of more than `step` limbs makes this limb of the quotient 0. Any other has only zeros below
    // its top k, now that it is shifted.
    const size_t k = smaller(step, nd);
    Limb* const top = u + (na + nd - step);

    Limb u1 = top[0], u0 = top[-1];
    Port::add_pair(u1, u0, Limb(d1 & owes), Limb(d0 & owes));
    const Limb q = leading.overestimate(u1, u0, finer);
    Port::signed_row(top - k, divisor + (nd - k), k, Limb((q ^ owes) - owes), ~owes);
    owes = mask_for<Limb>(Port::barrier(*top));
    *top = Limb(q + owes);
  }
  Port::add_masked(u, divisor, nd, owes);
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

// t[0..n) = t[0..n] mod m, for t < m·B with the limb base B. The quotient is one limb, which the highest
// limbs give nearly, so this takes a few passes where long division takes n.
template <class Port, class Limb>
void reduce_one_limb(Limb* t, const Limb* m, size_t n) {
  Limb m_top[2] = {0, 0}, t_top[3] = {0, 0, 0};  // round the highest limb of m that is not zero
  Limb m_below = 0, t_below = 0;
  for (size_t i = 0; i < n; m_below = m[i], t_below = t[i], ++i) {
    const mask_for<Limb> is_here = ~Port::mask_if_zero(m[i]);
    const auto take = [is_here](Limb& kept, Limb word) { kept = Limb(kept ^ ((kept ^ word) & is_here)); };
    take(m_top[0], m_below), take(m_top[1], m[i]);
    take(t_top[0], t_below), take(t_top[1], t[i]), take(t_top[2], t[i + 1]);
  }
  const size_t shift = Port::limb_bits - Port::word_length(m_top[1]);
  shift_left_secret<Port>(m_top, 2, shift, Port::limb_bits);
  shift_left_secret<Port>(t_top, 3, shift, Port::limb_bits);
  const mask_for<Limb> saturated = Port::mask_if_zero(Limb(t_top[2] ^ m_top[1]));
  const Limb q = Limb(limb_divisor<Port>(m_top[1]).divide(t_top[2], t_top[1]) | saturated);  // up to 2 over

  Port::signed_row(t, m, n, q, Port::mask::always);  // the top limb is then 0, −1 or −2
  for (uint8_t fix = 0; fix < 2; ++fix) {
    t[n] = Limb(t[n] + Port::add_masked(t, m, n, ~Port::mask_if_zero(t[n])));
  }
  wipe(m_top, sizeof m_top);
  wipe(t_top, sizeof t_top);
}

}  // namespace detail
}  // namespace tinylimb
