// The AVR port, for every chip with the MUL instruction.
#pragma once

#include "aes.hpp"
#include "binary.hpp"
#include "blocks.hpp"
#include "combine.hpp"
#include "field_25519.hpp"
#include "fields.hpp"
#include "flash.hpp"
#include "inverse.hpp"
#include "linear.hpp"
#include "methods.hpp"
#include "montgomery.hpp"
#include "sha256.hpp"
#include "strips.hpp"

// For core/stack.hpp. avr-libc's scripts put this section after the variables, but leave the heap's start
// before it. When RAM is short the linker's message quotes its name.
#define TINYLIMB_STACK_SECTION ".stack_that_tinylimb_needs, \"awG\""
#define TINYLIMB_KEEP_LINKED(symbol) ".reloc ., R_AVR_NONE, " symbol
#define TINYLIMB_FUNCTION_OPERAND TINYLIMB_AVR_TARGET

namespace tinylimb {
namespace detail {

struct avr : portable<uint8_t, avr> {
#if defined(TINYLIMB_RAM_BYTES)
  static constexpr uint32_t ram_bytes = TINYLIMB_RAM_BYTES;
#elif defined(__AVR_ATmega1284__) || defined(__AVR_ATmega1284P__) || defined(__AVR_ATmega128RFA1__)
  static constexpr uint32_t ram_bytes = 16384;
#elif defined(__AVR_ATmega640__) || defined(__AVR_ATmega1280__) || defined(__AVR_ATmega1281__) || \
    defined(__AVR_ATmega2560__) || defined(__AVR_ATmega2561__)
  static constexpr uint32_t ram_bytes = 8192;
#elif defined(__AVR_HAVE_ELPM__) || defined(__AVR_ATmega64__) || defined(__AVR_ATmega644P__)
  static constexpr uint32_t ram_bytes = 4096;  // no chip with over 64 KB of flash has less
#elif !defined(__AVR_HAVE_JMP_CALL__) || defined(__AVR_ATmega16__) || defined(__AVR_ATmega16A__) || \
    defined(__AVR_ATmega162__) || defined(__AVR_ATmega164A__) || defined(__AVR_ATmega164P__) ||     \
    defined(__AVR_ATmega164PA__) || defined(__AVR_ATmega165P__) || defined(__AVR_ATmega168__) ||    \
    defined(__AVR_ATmega168A__) || defined(__AVR_ATmega168P__) || defined(__AVR_ATmega168PA__) ||   \
    defined(__AVR_ATmega168PB__) || defined(__AVR_ATmega169P__)
  static constexpr uint32_t ram_bytes = 1024;  // with 16 KB of flash or less
#else
  static constexpr uint32_t ram_bytes = 2048;
#endif

  static constexpr bool has_cache = false;
  static constexpr size_t sbox_alignment = 256;
  static constexpr size_t workspace_budget_bytes = static_cast<size_t>(ram_bytes / 8 * 5);
  static constexpr size_t mul_cutoff_bits = 504;
  static constexpr size_t sqr_cutoff_bits = 504;
  static constexpr size_t block_step = 4;
  static constexpr size_t reduce_max_limbs = 384;
  static constexpr size_t reduce_cutoff_limbs = 112;

  // ---- Words. Clang cannot be told that inlined assembly changes the flags, so it keeps the portable
  // versions, which it compiles without a helper or a jump.

#ifndef __clang__
  static TINYLIMB_INLINE mask mask_of(limb bit) {
    __asm__("neg %0" : "+r"(bit));
    return mask(bit);
  }

  static TINYLIMB_INLINE mask mask_if_zero(limb x) {
    __asm__("subi %0, 1\n sbc %0, %0" : "+d"(x));
    return mask(x);
  }

  static TINYLIMB_INLINE wide mul_word(limb a, limb b) {
    wide product;
    __asm__("mul %1, %2\n movw %A0, r0\n clr r1" : "=r"(product) : "r"(a), "r"(b));
    return product;
  }
#else
  // Inlined, the product may still be in r0 when clang borrows that to reach into a long stack frame.
  static TINYLIMB_NOINLINE wide mul_word(limb a, limb b) { return wide(wide(a) * b); }
#endif

  // ---- Moving and choosing.

  static TINYLIMB_NOINLINE void read(uint8_t* out, byte_source from, size_t bytes) {
    const uint32_t address = from.address();
    if ((address & byte_source::ram_flag) == 0) return avr_kernels::read_flash(out, address, bytes);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    copy(out, reinterpret_cast<const limb*>(static_cast<size_t>(address)), bytes);
  }

  static TINYLIMB_INLINE void copy(limb* r, const limb* a, size_t n) { avr_kernels::copy(r, a, n); }
  static TINYLIMB_INLINE void zero(limb* r, size_t n) { avr_kernels::zero(r, n); }

  static TINYLIMB_INLINE void move_masked(limb* r, const limb* a, size_t n, mask chosen) {
    avr_kernels::choose<false>(r, a, n, chosen);
  }
  static TINYLIMB_INLINE void swap_masked(limb* a, limb* b, size_t n, mask chosen) {
    avr_kernels::choose<true>(a, b, n, chosen);
  }

  // ---- Adding.

  static TINYLIMB_INLINE limb add(limb* r, const limb* a, const limb* b, size_t n) {
    return avr_kernels::sum<false>(r, a, b, n);
  }
  static TINYLIMB_INLINE limb sub(limb* r, const limb* a, const limb* b, size_t n) {
    return avr_kernels::sum<true>(r, a, b, n);
  }
  static limb add_masked(limb* r, const limb* a, size_t n, mask chosen) {
    return avr_kernels::sum<false>(r, r, a, n, chosen);
  }
  static TINYLIMB_INLINE limb add_limb(limb* r, size_t n, limb x) {
    return avr_kernels::ripple<false>(r, n, x);
  }
  static TINYLIMB_INLINE limb sub_limb(limb* r, size_t n, limb x) {
    return avr_kernels::ripple<true>(r, n, x);
  }
  static TINYLIMB_INLINE limb negate_masked(limb* r, size_t n, mask chosen) {
    return avr_kernels::negate_masked(r, n, chosen);
  }

  static limb subtract_once(limb* r, const limb* a, limb carry, const limb* m, size_t n) {
    const limb subtracts = limb((avr_kernels::is_less(a, m, n) ^ 1U) | carry);
    avr_kernels::sum<true>(r, a, m, n, mask_of(subtracts));
    return subtracts;
  }

  static TINYLIMB_NOINLINE void half_mod(limb* r, const limb* a, const limb* m, size_t n) {
    avr_kernels::halve(r, n, avr_kernels::sum<false>(r, a, m, n, mask_of(limb(a[0] & 1U))));
  }

  // ---- Multiplying.

  static TINYLIMB_INLINE limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    return avr_kernels::mul_add_row(r, a, n, x);
  }
  static TINYLIMB_INLINE void mul_add_column(limb* total, const limb* a, const limb* b, size_t n) {
    avr_kernels::mul_add_column(total, a, b, n);
  }

  static constexpr size_t block_scratch_limbs(size_t n) {
    return n < 32 ? 0 : avr_kernels::double_block_scratch;
  }

  // The blocks of 20 bytes take 5 KB, so only a length that is known to be 20 at compile time links them.
  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, size_t n, limb* scratch) {
    using namespace avr_kernels;
    if (__builtin_constant_p(n) && n == 20) return run_bare<mul_20>(r, a, b, scratch);
    if (n == 32) return run_bare<mul_32>(r, a, b, scratch);
    if (n == 16) return run_bare<mul_16>(r, a, b, scratch);
    mul_by_strips(r, a, b, n);
  }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, size_t n, limb* scratch) {
    using namespace avr_kernels;
    if (__builtin_constant_p(n) && n == 20) return run_bare<sqr_block<20>>(r, a, a, scratch);
    if (n == 32) return run_bare<sqr_32>(r, a, a, scratch);
    if (n == 16) return run_bare<sqr_16>(r, a, a, scratch);
    mul_by_strips(r, a, a, n);
  }

  static TINYLIMB_NOINLINE void karatsuba_combine(limb* r, limb* middle, size_t h, mask subtract) {
    if (h % 8 != 0 || h >= 2048) return portable::karatsuba_combine(r, middle, h, subtract);
    add_limb(r + h + h + h, h, avr_kernels::combine(r, middle, h, subtract));
  }
  static TINYLIMB_INLINE void karatsuba_combine_square(limb* r, limb* middle, size_t h) {
    karatsuba_combine(r, middle, h, mask::always);
  }

  static limb reduce(limb* t, const limb* m, size_t n, const limb* prepared, limb* scratch) {
    if (n % avr_kernels::strip_bytes != 0) return portable::reduce(t, m, n, prepared, scratch);
    return avr_kernels::reduce_strips(t, m, static_cast<uint8_t>(n / avr_kernels::strip_bytes), prepared[0]);
  }

  // ---- Whole operations.

  using sha256_kernel = avr_kernels::sha256;
  using aes_kernel = avr_kernels::aes;
  using inverse_kernel = avr_kernels::inverse<avr>;
#ifdef __AVR_HAVE_ELPM__  // only a chip with over 64 KB of flash has room to spare for it
  template <size_t Limbs>
  using montgomery_kernel = avr_kernels::montgomery<avr, Limbs>;
#endif
  template <class Field>
  using binary_kernel = avr_kernels::binary<avr, Field>;
  using caching_kernel = avr_kernels::operand_caching;
  using hybrid_kernel = avr_kernels::hybrid;
  using karatsuba_kernel = avr_kernels::karatsuba;
  template <class Prime, bool IsCompact>
  using field_kernel = avr_kernels::field<avr, Prime, IsCompact>;

 private:
  // For n < 256.
  static TINYLIMB_NOINLINE void mul_by_strips(limb* r, const limb* a, const limb* b, size_t n) {
    zero(r, n);
    size_t i = 0;
    for (; i + avr_kernels::strip_bytes <= n; i += avr_kernels::strip_bytes) {
      avr_kernels::mul_add_strip(r + i, a + i, b, static_cast<uint8_t>(n));
    }
    for (; i < n; ++i) r[n + i] = mul_add_row(r + i, b, n, a[i]);
  }
};

}  // namespace detail
}  // namespace tinylimb
