// The MSP430 port, for the 32×32 multiplier, the 16×16 one, or none. See docs/ports/msp430.md.
#pragma once

#include "settings.hpp"

#if TINYLIMB_MSP430_MULTIPLIER == 32
#include "fixed_columns.hpp"
#elif TINYLIMB_MSP430_MULTIPLIER == 16
#include "fixed_strips.hpp"
#else
#include "software.hpp"
#endif

#include "fields.hpp"
#include "inverse.hpp"
#include "rotate.hpp"

namespace tinylimb {
namespace detail {

struct msp430 : msp430_products {
  static constexpr bool has_cache = TINYLIMB_MSP430_CACHE;

  template <unsigned Bits>
  static TINYLIMB_INLINE uint32_t rotate_right(uint32_t x) {
    return msp430_kernels::rotate_right<Bits>(x);
  }

  using inverse_kernel = msp430_inverse<msp430>;
  template <class Prime, bool IsCompact>
  using field_kernel = msp430_field<Prime>;
};

using native_port = msp430;

}  // namespace detail
}  // namespace tinylimb
