// The quadratic multiplication policies.
//
// Every multiplication policy has these members. r[0..2n) overlaps no input; time depends on n alone.
//   step<Port>()                lengths that are multiples of this power of two suit it best
//   scratch_limbs<Port>(n)      never shrinks as n grows
//   mul<Port>(r, a, b, n, scratch, watch)
//   sqr<Port>(r, a, n, scratch, watch)
#pragma once

#include "../core/workspace.hpp"

namespace tinylimb {
namespace detail {

struct needs_no_scratch {
  template <class Port>
  static constexpr size_t step() {
    return 1;
  }
  template <class Port>
  static constexpr size_t scratch_limbs(size_t) {
    return 0;
  }
};

// Row by row: the least code.
struct operand_scanning : needs_no_scratch {
  template <class Port, class Limb>
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb*, progress& watch) {
    Port::zero(r, n);
    for (size_t i = 0; i < n; ++i) {
      watch.tick();
      r[n + i] = Port::mul_add_row(r + i, a, n, b[i]);
    }
  }

  template <class Port, class Limb>
  static void sqr(Limb* r, const Limb* a, size_t n, Limb*, progress& watch) {
    Port::zero(r, 2 * n);
    Limb* const carries = past(r, n);  // as in the portable port's sqr
    for (size_t i = 0; i + 1 < n; ++i) {
      watch.tick();
      carries[i] = Port::mul_add_row(r + 2 * i + 1, a + i + 1, n - i - 1, a[i]);
    }
    Port::finish_square(r, a, n);
  }
};

// Grows the product of the low `done` ≥ 1 limbs to that of all n, by rows.
template <class Port, class Limb>
TINYLIMB_NOINLINE void extend_product(Limb* r, const Limb* a, const Limb* b, size_t done, size_t n,
                                      progress& watch) {
  for (size_t i = done; i < n; ++i) {
    watch.tick();
    r[2 * i] = Port::mul_add_row(r + i, a, i, b[i]);
    r[2 * i + 1] = Port::mul_add_row(r + i, b, i + 1, a[i]);
  }
}

// Shifts the finished limb out of a column's four-limb total.
template <class Limb>
TINYLIMB_INLINE Limb take_lowest(Limb* total) {
  const Limb lowest = total[0];
  total[0] = total[1];
  total[1] = total[2];
  total[2] = total[3];
  total[3] = 0;
  return lowest;
}

// Column by column: each limb of the result is written once.
struct product_scanning : needs_no_scratch {
  template <class Port, class Limb>
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb*, progress& watch) {
    columns<Port>(r, a, b, n, false, watch);
  }

  template <class Port, class Limb>
  static void sqr(Limb* r, const Limb* a, size_t n, Limb*, progress& watch) {
    columns<Port>(r, a, a, n, true, watch);
    Port::finish_square(r, a, n);
  }

 private:
  // Sums a[i]·b[j] over all i and j, or only over i < j.
  template <class Port, class Limb>
  static void columns(Limb* r, const Limb* a, const Limb* b, size_t n, bool above_diagonal, progress& watch) {
    Limb total[4] = {0, 0, 0, 0};
    for (size_t column = 0; column < 2 * n; ++column) {
      watch.tick();
      const size_t first = column < n ? 0 : column - n + 1;
      const size_t end = above_diagonal ? (column + 1) / 2 : smaller(column + 1, n);
      if (first < end) Port::mul_add_column(total, a + first, b + (column - first), end - first);
      r[column] = take_lowest(total);
    }
  }
};

// The port's own blocks, in whichever order suits its registers. Only a base for Karatsuba, with the port's
// cutoffs: longer operands are beyond the port's contract.
struct port_blocks {
  template <class Port>
  static constexpr size_t step() {
    return Port::block_step;
  }
  template <class Port>
  static constexpr size_t scratch_limbs(size_t n) {
    return Port::block_scratch_limbs(n);
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch,
                                  progress& watch) {
    watch.tick();
    Port::mul(r, a, b, n, scratch);
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    watch.tick();
    Port::sqr(r, a, n, scratch);
  }
};

}  // namespace detail
}  // namespace tinylimb
