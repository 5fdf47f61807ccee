// The field_kernel and the doubling_kernel of P-256. The compact preset squares by multiplying.
#pragma once

#include "thumb1_p256.hpp"
#include "umaal_p256.hpp"

namespace tinylimb {
namespace detail {
namespace cortex_m_kernels {

template <class Prime, bool IsCompact>
struct field : no_field_kernel {};

template <bool IsCompact>
struct field<prime_p256, IsCompact> : no_field_kernel {
  static constexpr bool present = true, is_montgomery = true, is_canonical = true;
  static constexpr size_t scratch_limbs = TINYLIMB_CORTEX_M_UMAAL ? 16 : 24;

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    p256_multiply<false>(r, a, b, scratch);
  }
  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb* scratch) {
    p256_multiply<!IsCompact>(r, a, a, scratch);
  }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { p256_sum<false>(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { p256_sum<true>(r, a, b); }
};

template <class Field>
struct doubling : no_doubling_kernel {};

template <>
struct doubling<field<prime_p256, false>> {
  static constexpr bool present = true;
  static TINYLIMB_INLINE void twice(limb* point, limb* spare, limb* scratch) {
    p256_twice(point, spare, scratch);
  }
#if TINYLIMB_CORTEX_M_UMAAL
  static TINYLIMB_INLINE void add_affine(limb* point, const limb* q, limb* spare, limb* scratch) {
    p256_add_affine(point, spare, scratch, q);
  }
#endif
};

}  // namespace cortex_m_kernels
}  // namespace detail
}  // namespace tinylimb
