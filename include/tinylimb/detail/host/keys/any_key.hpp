// A key of whichever scheme a file held. A new type of key is one more alternative here, with a
// `*_kind.hpp` beside this file that says how it is described, written and kept in flash.
#pragma once

#include <optional>
#include <variant>

#include "../../../host/rsa.hpp"
#include "../aggregate/elgamal_cipher.hpp"
#include "../aggregate/paillier_cipher.hpp"

namespace tinylimb::host {

/// Never empty. Copies are cheap, and any number of threads may use one.
class any_key {
 public:
  /// Each throws a refusal for an empty key.
  any_key(const paillier_key& key) : any_key(key, detail::cipher_for<paillier_key>::make(key)) {}
  any_key(const ec_key& key) : any_key(key, detail::cipher_for<ec_key>::make(key)) {}
  any_key(const rsa_key& key) : any_key(key, nullptr) {
    if (key.bits() == 0) throw refusal(status::invalid_key, "the key is empty");
  }

  /// Null unless it is a Key.
  template <class Key>
  const Key* as() const {
    return std::get_if<Key>(&inside_->key);
  }

  bool is_private() const {
    return std::visit([](const auto& key) { return key.is_private(); }, inside_->key);
  }

  /// What its messages call it. None for a key that cannot add.
  std::optional<uint32_t> id() const {
    return inside_->cipher ? std::optional(inside_->cipher->facts.key_id) : std::nullopt;
  }

 private:
  friend struct detail::access;

  struct contents {
    std::variant<paillier_key, ec_key, rsa_key> key;
    detail::cipher_pointer cipher;  // the scheme's adapter, or null
  };

  template <class Key>
  any_key(const Key& key, detail::cipher_pointer cipher)
      : inside_(std::make_shared<contents>(contents{key, std::move(cipher)})) {}

  std::shared_ptr<const contents> inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

template <>
struct cipher_for<host::any_key> {
  static cipher_pointer make(const host::any_key& key) {
    if (key.id()) return access::inside(key)->cipher;
    throw host::refusal(status::invalid_key, "an RSA key cannot add readings; use a Paillier or elgamal key");
  }
};

}  // namespace tinylimb::detail
