// GF(2^m) over a port's kernel: products, inverses and traces. Everything takes constant time, and a result
// may be an input.
#pragma once

#include "curve.hpp"

namespace tinylimb {
namespace detail {

// The kernel of a field that is known at compile time. The host has the same members for any field.
template <class Port, class Field, class Kernel = typename Port::template binary_kernel<Field>>
struct built_in_kernel : Kernel {
  static TINYLIMB_INLINE binary_modulus modulus() { return binary_modulus::of<Field>(); }

  static TINYLIMB_NOINLINE void reduce(typename Port::limb* r, typename Port::limb* wide) {
    Kernel::fold(r, wide);
    Kernel::trim(r);
  }
};

template <class Limb>
struct binary_field_slots {
  TINYLIMB_SLOTS(binary_field_slots, Limb, (n, wide_limbs, table_limbs), (wide, wide_limbs),
                 (table, table_limbs),    // of the factor last given to `use`
                 (first, n), (second, n)  // overwritten by invert, trace and sum_of_powers
  );
};

template <class Port, class Kernel>
class binary_arithmetic {
 public:
  using limb = typename Port::limb;

  binary_arithmetic(const Kernel& of_field, arena<Port>& room)
      : kernel(of_field), at(room, kernel.limbs, kernel.wide_limbs, kernel.table_limbs), watch(room.watch) {}

  TINYLIMB_INLINE size_t size() const { return kernel.limbs; }
  TINYLIMB_INLINE void copy(limb* r, const limb* a) const { Port::copy(r, a, size()); }
  TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) const { kernel.add(r, a, b); }

  // Products with one factor share its table: use(a), and then r = a·b for each b.
  TINYLIMB_INLINE void use(const limb* a) const { kernel.prepare(at.table, a); }
  TINYLIMB_ONE_COPY void times(limb* r, const limb* b) const {
    watch.tick();
    kernel.mul(at.wide, at.table, b, false);
    kernel.reduce(r, at.wide);
  }

  TINYLIMB_ONE_COPY void mul(limb* r, const limb* a, const limb* b) const {
    use(a);
    times(r, b);
  }

  TINYLIMB_ONE_COPY void sqr(limb* r, const limb* a) const {
    kernel.sqr(at.wide, a);
    kernel.reduce(r, at.wide);
  }

  // r = a^(2^count), for count ≥ 1.
  TINYLIMB_ONE_COPY void sqr_repeatedly(limb* r, const limb* a, unsigned count) const {
    for (; count != 0; --count, a = r) {
      if (count % 16 == 0) watch.tick();
      sqr(r, a);
    }
  }

  // x = 1/x, or 0 for 0. Itoh and Tsujii: with β(k) = x^(2^k − 1), β(j + k) = β(j)^(2^k)·β(k), and the
  // inverse is β(m − 1)².
  TINYLIMB_NOINLINE void invert(limb* x) const {
    const unsigned goal = kernel.modulus().m - 1U;
    limb* const beta = at.first;  // β(goal >> place)
    unsigned place = 0;
    while (goal >> place != 1) ++place;
    for (copy(beta, x); place != 0; --place) {
      sqr_repeatedly(at.second, beta, goal >> place);
      mul(beta, beta, at.second);
      if ((goal >> (place - 1) & 1U) == 0) continue;
      sqr(beta, beta);
      mul(beta, beta, x);
    }
    sqr(x, beta);
  }

  // x + x² + x⁴ + … + x^(2^(m − 1)), which is 0 or 1. By Euler's lemma it is the top coefficient of x times
  // the derivative of the modulus.
  TINYLIMB_NOINLINE limb trace(const limb* x) const {
    const binary_modulus modulus = kernel.modulus();
    modulus.write<Port>(at.first, size());
    for (size_t i = 0; i < size(); ++i) at.first[i] = limb(at.first[i] >> 1 & limb(~limb(0)) / 3);
    mul(at.first, at.first, x);
    return bit_at(at.first, modulus.m - 1U);
  }

  // r = the sum of x^(2^(j·step)), for j from 0 to (m − 1)/2.
  TINYLIMB_NOINLINE void sum_of_powers(limb* r, const limb* x, unsigned step) const {
    copy(at.first, x);
    copy(r, at.first);
    for (unsigned left = kernel.modulus().m / 2U; left != 0; --left) {
      if (left % 8 == 0) watch.tick();
      sqr_repeatedly(r, r, step);
      add(r, r, at.first);
    }
  }

  // If x has trace 0, then r² + r = x.
  void half_trace(limb* r, const limb* x) const { sum_of_powers(r, x, 2); }

  const Kernel kernel;
  const binary_field_slots<limb> at;
  progress& watch;
};

}  // namespace detail
}  // namespace tinylimb
