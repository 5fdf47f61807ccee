// The long_kernel: one product of 2048, 3072 or 4096 bits, from limbs to limbs, with its digits across the
// lanes.
#pragma once

#include "across.hpp"

namespace tinylimb {
namespace detail {

class x86_long_product : x86_vector {
 public:
  static constexpr bool present = true;
  static bool takes(size_t n) { return (n == 32 || n == 48 || n == 64) && x86_cpu::has_ifma(); }

  template <class Limb>  // so that only a program that multiplies compiles it
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n) {
    const x86_steady_timing steady;
    n == 32 ? mul<32>(r, a, b) : n == 48 ? mul<48>(r, a, b) : mul<64>(r, a, b);
  }

 private:
  TINYLIMB_LANES static TINYLIMB_INLINE vector load(const limb* from) {
    vector loaded;
    __builtin_memcpy(&loaded, from, sizeof loaded);
    return loaded;
  }

  // Digits 8v to 8v + 7 of x[0..N), under bits that products ignore.
  template <size_t N>
  TINYLIMB_LANES static TINYLIMB_INLINE vector digits_of(const limb* x, size_t v) {
    const size_t first = smaller(v * lanes * digit_bits / 64, N - lanes);
    const vector bit = (lane_numbers() + v * lanes) * digit_bits - 64 * first, down = bit % 64;
    const vector limbs = load(x + first), up = 63 - down + (down + 63) / 64;
    return pick(limbs, vector{}, bit / 64) >> down | pick(limbs, vector{}, bit / 64 + 1) << up;
  }

  // Limbs 8v to 8v + 7 of a number in digits.
  TINYLIMB_LANES static TINYLIMB_INLINE vector limbs_of(const limb* digits, size_t v) {
    const size_t first = v * lanes * 64 / digit_bits;
    const vector bit = (lane_numbers() + v * lanes) * 64 - digit_bits * first;
    const vector *const from = vectors(digits) + first / lanes, onward = lane_numbers() + first % lanes;
    const vector low = pick(from[0], from[1], onward), high = pick(from[1], from[2], onward);
    const vector place = bit / digit_bits, down = bit % digit_bits;
    const vector upper = pick(low, high, place + 1) | pick(low, high, place + 2) << digit_bits;
    return pick(low, high, place) >> down | upper << (digit_bits - down);
  }

  template <size_t N>
  TINYLIMB_LANES static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b) {
    constexpr size_t count = (64 * N + lanes * digit_bits - 1) / (lanes * digit_bits);  // vectors in a factor
    alignas(64) limb memory[(2 * count + 1) * lanes];
    // Each factor has a vector of zeros below it, and y and the product have one above.
    vectors(memory)[0] = vectors(memory)[2 * count] = vector{};
    limb* const x = memory + lanes;
    vector y[count + 2] = {}, column[2 * count] = {};
    TINYLIMB_UNROLLED(v, count) vectors(x)[v] = digits_of<N>(a, v), y[v + 1] = digits_of<N>(b, v);

    // y, moved up by k lanes, meets the low halves of digits 8u + k and the high halves of those below them.
    for (size_t k = 0; k < lanes; ++k) {
      vector moved[count + 1];
      TINYLIMB_UNROLLED(v, count + 1) moved[v] = pick(y[v], y[v + 1], lane_numbers() + (lanes - k));
      TINYLIMB_UNROLLED(u, count) {
        const vector digit = all(x[lanes * u + k]);
        TINYLIMB_UNROLLED(v, count + 1) column[u + v] = add_low(column[u + v], digit, moved[v]);
        const vector below = all((x - 1)[lanes * u + k]);
        TINYLIMB_UNROLLED(v, count + 1) column[u + v] = add_high(column[u + v], below, moved[v]);
      }
    }
    TINYLIMB_UNROLLED(v, count) {
      column[count + v] = add_high(column[count + v], all(x[lanes * count - 1]), y[v + 1]);
    }

    x86_across::carry<2 * count>(memory, column, 1);
    TINYLIMB_UNROLLED(v, 2 * N / lanes) {
      const vector limbs = limbs_of(memory, v);
      __builtin_memcpy(r + v * lanes, &limbs, sizeof limbs);
    }
    TINYLIMB_UNROLLED(v, 2 * count) static_cast<volatile vector*>(vectors(memory))[v] = vector{};
  }
};

}  // namespace detail
}  // namespace tinylimb
