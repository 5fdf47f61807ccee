// Elliptic-curve Diffie-Hellman. See docs/api/ecdh.md.
#pragma once

#include "curves.hpp"
#include "detail/ecdh/derive.hpp"

namespace tinylimb {
namespace ecdh {

using ec::generate_key;
using ec::load;
using ec::load_raw_point;
using ec::private_key;
using ec::public_key;
using ec::save_point;
using ec::save_raw_point;
using ec::save_scalar;

template <class Curve, class Preset = fast>
using workspace = typename detail::ec_workspace<Curve, Preset, detail::ecdh_slots>::type;

// The x of the shared point. It is not uniform: make keys from it with hkdf.
template <class Curve>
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
    uint8_t bytes[detail::curve_facts<Curve>::field_bytes];
    uint8_t size;
  } inside_;
};

// They differ only on a curve whose cofactor h is not 1: `cofactor` gives the x of h·d·Q.
enum class mode : uint8_t { plain, cofactor };

template <class Curve, class Key, class Peer, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status derive(shared_secret<Curve>& secret, const Key& key, const Peer& peer, mode how,
                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::ecdh_slots> call(scratch);
  auto& out = detail::access::inside(secret);
  out.size = sizeof out.bytes;
  call.outcome = detail::ecdh_derive(call.group, out.bytes, detail::private_record_on<Curve>(key),
                                     detail::record_on<Curve>(peer), how == mode::cofactor);
  return call.finish(secret);
}

template <class Curve, class Key, class Peer, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status derive(shared_secret<Curve>& secret, const Key& key, const Peer& peer,
                                  detail::workspace<Preset, Limbs>& scratch) {
  return derive(secret, key, peer, mode::plain, scratch);
}

}  // namespace ecdh
}  // namespace tinylimb
