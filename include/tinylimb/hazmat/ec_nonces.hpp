// ECDSA and EC-ElGamal with a nonce that the caller chooses: for test vectors, and for proofs about a
// ciphertext. A nonce is big-endian, with 0 < k < n. It must be secret, uniform, and never used again: a
// repeated or biased one gives away the signing key, or the plaintexts.
#pragma once

#include "../ecdsa.hpp"
#include "../elgamal.hpp"

namespace tinylimb {
namespace detail {

class chosen_nonce {
 public:
  chosen_nonce(const uint8_t* bytes, size_t size) : bytes_(bytes), size_(size) {}

  template <class Group, class Limb>
  void start(const Group&, const Limb*, const Limb*) {}

  // There is no second one.
  template <class Group, class Limb>
  TINYLIMB_MUST_CHECK status next(const Group& group, Limb* k) {
    const bool valid = decode_scalar(group, k, bytes_, size_);
    size_ = 0;
    return valid ? status::ok : status::invalid_argument;
  }

  template <class Group, class Record>
  TINYLIMB_MUST_CHECK status blind(elgamal_pair<Group>& pair, const Record& key) const {
    const Group& group = pair.group();
    const typename Group::frame frame(group.memory);
    typename Group::limb* const k = elgamal_nonce_slots<typename Group::preset>(group, group.scalar_size()).k;
    return decode_scalar(group, k, bytes_, size_) ? pair.blind(key, k) : status::invalid_argument;
  }

 private:
  const uint8_t* bytes_;
  size_t size_;
};

}  // namespace detail

namespace hazmat {

template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status sign_digest_with_nonce(ecdsa::signature<Curve>& result, const Key& key,
                                                  const uint8_t* digest, size_t size, const uint8_t* nonce,
                                                  size_t nonce_size,
                                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::ecdsa_signing_slots> call(scratch);
  detail::chosen_nonce chosen(nonce, nonce_size);
  call.outcome =
      detail::ecdsa_sign<detail::view_of<Key>>(call.group, detail::access::inside(result),
                                               detail::private_record_on<Curve>(key), digest, size, chosen);
  return call.finish(result);
}

template <class Curve, class Key, class Value, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status encrypt_with_nonce(elgamal::ciphertext<Curve>& result, const Key& key,
                                              const Value& value, const uint8_t* nonce, size_t nonce_size,
                                              detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key);
  call.outcome = call.run.encrypt(call.output(result), detail::small_factor(value),
                                  detail::chosen_nonce(nonce, nonce_size));
  return call.finish(result);
}

}  // namespace hazmat
}  // namespace tinylimb
