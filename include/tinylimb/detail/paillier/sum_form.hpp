// The form in which a long product mod n² is cheapest. An element is w, of any k limbs, then x < n, and
// stands for x − n·w/R. One reduction, c + q·n = R·u, leaves c/R in that form, as q and u. So a term costs
// 6k² limb products, where splitting it into digits and multiplying those costs 7k². Constant time.
#pragma once

#include "record.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

// From an ordinary number below n·R to its quotient by R, in this form. It adds cross/R to w, where cross is
// ring.base.product() with `carry` on top, and is at most (2R − 1)·n.
template <class Preset, class Limb>
TINYLIMB_NOINLINE void reduce_to_sum_form(const loaded_ring<Preset>& ring, Limb* sum, Limb carry) {
  using port = typename Preset::port;
  const wide_modulus<Preset>& n = ring.base;
  const size_t k = n.size;
  Limb *const w = sum, *const x = sum + k, *const cross = n.product();
  // An n taken from x is an R taken from w, and so an R² taken from cross.
  const mask_for<Limb> wrapped = port::mask_of(n.reduce_into(x, sum));
  ring.set_digit_r_squared(ring.spare);
  port::sub(ring.spare, n.value, ring.spare, k);
  carry = Limb(carry + port::add_limb(cross + k, k, port::add_masked(cross, ring.spare, k, wrapped)));
  port::subtract_once(cross + k, cross + k, carry, n.value, k);
  n.reduce_into(ring.spare, cross);
  n.add(w, w, ring.spare);
}

// From an ordinary number c < n² to c/R.
template <class Preset, class Limb>
void enter_sum_form(const loaded_ring<Preset>& ring, Limb* c) {
  Preset::port::zero(ring.base.product(), ring.element_limbs());
  reduce_to_sum_form(ring, c, Limb(0));
}

// sum = sum·c/R², for an ordinary number c < n², which it destroys. Mod n²,
//   (x − n·w/R)(u − n·q/R) = x·u − n·(x·q + w·u)/R.
template <class Preset, class Limb>
void multiply_in_sum_form(const loaded_ring<Preset>& ring, Limb* sum, Limb* c) {
  using port = typename Preset::port;
  const wide_modulus<Preset>& n = ring.base;
  const size_t k = n.size;
  Limb *const q = c, *const u = c + k, *const x = ring.spare, *const cross = n.product();
  const mask_for<Limb> wrapped = port::mask_of(n.reduce_into(u, c));
  port::copy(x, sum + k, k);
  n.full_mul(cross, sum, u);  // w·u
  n.full_mul(sum, x, q);
  // An n taken from u is an R taken from q, and so an x·R taken from x·q.
  port::sub(q, n.value, x, k);
  port::subtract_once(sum + k, sum + k, port::add_masked(sum + k, q, k, wrapped), n.value, k);
  const Limb carry = port::add(cross, cross, sum, 2 * k);
  n.full_mul(sum, x, u);
  reduce_to_sum_form(ring, sum, carry);
}

// To the ring's two digits, x and −w/R mod n.
template <class Preset, class Limb>
void leave_sum_form(const loaded_ring<Preset>& ring, Limb* sum) {
  const size_t k = ring.base.size;
  ring.base.leave(ring.spare, sum);
  Preset::port::copy(sum, sum + k, k);
  Preset::port::zero(sum + k, k);
  ring.base.sub(sum + k, sum + k, ring.spare);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
