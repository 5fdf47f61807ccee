// The Cortex-M port: umaal on the M4, M7 and M33, and Thumb-1 products on the M0, M0+ and M3.
#pragma once

#include "carries.hpp"
#include "field_25519.hpp"
#include "fields.hpp"
#include "linear.hpp"
#include "montgomery.hpp"
#include "sha256.hpp"
#include "umaal.hpp"
#include "words.hpp"

// Vendors put a cache before the flash, whatever the core.
#ifndef TINYLIMB_CORTEX_M_CACHE
#define TINYLIMB_CORTEX_M_CACHE 1
#endif

namespace tinylimb {
namespace detail {

struct cortex_m : portable<uint32_t, cortex_m> {
  static constexpr bool has_cache = TINYLIMB_CORTEX_M_CACHE != 0;

  // ---- Moving data.

  static TINYLIMB_NOINLINE void read(uint8_t* out, byte_source from, size_t bytes) {
    using namespace cortex_m_kernels;
    const uint8_t* const in = pointer_to(from);
    const size_t words = is_aligned(out) && is_aligned(in) ? bytes / sizeof(limb) : 0;
    if (words != 0)
      copy_words(reinterpret_cast<any_word*>(out), reinterpret_cast<const any_word*>(in), words);
    for (size_t i = words * sizeof(limb); i < bytes; ++i) out[i] = unseen(in[i]);
  }

  static TINYLIMB_INLINE void copy(limb* r, const limb* a, size_t n) {
    cortex_m_kernels::copy_words(r, a, n);
  }

  static void zero(limb* r, size_t n) {
    const limb nothing = barrier(0);
    for (size_t i = 0; i < n; ++i) r[i] = cortex_m_kernels::unseen(nothing);
  }

  static TINYLIMB_NOINLINE void lookup(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    using namespace cortex_m_kernels;
    if (count == 0 || !is_aligned(table)) return portable::lookup(r, table, n, count, index);
    const size_t stride = n * sizeof(limb), bytes = count * stride;
    const uint8_t* const end = table + stride;
#if TINYLIMB_CORTEX_M_UMAAL
    for (; count % 4 == 0 && end - table >= 32; r += 8, table += 32)
      lookup_eight(r, table, stride, index, table + bytes);
#endif
    for (; end - table >= 16; r += 4, table += 16) lookup_few<4>(r, table, stride, index, table + bytes);
    for (; table != end; ++r, table += 4) lookup_few<1>(r, table, stride, index, table + bytes);
  }

  // ---- Adding.

  static TINYLIMB_INLINE limb add(limb* r, const limb* a, const limb* b, size_t n) {
    return cortex_m_kernels::sum<sum_of::a_plus_b>(r, a, reinterpret_cast<uintptr_t>(b), n);
  }
  static TINYLIMB_INLINE limb sub(limb* r, const limb* a, const limb* b, size_t n) {
    return cortex_m_kernels::sum<sum_of::a_minus_b>(r, a, reinterpret_cast<uintptr_t>(b), n);
  }
  static TINYLIMB_INLINE limb add_masked(limb* r, const limb* a, size_t n, mask chosen) {
    return cortex_m_kernels::sum<sum_of::r_plus_masked_a>(r, a, chosen, n);
  }

  static TINYLIMB_INLINE limb add_limb(limb* r, size_t n, limb x) {
    return cortex_m_kernels::carry_through<carry_of::r_plus_x>(r, n, x, 0);
  }
  static TINYLIMB_INLINE limb sub_limb(limb* r, size_t n, limb x) {
    return cortex_m_kernels::carry_through<carry_of::r_minus_x>(r, n, x, 0);
  }
  static TINYLIMB_INLINE limb negate_masked(limb* r, size_t n, mask chosen) {
    return cortex_m_kernels::carry_through<carry_of::flipped_r_plus_x>(r, n, bit_of(chosen), chosen);
  }

#if __ARM_ARCH_ISA_THUMB == 2
  static limb subtract_once(limb* r, const limb* a, limb carry, const limb* m, size_t n) {
    if (n % 8 != 0) return portable::subtract_once(r, a, carry, m, n);
    return cortex_m_kernels::subtract_once_by_eights(r, a, carry, m, n);
  }
#endif

  // ---- Multiplying.

#if TINYLIMB_CORTEX_M_UMAAL
  static constexpr size_t mul_cutoff_bits = 3072, sqr_cutoff_bits = 4096;
  static constexpr size_t block_step = 4;
  static constexpr size_t reduce_max_limbs = 256;

  static TINYLIMB_NOINLINE limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    limb carry = 0;
    for (const limb* const end = a + n; a != end;) {
      limb word = *r;
      __asm__("umaal %0, %1, %2, %3" : "+r"(word), "+r"(carry) : "r"(*a++), "r"(x));
      *r++ = word;
    }
    return carry;
  }

  static void mul(limb* r, const limb* a, const limb* b, size_t n, limb* scratch) {
    if (n % 4 != 0) return portable::mul(r, a, b, n, scratch);
    cortex_m_kernels::mul_strips(r, a, b, n);
  }
  static void sqr(limb* r, const limb* a, size_t n, limb* scratch) {
    if (!takes_strips(n)) return portable::sqr(r, a, n, scratch);
    cortex_m_kernels::sqr_strips(r, a, n);
  }
  static limb reduce(limb* t, const limb* m, size_t n, const limb* prepared, limb* scratch) {
    if (!takes_strips(n)) return portable::reduce(t, m, n, prepared, scratch);
    return cortex_m_kernels::reduce_strips(t, m, n, prepared[0]);
  }

  template <size_t Limbs>
  using montgomery_kernel = cortex_m_kernels::montgomery<cortex_m, Limbs>;
#else
  static constexpr size_t mul_cutoff_bits = 480, sqr_cutoff_bits = 480;
  static constexpr size_t block_step = 8;
  static constexpr size_t reduce_cutoff_limbs = 24;

  static TINYLIMB_INLINE wide mul_word(limb a, limb b) {
    const limb a_low = a & 0xffffU, a_high = a >> 16, b_low = b & 0xffffU, b_high = b >> 16;
    const limb first = a_high * b_low + (a_low * b_low >> 16), second = a_low * b_high + (first & 0xffffU);
    return wide(a_high * b_high + (first >> 16) + (second >> 16)) << 32 | limb(a * b);
  }

  static TINYLIMB_INLINE limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    return cortex_m_kernels::mul_add_row(r, a, n, x);
  }

  static constexpr size_t block_scratch_limbs(size_t n) { return n < 8 ? 0 : 8; }

  static void mul(limb* r, const limb* a, const limb* b, size_t n, limb* scratch) {
    n == 8 ? cortex_m_kernels::multiply_eight<false>(r, a, b, scratch) : portable::mul(r, a, b, n, scratch);
  }
  static void sqr(limb* r, const limb* a, size_t n, limb* scratch) {
    n == 8 ? cortex_m_kernels::multiply_eight<true>(r, a, a, scratch) : portable::sqr(r, a, n, scratch);
  }
#endif

  // ---- Whole operations.

  using sha256_kernel = cortex_m_kernels::sha256;
  template <class Prime, bool IsCompact>
  using field_kernel = cortex_m_kernels::field<Prime, IsCompact>;
  template <class Field>
  using doubling_kernel = cortex_m_kernels::doubling<Field>;

 private:
  using carry_of = cortex_m_kernels::carry_of;
  using sum_of = cortex_m_kernels::sum_of;

  static constexpr bool takes_strips(size_t n) { return n % 4 == 0 && n >= 8; }
};

}  // namespace detail
}  // namespace tinylimb
