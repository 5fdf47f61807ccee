// Three ways to multiply and add modulo a prime, in constant time. field.hpp builds the rest on any of them.
//
//   is_montgomery                    whether mul and sqr also divide by R = 2^(size()·limb_bits)
//   is_canonical                     whether results are below p
//   is_port_curve                    whether the curve is known to have a = −3, cofactor 1 and p ≡ 3 mod 4
//   arena_limbs(n)                   what the constructor (p, n, bits, arena) takes
//   mul, sqr, add, sub               where the result may be an input
#pragma once

#include "../mod/modulus.hpp"
#include "curve.hpp"

namespace tinylimb {
namespace detail {

// Any odd prime.
template <class Preset>
class montgomery_arithmetic : public modulus<Preset> {
 public:
  using preset = Preset;
  static constexpr bool is_montgomery = true, is_canonical = true, is_port_curve = false;

  montgomery_arithmetic(const limb_of<Preset>* p, size_t n, size_t, arena_of<Preset>& room)
      : modulus<Preset>(p, n, room) {}
};

// p = 2^k − c with a short c, so that high·2^k + low ≡ high·c + low. Two such folds bring a product below 2p.
template <class Preset>
class folding_arithmetic {
 public:
  using preset = Preset;
  using port = typename Preset::port;
  using limb = typename port::limb;
  static constexpr bool is_montgomery = false, is_canonical = true, is_port_curve = false;

  // The product [2n], then c [n/2 + 2], then the multiplication's scratch or the first fold.
  static constexpr size_t arena_limbs(size_t n) {
    return 2 * n + n / 2 + 2 + larger(Preset::multiplication::template scratch_limbs<port>(n), n + n / 2 + 1);
  }

  folding_arithmetic(const limb* p, size_t n, size_t bits, arena<port>& room)
      : value(p), watch(room.watch), n_(n), c_limbs_(n), bits_(bits), product_(room.take(arena_limbs(n))) {
    limb* const c = product_ + 2 * n;
    port::copy(c, p, n);
    port::negate_masked(c, n, limb(~limb(0)));
    keep_low_bits(c, n, bits);
    while (c[c_limbs_ - 1] == 0) --c_limbs_;
    c[c_limbs_] = 0;
    TINYLIMB_ASSERT(2 * c_limbs_ <= n + 1);
  }

  size_t element_limbs() const { return n_; }
  void add(limb* r, const limb* a, const limb* b) const { add_mod<port>(r, a, b, value, n_); }
  void sub(limb* r, const limb* a, const limb* b) const { sub_mod<port>(r, a, b, value, n_); }

  void mul(limb* r, const limb* a, const limb* b) const {
    Preset::multiplication::template mul<port>(product_, a, b, n_, scratch(), watch);
    reduce(r);
  }

  void sqr(limb* r, const limb* a) const {
    Preset::multiplication::template sqr<port>(product_, a, n_, scratch(), watch);
    reduce(r);
  }

  const limb* const value;
  progress& watch;

 private:
  limb* scratch() const { return product_ + 2 * n_ + n_ / 2 + 2; }

  void reduce(limb* r) const {
    fold(scratch(), n_ + c_limbs_, product_, n_);
    fold(product_, n_ + 1, scratch(), c_limbs_);
    port::subtract_once(r, product_, product_[n_], value, n_);
  }

  // out[0..length) = high·c + low, where t[0..n + high_limbs) = high·2^k + low. Destroys t.
  void fold(limb* out, size_t length, limb* t, size_t high_limbs) const {
    if (const unsigned used = unsigned(bits_ % port::limb_bits)) {
      for (size_t i = n_ + high_limbs - 1; i >= n_; --i) {
        t[i] = limb(t[i] << (port::limb_bits - used) | t[i - 1] >> used);
      }
      keep_low_bits(t, n_, bits_);
    }
    port::zero(out, length);
    times_c(out, t + n_, high_limbs);
    port::add_limb(out + n_, length - n_, port::add(out, out, t, n_));
  }

  // out[0..n + c_limbs), which is zero, = a·c. A run of all-ones limbs in c counts as −1 below it and +1
  // above, so a Solinas prime takes only additions and subtractions.
  void times_c(limb* out, const limb* a, size_t n) const {
    const limb* const c = product_ + 2 * n_;
    const limb minus_one = limb(~limb(0));
    bool in_run = false;
    for (size_t i = 0; i <= c_limbs_; ++i, ++out) {
      const limb digit = limb(c[i] + in_run);
      if (digit == 0) continue;
      in_run = digit == minus_one;
      const limb carry = in_run       ? port::sub(out, out, a, n)
                         : digit == 1 ? port::add(out, out, a, n)
                                      : port::mul_add_row(out, a, n, digit);
      if (i == c_limbs_) break;
      in_run ? port::sub_limb(out + n, c_limbs_ - i, carry) : port::add_limb(out + n, c_limbs_ - i, carry);
    }
  }

  const size_t n_;
  size_t c_limbs_;
  const size_t bits_;
  limb* const product_;
};

// A port's field_kernel, for a prime of Bits bits.
template <class Preset, class Kernels, size_t Bits>
class kernel_arithmetic {
 public:
  using preset = Preset;
  using port = typename Preset::port;
  using limb = typename port::limb;
  static constexpr bool is_montgomery = Kernels::is_montgomery, is_canonical = Kernels::is_canonical;
  static constexpr bool is_port_curve = true;
  static_assert(Bits % port::limb_bits == 0, "field kernels work on whole limbs");

  static constexpr size_t arena_limbs(size_t) { return Kernels::scratch_limbs; }

  kernel_arithmetic(const limb* p, size_t, size_t, arena<port>& room)
      : value(p), watch(room.watch), scratch_(room.take(Kernels::scratch_limbs)) {}

  static constexpr size_t element_limbs() { return Bits / port::limb_bits; }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { Kernels::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { Kernels::sub(r, a, b); }
  void mul(limb* r, const limb* a, const limb* b) const { Kernels::mul(r, a, b, scratch_); }
  void sqr(limb* r, const limb* a) const { Kernels::sqr(r, a, scratch_); }

  const limb* const value;
  progress& watch;

 private:
  limb* const scratch_;
};

// ---- Choosing among them.

template <class Preset, class Prime, size_t Bits, class Otherwise>
struct kernels_or {
  using kernels = typename Preset::port::template field_kernel<Prime, Preset::is_compact>;
  using chosen = kernel_arithmetic<Preset, kernels, Bits>;
  using type = typename conditional<kernels::present, chosen, Otherwise>::type;
};

template <class Preset, class Prime>
struct arithmetic_for {
  using type = montgomery_arithmetic<Preset>;
};
// With 64-bit limbs the rows of a fold are too short to beat Montgomery's.
template <class Preset>
struct arithmetic_for<Preset, prime_near_power>
    : conditional<(Preset::port::limb_bits < 64), folding_arithmetic<Preset>, montgomery_arithmetic<Preset>> {
};
template <class Preset>
struct arithmetic_for<Preset, prime_secp160r1>
    : kernels_or<Preset, prime_secp160r1, 160, typename arithmetic_for<Preset, prime_near_power>::type> {};
template <class Preset>
struct arithmetic_for<Preset, prime_p256>
    : kernels_or<Preset, prime_p256, 256, montgomery_arithmetic<Preset>> {};

template <class Preset>
struct arithmetic_for<Preset, prime_p384>
    : kernels_or<Preset, prime_p384, 384, typename arithmetic_for<Preset, prime_near_power>::type> {};

}  // namespace detail
}  // namespace tinylimb
