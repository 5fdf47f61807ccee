// The p256_batch_kernel: sixteen elements of P-256's field at a time, as two sets of five vectors, which hide
// each other's latency. R is 2^260, and values are below 2p.
#pragma once

#include "../points.hpp"
#include "vector.hpp"

#define TINYLIMB_EACH_SET(set) TINYLIMB_UNROLLED(set, 2)

namespace tinylimb {
namespace detail {

template <class Port>  // a template, so that only its users compile it
class x86_p256_lanes : x86_vector {
  static constexpr size_t n = 5;

 public:
  static constexpr bool present = true;
  static constexpr size_t items = 2 * lanes, limbs = n * items;
  static bool runs_on_this_cpu() { return x86_cpu::has_ifma(); }
  using guard = x86_steady_timing;
  using points = x86_formulas<x86_p256_lanes>;

  // Four bits up, into the larger R.
  TINYLIMB_LANES static TINYLIMB_NOINLINE void load(limb* r, const limb* x, size_t stride) {
    for (size_t item = 0; item < items; ++item, x += stride) {
      TINYLIMB_UNROLLED(i, 4) r[place_of(item) + i * lanes] = x[i];
    }
    TINYLIMB_EACH_SET(set) {
      vector* const v = vectors(r) + set * n;
      vector t[] = {v[0] << 4 & digit_mask, (v[0] >> 48 | v[1] << 16) & digit_mask,
                    (v[1] >> 36 | v[2] << 28) & digit_mask, (v[2] >> 24 | v[3] << 40) & digit_mask,
                    v[3] >> 12};
      fold(v, t);
    }
  }

  // By a product with 1, or with 2^256. That leaves less than 2p.
  TINYLIMB_LANES static TINYLIMB_NOINLINE void store(limb* x, size_t stride, const limb* a, bool as_plain) {
    alignas(64) limb scaled[limbs] = {};
    TINYLIMB_EACH_SET(set) vectors(scaled)[set * n + (as_plain ? 0 : 4)] = all(as_plain ? 1 : limb(1) << 48);
    mul(scaled, scaled, a);
    TINYLIMB_EACH_SET(set) {
      vector *const v = vectors(scaled) + set * n, less[n];
      TINYLIMB_UNROLLED(i, n) less[i] = v[i] - p(i);
      carry(less, less);
      const vector is_reduced = hidden(0 - (less[4] >> 63));
      TINYLIMB_UNROLLED(i, n) v[i] = less[i] ^ ((less[i] ^ v[i]) & is_reduced);
      TINYLIMB_UNROLLED(i, 4) v[i] = v[i] >> 12 * i | v[i + 1] << (digit_bits - 12 * i);
    }
    for (size_t item = 0; item < items; ++item, x += stride) {
      TINYLIMB_UNROLLED(i, 4) x[i] = scaled[place_of(item) + i * lanes];
    }
    TINYLIMB_UNROLLED(i, 2 * n) static_cast<volatile vector*>(vectors(scaled))[i] = vector{};
  }

  TINYLIMB_LANES static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, limb* = nullptr) {
    vector t[2][2 * n] = {};
    TINYLIMB_EACH_SET(set) {
      const vector *const x = vectors(a) + set * n, *const y = vectors(b) + set * n;
      TINYLIMB_UNROLLED(i, n) TINYLIMB_UNROLLED(j, n) add_product(t[set] + i + j, x[i], y[j]);
    }
    reduce(vectors(r), t);
  }

  TINYLIMB_LANES static TINYLIMB_NOINLINE void sqr(limb* r, const limb* a, limb* = nullptr) {
    vector t[2][2 * n] = {};
    TINYLIMB_EACH_SET(set) {
      const vector* const x = vectors(a) + set * n;
      TINYLIMB_UNROLLED(i, n) TINYLIMB_UNROLLED(j, n) {
        if (j < i) add_product(t[set] + i + j, x[i], x[j]);
      }
      TINYLIMB_UNROLLED(i, 2 * n) t[set][i] += t[set][i];
      TINYLIMB_UNROLLED(i, n) add_product(t[set] + 2 * i, x[i], x[i]);
    }
    reduce(vectors(r), t);
  }

  TINYLIMB_LANES static TINYLIMB_NOINLINE void add(limb* r, const limb* a, const limb* b) {
    vector t[2 * n];
    TINYLIMB_UNROLLED(i, 2 * n) t[i] = vectors(a)[i] + vectors(b)[i];
    TINYLIMB_EACH_SET(set) fold(vectors(r) + set * n, t + set * n);
  }

  TINYLIMB_LANES static TINYLIMB_NOINLINE void sub(limb* r, const limb* a, const limb* b) {
    vector t[2 * n];
    TINYLIMB_UNROLLED(i, 2 * n) t[i] = vectors(a)[i] - vectors(b)[i] + 4 * p(i % n);
    TINYLIMB_EACH_SET(set) fold(vectors(r) + set * n, t + set * n);
  }

  // An odd a takes p first.
  TINYLIMB_LANES static TINYLIMB_NOINLINE void half(limb* r, const limb* a) {
    TINYLIMB_EACH_SET(set) {
      const vector *const x = vectors(a) + set * n, odd = 0 - (x[0] & 1);
      vector t[n];
      TINYLIMB_UNROLLED(i, n) t[i] = x[i] + (odd & p(i));
      TINYLIMB_UNROLLED(i, n - 1) t[i] = (t[i] >> 1) + ((t[i + 1] & 1) << (digit_bits - 1));
      t[n - 1] >>= 1;
      carry(vectors(r) + set * n, t);
    }
  }

  TINYLIMB_LANES static TINYLIMB_NOINLINE void move_masked(limb* r, const limb* a, uint32_t chosen) {
    TINYLIMB_EACH_SET(set) {
      const vector mask = hidden(0 - (all(chosen >> set * lanes) >> lane_numbers() & 1));
      vector* const x = vectors(r) + set * n;
      TINYLIMB_UNROLLED(i, n) x[i] ^= (x[i] ^ vectors(a)[set * n + i]) & mask;
    }
  }

  static void select(limb* r, const limb* table, size_t entry_limbs, size_t count, const limb* index) {
    TINYLIMB_EACH_SET(set)
    lookup<n>(r + set * n * lanes, table + set * n * lanes, entry_limbs, count, index + set * lanes);
  }

  TINYLIMB_LANES static uint32_t zeros(const limb* a) {
    uint32_t others = 0;
    TINYLIMB_EACH_SET(set) {
      vector from_zero = {}, from_p = {};
      TINYLIMB_UNROLLED(i, n) from_zero |= vectors(a)[set * n + i], from_p |= vectors(a)[set * n + i] ^ p(i);
      others |= (above(from_zero, vector{}) & above(from_p, vector{})) << set * lanes;
    }
    return others ^ 0xffffU;
  }

 private:
  static constexpr size_t place_of(size_t item) { return item / lanes * n * lanes + item % lanes; }

  // The digits of p = 2^256 − 2^224 + 2^192 + 2^96 − 1.
  static constexpr limb p(size_t i) {
    return i == 0   ? limb(digit_mask)
           : i == 1 ? 0xfffffffffff
           : i == 2 ? 0
           : i == 3 ? 0x1000000000
                    : 0xffffffff0000;
  }

  TINYLIMB_LANES static TINYLIMB_INLINE void add_product(vector* t, vector a, vector b) {
    t[0] = add_low(t[0], a, b);
    t[1] = add_high(t[1], a, b);
  }

  TINYLIMB_LANES static TINYLIMB_INLINE void carry(vector* r, vector* t) {
    TINYLIMB_UNROLLED(i, n - 1) t[i + 1] += carry_of(t[i]), r[i] = t[i] & digit_mask;
    r[n - 1] = t[n - 1];
  }

  // Takes p away once for each 2^256 in the top column. The lower ones may be negative only if it has one.
  TINYLIMB_LANES static TINYLIMB_INLINE void fold(vector* r, vector* t) {
    const vector excess = t[4] >> 48;
    t[0] += excess;
    t[1] -= excess << 44;
    t[3] -= excess << 36;
    t[4] -= (excess << 48) - (excess << 16);
    carry(r, t);
  }

  // −1/p is 1, so a column is its own quotient digit. p's two lowest digits are 2^96 − 1: they cancel it.
  TINYLIMB_LANES static TINYLIMB_INLINE void reduce(vector* r, vector (&t)[2][2 * n]) {
    TINYLIMB_UNROLLED(i, n) TINYLIMB_EACH_SET(set) {
      vector* const column = t[set] + i;
      column[1] += column[0] >> digit_bits;
      add_product(column + 1, column[0], all(p(1) + 1));
      add_product(column + 3, column[0], all(p(3)));
      add_product(column + 4, column[0], all(p(4)));
    }
    TINYLIMB_EACH_SET(set) carry(r + set * n, t[set] + n);
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_EACH_SET
