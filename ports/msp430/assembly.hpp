// What all the kernels are written with.
//
// A kernel is a naked function, so no optimisation level can change it. Arguments come in r12 to r15, and a
// fifth on the stack; the result goes in r12; r4 to r10 are the caller's. For the large model's sake a
// kernel calls by tl_call, saves by tl_save and ends by tl_return. Cycle counts are the classic CPU's,
// except for the 32×32 multiplier, where they are CPUXv2's. A `mov` to memory takes one less on CPUX.
//
// Both assemblers take this text if: an index has no brackets, as clang drops `(2*3)(r4)` silently; all ones
// is #-1; and a macro's argument has no spaces. `mov`, `bic` and `bis` keep the carry; `xor` does not.
#pragma once

#include "../contract.hpp"
#include "settings.hpp"

#define TINYLIMB_MSP430_KERNEL __attribute__((naked))

// What follows a kernel's text: the constants that common.inc needs, and any of its own.
// clang-format off
#define TINYLIMB_MSP430_WITH(...)                           \
  : : [multiplier] "i"(TINYLIMB_MSP430_MULTIPLIER_ADDRESS), \
      [margin] "i"(TINYLIMB_MSP430_SUMEXT_MARGIN),          \
      [cpux] "i"(TINYLIMB_MSP430_CPUX),                     \
      [large] "i"(TINYLIMB_MSP430_LARGE_MODEL),             \
      [fram] "i"(TINYLIMB_MSP430_CACHE ? 1 : 0),            \
      [masks] "i"(TINYLIMB_MSP430_MASKS_INTERRUPTS), __VA_ARGS__ : "memory"
// clang-format on
#define TINYLIMB_MSP430_END TINYLIMB_MSP430_WITH("i"(0))

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

using limb = uint16_t;
using wide = uint32_t;

// Wait states, or the classic CPU's slower stores to the 32×32 multiplier, leave room for fewer steps in the
// 500 cycles for which interrupts may be masked.
constexpr bool is_slow_chip =
    TINYLIMB_MSP430_CACHE || (TINYLIMB_MSP430_MULTIPLIER == 32 && !TINYLIMB_MSP430_CPUX);

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
