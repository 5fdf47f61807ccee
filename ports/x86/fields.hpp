// The field_kernels of P-256 and P-384, in Montgomery form, and of P-521.
#pragma once

#include "adx.hpp"
#include "cpu.hpp"
#include "p256.hpp"
#include "p256_comb.hpp"
#include "p384.hpp"
#include "p521.hpp"

// GCC would take some of these for cold, and make them small.
#define TINYLIMB_PRODUCT __attribute__((noinline, hot))

namespace tinylimb {
namespace detail {

template <class Port, class Prime>
struct x86_field : no_field_kernel {};

// What the three share. A product has its double length in the scratch.
template <size_t Limbs, bool IsMontgomery>
struct x86_field_shape {
  using limb = uint64_t;
  static constexpr bool present = true, is_montgomery = IsMontgomery, is_canonical = true;
  static constexpr size_t limbs = Limbs, scratch_limbs = 2 * Limbs;
};

// r = a·b/R mod p, for a CPU without ADX.
template <class Port, size_t Limbs>
TINYLIMB_NOINLINE void x86_plain_montgomery(uint64_t* r, const uint64_t* a, const uint64_t* b, uint64_t* t,
                                            const uint64_t (&p)[Limbs]) {
  const uint64_t inverse = p[0] + 2;  // −1/p, since both primes are 2^k − 1 mod 2^64, with k ≥ 32
  a == b ? Port::sqr(t, a, Limbs, nullptr) : Port::mul(t, a, b, Limbs, nullptr);
  Port::subtract_once(r, t + Limbs, Port::reduce(t, p, Limbs, &inverse, nullptr), p, Limbs);
}

template <class Port>
struct x86_field<Port, prime_p256> : x86_field_shape<4, true> {
  using generator_comb = x86_p256_comb;

  static TINYLIMB_PRODUCT void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    x86_cpu::has_adx() ? x86_p256::mul(r, a, b, scratch) : without_adx(r, a, b, scratch);
  }
  static TINYLIMB_PRODUCT void sqr(limb* r, const limb* a, limb* scratch) {
    x86_cpu::has_adx() ? x86_p256::sqr(r, a, scratch) : without_adx(r, a, a, scratch);
  }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { x86_p256::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { x86_p256::sub(r, a, b); }
  static TINYLIMB_INLINE void half(limb* r, const limb* a) { x86_p256::half(r, a); }

 private:
  static void without_adx(limb* r, const limb* a, const limb* b, limb* scratch) {
    static const limb p[] = {~limb(0), x86_p256::p1, 0, x86_p256::p3};
    x86_plain_montgomery<Port>(r, a, b, scratch, p);
  }
};

template <class Port>
struct x86_field<Port, prime_p384> : x86_field_shape<6, true> {
  static TINYLIMB_PRODUCT void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    if (!x86_cpu::has_adx()) return without_adx(r, a, b, scratch);
    x86_adx::mul_6(scratch, a, b);
    x86_p384::reduce(r, scratch);
  }
  static TINYLIMB_PRODUCT void sqr(limb* r, const limb* a, limb* scratch) {
    if (!x86_cpu::has_adx()) return without_adx(r, a, a, scratch);
    x86_adx::sqr_6(scratch, a);
    x86_p384::reduce(r, scratch);
  }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { x86_p384::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { x86_p384::sub(r, a, b); }
  static TINYLIMB_INLINE void half(limb* r, const limb* a) { x86_p384::half(r, a); }

 private:
  static void without_adx(limb* r, const limb* a, const limb* b, limb* scratch) {
    static const limb p[] = {0xffffffff, 0xffffffff00000000, ~limb(1), ~limb(0), ~limb(0), ~limb(0)};
    x86_plain_montgomery<Port>(r, a, b, scratch, p);
  }
};

template <class Port>
struct x86_field<Port, prime_p521> : x86_field_shape<9, false> {
  static TINYLIMB_PRODUCT void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    x86_cpu::has_adx() ? x86_adx::mul_521_bits(scratch, a, b) : Port::mul(scratch, a, b, limbs, nullptr);
    x86_p521::reduce(r, scratch);
  }
  static TINYLIMB_PRODUCT void sqr(limb* r, const limb* a, limb* scratch) {
    x86_cpu::has_adx() ? x86_adx::sqr_521_bits(scratch, a) : Port::sqr(scratch, a, limbs, nullptr);
    x86_p521::reduce(r, scratch);
  }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { x86_p521::add(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { x86_p521::sub(r, a, b); }
  static TINYLIMB_INLINE void half(limb* r, const limb* a) { x86_p521::half(r, a); }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_PRODUCT
