// Karatsuba's method: three products of half the length in place of four.
#pragma once

#include "scanning.hpp"

namespace tinylimb {
namespace detail {

// One level, from a0·b1 + a1·b0 = a0·b0 + a1·b1 − (a0 − a1)(b0 − b1). The differences, unlike sums, fit in
// h limbs; they borrow r until the middle product is done.
struct subtractive {
  static constexpr size_t level_limbs(size_t n) { return n; }  // the middle product

  template <class Port, class Halves, class Limb>
  static TINYLIMB_INLINE void mul(Limb* r, const Limb* a, const Limb* b, size_t h, Limb* scratch,
                                  progress& watch) {
    Limb *const middle = scratch, *const deeper = middle + level_limbs(2 * h);
    const mask_for<Limb> a_sign = Port::abs_diff(r, a, a + h, h);
    const mask_for<Limb> b_sign = Port::abs_diff(r + h, b, b + h, h);
    Halves::template mul<Port>(middle, r, r + h, h, deeper, watch);
    Halves::template mul<Port>(r, a, b, h, deeper, watch);
    Halves::template mul<Port>(r + 2 * h, a + h, b + h, h, deeper, watch);
    Port::karatsuba_combine(r, middle, h, ~(a_sign ^ b_sign));
  }

  template <class Port, class Halves, class Limb>
  static TINYLIMB_INLINE void sqr(Limb* r, const Limb* a, size_t h, Limb* scratch, progress& watch) {
    Limb *const middle = scratch, *const deeper = middle + level_limbs(2 * h);
    Port::abs_diff(r, a, a + h, h);
    Halves::template sqr<Port>(middle, r, h, deeper, watch);
    Halves::template sqr<Port>(r, a, h, deeper, watch);
    Halves::template sqr<Port>(r + 2 * h, a + h, h, deeper, watch);
    Port::karatsuba_combine_square(r, middle, h);
  }
};

// Whether a policy leaves the method to the port, so that the port's kernel for the last levels may replace
// it.
template <class Policy>
struct is_ports_choice : flag<false> {};

// Splits operands longer than the cutoff, to any depth, and gives the rest to Base.
template <class Base, size_t CutoffBits, class Level = subtractive, size_t SquareCutoffBits = CutoffBits>
struct karatsuba {
  template <class Port>
  static constexpr size_t step() {
    return Base::template step<Port>();
  }

  template <class Port>
  static constexpr size_t scratch_limbs(size_t n) {
    return larger(scratch_above<Port>(n, cutoff<Port>(CutoffBits)), square_scratch_limbs<Port>(n));
  }

  template <class Port>
  static constexpr size_t square_scratch_limbs(size_t n) {
    return scratch_above<Port>(n, cutoff<Port>(SquareCutoffBits));
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch,
                                  progress& watch) {
    constexpr size_t longest_base = cutoff<Port>(CutoffBits);
    if (n <= longest_base) return Base::template mul<Port>(r, a, b, n, scratch, watch);
    ends_in_kernel<Port>(n, longest_base) ? by_kernel<Port>(r, a, b, scratch, watch)
                                          : split_mul<Port>(r, a, b, n, scratch, watch);
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    constexpr size_t longest_base = cutoff<Port>(SquareCutoffBits);
    if (n <= longest_base) return Base::template sqr<Port>(r, a, n, scratch, watch);
    ends_in_kernel<Port>(n, longest_base) ? by_kernel<Port>(r, a, a, scratch, watch)
                                          : split_sqr<Port>(r, a, n, scratch, watch);
  }

 private:
  template <class Port>
  static constexpr size_t cutoff(size_t bits) {
    return larger(bits / Port::limb_bits, 2 * step<Port>() - 1);
  }

  // Whether the kernel makes the very splits that are left.
  template <class Port, class Kernel = typename Port::karatsuba_kernel>
  static constexpr bool ends_in_kernel(size_t n, size_t longest_base) {
    return Kernel::present && is_ports_choice<Base>::value && is_same<Level, subtractive>::value &&
           longest_base >= Kernel::width_bits / Port::limb_bits &&
           longest_base < 2 * Kernel::width_bits / Port::limb_bits && n == Kernel::limbs;
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void by_kernel(Limb* r, const Limb* a, const Limb* b, Limb* scratch,
                                        progress& watch) {
    using kernel = typename Port::karatsuba_kernel;
    static_assert(kernel::scratch_limbs <= kernel::limbs + kernel::limbs / 2,
                  "the scratch of two levels serves");
    watch.tick();
    kernel::mul(r, a, b, scratch);
  }

  // Only for the very policy that the port would choose.
  template <class Port, class Limb, class Kernel = typename Port::long_kernel>
  static TINYLIMB_INLINE bool by_long_kernel(Limb* r, const Limb* a, const Limb* b, size_t n,
                                             progress& watch) {
    constexpr bool is_allowed = Kernel::present && is_same<Base, port_blocks>::value &&
                                is_same<Level, subtractive>::value && CutoffBits == Port::mul_cutoff_bits;
    if (!is_allowed || !Kernel::takes(n)) return false;
    watch.tick();
    Kernel::mul(r, a, b, n);
    return true;
  }

  template <class Port>
  static constexpr size_t scratch_above(size_t n, size_t longest_base) {
    return larger(Base::template scratch_limbs<Port>(smaller(n, longest_base)),
                  n <= longest_base ? 0 : Level::level_limbs(n) + scratch_above<Port>(n / 2, longest_base));
  }

  // The half length: a multiple of the base's step.
  template <class Port>
  static size_t half(size_t n) {
    return n / 2 & ~(step<Port>() - 1);
  }

  template <class Port, class Limb>
  static TINYLIMB_NOINLINE void split_mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch,
                                          progress& watch) {
    if (by_long_kernel<Port>(r, a, b, n, watch)) return;
    const size_t h = half<Port>(n);
    Level::template mul<Port, karatsuba>(r, a, b, h, scratch, watch);
    if (2 * h != n) extend_product<Port>(r, a, b, 2 * h, n, watch);
  }

  template <class Port, class Limb>
  static TINYLIMB_NOINLINE void split_sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    if (by_long_kernel<Port>(r, a, a, n, watch)) return;
    const size_t h = half<Port>(n);
    Level::template sqr<Port, karatsuba>(r, a, h, scratch, watch);
    if (2 * h != n) extend_product<Port>(r, a, a, 2 * h, n, watch);
  }
};

}  // namespace detail
}  // namespace tinylimb
