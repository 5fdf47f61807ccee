// The field_kernel of 2^255 − 19, which takes over the whole step of the ladder.
#pragma once

#include "fields.hpp"
#include "thumb1_25519.hpp"
#include "umaal_25519.hpp"

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

template <bool IsCompact>
struct field<prime_25519, IsCompact> : no_25519_kernel {
  static constexpr bool present = true, has_step = true;
  static constexpr size_t scratch_limbs = TINYLIMB_CORTEX_M_UMAAL ? 16 : 24;

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    multiply_25519(r, a, b, scratch);
  }
  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb* scratch) { mul(r, a, a, scratch); }
  static TINYLIMB_INLINE void step(limb* state, limb swap, bool with_sum) {
    step_25519(state, swap, with_sum);
  }
};

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
