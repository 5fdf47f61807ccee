// Montgomery products on AVX-512 IFMA, for one modulus or for two side by side.
//
// A number is `digits` digits of 52 bits, one to a 64-bit lane, and R = 2^(52·digits) > 4m. Residues are only
// kept below 2m, so no product ends in a subtraction. Two numbers share their vectors lane about: digit i of
// number w is in lane i·ways + w. Nothing leaves the vector unit but the carry bits, and nothing branches on
// them.
#pragma once

#include "../contract.hpp"

#define TINYLIMB_AVX512 __attribute__((target("avx512f")))
#define TINYLIMB_EACH_VECTOR(v) _Pragma("GCC unroll 16") for (size_t v = 0; (v) < Vectors; ++(v))

namespace tinylimb {
namespace detail {

// Numbers are Vectors·8 lanes, aligned to 64 bytes, with zeros after their digits.
struct x86_ifma {
  using limb = uint64_t;
  static constexpr size_t digit_bits = 52, vector_lanes = 8;
  static constexpr limb digit_mask = (limb(1) << digit_bits) - 1;

  struct moduli {
    size_t ways;  // 1 or 2
    size_t digits;
    const limb* m;
    const limb* inverse;  // one vector: in each lane, −1/m of that lane's number
  };

  // r = a·b/R; r may be a or b. Each digit of b costs 4·Vectors + 2 cycles on one port.
  template <size_t Vectors>
  TINYLIMB_AVX512 static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b,
                                                    const moduli& ring) {
    const size_t ways = ring.ways, end = ring.digits * ways;
    const vector zero = {}, lane = {0, 1, 2, 3, 4, 5, 6, 7};
    const vector own_lowest = lane & (ways - 1), from_above = lane + ways;
    const vector only_lowest = vector(lane < ways), inverse = *vectors(ring.inverse);
    const vector *const x = vectors(a), *const m = vectors(ring.m);

    // Lanes take up to four terms of 52 bits for each digit, and pass no carries until the end.
    vector sum[Vectors + 1] = {};
    vector place = own_lowest, digit = pick(*vectors(b), place);
    TINYLIMB_EACH_VECTOR(v) sum[v] = add_low(zero, digit, x[v]);
    for (size_t at = ways; at <= end; at += ways) {
      place += ways;
      const vector next_digit = at < end ? pick(vectors(b)[at / vector_lanes], place) : zero;
      const vector q = add_low(zero, pick(sum[0], own_lowest), inverse);
      TINYLIMB_EACH_VECTOR(v) sum[v] = add_low(sum[v], q, m[v]);
      // The lowest digit is now only a carry. The other terms are gathered apart, off the path to the next q.
      const vector carry = sum[0] >> digit_bits & only_lowest;
      TINYLIMB_EACH_VECTOR(v) {
        vector terms = add_high(add_low(add_high(zero, digit, x[v]), next_digit, x[v]), q, m[v]);
        if (v == 0) terms += carry;
        sum[v] = pick(sum[v], sum[v + 1], from_above) + terms;
      }
      digit = next_digit;
    }

    // One round of carries leaves each digit at most a little over, and so with at most one more to pass on.
    const vector from_below = lane + (vector_lanes - ways);
    vector carries = zero;
    lane_set over = 0, full = 0;
    TINYLIMB_EACH_VECTOR(v) {
      const vector carries_below = carries;
      carries = sum[v] >> digit_bits;
      sum[v] = (sum[v] & digit_mask) + pick(carries_below, carries, from_below);
      over |= lane_set(compare<above>(sum[v], zero + digit_mask)) << v * vector_lanes;
      full |= lane_set(compare<equal>(sum[v], zero + digit_mask)) << v * vector_lanes;
    }
    const lane_set even = ~lane_set(0) / 3;
    const lane_set carried =
        ways == 1 ? ripple(over, full, ~lane_set(0)) : ripple(over, full, even) | ripple(over, full, ~even);
    TINYLIMB_EACH_VECTOR(v) {
      const vector ones = (zero + limb(carried >> v * vector_lanes)) >> lane & 1;
      vectors(r)[v] = (sum[v] + ones) & digit_mask;
    }
  }

  // r = for each way, its entry of the `count` in `table`, reading them all.
  template <size_t Vectors>
  TINYLIMB_AVX512 static TINYLIMB_NOINLINE void lookup(limb* r, const limb* table, size_t count,
                                                       limb even_index, limb odd_index) {
    vector distance = {even_index, odd_index, even_index, odd_index,
                       even_index, odd_index, even_index, odd_index};
    vector kept[Vectors] = {};
    for (const vector* entry = vectors(table); count != 0; --count, entry += Vectors, distance -= 1) {
      vector mask = vector(distance == 0);
      __asm__("" : "+v"(mask));  // or the compiler may mask the loads, which could then be skipped
      TINYLIMB_EACH_VECTOR(v) kept[v] |= entry[v] & mask;
    }
    TINYLIMB_EACH_VECTOR(v) vectors(r)[v] = kept[v];
  }

 private:
  using vector = limb __attribute__((vector_size(64), may_alias));
  __extension__ using lane_set = unsigned __int128;
  static constexpr int equal = 0, above = 6;

  static TINYLIMB_INLINE vector* vectors(limb* lanes) { return reinterpret_cast<vector*>(lanes); }
  static TINYLIMB_INLINE const vector* vectors(const limb* lanes) {
    return reinterpret_cast<const vector*>(lanes);
  }

  // Which of the `own` lanes get a carry: it starts at one that is over, and runs through those that are full
  // and those of the other number, as in an addition.
  static TINYLIMB_INLINE lane_set ripple(lane_set over, lane_set full, lane_set own) {
    const lane_set through = full | ~own;
    return ((((over & own) << 1) + through) ^ through) & own;
  }

  // sum + the low, or high, 52 bits of a·b.
  TINYLIMB_AVX512 static TINYLIMB_INLINE vector add_low(vector sum, vector a, vector b) {
    __asm__("vpmadd52luq %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
  }

  TINYLIMB_AVX512 static TINYLIMB_INLINE vector add_high(vector sum, vector a, vector b) {
    __asm__("vpmadd52huq %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
  }

  // Each lane takes the lane of a that it names, mod 8.
  TINYLIMB_AVX512 static TINYLIMB_INLINE vector pick(vector a, vector names) {
    vector picked;
    __asm__("vpermq %1, %2, %0" : "=v"(picked) : "v"(a), "v"(names));
    return picked;
  }

  // The same from sixteen: a, then b.
  TINYLIMB_AVX512 static TINYLIMB_INLINE vector pick(vector a, vector b, vector names) {
    __asm__("vpermt2q %1, %2, %0" : "+v"(a) : "v"(b), "v"(names));
    return a;
  }

  // A bit for each lane.
  template <int Relation>
  TINYLIMB_AVX512 static TINYLIMB_INLINE uint32_t compare(vector a, vector b) {
    uint32_t lanes;
    __asm__("vpcmpuq %3, %2, %1, %%k1\n kmovw %%k1, %0" : "=r"(lanes) : "v"(a), "v"(b), "n"(Relation) : "k1");
    return lanes;
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_AVX512
#undef TINYLIMB_EACH_VECTOR
