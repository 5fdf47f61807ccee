// Montgomery products for one job or two, whose digits lie across the lanes.
//
// The parts of all the jobs take turns by lane, and each is one way: a stream of the same loop. Nothing
// leaves the vector unit but the carry bits, and nothing branches on them.
#pragma once

#include "digits.hpp"

namespace tinylimb {
namespace detail {

struct x86_across : x86_vector {
  static constexpr size_t most_jobs = 2, spare_residues = 1;

  static constexpr size_t digits_for(size_t k) { return (64 * k + 3 + digit_bits - 1) / digit_bits; }

  // For moduli of k limbs; 0 if they are too long. Each of these widths is compiled.
  static constexpr size_t limbs_for(size_t k, size_t parts, size_t jobs) {
    return lanes * vectors_for(digits_for(k) * parts * jobs);
  }
  static constexpr size_t stride_for(size_t parts, size_t jobs) { return parts * jobs; }
  static constexpr size_t part_step_for(size_t /*k*/, size_t jobs) { return jobs; }

  // r = a·b/R; r may be a or b.
  template <size_t Parts>
  static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, x86_factor kind,
                                    const x86_residues& ring) {
    const limb* crossed = nullptr;
    if (Parts == 2 && kind == x86_factor::same) a = doubled_above(a, ring);  // x0·x0, and 2·x1·x0
    if (Parts == 2 && kind == x86_factor::any) crossed = moved_above(a, ring);
    // clang-format off
    switch (ring.limbs / lanes) {
      case 3: return streams<3, Parts>(r, a, b, crossed, ring);
      case 5: return streams<5, Parts>(r, a, b, crossed, ring);
      case 8: return streams<8, Parts>(r, a, b, crossed, ring);
      case 10: return streams<10, Parts>(r, a, b, crossed, ring);
      case 15: return streams<15, Parts>(r, a, b, crossed, ring);
      default: return streams<20, Parts>(r, a, b, crossed, ring);
    }
    // clang-format on
  }

  // r = for each job, its entry of the `count` in `table`.
  static void select(limb* r, const limb* table, size_t count, const limb* index, const x86_residues& ring) {
    const size_t n = ring.limbs;
    if (n == 3 * lanes) return lookup<3>(r, table, n, count, index);
    if (n == 8 * lanes) return lookup<8>(r, table, n, count, index);
    for (size_t at = 0; at < n; at += 5 * lanes) lookup<5>(r + at, table + at, n, count, index);
  }

  // r = the columns of `ways` numbers as digits. Destroys them.
  template <size_t Vectors>
  TINYLIMB_LANES static TINYLIMB_INLINE void carry(limb* r, vector* column, size_t ways) {
    // One round leaves each digit at most a little over, and so with at most one more to pass on.
    constexpr size_t words = (Vectors + 7) / 8;
    const vector from_below = lane_numbers() + (lanes - ways);
    vector carries = {};
    limb over[words] = {}, through[words] = {}, carried[words] = {};
    TINYLIMB_UNROLLED(v, Vectors) {
      const vector carries_below = carries;
      carries = column[v] >> digit_bits;
      column[v] = (column[v] & digit_mask) + pick(carries_below, carries, from_below);
      over[v / 8] |= limb(above(column[v], all(digit_mask))) << v % 8 * lanes;
      through[v / 8] |= limb(above(column[v], all(digit_mask - 1))) << v % 8 * lanes;
    }
    // That starts at a lane that is over, and runs through full ones and other ways', as in an addition.
    limb own = ways == 1 ? ~limb(0) : ways == 2 ? ~limb(0) / 3 : ~limb(0) / 15;
    for (size_t way = 0; way < ways; ++way, own <<= 1) {
      double_width<limb>::type total = 0;
      TINYLIMB_UNROLLED(w, words) {
        const limb passing = (through[w] ^ over[w]) | ~own;
        total = (total >> 64) + passing + (over[w] & own) + (over[w] & own);
        carried[w] |= (limb(total) ^ passing) & own;
      }
    }
    TINYLIMB_UNROLLED(v, Vectors) {
      vectors(r)[v] = (column[v] + (all(carried[v / 8] >> v % 8 * lanes) >> lane_numbers() & 1)) & digit_mask;
    }
  }

 private:
  static constexpr size_t vectors_for(size_t used) {
    return used <= 24    ? 3
           : used <= 40  ? 5
           : used <= 64  ? 8
           : used <= 80  ? 10
           : used <= 120 ? 15
           : used <= 160 ? 20
                         : 0;
  }

  TINYLIMB_LANES static TINYLIMB_INLINE vector is_second_part(const x86_residues& ring) {
    return lane_numbers() >> (ring.jobs - 1) & 1;
  }

  // (x0, 2·x1), in the spare.
  TINYLIMB_LANES static const limb* doubled_above(const limb* x, const x86_residues& ring) {
    const vector shift = is_second_part(ring), from_below = lane_numbers() + (lanes - ring.stride);
    vector tops = {};
    for (size_t v = 0; v < ring.limbs / lanes; ++v) {
      const vector shifted = vectors(x)[v] << shift, tops_below = tops;
      tops = shifted >> digit_bits;
      vectors(ring.spare)[v] = shifted | pick(tops_below, tops, from_below);
    }
    return ring.spare;
  }

  // (0, x0), likewise.
  TINYLIMB_LANES static const limb* moved_above(const limb* x, const x86_residues& ring) {
    const vector kept = 0 - is_second_part(ring), from_first = lane_numbers() & ~ring.jobs;
    for (size_t v = 0; v < ring.limbs / lanes; ++v)
      vectors(ring.spare)[v] = pick(vectors(x)[v], from_first) & kept;
    return ring.spare;
  }

  // In each way, r = (a·b0 + crossed·b1)/R. A digit of b costs 4·Vectors products, or 6 with `crossed`.
  //
  // A second part must also lose the first's quotient. With s0 and s1 as their lowest columns, its own
  // quotient digit is −(s1 − q0)/m = −s1/m − s0/m². That leaves q0 in the bits that are shifted out.
  template <size_t Vectors, size_t Parts>
  TINYLIMB_LANES static TINYLIMB_NOINLINE void streams(limb* r, const limb* a, const limb* b,
                                                       const limb* crossed, const x86_residues& ring) {
    const size_t ways = ring.stride, end = ring.digits * ways;
    const vector zero = {}, lane = lane_numbers(), inverse = *vectors(ring.inverse);
    const vector own_lowest = lane & (ways - 1), first_lowest = lane & (ring.jobs - 1);
    const vector from_above = lane + ways, only_lowest = 0 - ((lane - ways) >> 63);
    const vector *const x = vectors(a), *const m = vectors(ring.m), *const c = vectors(crossed);

    // Lanes take up to six terms of 52 bits for each digit, and pass no carries until the end.
    vector sum[Vectors + 1] = {};
    vector place = first_lowest, digit = pick(*vectors(b), place), second = zero;
    TINYLIMB_UNROLLED(v, Vectors) sum[v] = add_low(zero, digit, x[v]);
    // Each way's lowest column is worked out apart, in all its lanes, so that q waits for no move of lanes.
    const vector m_above = pick(m[0], m[1], from_above);
    const vector m0 = pick(m[0], own_lowest), m1 = pick(m_above, own_lowest);
    vector lowest = pick(sum[0], own_lowest), carried = zero;
    for (size_t at = ways; at <= end; at += ways) {
      if (Parts == 2 && crossed != nullptr) {
        const vector earlier = second;
        second = pick(vectors(b)[(at - ways) / lanes], place + ring.jobs);
        const vector terms = add_low(add_high(zero, earlier, c[0]), second, c[0]);
        sum[0] += terms, lowest += pick(terms, own_lowest);
        TINYLIMB_UNROLLED(v, Vectors) {
          if (v != 0) sum[v] = add_low(add_high(sum[v], earlier, c[v]), second, c[v]);
        }
      }
      place += ways;
      const vector next_digit = at < end ? pick(vectors(b)[at / lanes], place) : zero;
      vector q = add_low(zero, lowest, inverse);
      if (Parts == 2) q = add_low(q, pick(lowest, first_lowest), vectors(ring.inverse)[1]);
      const vector before_q =
          pick(sum[0], sum[1], from_above) + add_low(add_high(zero, digit, x[0]), next_digit, x[0]);
      carried =
          (Parts == 1 ? lowest + digit_mask : add_low(lowest, q, m0)) >> digit_bits;  // q·m rounds it up
      lowest = add_low(pick(before_q, own_lowest), q, m1) + add_high(carried, q, m0);
      sum[0] = add_high(add_low(before_q, q, m_above), q, m[0]);
      TINYLIMB_UNROLLED(v, Vectors) {
        if (v != 0) sum[v] = add_low(sum[v], q, m[v]);
      }
      // Near the path to the next q, the other terms are gathered apart.
      TINYLIMB_UNROLLED(v, Vectors) {
        if (v == 0) continue;
        const bool is_urgent = Vectors <= 10 / Parts || v < 2;
        const vector moved = pick(sum[v], sum[v + 1], from_above);
        vector terms = add_low(add_high(is_urgent ? zero : moved, digit, x[v]), next_digit, x[v]);
        terms = add_high(terms, q, m[v]);
        sum[v] = is_urgent ? moved + terms : terms;
      }
      digit = next_digit;
    }
    sum[0] += carried & only_lowest;
    if (Parts == 2 && crossed != nullptr) {
      TINYLIMB_UNROLLED(v, Vectors) sum[v] = add_high(sum[v], second, c[v]);
    }
    carry<Vectors>(r, sum, ways);
  }
};

}  // namespace detail
}  // namespace tinylimb
