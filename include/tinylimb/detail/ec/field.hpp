// A prime field on one of the arithmetics. An element is in the arithmetic's own form from enter() to
// leave(). Constant time unless marked. After a cancellation results are meaningless.
#pragma once

#include "../mod/divsteps.hpp"
#include "arithmetic.hpp"

namespace tinylimb {
namespace detail {

// x = 1/x = x^(p − 2), by Fermat's little theorem.
template <class Field>
void invert_by_power(const Field& field, typename Field::limb* x) {
  Field::port::sub_limb(field.exponent_from_prime(), field.element_limbs(), 2);
  field.power(x, 0);
}

template <class Arithmetic>
class prime_field : public Arithmetic {
 public:
  using port = typename Arithmetic::port;
  using limb = typename port::limb;
  using mask = typename port::mask;
  using Arithmetic::add;
  using Arithmetic::element_limbs;
  using Arithmetic::is_montgomery;
  using Arithmetic::mul;
  using Arithmetic::sqr;
  using Arithmetic::sub;
  using Arithmetic::watch;

  // Elements in a row that any member may overwrite, and that are the caller's between calls.
  static constexpr size_t temporaries = Arithmetic::preset::is_compact ? 4 : 6;

  static constexpr size_t arena_limbs(size_t n) {
    return Arithmetic::arena_limbs(n) + slots::limbs(n, is_montgomery() ? n : 0);
  }

  // `prime` is what the arithmetic is made from.
  template <class Prime>
  prime_field(const Prime& prime, size_t bits, arena<port>& room)
      : Arithmetic(prime, bits, room),
        bits_(bits),
        at_(room, element_limbs(), is_montgomery() ? element_limbs() : 0) {
    if (is_montgomery()) find_constants(this, *this, at_.constants);
  }

  size_t bits() const { return bits_; }

  TINYLIMB_INLINE limb* temporary(uint8_t i) const {
    TINYLIMB_ASSERT(i < temporaries);
    return at_.spare + i * length(element_limbs());
  }

  void half(limb* r, const limb* a) const { half_in(this, *this, r, a); }

  // For set_r_squared.
  void twice(limb* x) const { add(x, x, x); }
  void square(limb* x) const { sqr(x, x); }

  TINYLIMB_ONE_COPY void copy(limb* r, const limb* a) const { port::copy(r, a, element_limbs()); }
  void set_zero(limb* r) const { port::zero(r, element_limbs()); }
  TINYLIMB_ONE_COPY void set_one(limb* r) const {
    is_montgomery() ? copy(r, one()) : set_limb<port>(r, element_limbs(), 1);
  }
  void move_masked(limb* r, const limb* a, mask chosen) const {
    port::move_masked(r, a, element_limbs(), chosen);
  }

  // From a number below p. A Montgomery field takes any limbs, and reduces them.
  TINYLIMB_ONE_COPY void enter(limb* x) const {
    if (is_montgomery()) mul(x, x, r_squared());
  }

  // To the number below p. Overwrites temporary 0.
  TINYLIMB_ONE_COPY void leave(limb* x) const {
    if (is_montgomery()) {
      set_limb<port>(temporary(0), element_limbs(), 1);
      mul(x, x, temporary(0));
    }
    settle(x);
  }

  // Enters a little-endian number.
  TINYLIMB_ONE_COPY void load(limb* r, byte_source from, size_t bytes) const {
    load_unpadded(r, element_limbs(), from, bytes);
    enter(r);
  }

  // Gives x the one representation that its value has below p.
  void settle(limb* x) const {
    if (!Arithmetic::is_canonical) port::subtract_once(x, x, 0, this->value, element_limbs());
  }

  TINYLIMB_ONE_COPY mask zero_mask(limb* x) const {
    settle(x);
    return detail::zero_mask<port>(x, element_limbs());
  }

  // x = −x if chosen. Overwrites temporary 0.
  TINYLIMB_ONE_COPY void negate_masked(limb* x, mask chosen) const {
    limb* const negated = temporary(0);
    set_zero(negated);
    if (port::has_cache) {
      sub(negated, negated, x);
      return move_masked(x, negated, chosen);
    }
    const ptrdiff_t exchange = (negated - x) & -ptrdiff_t(port::barrier(bit_of(chosen)));
    sub(x, x + exchange, negated - exchange);  // 0 − x, or x − 0
  }

  static constexpr bool inverts_by_kernel(size_t n) { return has_inverse_kernel && inverse::takes(n); }

  // About how many products an inversion is worth.
  size_t inversion_cost() const { return has_inverse_kernel ? bits_ / 4 : bits_; }

  // x = 1/x, or 0 for 0.
  TINYLIMB_ONE_COPY void invert(limb* x) const {
    if (!inverts_by_kernel(element_limbs())) return invert_by_power(*this, x);
    settle(x);
    watch.tick();
    inverse::invert(x, this->value, element_limbs(), temporary(0));
    watch.tick();
    enter(x);  // 1/(x·R) is two factors of R short
    enter(x);
  }

  // Puts p where power() reads its exponent.
  limb* exponent_from_prime() const {
    copy(temporary(0), this->value);
    return temporary(0);
  }

  // x = x^(e >> low), for the public e in temporary 0, where e >> low > 0. The exponents of curve primes are
  // mostly runs of ones, so the other temporaries get x^(2^width − 1) for the widths 1, 2, 4…
  void power(limb* x, size_t low) const {
    constexpr size_t longest_run = size_t(1) << (temporaries - 2);
    const limb* const e = temporary(0);
    limb* run = temporary(1);
    copy(run, x);
    for (size_t width = 1; width < longest_run; width *= 2) {
      square_repeatedly(x, width);
      mul(x, x, run);
      run = past(run, element_limbs());
      copy(run, x);
    }

    bool started = false;
    for (size_t top = bits_ + (bits_ % port::limb_bits != 0); top > low && !watch.cancelled();) {
      size_t ones = 0;
      while (ones < longest_run && top - ones > low && bit_at(e, top - ones - 1) != 0) ++ones;
      size_t width = 1;
      for (run = temporary(1); 2 * width <= ones; width *= 2) run = past(run, element_limbs());
      if (started) square_repeatedly(x, width);
      if (ones != 0) started ? mul(x, x, run) : copy(x, run);
      started |= ones != 0;
      top -= width;
    }
  }

  TINYLIMB_ONE_COPY void square_repeatedly(limb* x, size_t count) const {
    for (; count != 0; --count) {
      watch.tick();
      sqr(x, x);
    }
  }

 private:
  using inverse = best_inverse_kernel<port>;
  static constexpr bool has_inverse_kernel = inverse::present && temporaries >= 6;

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n, montgomery_n), (spare, temporaries* n),  // the temporaries
                   (constants, 2 * montgomery_n));  // R² mod p, then R mod p: only in a Montgomery field
  };
  limb* r_squared() const { return at_.constants; }
  limb* one() const { return at_.constants + element_limbs(); }

  const size_t bits_;
  const slots at_;
};

}  // namespace detail
}  // namespace tinylimb
