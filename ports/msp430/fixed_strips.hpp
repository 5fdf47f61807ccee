// The 16×16 multiplier's products for the curves' fixed lengths: two strips.
#pragma once

#include "strips.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

template <class Port, size_t Limbs>
struct fixed_products {
  using halves = strips<Limbs / 2>;
  static constexpr size_t scratch_limbs = halves::scratch_limbs;

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    halves::mul(r, a, b, Limbs, scratch);
  }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb* scratch) {
    if (Limbs != 10) return halves::sqr(r, a, Limbs, scratch);
    triangle_of_ten(r, a);
    finish_square(r, a, Limbs);
  }

 private:
  // The products above the diagonal. a[0]'s go straight to memory, so that the others fit one window.
  TINYLIMB_MSP430_KERNEL static void triangle_of_ten(limb* /*r12*/, const limb* /*r13*/) {
    __asm__ volatile(
#include "strips.inc"
        R"(
      tl_save 4
      mov #.LRESHI, r15
      clr r4
      mov r4, 0(r12)
      mov r4, 38(r12)
      clrc
      tl_lock
      tl_feed 13, .LMPY
      .irp at, 2, 4, 6, 8, 10, 12, 14, 16, 18
        tl_feed 13, .LOP2
        addc &.LRESLO, r4
        mov r4, \at(r12)
        mov @r15, r4
      .endr
      adc r4
      mov r4, 20(r12)
      sub #18, r13
      add #4, r12

      tl_use_triangle_rows
      .rept 9
        .if .Lturn == 6
          tl_unlock
          tl_lock
        .endif
        .set .Lat, 2 * .Lturn
        tl_row
        .set .Lturn, .Lturn + 1
      .endr
      tl_unlock
      tl_forget_rows
      add #18, r12
      tl_store_window mov
      tl_return 4
    )" TINYLIMB_MSP430_WITH([width] "i"(8)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
