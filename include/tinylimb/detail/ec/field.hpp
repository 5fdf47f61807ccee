// A prime field on one of the arithmetics. An element is in the arithmetic's own form from enter() to
// leave(). Constant time unless marked. After a cancellation results are meaningless.
#pragma once

#include "../mod/divsteps.hpp"
#include "arithmetic.hpp"

namespace tinylimb {
namespace detail {

template <class Arithmetic>
class prime_field : public Arithmetic {
 public:
  using port = typename Arithmetic::port;
  using limb = typename port::limb;
  using Arithmetic::add;
  using Arithmetic::element_limbs;
  using Arithmetic::mul;
  using Arithmetic::sqr;
  using Arithmetic::sub;
  using Arithmetic::watch;

  // Elements that any member may overwrite, and that are the caller's between calls.
  static constexpr size_t temporaries = Arithmetic::preset::is_compact ? 4 : 6;

  static constexpr size_t arena_limbs(size_t n) {
    return n + Arithmetic::arena_limbs(n) + (temporaries + constants) * n;
  }

  prime_field(byte_source prime, size_t bits, arena<port>& room)
      : Arithmetic(load_prime(prime, bits, room), limbs_for_bits<port>(bits), bits, room),
        bits_(bits),
        temporary_(room.take(times(element_limbs(), temporaries + constants))) {
    if (!Arithmetic::is_montgomery) return;
    set_r_squared(*this, r_squared(), element_limbs(), bits);
    set_limb<port>(one(), element_limbs(), 1);
    enter(one());
  }

  TINYLIMB_INLINE limb* temporary(size_t i) const {
    limb* at = temporary_;
    for (; i != 0; --i) at = opaque(at + element_limbs());
    return at;
  }

  // For set_r_squared.
  void twice(limb* x) const { add(x, x, x); }
  void square(limb* x) const { sqr(x, x); }

  void copy(limb* r, const limb* a) const { port::copy(r, a, element_limbs()); }
  void set_zero(limb* r) const { port::zero(r, element_limbs()); }
  void set_one(limb* r) const {
    Arithmetic::is_montgomery ? copy(r, one()) : set_limb<port>(r, element_limbs(), 1);
  }
  void move_masked(limb* r, const limb* a, limb mask) const {
    port::move_masked(r, a, element_limbs(), mask);
  }

  // From a number below p. A Montgomery field takes any limbs, and reduces them.
  void enter(limb* x) const {
    if (Arithmetic::is_montgomery) mul(x, x, r_squared());
  }

  // To the number below p. Overwrites temporary 0.
  void leave(limb* x) const {
    if (Arithmetic::is_montgomery) {
      set_limb<port>(temporary(0), element_limbs(), 1);
      mul(x, x, temporary(0));
    }
    settle(x);
  }

  // Enters a little-endian number.
  void load(limb* r, byte_source from, size_t bytes) const {
    load_unpadded<port>(r, element_limbs(), from, bytes);
    enter(r);
  }

  // Gives x the one representation that its value has below p.
  void settle(limb* x) const {
    if (!Arithmetic::is_canonical) port::subtract_once(x, x, 0, this->value, element_limbs());
  }

  limb zero_mask(limb* x) const {
    settle(x);
    return detail::zero_mask<port>(x, element_limbs());
  }

  // x = −x if mask. Overwrites temporary 0.
  void negate_masked(limb* x, limb mask) const {
    limb* const negated = temporary(0);
    set_zero(negated);
    sub(negated, negated, x);
    move_masked(x, negated, mask);
  }

  // About how many products an inversion is worth.
  size_t inversion_cost() const { return inverse::present && temporaries >= 6 ? bits_ / 4 : bits_; }

  // x = 1/x, or 0 for 0: by divsteps, or else by Fermat's little theorem.
  void invert(limb* x) const {
    if (invert_by_kernel(x, flag<inverse::present && temporaries >= 6>())) return;
    copy(temporary(0), this->value);
    port::sub_limb(temporary(0), element_limbs(), 2);
    power(x, 0);
  }

  // x = a square root of x if it has one, else some other element. Not constant time. Takes 3 elements.
  void square_root_vartime(limb* x, arena<port>& room) const {
    if (!Arithmetic::is_port_curve && bit_at(this->value, 1) == 0) return tonelli_shanks(x, room);
    copy(temporary(0), this->value);
    port::add_limb(temporary(0), element_limbs(), 1);  // no prime fills its limbs with ones
    power(x, 2);
  }

 private:
  using inverse = best_inverse_kernel<port>;

  static constexpr size_t constants = Arithmetic::is_montgomery ? 2 : 0;
  limb* r_squared() const { return temporary(temporaries); }
  limb* one() const { return temporary(temporaries + 1); }

  static bool invert_by_kernel(limb*, flag<false>) { return false; }
  bool invert_by_kernel(limb* x, flag<true>) const {
    if (!inverse::takes(element_limbs())) return false;
    settle(x);
    watch.tick();
    inverse::invert(x, this->value, element_limbs(), temporary(0));
    watch.tick();
    enter(x);  // 1/(x·R) is two factors of R short
    enter(x);
    return true;
  }

  static const limb* load_prime(byte_source prime, size_t bits, arena<port>& room) {
    limb* const p = room.take(limbs_for_bits<port>(bits));
    load_unpadded<port>(p, limbs_for_bits<port>(bits), prime, (bits + 7) / 8);
    return p;
  }

  // x = x^(e >> low), for the public e in temporary 0, where e >> low > 0. The exponents of curve primes are
  // mostly runs of ones, so the other temporaries get x^(2^length − 1) for lengths 1, 2, 4…
  void power(limb* x, size_t low) const {
    constexpr size_t longest_run = size_t(1) << (temporaries - 2);
    const limb* const e = temporary(0);
    limb* run = temporary(1);
    copy(run, x);
    for (size_t length = 1; length < longest_run; length *= 2) {
      square_repeatedly(x, length);
      mul(x, x, run);
      run += element_limbs();
      copy(run, x);
    }

    bool started = false;
    for (size_t top = bits_ + (bits_ % port::limb_bits != 0); top > low && !watch.cancelled();) {
      size_t ones = 0;
      while (ones < longest_run && top - ones > low && bit_at(e, top - ones - 1) != 0) ++ones;
      size_t length = 1;
      for (run = temporary(1); 2 * length <= ones; length *= 2) run += element_limbs();
      if (started) square_repeatedly(x, length);
      if (ones != 0) started ? mul(x, x, run) : copy(x, run);
      started |= ones != 0;
      top -= length;
    }
  }

  void square_repeatedly(limb* x, size_t count) const {
    for (; count != 0; --count) {
      watch.tick();
      sqr(x, x);
    }
  }

  // The least i with x^(2^i) = 1, or `limit` if that is smaller.
  size_t squarings_to_one(const limb* x, size_t limit) const {
    limb *const y = temporary(0), *const difference = temporary(1);
    copy(y, x);
    size_t i = 0;
    for (; i < limit; ++i, square_repeatedly(y, 1)) {
      set_one(difference);
      sub(difference, difference, y);
      if (zero_mask(difference) != 0) break;
    }
    return i;
  }

  // With p − 1 = q·2^s: keeps root² = x·error, and halves the error's order, a power of two, until it is 1.
  void tonelli_shanks(limb* root, arena<port>& room) const {
    const typename arena<port>::frame frame(room);
    limb* const error = room.take(element_limbs());
    limb* const unit = room.take(element_limbs());  // of order 2^s
    limb* const candidate = room.take(element_limbs());
    size_t s = 1;
    while (bit_at(this->value, s) == 0) ++s;

    set_one(candidate);
    do {
      set_one(unit);
      add(candidate, candidate, unit);
      copy(unit, candidate);
      copy(temporary(0), this->value);
      power(unit, s);
    } while (squarings_to_one(unit, s) < s && !watch.cancelled());

    copy(error, root);
    copy(temporary(0), this->value);
    s + 1 < bits_ ? power(error, s + 1) : set_one(error);  // x^((q − 1)/2)
    mul(root, root, error);
    mul(error, error, root);
    for (size_t order; (order = squarings_to_one(error, s)) != 0 && order < s && !watch.cancelled();
         s = order) {
      square_repeatedly(unit, s - order - 1);
      mul(root, root, unit);
      sqr(unit, unit);
      mul(error, error, unit);
    }
  }

  const size_t bits_;
  limb* const temporary_;
};

}  // namespace detail
}  // namespace tinylimb
