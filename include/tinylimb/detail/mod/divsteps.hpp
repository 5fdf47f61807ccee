// Bernstein and Yang's divsteps ("Fast constant-time gcd computation and modular inversion", 2019), in
// constant time, for any limb width and length.
//
// From an odd f, any g and δ = 1/2, a step halves g after making it even: with δ > 0 and g odd it becomes
// (1 − δ, g, (g − f)/2), and otherwise (1 + δ, f, (g + f·odd)/2). In the end g = 0 and f = ±gcd. A round of
// limb_bits − 2 steps needs only the low limbs, and gives one matrix for the whole numbers.
#pragma once

#include "../core/workspace.hpp"
#include "../mp/limbs.hpp"

namespace tinylimb {
namespace detail {

// Works in place, in two's complement. Every product is the port's unsigned mul_word.
template <class Port>
class divsteps {
  using limb = typename Port::limb;
  using wide = typename Port::wide;
  using mask = typename Port::mask;

 public:
  // f = gcd(f, g), for an odd f. Destroys g.
  static void gcd(limb* f, limb* g, size_t n, progress& watch) {
    divsteps state(f, g, n);
    while (state.is_unfinished(watch)) state.advance();
    Port::negate_masked(f, n, sign_of(state.f_.top));
    wipe(&state, sizeof state);
  }

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n), (f, n),  // from m to ±gcd; f ≡ d·x throughout, and d is the result
                   (g, n),                    // from x to 0
                   (e, n));                   // g ≡ e·x throughout
  };

  // r = 1/x mod m, for any x and an odd m > 1, and 0 for 0. r may be x. Returns a mask that is set if the
  // inverse exists.
  static mask invert(limb* r, const limb* x, const limb* m, size_t n, const slots& s, progress& watch) {
    Port::copy(s.f, m, n);
    Port::copy(s.g, x, n);
    Port::zero(r, n);
    set_limb<Port>(s.e, n, 1);
    divsteps state(s.f, s.g, n);
    number d = {r, 0}, e = {s.e, 0};  // both stay in (−2m, m)
    const limb negated_inverse = Port::negated_inverse(m[0]);
    while (state.is_unfinished(watch)) {
      state.advance();
      state.template apply<true>(d, e, m, negated_inverse);
    }
    const mask is_negative = sign_of(state.f_.top);
    d.top = limb(d.top + Port::add_masked(r, m, n, sign_of(d.top)));
    d.top = limb((d.top ^ is_negative) + Port::negate_masked(r, n, is_negative));
    Port::add_masked(r, m, n, sign_of(d.top));
    Port::negate_masked(s.f, n, is_negative);
    wipe(&state, sizeof state);
    return one_mask<Port>(s.f, n);
  }

 private:
  static constexpr unsigned width = Port::limb_bits, round_steps = width - 2, field_bits = 20;

  // low[0..n) + top·R, where top is −2, −1 or 0.
  struct number {
    limb* low;
    limb top;
  };

  // A new number is (of_first·first + of_second·second)/2^steps. The factors are signed, above −2^steps, and
  // their sizes add up to at most 2^steps.
  struct row {
    limb of_first, of_second;
    TINYLIMB_INLINE limb low_of(limb first, limb second) const {
      return limb(limb(Port::mul_word(of_first, first)) + limb(Port::mul_word(of_second, second)));
    }
  };
  struct matrix {
    row upper, lower;
  };

  // Multiplies by a signed limb, as −s·a = s·~a + s.
  struct factor {
    TINYLIMB_INLINE explicit factor(limb value) : sign(sign_of(value)), size(limb((value ^ sign) - sign)) {}
    TINYLIMB_INLINE wide times(limb word) const { return Port::mul_word(size, limb(word ^ sign)); }
    TINYLIMB_INLINE limb carry_in() const { return limb(size & sign); }
    mask sign;
    limb size;
  };

  // A row's sum, with a multiple of m if WithModulus, worked out from the low limb up.
  template <bool WithModulus>
  class running_sum {
   public:
    TINYLIMB_INLINE running_sum(const row& factors, limb of_modulus)
        : first_(factors.of_first),
          second_(factors.of_second),
          modulus_(of_modulus),
          carry_(limb(first_.carry_in() + second_.carry_in() + (WithModulus ? modulus_.carry_in() : 0))),
          last_(0) {}

    // Takes the next limb of each number. Returns the limb before it of the sum over 2^round_steps.
    TINYLIMB_INLINE limb next(limb first, limb second, limb modulus) {
      const wide total = wide(first_.times(first) + second_.times(second) +
                              (WithModulus ? modulus_.times(modulus) : 0) + carry_);
      const limb before = last_;
      last_ = limb(total);
      carry_ = Port::high(total);
      return limb(before >> round_steps | last_ << 2);
    }
    TINYLIMB_INLINE limb top() const { return limb(last_ >> round_steps | limb(sign_of(last_)) << 2); }

   private:
    factor first_, second_, modulus_;
    limb carry_, last_;
  };

  // For 0 ≤ g ≤ f < 2^b, Wuille's safegcd-bounds proves that (45907·b + 30179)/19929 steps are enough. Its
  // region is convex and symmetric about 0, so one bit more covers g > f. That is under 18.43 a byte, and 4.
  divsteps(limb* f, limb* g, size_t n)
      : f_{f, 0}, g_{g, 0}, n_(n), steps_left_(0), zeta_(~counter(0)), matrix_() {
    const size_t bytes = opaque(n * sizeof(limb));
    steps_left_ = 16 * int32_t(bytes) + int32_t(opaque(2 * bytes) + bytes / 2 - bytes / 16 + 5);
  }

  bool is_unfinished(progress& watch) const {
    watch.tick();
    return steps_left_ > 0 && !watch.cancelled();
  }

  static TINYLIMB_INLINE mask sign_of(limb word) { return Port::mask_of(limb(word >> (width - 1))); }

  // Half a round, on the low limbs. A row's two factors then fit in one limb, so they move together.
  TINYLIMB_INLINE matrix half_round(limb& f, limb& g, flag<false> /*in_quarters*/) {
    limb upper = 1, lower = limb(limb(1) << width / 2);
    counter zeta = zeta_;
    for (unsigned i = 0; i < round_steps / 2; ++i) {
      const mask positive = sign_of(limb(zeta >> (8 * sizeof zeta - width)));
      const mask odd = Port::mask_of(limb(g & 1U)), swap = positive & odd;
      step(f, g, positive, odd, swap);
      step(upper, lower, positive, odd, swap);
      zeta = (zeta ^ (width < 32 ? 0U - counter(bit_of(swap)) : counter(swap))) - 1;
      g = limb(g >> 1);
      upper = limb(upper << 1);
    }
    zeta_ = zeta;
    return {unpack(upper), unpack(lower)};
  }

  static TINYLIMB_INLINE void step(limb& first, limb& second, mask positive, mask odd, mask swap) {
    const limb term = limb(((first ^ positive) - positive) & odd);
    first = limb(first ^ ((first ^ second) & swap));
    second = limb(second + term);
  }

  static TINYLIMB_INLINE row unpack(limb both) {
    constexpr limb half = limb((limb(1) << width / 2) - 1U), bias = half / 2;
    const limb raised = limb(both + bias + (bias << width / 2));
    return {limb((raised & half) - bias), limb((raised >> width / 2) - bias)};
  }

  // A quarter of a round of 64-bit limbs. A number's low bits then fit in the limb too, under its row, which
  // starts at 2^Steps so that the whole limb can be halved.
  template <unsigned Steps>
  TINYLIMB_INLINE matrix quarter_round(limb& f, limb& g) {
    constexpr uint64_t unit = uint64_t(1) << Steps;
    limb upper = limb((f & (unit - 1)) + (unit << field_bits));
    limb lower = limb((g & (unit - 1)) + (unit << 2 * field_bits));
    limb zeta = limb(zeta_);
    Port::template run_divsteps<Steps>(zeta, upper, lower);
    zeta_ = zeta;
    const matrix found = {unpack_fields(upper), unpack_fields(lower)};
    const limb new_f = found.upper.low_of(f, g);
    g = limb(found.lower.low_of(f, g) >> Steps);
    f = limb(new_f >> Steps);
    return found;
  }

  static TINYLIMB_INLINE row unpack_fields(uint64_t fields) {
    constexpr uint64_t one = uint64_t(1) << field_bits, bias = one / 2;
    const uint64_t raised = (fields + bias * (1 + one + one * one)) >> field_bits;
    return {limb(raised % one - bias), limb((raised >> field_bits) - bias)};
  }

  TINYLIMB_INLINE matrix half_round(limb& f, limb& g, flag<true> /*in_quarters*/) {
    const matrix first = quarter_round<16>(f, g);
    return product(quarter_round<15>(f, g), first);
  }

  static TINYLIMB_INLINE matrix product(const matrix& b, const matrix& a) {
    return {{b.upper.low_of(a.upper.of_first, a.lower.of_first),
             b.upper.low_of(a.upper.of_second, a.lower.of_second)},
            {b.lower.low_of(a.upper.of_first, a.lower.of_first),
             b.lower.low_of(a.upper.of_second, a.lower.of_second)}};
  }

  // One round: finds its matrix, and applies that to f and g.
  void advance() {
    limb f = f_.low[0], g = g_.low[0];
    const flag<Port::runs_divsteps> in_quarters{};
    const matrix a = half_round(f, g, in_quarters), b = half_round(f, g, in_quarters);
    matrix_ = product(b, a);
    apply<false>(f_, g_, nullptr, 0);
    steps_left_ -= int32_t(round_steps);
  }

  // The multiple of m that makes a row of d and e divisible by 2^round_steps, and keeps it in (−2m, m).
  static TINYLIMB_INLINE limb multiple_for(const row& factors, const number& d, const number& e,
                                           limb negated_inverse) {
    const limb lift = limb((factors.of_first & sign_of(d.top)) + (factors.of_second & sign_of(e.top)));
    const limb needed = limb(Port::mul_word(negated_inverse, factors.low_of(d.low[0], e.low[0])));
    return limb(lift - (limb(lift - needed) & limb(mask::always) >> 2));
  }

  template <bool WithModulus>
  void apply(number& a, number& b, const limb* m, limb negated_inverse) const {
    const row &upper = matrix_.upper, &lower = matrix_.lower;
    running_sum<WithModulus> new_a(upper, WithModulus ? multiple_for(upper, a, b, negated_inverse) : 0);
    running_sum<WithModulus> new_b(lower, WithModulus ? multiple_for(lower, a, b, negated_inverse) : 0);
    limb *const as = a.low, *const bs = b.low;
    const size_t n = n_;
    new_a.next(as[0], bs[0], WithModulus ? m[0] : 0);
    new_b.next(as[0], bs[0], WithModulus ? m[0] : 0);
    for (size_t i = 1; i <= n; ++i) {
      const limb first = i < n ? as[i] : a.top, second = i < n ? bs[i] : b.top;
      const limb modulus = WithModulus && i < n ? m[i] : 0;
      as[i - 1] = new_a.next(first, second, modulus);
      bs[i - 1] = new_b.next(first, second, modulus);
    }
    a.top = new_a.top();
    b.top = new_b.top();
  }

  using counter = typename conditional<(width < 32), uint32_t, limb>::type;

  number f_, g_;
  size_t n_;
  int32_t steps_left_;
  counter zeta_;  // −δ − 1/2
  matrix matrix_;
};

// As an inverse_kernel.
template <class Port>
struct divstep_inverse {
  using limb = typename Port::limb;
  static constexpr bool present = Port::has_quick_divsteps;
  static constexpr bool takes(size_t n) { return n <= (Port::limb_bits == 16 ? 36 : 18); }

  static TINYLIMB_NOINLINE void invert(limb* x, const limb* m, size_t n, limb* scratch) {
    progress unwatched;
    divsteps<Port>::invert(x, x, m, n, {scratch_at(scratch), n}, unwatched);
  }
};

// The port's own kernel, or else this one.
template <class Port>
using best_inverse_kernel = typename conditional<Port::inverse_kernel::present, typename Port::inverse_kernel,
                                                 divstep_inverse<Port>>::type;

}  // namespace detail
}  // namespace tinylimb
