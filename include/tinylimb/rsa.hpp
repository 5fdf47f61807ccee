// RSA: OAEP encryption, and PSS and PKCS#1 v1.5 signatures (RFC 8017). See docs/api/rsa.md.
//
// Numbers are big-endian bytes. A Key is a public_key or private_key, in RAM or in_flash. The private
// operation takes constant time, and its result is checked before it is released. A failed call empties its
// output.
#pragma once

#include "detail/rsa/schemes.hpp"
#include "detail/rsa/types.hpp"
#include "detail/sym/sha256.hpp"

namespace tinylimb {
namespace detail {

// All zeros for a key that does not open.
template <class Key>
rsa_record rsa_shape(const Key& key) {
  rsa_record record = {access::record(key), 0, 0, 0};
  const bool opens = record.open(record.source, Key::key_type::max_bits) == status::ok;
  return opens ? record : rsa_record{record.source, 0, 0, 0};
}

template <size_t Bits, class Key, class Content, class Encoder, class Workspace>
status rsa_sign_call(rsa::signature<Bits>& out, const Key& key, Content content, Encoder encoder,
                     Workspace& scratch) {
  rsa_private_call<Key, Workspace> call(scratch, key);
  return call.write(out,
                    rsa_sign<typename Workspace::preset, decltype(call)::kernel_limbs, Content, Encoder,
                             decltype(blinding_of(key))>,
                    content, encoder, blinding_of(key));
}

template <class Padding, class Key, class Content, class Workspace>
status rsa_verify_call(const Key& key, Content content, const uint8_t* signature, size_t size,
                       Workspace& scratch) {
  rsa_public_call<Key, Workspace> call(scratch, key);
  TINYLIMB_TRY(call.outcome);
  return rsa_verify<typename Workspace::preset, Padding>(call.key, content, signature, size, call.memory);
}

template <class Hash, class Random>
typename pss_padding<Hash>::encoder salted_by(Random& random) {
  reserve_stack<stack_for_signing>();
  return {random_source::of(random), Hash::digest_size};
}

}  // namespace detail

namespace rsa {

constexpr uint32_t default_exponent = 65537;

// ---- Keys. The exponent e is odd and at least 3.

template <size_t Bits, class Random, class Workspace>
TINYLIMB_MUST_CHECK status generate_key(private_key<Bits>& key, size_t bits, uint32_t e, Random& random,
                                        Workspace& scratch) {
  detail::rsa_private_call<private_key<Bits>, Workspace> call(scratch);
  call.outcome = detail::rsa_generate_key<typename Workspace::preset>(
      detail::access::inside(key), Bits, bits, e, detail::random_source::of(random), call.memory);
  return call.finish(key);
}

// Of exactly Bits bits, with the default exponent.
template <size_t Bits, class Random, class Workspace>
TINYLIMB_MUST_CHECK status generate_key(private_key<Bits>& key, Random& random, Workspace& scratch) {
  return generate_key(key, Bits, default_exponent, random, scratch);
}

template <size_t Bits, class Workspace>
TINYLIMB_MUST_CHECK status load(public_key<Bits>& key, const uint8_t* n, size_t n_size, uint32_t e,
                                Workspace& scratch) {
  detail::rsa_public_call<public_key<Bits>, Workspace> call(scratch);
  call.outcome = detail::rsa_load_public<typename Workspace::preset>(detail::access::inside(key), Bits, n,
                                                                     n_size, e, call.memory);
  return call.finish(key);
}

// The primes come in either order, and have at most 64 bits over half of the modulus. The rest of the key is
// worked out from them, and tried once.
template <size_t Bits, class Workspace>
TINYLIMB_MUST_CHECK status load(private_key<Bits>& key, const uint8_t* p, size_t p_size, const uint8_t* q,
                                size_t q_size, uint32_t e, Workspace& scratch) {
  detail::rsa_private_call<private_key<Bits>, Workspace> call(scratch);
  call.outcome = detail::rsa_load_private<typename Workspace::preset>(detail::access::inside(key), Bits, p,
                                                                      p_size, q, q_size, e, call.memory);
  return call.finish(key);
}

// The length of n, and so of a signature or a ciphertext, in bytes; 0 for a blank key.
template <class Key>
size_t modulus_size(const Key& key) {
  return detail::rsa_shape(key).wire_bytes();
}

// e, or 0 for a blank key.
template <class Key>
uint32_t exponent(const Key& key) {
  return detail::rsa_shape(key).exponent;
}

// Writes n, with zeros in front to fill `size` bytes.
template <class Key>
TINYLIMB_MUST_CHECK status save_modulus(uint8_t* n, size_t size, const Key& key) {
  const detail::rsa_record record = detail::rsa_shape(key);
  const status outcome =
      detail::stored_to_big_endian(n, size, record.source + record.modulus_at, record.width());
  return record.bits != 0 ? outcome : status::invalid_key;
}

// Likewise the two primes, `size` bytes each.
template <class Key>
TINYLIMB_MUST_CHECK status save_primes(uint8_t* p, uint8_t* q, size_t size, const Key& key) {
  const detail::rsa_record record = detail::rsa_shape(key);
  status outcome = record.prime_bits != 0 ? record.save_private(p, size, record.of_p) : status::invalid_key;
  if (outcome == status::ok) outcome = record.save_private(q, size, record.of_q);
  return detail::keep_if_ok(detail::keep_if_ok(outcome, p, size), q, size);
}

// Stands in for a private key in one call, and hides the private operation's input behind a random factor.
template <class Key, class Random>
detail::rsa_blinded_key<Key, Random> blinded(const Key& key, Random& random) {
  return detail::rsa_blinded_key<Key, Random>(key, random);
}

// ---- OAEP, with Hash for the label and for MGF1.

// The message has at most modulus_size(key) − 2·Hash::digest_size − 2 bytes, and lies outside `out`.
template <class Hash = sha256, size_t Bits, class Key, class Random, class Workspace>
TINYLIMB_MUST_CHECK status encrypt(ciphertext<Bits>& out, const Key& key, const void* message, size_t size,
                                   const void* label, size_t label_size, Random& random, Workspace& scratch) {
  detail::rsa_public_call<Key, Workspace> call(scratch, key);
  return call.write(out, detail::rsa_encrypt<typename Workspace::preset, Hash>,
                    detail::byte_view{message, size}, detail::byte_view{label, label_size},
                    detail::random_source::of(random));
}

template <class Hash = sha256, size_t Bits, class Key, class Random, class Workspace>
TINYLIMB_MUST_CHECK status encrypt(ciphertext<Bits>& out, const Key& key, const void* message, size_t size,
                                   Random& random, Workspace& scratch) {
  return encrypt<Hash>(out, key, message, size, nullptr, 0, random, scratch);
}

// Every defect of the ciphertext gives invalid_ciphertext; all those of the right length take the same time.
template <class Hash = sha256, size_t Bits, class Key, class Workspace>
TINYLIMB_MUST_CHECK status decrypt(plaintext<Bits>& out, const Key& key, const uint8_t* in, size_t size,
                                   const void* label, size_t label_size, Workspace& scratch) {
  detail::rsa_private_call<Key, Workspace> call(scratch, key);
  if (call.ok()) {
    call.outcome = detail::rsa_decrypt<typename Workspace::preset, decltype(call)::kernel_limbs, Hash>(
        call.output(out), (Bits + 7) / 8, detail::access::inside(out).size, call.key, in, size,
        {label, label_size}, detail::blinding_of(key), call.memory);
  }
  return call.finish(out);
}

template <class Hash = sha256, size_t Bits, class Key, class Workspace>
TINYLIMB_MUST_CHECK status decrypt(plaintext<Bits>& out, const Key& key, const uint8_t* in, size_t size,
                                   Workspace& scratch) {
  return decrypt<Hash>(out, key, in, size, nullptr, 0, scratch);
}

// ---- Signatures. The _digest calls take the message's digest in its place, for one that arrives in pieces.

// With a salt as long as the digest.
template <class Hash = sha256, size_t Bits, class Key, class Random, class Workspace>
TINYLIMB_MUST_CHECK status sign_pss(signature<Bits>& out, const Key& key, const void* message, size_t size,
                                    Random& random, Workspace& scratch) {
  return detail::rsa_sign_call(out, key, detail::rsa_content<Hash, false>{message, size},
                               detail::salted_by<Hash>(random), scratch);
}

template <class Hash = sha256, size_t Bits, class Key, class Random, class Workspace>
TINYLIMB_MUST_CHECK status sign_pss_digest(signature<Bits>& out, const Key& key, const uint8_t* digest,
                                           size_t size, Random& random, Workspace& scratch) {
  return detail::rsa_sign_call(out, key, detail::rsa_content<Hash, true>{digest, size},
                               detail::salted_by<Hash>(random), scratch);
}

// With a salt of any length.
template <class Hash = sha256, class Key, class Workspace>
TINYLIMB_MUST_CHECK status verify_pss(const Key& key, const void* message, size_t size,
                                      const uint8_t* claimed, size_t claimed_size, Workspace& scratch) {
  return detail::rsa_verify_call<detail::pss_padding<Hash>>(
      key, detail::rsa_content<Hash, false>{message, size}, claimed, claimed_size, scratch);
}

template <class Hash = sha256, class Key, class Workspace>
TINYLIMB_MUST_CHECK status verify_pss_digest(const Key& key, const uint8_t* digest, size_t size,
                                             const uint8_t* claimed, size_t claimed_size,
                                             Workspace& scratch) {
  return detail::rsa_verify_call<detail::pss_padding<Hash>>(
      key, detail::rsa_content<Hash, true>{digest, size}, claimed, claimed_size, scratch);
}

template <class Hash = sha256, size_t Bits, class Key, class Workspace>
TINYLIMB_MUST_CHECK status sign_pkcs1(signature<Bits>& out, const Key& key, const void* message, size_t size,
                                      Workspace& scratch) {
  return detail::rsa_sign_call(out, key, detail::rsa_content<Hash, false>{message, size},
                               typename detail::pkcs1_padding<Hash>::encoder(), scratch);
}

template <class Hash = sha256, size_t Bits, class Key, class Workspace>
TINYLIMB_MUST_CHECK status sign_pkcs1_digest(signature<Bits>& out, const Key& key, const uint8_t* digest,
                                             size_t size, Workspace& scratch) {
  return detail::rsa_sign_call(out, key, detail::rsa_content<Hash, true>{digest, size},
                               typename detail::pkcs1_padding<Hash>::encoder(), scratch);
}

template <class Hash = sha256, class Key, class Workspace>
TINYLIMB_MUST_CHECK status verify_pkcs1(const Key& key, const void* message, size_t size,
                                        const uint8_t* claimed, size_t claimed_size, Workspace& scratch) {
  return detail::rsa_verify_call<detail::pkcs1_padding<Hash>>(
      key, detail::rsa_content<Hash, false>{message, size}, claimed, claimed_size, scratch);
}

template <class Hash = sha256, class Key, class Workspace>
TINYLIMB_MUST_CHECK status verify_pkcs1_digest(const Key& key, const uint8_t* digest, size_t size,
                                               const uint8_t* claimed, size_t claimed_size,
                                               Workspace& scratch) {
  return detail::rsa_verify_call<detail::pkcs1_padding<Hash>>(
      key, detail::rsa_content<Hash, true>{digest, size}, claimed, claimed_size, scratch);
}

}  // namespace rsa
}  // namespace tinylimb
