// AES-128 with no table, for machines with a cache. A block is eight planes of sixteen bits: bit 4·row +
// column of plane i is bit i of that byte. So one pass through a circuit substitutes all the bytes.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

// The S-box on each bit position of eight words, the least significant first; out may be in. This is the
// circuit of Boyar and Peralta (SEA 2010), in their names, where x0 and s0 are the most significant bits.
template <class Word>
TINYLIMB_NOINLINE void substitute_planes(Word* out, const Word* in) {
  // A linear layer, into the basis of a tower of fields.
  const Word x0 = in[7], x1 = in[6], x2 = in[5], x3 = in[4], x4 = in[3], x5 = in[2], x6 = in[1], x7 = in[0];
  const Word y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3, y8 = x0 ^ x5, t0 = x1 ^ x2, y1 = t0 ^ x7;
  const Word y4 = y1 ^ x3, y12 = y13 ^ y14, y2 = y1 ^ x0, y5 = y1 ^ x6, y3 = y5 ^ y8, t1 = x4 ^ y12;
  const Word y15 = t1 ^ x5, y20 = t1 ^ x1, y6 = y15 ^ x7, y10 = y15 ^ t0, y11 = y20 ^ y9, y7 = x7 ^ y11;
  const Word y17 = y10 ^ y11, y19 = y10 ^ y8, y16 = t0 ^ y11, y21 = y13 ^ y16, y18 = x0 ^ y16;

  // The norm, t21 to t24, which lies in GF(16).
  const Word t2 = y12 & y15, t4 = (y3 & y6) ^ t2, t6 = (y4 & x7) ^ t2;
  const Word t7 = y13 & y16, t9 = (y5 & y1) ^ t7, t11 = (y2 & y7) ^ t7;
  const Word t12 = y9 & y11, t14 = (y14 & y17) ^ t12, t16 = (y8 & y10) ^ t12;
  const Word t21 = t4 ^ t14 ^ y20, t22 = t6 ^ t16 ^ y19, t23 = t9 ^ t14 ^ y21, t24 = t11 ^ t16 ^ y18;

  // Its inverse: t29, t33, t37 and t40.
  const Word t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26, t29 = (t25 & t27) ^ t22;
  const Word t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24, t36 = t24 & (t27 ^ t33);
  const Word t37 = t36 ^ t23 ^ t33, t40 = t25 ^ (t29 & (t27 ^ t36));

  // The products that make the inverse in GF(256).
  const Word t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37, t45 = t42 ^ t41;
  const Word z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & x7, z3 = t43 & y16, z4 = t40 & y1, z5 = t29 & y7;
  const Word z6 = t42 & y11, z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12, z10 = t37 & y3, z11 = t33 & y4;
  const Word z12 = t43 & y13, z13 = t40 & y5, z14 = t29 & y2, z15 = t42 & y9, z16 = t45 & y14, z17 = t41 & y8;

  // A linear layer back, with the S-box's affine map.
  const Word t46 = z15 ^ z16, t48 = z5 ^ z13, t49 = z9 ^ z10, t50 = z2 ^ z12, t52 = z7 ^ z8, t53 = z0 ^ z3;
  const Word t54 = z6 ^ z7, t57 = t50 ^ t53, t58 = z4 ^ t46, t59 = z3 ^ t54, t61 = z14 ^ t57, t62 = t52 ^ t58;
  const Word t63 = t49 ^ t58, t64 = z4 ^ t59, t65 = t61 ^ t62, t66 = z1 ^ t63, s3 = t53 ^ t66;
  out[7] = t59 ^ t63;
  out[6] = Word(~(t64 ^ s3));
  out[5] = Word(~(z16 ^ z17 ^ t64 ^ t65));
  out[4] = s3;
  out[3] = z2 ^ z5 ^ t66;
  out[2] = z10 ^ z11 ^ t65;
  out[1] = Word(~(z12 ^ t48 ^ t62));
  out[0] = Word(~(t48 ^ t46 ^ t57));
}

class bitsliced_aes128 {
 public:
  // Encrypts a block in place.
  static void encrypt(uint8_t* block, const uint8_t* key) {
    plane work[all_planes];
    slice(work + state, block);
    slice(work + round_key, key);
    for (size_t i = 0; i < 8; ++i) work[state + i] ^= work[round_key + i];
    for (size_t round = 0; round < 10; ++round) {
      substitute(work);
      round < 8 ? void(work[round_key + round] ^= 1)
                : add_reduction(work + round_key + (round - 8), 1);  // x^round
      round < 9 ? finish_round(work) : finish_last_round(work);
    }
    unslice(block, work + state);
    wipe(work, sizeof work);
    scrub(work);
  }

 private:
  using plane = uint16_t;
  // The work is three sets of planes, at these places in one array.
  enum : uint8_t { state = 0, round_key = 8, substituted_key = 16, all_planes = 24 };

  // Where a word has the room, the state and the key go through the circuit side by side.
  static TINYLIMB_INLINE void substitute(plane* work) {
    if (native_port::limb_bits < 32) {
      substitute_planes(work + state, work + state);
      return substitute_planes(work + substituted_key, work + round_key);
    }
    uint32_t both[8];
    for (size_t i = 0; i < 8; ++i) both[i] = uint32_t(work[round_key + i]) << 16 | work[state + i];
    substitute_planes(both, both);
    for (size_t i = 0; i < 8; ++i) {
      work[state + i] = plane(both[i]);
      work[substituted_key + i] = plane(both[i] >> 16);
    }
    wipe(both, sizeof both);
  }

  // One more pass, on wiped planes, overwrites the temporaries that the circuit left on the stack.
  static TINYLIMB_INLINE void scrub(plane* work) {
    native_port::limb_bits < 32 ? substitute_planes(work + state, work + state) : substitute(work);
    keep_stores(work);
  }

  // ---- Between bytes and planes.

  // Exchanges the bits `low` of b with those Distance above them in a.
  template <unsigned Distance>
  static TINYLIMB_INLINE void exchange(plane& a, plane& b, plane low) {
    const plane difference = plane((a >> Distance ^ b) & low);
    a = plane(a ^ difference << Distance);
    b ^= difference;
  }

  // Transposes the 8×8 bits of the words' low bytes, and those of their high bytes.
  static TINYLIMB_NOINLINE void transpose(plane* words) {
    for (plane* at = words; at != words + 8; at += 4) {
      exchange<1>(at[0], at[1], 0x5555);
      exchange<1>(at[2], at[3], 0x5555);
      exchange<2>(at[0], at[2], 0x3333);
      exchange<2>(at[1], at[3], 0x3333);
    }
    for (plane* at = words; at != words + 4; ++at) exchange<4>(at[0], at[4], 0x0f0f);
  }

  // Before that, word 4·row + column has that byte, and the one two rows down.
  static TINYLIMB_NOINLINE void slice(plane* words, const uint8_t* bytes) {
    for (plane* at = words; at != words + 4; ++at, bytes += 4) {
      at[0] = plane(bytes[0] | unsigned(bytes[2]) << 8);
      at[4] = plane(bytes[1] | unsigned(bytes[3]) << 8);
    }
    transpose(words);
  }

  static TINYLIMB_INLINE void unslice(uint8_t* bytes, plane* words) {
    transpose(words);
    for (const plane* at = words; at != words + 4; ++at, bytes += 4) {
      bytes[0] = uint8_t(at[0]);
      bytes[1] = uint8_t(at[4]);
      bytes[2] = uint8_t(at[0] >> 8);
      bytes[3] = uint8_t(at[4] >> 8);
    }
  }

  // ---- The linear steps.

  template <unsigned Bits>
  static TINYLIMB_INLINE plane rotate_right(plane x) {
    return native_port::rotate_right_16<Bits>(x);
  }

  // Column 0 takes in column 3, substituted and moved up a row; each other column, the one before it.
  static TINYLIMB_INLINE plane next_key(plane& key, plane substituted) {
    unsigned sums = key ^ (rotate_right<7>(substituted) & 0x1111U);
    sums ^= sums << 1 & 0xeeee;
    return key = plane(sums ^ (sums << 2 & 0xcccc));
  }

  // Rows 2 and 3 turn by two columns, then rows 1 and 3 by one.
  static TINYLIMB_INLINE plane shift_rows(plane x) {
    const unsigned difference = (x ^ x >> 2) & 0x3300U, y = x ^ difference ^ difference << 2;
    return plane((y & 0x0f0f) | (y >> 1 & 0x7070) | (y << 3 & 0x8080));
  }

  // Adds x^8, which is x^4 + x^3 + x + 1, to the bytes that `where` marks.
  static TINYLIMB_INLINE void add_reduction(plane* to, plane where) {
    to[0] ^= where;
    to[1] ^= where;
    to[3] ^= where;
    to[4] ^= where;
  }

  // A byte a, above b, c and d, becomes 2·(a + b) + b + (c + d). Doubling moves each plane of a + b up one.
  static TINYLIMB_INLINE void finish_round(plane* work) {
    plane lower_sum = 0;
    for (plane* at = work; at != work + 8; at = past(at, 1)) {
      const plane keyed = lower_sum ^ next_key(at[round_key], at[substituted_key]);
      const plane a = shift_rows(at[state]), b = rotate_right<4>(a);
      lower_sum = a ^ b;
      at[state] = keyed ^ b ^ rotate_right<8>(lower_sum);
    }
    add_reduction(work + state, lower_sum);
  }

  static TINYLIMB_INLINE void finish_last_round(plane* work) {
    for (plane* at = work; at != work + 8; at = past(at, 1))
      at[state] = shift_rows(at[state]) ^ next_key(at[round_key], at[substituted_key]);
  }
};

}  // namespace detail
}  // namespace tinylimb
