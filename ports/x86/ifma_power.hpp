// The power_kernel: fixed windows over the products of ifma.hpp.
#pragma once

#include "cpu.hpp"
#include "ifma.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
class x86_ifma_power {
 public:
  using limb = uint64_t;

  static constexpr bool present = true;
  static bool runs_on_this_cpu() { return x86_cpu::has_ifma(); }

  // Below 12 limbs the conversions eat the gain; above ten vectors the numbers outgrow the registers.
  static constexpr size_t scratch_limbs(size_t n, size_t ways) {
    return n < 12 || lanes_for(n, ways) > 10 * vector_lanes
               ? 0
               : vector_lanes /* to align */ + slots::limbs(vectors_for(lanes_for(n, ways)) * vector_lanes);
  }

  template <class Watch>
  static void run(limb* jobs, size_t ways, size_t n, size_t bits, limb* scratch, Watch& watch) {
    const x86_ifma_power call(jobs, ways, n, scratch);
    switch (vectors_for(lanes_for(n, ways))) {
      case 3:
        return call.raise<3>(bits, watch);
      case 5:
        return call.raise<5>(bits, watch);
      case 8:
        return call.raise<8>(bits, watch);
      default:
        return call.raise<10>(bits, watch);
    }
  }

 private:
  using wide = double_width<limb>::type;
  static constexpr size_t digit_bits = x86_ifma::digit_bits, vector_lanes = x86_ifma::vector_lanes;
  static constexpr size_t window = 4, entries = 1U << window;
  enum part { base, one, modulus, exponent, parts };

  // Whole vectors of digits, in which the jobs take turns by lane.
  struct slots {
    TINYLIMB_SLOTS(slots, limb, (lanes), (inverse, vector_lanes),  // −1/m
                   (m, lanes), (x, lanes),                         // the power so far
                   (factor, lanes),                                // this window's entry
                   (table, entries* lanes));                       // base^0 to base^15
  };

  static constexpr size_t digits_for(size_t n) { return (64 * n + 2 + digit_bits - 1) / digit_bits; }
  static constexpr size_t lanes_for(size_t n, size_t ways) { return digits_for(n) * ways; }

  // The widths that are compiled: for 1024, 2048, 3072 and 4096 bits in all.
  static constexpr size_t vectors_for(size_t lanes) {
    return lanes <= 24 ? 3 : lanes <= 40 ? 5 : lanes <= 64 ? 8 : 10;
  }

  x86_ifma_power(limb* jobs, size_t ways, size_t n, limb* scratch)
      : jobs_(jobs),
        ways_(ways),
        n_(n),
        aligned_(scratch + (0 - reinterpret_cast<uintptr_t>(scratch)) % 64 / 8) {}

  limb* of(size_t way, part which) const { return jobs_ + (way * size_t(parts) + size_t(which)) * n_; }

  template <size_t Vectors, class Watch>
  void raise(size_t bits, Watch& watch) const {
    constexpr size_t lanes = Vectors * vector_lanes;
    const slots in(scratch_at(aligned_), lanes);
    limb *const inverse = in.inverse, *const m = in.m, *const x = in.x, *const factor = in.factor,
                *const table = in.table;
    const x86_ifma::moduli ring = {ways_, digits_for(n_), m, inverse};
    const auto mul = [&ring](limb* r, const limb* a, const limb* b) {
      x86_ifma::mul<Vectors>(r, a, b, ring);
    };
    const auto select = [&](limb* r, size_t position) {
      x86_ifma::lookup<Vectors>(r, table, entries, window_at(0, position, bits),
                                window_at(ways_ - 1, position, bits));
    };

    for (size_t i = 0; i < vector_lanes; ++i) {
      inverse[i] = i < ways_ ? Port::negated_inverse(*of(i, modulus)) : inverse[i - ways_];
    }
    to_digits(m, lanes, modulus);
    to_digits(x, lanes, one);  // put back below: a product with it returns to the smaller R
    enlarge_r(one);
    enlarge_r(base);
    to_digits(table, lanes, one);
    to_digits(table + lanes, lanes, base);
    from_digits(one, x);
    for (size_t i = 2; i < entries; ++i)
      mul(table + i * lanes, table + i / 2 * lanes, table + (i + 1) / 2 * lanes);

    size_t position = (bits - 1) / window * window;
    select(x, position);
    watch.tick();
    while (position != 0 && !watch.cancelled()) {
      position -= window;
      select(factor, position);
      for (size_t i = 0; i < window; ++i) mul(x, x, x);
      mul(x, x, factor);
      watch.tick();
    }

    to_digits(factor, lanes, one);
    mul(x, x, factor);
    from_digits(base, x);
  }

  // Windows do not straddle limbs.
  limb window_at(size_t way, size_t position, size_t bits) const {
    return of(way, exponent)[position / 64] >> position % 64 & ((1U << smaller(window, bits - position)) - 1);
  }

  // From R = 2^(64·n) to R = 2^(52·digits), by doubling.
  void enlarge_r(part which) const {
    for (size_t bit = 64 * n_; bit < digit_bits * digits_for(n_); ++bit) {
      for (size_t way = 0; way < ways_; ++way) {
        limb* const x = of(way, which);
        Port::subtract_once(x, x, Port::add(x, x, x, n_), of(way, modulus), n_);
      }
    }
  }

  void to_digits(limb* out, size_t lanes, part which) const {
    Port::zero(out, lanes);
    for (size_t way = 0; way < ways_; ++way) {
      const limb* const x = of(way, which);
      for (size_t bit = 0, lane = way; bit < 64 * n_; bit += digit_bits, lane += ways_) {
        const size_t i = bit / 64;
        const wide both = wide(i + 1 < n_ ? x[i + 1] : 0) << 64 | x[i];
        out[lane] = limb(both >> bit % 64) & x86_ifma::digit_mask;
      }
    }
  }

  // From below 2m to below m.
  void from_digits(part which, const limb* in) const {
    for (size_t way = 0; way < ways_; ++way) {
      limb* const x = of(way, which);
      wide waiting = 0;
      size_t waiting_bits = 0, done = 0;
      for (size_t digit = 0; digit < digits_for(n_); ++digit) {
        waiting |= wide(in[digit * ways_ + way]) << waiting_bits;
        waiting_bits += digit_bits;
        if (waiting_bits < 64) continue;
        x[done++] = limb(waiting);
        waiting >>= 64;
        waiting_bits -= 64;
      }
      Port::subtract_once(x, x, limb(waiting), of(way, modulus), n_);
    }
  }

  limb* const jobs_;
  const size_t ways_, n_;
  limb* const aligned_;
};

}  // namespace detail
}  // namespace tinylimb
