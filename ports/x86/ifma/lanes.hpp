// Montgomery products for eight jobs, one in each lane: a vector is one digit of them all.
//
// Products are sums of columns, which pass no carries until a reduction and may go negative. They are made in
// bands: ten digits of one factor and ten columns stay in registers, while the other factor streams past.
#pragma once

#include "digits.hpp"

namespace tinylimb {
namespace detail {

struct x86_lanes : x86_vector {
  static constexpr size_t most_jobs = lanes, spare_residues = 2, band = 10;

  static constexpr size_t digits_for(size_t k) { return (64 * k + 3 + 519) / 520 * band; }

  // For moduli of k limbs; 0 if they are too long.
  static constexpr size_t limbs_for(size_t k, size_t parts, size_t /*jobs*/) {
    return k * parts <= 128 ? digits_for(k) * parts * lanes : 0;
  }
  static constexpr size_t stride_for(size_t /*parts*/, size_t /*jobs*/) { return lanes; }
  static constexpr size_t part_step_for(size_t k, size_t /*jobs*/) { return digits_for(k) * lanes; }

  // r = a·b/R; r may be a or b.
  template <size_t Parts>
  TINYLIMB_LANES static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, x86_factor kind,
                                                   const x86_residues& ring) {
    const size_t n = ring.digits;
    const vector *const x = vectors(a), *const y = vectors(b);
    vector *const low = vectors(ring.spare), *const cross = low + 2 * n;
    clear(low, 2 * Parts * n);
    kind == x86_factor::same ? square(low, x, n) : add_product(low, x, y, n);
    if (Parts == 2) add_product(cross, x + n, y, n);
    if (Parts == 2 && kind == x86_factor::any) add_product(cross, x, y + n, n);
    reduce(vectors(r), low, ring);
    if (Parts == 1) return;
    const vector twice = all(kind == x86_factor::same ? 1 : 0);
    for (size_t i = 0; i < n; ++i) {
      cross[i] = (cross[i] << twice) - low[i];
      cross[n + i] <<= twice;
    }
    reduce(vectors(r) + n, cross, ring);
  }

  // r = for each job, its entry of the `count` in `table`.
  static void select(limb* r, const limb* table, size_t count, const limb* index, const x86_residues& ring) {
    for (size_t at = 0; at < ring.limbs; at += band * lanes)
      lookup<band>(r + at, table + at, ring.limbs, count, index);
  }

  // ---- Lengths are whole bands.

  TINYLIMB_LANES static TINYLIMB_INLINE void clear(vector* t, size_t n) {
    const vector zero = hidden(vector{});  // or this becomes a call
    for (const vector* const end = t + n; t != end; t += band) {
      TINYLIMB_UNROLLED(i, band) t[i] = zero;
    }
  }

  // t[0..2n) += a·b.
  TINYLIMB_LANES static TINYLIMB_NOINLINE void add_product(vector* t, const vector* a, const vector* b,
                                                           size_t n) {
    for (size_t first = 0; first < n; first += band, t += band) {
      registers held;
      held.load(a + first, t);
      for (size_t j = 0; j < n; j += band) held.pass<false>(b + j, t + j);
      held.store(t + n);
    }
  }

  // With t[0..2n) + q·m = R·u: r = u, and t[0..n) = q. u must fit n digits, and so t > −R.
  TINYLIMB_LANES static TINYLIMB_NOINLINE void reduce(vector* r, vector* t, const x86_residues& ring) {
    const size_t n = ring.digits;
    const vector* const m = vectors(ring.m);
    vector carry = {};
    for (const vector* const end = t + n; t != end; t += band) {
      registers held;
      TINYLIMB_UNROLLED(i, band) held.column[i] = t[i];
      TINYLIMB_UNROLLED(j, band) {
        const vector lowest = held.column[j] + carry;
        const vector q = t[j] = held.digit[j] = add_low(vector{}, lowest, *vectors(ring.inverse));
        carry = carry_of(lowest + digit_mask);  // as after adding q·m, which rounds it up
        held.column[j] = t[band + j];
        TINYLIMB_UNROLLED(i, band) {
          if (i != 0) held.column[(i + j) % band] = add_low(held.column[(i + j) % band], q, m[i]);
          held.column[(i + j + 1) % band] = add_high(held.column[(i + j + 1) % band], q, m[i]);
        }
      }
      for (size_t j = band; j < n; j += band) held.pass<false>(m + j, t + j);
      held.store(t + n);
    }
    for (size_t i = 0; i < n; ++i) {
      const vector column = t[i] + carry;
      carry = carry_of(column);
      r[i] = column & digit_mask;
    }
  }

 private:
  // The columns form a ring: one that is finished makes way for the one ten places up.
  struct registers {
    vector digit[band], column[band];

    TINYLIMB_LANES TINYLIMB_INLINE void load(const vector* a, const vector* t) {
      TINYLIMB_UNROLLED(i, band) digit[i] = a[i], column[i] = t[i];
    }

    TINYLIMB_LANES TINYLIMB_INLINE void store(vector* t) const {
      TINYLIMB_UNROLLED(i, band) t[i] = column[i];
    }

    // Adds digit·b[0..band) to the columns, which move from t to t + band. A Triangle takes only i < j.
    template <bool Triangle>
    TINYLIMB_LANES TINYLIMB_INLINE void pass(const vector* b, vector* t) {
      TINYLIMB_UNROLLED(j, band) {
        const vector factor = b[j];
        TINYLIMB_UNROLLED(i, band) {
          if (!Triangle || i < j) column[(i + j) % band] = add_low(column[(i + j) % band], digit[i], factor);
        }
        t[j] = column[j];
        column[j] = t[band + j];
        TINYLIMB_UNROLLED(i, band) {
          if (!Triangle || i < j)
            column[(i + j + 1) % band] = add_high(column[(i + j + 1) % band], digit[i], factor);
        }
      }
    }
  };

  // t[0..2n), which is zero, = a²: twice the products above the diagonal, and the diagonal.
  TINYLIMB_LANES static TINYLIMB_NOINLINE void square(vector* t, const vector* a, size_t n) {
    for (size_t first = 0; first < n; first += band) {
      registers held;
      held.load(a + first, t + 2 * first);
      held.pass<true>(a + first, t + 2 * first);
      for (size_t j = first + band; j < n; j += band) held.pass<false>(a + j, t + first + j);
      held.store(t + first + n);
    }
    for (size_t i = 0; i < n; ++i, t += 2) {
      t[0] = add_low(t[0] + t[0], a[i], a[i]);
      t[1] = add_high(t[1] + t[1], a[i], a[i]);
    }
  }
};

}  // namespace detail
}  // namespace tinylimb
