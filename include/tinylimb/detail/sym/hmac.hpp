// HMAC (RFC 2104) and HKDF (RFC 5869). Time depends on lengths alone.
#pragma once

#include "../core/status.hpp"
#include "sha256.hpp"
#include "tag.hpp"

namespace tinylimb {

template <class Hash = sha256>
class hmac {
 public:
  static constexpr size_t tag_size = Hash::digest_size;

  hmac(const void* key, size_t size) : key_(), is_finished_(false) {
    if (size > sizeof key_) {
      hasher_.update(key, size);
      hasher_.finish(key_);
    } else {
      detail::copy_bytes(key_, static_cast<const uint8_t*>(key), size);
    }
    absorb_key(inner_pad);
  }
  hmac(const hmac&) = default;
  hmac& operator=(const hmac&) = default;
  ~hmac() { detail::wipe(key_, sizeof key_); }

  void update(const void* data, size_t size) {
    resume();
    hasher_.update(data, size);
  }

  // Writes tag_size bytes, and starts a new message under the same key.
  void finish(uint8_t* tag) {
    resume();
    hasher_.finish(tag);
    absorb_key(inner_pad ^ outer_pad);
    hasher_.update(tag, tag_size);
    hasher_.finish(tag);
    is_finished_ = true;
  }

  // Finishes, and compares with a tag that may be cut to its first 8 bytes or more. The receiver must fix
  // that length: one taken from the message lets a forger choose the shortest.
  TINYLIMB_MUST_CHECK status verify(const uint8_t* tag, size_t size) {
    uint8_t expected[tag_size];
    finish(expected);
    return detail::check_tag(expected, tag_size, tag, size);
  }

 private:
  static constexpr uint8_t inner_pad = 0x36, outer_pad = 0x5c;

  void absorb_key(uint8_t change) {
    for (uint8_t& byte : key_) byte ^= change;
    hasher_.update(key_, sizeof key_);
  }

  // Most keys serve one message, so a second one's first block waits until it is wanted.
  void resume() {
    if (is_finished_) absorb_key(inner_pad ^ outer_pad);
    is_finished_ = false;
  }

  Hash hasher_;
  uint8_t key_[Hash::block_size];  // under the outer pad if finished, else under the inner
  bool is_finished_;
};

// Derives `size` bytes, at most 255 digests, from a secret. `out` may overlap the secret or the salt.
template <class Hash = sha256>
TINYLIMB_MUST_CHECK status hkdf(uint8_t* out, size_t size, const void* secret, size_t secret_size,
                                const void* salt, size_t salt_size, const void* info, size_t info_size) {
  if (size > 255 * Hash::digest_size) return status::invalid_length;
  uint8_t block[Hash::digest_size];
  {
    hmac<Hash> extract(salt, salt_size);
    extract.update(secret, secret_size);
    extract.finish(block);
  }
  hmac<Hash> expand(block, sizeof block);
  for (uint8_t counter = 1; size != 0; ++counter) {
    if (counter != 1) expand.update(block, sizeof block);
    expand.update(info, info_size);
    expand.update(&counter, 1);
    expand.finish(block);
    const size_t taken = detail::smaller(size, sizeof block);
    detail::copy_bytes(out, block, taken);
    out += taken;
    size -= taken;
  }
  detail::wipe(block, sizeof block);
  return status::ok;
}

}  // namespace tinylimb
