// The fields of P-256 and P-384, in Montgomery form. Read by port.hpp once the port is defined.
#pragma once

#include "p256.hpp"

namespace tinylimb {
namespace detail {

// A field on the port's own kernels, with every length a constant. Field has prime(), of Limbs limbs.
template <class Field, size_t Limbs, uint64_t NegatedInverse>
struct x86_field {
  using limb = uint64_t;
  static constexpr bool present = true, is_montgomery = true, is_canonical = true;
  static constexpr size_t scratch_limbs = 2 * Limbs;

  static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    x86::mul(scratch, a, b, Limbs, nullptr);
    reduce(r, scratch);
  }

  static TINYLIMB_NOINLINE void sqr(limb* r, const limb* a, limb* scratch) {
    x86::sqr(scratch, a, Limbs, nullptr);
    reduce(r, scratch);
  }

  static void add(limb* r, const limb* a, const limb* b) {
    const limb carry = chains::chain<chains::a_plus_b>(r, a, b, Limbs);
    add_prime_if(r, chains::chain<chains::a_minus_b>(r, r, Field::prime(), Limbs) & ~carry);
  }

  static void sub(limb* r, const limb* a, const limb* b) {
    add_prime_if(r, chains::chain<chains::a_minus_b>(r, a, b, Limbs));
  }

 private:
  using chains = x86_chains;

  static TINYLIMB_INLINE void add_prime_if(limb* r, limb bit) {
    chains::chain<chains::a_plus_masked_b>(r, r, Field::prime(), Limbs, 0 - bit);
  }

  static TINYLIMB_INLINE void reduce(limb* r, limb* t) {
    const limb inverse = NegatedInverse;
    const limb carry = x86::reduce(t, Field::prime(), Limbs, &inverse, nullptr);
    const limb too_small = chains::chain<chains::a_minus_b>(r, t + Limbs, Field::prime(), Limbs) & ~carry;
    chains::chain<chains::a_or_b>(r, r, t + Limbs, Limbs, too_small);
  }
};

template <>
struct field_kernels<x86, prime_p256> : x86_field<field_kernels<x86, prime_p256>, 4, 1> {
  static const limb* prime() {
    static const limb p[] = {~limb(0), x86_p256::p1, 0, x86_p256::p3};
    return p;
  }

  static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    if (x86_cpu::has_adx()) return x86_p256::mul(r, a, b);
    x86_field::mul(r, a, b, scratch);
  }

  static TINYLIMB_NOINLINE void sqr(limb* r, const limb* a, limb* scratch) {
    if (x86_cpu::has_adx()) return x86_p256::sqr(r, a);
    x86_field::sqr(r, a, scratch);
  }

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { x86_p256::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { x86_p256::sub(r, a, b); }
};

template <>
struct field_kernels<x86, prime_p384> : x86_field<field_kernels<x86, prime_p384>, 6, 0x100000001> {
  static const limb* prime() {
    static const limb p[] = {0xffffffff, 0xffffffff00000000, ~limb(1), ~limb(0), ~limb(0), ~limb(0)};
    return p;
  }
};

}  // namespace detail
}  // namespace tinylimb
