// AES-128 encryption (FIPS 197), in constant time. Round keys are made as they are needed, to spare RAM.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

constexpr size_t aes_block_bytes = 16;

// The S-box from flash, for ports with no cache.
struct stored_sbox {
  static TINYLIMB_INLINE byte_source table() {
    static const uint8_t sbox[256] TINYLIMB_FLASH = {
        0x63, 0x7c, 0x77, 0x7b, 0xf2, 0x6b, 0x6f, 0xc5, 0x30, 0x01, 0x67, 0x2b, 0xfe, 0xd7, 0xab, 0x76,
        0xca, 0x82, 0xc9, 0x7d, 0xfa, 0x59, 0x47, 0xf0, 0xad, 0xd4, 0xa2, 0xaf, 0x9c, 0xa4, 0x72, 0xc0,
        0xb7, 0xfd, 0x93, 0x26, 0x36, 0x3f, 0xf7, 0xcc, 0x34, 0xa5, 0xe5, 0xf1, 0x71, 0xd8, 0x31, 0x15,
        0x04, 0xc7, 0x23, 0xc3, 0x18, 0x96, 0x05, 0x9a, 0x07, 0x12, 0x80, 0xe2, 0xeb, 0x27, 0xb2, 0x75,
        0x09, 0x83, 0x2c, 0x1a, 0x1b, 0x6e, 0x5a, 0xa0, 0x52, 0x3b, 0xd6, 0xb3, 0x29, 0xe3, 0x2f, 0x84,
        0x53, 0xd1, 0x00, 0xed, 0x20, 0xfc, 0xb1, 0x5b, 0x6a, 0xcb, 0xbe, 0x39, 0x4a, 0x4c, 0x58, 0xcf,
        0xd0, 0xef, 0xaa, 0xfb, 0x43, 0x4d, 0x33, 0x85, 0x45, 0xf9, 0x02, 0x7f, 0x50, 0x3c, 0x9f, 0xa8,
        0x51, 0xa3, 0x40, 0x8f, 0x92, 0x9d, 0x38, 0xf5, 0xbc, 0xb6, 0xda, 0x21, 0x10, 0xff, 0xf3, 0xd2,
        0xcd, 0x0c, 0x13, 0xec, 0x5f, 0x97, 0x44, 0x17, 0xc4, 0xa7, 0x7e, 0x3d, 0x64, 0x5d, 0x19, 0x73,
        0x60, 0x81, 0x4f, 0xdc, 0x22, 0x2a, 0x90, 0x88, 0x46, 0xee, 0xb8, 0x14, 0xde, 0x5e, 0x0b, 0xdb,
        0xe0, 0x32, 0x3a, 0x0a, 0x49, 0x06, 0x24, 0x5c, 0xc2, 0xd3, 0xac, 0x62, 0x91, 0x95, 0xe4, 0x79,
        0xe7, 0xc8, 0x37, 0x6d, 0x8d, 0xd5, 0x4e, 0xa9, 0x6c, 0x56, 0xf4, 0xea, 0x65, 0x7a, 0xae, 0x08,
        0xba, 0x78, 0x25, 0x2e, 0x1c, 0xa6, 0xb4, 0xc6, 0xe8, 0xdd, 0x74, 0x1f, 0x4b, 0xbd, 0x8b, 0x8a,
        0x70, 0x3e, 0xb5, 0x66, 0x48, 0x03, 0xf6, 0x0e, 0x61, 0x35, 0x57, 0xb9, 0x86, 0xc1, 0x1d, 0x9e,
        0xe1, 0xf8, 0x98, 0x11, 0x69, 0xd9, 0x8e, 0x94, 0x9b, 0x1e, 0x87, 0xe9, 0xce, 0x55, 0x28, 0xdf,
        0x8c, 0xa1, 0x89, 0x0d, 0xbf, 0xe6, 0x42, 0x68, 0x41, 0x99, 0x2d, 0x0f, 0xb0, 0x54, 0xbb, 0x16};
    return TINYLIMB_LOCATE(sbox);
  }

  static void substitute(uint8_t* bytes, size_t count) {
    const byte_source sbox = table();
    for (; count != 0; --count, ++bytes) {
      *bytes = byte_source::is_one_address_space ? native_port::pointer_to(sbox)[*bytes]
                                                 : read_byte(sbox + *bytes);
    }
  }
};

// The S-box from its definition, four bytes to a word: the inverse in GF(2^8), then an affine map.
struct computed_sbox {
  static void substitute(uint8_t* bytes, size_t count) {
    TINYLIMB_ASSERT(count % 4 == 0);
    for (; count != 0; count -= 4, bytes += 4)
      put_big_endian(bytes, affine(invert(get_big_endian<uint32_t>(bytes))));
  }

 private:
  static constexpr uint32_t low_bits = 0x01010101;

  // 0xff in each byte whose lowest bit is set.
  static uint32_t spread(uint32_t x) {
    return portable<uint32_t>::barrier((x & low_bits) << 8) - (x & low_bits);
  }

  // Shifts each byte left, and adds `overflow` to those that lose a bit.
  static uint32_t shift(uint32_t x, uint32_t overflow) {
    return (x << 1 & ~low_bits) ^ (spread(x >> 7) & overflow);
  }

  static uint32_t multiply(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (uint8_t i = 0; i < 8; ++i, a = shift(a, 0x1b1b1b1b), b >>= 1) product ^= a & spread(b);
    return product;
  }

  // x^254, by way of x^3, x^7, … x^127.
  static uint32_t invert(uint32_t x) {
    uint32_t power = x;
    for (uint8_t i = 0; i < 6; ++i) power = multiply(multiply(power, power), x);
    return multiply(power, power);
  }

  static uint32_t affine(uint32_t x) {
    uint32_t sum = 0x63636363;
    for (uint8_t i = 0; i < 5; ++i, x = shift(x, low_bits)) sum ^= x;
    return sum;
  }
};

template <class Sbox>
struct aes128_with {
  // Encrypts a block in place.
  static void encrypt(uint8_t* block, const uint8_t* key) {
    uint8_t round_key[aes_block_bytes], shifted[aes_block_bytes];
    copy_bytes(round_key, key, aes_block_bytes);
    for (uint8_t constant = 1; constant != 0x6c; constant = twice(constant)) {  // ten rounds
      for (uint8_t i = 0, from = 0; i < aes_block_bytes; ++i, from = (from + 5) & 15) {
        shifted[i] = block[from] ^ round_key[from];
      }
      Sbox::substitute(shifted, aes_block_bytes);
      if (constant != 0x36) mix_columns(block, shifted);
      next_round_key(round_key, constant);
    }
    for (uint8_t i = 0; i < aes_block_bytes; ++i) block[i] = shifted[i] ^ round_key[i];
    wipe(round_key, sizeof round_key);
    wipe(shifted, sizeof shifted);
  }

 private:
  static TINYLIMB_INLINE uint8_t twice(uint8_t x) {
    return static_cast<uint8_t>(unsigned(x) << 1 ^ (native_port::mask_of(x >> 7) & 0x1b));
  }

  static void mix_columns(uint8_t* out, const uint8_t* in) {
    for (uint8_t column = 0; column < 4; ++column, in += 4, out += 4) {
      const uint8_t a = in[0], b = in[1], c = in[2], d = in[3], all = a ^ b ^ c ^ d;
      out[0] = a ^ all ^ twice(a ^ b);
      out[1] = b ^ all ^ twice(b ^ c);
      out[2] = c ^ all ^ twice(c ^ d);
      out[3] = out[0] ^ out[1] ^ out[2] ^ all;  // mixing keeps a column's sum
    }
  }

  static void next_round_key(uint8_t* key, uint8_t constant) {
    uint8_t rotated[4] = {key[13], key[14], key[15], key[12]};
    Sbox::substitute(rotated, sizeof rotated);
    rotated[0] ^= constant;
    for (uint8_t i = 0; i < 4; ++i) key[i] ^= rotated[i];
    for (uint8_t* at = key; at != key + 12; ++at) at[4] ^= at[0];
    wipe(rotated, sizeof rotated);
  }
};

template <class Kernel>
struct aes128_by {
  static void encrypt(uint8_t* block, const uint8_t* key) {
    Kernel::encrypt(block, key, stored_sbox::table());
  }
};

using aes128 =
    conditional<native_port::aes_kernel::present, aes128_by<native_port::aes_kernel>,
                aes128_with<conditional<native_port::has_cache, computed_sbox, stored_sbox>::type>>::type;

}  // namespace detail
}  // namespace tinylimb
