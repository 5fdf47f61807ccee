// AES-128-CMAC (SP 800-38B). Time depends on lengths alone.
#pragma once

#include "aes.hpp"
#include "tag.hpp"

namespace tinylimb {

class aes_cmac {
 public:
  static constexpr size_t key_size = 16, tag_size = 16, block_size = detail::aes_block_bytes;

  // Takes key_size bytes.
  explicit aes_cmac(const uint8_t* key) : state_(), used_(0) { detail::copy_bytes(key_, key, key_size); }
  aes_cmac(const aes_cmac&) = default;
  aes_cmac& operator=(const aes_cmac&) = default;
  ~aes_cmac() {
    detail::wipe(key_, sizeof key_);
    detail::wipe(state_, sizeof state_);
  }

  void update(const void* data, size_t size) {
    const uint8_t* in = static_cast<const uint8_t*>(data);
    while (size != 0) {
      if (used_ == block_size && size >= block_size && has_kernel()) {
        const size_t whole = size - size % block_size;
        kernel::chain(state_, key_, in, whole / block_size);
        in += whole;
        size -= whole;
        continue;
      }
      if (used_ == block_size) {
        encrypt(state_);
        used_ = 0;
      }
      const uint8_t taken = uint8_t(detail::smaller(size, block_size - used_));
      for (uint8_t *at = state_ + used_, *const end = at + taken; at != end; ++at) *at ^= *in++;
      used_ = uint8_t(used_ + taken);
      size -= taken;
    }
  }

  // Writes tag_size bytes, and starts a new message under the same key.
  void finish(uint8_t* tag) {
    detail::wipe(tag, tag_size);
    encrypt(tag);  // L, of section 6.1
    twice(tag);    // K1
    if (used_ != block_size) {
      twice(tag);  // K2
      state_[used_] ^= 0x80;
    }
    for (uint8_t i = 0; i < block_size; ++i) tag[i] ^= state_[i];
    encrypt(tag);
    detail::wipe(state_, sizeof state_);
    used_ = 0;
  }

  // Finishes, and compares with a tag that may be cut to its first 8 bytes or more. The receiver fixes that
  // length.
  TINYLIMB_MUST_CHECK status verify(const uint8_t* tag, size_t size) {
    uint8_t expected[tag_size];
    finish(expected);
    return detail::check_tag(expected, tag_size, tag, size);
  }

 private:
  using kernel = detail::native_port::cbc_mac_kernel;

  static bool has_kernel() { return kernel::present && kernel::runs_on_this_cpu(); }

  void encrypt(uint8_t* block) const {
    if (!has_kernel()) return detail::aes128::encrypt(block, key_);
    const uint8_t zeros[block_size] = {};
    kernel::chain(block, key_, zeros, 1);
  }

  // Times x, modulo x^128 + x^7 + x^2 + x + 1.
  static void twice(uint8_t* block) {
    uint8_t carry = uint8_t(detail::native_port::mask_of(block[0] >> 7) & 0x87);
    for (uint8_t i = block_size; i-- != 0;) {
      const uint8_t byte = block[i];
      block[i] = uint8_t(unsigned(byte) << 1 ^ carry);
      carry = byte >> 7;
    }
  }

  uint8_t key_[key_size];
  uint8_t state_[block_size];  // the chaining value, plus the block that may turn out to be the last
  uint8_t used_;               // bytes of that block
};

}  // namespace tinylimb
