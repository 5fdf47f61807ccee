// How the Cortex-M kernels are declared. Each is a naked function under the AAPCS, so it builds alike at
// every optimisation level, with or without a frame pointer. A routine marked "inner" saves no register, and
// only other kernels call it.
#pragma once

#include "../contract.hpp"

#define TINYLIMB_CORTEX_M_KERNEL __attribute__((naked, noinline)) inline

// With the DSP extension comes umaal, which takes one cycle whatever its operands. The M3's long products
// end early on small ones, so it multiplies as the M0 does.
#ifdef __ARM_FEATURE_DSP
#define TINYLIMB_CORTEX_M_UMAAL 1
#else
#define TINYLIMB_CORTEX_M_UMAAL 0
#endif

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

using limb = uint32_t;

// Thumb-2 passes over arrays take four words a turn, and Thumb-1 two.
constexpr int has_thumb_2 = __ARM_ARCH_ISA_THUMB == 2;

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
