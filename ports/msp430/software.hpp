// Products on a chip with no multiplier: shift and add, with a mask in place of the usual jump.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

TINYLIMB_MSP430_KERNEL inline wide mul_word(limb /*r12*/, limb /*r13*/) {
  __asm__ volatile(
#include "software.inc"
      R"(
    mov r13, r14
    clr r13
    tl_shift_and_add r13, r12, r14
    tl_return
  )" TINYLIMB_MSP430_END);
}

// r10 carries from limb to limb. 93 cycles a product.
TINYLIMB_MSP430_KERNEL inline limb mul_add_row(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/,
                                               limb /*r15*/) {
  __asm__ volatile(
#include "software.inc"
      R"(
    tl_near r12, r13
    tl_save 9
    clr r10
  1:
    mov @r13+, r9
    tl_shift_and_add r10, r9, r15
    add r9, 0(r12)
    adc r10
    incd r12
    dec r14
    jnz 1b
    mov r10, r12
    tl_return 9
  )" TINYLIMB_MSP430_END);
}

// There are none: these lengths suit the portable products on the rows above.
struct blocks {
  static constexpr size_t mul_cutoff_bits = 112;
  static constexpr size_t sqr_cutoff_bits = 240;
  static constexpr size_t block_step = 2;
  static constexpr size_t reduce_max_limbs = 64;
  static constexpr size_t reduce_cutoff_limbs = 16;
};

// For the curves' fields.
template <class Port, size_t Limbs>
struct fixed_products {
  static constexpr size_t scratch_limbs = 0;

  static void mul(limb* r, const limb* a, const limb* b, limb*) { Port::mul(r, a, b, Limbs, nullptr); }
  static void sqr(limb* r, const limb* a, limb*) { Port::sqr(r, a, Limbs, nullptr); }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
