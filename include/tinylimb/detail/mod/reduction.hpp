// The Montgomery reduction policies. A modulus holds one; see modulus.hpp for the contracts.
//
//   limbs<Preset>(n)    memory that it keeps in the modulus; never shrinks as n grows
//   prepare(m)          fills that memory
//   mul(m, r, a, b), sqr(m, r, a), leave(m, r, a)
//   wide                the nearest policy that also has reduce(m, t), and whose first slot is the product
#pragma once

#include "../mp/limbs.hpp"
#include "../mp/scanning.hpp"

namespace tinylimb {
namespace detail {

// The whole product by the multiplication policy, then its reduction: by the port's kernel, or row by row.
// A modulus longer than CutoffLimbs, unless that is 0, is reduced by halves, which lets Karatsuba in.
template <bool UsePortKernel, size_t CutoffLimbs = 0>
struct separated_by {
  using wide = separated_by;

  template <class Port>
  struct slots {
    TINYLIMB_SLOTS(slots, typename Port::limb, (n), (product, 2 * n), (inverse, 1),  // −1/m mod the limb base
                   (prepared, UsePortKernel ? Port::prepared_limbs(smaller(n, Port::reduce_max_limbs)) : 0));
  };

  // The slots, then scratch for a product, for reduce_by_halves or for the port's kernel.
  template <class Preset, class Port = typename Preset::port, class Method = typename Preset::multiplication>
  static constexpr size_t limbs(size_t n) {
    return slots<Port>::limbs(n) +
           larger(Method::template scratch_limbs<Port>(n),
                  is_long(n) ? half_product_limbs(n) + Method::template scratch_limbs<Port>(n / 2) : 0,
                  UsePortKernel ? Port::block_scratch_limbs(smaller(n, Port::reduce_max_limbs)) : 0);
  }

  template <class Modulus>
  static void prepare(Modulus& m) {
    using port = typename Modulus::port;
    auto memory = scratch_at(m.memory);
    const slots<port> kept(memory, m.size);
    *kept.inverse = port::negated_inverse(m.value[0]);
    size_t piece = m.size;
    while (splits<port>(piece)) piece /= 2;
    if (uses_kernel<port>(piece)) port::prepare_modulus(kept.prepared, m.value, piece);
    m.scratch = memory.rest;
  }

  template <class Modulus, class Limb>
  static Limb reduce(const Modulus& m, Limb* t) {
    return reduce_by_low(m, t, m.size);
  }

  template <class Modulus, class Limb>
  static TINYLIMB_NOINLINE void mul(const Modulus& m, Limb* r, const Limb* a, const Limb* b) {
    m.full_mul(m.product(), a, b);
    m.reduce_into(r, m.product());
  }

  template <class Modulus, class Limb>
  static TINYLIMB_NOINLINE void sqr(const Modulus& m, Limb* r, const Limb* a) {
    m.full_sqr(m.product(), a);
    m.reduce_into(r, m.product());
  }

  template <class Modulus, class Limb>
  static TINYLIMB_NOINLINE void leave(const Modulus& m, Limb* r, const Limb* a) {
    Modulus::port::copy(m.product(), a, m.size);
    Modulus::port::zero(m.product() + m.size, m.size);
    m.reduce_into(r, m.product());
  }

 private:
  // Reduces t[0..2n) by the low n limbs of m.
  template <class Modulus, class Limb>
  static TINYLIMB_INLINE Limb reduce_by_low(const Modulus& m, Limb* t, size_t n) {
    using port = typename Modulus::port;
    if (splits<port>(n)) return reduce_by_halves(m, t, n / 2);
    const slots<port> kept(scratch_at(m.memory), m.size);
    if (uses_kernel<port>(n)) {
      m.watch.tick();
      const Limb carry = port::reduce(t, m.value, n, kept.prepared, m.scratch);
      m.watch.tick();
      return carry;
    }
    Limb carry = 0;
    for (size_t i = 0; i < n; ++i) {
      m.watch.tick();
      carry = port::reduce_row(t + i, m.value, n, *kept.inverse, carry);
    }
    return carry;
  }

  // The same for 2h limbs. Each half of q comes from the low half of those, and then multiplies the high one.
  template <class Modulus, class Limb>
  static TINYLIMB_NOINLINE Limb reduce_by_halves(const Modulus& m, Limb* t, size_t h) {
    using port = typename Modulus::port;
    Limb* const product = m.scratch;
    Limb carry = 0;
    for (uint8_t half = 0; half < 2; ++half, t += h) {
      carry = Limb(carry + reduce_by_low(m, t, h));
      Modulus::multiplication::template mul<port>(product, static_cast<const Limb*>(t), m.value + h, h,
                                                  product + half_product_limbs(2 * h), m.watch);
      carry = port::add_limb(product + h, h, carry);
      carry = Limb(carry + port::add(t + h, t + h, product, 2 * h));
    }
    return carry;
  }

  static constexpr size_t half_product_limbs(size_t n) { return n; }
  static constexpr bool is_long(size_t n) { return CutoffLimbs != 0 && n > CutoffLimbs; }

  // The halves stay multiples of 64 bits, like every stored number, which is what kernels are best at.
  template <class Port>
  static constexpr bool splits(size_t n) {
    return is_long(n) && n % (128 / Port::limb_bits) == 0;
  }

  template <class Port>
  static constexpr bool uses_kernel(size_t n) {
    return UsePortKernel && n <= Port::reduce_max_limbs;
  }
};

using separated = separated_by<true>;

// A row of the product, then a row of the reduction, so that the sum never outgrows n + 1 limbs.
struct word_by_word {
  using wide = separated_by<false>;

  template <class Limb>
  struct slots {
    TINYLIMB_SLOTS(slots, Limb, (n), (inverse, 1), (sum, n + 1));  // inverse is −1/m mod the limb base
  };

  template <class Preset>
  static constexpr size_t limbs(size_t n) {
    return slots<limb_of<Preset>>::limbs(n);
  }

  template <class Modulus>
  static void prepare(Modulus& m) {
    *slots<typename Modulus::limb>(scratch_at(m.memory), m.size).inverse =
        Modulus::port::negated_inverse(m.value[0]);
  }

  // b may be null, which stands for 1.
  template <class Modulus, class Limb>
  static void mul(const Modulus& m, Limb* r, const Limb* a, const Limb* b) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    const slots<Limb> kept(scratch_at(m.memory), n);
    Limb* const sum = kept.sum;
    port::zero(sum, n + 1);
    for (size_t i = 0; i < n; ++i) {
      m.watch.tick();
      const Limb row_carry = port::mul_add_row(sum, a, n, b != nullptr ? b[i] : Limb(i == 0));
      const Limb earlier_carry = sum[n];
      sum[n] = row_carry;
      const Limb carry = port::reduce_row(sum, m.value, n, *kept.inverse, earlier_carry);
      port::copy(sum, sum + 1, n);
      sum[n] = carry;
    }
    port::subtract_once(r, sum, sum[n], m.value, n);
  }

  template <class Modulus, class Limb>
  static void sqr(const Modulus& m, Limb* r, const Limb* a) {
    mul(m, r, a, a);
  }

  template <class Modulus, class Limb>
  static void leave(const Modulus& m, Limb* r, const Limb* a) {
    mul(m, r, a, static_cast<const Limb*>(nullptr));
  }
};

}  // namespace detail
}  // namespace tinylimb
