// The inverse_kernel: rounds of divsteps.hpp, and the last correction.
#pragma once

#include "divsteps.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

template <class Port>
struct inverse {
  static constexpr bool present = true;
  // At 48 limbs: 127 rounds, after which |d| < 128·m still holds, in 720,000 cycles.
  static constexpr bool takes(size_t n) { return n >= 15 && n <= 48; }

  static TINYLIMB_NOINLINE void invert(uint8_t* x, const uint8_t* m, size_t n, uint8_t* scratch) {
    Port::zero(scratch, sizeof(divstep_column) * length(n + 3));
    divstep_column* const columns = reinterpret_cast<divstep_column*>(scratch) + 1;
    divstep_column* column = columns;
    for (size_t i = 0; i < n; ++i, ++column) {
      column->f = column->m = m[i];
      column->g = x[i];
    }
    columns[1].e = 1;  // a factor of 256, for the last row to take out

    // For 0 ≤ g ≤ f < 2^b, Wuille's safegcd-bounds proves ⌊(45907·b + 30179)/19929⌋ steps. `left` counts
    // sixteenths of a step.
    const uint8_t m_inverse = Port::negated_inverse(m[0]);
    int16_t zeta = -1;
    for (int left = int(295 * length(n) + 25); left >= 16; left -= 16 * divsteps_at_once) {
      zeta = divsteps(columns, zeta, uint8_t(n + 2), m_inverse);
    }

    // Now f = ±1, so the inverse is ±d/256, which 128·m makes positive.
    const auto negative = mask_for<uint8_t>(column[1].f);
    uint8_t* const d = scratch;
    column = columns;
    for (size_t i = 0; i <= n; ++i, ++column) d[i] = column->d;
    Port::negate_masked(d, n + 1, negative);
    d[n] = uint8_t(d[n] + Port::mul_add_row(d, m, n, 128));
    Port::subtract_once(x, d + 1, Port::reduce_row(d, m, n, m_inverse, 0), m, n);
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
