// The parts of an X25519 key's file, by RFC 8410.
#pragma once

#include "../../../host/x25519.hpp"
#include "der.hpp"

namespace tinylimb::detail::rfc8410 {

inline constexpr uint8_t x25519_oid[] = {0x2b, 0x65, 0x6e};

// Whether these contents of an AlgorithmIdentifier name X25519.
inline bool is_x25519(der::reader algorithm) {
  if (!algorithm.take(der::oid, "the algorithm").equals(x25519_oid)) return false;
  algorithm.require_end("the algorithm");
  return true;
}

inline host::x25519_key read_public(const der::reader& point) {
  host::x25519_key key;
  if (key.load_public({point.data(), point.data() + point.size()}) != status::ok)
    der::damaged("an X25519 public key has 32 bytes");
  return key;
}

// From what follows the algorithm in PKCS#8, whose second version may add the public key.
inline host::x25519_key read_private(der::reader from, unsigned version) {
  const der::reader scalar =
      from.take(der::octet_string, "the private key").take_last(der::octet_string, "the private key");
  host::x25519_key key;
  std::vector<uint8_t> secret(scalar.data(), scalar.data() + scalar.size());
  const status loaded = key.load_private(secret);
  wipe(secret.data(), secret.size());
  if (loaded != status::ok) der::damaged("an X25519 private key has 32 bytes");
  if (from.next_is(der::field_0)) from.take_any();  // attributes
  if (version == 1 && from.size() != 0) {
    std::vector<uint8_t> bits = key.point();
    bits.insert(bits.begin(), 0);
    if (!from.take_any().equals(bits)) der::damaged("the public key does not belong to the private one");
  }
  from.require_end("the private key");
  return key;
}

inline der::bytes write_private(const host::x25519_key& key) {
  auto secret = key.scalar();
  const der::bytes scalar = der::copy_of(secret);
  wipe(secret.data(), secret.size());
  return der::element(der::octet_string, {scalar});
}

}  // namespace tinylimb::detail::rfc8410
