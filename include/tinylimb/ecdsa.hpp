// ECDSA with the deterministic nonces of RFC 6979. See docs/api/ecdsa.md.
#pragma once

#include "curves.hpp"
#include "detail/ecdsa/der.hpp"
#include "detail/ecdsa/low_s.hpp"
#include "detail/ecdsa/nonces.hpp"
#include "detail/sym/watched.hpp"

namespace tinylimb {
namespace ecdsa {

using ec::generate_key;
using ec::load;
using ec::load_raw_point;
using ec::private_key;
using ec::public_key;
using ec::save_point;
using ec::save_raw_point;
using ec::save_scalar;

template <class Curve, class Preset = fast>
using workspace = typename detail::ec_workspace<Curve, Preset, detail::ecdsa_signing_slots,
                                                detail::ecdsa_verifying_slots>::type;

// r then s, big-endian. Zeros, which never verify, until it is given a value.
template <class Curve>
class signature {
 public:
  constexpr signature() : inside_() {}

  const uint8_t* data() const { return inside_; }
  static constexpr size_t size() { return sizeof inside_; }
  static constexpr size_t max_der_size() {
    return detail::der_signature_bytes(detail::curve_facts<Curve>::order_bits);
  }

 private:
  friend struct detail::access;
  uint8_t inside_[2 * detail::curve_facts<Curve>::order_bytes];
};

// From r then s, for save_der.
template <class Curve>
TINYLIMB_MUST_CHECK status load(signature<Curve>& result, const uint8_t* bytes, size_t size) {
  if (size != result.size()) {
    result = signature<Curve>();
    return status::invalid_length;
  }
  detail::copy_bytes(detail::access::inside(result), bytes, size);
  return status::ok;
}

template <class Curve>
TINYLIMB_MUST_CHECK status load_der(signature<Curve>& result, const uint8_t* bytes, size_t size) {
  result = signature<Curve>();
  return detail::keep_if_ok(
      detail::signature_from_der(detail::access::inside(result), result.size() / 2, bytes, size), result);
}

// Writes `size` bytes; a capacity of max_der_size() is always enough.
template <class Curve>
TINYLIMB_MUST_CHECK status save_der(uint8_t* bytes, size_t capacity, size_t& size,
                                    const signature<Curve>& from) {
  size = 0;
  return detail::signature_to_der(bytes, capacity, size, from.data(), from.size() / 2);
}

// Whether 0 < s < n/2.
template <class Curve>
bool is_low_s(const signature<Curve>& given) {
  return detail::half_of_s(given.data(), detail::curve_facts<Curve>::locate()) == detail::s_half::low;
}

// Puts n − s in place of a high s. The signature stays valid, and needs no key for that.
template <class Curve>
TINYLIMB_MUST_CHECK status make_low_s(signature<Curve>& result) {
  return detail::keep_if_ok(
      detail::lower_s(detail::access::inside(result), detail::curve_facts<Curve>::locate()), result);
}

// Hash makes the nonce. The digest is usually its too, but may have any length.
template <class Hash = sha256, class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status sign_digest(signature<Curve>& result, const Key& key, const uint8_t* digest,
                                       size_t size, detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::ecdsa_signing_slots> call(scratch);
  detail::reserve_stack<detail::stack_for_signing>();
  detail::deterministic_nonces<Hash> nonces;
  call.outcome =
      detail::ecdsa_sign<detail::view_of<Key>>(call.group, detail::access::inside(result),
                                               detail::private_record_on<Curve>(key), digest, size, nonces);
  return call.finish(result);
}

// `claimed` is r then s.
template <class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status verify_digest(const Key& key, const uint8_t* digest, size_t size,
                                         const uint8_t* claimed, size_t claimed_size,
                                         detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<detail::curve_of<Key>, Preset, detail::ecdsa_verifying_slots> call(scratch);
  return detail::ecdsa_verify<detail::view_of<Key>>(call.group, detail::access::record(key), digest, size,
                                                    claimed, claimed_size);
}

template <class Hash = sha256, class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status sign(signature<Curve>& result, const Key& key, const void* message, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  uint8_t digest[Hash::digest_size];
  TINYLIMB_TRY(detail::keep_if_ok(detail::digest_watched<Hash>(digest, message, size, scratch), result));
  return sign_digest<Hash>(result, key, digest, sizeof digest, scratch);
}

template <class Hash = sha256, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status verify(const Key& key, const void* message, size_t size, const uint8_t* claimed,
                                  size_t claimed_size, detail::workspace<Preset, Limbs>& scratch) {
  uint8_t digest[Hash::digest_size];
  TINYLIMB_TRY(detail::digest_watched<Hash>(digest, message, size, scratch));
  return verify_digest(key, digest, sizeof digest, claimed, claimed_size, scratch);
}

}  // namespace ecdsa
}  // namespace tinylimb
