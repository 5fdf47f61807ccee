// The schemes of RFC 8017: RSAES-OAEP (7.1), RSASSA-PSS (8.1) and RSASSA-PKCS1-v1_5 (8.2). Each joins a
// padding to one of the two operations. Outputs have room for the modulus.
#pragma once

#include "padding.hpp"
#include "private_operation.hpp"

namespace tinylimb {
namespace detail {

// Spells a number of the key's width as an encoded message, in room that the operation has left free.
template <class Preset, class Limb>
uint8_t* take_encoded(const Limb* value, const rsa_record& key, arena_of<Preset>& memory) {
  const size_t n = key.width() / sizeof(Limb);
  uint8_t* const em = reinterpret_cast<uint8_t*>(number_slot<Preset>(memory, n).x);
  save_big_endian(em, key.wire_bytes(), value, n);
  return em;
}

template <class Preset, class Hash>
TINYLIMB_MUST_CHECK status rsa_encrypt(uint8_t* out, const rsa_record& key, byte_view message,
                                       byte_view label, random_source random, arena_of<Preset>& memory) {
  TINYLIMB_TRY(oaep<Hash>::encode(out, key.wire_bytes(), message, label, random, memory.watch));
  return rsa_public_bytes<Preset>(out, key, out, memory);
}

// A number that is not below n comes out of the private operation as zero, and fails like any other.
template <class Preset, size_t KernelLimbs, class Hash, class Blinding>
TINYLIMB_MUST_CHECK status rsa_decrypt(uint8_t* out, size_t capacity, size_t& out_size, const rsa_record& key,
                                       const uint8_t* in, size_t size, byte_view label, Blinding blinding,
                                       arena_of<Preset>& memory) {
  if (size != key.wire_bytes() || size < oaep<Hash>::overhead) return status::invalid_ciphertext;
  rsa_root<limb_of<Preset>> root = {};
  TINYLIMB_TRY((rsa_private_operation<Preset, KernelLimbs>(root, key, in, size, blinding, memory)));
  uint8_t* const em = take_encoded<Preset>(root.value, key, memory);
  TINYLIMB_TRY(oaep<Hash>::decode(out_size, em, size, label, memory.watch));
  wipe(out, capacity);
  copy_bytes(out, em + (size - out_size), out_size);
  return status::ok;
}

// What is signed: a message, or a digest that the caller made.
template <class Hash, bool IsDigest>
struct rsa_content {
  using hash = Hash;

  const void* data;
  size_t size;

  TINYLIMB_MUST_CHECK status digest(uint8_t* out, progress& watch) const {
    if (!IsDigest) {
      hash_watched<Hash>(out, {data, size}, watch);
      return watch.outcome();
    }
    if (size != Hash::digest_size) return status::invalid_length;
    copy_bytes(out, static_cast<const uint8_t*>(data), size);
    return status::ok;
  }
};

// The two signature paddings have one interface. `em` may be overwritten, and so may as much at `spare`.
template <class Hash>
struct pss_padding {
  struct encoder {
    random_source random;
    size_t salt_size;

    TINYLIMB_MUST_CHECK status operator()(uint8_t* em, const rsa_record& key, const uint8_t* digest,
                                          progress& watch) const {
      return pss<Hash>(em, key.bits).encode(digest, salt_size, random, watch);
    }
  };

  static bool matches(uint8_t* em, uint8_t* /*spare*/, const rsa_record& key, const uint8_t* digest,
                      progress& watch) {
    return pss<Hash>(em, key.bits).matches_vartime(digest, watch);
  }
};

template <class Hash>
struct pkcs1_padding {
  struct encoder {
    TINYLIMB_MUST_CHECK status operator()(uint8_t* em, const rsa_record& key, const uint8_t* digest,
                                          progress&) const {
      return encode_pkcs1<Hash>(em, key.wire_bytes(), digest);
    }
  };

  // By encoding again, so that there is no parser to be lenient.
  static bool matches(uint8_t* em, uint8_t* spare, const rsa_record& key, const uint8_t* digest, progress&) {
    return encode_pkcs1<Hash>(spare, key.wire_bytes(), digest) == status::ok &&
           equal_bytes_mask(em, spare, key.wire_bytes()) != 0;
  }
};

template <class Preset, size_t KernelLimbs, class Content, class Encoder, class Blinding>
TINYLIMB_MUST_CHECK status rsa_sign(uint8_t* out, const rsa_record& key, Content content, Encoder encode,
                                    Blinding blinding, arena_of<Preset>& memory) {
  uint8_t digest[Content::hash::digest_size];
  status outcome = content.digest(digest, memory.watch);
  if (outcome == status::ok) outcome = encode(out, key, digest, memory.watch);
  wipe(digest, sizeof digest);
  TINYLIMB_TRY(outcome);
  return rsa_private_bytes<Preset, KernelLimbs>(out, key, out, blinding, memory);
}

template <class Preset, class Padding, class Hash, bool IsDigest>
TINYLIMB_MUST_CHECK status rsa_verify(const rsa_record& key, rsa_content<Hash, IsDigest> content,
                                      const uint8_t* signature, size_t size, arena_of<Preset>& memory) {
  uint8_t digest[Hash::digest_size];
  TINYLIMB_TRY(content.digest(digest, memory.watch));
  if (size != key.wire_bytes()) return status::invalid_signature;
  limb_of<Preset>* const power = number_slot<Preset>(memory, key.width() / sizeof(limb_of<Preset>)).x;
  const status raised = rsa_public_operation<Preset>(power, key, signature, memory);
  if (raised != status::ok) return raised == status::out_of_range ? status::invalid_signature : raised;
  uint8_t* const em = take_encoded<Preset>(power, key, memory);
  const bool valid = Padding::matches(em, reinterpret_cast<uint8_t*>(power), key, digest, memory.watch);
  TINYLIMB_TRY(memory.watch.outcome());
  return valid ? status::ok : status::invalid_signature;
}

}  // namespace detail
}  // namespace tinylimb
