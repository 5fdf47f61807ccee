// The field_kernels of P-256 and P-384, in Montgomery form.
#pragma once

#include "chains.hpp"
#include "cpu.hpp"
#include "p256.hpp"

namespace tinylimb {
namespace detail {

template <class Port, class Prime>
struct x86_field : no_field_kernel {};

// A field on the port's own kernels, with every length a constant. Its x86_field has prime(), of Limbs limbs.
template <class Port, class Prime, size_t Limbs, uint64_t NegatedInverse>
struct x86_montgomery {
  using limb = uint64_t;
  static constexpr bool present = true, is_montgomery = true, is_canonical = true;
  static constexpr size_t scratch_limbs = 2 * Limbs;

  static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    Port::mul(scratch, a, b, Limbs, nullptr);
    reduce(r, scratch);
  }

  static TINYLIMB_NOINLINE void sqr(limb* r, const limb* a, limb* scratch) {
    Port::sqr(scratch, a, Limbs, nullptr);
    reduce(r, scratch);
  }

  static void add(limb* r, const limb* a, const limb* b) {
    const limb carry = chains::chain<chains::a_plus_b>(r, a, b, Limbs);
    add_prime_if(r, chains::chain<chains::a_minus_b>(r, r, field::prime(), Limbs) & ~carry);
  }

  static void sub(limb* r, const limb* a, const limb* b) {
    add_prime_if(r, chains::chain<chains::a_minus_b>(r, a, b, Limbs));
  }

 private:
  using chains = x86_chains;
  using field = x86_field<Port, Prime>;

  static TINYLIMB_INLINE void add_prime_if(limb* r, limb bit) {
    chains::chain<chains::a_plus_masked_b>(r, r, field::prime(), Limbs, 0 - bit);
  }

  static TINYLIMB_INLINE void reduce(limb* r, limb* t) {
    const limb inverse = NegatedInverse;
    const limb carry = Port::reduce(t, field::prime(), Limbs, &inverse, nullptr);
    const limb too_small = chains::chain<chains::a_minus_b>(r, t + Limbs, field::prime(), Limbs) & ~carry;
    chains::chain<chains::a_or_b>(r, r, t + Limbs, Limbs, too_small);
  }
};

template <class Port>
struct x86_field<Port, prime_p256> : x86_montgomery<Port, prime_p256, 4, 1> {
  using limb = uint64_t;
  static const limb* prime() {
    static const limb p[] = {~limb(0), x86_p256::p1, 0, x86_p256::p3};
    return p;
  }

  static TINYLIMB_NOINLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    if (x86_cpu::has_adx()) return x86_p256::mul(r, a, b);
    x86_field::x86_montgomery::mul(r, a, b, scratch);
  }

  static TINYLIMB_NOINLINE void sqr(limb* r, const limb* a, limb* scratch) {
    if (x86_cpu::has_adx()) return x86_p256::sqr(r, a);
    x86_field::x86_montgomery::sqr(r, a, scratch);
  }

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { x86_p256::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { x86_p256::sub(r, a, b); }
};

template <class Port>
struct x86_field<Port, prime_p384> : x86_montgomery<Port, prime_p384, 6, 0x100000001> {
  using limb = uint64_t;
  static const limb* prime() {
    static const limb p[] = {0xffffffff, 0xffffffff00000000, ~limb(1), ~limb(0), ~limb(0), ~limb(0)};
    return p;
  }
};

}  // namespace detail
}  // namespace tinylimb
