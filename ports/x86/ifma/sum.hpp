// The sum_kernel: eight running products mod m², at 6n² products of digits for each factor.
//
// As in paillier/sum_form.hpp, a value is held as x − m·w/R. One reduction, c + q·m = R·u, gives c/R as
// u − m·q/R. Then x·u + q′·m = R·x′, and w′ = q′ + (x·q + w·u)/R mod m.
#pragma once

#include "lanes.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
class x86_sum : x86_digits {
  struct slots {
    TINYLIMB_SLOTS(slots, limb, (number), (inverse, lanes), (m, number), (m_squared, 2 * number),
                   (excess, number),                         // a multiple of m in [R/4, R/2)
                   (x, number), (w, number),                 // the value
                   (term, 2 * number), (u, number),          // c, then q
                   (low, 2 * number), (cross, 2 * number));  // x·u, and x·q + w·u
  };

 public:
  static constexpr bool present = true;
  static constexpr size_t jobs = lanes;
  static bool takes(size_t k) { return k >= 8 && k <= 64 && x86_cpu::has_ifma(); }
  static constexpr size_t r_bits(size_t k) { return digit_bits * x86_lanes::digits_for(k); }
  static constexpr size_t memory_limbs(size_t k) {
    return lanes + slots::limbs(lanes * x86_lanes::digits_for(k));
  }

  x86_sum(const limb* m, size_t m_bits, const limb* m_squared, size_t k, limb* memory)
      : m_(m),
        k_(k),
        at_(scratch_at(aligned(memory)), lanes * x86_lanes::digits_for(k)),
        ring_{lanes, x86_lanes::digits_for(k), lanes, 0, 0, at_.m, at_.inverse, nullptr} {
    const size_t n = ring_.digits;
    Port::zero(at_.x, n * lanes);
    Port::zero(at_.w, n * lanes);
    for (size_t job = 0; job < lanes; ++job) {
      at_.inverse[job] = Port::negated_inverse(m[0]);
      spread(at_.m + job, lanes, n, m, k);
      spread(at_.m_squared + job, lanes, 2 * n, m_squared, 2 * k);
      spread(at_.excess + job, lanes, n, m, k, r_bits(k) - 1 - m_bits);
      at_.x[job] = 1;
    }
  }

  uint32_t multiply(const uint8_t* const* terms) const {
    for (size_t job = 0; job < lanes; ++job) read(at_.term + job, terms[job]);
    const x86_steady_timing steady;
    const uint32_t refused = replace_refused();
    step();
    return refused;
  }

  void leave(limb* values) const {
    const x86_steady_timing steady;
    find_second_digit();
    for (size_t job = 0; job < lanes; ++job, values += 2 * k_) {
      limb* const upper = values + k_;
      const limb wrapped =
          Port::subtract_once(values, values, collect(values, k_, at_.x + job, lanes), m_, k_);
      collect(upper, k_, at_.u + job, lanes);
      Port::subtract_once(upper, upper, Port::add_limb(upper, k_, wrapped), m_, k_);
    }
  }

 private:
  // Two digits are thirteen bytes. The last few come through a buffer, with zeros above them.
  void read(limb* out, const uint8_t* big_endian) const {
    const limb* const end = out + 2 * ring_.digits * lanes;
    size_t left = 16 * k_;
    for (; left >= 14; left -= 13, out += 2 * lanes) read_pair(out, big_endian + left);
    uint8_t top[14] = {};
    __builtin_memcpy(top + sizeof top - left, big_endian, left);
    read_pair(out, top + sizeof top);
    for (out += 2 * lanes; out < end; out += lanes) *out = 0;
  }

  static TINYLIMB_INLINE void read_pair(limb* out, const uint8_t* end) {
    limb low, high;
    __builtin_memcpy(&low, end - 8, sizeof low);
    __builtin_memcpy(&high, end - 14, sizeof high);
    out[0] = __builtin_bswap64(low) & digit_mask;
    out[lanes] = __builtin_bswap64(high) >> 4 & digit_mask;
  }

  // A term outside (0, m²) becomes 1.
  TINYLIMB_LANES uint32_t replace_refused() const {
    const vector *const c = vectors(at_.term), *const bound = vectors(at_.m_squared);
    vector borrow = {}, any = {};
    for (size_t i = 0; i < 2 * ring_.digits; ++i) borrow = carry_of(c[i] - bound[i] + borrow), any |= c[i];
    const uint32_t refused = above(any & borrow, vector{}) ^ 0xffU;
    for (size_t job = 0; job < lanes; ++job) {
      for (size_t i = 0; (refused >> job & 1) != 0 && i < 2 * ring_.digits; ++i)
        at_.term[i * lanes + job] = i == 0;
    }
    return refused;
  }

  TINYLIMB_LANES void step() const {
    const size_t n = ring_.digits;
    vector *const x = vectors(at_.x), *const w = vectors(at_.w), *const q = vectors(at_.term);
    vector *const u = vectors(at_.u), *const low = vectors(at_.low), *const cross = vectors(at_.cross);
    x86_lanes::reduce(u, q, ring_);
    x86_lanes::clear(low, 2 * n);
    x86_lanes::clear(cross, 2 * n);
    x86_lanes::add_product(low, x, u, n);
    x86_lanes::add_product(cross, x, q, n);
    x86_lanes::add_product(cross, w, u, n);
    x86_lanes::reduce(x, low, ring_);
    // So that w′ stays below R, a q′ of R/2 or more loses the excess.
    const vector is_large = 0 - (low[n - 1] >> (digit_bits - 1));
    for (size_t i = 0; i < n; ++i) cross[n + i] += low[i] - (vectors(at_.excess)[i] & is_large);
    x86_lanes::reduce(w, cross, ring_);
  }

  // u = −w/R mod m.
  TINYLIMB_LANES void find_second_digit() const {
    vector* const t = vectors(at_.low);
    x86_lanes::clear(t, 2 * ring_.digits);
    for (size_t i = 0; i < ring_.digits; ++i) t[i] -= vectors(at_.w)[i];
    x86_lanes::reduce(vectors(at_.u), t, ring_);
  }

  const limb* const m_;
  const size_t k_;
  const slots at_;
  const x86_residues ring_;
};

}  // namespace detail
}  // namespace tinylimb
