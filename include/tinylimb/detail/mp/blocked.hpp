// Multiplication policies that work on a few limbs at a time, the orders that save loads and stores on a
// machine with many registers. scanning.hpp has the contract. These call the port for each row or column; a
// port that keeps the limbs in registers has a kernel, which tiles.hpp puts first.
#pragma once

#include "tiles.hpp"

namespace tinylimb {
namespace detail {

// Gura's hybrid: product scanning over blocks, operand scanning within each product of two blocks.
template <size_t BlockBits>
struct hybrid_order {
  template <class Port>
  using kernel = typename Port::hybrid_kernel;

  // The accumulator: a product of blocks, and two limbs for the carries of a column of them.
  template <class Port>
  static constexpr size_t scratch_limbs(size_t) {
    return 2 * limbs_for_bits<Port>(BlockBits) + 2;
  }

  template <class Port, class Limb>
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch, progress& watch) {
    block_columns<Port>(r, a, b, n, false, scratch, watch);
  }

  template <class Port, class Limb>
  static void sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    block_columns<Port>(r, a, a, n, true, scratch, watch);
    Port::finish_square(r, a, n);
  }

 private:
  // Sums a[i]·b[j] over all i and j, or only over i < j.
  template <class Port, class Limb>
  static void block_columns(Limb* r, const Limb* a, const Limb* b, size_t n, bool above_diagonal, Limb* total,
                            progress& watch) {
    constexpr size_t d = limbs_for_bits<Port>(BlockBits), size = scratch_limbs<Port>(0);
    Port::zero(total, size);
    size_t first = 0;
    for (size_t column = 0; column < 2 * n; column += d) {
      if (column - first >= n) first += d;
      for (size_t i = first; i <= column && i < n; i += d) {
        const size_t j = column - i;
        watch.tick();
        if (!above_diagonal || i < j) {
          add_block<Port>(total, a + i, smaller(d, n - i), b + j, smaller(d, n - j));
        } else if (i == j) {
          add_triangle<Port>(total, a + i, smaller(d, n - i));
        }
      }
      Port::copy(r + column, total, smaller(d, 2 * n - column));
      Port::copy(total, total + d, size - d);
      Port::zero(total + size - d, d);
    }
  }

  template <class Port, class Limb>
  static void add_block(Limb* total, const Limb* a, size_t na, const Limb* b, size_t nb) {
    using wide = typename Port::wide;
    Limb carry = 0;
    for (size_t row = 0; row < nb; ++row) {
      const Limb row_carry = Port::mul_add_row(total + row, a, na, b[row]);
      const wide top = wide(wide(row_carry) + total[na + row] + carry);
      total[na + row] = Limb(top);
      carry = Port::barrier(Port::high(top));
    }
    Port::add_limb(total + na + nb, scratch_limbs<Port>(0) - na - nb, carry);
  }

  template <class Port, class Limb>
  static void add_triangle(Limb* total, const Limb* a, size_t na) {
    for (size_t row = 1; row < na; ++row) {
      const Limb row_carry = Port::mul_add_row(total + row, a, row, a[row]);
      Port::add_limb(total + 2 * row, scratch_limbs<Port>(0) - 2 * row, row_carry);
    }
  }
};

// Hutter and Wenger's operand caching. The products form a square, which is peeled into L-shaped bands as
// wide as the cache, from the innermost out. Along one arm of a band the same limbs of a serve every
// column, and along the other the same limbs of b.
template <size_t CacheBits>
struct caching_order : needs_no_scratch {
  template <class Port>
  using kernel = typename Port::caching_kernel;

  template <class Port, class Limb>
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb*, progress& watch) {
    bands<Port>(r, a, b, n, false, watch);
  }

  template <class Port, class Limb>
  static void sqr(Limb* r, const Limb* a, size_t n, Limb*, progress& watch) {
    bands<Port>(r, a, a, n, true, watch);
    Port::finish_square(r, a, n);
  }

 private:
  // After the band that starts at a[s], r[s..2n − s) holds a[s..n)·b[0..n − s).
  template <class Port, class Limb>
  static void bands(Limb* r, const Limb* a, const Limb* b, size_t n, bool above_diagonal, progress& watch) {
    using wide = typename Port::wide;
    constexpr size_t cached = limbs_for_bits<Port>(CacheBits);
    Port::zero(r, 2 * n);
    size_t s = 0;
    while (s < (above_diagonal ? n / 2 : n)) s += cached;
    while (s != 0) {
      s -= cached;
      Limb total[4] = {0, 0, 0, 0}, carry = 0;
      for (size_t column = s; column < 2 * n - s; ++column) {
        watch.tick();
        const size_t first = column < n ? s : s + column - n + 1;
        const size_t end =
            smaller(first + cached, above_diagonal ? (column + 1) / 2 : smaller(column + 1, n));
        if (first < end) Port::mul_add_column(total, a + first, b + (column - first), end - first);
        const wide sum = wide(wide(take_lowest(total)) + r[column] + carry);
        r[column] = Limb(sum);
        carry = Port::barrier(Port::high(sum));
      }
    }
  }
};

// With no registers to fill, wide blocks make the fewest calls.
constexpr size_t width_in_memory(size_t bits) { return bits != 0 ? bits : 256; }

template <size_t BlockBits>
struct hybrid : tiled<hybrid_order<width_in_memory(BlockBits)>, BlockBits> {};
template <size_t CacheBits>
struct operand_caching : tiled<caching_order<width_in_memory(CacheBits)>, CacheBits> {};

}  // namespace detail
}  // namespace tinylimb
