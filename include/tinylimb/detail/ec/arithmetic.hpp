// Three ways to multiply and add modulo a prime, in constant time. field.hpp builds the rest on any of them.
//
//   is_montgomery()                  whether mul and sqr also divide by R = 2^(size()·limb_bits)
//   is_canonical                     whether results are below p
//   is_prime_order                   whether the curve is known to have cofactor 1
//   is_port_curve                    whether the curve is known to have a = −3 and p ≡ 3 mod 4
//   arena_limbs(n)                   what the constructor (p in bytes, its bits, arena) takes
//   mul, sqr, add, sub               where the result may be an input
#pragma once

#include "../mod/modulus.hpp"
#include "curve.hpp"

namespace tinylimb {
namespace detail {

template <class Limb>
struct field_prime_slots {
  TINYLIMB_SLOTS(field_prime_slots, Limb, (n), (p, n));  // the prime, copied from flash
};

template <class Port>
const typename Port::limb* load_prime(byte_source prime, size_t bits, arena<Port>& room) {
  const field_prime_slots<typename Port::limb> at(room, limbs_for_bits<Port>(bits));
  load_unpadded(at.p, limbs_for_bits<Port>(bits), prime, (bits + 7) / 8);
  return at.p;
}

// Any odd prime.
template <class Preset>
class montgomery_arithmetic : public modulus<Preset> {
 public:
  using preset = Preset;
  static constexpr bool is_canonical = true, is_prime_order = false, is_port_curve = false;
  static constexpr bool is_montgomery() { return true; }

  static constexpr size_t arena_limbs(size_t n) {
    return field_prime_slots<limb_of<Preset>>::limbs(n) + modulus<Preset>::arena_limbs(n);
  }

  montgomery_arithmetic(byte_source prime, size_t bits, arena_of<Preset>& room)
      : modulus<Preset>(load_prime(prime, bits, room), limbs_for_bits<typename Preset::port>(bits), room) {}
};

// p = 2^k − c with a short c, so that high·2^k + low ≡ high·c + low. Two such folds bring a product below 2p.
template <class Preset>
class folding_arithmetic {
 public:
  using preset = Preset;
  using port = typename Preset::port;
  using limb = typename port::limb;
  static constexpr bool is_canonical = true, is_prime_order = false, is_port_curve = false;
  static constexpr bool is_montgomery() { return false; }

  static constexpr size_t arena_limbs(size_t n) {
    return field_prime_slots<limb>::limbs(n) + slots::limbs(n);
  }

  folding_arithmetic(byte_source prime, size_t bits, arena<port>& room)
      : value(load_prime(prime, bits, room)),
        watch(room.watch),
        n_(limbs_for_bits<port>(bits)),
        c_limbs_(n_),
        bits_(bits),
        at_(room, n_) {
    limb* const c = at_.product;  // 2^k − p, until its length is known
    port::copy(c, value, n_);
    port::negate_masked(c, n_, port::mask::always);
    keep_low_bits(c, n_, bits);
    while (c[c_limbs_ - 1] == 0) --c_limbs_;
    TINYLIMB_ASSERT(2 * c_limbs_ <= n_ + 1);
    port::copy(at_.c, c, c_limbs_);
    at_.c[c_limbs_] = 0;
  }

  size_t element_limbs() const { return n_; }
  void add(limb* r, const limb* a, const limb* b) const { add_mod<port>(r, a, b, value, n_); }
  void sub(limb* r, const limb* a, const limb* b) const { sub_mod<port>(r, a, b, value, n_); }

  void mul(limb* r, const limb* a, const limb* b) const {
    Preset::multiplication::template mul<port>(at_.product, a, b, n_, at_.scratch, watch);
    reduce(r);
  }

  void sqr(limb* r, const limb* a) const {
    Preset::multiplication::template sqr<port>(at_.product, a, n_, at_.scratch, watch);
    reduce(r);
  }

  const limb* const value;
  progress& watch;

 private:
  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n), (product, 2 * n),  // then the second fold
                   (c, n / 2 + 2),                      // with a zero limb on top
                   // the multiplication's scratch, then the first fold
                   (scratch, larger(Preset::multiplication::template scratch_limbs<port>(n), n + n / 2 + 1)));
  };

  void reduce(limb* r) const {
    fold(at_.scratch, n_ + c_limbs_, at_.product, n_);
    fold(at_.product, n_ + 1, at_.scratch, c_limbs_);
    port::subtract_once(r, at_.product, at_.product[n_], value, n_);
  }

  // out[0..size) = high·c + low, where t[0..n + high_limbs) = high·2^k + low. Destroys t.
  void fold(limb* out, size_t size, limb* t, size_t high_limbs) const {
    if (const unsigned used = unsigned(bits_ % port::limb_bits)) {
      for (size_t i = n_ + high_limbs - 1; i >= n_; --i) {
        t[i] = limb(t[i] << (port::limb_bits - used) | t[i - 1] >> used);
      }
      keep_low_bits(t, n_, bits_);
    }
    port::zero(out, size);
    times_c(out, t + n_, high_limbs);
    port::add_limb(out + n_, size - n_, port::add(out, out, t, n_));
  }

  // out[0..n + c_limbs), which is zero, = a·c. A run of all-ones limbs in c counts as −1 below it and +1
  // above, so a Solinas prime takes only additions and subtractions.
  void times_c(limb* out, const limb* a, size_t n) const {
    const limb minus_one = limb(~limb(0));
    bool in_run = false;
    for (size_t i = 0; i <= c_limbs_; ++i, ++out) {
      const limb digit = limb(at_.c[i] + in_run);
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
  const slots at_;
};

// A port's field_kernel, for a prime of Bits bits.
template <class Preset, class Kernels, size_t Bits>
class kernel_arithmetic {
 public:
  using preset = Preset;
  using port = typename Preset::port;
  using limb = typename port::limb;
  static constexpr bool is_canonical = Kernels::is_canonical, is_prime_order = true, is_port_curve = true;
  static constexpr bool is_montgomery() { return Kernels::is_montgomery; }

  static constexpr size_t arena_limbs(size_t n) {
    return field_prime_slots<limb>::limbs(n) + Kernels::scratch_limbs;
  }

  kernel_arithmetic(byte_source prime, size_t, arena<port>& room)
      : value(load_prime(prime, Bits, room)), watch(room.watch), scratch(room.take(Kernels::scratch_limbs)) {}

  static constexpr size_t element_limbs() { return limbs_for_bits<port>(Bits); }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { Kernels::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { Kernels::sub(r, a, b); }
  void mul(limb* r, const limb* a, const limb* b) const { Kernels::mul(r, a, b, scratch); }
  void sqr(limb* r, const limb* a) const { Kernels::sqr(r, a, scratch); }

  const limb* const value;
  progress& watch;
  limb* const scratch;
};

// Doubles p by the port's doubling_kernel, if the arithmetic has one.
TINYLIMB_INLINE bool double_by_kernel(const void*, void*, void*) { return false; }
template <class Preset, class Kernels, size_t Bits, class Limb>
TINYLIMB_INLINE bool double_by_kernel(const kernel_arithmetic<Preset, Kernels, Bits>* field, Limb* p,
                                      Limb* spare) {
  using doubling = typename Preset::port::template doubling_kernel<Kernels>;
  if (doubling::present) doubling::twice(p, spare, field->scratch);
  return doubling::present;
}

// Adds an affine q to another point p, if that kernel does so too.
TINYLIMB_INLINE bool add_by_kernel(const void*, void*, const void*, void*) { return false; }
template <class Preset, class Kernels, size_t Bits, class Limb,
          class Doubling = typename Preset::port::template doubling_kernel<Kernels>>
TINYLIMB_INLINE auto add_by_kernel(const kernel_arithmetic<Preset, Kernels, Bits>* field, Limb* p,
                                   const Limb* q, Limb* spare)
    -> decltype(Doubling::add_affine(p, q, spare, spare), true) {
  Doubling::add_affine(p, q, spare, field->scratch);
  return true;
}

// Likewise for curve_group::add_same_z.
TINYLIMB_INLINE bool add_same_z_by_kernel(const void*, void*, const void*, void*, void*) { return false; }
template <class Preset, class Kernels, size_t Bits, class Limb,
          class Doubling = typename Preset::port::template doubling_kernel<Kernels>>
TINYLIMB_INLINE auto add_same_z_by_kernel(const kernel_arithmetic<Preset, Kernels, Bits>* field, Limb* sum,
                                          const Limb* p, Limb* q, Limb* spare)
    -> decltype(Doubling::add_same_z(sum, p, q, spare, spare), true) {
  Doubling::add_same_z(sum, p, q, spare, field->scratch);
  return true;
}

// r = a/2, by the arithmetic's kernels if they have that.
template <class Field, class Limb>
TINYLIMB_INLINE void half_in(const void*, const Field& field, Limb* r, const Limb* a) {
  Field::port::half_mod(r, a, field.value, field.element_limbs());
}
template <class Preset, class Kernels, size_t Bits, class Field, class Limb>
TINYLIMB_INLINE auto half_in(const kernel_arithmetic<Preset, Kernels, Bits>*, const Field&, Limb* r,
                             const Limb* a) -> decltype(Kernels::half(r, a)) {
  Kernels::half(r, a);
}

// The generator_comb of a group's kernels, or else void.
void port_comb_in(const void*);
template <class Preset, class Kernels, size_t Bits>
typename enable_if<!Preset::is_compact, typename Kernels::generator_comb>::type port_comb_in(
    const kernel_arithmetic<Preset, Kernels, Bits>*);
template <class Group>
using port_comb_of = decltype(port_comb_in(static_cast<const typename Group::field_type*>(nullptr)));

// P-256 has R = 2^256 on every port, so its constants are stored.
template <class Arithmetic>
struct p256_arithmetic : Arithmetic {
  p256_arithmetic(byte_source prime, size_t bits, arena<typename Arithmetic::port>& room)
      : Arithmetic(prime, bits, room) {}
};

// x = R² mod p, then R mod p.
template <class Field, class Limb>
void find_constants(const void*, const Field& field, Limb* x) {
  set_r_squared(field, x, field.element_limbs(), field.bits());
  set_limb<typename Field::port>(x + field.element_limbs(), field.element_limbs(), 1);
  field.enter(x + field.element_limbs());
}
template <class Arithmetic, class Field, class Limb>
void find_constants(const p256_arithmetic<Arithmetic>*, const Field& field, Limb* x) {
  static const uint8_t bytes[64] TINYLIMB_FLASH = {
      0x03, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xff, 0xff, 0xff, 0xff, 0xfb, 0xff, 0xff, 0xff,
      0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xfd, 0xff, 0xff, 0xff, 0x04, 0x00, 0x00, 0x00,
      0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xff, 0xff, 0xff, 0xff,
      0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xfe, 0xff, 0xff, 0xff, 0x00, 0x00, 0x00, 0x00};
  load_unpadded(x, 2 * field.element_limbs(), TINYLIMB_LOCATE(bytes), sizeof bytes);
}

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
struct arithmetic_for<Preset, prime_p256> {
  using type =
      p256_arithmetic<typename kernels_or<Preset, prime_p256, 256, montgomery_arithmetic<Preset>>::type>;
  static_assert(type::is_montgomery(), "tables on P-256 are stored in Montgomery's form");
};

template <class Preset>
struct arithmetic_for<Preset, prime_p384>
    : kernels_or<Preset, prime_p384, 384, typename arithmetic_for<Preset, prime_near_power>::type> {};
template <class Preset>
struct arithmetic_for<Preset, prime_p521>
    : kernels_or<Preset, prime_p521, 521, typename arithmetic_for<Preset, prime_near_power>::type> {};

}  // namespace detail
}  // namespace tinylimb
