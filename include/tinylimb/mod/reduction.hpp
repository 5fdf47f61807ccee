// The Montgomery reduction policies. A modulus holds one; see modulus.hpp for the contracts.
//
//   limbs<Preset>(n)    memory that it keeps in the modulus; never shrinks as n grows
//   prepare(m)          fills that memory
//   mul(m, r, a, b), sqr(m, r, a), leave(m, r, a)
//   wide                the nearest policy that also has reduce(m, t), and starts its memory with 2n free
//   limbs
#pragma once

#include "../mp/limbs.hpp"
#include "../mp/scanning.hpp"

namespace tinylimb {
namespace detail {

// The whole product by the multiplication policy, then its reduction: by the port's kernel, or row by row.
// Memory: the product [2n], the row inverse [1], the port's prepared modulus, then scratch.
template <bool UsePortKernel>
struct separated_by {
  using wide = separated_by;

  template <class Preset>
  static constexpr size_t limbs(size_t n) {
    return 2 * n + 1 + prepared_limbs<typename Preset::port>(n) +
           larger(Preset::multiplication::template scratch_limbs<typename Preset::port>(n),
                  UsePortKernel
                      ? Preset::port::block_scratch_limbs(smaller(n, Preset::port::reduce_max_limbs))
                      : 0);
  }

  template <class Modulus>
  static void prepare(Modulus& m) {
    using port = typename Modulus::port;
    typename Modulus::limb* const inverse = m.memory + 2 * m.size;
    *inverse = port::negated_inverse(m.value[0]);
    if (uses_kernel<port>(m.size)) port::prepare_modulus(inverse + 1, m.value, m.size);
    m.scratch = inverse + 1 + prepared_limbs<port>(m.size);
  }

  template <class Modulus, class Limb>
  static Limb reduce(const Modulus& m, Limb* t) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    const Limb* const inverse = m.memory + 2 * n;
    if (uses_kernel<port>(n)) {
      m.watch.tick();
      const Limb carry = port::reduce(t, m.value, n, inverse + 1, m.scratch);
      m.watch.tick();
      return carry;
    }
    Limb carry = 0;
    for (size_t i = 0; i < n; ++i) {
      m.watch.tick();
      carry = port::reduce_row(t + i, m.value, n, *inverse, carry);
    }
    return carry;
  }

  template <class Modulus, class Limb>
  static void mul(const Modulus& m, Limb* r, const Limb* a, const Limb* b) {
    m.full_mul(m.product(), a, b);
    m.reduce_into(r, m.product());
  }

  template <class Modulus, class Limb>
  static void sqr(const Modulus& m, Limb* r, const Limb* a) {
    m.full_sqr(m.product(), a);
    m.reduce_into(r, m.product());
  }

  template <class Modulus, class Limb>
  static void leave(const Modulus& m, Limb* r, const Limb* a) {
    Modulus::port::copy(m.product(), a, m.size);
    Modulus::port::zero(m.product() + m.size, m.size);
    m.reduce_into(r, m.product());
  }

 private:
  template <class Port>
  static constexpr bool uses_kernel(size_t n) {
    return UsePortKernel && n <= Port::reduce_max_limbs;
  }

  template <class Port>
  static constexpr size_t prepared_limbs(size_t n) {
    return UsePortKernel ? Port::prepared_limbs(smaller(n, Port::reduce_max_limbs)) : 0;
  }
};

using separated = separated_by<true>;

// A row of the product, then a row of the reduction, so that the sum never outgrows n + 1 limbs.
// Memory: the sum [n + 1], then the row inverse [1].
struct word_by_word {
  using wide = separated_by<false>;

  template <class Preset>
  static constexpr size_t limbs(size_t n) {
    return n + 2;
  }

  template <class Modulus>
  static void prepare(Modulus& m) {
    m.memory[m.size + 1] = Modulus::port::negated_inverse(m.value[0]);
  }

  // b may be null, which stands for 1.
  template <class Modulus, class Limb>
  static void mul(const Modulus& m, Limb* r, const Limb* a, const Limb* b) {
    using port = typename Modulus::port;
    const size_t n = m.size;
    Limb* const sum = m.memory;
    port::zero(sum, n + 1);
    for (size_t i = 0; i < n; ++i) {
      m.watch.tick();
      const Limb row_carry = port::mul_add_row(sum, a, n, b != nullptr ? b[i] : Limb(i == 0));
      const Limb earlier_carry = sum[n];
      sum[n] = row_carry;
      const Limb carry = port::reduce_row(sum, m.value, n, sum[n + 1], earlier_carry);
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
