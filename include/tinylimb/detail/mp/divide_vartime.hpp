// Long division that skips leading zeros, and corrects an estimate only when it is wrong.
#pragma once

#include "reciprocal.hpp"

namespace tinylimb {
namespace detail {

// r −= a·x, for n ≥ 0 limbs; returns the limb that is borrowed.
template <class Port, class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR Limb mul_sub_row(Limb* r, const Limb* a, size_t n, Limb x) {
  Limb borrow = 0;
  TINYLIMB_UNROLL
  for (size_t i = 0; i < n; ++i) {
    Limb high = 0, low = 0, word = r[i];
    Port::mul_add_pair(high, low, a[i], x);
    high = Limb(0U - high);
    Port::sub_pair(high, word, Limb(0), low);
    Port::sub_pair(high, word, Limb(0), borrow);
    r[i] = word;
    borrow = Limb(0U - high);
  }
  return borrow;
}

constexpr size_t divide_vartime_limbs(size_t nd) { return nd; }

// Knuth's algorithm D (TAOCP 4.3.1), for nd ≤ na and a d whose top limb is not 0. Leaves the remainder in
// u[0..nd) and the quotient in u[nd..na]. u may be a. Inlined, so that a short constant length unrolls.
template <class Port, class Limb>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void divide_trimmed_vartime(Limb* u, const Limb* a, size_t na,
                                                               const Limb* d, size_t nd, Limb* scratch) {
  TINYLIMB_ASSERT(nd != 0 && nd <= na && d[nd - 1] != 0);
  if (nd == 1) {
    for (size_t i = na; i != 0; --i) u[i] = a[i - 1];
    u[0] = divide_by_limb<Port>(u + 1, u + 1, na, d[0]);
    return;
  }
  const bool is_normal = d[nd - 1] >> (Port::limb_bits - 1) != 0;
  const unsigned shift = is_normal ? 0 : Port::leading_zeros(d[nd - 1]);
  const Limb* const divisor = is_normal ? d : scratch;
  if (is_normal) {
    Port::copy(u, a, na);
    u[na] = 0;
  } else {
    shift_bits_left<Port>(scratch, d, nd, shift);
    u[na] = shift_bits_left<Port>(u, a, na, shift);
  }

  // The top two limbs are dealt with by the estimate.
  const size_t low = larger(nd, 2) - 2;  // or GCC warns of nd = 1, when it does not optimise

  const Limb d1 = divisor[nd - 1], d0 = divisor[low];
  const pair_divisor<Port> leading(d1, d0);
  for (Limb* window = u + (na - nd + 1); window != u;) {
    --window;
    const Limb u2 = window[nd];
    Limb u1 = window[nd - 1], u0 = window[low], q = Limb(Port::mask::always);
    if (u2 == 0 && u1 != d1) {  // 0 or 1, as the first often is
      q = u1 > d1;
      if (q != 0) Port::sub(window, window, divisor, nd);
    } else if (__builtin_expect(u2 == d1 && u1 == d0, 0)) {
      mul_sub_row<Port>(window, divisor, nd, q);
    } else {
      q = leading.divide_vartime(u2, u1, u0);
      Limb borrow = 0;
      if (low > 4) {
        window[low] = 0;
        Port::signed_row(window, divisor, low, q, Port::mask::always);
        borrow = Limb(0U - window[low]);
      } else {
        borrow = mul_sub_row<Port>(window, divisor, low, q);
      }
      window[low] = Limb(u0 - borrow);
      window[nd - 1] = Limb(u1 - (u0 < borrow));
      if (__builtin_expect(u1 == 0, 0) && u0 < borrow) Port::add(window, window, divisor, nd), --q;
    }
    window[nd] = q;
  }
  if (!is_normal) shift_bits_right<Port>(u, nd, shift);
}

// The same, as one copy for all lengths.
template <class Port, class Limb>
TINYLIMB_NOINLINE TINYLIMB_CONSTEXPR void divide_any_vartime(Limb* u, const Limb* a, size_t na, const Limb* d,
                                                             size_t nd, Limb* scratch) {
  divide_trimmed_vartime<Port>(u, a, na, d, nd, scratch);
}

}  // namespace detail
}  // namespace tinylimb
