// The whole operations that a port may take over. Each struct is the contract of one, and stands for its
// absence. A port's own has `present = true` and the same members, on its limbs and in constant time.
#pragma once

#include "batch_kernels.hpp"
#include "byte_source.hpp"

namespace tinylimb {
namespace detail {

struct no_sha256_kernel {
  static constexpr bool present = false;
  // Adds the block w[0..16) to the state, and destroys it. The round constants are in flash.
  static void compress(uint32_t* state, uint32_t* w, byte_source constants);
};

struct no_aes_kernel {
  static constexpr bool present = false;
  // Encrypts a block in place by AES-128, making the round keys as it goes, and leaves none in memory. The
  // S-box is in near flash. Neither the block nor the key need be aligned.
  static void encrypt(uint8_t* block, const uint8_t* key, byte_source sbox);
};

struct no_cbc_mac_kernel {
  static constexpr bool present = false;
  static bool runs_on_this_cpu() { return false; }
  // For each of count ≥ 1 blocks, state = AES-128(key, state) ^ block. Leaves no round key in memory.
  static void chain(uint8_t* /*state*/, const uint8_t* /*key*/, const uint8_t* /*blocks*/, size_t /*count*/) {
    __builtin_trap();
  }
};

struct no_crc32_kernel {
  static bool runs_on_this_cpu() { return false; }
  // rest = 16 bytes that leave in a register of zeros what `blocks` ≥ 4 of 16 bytes leave in one of ones.
  static void fold(uint8_t* /*rest*/, const uint8_t* /*data*/, size_t /*blocks*/) { __builtin_trap(); }
};

// Inversion in a curve's fields, faster than by a power.
struct no_inverse_kernel {
  static constexpr bool present = false;
  // Whether it does this length, in under 900,000 cycles.
  static constexpr bool takes(size_t /*n*/) { return false; }
  // Makes x < m into 1/x mod m, or 0 into 0, for a prime m > 256. The scratch has 6n limbs.
  static void invert(void* /*x*/, const void* /*m*/, size_t /*n*/, void* /*scratch*/) { __builtin_trap(); }
};

// One or two powers, faster than by products of limbs.
struct no_power_kernel {
  static constexpr bool present = false;
  // 0 for a size that it leaves to the library.
  static constexpr size_t scratch_limbs(size_t /*n*/, size_t /*jobs*/) { return 0; }
  static bool runs_on_this_cpu() { return false; }
  // A job is x, one, m and e, of n limbs each: x and one = R mod m are below the odd m. Sets each x to x^e in
  // Montgomery form, from e's low `bits` ≥ 1 bits. Calls watch.tick(), and gives up once watch.cancelled().
  // With two Digits it works mod m², as mod/two_digits.hpp does, and m has n/2 limbs.
  template <size_t Digits, class Watch>
  static void run(void* /*parts*/, size_t /*jobs*/, size_t /*n*/, size_t /*bits*/, void* /*scratch*/,
                  Watch&) {
    __builtin_trap();
  }
  // The host may also make a chain(parts, jobs, n, scratch), of two digits. Its square() and
  // multiply_by_digits() work on each x, the latter with one digit that stands in e's place, and finish()
  // writes them. chains(n, products) says whether so many products may come between two squares.
  static constexpr size_t most_jobs = 0;
};

// Products that are long enough for Karatsuba's method, by something faster.
struct no_long_kernel {
  static constexpr bool present = false;
  static constexpr bool takes(size_t /*n*/) { return false; }  // on this CPU
  // r[0..2n) = a·b, and overlaps neither.
  static void mul(void* /*r*/, const void* /*a*/, const void* /*b*/, size_t /*n*/) { __builtin_trap(); }
};

// Montgomery products modulo a prime of one length n, faster than by `reduce` once more has been worked out
// and kept in `memory`. Operands and results are any n limbs. Each call takes under 900,000 cycles.
struct no_montgomery_kernel {
  static constexpr bool present = false;
  static constexpr size_t memory_limbs = 0;
  static void prepare(void* memory, const void* m);
  // With t in memory[0..2n), t + q·m = R·u and q < R: r = u or u − m.
  static void reduce(void* r, const void* m, void* memory);
  // The same for t = x·y or x², into x.
  static void mul(void* x, const void* y, const void* m, void* memory);
  static void sqr(void* x, const void* m, void* memory);
};

// A product of one length by the method that a policy names, with its operands in registers.
struct no_method_kernel {
  static constexpr bool present = false;
  static constexpr size_t limbs = 1;       // a power of two
  static constexpr size_t width_bits = 0;  // of the cache, of a block, or of Karatsuba's shortest products
  static constexpr size_t scratch_limbs = 0;
  // r[0..2·limbs) = a·b, and overlaps neither.
  static void mul(void* /*r*/, const void* /*a*/, const void* /*b*/, void* /*scratch*/) { __builtin_trap(); }
};

// Integers of a few limbs, whose count is a constant, inlined into the caller. r may be an input.
struct no_short_kernel {
  static constexpr bool present = false;
  // These two return the carry or borrow.
  static uint8_t add(void* /*r*/, const void* /*a*/, const void* /*b*/) { __builtin_trap(); }
  static uint8_t sub(void* /*r*/, const void* /*a*/, const void* /*b*/) { __builtin_trap(); }
  // r = the low half of a·b.
  static void mul_low(void* /*r*/, const void* /*a*/, const void* /*b*/) { __builtin_trap(); }
};

// All the arithmetic of one field of primes.hpp, on arrays of its length, where r may be an input. The
// `compact` preset asks with IsCompact, and may get the same results from less code.
struct no_field_kernel {
  static constexpr bool present = false;
  static constexpr bool is_montgomery = false;  // whether mul and sqr also divide by 2^(the prime's bits)
  static constexpr bool is_canonical = true;    // inputs and results are below p, rather than any that fit
  static constexpr size_t scratch_limbs = 0;
  static void mul(void* r, const void* a, const void* b, void* scratch);
  static void sqr(void* r, const void* a, void* scratch);
  static void add(void* r, const void* a, const void* b);
  static void sub(void* r, const void* a, const void* b);
  // It may also have half(r, a), for r = a/2, in place of the port's half_mod. And it may name a type
  // generator_comb, whose teeth, rows and entries() are a table of ec/comb.hpp for its curve's generator.
};

// The field_kernel of prime_25519 derives from this, and its elements are not canonical. mul and sqr take any
// 256 bits and give less than 3·2^254; add and sub take less than that, and give any 256 bits.
struct no_25519_kernel : no_field_kernel {
  static constexpr bool is_canonical = false, needs_cpu_feature = false;
  static constexpr uint32_t a24 = 121665;
  static bool runs_on_this_cpu() { return true; }
  // r = a24·a + b, on any 256 bits. r overlaps neither.
  static void mul_a24_add(void* /*r*/, const void* /*a*/, const void* /*b*/, void* /*scratch*/) {
    __builtin_trap();
  }

  // In place of those three, it may take over the step of x25519/ladder.hpp, which lays out the state.
  static constexpr bool has_step = false;
  template <class Mask>
  static void step(void* /*state*/, Mask /*swap*/, bool /*with_sum*/) {
    __builtin_trap();
  }
  static void add(void* /*r*/, const void* /*a*/, const void* /*b*/) { __builtin_trap(); }
  static void sub(void* /*r*/, const void* /*a*/, const void* /*b*/) { __builtin_trap(); }
};

// The doubling of a Jacobian point, for a = −3, over one of the port's field_kernels.
struct no_doubling_kernel {
  static constexpr bool present = false;
  // point = 2·point, at any Z. `spare` has three elements, and the scratch is the field's.
  static void twice(void* /*point*/, void* /*spare*/, void* /*scratch*/) { __builtin_trap(); }
  // It may also have add_affine(point, q, spare, scratch): point += q, for an affine q that is not ± point.
  // And add_same_z(sum, p, q, spare, scratch), as in ec/group.hpp, where `spare` has one element.
};

}  // namespace detail
}  // namespace tinylimb
