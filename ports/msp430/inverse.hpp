// Inversion modulo a curve's primes by divsteps, as mod/divsteps.hpp describes them: fifteen steps to a
// matrix, which the port's rows apply.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

struct inverse_slots {
  TINYLIMB_SLOTS(inverse_slots, limb, (n), (f, n + 1), (g, n + 1),  // in two's complement, from m and x
                 (d, n + 1), (e, n + 1),  // likewise, with d·x ≡ 2^16·f and e·x ≡ 2^16·g
                 (first, n + 2));         // a row's sum
};
static_assert(inverse_slots::limbs(6) <= 36, "from six limbs up, they fit the contract's 6n");

template <class Port>
class inverse {
 public:
  static constexpr bool present = true;
  static constexpr bool takes(size_t n) { return n >= 6 && n <= max_limbs; }

  static TINYLIMB_NOINLINE void invert(limb* x, const limb* m, size_t n, limb* scratch) {
    auto memory = scratch_at(scratch);
    const inverse_slots in(memory, n);
    limb *const f = in.f, *const g = in.g, *const d = in.d, *const e = in.e;
    Port::zero(scratch, size_t(memory.rest - scratch));
    Port::copy(f, m, n);
    Port::copy(g, x, n);
    e[1] = 1;  // a factor of 2^16, for the last row to take out

    inverse state(n, in.first);
    const limb m_inverse = Port::negated_inverse(m[0]);
    limb zeta = 0xffff;                                                          // −δ − 1/2
    for (int left = int(37 * length(n) + 2); left > 0; left -= steps_at_once) {  // over 2.304 steps a bit
      zeta = find_matrix(state.matrix_, f[0], g[0], zeta);
      state.apply(f, g, nullptr, 0);
      state.apply(d, e, m, m_inverse);
    }
    Port::zero(state.second_, n + 2);
    Port::zero(state.matrix_, 4);

    // Now f = ±1. Each round has grown d by less than m, so 128·m makes ±d positive.
    Port::negate_masked(d, n + 1, mask(f[n]));
    d[n] = limb(d[n] + Port::mul_add_row(d, m, n, 128));
    Port::subtract_once(x, d + 1, Port::reduce_row(d, m, n, m_inverse, 0), m, n);
  }

 private:
  using mask = mask_for<limb>;
  static constexpr size_t max_limbs = TINYLIMB_MSP430_MULTIPLIER != 0 ? 24 : 16;
  static constexpr int steps_at_once = 15;
  static constexpr limb bias = 1U << steps_at_once;

  inverse(size_t n, limb* temporary) : n_(n), first_(temporary) {}

  static TINYLIMB_INLINE mask sign_of(limb x) { return ~Port::mask_if_zero(x & 0x8000U); }

  // Takes fifteen steps from the low limbs of f and g, and returns the new ζ. The matrix's entries lie in
  // (−2^15, 2^15]. They are kept negated, which only flips the sign of all four numbers, and stored with the
  // bias added, which makes them fit a limb. 41 cycles a step.
  //   r4–r7  the matrix      r8  set if δ > 0      r9  set if g is even      r10  set unless f and g swap
  TINYLIMB_MSP430_KERNEL static limb find_matrix(limb* /*r12*/, limb /*r13, f*/, limb /*r14, g*/,
                                                 limb /*r15, ζ*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_divstep upper, lower
        mov \upper, r11
        xor r8, r11
        sub r8, r11
        bic r9, r11
        add r11, \lower
        mov \lower, r11
        bic r10, r11
        add r11, \upper
      .endm
      tl_save 4
      push r12
      mov #-1, r4
      clr r5
      clr r6
      mov #-1, r7
      mov #%c[steps], r12
    1:
      bit #1, r14
      subc r9, r9
      mov r15, r10
      rla r10
      subc r10, r10
      mov r10, r8
      inv r8
      bis r9, r10
      tl_divstep r13, r14
      tl_divstep r4, r6
      tl_divstep r5, r7
      xor r10, r15
      inv r15
      dec r15
      rra r14
      rla r4
      rla r5
      dec r12
      jnz 1b
      pop r12
      .irp entry, r4, r5, r6, r7
        add #0x8000, \entry
        mov \entry, 0(r12)
        incd r12
      .endr
      mov r15, r12
      .purgem tl_divstep
      tl_return 4
    )" TINYLIMB_MSP430_WITH([steps] "i"(steps_at_once)));
  }

  // (a, b) = the matrix times (a, b), over 2^15: exactly, or modulo m. The bias has added a + b to both.
  TINYLIMB_NOINLINE void apply(limb* a, limb* b, const limb* m, limb m_inverse) {
    combine(first_, matrix_, a, b, m, m_inverse);
    combine(second_, matrix_ + 2, a, b, m, m_inverse);
    Port::add(a, a, b, n_ + 1);
    Port::sub(b, second_ + 1, a, n_ + 1);
    Port::sub(a, first_ + 1, a, n_ + 1);
  }

  // t[1..n+2) = (factors[0]·a + factors[1]·b)/2^15.
  TINYLIMB_NOINLINE void combine(limb* t, const limb* factors, const limb* a, const limb* b, const limb* m,
                                 limb m_inverse) const {
    const size_t n = n_;
    Port::zero(t, n + 1);
    const limb a_top = limb(Port::mul_add_row(t, a, n + 1, factors[0]) - (factors[0] & sign_of(a[n])));
    const limb b_top = limb(Port::mul_add_row(t, b, n + 1, factors[1]) - (factors[1] & sign_of(b[n])));
    t[n + 1] = limb(a_top + b_top);
    if (m != nullptr) {
      const limb multiple = limb(Port::mul_word(t[0], m_inverse) & (bias - 1U));
      Port::add_limb(t + n, 2, Port::mul_add_row(t, m, n, multiple));
    }
    Port::add(t, t, t, n + 2);
  }

  const size_t n_;
  limb matrix_[4] = {};
  limb* const first_;  // two temporaries of n + 2 limbs; the scratch has room for one
  limb second_[max_limbs + 2] = {};
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
