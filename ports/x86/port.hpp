// The x86-64 port. Products use mulx, adcx and adox where the CPU has them, and the portable code elsewhere.
#pragma once

#include "adx.hpp"
#include "aes.hpp"
#include "binary.hpp"
#include "chains.hpp"
#include "cpu.hpp"
#include "crc.hpp"
#include "division.hpp"
#include "field_25519.hpp"
#include "fields.hpp"
#include "four_limbs.hpp"
#include "ifma/p256.hpp"
#include "ifma/power.hpp"
#include "ifma/product.hpp"
#include "ifma/sum.hpp"
#include "lookup.hpp"
#include "points.hpp"
#include "sha256.hpp"
#include "short.hpp"
#include "words.hpp"

namespace tinylimb {
namespace detail {

struct x86 : x86_words<x86> {
  static constexpr size_t mul_cutoff_bits = 31 * limb_bits;
  static constexpr size_t sqr_cutoff_bits = 47 * limb_bits;
  static constexpr size_t block_step = x86_adx::strip;
  static constexpr size_t reduce_max_limbs = 256;

  // ---- Moving data.

  static TINYLIMB_INLINE void read(uint8_t* out, byte_source from, size_t bytes) {
    if (bytes != 0) __builtin_memmove(out, from.address(), bytes);
  }

  static TINYLIMB_INLINE void copy(limb* r, const limb* a, size_t n) {
    if (n != 0) __builtin_memmove(r, a, bytes_in(n));
  }

  // A short run goes in pairs: in a function that it takes for cold, GCC fills even those with `rep`.
  static TINYLIMB_INLINE void zero(limb* r, size_t n) {
    if (__builtin_constant_p(n) && n <= short_run) {
      const pair none = {0, 0};
#pragma GCC unroll 5
      for (size_t i = 0; i < n / 2; ++i) __builtin_memcpy(r + 2 * i, &none, sizeof none);
      if (n % 2 != 0) r[n - 1] = 0;
    } else if (n != 0) {
      __builtin_memset(r, 0, bytes_in(n));
    }
  }

  static void move_masked(limb* r, const limb* a, size_t n, mask chosen) {
    chains::chain<chains::a_or_b>(r, r, a, n, chosen);
  }

  static void move_up_masked(limb* r, size_t n, size_t count, mask chosen) {
    x86_division::move_up(r, n, count, chosen);
  }

  static void move_down_masked(limb* r, size_t n, size_t count, mask chosen) {
    x86_division::move_down(r, n, count, chosen);
  }

  static void lookup(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    if (x86_cpu::has_avx2()) return x86_lookup::avx2(r, table, n, count, index);
    x86_lookup::sse2(r, table, n, count, index);
  }

  // ---- Adding.

  static limb add(limb* r, const limb* a, const limb* b, size_t n) {
    return chains::chain<chains::a_plus_b>(r, a, b, n);
  }

  static limb sub(limb* r, const limb* a, const limb* b, size_t n) {
    return chains::chain<chains::a_minus_b>(r, a, b, n);
  }

  static limb add_masked(limb* r, const limb* a, size_t n, mask chosen) {
    return chains::chain<chains::a_plus_masked_b>(r, r, a, n, chosen);
  }

  static limb add_limb(limb* r, size_t n, limb x) {
    const limb carry = chains::chain<chains::a_plus_mask>(r, r, r, 1, x);
    return chains::chain<chains::a_plus_mask>(r + 1, r + 1, r, n - 1, 0, carry);
  }

  static limb sub_limb(limb* r, size_t n, limb x) {
    const limb borrow = chains::chain<chains::a_minus_mask>(r, r, r, 1, x);
    return chains::chain<chains::a_minus_mask>(r + 1, r + 1, r, n - 1, 0, borrow);
  }

  static limb negate_masked(limb* r, size_t n, mask chosen) {
    return chains::chain<chains::flipped_b>(r, r, r, n, chosen, chosen);
  }

  // Where a survives the subtraction, choosing it back needs no second carry chain.
  static limb subtract_once(limb* r, const limb* a, limb carry, const limb* m, size_t n) {
    if (r == a) return portable::subtract_once(r, a, carry, m, n);
    const limb too_small = sub(r, a, m, n) & ~carry;
    move_masked(r, a, n, mask(0 - too_small));
    return too_small ^ 1;
  }

  // ---- Multiplying. Four and six limbs, the lengths of the common curves, have kernels of their own.

  static limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    return x86_cpu::has_adx() ? x86_adx::mul_add_row(r, a, n, x) : portable::mul_add_row(r, a, n, x);
  }

  static TINYLIMB_INLINE void signed_row(limb* r, const limb* a, size_t n, limb x, mask chosen) {
    if (x86_cpu::has_adx()) return x86_division::signed_row(r, a, n, x, chosen);
    portable::signed_row(r, a, n, x, chosen);
  }

  static void finish_square(limb* r, const limb* a, size_t n) {
    if (x86_cpu::has_adx()) return x86_adx::finish_square(r, a, n);
    portable::finish_square(r, a, n);
  }

  static constexpr size_t block_scratch_limbs(size_t n) { return n >= 16 ? 8 : 0; }

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, size_t n, limb* scratch) {
    if (n == 4 && x86_cpu::has_adx()) return mul_4(r, a, b);
    if (n == 6 && x86_cpu::has_adx()) return mul_6(r, a, b);
    if (n == 16 && x86_cpu::has_adx()) return mul_16(r, a, b, scratch);
    mul_by_strips(r, a, b, n);
  }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, size_t n, limb* /*scratch*/) {
    if (n == 4 && x86_cpu::has_adx()) return sqr_4(r, a);
    if (n == 6 && x86_cpu::has_adx()) return sqr_6(r, a);
    sqr_by_strips(r, a, n);
  }

  static TINYLIMB_INLINE limb reduce(limb* t, const limb* m, size_t n, const limb* prepared,
                                     limb* /*scratch*/) {
    if (n == 4 && x86_cpu::has_adx()) return reduce_4(t, m, prepared[0]);
    if (n == 6 && x86_cpu::has_adx()) return reduce_6(t, m, prepared[0]);
    return reduce_by_strips(t, m, n, prepared[0]);
  }

  // ---- Karatsuba's glue.

  // Subtracting is adding the complement and one, less one at the top.
  static void karatsuba_combine(limb* r, limb* middle, size_t h, mask subtract) {
    if (!x86_cpu::has_adx()) return portable::karatsuba_combine(r, middle, h, subtract);
    flip_pairs(middle, h, subtract);
    const limb carry = subtract + x86_adx::add_two(middle, r, r + 2 * h, 2 * h, subtract);
    add_limb(r + 3 * h, h, carry + add(r + h, r + h, middle, 2 * h));
  }

  static void karatsuba_combine_square(limb* r, limb* middle, size_t h) {
    karatsuba_combine(r, middle, h, mask::always);
  }

  // ---- Whole operations.

  template <class Field>
  using binary_kernel = x86_binary<x86, Field>;
  using sha256_kernel = x86_sha256;
  using cbc_mac_kernel = x86_cbc_mac;
  using crc32_kernel = x86_crc32;
  using power_kernel = x86_power<x86, x86_across>;
  using batch_kernel = x86_power<x86, x86_lanes>;
  using sum_kernel = x86_sum<x86>;
  using p256_batch_kernel = x86_p256_lanes<x86>;
  using long_kernel = x86_long_product;
  template <size_t Limbs>
  using short_kernel = x86_short<Limbs>;
  template <class Prime, bool IsCompact>
  using field_kernel = x86_field<x86, Prime>;
  template <class Field>
  using doubling_kernel = x86_points<Field>;

 private:
  using chains = x86_chains;
  using pair = limb __attribute__((vector_size(16)));
  static constexpr size_t strip = x86_adx::strip;
  static constexpr size_t short_run = 10;

  // Hides a long constant length, which GCC would fill or copy with `rep`: slow to start beside the C
  // library.
  static TINYLIMB_INLINE size_t bytes_in(size_t n) {
    if (__builtin_constant_p(n) && n > short_run) __asm__("" : "+r"(n));
    return n * sizeof(limb);
  }

  // r[0..2·pairs) ^= chosen.
  static TINYLIMB_INLINE void flip_pairs(limb* r, size_t pairs, mask chosen) {
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs; ++i) {
      pair both;
      __builtin_memcpy(&both, r + 2 * i, sizeof both);
      both ^= limb(chosen);
      __builtin_memcpy(r + 2 * i, &both, sizeof both);
    }
  }

  static void mul_4(limb* r, const limb* a, const limb* b) { x86_four_limbs::mul(r, a, b); }
  static void sqr_4(limb* r, const limb* a) { x86_four_limbs::sqr(r, a); }
  static limb reduce_4(limb* t, const limb* m, limb inverse) { return x86_four_limbs::reduce(t, m, inverse); }
  static TINYLIMB_NOINLINE void mul_6(limb* r, const limb* a, const limb* b) { x86_adx::mul_6(r, a, b); }
  static TINYLIMB_NOINLINE void sqr_6(limb* r, const limb* a) { x86_adx::sqr_6(r, a); }
  static TINYLIMB_NOINLINE limb reduce_6(limb* t, const limb* m, limb inverse) {
    return x86_adx::reduce_6(t, m, inverse);
  }
  static TINYLIMB_NOINLINE void mul_16(limb* r, const limb* a, const limb* b, limb* scratch) {
    x86_adx::mul_16(r, a, b, scratch);
  }

  // How many of n rows go in strips. The rest go one by one.
  static TINYLIMB_INLINE size_t rows_in_strips(size_t n) { return x86_cpu::has_adx() ? n - n % strip : 0; }

  static TINYLIMB_NOINLINE void mul_by_strips(limb* r, const limb* a, const limb* b, size_t n) {
    const size_t rows = rows_in_strips(n);
    if (rows != 0) {
      x86_adx::mul_strip<false>(r, a, n, b);
    } else {
      zero(r, n);
    }
    for (size_t i = strip; i < rows; i += strip) x86_adx::mul_strip<true>(r + i, a, n, b + i);
    for (size_t i = rows; i < n; ++i) r[n + i] = mul_add_row(r + i, a, n, b[i]);
  }

  static TINYLIMB_NOINLINE void sqr_by_strips(limb* r, const limb* a, size_t n) {
    const size_t rows = rows_in_strips(n);
    if (rows != 0) {
      r[0] = 0;
      x86_adx::sqr_strip<false>(r, a, n);
    } else {
      zero(r, n);
    }
    for (size_t i = strip; i < rows; i += strip) x86_adx::sqr_strip<true>(r + 2 * i, a + i, n - i);
    for (size_t i = rows; i < n; ++i) r[n + i] = mul_add_row(r + 2 * i + 1, a + i + 1, n - i - 1, a[i]);
    finish_square(r, a, n);
  }

  static TINYLIMB_NOINLINE limb reduce_by_strips(limb* t, const limb* m, size_t n, limb inverse) {
    const size_t rows = rows_in_strips(n);
    limb carry = 0;
    for (size_t i = 0; i < rows; i += strip) carry = x86_adx::reduce_strip(t + i, m, n, inverse, carry);
    for (size_t i = rows; i < n; ++i) carry = reduce_row(t + i, m, n, inverse, carry);
    return carry;
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_LANES
#undef TINYLIMB_UNROLLED
