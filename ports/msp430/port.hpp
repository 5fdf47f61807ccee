// The MSP430 port, for the 32×32 multiplier, the 16×16 one, or none. See docs/ports/msp430.md.
#pragma once

#include "aes.hpp"
#include "binary.hpp"
#include "field_25519.hpp"
#include "fields.hpp"  // with the rows and blocks of this chip's multiplier
#include "inverse.hpp"
#include "linear.hpp"
#include "lookup.hpp"
#include "rotate.hpp"
#include "upper_memory.hpp"
#if TINYLIMB_MSP430_MULTIPLIER != 0
#include "caching.hpp"
#include "hybrid.hpp"
#include "karatsuba.hpp"
#endif

// For core/stack.hpp. The section takes no memory: runtime/link.ld.in reads its size, and other scripts
// ignore it.
#define TINYLIMB_STACK_SECTION ".stack_that_tinylimb_needs, \"G\""
#define TINYLIMB_KEEP_LINKED(symbol) ""

namespace tinylimb {
namespace detail {

struct msp430 : portable<uint16_t, msp430> {
  using blocks = msp430_kernels::blocks;

  static constexpr bool has_cache = TINYLIMB_MSP430_CACHE;
  static constexpr size_t mul_cutoff_bits = blocks::mul_cutoff_bits;
  static constexpr size_t sqr_cutoff_bits = blocks::sqr_cutoff_bits;
  static constexpr size_t block_step = blocks::block_step;
  static constexpr size_t reduce_max_limbs = blocks::reduce_max_limbs;
  static constexpr size_t reduce_cutoff_limbs = blocks::reduce_cutoff_limbs;

  // ---- Words.

  static TINYLIMB_INLINE mask mask_if_zero(limb x) {
    // clang ignores "cc", and would put this between a comparison and the use of its flags.
    __asm__("cmp #1, %0\n subc %0, %0" : "+r"(x) : : "r2");
    return mask(x);
  }

  static TINYLIMB_INLINE wide mul_word(limb a, limb b) { return msp430_kernels::mul_word(a, b); }

  template <unsigned Bits>
  static TINYLIMB_INLINE uint32_t rotate_right(uint32_t x) {
    return msp430_kernels::rotate_right<Bits>(x);
  }

  template <unsigned Bits>
  static TINYLIMB_INLINE uint16_t rotate_right_16(uint16_t x) {
    return msp430_kernels::rotate_right_16<Bits>(x);
  }

  // ---- Moving and choosing.

  static const uint8_t* pointer_to(byte_source from) {
    return reinterpret_cast<const uint8_t*>(uintptr_t(from.address()));  // NOLINT(*-no-int-to-ptr)
  }

  static void read(uint8_t* out, byte_source from, size_t bytes) {
    const uint8_t* const in = pointer_to(from);
    const bool by_limbs = is_even(reinterpret_cast<size_t>(out) | reinterpret_cast<size_t>(in) | bytes);
    if (is_far(from)) {
      if (bytes == 0) return;
      by_limbs ? msp430_kernels::far_units<2>::read(number_of(from), out, bytes / 2)
               : msp430_kernels::far_units<1>::read(number_of(from), out, bytes);
    } else if (by_limbs) {
      copy(reinterpret_cast<limb*>(out), reinterpret_cast<const limb*>(in), bytes / 2);
    } else {
      portable::read(out, from, bytes);
    }
  }

  static TINYLIMB_INLINE void copy(limb* r, const limb* a, size_t n) { msp430_kernels::copy(r, a, n); }
  static TINYLIMB_INLINE void zero(limb* r, size_t n) { msp430_kernels::zero(r, n); }
  static TINYLIMB_INLINE void move_masked(limb* r, const limb* a, size_t n, mask chosen) {
    msp430_kernels::move_masked(r, a, n, chosen);
  }
  static TINYLIMB_INLINE void swap_masked(limb* a, limb* b, size_t n, mask chosen) {
    msp430_kernels::swap_masked(a, b, n, chosen);
  }

  static void lookup(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    const size_t address = reinterpret_cast<size_t>(table);
    if (!is_even(address)) return portable::lookup(r, table, n, count, index);
    if (n % 4 == 0 && count != 0)
      return msp430_kernels::table_scan<false>::lookup(r, address, n, count, index);
    const limb* entry = reinterpret_cast<const limb*>(table);
    zero(r, n);
    for (size_t i = 0; i < count; ++i, entry += n) move_masked(r, entry, n, mask_if_zero(i ^ index));
  }

  static void lookup_stored(limb* r, byte_source table, size_t n, size_t count, size_t index) {
    if (!is_far(table)) return lookup(r, pointer_to(table), n, count, index);
    if (is_even(size_t(number_of(table))) && n % 4 == 0)
      return msp430_kernels::table_scan<true>::lookup(r, number_of(table), n, count, index);
    zero(r, n);
    for (size_t i = 0; i < count; ++i) {
      limb part[8];
      for (size_t done = 0, taken; done < n; done += taken, table = table + 2 * taken) {
        taken = smaller(n - done, 8);
        read(reinterpret_cast<uint8_t*>(part), table, 2 * taken);
        move_masked(r + done, part, taken, mask_if_zero(i ^ index));
      }
    }
  }

  // ---- Adding.

  static TINYLIMB_INLINE limb add(limb* r, const limb* a, const limb* b, size_t n) {
    return msp430_kernels::add(r, a, b, n);
  }
  static TINYLIMB_INLINE limb sub(limb* r, const limb* a, const limb* b, size_t n) {
    return msp430_kernels::sub(r, a, b, n);
  }
  static TINYLIMB_INLINE limb add_masked(limb* r, const limb* a, size_t n, mask chosen) {
    return msp430_kernels::add_masked(r, a, n, chosen);
  }
  static TINYLIMB_INLINE limb add_limb(limb* r, size_t n, limb x) {
    return msp430_kernels::add_limb(r, n, x);
  }
  static TINYLIMB_INLINE limb sub_limb(limb* r, size_t n, limb x) {
    return msp430_kernels::sub_limb(r, n, x);
  }
  static TINYLIMB_INLINE limb negate_masked(limb* r, size_t n, mask chosen) {
    return msp430_kernels::negate_masked(r, n, chosen);
  }
  static TINYLIMB_NOINLINE void half_mod(limb* r, const limb* a, const limb* m, size_t n) {
    copy(r, a, n);
    msp430_kernels::halve(r, n, add_masked(r, m, n, mask_of(limb(a[0] & 1U))));
  }

  // ---- Multiplying. Blocks take multiples of block_step; other lengths go by rows.

  static TINYLIMB_INLINE limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    return msp430_kernels::mul_add_row(r, a, n, x);
  }

#if TINYLIMB_MSP430_MULTIPLIER != 0
  static TINYLIMB_INLINE void mul_add_column(limb* total, const limb* a, const limb* b, size_t n) {
    msp430_kernels::mul_add_column(total, a, b, n);
  }
  static TINYLIMB_INLINE void finish_square(limb* r, const limb* a, size_t n) {
    msp430_kernels::finish_square(r, a, n);
  }

  static constexpr size_t block_scratch_limbs(size_t) { return blocks::scratch_limbs; }
  static constexpr size_t prepared_limbs(size_t) { return blocks::prepared_limbs; }

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, size_t n, limb* scratch) {
    n % block_step == 0 ? blocks::mul(r, a, b, n, scratch) : portable::mul(r, a, b, n, scratch);
  }

  static void sqr(limb* r, const limb* a, size_t n, limb* scratch) {
    n % block_step == 0 ? blocks::sqr(r, a, n, scratch) : portable::sqr(r, a, n, scratch);
  }

  static void prepare_modulus(limb* prepared, const limb* m, size_t n) {
    portable::prepare_modulus(prepared, m, n);
    if (n % block_step == 0) blocks::prepare_modulus(prepared, m);
  }

  static TINYLIMB_INLINE limb reduce(limb* t, const limb* m, size_t n, const limb* prepared, limb* scratch) {
    return n % block_step == 0 ? blocks::reduce(t, m, n, prepared, scratch)
                               : portable::reduce(t, m, n, prepared, scratch);
  }
#endif

  // ---- Karatsuba's glue.

  static TINYLIMB_INLINE mask abs_diff(limb* r, const limb* a, const limb* b, size_t n) {
    return mask(msp430_kernels::abs_diff(r, a, b, n));
  }

  static TINYLIMB_INLINE void karatsuba_combine(limb* r, limb* middle, size_t h, mask subtract) {
    if (!is_even(h)) return portable::karatsuba_combine(r, middle, h, subtract);
    add_limb(past(r, 2 * h) + h, h, msp430_kernels::add_cross_terms(r, middle, h, subtract));
  }

  static TINYLIMB_INLINE void karatsuba_combine_square(limb* r, limb* middle, size_t h) {
    karatsuba_combine(r, middle, h, mask::always);
  }

  // ---- Whole operations.

  using aes_kernel = conditional<has_cache, no_aes_kernel, msp430_kernels::aes>::type;
  template <class Field>
  using binary_kernel = typename conditional<has_cache, msp430_kernels::binary<msp430, Field>,
                                             msp430_kernels::binary_comb<msp430, Field>>::type;
  using inverse_kernel = msp430_kernels::inverse<msp430>;
  template <class Prime, bool IsCompact>
  using field_kernel = msp430_kernels::field<msp430, Prime>;
#if TINYLIMB_MSP430_MULTIPLIER != 0
  using caching_kernel = msp430_kernels::operand_caching;
  using hybrid_kernel = msp430_kernels::hybrid;
  using karatsuba_kernel = msp430_kernels::karatsuba;
#endif

 private:
  static constexpr bool is_even(size_t x) { return (x & 1U) == 0; }

  static TINYLIMB_INLINE uint32_t number_of(byte_source from) { return uint32_t(from.address()); }
  // The vectors part the two memories, so all of a table gives one answer, whatever the secret index.
  static TINYLIMB_INLINE bool is_far(byte_source from) {
    return !byte_source::is_one_address_space && uint16_t(number_of(from) >> 16) != 0;
  }
};

}  // namespace detail
}  // namespace tinylimb
