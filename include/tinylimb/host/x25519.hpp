// X25519 on the host: the calls of x25519.hpp with no workspace, and a key that may be of either kind.
#pragma once

#include <vector>

#include "../detail/host/keys/key_record.hpp"
#include "../x25519.hpp"

namespace tinylimb::x25519 {

template <class Random>
[[nodiscard]] status generate_key(private_key& key, Random& random) {
  workspace<> scratch;
  return generate_key(key, random, scratch);
}

[[nodiscard]] inline status load(private_key& key, const uint8_t* bytes, size_t size) {
  workspace<> scratch;
  return load(key, bytes, size, scratch);
}

template <class Key, class Peer>
[[nodiscard]] status derive(shared_secret& secret, const Key& key, const Peer& peer) {
  workspace<> scratch;
  return derive(secret, key, peer, scratch);
}

}  // namespace tinylimb::x25519

namespace tinylimb::host {

// As a file holds it. It is empty at first and after a failure. Copies are cheap, and threads may share one.
class x25519_key {
 public:
  template <class Random>
  [[nodiscard]] status generate(Random& random) {
    return make<x25519::private_key>([&](auto& key) { return x25519::generate_key(key, random); });
  }
  [[nodiscard]] status load_public(const std::vector<uint8_t>& point) {
    return make<x25519::public_key>([&](auto& key) { return load(key, point.data(), point.size()); });
  }
  [[nodiscard]] status load_private(const std::vector<uint8_t>& scalar) {
    return make<x25519::private_key>([&](auto& key) { return load(key, scalar.data(), scalar.size()); });
  }

  bool is_private() const { return inside_.size() == record::bytes(true); }

  // Each is empty if the key lacks it. The caller wipes the scalar.
  std::vector<uint8_t> point() const { return number_at(record::at_point); }
  std::vector<uint8_t> scalar() const { return number_at(record::at_scalar); }

  x25519_key public_half() const {
    x25519_key half;
    if (inside_.size() != 0)
      half.inside_ = inside_.cut(record::bytes(false), [](uint8_t* start) { record::seal(start, false); });
    return half;
  }

 private:
  friend struct detail::access;
  using record = detail::x25519_record;

  template <class Key, class Fill>
  status make(const Fill& fill) {
    return inside_.make(record::bytes(Key::is_private), [&](uint8_t* out) {
      Key key;
      TINYLIMB_TRY(fill(key));
      detail::copy_bytes(out, detail::access::inside(key), record::bytes(Key::is_private));
      return status::ok;
    });
  }

  std::vector<uint8_t> number_at(size_t at) const {
    if (inside_.size() <= at) return {};
    return {inside_.begin() + at, inside_.begin() + at + record::width};
  }

  detail::key_record inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::host::x25519 {

// The caller wipes the secret, which is empty after a failure.
[[nodiscard]] inline status derive(std::vector<uint8_t>& secret, const x25519_key& key,
                                   const x25519_key& peer) {
  tinylimb::x25519::workspace<> scratch;
  const detail::x25519_call<fast> call(scratch);
  detail::wipe(secret.data(), secret.size());
  secret.resize(detail::x25519_record::width);
  const status outcome = call.derive(secret.data(), detail::access::inside(key).source(),
                                     detail::access::inside(peer).source(), peer.is_private());
  if (outcome != status::ok) secret.clear();
  return outcome;
}

}  // namespace tinylimb::host::x25519
