// The function X25519 of RFC 7748, section 5, in its names. Constant time.
#pragma once

#include "../mod/divsteps.hpp"
#include "../mp/encoding.hpp"
#include "field.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
class x25519_ladder {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;
  using mask = typename port::mask;
  static constexpr size_t n = 256 / port::limb_bits;

  static constexpr size_t arena_limbs() { return slots::limbs(n); }

  explicit x25519_ladder(arena<port>& memory) : at_(memory, n), watch_(memory.watch) {}

  // out[0..32) = the u of k·P. Refuses a result of zero, which a P of small order gives whatever k is.
  TINYLIMB_MUST_CHECK status multiply(uint8_t* out, byte_source k, byte_source u) const {
    load_stored(element(x_1), n, u);
    keep_low_bits(element(x_1), n, 255);
    return run(out, k);
  }

  TINYLIMB_MUST_CHECK status multiply_base(uint8_t* out, byte_source k) const {
    set_limb<port>(element(x_1), n, 9);
    return run(out, k);
  }

 private:
  using plain = plain_25519<Preset>;
  using offered = typename port::template field_kernel<prime_25519, Preset::is_compact>;
  using kernel = typename conditional<offered::present, offered, plain>::type;
  using fallback = typename conditional<kernel::needs_cpu_feature, plain, kernel>::type;
  using inverse = best_inverse_kernel<port>;

  // The ladder's state, in the order that a kernel's own step expects.
  enum place : uint8_t { x_1, x_2, z_2, x_3, z_3, a, b, c, d, scratch };

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (k), (scalar, k),
                   (state, scratch* k + larger(kernel::scratch_limbs, fallback::scratch_limbs)));
  };

  TINYLIMB_INLINE limb* element(place which) const { return at_.state + which * n; }

  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status run(uint8_t* out, byte_source k) const {
    load_stored(at_.scalar, n, k);
    at_.scalar[0] &= limb(~limb(7));
    set_bit(at_.scalar, 254);  // and bit 255 is never read
    kernel::runs_on_this_cpu() ? run_on<kernel>() : run_on<fallback>();
    TINYLIMB_TRY(watch_.outcome());
    // Knowing the length, clang loads all of the secret at once, and spills it to the stack.
    if (reveal(zero_mask<port>(element(x_2), port::barrier(limb(n))))) return status::invalid_point;
    save_stored(out, element(x_2), n);
    return status::ok;
  }

  // Leaves the result, below p, in x_2.
  template <class Field>
  void run_on() const {
    port::copy(element(x_2), element(x_1), n);
    set_limb<port>(element(z_2), n, 1);
    port::copy(element(x_3), element(x_2), 2 * n);

    // The top bit is always 1 and the low three are 0, so those steps only double.
    limb previous = 0;
    for (uint8_t t = 255; t-- != 0 && !watch_.cancelled();) {
      const limb k_t = bit_at(at_.scalar, t);
      const mask swap = port::mask_of(k_t ^ previous);
      const bool with_sum = t >= 3 && t < 254;
      Field::has_step ? Field::step(at_.state, swap, with_sum) : step<Field>(at_.state, swap, with_sum);
      previous = k_t;
      watch_.tick();
    }

    limb* const p = element(x_1);
    port::zero(p, n);
    port::sub_limb(p, n, 19);
    keep_low_bits(p, n, 255);
    if (!Preset::is_compact && inverse::present && inverse::takes(n)) {
      port::subtract_once(element(z_2), element(z_2), 0, p, n);
      inverse::invert(element(z_2), p, n, element(x_3));  // whose 6n limbs end with d
    } else {
      invert_by_power<Field>(element(z_2));
    }
    watch_.tick();
    multiply_once<Field>(element(x_2), element(z_2));
    port::subtract_once(element(x_2), element(x_2), 0, p, n);
  }

  // Point 3 becomes the sum of the two, and point 2 twice the one that `swap` chooses. The sum is symmetric,
  // so nothing else of the RFC's swap is needed.
  template <class Field>
  static TINYLIMB_NOINLINE void step(limb* state, mask swap, bool with_sum) {
    const auto at = [state](place which) { return state + which * n; };
    Field::add(at(a), at(x_2), at(z_2));
    Field::sub(at(b), at(x_2), at(z_2));
    Field::add(at(c), at(x_3), at(z_3));
    Field::sub(at(d), at(x_3), at(z_3));
    if (with_sum) {
      Field::mul(at(x_3), at(d), at(a), at(scratch));  // DA
      Field::mul(at(z_3), at(c), at(b), at(scratch));  // CB
    }
    if (port::has_cache) port::move_masked(at(a), at(c), 2 * n, swap);
    const limb* const chosen = port::has_cache ? at(a) : at(a) + (2 * n & swap);
    Field::sqr(at(x_2), chosen, at(scratch));      // AA
    Field::sqr(at(z_2), chosen + n, at(scratch));  // BB
    Field::sub(at(a), at(x_2), at(z_2));           // E
    if (with_sum) {
      Field::sub(at(d), at(x_3), at(z_3));
      Field::add(at(c), at(x_3), at(z_3));
      Field::sqr(at(z_3), at(d), at(scratch));
      Field::sqr(at(x_3), at(c), at(scratch));  // x_3 = (DA + CB)²
    }
    Field::mul_a24_add(at(b), at(a), at(x_2), at(scratch));
    Field::mul(at(x_2), at(x_2), at(z_2), at(scratch));                // x_2 = AA·BB
    if (with_sum) Field::mul(at(z_3), at(z_3), at(x_1), at(scratch));  // z_3 = x_1·(DA − CB)²
    Field::mul(at(z_2), at(a), at(b), at(scratch));                    // z_2 = E·(AA + a24·E)
  }

  template <class Field>
  TINYLIMB_NOINLINE void multiply_once(limb* x, const limb* y) const {
    Field::mul(x, x, y, element(scratch));
  }

  // x = x^(2^squarings)·y.
  template <class Field>
  TINYLIMB_NOINLINE void append(limb* x, uint8_t squarings, const limb* y) const {
    for (; squarings != 0 && !watch_.cancelled(); --squarings) {
      Field::sqr(x, x, element(scratch));
      watch_.tick();
    }
    multiply_once<Field>(x, y);
  }

  // z = z^(p − 2), whose exponent is 250 ones and then 01011.
  template <class Field>
  void invert_by_power(limb* z) const {
    limb *const base = element(a), *const run = element(b);
    port::copy(base, z, n);
    uint8_t ones = 1;  // z = base^(2^ones − 1), and `ones` takes the bits of 250 from the top
    for (unsigned next = 64; next != 0; next >>= 1) {
      port::copy(run, z, n);
      append<Field>(z, ones, run);
      ones = uint8_t(ones << 1);
      if ((250U & next) == 0) continue;
      append<Field>(z, 1, base);
      ++ones;
    }
    append<Field>(z, 2, base);
    append<Field>(z, 2, base);
    append<Field>(z, 1, base);
  }

  const slots at_;
  progress& watch_;
};

}  // namespace detail
}  // namespace tinylimb
