// The port contract, and its implementation in plain C++.
//
// A port derives from portable<Limb, ThePort> and hides the members that it does better: facts, primitives
// and kernels alike. There is no other way to extend it. The defaults call each other through `self`, so one
// replaced primitive speeds up all that is built on it.
//
// Unless a member says otherwise: numbers are little-endian arrays of n ≥ 1 limbs; r may be the same array
// as an input but may not otherwise overlap it; time and addresses depend on n alone.
#pragma once

#include "binary_kernel.hpp"
#include "kernels.hpp"
#include "mask.hpp"
#include "slots.hpp"

namespace tinylimb {
namespace detail {

template <class Limb>
struct double_width;
template <>
struct double_width<uint8_t> {
  using type = uint16_t;
};
template <>
struct double_width<uint16_t> {
  using type = uint32_t;
};
template <>
struct double_width<uint32_t> {
  using type = uint64_t;
};
#ifdef __SIZEOF_INT128__
template <>
struct double_width<uint64_t> {
  __extension__ using type = unsigned __int128;
};
#endif

template <class Limb, class Derived = void>
struct portable {
  using self = typename conditional<is_same<Derived, void>::value, portable, Derived>::type;
  using limb = Limb;
  using wide = typename double_width<Limb>::type;
  using mask = mask_for<Limb>;

  static constexpr unsigned limb_bits = 8 * sizeof(Limb);

  // ---- Facts about the machine, from which the presets are made.

  // False allows a table to be indexed by a secret.
  static constexpr bool has_cache = true;
  // What the address of AES's S-box is a multiple of.
  static constexpr size_t sbox_alignment = 1;
  // Whether a limb is shifted by any count in the same time.
  static constexpr bool has_barrel_shifter = limb_bits >= 32;
  // The most that a `fast` workspace grows to for the sake of window tables.
#ifdef TINYLIMB_RAM_BYTES
  static constexpr size_t workspace_budget_bytes = static_cast<size_t>(TINYLIMB_RAM_BYTES / 8 * 5);
#elif defined(TINYLIMB_32_BIT_CHIP)
  static constexpr size_t workspace_budget_bytes = 5120;  // of 8 KB
#else
  static constexpr size_t workspace_budget_bytes = sizeof(size_t) > 2 ? 49152U : 1280U;
#endif
  // Whether divsteps invert in a field of 576 bits in under 900,000 cycles.
#if defined(TINYLIMB_32_BIT_CHIP) && !defined(TINYLIMB_NO_MULTIPLIER)
  static constexpr bool has_quick_divsteps = limb_bits >= 16;
#else
  static constexpr bool has_quick_divsteps = limb_bits >= 32;
#endif
  // Whether a port of 64-bit limbs has run_divsteps<Steps>(zeta, f, g): that many of mod/divsteps.hpp's
  // steps, on three signed limbs, where zeta is −δ − 1/2.
  static constexpr bool runs_divsteps = false;
  // `fast` splits longer operands by Karatsuba; mul and sqr at these sizes take under 900,000 cycles.
  static constexpr size_t mul_cutoff_bits = 24 * limb_bits;
  static constexpr size_t sqr_cutoff_bits = 32 * limb_bits;
  // A power of two. Karatsuba hands mul and sqr multiples of this length.
  static constexpr size_t block_step = 1;
  // The longest modulus that reduce takes, in under 900,000 cycles. Longer ones go row by row.
  static constexpr size_t reduce_max_limbs = 64;
  // `fast` reduces by halves where the modulus is longer than this; 0 for never.
  static constexpr size_t reduce_cutoff_limbs = 0;

  // ---- Words.

  // Hides a value from the optimiser, so that arithmetic on masks is not turned into jumps.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb barrier(limb x) {
    TINYLIMB_AT_COMPILE_TIME(return x);
    __asm__("" : "+r"(x));
    return x;
  }

  // All ones for 1, zero for 0.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask mask_of(limb bit) {
    return mask(self::barrier(limb(0U - self::barrier(bit))));
  }

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask mask_if_zero(limb x) {
    return self::mask_of(limb(limb(self::barrier(limb(x - 1U)) & ~x) >> (limb_bits - 1)));
  }

#ifdef TINYLIMB_NO_MULTIPLIER
  // The compiler's helper would skip b's zeros.
  static TINYLIMB_NOINLINE TINYLIMB_CONSTEXPR wide mul_word(limb a, limb b) {
    wide product = 0;
    for (unsigned i = 0; i < limb_bits; ++i)
      product = wide(product + (wide(a & self::mask_of(b >> i & 1U)) << i));
    return product;
  }
#else
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR wide mul_word(limb a, limb b) { return wide(wide(a) * b); }
#endif

  // Clang turns the high byte of a sum of two bytes into a comparison, and on AVR that into a jump.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb high(wide x) {
    return limb((limb_bits == 8 ? wide(portable<uint16_t>::barrier(uint16_t(x))) : x) >> limb_bits);
  }

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask mask_if_less(limb a, limb b) {
    return self::mask_of(limb(self::barrier(high(wide(wide(a) - b))) & 1U));
  }

  // a < b ? x : y.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb choose_if_less(limb a, limb b, limb x, limb y) {
    return limb(y ^ ((x ^ y) & self::mask_if_less(a, b)));
  }

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb mul_low(limb a, limb b) {
    return limb(self::mul_word(a, b));
  }

  // These three change the pair (a1, a0), and wrap.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void add_pair(limb& a1, limb& a0, limb b1, limb b0) {
    a0 = limb(a0 + b0);
    a1 = limb(a1 + b1 - self::mask_if_less(a0, b0));
  }
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void sub_pair(limb& a1, limb& a0, limb b1, limb b0) {
    a1 = limb(a1 - b1 + self::mask_if_less(a0, b0));
    a0 = limb(a0 - b0);
  }
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void mul_add_pair(limb& a1, limb& a0, limb x, limb y) {
    const wide total = wide(self::mul_word(x, y) + a0);
    a1 = limb(a1 + high(total));
    a0 = limb(total);
  }

  // The upper limb of (a1, a0) << count, for a count below limb_bits. Its time may depend on the count,
  // unless the port has a barrel shifter.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb shift_pair(limb a1, limb a0, unsigned count) {
    return limb(a1 << count | a0 >> 1 >> (limb_bits - 1 - count));
  }

  // The bits in x, without its leading zeros.
  static TINYLIMB_CONSTEXPR unsigned word_length(limb x) {
    limb bits = 0;
    for (unsigned half = limb_bits / 2; half != 0; half /= 2) {
      const limb upper = limb(x >> half);
      const mask is_longer = ~self::mask_if_zero(upper);
      bits = limb(bits + (half & is_longer));
      x = limb(x ^ ((x ^ upper) & is_longer));
    }
    return unsigned(bits + x);
  }

  // For an x that is not 0.
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR unsigned leading_zeros(limb x) {
    return limb_bits - self::word_length(x);
  }

  // For 0 < Bits < 32.
  template <unsigned Bits>
  static TINYLIMB_INLINE uint32_t rotate_right(uint32_t x) {
    return x >> Bits | x << (32 - Bits);
  }

  // For 0 < Bits < 16.
  template <unsigned Bits>
  static TINYLIMB_INLINE uint16_t rotate_right_16(uint16_t x) {
    return uint16_t(x >> Bits | unsigned(x) << (16 - Bits));
  }

  // ---- Moving data. Here n may be 0.

  static void read(uint8_t* out, byte_source from, size_t bytes) {
    const uint8_t* in = self::pointer_to(from);
    for (size_t i = 0; i < bytes; ++i) out[i] = in[i];
  }

  // Only where byte_source::is_one_address_space.
  static const uint8_t* pointer_to(byte_source from) {
    using pointer = const uint8_t*;
    return pointer(from.address());  // NOLINT(performance-no-int-to-ptr): the address may be an integer
  }

  // The limb at such a pointer, which may be unaligned.
  static TINYLIMB_INLINE limb limb_at(const uint8_t* at) {
    limb word;
    __builtin_memcpy(&word, at, sizeof word);
    return word;
  }

  // Copies upwards, so r may overlap a from below.
  static TINYLIMB_CONSTEXPR void copy(limb* r, const limb* a, size_t n) {
    for (size_t i = 0; i < n; ++i) r[i] = a[i];
  }

  static TINYLIMB_CONSTEXPR void zero(limb* r, size_t n) {
    for (size_t i = 0; i < n; ++i) r[i] = 0;
  }

  // ---- Choosing without branching.

  // r = a if chosen.
  static TINYLIMB_CONSTEXPR void move_masked(limb* r, const limb* a, size_t n, mask chosen) {
    for (size_t i = 0; i < n; ++i) r[i] = limb(r[i] ^ ((r[i] ^ a[i]) & chosen));
  }

  // If chosen, these move r up or down by 0 < count < n limbs, and zeros follow.
  static void move_up_masked(limb* r, size_t n, size_t count, mask chosen) {
    for (size_t i = n; i-- != count;) r[i] = limb(r[i] ^ ((r[i] ^ r[i - count]) & chosen));
    for (size_t i = 0; i < count; ++i) r[i] = limb(r[i] & ~chosen);
  }
  static void move_down_masked(limb* r, size_t n, size_t count, mask chosen) {
    for (size_t i = 0; i != n - count; ++i) r[i] = limb(r[i] ^ ((r[i] ^ r[i + count]) & chosen));
    for (size_t i = n - count; i != n; ++i) r[i] = limb(r[i] & ~chosen);
  }

  static void swap_masked(limb* a, limb* b, size_t n, mask chosen) {
    for (size_t i = 0; i < n; ++i) {
      const limb difference = limb((a[i] ^ b[i]) & chosen);
      a[i] = limb(a[i] ^ difference);
      b[i] = limb(b[i] ^ difference);
    }
  }

  // r = entry `index` of `count` ≤ 2^15 entries of n limbs, reading them all. The table may be unaligned.
  static void lookup(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    self::zero(r, n);
    for (size_t entry = 0; entry < count; ++entry) {
      const size_t difference = entry ^ index;
      const mask chosen = self::mask_if_zero(limb(difference | difference >> 8));
      for (size_t i = 0; i < n; ++i, table += sizeof(limb)) {
        r[i] = limb(r[i] | (self::limb_at(table) & chosen));
      }
    }
  }

  // The same for count ≥ 1 entries in a record. Only a port with a cache needs it.
  static TINYLIMB_INLINE void lookup_stored(limb* r, byte_source table, size_t n, size_t count,
                                            size_t index) {
    self::lookup(r, self::pointer_to(table), n, count, index);
  }

  // ---- Adding. Each returns its carry or borrow, 0 or 1.

  static TINYLIMB_CONSTEXPR limb add(limb* r, const limb* a, const limb* b, size_t n) {
    return sum(r, a, b, n, mask::always);
  }

  static TINYLIMB_CONSTEXPR limb sub(limb* r, const limb* a, const limb* b, size_t n) {
    limb borrow = 0;
    for (size_t i = 0; i < n; ++i) {
      const wide total = wide(wide(a[i]) - b[i] - borrow);
      r[i] = limb(total);
      borrow = limb(self::barrier(high(total)) & 1U);
    }
    return borrow;
  }

  // r += a if chosen.
  static limb add_masked(limb* r, const limb* a, size_t n, mask chosen) { return sum(r, r, a, n, chosen); }

  // r += x, carrying through all n limbs.
  static TINYLIMB_CONSTEXPR limb add_limb(limb* r, size_t n, limb x) {
    for (size_t i = 0; i < n; ++i) {
      const wide total = wide(wide(r[i]) + x);
      r[i] = limb(total);
      x = self::barrier(high(total));
    }
    return x;
  }

  // r −= x, borrowing through all n limbs.
  static TINYLIMB_CONSTEXPR limb sub_limb(limb* r, size_t n, limb x) {
    for (size_t i = 0; i < n; ++i) {
      const wide total = wide(wide(r[i]) - x);
      r[i] = limb(total);
      x = limb(self::barrier(high(total)) & 1U);
    }
    return x;
  }

  // r = ~r + 1 if chosen; the carry is 1 only when zero was negated.
  static TINYLIMB_CONSTEXPR limb negate_masked(limb* r, size_t n, mask chosen) {
    for (size_t i = 0; i < n; ++i) r[i] = limb(r[i] ^ chosen);
    return self::add_limb(r, n, bit_of(chosen));
  }

  // With v = carry·R + a: r = v − m if v ≥ m, else v. Needs v − m < R. Returns 1 if it subtracted.
  static limb subtract_once(limb* r, const limb* a, limb carry, const limb* m, size_t n) {
    const limb too_small = limb(self::sub(r, a, m, n) & ~carry);
    self::add_masked(r, m, n, self::mask_of(too_small));
    return limb(too_small ^ 1U);
  }

  // r = a/2 mod m, for an odd m: half of a, or of a + m if a is odd.
  static TINYLIMB_INLINE void half_mod(limb* r, const limb* a, const limb* m, size_t n) {
    const mask odd = self::mask_of(limb(a[0] & 1U));
    wide total = wide(wide(a[0]) + limb(m[0] & odd));
    for (size_t i = 1; i < n; ++i) {
      const limb low = limb(total);
      total = wide(wide(a[i]) + limb(m[i] & odd) + self::barrier(high(total)));
      r[i - 1] = limb(low >> 1 | limb(total) << (limb_bits - 1));
    }
    r[n - 1] = limb(total >> 1);
  }

  // ---- Multiplying. Here r overlaps no input.

  // r += a·x; returns the limb that carries out.
  static TINYLIMB_CONSTEXPR limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    limb carry = 0;
    for (size_t i = 0; i < n; ++i) {
      const wide total = wide(self::mul_word(a[i], x) + r[i] + carry);
      r[i] = limb(total);
      carry = high(total);
    }
    return carry;
  }

  // r[0..n] += a·x, or −= if chosen. It wraps.
  static TINYLIMB_CONSTEXPR void signed_row(limb* r, const limb* a, size_t n, limb x, mask chosen) {
    self::negate_masked(r, n + 1, chosen);
    r[n] = limb(r[n] + self::mul_add_row(r, a, n, x));
    self::negate_masked(r, n + 1, chosen);
  }

  // total[0..4) += a[0]·b[0] + a[1]·b[−1] + … for n terms.
  static void mul_add_column(limb* total, const limb* a, const limb* b, size_t n) {
    wide lows = total[0], highs = total[1];  // of at most 128 terms, so that bytes do not overflow
    for (size_t i = 1; i <= n; ++i) {
      const wide product = self::mul_word(a[i - 1], *(b - (i - 1)));
      lows = wide(lows + limb(product));
      highs = wide(highs + high(product));
      if (i % 128 != 0 && i != n) continue;
      highs = wide(highs + high(lows));
      self::add_limb(total + 2, 2, high(highs));
      lows = limb(lows);
      highs = limb(highs);
    }
    total[0] = limb(lows);
    total[1] = limb(highs);
  }

  // Scratch for mul, sqr and reduce. Never shrinks as n grows.
  static constexpr size_t block_scratch_limbs(size_t) { return 0; }

  // r[0..2n) = a·b, for any n up to the larger cutoff.
  static void mul(limb* r, const limb* a, const limb* b, size_t n, limb* /*scratch*/) {
    r = past(r, 0);
    self::zero(r, n);
    for (size_t i = 0; i < n; ++i) r[n + i] = self::mul_add_row(r + i, a, n, b[i]);
  }

  // r[0..2n) = a², likewise.
  static void sqr(limb* r, const limb* a, size_t n, limb* /*scratch*/) {
    self::zero(r, 2 * n);
    // Indexed from 1, msp430-gcc -mlarge makes a constant here that its assembler refuses.
    limb* const carries = past(r, n);
    for (size_t i = 0; i + 1 < n; ++i)
      carries[i] = self::mul_add_row(r + 2 * i + 1, a + i + 1, n - i - 1, a[i]);
    self::finish_square(r, a, n);
  }

  // r[0..2n) = 2·r + the squares of a's limbs: turns the products above the diagonal into a².
  static void finish_square(limb* r, const limb* a, size_t n) {
    self::add(r, r, r, 2 * n);
    limb carry = 0;
    for (size_t i = 0; i < n; ++i, r += 2) {
      const wide low = wide(self::mul_word(a[i], a[i]) + r[0] + carry);
      const wide upper = wide(wide(high(low)) + r[1]);
      r[0] = limb(low);
      r[1] = limb(upper);
      carry = self::barrier(high(upper));
    }
  }

  // ---- Karatsuba's glue.

  // r = |a − b|; returns a mask that is set if a < b.
  static mask abs_diff(limb* r, const limb* a, const limb* b, size_t n) {
    const mask negative = self::mask_of(self::sub(r, a, b, n));
    self::negate_masked(r, n, negative);
    return negative;
  }

  // r[0..4h) holds the low product, then the high one. Adds low + high ± middle[0..2h) to it at limb h,
  // with minus if `subtract`. The result is known to fit. Destroys middle.
  static void karatsuba_combine(limb* r, limb* middle, size_t h, mask subtract) {
    limb carry = limb(subtract + self::negate_masked(middle, 2 * h, subtract));
    carry = limb(carry + self::add(middle, middle, r, 2 * h));
    carry = limb(carry + self::add(middle, middle, r + 2 * h, 2 * h));
    carry = limb(carry + self::add(r + h, r + h, middle, 2 * h));
    self::add_limb(past(r, 2 * h) + h, h, carry);
  }

  // The same for a square, where the sign is always minus.
  static void karatsuba_combine_square(limb* r, limb* middle, size_t h) {
    limb carry = limb(0U - self::sub(middle, r, middle, 2 * h));
    carry = limb(carry + self::add(middle, middle, r + 2 * h, 2 * h));
    carry = limb(carry + self::add(r + h, r + h, middle, 2 * h));
    self::add_limb(past(r, 2 * h) + h, h, carry);
  }

  // ---- Montgomery reduction, with R = 2^(n·limb_bits) and m odd.

  // −1/x mod 2^limb_bits, for odd x. Newton's iteration doubles the three bits that x itself has right.
  static limb negated_inverse(limb x) {
    limb inverse = x;
    for (unsigned right = 3; right < limb_bits; right *= 2) {
      inverse = limb(self::mul_word(inverse, limb(2U - limb(self::mul_word(x, inverse)))));
    }
    return limb(0U - inverse);
  }

  // What reduce wants worked out once for each modulus: an inverse, perhaps a reversed copy.
  // The size never shrinks as n grows.
  static constexpr size_t prepared_limbs(size_t) { return 1; }
  static void prepare_modulus(limb* prepared, const limb* m, size_t) {
    prepared[0] = self::negated_inverse(m[0]);
  }

  // For any t[0..2n), finds q < R with t + q·m = R·u. Leaves q in t[0..n) and u mod R in t[n..2n), and
  // returns u / R.
  static limb reduce(limb* t, const limb* m, size_t n, const limb* prepared, limb* /*scratch*/) {
    limb carry = 0;
    for (size_t i = 0; i < n; ++i) carry = self::reduce_row(t + i, m, n, prepared[0], carry);
    return carry;
  }

  // One row of reduce: replaces t[0] by its limb of q. Carries go into and come out of t[n].
  static limb reduce_row(limb* t, const limb* m, size_t n, limb inverse, limb carry) {
    const limb q = limb(self::mul_word(t[0], inverse));
    const limb row_carry = self::mul_add_row(t, m, n, q);
    const wide top = wide(wide(row_carry) + t[n] + carry);
    t[0] = q;
    t[n] = limb(top);
    return self::barrier(high(top));
  }

  // ---- Whole operations, which the library builds itself unless the port has them. See kernels.hpp.

  using sha256_kernel = no_sha256_kernel;
  using aes_kernel = no_aes_kernel;
  using cbc_mac_kernel = no_cbc_mac_kernel;
  using crc32_kernel = no_crc32_kernel;
  using inverse_kernel = no_inverse_kernel;
  using power_kernel = no_power_kernel;
  using batch_kernel = no_power_kernel;
  using sum_kernel = no_sum_kernel;
  using p256_batch_kernel = no_p256_batch_kernel;
  using long_kernel = no_long_kernel;
  template <size_t Limbs>
  using montgomery_kernel = no_montgomery_kernel;
  using caching_kernel = no_method_kernel;
  using hybrid_kernel = no_method_kernel;
  using karatsuba_kernel = no_method_kernel;  // subtractive
  template <size_t Limbs>
  using short_kernel = no_short_kernel;
  template <class Prime, bool IsCompact>
  using field_kernel = no_field_kernel;
  template <class Field>
  using doubling_kernel = no_doubling_kernel;
  template <class Field>
  using binary_kernel = portable_binary<self, Field>;  // see binary_kernel.hpp

 private:
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb sum(limb* r, const limb* a, const limb* b, size_t n,
                                                     mask chosen) {
    limb carry = 0;
    for (size_t i = 0; i < n; ++i) {
      const wide total = wide(wide(a[i]) + limb(b[i] & chosen) + carry);
      r[i] = limb(total);
      carry = self::barrier(high(total));
    }
    return carry;
  }
};

}  // namespace detail
}  // namespace tinylimb
