// Products on a chip with no multiplier: shift and add, with a mask in place of the usual jump.
#pragma once

#include "linear.hpp"

// high:low = low·x + high, in 82 cycles. The product enters `low` as its old bits leave. Uses r11.
// clang-format off
#define TINYLIMB_MSP430_SHIFT_AND_ADD                 \
  ".macro tl_shift_and_add high, low, x\n"            \
  "  inv \\low\n"                                     \
  "  rrc \\low\n"                                     \
  "  .rept 16\n"                                      \
  "    subc r11, r11\n" /* all ones for a set bit */  \
  "    and \\x, r11\n"                                \
  "    add r11, \\high\n"                             \
  "    rrc \\high\n"                                  \
  "    rrc \\low\n"                                   \
  "  .endr\n"                                         \
  ".endm\n"
// clang-format on

namespace tinylimb {
namespace detail {

struct msp430_products : msp430_linear {
  static constexpr size_t mul_cutoff_bits = 7 * limb_bits;
  static constexpr size_t sqr_cutoff_bits = 15 * limb_bits;
  static constexpr size_t block_step = 2;
  static constexpr size_t reduce_max_limbs = 64;

  TINYLIMB_MSP430_KERNEL wide mul_word(limb /*r12*/, limb /*r13*/) {
    TINYLIMB_MSP430_PLAIN(TINYLIMB_MSP430_SHIFT_AND_ADD R"(
      mov r13, r14
      clr r13
      tl_shift_and_add r13, r12, r14
      .purgem tl_shift_and_add
      ret
    )");
  }

  // r10 carries from limb to limb. 93 cycles a product.
  TINYLIMB_MSP430_KERNEL limb mul_add_row(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/, limb /*r15*/) {
    TINYLIMB_MSP430_PLAIN(TINYLIMB_MSP430_SHIFT_AND_ADD R"(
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
      .purgem tl_shift_and_add
      tl_return 9
    )");
  }
};

// For the curves' fields.
template <size_t Limbs>
struct msp430_fixed_products {
  using limb = uint16_t;
  using rows = portable<limb, msp430_products>;
  static constexpr size_t scratch_limbs = 0;

  static void mul(limb* r, const limb* a, const limb* b, limb*) { rows::mul(r, a, b, Limbs, nullptr); }
  static void sqr(limb* r, const limb* a, limb*) { rows::sqr(r, a, Limbs, nullptr); }
};

}  // namespace detail
}  // namespace tinylimb
