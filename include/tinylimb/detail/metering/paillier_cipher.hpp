// Paillier as a Cipher of operations.hpp.
#pragma once

#include "../../paillier.hpp"
#include "operations.hpp"

namespace tinylimb {
namespace detail {

inline cipher_facts paillier_facts(const paillier::public_view& key) {
  cipher_facts facts = {metering::scheme::paillier, 0, key.ciphertext_bytes(), 0};
  size_t bits = 0;
  for (size_t i = key.width; i-- != 0;) {
    const uint8_t byte = read_byte(key.ring + i);
    bits += bits != 0 ? 8 : bit_length<portable<uint8_t>>(&byte, 1);
    if (bits != 0) facts.key_id = crc32(&byte, 1, facts.key_id);
  }
  facts.plaintext_bits = bits - 1;
  return facts;
}

template <class KeyType, class Workspace>
class chip_cipher<KeyType, Workspace, typename enable_if<paillier::key_traits<KeyType>::bits != 0>::type> {
  using preset = typename Workspace::preset;
  using blinding = typename paillier::key_traits<KeyType>::blinding;
  static constexpr size_t bits = paillier::key_traits<KeyType>::bits;
  static constexpr size_t k = paillier::room<bits, preset>::k;

 public:
  template <class Key>
  chip_cipher(const Key& key, Workspace& scratch)
      : scratch_(scratch), memory_(scratch), record_(access::record(key)) {
    outcome = key_.open(record_, stored_bytes(bits));
    if (outcome == status::ok) facts = paillier_facts(key_);
  }

  template <class Random>
  TINYLIMB_MUST_CHECK status seal(uint8_t* slot, uint8_t /*field_bits*/, Random& random) {
    paillier::require_room<paillier::encrypt_limbs<preset, blinding>(k)>(scratch_);
    return paillier::encrypt<preset, blinding>(slot, key_, plaintext_in(slot), random_source::of(random),
                                               memory_);
  }

  TINYLIMB_MUST_CHECK status seal(uint8_t* slot, uint8_t /*field_bits*/,
                                  tinylimb::paillier::blinder<bits>& prepared) {
    paillier::require_room<paillier::encrypt_limbs<preset, paillier::no_blinding>(k)>(scratch_);
    auto& inside = access::inside(prepared);
    return paillier::encrypt_prepared<preset>(slot, key_, plaintext_in(slot), inside.bytes, inside.tag,
                                              memory_);
  }

  TINYLIMB_MUST_CHECK status check(const uint8_t* slot) {
    paillier::require_room<paillier::check_limbs<preset>(k)>(scratch_);
    return paillier::check_ciphertext<preset>(key_, slot, key_.ciphertext_bytes(), memory_);
  }

  TINYLIMB_MUST_CHECK status add(uint8_t* slot, const uint8_t* term) {
    paillier::require_room<paillier::running_sum<preset>::arena_limbs(k)>(scratch_);
    return paillier::add<preset>(slot, key_, slot, term, memory_);
  }

  TINYLIMB_MUST_CHECK status open(const uint8_t* slot, uint64_t /*most*/) {
    static_assert(is_same<KeyType, tinylimb::paillier::private_key<bits>>::value,
                  "decrypting takes a private key");
    paillier::require_room<paillier::decrypt_limbs<preset>(k) + k>(scratch_);
    paillier::private_view secret;
    TINYLIMB_TRY(secret.open(record_, stored_bytes(bits)));
    if (plaintext_ == nullptr) plaintext_ = reinterpret_cast<uint8_t*>(memory_.take(k));
    return paillier::decrypt<preset>({plaintext_, key_.width, nullptr}, secret, slot, memory_);
  }

  progress& watch() { return memory_.watch; }
  uint8_t* plaintext_end() const { return plaintext_ + key_.width; }

  status outcome;
  cipher_facts facts;

 private:
  paillier::plaintext plaintext_in(const uint8_t* slot) const {
    return paillier::plaintext::residue(slot + key_.width, key_.width);
  }

  const Workspace& scratch_;
  arena_of<preset> memory_;
  byte_source record_;
  paillier::public_view key_;
  uint8_t* plaintext_ = nullptr;
};

}  // namespace detail
}  // namespace tinylimb
