// A host::paillier_key as a host_cipher.
#pragma once

#include "../../../host/paillier.hpp"
#include "../../metering/paillier_cipher.hpp"
#include "cipher.hpp"

namespace tinylimb::detail {

class paillier_cipher : public host_cipher {
 public:
  explicit paillier_cipher(host::paillier_key key) : key_(std::move(key)) {
    const auto& inside = access::inside(key_);
    if (!inside) throw host::refusal("the key is empty");
    facts = paillier_facts(inside->key);
    const std::vector<uint8_t> g = key_.g();
    facts.key_id = crc32(g.data(), g.size(), facts.key_id);
  }

  status seal(uint8_t* slot, uint8_t /*field_bits*/, host::system_random& random) const override {
    host::paillier_plaintext value{{slot + width(), slot + 2 * width()}};
    const status outcome = key_.encrypt(slot, value, random);
    wipe(value.magnitude.data(), value.magnitude.size());
    return outcome;
  }

  status check(const uint8_t* slot) const override {
    std::vector<uint8_t> copy(2 * width());
    return key_.load(copy.data(), slot, copy.size());
  }

  status open(uint8_t* plaintext_end, const uint8_t* slot, uint64_t /*most*/,
              unsigned threads) const override {
    host::paillier_plaintext value;
    const status outcome = key_.decrypt(value, slot, threads > 1);
    copy_bytes(plaintext_end - width(), value.magnitude.data(), width());
    wipe(value.magnitude.data(), width());
    return outcome;
  }

  std::unique_ptr<ciphertext_sum> new_sum() const override {
    return std::make_unique<sum_by<host::paillier_accumulator>>(key_);
  }

 private:
  size_t width() const { return facts.ciphertext_bytes / 2; }

  host::paillier_key key_;
};

template <>
struct cipher_for<host::paillier_key> {
  static cipher_pointer make(const host::paillier_key& key) { return std::make_shared<paillier_cipher>(key); }
};

}  // namespace tinylimb::detail
