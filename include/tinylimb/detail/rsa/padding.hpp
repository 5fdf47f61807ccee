// The encodings of RFC 8017: OAEP, PSS and PKCS#1 v1.5 signatures. `em` is as long as the modulus.
#pragma once

#include "../core/random_source.hpp"
#include "../sym/watched.hpp"

namespace tinylimb {
namespace detail {

// data ^= MGF1(seed): B.2.1.
template <class Hash>
void apply_mask(uint8_t* data, size_t bytes, byte_view seed, progress& watch) {
  Hash hasher;
  uint8_t mask[Hash::digest_size];
  for (uint32_t counter = 0; bytes != 0; ++counter) {
    absorb_watched(hasher, seed, watch);
    put_big_endian(mask, counter);
    hasher.update(mask, sizeof counter);
    hasher.finish(mask);
    for (size_t i = 0; i < sizeof mask && bytes != 0; ++i, --bytes) *data++ ^= mask[i];
  }
  wipe(mask, sizeof mask);
}

// 7.1.1 and 7.1.2. em = 00, seed, block; the block (DB) = hash of the label, zeros, 01, message.
template <class Hash>
struct oaep {
  static constexpr size_t digest_size = Hash::digest_size, overhead = 2 * digest_size + 2;

  TINYLIMB_MUST_CHECK static status encode(uint8_t* em, size_t bytes, byte_view message, byte_view label,
                                           random_source random, progress& watch) {
    if (bytes < overhead || message.size > bytes - overhead) return status::invalid_length;
    uint8_t *const seed = em + 1, *const block = seed + digest_size;
    const size_t block_bytes = bytes - digest_size - 1;
    wipe(em, bytes);
    TINYLIMB_TRY(random.fill(seed, digest_size));
    hash_watched<Hash>(block, label, watch);
    em[bytes - message.size - 1] = 1;
    copy_bytes(em + bytes - message.size, static_cast<const uint8_t*>(message.data), message.size);
    apply_mask<Hash>(block, block_bytes, {seed, digest_size}, watch);
    apply_mask<Hash>(seed, digest_size, {block, block_bytes}, watch);
    return watch.outcome();
  }

  // Unmasks `bytes` ≥ overhead in place; the message is the last `message_size` of them. Every defect takes
  // the same path. What becomes public is whether there was one and, if there was none, the length.
  TINYLIMB_MUST_CHECK static status decode(size_t& message_size, uint8_t* em, size_t bytes, byte_view label,
                                           progress& watch) {
    using words = portable<uint16_t>;
    uint8_t *const seed = em + 1, *const block = seed + digest_size;
    const size_t block_bytes = bytes - digest_size - 1;
    apply_mask<Hash>(seed, digest_size, {block, block_bytes}, watch);
    apply_mask<Hash>(block, block_bytes, {seed, digest_size}, watch);
    hash_watched<Hash>(seed, label, watch);
    TINYLIMB_TRY(watch.outcome());

    uint16_t defects = em[0] | static_cast<uint8_t>(~equal_bytes_mask(seed, block, digest_size));
    words::mask in_padding = words::mask::always;
    uint16_t found = 0;  // bytes after the 01
    for (size_t i = digest_size; i < block_bytes; ++i) {
      found = words::barrier(static_cast<uint16_t>(found + bit_of(~in_padding)));
      defects |= in_padding & block[i] & 0xfe;
      in_padding &= words::mask_if_zero(block[i]);
    }
    if (!reveal(words::mask_if_zero(defects | in_padding))) return status::invalid_ciphertext;
    message_size = declassify(found);
    return status::ok;
  }
};

// 9.1. em = block (DB), checksum (H), bc, in one bit less than the modulus has; block = zeros, 01, salt.
template <class Hash>
class pss {
 public:
  static constexpr size_t digest_size = Hash::digest_size;

  // Where the modulus has 8k + 1 bits, em's first byte is no part of the block.
  pss(uint8_t* em, size_t modulus_bits)
      : em_(em),
        block_(modulus_bits % 8 == 1 ? em + 1 : em),
        bytes_((modulus_bits + 6) / 8),
        top_mask_(static_cast<uint8_t>(0xffU >> (0U - (modulus_bits - 1)) % 8)) {}

  TINYLIMB_MUST_CHECK status encode(const uint8_t* digest, size_t salt_size, random_source random,
                                    progress& watch) const {
    if (bytes_ < digest_size + salt_size + 2) return status::invalid_length;
    uint8_t* const salt = checksum() - salt_size;
    wipe(em_, static_cast<size_t>(salt - em_));
    salt[-1] = 1;
    TINYLIMB_TRY(random.fill(salt, salt_size));
    hash_salted(checksum(), digest, salt, watch);
    checksum()[digest_size] = trailer;
    toggle_mask(watch);
    return watch.outcome();
  }

  // Takes a salt of any length. Everything here is public.
  bool matches_vartime(const uint8_t* digest, progress& watch) const {
    if (bytes_ < digest_size + 2 || checksum()[digest_size] != trailer) return false;
    if ((block_ != em_ && em_[0] != 0) || block_[0] > top_mask_) return false;
    toggle_mask(watch);
    const uint8_t* marker = block_;
    while (*marker == 0 && marker + 1 != checksum()) ++marker;
    uint8_t expected[digest_size];
    hash_salted(expected, digest, marker + 1, watch);
    return *marker == 1 && equal_bytes_mask(expected, checksum(), digest_size) != 0;
  }

 private:
  static constexpr uint8_t trailer = 0xbc;

  size_t block_bytes() const { return bytes_ - digest_size - 1; }
  uint8_t* checksum() const { return block_ + block_bytes(); }

  void toggle_mask(progress& watch) const {
    apply_mask<Hash>(block_, block_bytes(), {checksum(), digest_size}, watch);
    block_[0] &= top_mask_;
  }

  // The salt runs to the end of the block.
  void hash_salted(uint8_t* out, const uint8_t* digest, const uint8_t* salt, progress& watch) const {
    Hash hasher;
    wipe(out, 8);
    hasher.update(out, 8);
    hasher.update(digest, digest_size);
    absorb_watched(hasher, {salt, static_cast<size_t>(checksum() - salt)}, watch);
    hasher.finish(out);
  }

  uint8_t* em_;
  uint8_t* block_;
  size_t bytes_;
  uint8_t top_mask_;
};

// A DigestInfo up to the digest, with zeros for its two lengths and for the last arc of the hash's name.
constexpr size_t digest_info_bytes = 19;
inline byte_source digest_info_outline() {
  static const uint8_t outline[digest_info_bytes] TINYLIMB_FLASH = {
      0x30, 0, 0x30, 13, 0x06, 9, 0x60, 0x86, 0x48, 1, 101, 3, 4, 2, 0, 0x05, 0, 0x04, 0};
  return TINYLIMB_LOCATE(outline);
}

// 9.2. em = 00, 01, eight or more ff, 00, DigestInfo.
template <class Hash>
TINYLIMB_MUST_CHECK status encode_pkcs1(uint8_t* em, size_t bytes, const uint8_t* digest) {
  constexpr size_t info_bytes = digest_info_bytes + Hash::digest_size;
  if (bytes < info_bytes + 11) return status::invalid_length;
  uint8_t* const info = em + (bytes - info_bytes);
  for (uint8_t* at = em; at != info; ++at) *at = 0xff;
  em[0] = info[-1] = 0;
  em[1] = 1;
  read_bytes(info, digest_info_outline(), digest_info_bytes);
  info[1] = info_bytes - 2;
  info[14] = Hash::oid_arc;
  info[18] = Hash::digest_size;
  copy_bytes(info + digest_info_bytes, digest, Hash::digest_size);
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
