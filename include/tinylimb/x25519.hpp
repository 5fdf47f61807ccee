// Diffie-Hellman on Curve25519 (RFC 7748). Its numbers are little-endian. See docs/api/x25519.md.
#pragma once

#include "detail/mod/presets.hpp"
#include "detail/x25519/keys.hpp"

namespace tinylimb {
namespace x25519 {

template <class Preset = fast>
using workspace = detail::workspace<Preset, detail::x25519_ladder<Preset>::arena_limbs()>;

class public_key : public detail::x25519_key<false> {
 public:
  using key_type = public_key;
};

// Holds its public key too.
class private_key : public detail::x25519_key<true> {
 public:
  using key_type = private_key;

  private_key() = default;
  private_key(const private_key&) = default;
  private_key& operator=(const private_key&) = default;
  ~private_key() { detail::wipe(inside_, sizeof inside_); }
};

// The u of the shared point. It is not uniform: make keys from it with hkdf.
class shared_secret {
 public:
  constexpr shared_secret() : inside_() {}
  shared_secret(const shared_secret&) = delete;
  shared_secret& operator=(const shared_secret&) = delete;
  ~shared_secret() { detail::wipe(&inside_, sizeof inside_); }

  const uint8_t* data() const { return inside_.bytes; }
  // 0 unless the last derivation succeeded.
  size_t size() const { return inside_.size; }

 private:
  friend struct detail::access;
  struct contents {
    uint8_t bytes[detail::x25519_record::width];
    uint8_t size;
  } inside_;
};

template <class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status generate_key(private_key& key, Random& random,
                                        detail::workspace<Preset, Limbs>& scratch) {
  detail::x25519_call<Preset> call(scratch);
  uint8_t* const record = detail::access::inside(key);
  call.outcome = detail::random_source::of(random).fill(record + detail::x25519_record::at_scalar,
                                                        private_key::scalar_size);
  if (call.ok()) call.outcome = call.complete(record);
  return call.finish(key);
}

// From any 32 bytes.
template <class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(private_key& key, const uint8_t* bytes, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  if (size != private_key::scalar_size) return detail::keep_if_ok(status::invalid_length, key);
  detail::x25519_call<Preset> call(scratch);
  uint8_t* const record = detail::access::inside(key);
  detail::copy_bytes(record + detail::x25519_record::at_scalar, bytes, size);
  call.outcome = call.complete(record);
  return call.finish(key);
}

// From any 32 bytes: it is `derive` that refuses a point of small order.
TINYLIMB_MUST_CHECK inline status load(public_key& key, const uint8_t* bytes, size_t size) {
  if (size != public_key::point_size) return detail::keep_if_ok(status::invalid_length, key);
  uint8_t* const record = detail::access::inside(key);
  detail::x25519_record::seal(record, false);
  detail::copy_bytes(record + detail::x25519_record::at_point, bytes, size);
  return status::ok;
}

// Writes any key's public half. `size` is point_size.
template <class Key>
TINYLIMB_MUST_CHECK status save_point(uint8_t* bytes, size_t size, const Key& key) {
  return detail::x25519_record::save(bytes, size, detail::x25519_record_of<false>(key),
                                     Key::key_type::is_private, detail::x25519_record::at_point);
}

// Writes a private key as it was loaded or drawn, not clamped. `size` is scalar_size.
template <class Key>
TINYLIMB_MUST_CHECK status save_scalar(uint8_t* bytes, size_t size, const Key& key) {
  return detail::x25519_record::save(bytes, size, detail::x25519_record_of<true>(key), true,
                                     detail::x25519_record::at_scalar);
}

// Gives invalid_point where the secret would be all zeros.
template <class Key, class Peer, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status derive(shared_secret& secret, const Key& key, const Peer& peer,
                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::x25519_call<Preset> call(scratch);
  auto& out = detail::access::inside(secret);
  out.size = sizeof out.bytes;
  call.outcome = call.derive(out.bytes, detail::x25519_record_of<true>(key),
                             detail::x25519_record_of<false>(peer), Peer::key_type::is_private);
  return call.finish(secret);
}

}  // namespace x25519
}  // namespace tinylimb
