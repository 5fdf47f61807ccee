// The mechanism of CTR_DRBG with AES-128 (NIST SP 800-90A, 10.2.1), and its derivation function (10.3.2).
#pragma once

#include "../core/status.hpp"
#include "aes.hpp"

namespace tinylimb {
namespace detail {

constexpr size_t drbg_seed_bytes = 2 * aes_block_bytes;

// Seeds and additional inputs are drbg_seed_bytes long: full entropy, or the output of drbg_derivation.
class drbg_state {
 public:
  constexpr drbg_state() : key_and_counter_(), requests_left_(0) {}

  // False until it is instantiated, and again after 2^32 − 1 requests.
  bool is_seeded() const { return requests_left_ != 0; }

  void forget() { wipe(this, sizeof *this); }

  void instantiate(const uint8_t* seed) {
    forget();
    reseed(seed);
  }

  void reseed(const uint8_t* seed) {
    update(seed);
    requests_left_ = UINT32_C(0xffffffff);
  }

  // One request, of under 2^16 bytes. `additional` may be null.
  TINYLIMB_MUST_CHECK status generate(uint8_t* out, size_t bytes, const uint8_t* additional) {
    TINYLIMB_ASSERT(smaller(bytes, longest_request) == bytes);
    if (!is_seeded()) return status::not_seeded;
    --requests_left_;
    if (additional != nullptr) update(additional);
    write_stream(out, bytes);
    update(additional);
    return status::ok;
  }

  // As many requests as it takes.
  TINYLIMB_MUST_CHECK bool fill(uint8_t* out, size_t bytes) {
    do {
      const size_t taken = smaller(bytes, longest_request);
      if (generate(out, taken, nullptr) != status::ok) return false;
      out += taken;
      bytes -= taken;
    } while (bytes != 0);
    return true;
  }

  static constexpr size_t longest_request = 0xffff;

 private:
  void write_stream(uint8_t* out, size_t bytes) {
    uint8_t* const counter = key_and_counter_ + aes_block_bytes;
    uint8_t block[aes_block_bytes];
    while (bytes != 0) {
      uint16_t carry = 1;
      for (uint8_t i = aes_block_bytes; i-- != 0; carry >>= 8) {
        carry = portable<uint16_t>::barrier(static_cast<uint16_t>(carry + counter[i]));
        block[i] = counter[i] = static_cast<uint8_t>(carry);
      }
      aes128::encrypt(block, key_and_counter_);
      const size_t taken = smaller(bytes, sizeof block);
      copy_bytes(out, block, taken);
      out += taken;
      bytes -= taken;
    }
    wipe(block, sizeof block);
  }

  void update(const uint8_t* provided) {
    uint8_t next[drbg_seed_bytes];
    write_stream(next, sizeof next);
    for (uint8_t i = 0; i < drbg_seed_bytes; ++i)
      key_and_counter_[i] = provided != nullptr ? next[i] ^ provided[i] : next[i];
    wipe(next, sizeof next);
  }

  uint8_t key_and_counter_[drbg_seed_bytes];
  uint32_t requests_left_;
};

// Condenses two inputs, of under 2^32 bytes together, into a seed. Both CBC-MAC chains run side by side.
class drbg_derivation {
 public:
  drbg_derivation(const void* first, size_t first_bytes, const void* second, size_t second_bytes)
      : chains_(), filled_(0) {
    for (uint8_t i = 0; i < aes_block_bytes; ++i) key_[i] = i;
    chains_[aes_block_bytes + 3] = 1;
    encrypt_chains();

    uint8_t lengths[8];
    put_big_endian(lengths, static_cast<uint32_t>(static_cast<uint32_t>(first_bytes) + second_bytes));
    put_big_endian(lengths + 4, static_cast<uint32_t>(drbg_seed_bytes));
    const uint8_t end = 0x80;
    absorb(lengths, sizeof lengths);
    absorb(first, first_bytes);
    absorb(second, second_bytes);
    absorb(&end, 1);
    if (filled_ != 0) encrypt_chains();

    uint8_t* const block = chains_ + aes_block_bytes;
    copy_bytes(key_, chains_, sizeof key_);
    aes128::encrypt(block, key_);
    copy_bytes(chains_, block, aes_block_bytes);
    aes128::encrypt(block, key_);
  }
  drbg_derivation(const drbg_derivation&) = delete;
  ~drbg_derivation() { wipe(this, sizeof *this); }

  const uint8_t* seed() const { return chains_; }

 private:
  void absorb(const void* data, size_t bytes) {
    for (const uint8_t* in = static_cast<const uint8_t*>(data); bytes != 0; --bytes, ++in) {
      chains_[filled_] ^= *in;
      chains_[aes_block_bytes + filled_] ^= *in;
      filled_ = (filled_ + 1) & 15;
      if (filled_ == 0) encrypt_chains();
    }
  }

  void encrypt_chains() {
    aes128::encrypt(chains_, key_);
    aes128::encrypt(chains_ + aes_block_bytes, key_);
  }

  uint8_t key_[aes_block_bytes];
  uint8_t chains_[drbg_seed_bytes];
  uint8_t filled_;
};

}  // namespace detail
}  // namespace tinylimb
