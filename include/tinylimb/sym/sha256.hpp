// SHA-256 (FIPS 180-4). Time depends on lengths alone.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

// The chips move whole bytes cheaply but shift one bit at a time, so there a rotation goes to the nearest
// byte and then steps. The barriers stop the compiler from merging the steps again.
template <unsigned Bits>
TINYLIMB_INLINE uint32_t rotate_right(uint32_t x) {
  if (sizeof(size_t) > 2) return x >> Bits | x << (32 - Bits);
  constexpr unsigned nearest = (Bits + 3) / 8 * 8;
  x = x >> nearest % 32 | x << (32 - nearest) % 32;
  for (unsigned at = nearest; at != Bits; at = at < Bits ? at + 1 : at - 1) {
#if !(defined(__AVR__) && defined(__clang__))  // which has no 32-bit operands, and good shifts
    __asm__("" : "+r"(x));
#endif
    x = nearest < Bits ? x >> 1 | x << 31 : x << 1 | x >> 31;
  }
  return x;
}

// The fractional parts of the square roots of the first 8 primes, then of the cube roots of the first 64.
inline byte_source sha256_constants() {
  static const uint32_t words[8 + 64] TINYLIMB_FLASH = {
      0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
      0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
      0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
      0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
      0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
      0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
      0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
      0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
      0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};
  return TINYLIMB_LOCATE(reinterpret_cast<const uint8_t*>(words));
}

// Word `round` of the message schedule, from the last 16 words, which w holds in a ring.
inline uint32_t sha256_schedule(const uint32_t* w, uint8_t round) {
  const uint32_t early = w[(round + 1) & 15], late = w[(round + 14) & 15];
  return w[round & 15] + w[(round + 9) & 15] +
         (rotate_right<7>(early) ^ rotate_right<18>(early) ^ early >> 3) +
         (rotate_right<17>(late) ^ rotate_right<19>(late) ^ late >> 10);
}

// Adds one block to the state. w[0..16) holds the block's bytes, and is destroyed.
inline void sha256_compress(uint32_t* state, uint32_t* w) {
  uint32_t window[16];  // a to h slide down this, and move back up every eight rounds
  uint32_t* v = window;
  for (uint8_t i = 0; i < 8; ++i) v[i] = state[i];
  byte_source constants = sha256_constants() + 32;
  for (uint8_t round = 0; round < 64; ++round, constants = constants + 4) {
    if (v == window) {
      v += 8;
      for (uint8_t i = 0; i < 8; ++i) v[i] = window[i];
    }
    uint32_t& word = w[round & 15];
    word =
        round < 16 ? get_big_endian<uint32_t>(reinterpret_cast<uint8_t*>(&word)) : sha256_schedule(w, round);
    uint32_t& sum = v[-1];
    read_bytes(reinterpret_cast<uint8_t*>(&sum), constants, 4);
    sum += word + v[7] + (v[6] ^ (v[4] & (v[5] ^ v[6])));
    sum += rotate_right<6>(v[4]) ^ rotate_right<11>(v[4]) ^ rotate_right<25>(v[4]);
    v[3] += sum;
    sum += (v[0] & v[1]) | (v[2] & (v[0] | v[1]));
    sum += rotate_right<2>(v[0]) ^ rotate_right<13>(v[0]) ^ rotate_right<22>(v[0]);
    --v;
  }
  for (uint8_t i = 0; i < 8; ++i) state[i] += v[i];
  wipe(window, sizeof window);
}

}  // namespace detail

// A hash for hmac, hkdf and the signatures: any class with these public members serves in its place.
class sha256 {
 public:
  static constexpr size_t digest_size = 32;
  static constexpr size_t block_size = 64;
  // The last arc of its object identifier, under 2.16.840.1.101.3.4.2. PKCS#1 v1.5 signatures name it.
  static constexpr uint8_t oid_arc = 1;

  sha256() { restart(); }
  sha256(const sha256&) = default;
  sha256& operator=(const sha256&) = default;
  ~sha256() { detail::wipe(this, sizeof *this); }

  void update(const void* data, size_t size) {
    const uint8_t* in = static_cast<const uint8_t*>(data);
    while (size != 0) {
      const size_t taken = detail::smaller(size, block_size - filled());
      detail::copy_bytes(reinterpret_cast<uint8_t*>(block_) + filled(), in, taken);
      in += taken;
      size -= taken;
      length_ += taken;
      if (filled() == 0) detail::sha256_compress(state_, block_);
    }
  }

  // Writes digest_size bytes, and starts a new message.
  void finish(uint8_t* digest) {
    uint8_t bit_count[8];
    detail::put_big_endian(bit_count, length_ << 3);
    uint8_t padding = 0x80;
    do {
      update(&padding, 1);
      padding = 0;
    } while (filled() != block_size - sizeof bit_count);
    update(bit_count, sizeof bit_count);
    for (uint8_t i = 0; i < 8; ++i) detail::put_big_endian(digest + 4 * i, state_[i]);
    restart();
  }

 private:
  size_t filled() const { return static_cast<size_t>(length_) % block_size; }

  void restart() {
    detail::read_bytes(reinterpret_cast<uint8_t*>(state_), detail::sha256_constants(), sizeof state_);
    detail::wipe(block_, sizeof block_);
    length_ = 0;
  }

  uint32_t state_[8];
  uint32_t block_[16];
  uint64_t length_;
};

// Hashes one whole message into Hash::digest_size bytes.
template <class Hash = sha256>
void hash(uint8_t* digest, const void* data, size_t size) {
  Hash hasher;
  hasher.update(data, size);
  hasher.finish(digest);
}

}  // namespace tinylimb
