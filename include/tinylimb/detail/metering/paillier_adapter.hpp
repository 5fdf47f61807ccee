// Paillier's adapter for a chip: operations.hpp has the contract.
#pragma once

#include "../../paillier.hpp"
#include "ciphertext_row.hpp"

namespace tinylimb {
namespace detail {

inline key_facts paillier_facts(const paillier::public_view& key) {
  uint32_t id = 0;
  size_t bits = 0;
  for (size_t i = key.width; i-- != 0;) {
    const uint8_t byte = read_byte(key.ring + i);
    bits += bits != 0 ? 8 : bit_length<portable<uint8_t>>(&byte, 1);
    if (bits != 0) id = crc32(&byte, 1, id);
  }
  return {metering::scheme::paillier, id, bits - 1, true, 0};
}

template <class KeyType, class Workspace>
class chip_adapter<KeyType, Workspace, typename enable_if<paillier::key_traits<KeyType>::bits != 0>::type>
    : public ciphertext_row<chip_adapter<KeyType, Workspace>> {
  using preset = typename Workspace::preset;
  using blinding = typename paillier::key_traits<KeyType>::blinding;
  static constexpr size_t bits = paillier::key_traits<KeyType>::bits;
  static constexpr size_t k = paillier::room<bits, preset>::k;

 public:
  template <class Key>
  chip_adapter(const Key& key, Workspace& scratch)
      : scratch_(scratch), memory_(scratch), record_(access::record(key)) {
    outcome = key_.open(record_, stored_bytes(bits));
    if (outcome == status::ok) facts = paillier_facts(key_);
  }

  size_t ciphertext_bytes() const { return key_.ciphertext_bytes(); }

  template <class Random>
  TINYLIMB_MUST_CHECK status seal_one(uint8_t* slot, uint8_t /*field_bits*/, Random& random) {
    paillier::require_room<paillier::encrypt_limbs<preset, blinding>(k)>(scratch_);
    reserve_stack<stack_for_paillier_message>();
    return paillier::encrypt<preset, blinding>(slot, key_, plaintext_in(slot), random_source::of(random),
                                               memory_);
  }

  TINYLIMB_MUST_CHECK status seal_one(uint8_t* slot, uint8_t /*field_bits*/,
                                      tinylimb::paillier::blinder<bits>& prepared) {
    paillier::require_room<paillier::encrypt_limbs<preset, paillier::no_blinding>(k)>(scratch_);
    auto& inside = access::inside(prepared);
    return paillier::encrypt_prepared<preset>(slot, key_, plaintext_in(slot), inside.bytes, inside.tag,
                                              memory_);
  }

  TINYLIMB_MUST_CHECK status check_one(const uint8_t* slot) {
    paillier::require_room<paillier::check_limbs<preset>(k)>(scratch_);
    return paillier::check_ciphertext<preset>(key_, slot, key_.ciphertext_bytes(), memory_);
  }

  TINYLIMB_MUST_CHECK status add_one(uint8_t* slot, const uint8_t* term) {
    paillier::require_room<paillier::running_sum<preset>::arena_limbs(k)>(scratch_);
    return paillier::add<preset>(slot, key_, slot, term, memory_);
  }

  TINYLIMB_MUST_CHECK status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count) {
    static_assert(is_same<KeyType, tinylimb::paillier::private_key<bits>>::value,
                  "decrypting takes a private key");
    paillier::require_room<paillier::decrypt_limbs<preset>(k) + k>(scratch_);
    paillier::private_view secret;
    TINYLIMB_TRY(secret.open(record_, stored_bytes(bits)));
    uint8_t* const plaintext = reinterpret_cast<uint8_t*>(memory_.take(k));
    return unpack_totals(totals, walk, count, plaintext + key_.width, [&](size_t index, uint64_t) {
      return paillier::decrypt<preset>({plaintext, key_.width, nullptr}, secret,
                                       body + this->body_bytes(index), memory_);
    });
  }

  progress& watch() { return memory_.watch; }

  status outcome;
  key_facts facts;

 private:
  paillier::plaintext plaintext_in(const uint8_t* slot) const {
    return paillier::plaintext::residue(slot + key_.width, key_.width);
  }

  const Workspace& scratch_;
  arena_of<preset> memory_;
  byte_source record_;
  paillier::public_view key_;
};

}  // namespace detail
}  // namespace tinylimb
