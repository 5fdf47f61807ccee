// A key of whichever scheme a file held. A new type of key is one more alternative here, and the compiler
// then asks for its strength_of (below), its file (host/files.hpp) and its for_flash (files/flash_key.hpp).
#pragma once

#include <optional>
#include <variant>

#include "../../../host/rsa.hpp"
#include "../../../host/x25519.hpp"
#include "../aggregate/elgamal_adapter.hpp"
#include "../aggregate/paillier_adapter.hpp"

namespace tinylimb::detail {

struct key_strength {
  std::string description;
  bool is_weak;
};

inline key_strength strength_of(const host::paillier_key& key) {
  const char* const sort = key.is_subgroup()   ? ", subgroup"
                           : !key.hs().empty() ? ", fast"
                           : !key.g().empty()  ? ", general g"
                                               : "";
  return {"Paillier, " + std::to_string(key.bits()) + " bits" + sort, key.bits() < 2048};
}

inline key_strength strength_of(const host::rsa_key& key) {
  return {"RSA, " + std::to_string(key.bits()) + " bits", key.bits() < 2048};
}

inline key_strength strength_of(const host::ec_key& key) {
  return {"elliptic curve " + std::string(key.curve()->name), key.curve()->field_bits < 224};
}

inline key_strength strength_of(const host::elgamal_multi_key& key) {
  const std::string fields = std::to_string(key.fields()) + (key.fields() == 1 ? " field" : " fields");
  return {"EC-ElGamal on " + std::string(key.curve()->name) + ", " + fields, key.curve()->is_legacy()};
}

inline key_strength strength_of(const host::x25519_key&) { return {"X25519", false}; }

/// Returns visit(the key that an any_key holds).
template <class AnyKey, class Visit>
auto visit_key(const AnyKey& key, const Visit& visit) {
  return std::visit(visit, access::inside(key)->key);
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Never empty. Copies are cheap, and any number of threads may use one.
class any_key {
 public:
  /// Each throws a refusal for an empty key.
  any_key(const paillier_key& key) : any_key(key, detail::adapter_for<paillier_key>::make(key)) {}
  any_key(const ec_key& key)
      : any_key(key, detail::is_on_binary_curve(key) ? nullptr : detail::adapter_for<ec_key>::make(key)) {}
  any_key(const elgamal_multi_key& key) : any_key(key, detail::adapter_for<elgamal_multi_key>::make(key)) {}
  any_key(const rsa_key& key) : any_key(key, nullptr) {
    if (key.bits() == 0) throw refusal(status::invalid_key, "the key is empty");
  }
  any_key(const x25519_key& key) : any_key(key, nullptr) {
    if (key.point().empty()) throw refusal(status::invalid_key, "the key is empty");
  }

  /// Null unless it is a Key.
  template <class Key>
  const Key* as() const {
    return std::get_if<Key>(&inside_->key);
  }

  bool is_private() const {
    return std::visit([](const auto& key) { return key.is_private(); }, inside_->key);
  }

  /// A modulus under 2048 bits, or a curve under 224.
  bool is_weak() const { return strength().is_weak; }

  /// For people, such as "Paillier, 2048 bits, fast".
  std::string description() const { return strength().description; }

  /// What its messages call it. None for a key that cannot add.
  std::optional<uint32_t> id() const {
    return inside_->adapter ? std::optional(inside_->adapter->facts.key_id) : std::nullopt;
  }

 private:
  friend struct detail::access;

  struct contents {
    std::variant<paillier_key, ec_key, rsa_key, elgamal_multi_key, x25519_key> key;
    detail::adapter_pointer adapter;  // the scheme's adapter, or null
  };

  template <class Key>
  any_key(const Key& key, detail::adapter_pointer adapter)
      : inside_(std::make_shared<contents>(contents{key, std::move(adapter)})) {}

  detail::key_strength strength() const {
    return std::visit([](const auto& key) { return detail::strength_of(key); }, inside_->key);
  }

  std::shared_ptr<const contents> inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

inline void require_private(const host::any_key& key) {
  if (!key.is_private())
    throw host::refusal(status::invalid_key, "a public key, where the private key is needed");
}

template <>
struct adapter_for<host::any_key> {
  static adapter_pointer make(const host::any_key& key) {
    if (key.id()) return access::inside(key)->adapter;
    if (const auto* on_curve = key.as<host::ec_key>()) return adapter_for<host::ec_key>::make(*on_curve);
    const std::string kind = key.as<host::x25519_key>() != nullptr ? "an X25519" : "an RSA";
    throw host::refusal(status::invalid_key,
                        kind + " key cannot add readings; use a Paillier or elgamal key");
  }
};

}  // namespace tinylimb::detail
