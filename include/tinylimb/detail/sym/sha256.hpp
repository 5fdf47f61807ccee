// SHA-256 (FIPS 180-4). Time depends on lengths alone.
#pragma once

#include "../core/bytes.hpp"

namespace tinylimb {
namespace detail {

// The sum of x rotated right by D, A and B bits, each made from the last. `kept` turns the first into a
// shift.
template <unsigned A, unsigned B, unsigned D>
TINYLIMB_INLINE uint32_t sha256_sigma(uint32_t x, uint32_t kept = UINT32_C(0xffffffff)) {
  const uint32_t by_d = native_port::rotate_right<D>(x);
  const uint32_t by_a = native_port::rotate_right<(A - D) % 32>(by_d);
  return (by_d & kept) ^ by_a ^ native_port::rotate_right<(B - A) % 32>(by_a);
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
  return w[round & 15] + sha256_sigma<7, 18, 3>(w[(round + 1) & 15], UINT32_C(0xffffffff) >> 3) +
         w[(round + 9) & 15] + sha256_sigma<17, 19, 10>(w[(round + 14) & 15], UINT32_C(0xffffffff) >> 10);
}

// v[0..8) holds h, g, … a, and v[8] the round's constant. Leaves the new h to a in v[1..9).
inline void sha256_round(uint32_t* v, uint32_t word) {
  word += v[8] + v[0] + sha256_sigma<11, 25, 6>(v[3]) + (v[1] ^ (v[3] & (v[2] ^ v[1])));
  v[4] += word;
  v[8] = word + sha256_sigma<13, 22, 2>(v[7]) + ((v[7] & v[6]) | (v[5] & (v[7] | v[6])));
}

// Adds the block w[0..16) to the state, and destroys it.
template <class Port = native_port>
typename enable_if<!Port::sha256_kernel::present>::type sha256_compress(uint32_t* state, uint32_t* w) {
  uint32_t window[16];  // the variables slide up this, over eight rounds' constants
  for (uint8_t i = 0; i < 8; ++i) window[15 - i] = state[i];
  byte_source constants = sha256_constants();
  for (uint8_t round = 0; round < 64;) {
    for (uint8_t i = 0; i < 8; ++i) window[i] = window[i + 8];
    constants = constants + 32;
    read_bytes(reinterpret_cast<uint8_t*>(window + 8), constants, 32);
    for (uint32_t* v = window; v != window + 8; ++v, ++round) {
      if (round >= 16) w[round & 15] = sha256_schedule(w, round);
      sha256_round(v, w[round & 15]);
    }
  }
  for (uint8_t i = 0; i < 8; ++i) state[i] += window[15 - i];
  wipe(window, sizeof window);
}

// The same, by the port's kernel.
template <class Port = native_port>
typename enable_if<Port::sha256_kernel::present>::type sha256_compress(uint32_t* state, uint32_t* w) {
  Port::sha256_kernel::compress(state, w, sha256_constants() + 32);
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
    uint8_t at = filled();
    length_ += size;
    for (; is_by_words && at % 4 == 0 && size >= 4; size -= 4, in += 4) at = append_word(at, in);
    for (; size != 0; --size) at = append(at, *in++);
  }

  // Writes digest_size bytes, and starts a new message.
  void finish(uint8_t* digest) {
    uint8_t at = append(filled(), 0x80);
    while (at != block_size - sizeof length_) at = append(at, 0);
    block_[14] = high_bit_count();
    block_[15] = static_cast<uint32_t>(length_) << 3;
    detail::sha256_compress(state_, block_);
    for (uint8_t i = 0; i < digest_size; ++i) digest[i] = byte_of(state_, i);
    restart();
  }

 private:
  // Byte i of words that are written big-endian.
  static uint8_t& byte_of(uint32_t* words, uint8_t i) {
    return reinterpret_cast<uint8_t*>(words)[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i ^ 3 : i];
  }

  uint8_t filled() const { return static_cast<uint8_t>(length_) % block_size; }

  // The upper word of the length in bits. Within finish(), clang for AVR runs out of registers at -O0.
  uint32_t high_bit_count() const { return static_cast<uint32_t>(length_ >> 29); }

  // Puts a byte in the block; returns the place for the next.
  TINYLIMB_INLINE uint8_t append(uint8_t at, uint8_t byte) {
    byte_of(block_, at) = byte;
    if (++at != block_size) return at;
    detail::sha256_compress(state_, block_);
    return 0;
  }

  // The same for four, where that is worth the code.
  static constexpr bool is_by_words = sizeof(size_t) >= 8;
  TINYLIMB_INLINE uint8_t append_word(uint8_t at, const uint8_t* in) {
    block_[at / 4] = uint32_t(in[0]) << 24 | uint32_t(in[1]) << 16 | uint32_t(in[2]) << 8 | in[3];
    return append(uint8_t(at + 3), in[3]);
  }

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
