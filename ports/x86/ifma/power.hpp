// The power_kernel and the batch_kernel: fixed windows over the products of across.hpp, or of lanes.hpp.
#pragma once

#include "across.hpp"
#include "lanes.hpp"

namespace tinylimb {
namespace detail {

template <class Products>
struct x86_power_slots {
  static constexpr size_t window = 4, entries = 1U << window;

  TINYLIMB_SLOTS(x86_power_slots, uint64_t, (residue), (inverse, 2 * x86_vector::lanes), (m, residue),
                 (spare, Products::spare_residues* residue),  //
                 (x, residue),                                // the power so far
                 (factor, residue),                           // this window's entry
                 (table, entries* residue));                  // base^0 to base^15
};

// The jobs while they are in digits, with the larger R of those.
template <class Port, class Products, size_t Parts>
class x86_jobs : x86_digits {
  using slots = x86_power_slots<Products>;
  enum field { base, one, modulus, exponent, fields };

 public:
  x86_jobs(limb* parts, size_t jobs, size_t n, limb* scratch)
      : parts_(parts),
        k_(n / Parts),
        at_(scratch_at(aligned(scratch)), Products::limbs_for(k_, Parts, jobs)),
        ring_{jobs,
              Products::digits_for(k_),
              Products::stride_for(Parts, jobs),
              Products::part_step_for(k_, jobs),
              Products::limbs_for(k_, Parts, jobs),
              at_.m,
              at_.inverse,
              at_.spare} {
    for (size_t i = 0; i < lanes; ++i) {
      const limb inverse = i < jobs ? Port::negated_inverse(*of(i, modulus)) : at_.inverse[i - jobs];
      at_.inverse[i] = inverse;
      at_.inverse[lanes + i] = (i & jobs) != 0 ? 0 - inverse * inverse : 0;
    }
    to_digits(at_.m, modulus, Parts, 0);
    to_digits(at_.factor, one);  // put back below: a product with it returns to the smaller R
    enlarge_r(one);
    enlarge_r(base);
    to_digits(at_.table, one);
    to_digits(at_.x, base);
    from_digits(one, at_.factor);
  }

  template <class Watch>
  void raise(size_t bits, Watch& watch) const {
    fill_table();
    size_t position = (bits - 1) / slots::window * slots::window;
    select(at_.x, position, bits);
    watch.tick();
    while (position != 0 && !watch.cancelled()) {
      position -= slots::window;
      select(at_.factor, position, bits);
      take_window();
      watch.tick();
    }
  }

  void square() const {
    const x86_steady_timing steady;
    mul(at_.x, at_.x, at_.x);
  }

  // Shifted into the larger R, a factor is not reduced, and so x grows by up to m.
  void multiply_by_digits() const {
    to_digits(at_.factor, exponent, 1, 0, spare_bits());
    const x86_steady_timing steady;
    Products::template mul<Parts>(at_.x, at_.x, at_.factor, x86_factor::first_part, ring_);
  }

  void finish() const {
    to_digits(at_.factor, one);
    const x86_steady_timing steady;
    mul(at_.x, at_.x, at_.factor);
    from_digits(base, at_.x);
  }

 private:
  limb* of(size_t job, field which) const {
    return parts_ + (job * size_t(fields) + size_t(which)) * Parts * k_;
  }
  limb* entry(size_t i) const { return at_.table + i * ring_.limbs; }
  size_t spare_bits() const { return digit_bits * ring_.digits - 64 * k_; }

  void mul(limb* r, const limb* a, const limb* b) const {
    Products::template mul<Parts>(r, a, b, a == b ? x86_factor::same : x86_factor::any, ring_);
  }

  void fill_table() const {
    const x86_steady_timing steady;
    Port::copy(entry(1), at_.x, ring_.limbs);
    for (size_t i = 2; i < slots::entries; ++i) mul(entry(i), entry(i / 2), entry((i + 1) / 2));
  }

  void take_window() const {
    const x86_steady_timing steady;
    for (size_t i = 0; i < slots::window; ++i) mul(at_.x, at_.x, at_.x);
    mul(at_.x, at_.x, at_.factor);
  }

  // Windows do not straddle limbs.
  void select(limb* r, size_t position, size_t bits) const {
    const limb kept = (1U << smaller(slots::window, bits - position)) - 1;
    limb index[lanes];
    for (size_t i = 0; i < lanes; ++i)
      index[i] = of(i & (ring_.jobs - 1), exponent)[position / 64] >> position % 64 & kept;
    Products::select(r, at_.table, slots::entries, index, ring_);
  }

  // By doubling. What wraps in a first part goes to the second.
  void enlarge_r(field which) const {
    for (size_t bit = 0; bit < spare_bits(); ++bit) {
      for (size_t job = 0; job < ring_.jobs; ++job) {
        limb wrapped = 0;
        for (size_t part = 0; part < Parts; ++part) {
          limb* const x = of(job, which) + part * k_;
          const limb carry = Port::add(x, x, x, k_);
          x[0] |= wrapped;
          wrapped = Port::subtract_once(x, x, carry, of(job, modulus), k_);
        }
      }
    }
  }

  void to_digits(limb* out, field which) const { to_digits(out, which, Parts, k_); }

  // The first `count` parts, from numbers that lie `step` apart.
  void to_digits(limb* out, field which, size_t count, size_t step, size_t shift = 0) const {
    if (ring_.digits * ring_.stride * count != ring_.limbs) Port::zero(out, ring_.limbs);
    for (size_t job = 0; job < ring_.jobs; ++job) {
      for (size_t part = 0; part < count; ++part) {
        spread(out + part * ring_.part_step + job, ring_.stride, ring_.digits, of(job, which) + part * step,
               k_, shift);
      }
    }
  }

  // From below 2m to below m.
  void from_digits(field which, const limb* in) const {
    for (size_t job = 0; job < ring_.jobs; ++job) {
      limb wrapped = 0;
      for (size_t part = 0; part < Parts; ++part) {
        limb* const x = of(job, which) + part * k_;
        const limb top = collect(x, k_, in + part * ring_.part_step + job, ring_.stride);
        wrapped = Port::subtract_once(x, x, top | Port::add_limb(x, k_, wrapped), of(job, modulus), k_);
      }
    }
  }

  limb* const parts_;
  const size_t k_;
  const slots at_;
  const x86_residues ring_;
};

template <class Port, class Products>
struct x86_power {
  using limb = uint64_t;
  static constexpr bool present = true;
  static constexpr size_t most_jobs = Products::most_jobs;
  static bool runs_on_this_cpu() { return x86_cpu::has_ifma(); }

  // Below 12 limbs the conversions eat the gain.
  static constexpr size_t scratch_limbs(size_t n, size_t jobs) {
    return n < 12 || residue_limbs(n, jobs) == 0
               ? 0
               : x86_vector::lanes + x86_power_slots<Products>::limbs(residue_limbs(n, jobs));
  }

  template <size_t Digits, class Watch>
  static void run(limb* parts, size_t jobs, size_t n, size_t bits, limb* scratch, Watch& watch) {
    const x86_jobs<Port, Products, Digits> held(parts, jobs, n, scratch);
    held.raise(bits, watch);
    held.finish();
  }

  using chain = x86_jobs<Port, Products, 2>;

  // After that many products x is below (products + 2)·m, and its square must come out below 2m.
  static constexpr bool chains(size_t n, size_t products) {
    return 2 * (products + 2) * (products + 2) <=
           size_t(1) << smaller(32, x86_vector::digit_bits * Products::digits_for(n / 2) - 32 * n);
  }

 private:
  // In one part or two.
  static constexpr size_t residue_limbs(size_t n, size_t jobs) {
    return smaller(Products::limbs_for(n, 1, jobs), Products::limbs_for(n / 2, 2, jobs)) == 0
               ? 0
               : larger(Products::limbs_for(n, 1, jobs), Products::limbs_for(n / 2, 2, jobs));
  }
};

}  // namespace detail
}  // namespace tinylimb
