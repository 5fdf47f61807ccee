// ECDSA on a curve that is chosen at run time. A signature is r then s, as ecdsa::signature holds it.
#pragma once

#include "../detail/host/lanes/ecdsa.hpp"
#include "../detail/host/own_workspace.hpp"
#include "../ecdsa.hpp"
#include "ec_key.hpp"

namespace tinylimb::host::ecdsa {

template <class Hash = sha256>
[[nodiscard]] status sign_digest(std::vector<uint8_t>& signature, const ec_key& key, const uint8_t* digest,
                                 size_t size) {
  return detail::fill_with_key(
      signature, key, [](const ec_curve& curve) { return 2 * curve.order_bytes(); },
      [&](const auto& group, detail::byte_source record, uint8_t* out) {
        detail::deterministic_nonces<Hash> nonces;
        return detail::ecdsa_sign(group, out, record, digest, size, nonces);
      });
}

[[nodiscard]] inline status verify_digest(const ec_key& key, const uint8_t* digest, size_t size,
                                          const std::vector<uint8_t>& signature) {
  return detail::with_key(key, [&](const auto& group, detail::byte_source record) {
    return detail::ecdsa_verify(group, record, digest, size, signature.data(), signature.size());
  });
}

// verify_digest on element i of every array, where each digest has `size` bytes. See docs/api/batches.md.
[[nodiscard]] inline status verify_digest_batch(status* outcomes, const ec_key* keys,
                                                const uint8_t* const* digests, size_t size,
                                                const std::vector<uint8_t>* signatures, size_t count) {
  const ec_curve* const in_lanes = detail::has_signature_lanes(count) ? ec_curve::with_id(p256::id) : nullptr;
  const auto fits_lanes = [&](size_t i) {
    return in_lanes != nullptr && keys[i].curve() == in_lanes && signatures[i].size() == 64;
  };
  std::vector<detail::signed_digest> claims;
  for (size_t i = 0; i < count; ++i) {
    if (fits_lanes(i))
      claims.push_back({detail::access::inside(keys[i]).source(), digests[i], size, signatures[i].data()});
  }
  detail::confirm_in_lanes(claims);
  auto claim = claims.begin();
  return detail::for_each_item(outcomes, count, [&](size_t i) {
    return fits_lanes(i) && claim++->is_right ? status::ok
                                              : verify_digest(keys[i], digests[i], size, signatures[i]);
  });
}

template <class Hash = sha256>
[[nodiscard]] status sign(std::vector<uint8_t>& signature, const ec_key& key, const void* message,
                          size_t size) {
  uint8_t digest[Hash::digest_size];
  hash<Hash>(digest, message, size);
  return sign_digest<Hash>(signature, key, digest, sizeof digest);
}

template <class Hash = sha256>
[[nodiscard]] status verify(const ec_key& key, const void* message, size_t size,
                            const std::vector<uint8_t>& signature) {
  uint8_t digest[Hash::digest_size];
  hash<Hash>(digest, message, size);
  return verify_digest(key, digest, sizeof digest, signature);
}

[[nodiscard]] inline status load_der(std::vector<uint8_t>& signature, const ec_curve& curve,
                                     const uint8_t* der, size_t size) {
  std::vector<uint8_t> raw(2 * curve.order_bytes());
  const status outcome = detail::signature_from_der(raw.data(), curve.order_bytes(), der, size);
  signature = outcome == status::ok ? std::move(raw) : std::vector<uint8_t>();
  return outcome;
}

[[nodiscard]] inline status save_der(std::vector<uint8_t>& der, const ec_curve& curve,
                                     const std::vector<uint8_t>& signature) {
  std::vector<uint8_t> made(detail::der_signature_bytes(8 * curve.order_bytes()));
  size_t size = 0;
  const status outcome =
      signature.size() != 2 * curve.order_bytes()
          ? status::invalid_length
          : detail::signature_to_der(made.data(), made.size(), size, signature.data(), curve.order_bytes());
  made.resize(size);
  der.swap(made);
  return outcome;
}

inline bool is_low_s(const std::vector<uint8_t>& signature, const ec_curve& curve) {
  return signature.size() == 2 * curve.order_bytes() &&
         detail::half_of_s(signature.data(), detail::access::inside(curve)) == detail::s_half::low;
}

[[nodiscard]] inline status make_low_s(std::vector<uint8_t>& signature, const ec_curve& curve) {
  const status outcome = signature.size() != 2 * curve.order_bytes()
                             ? status::invalid_length
                             : detail::lower_s(signature.data(), detail::access::inside(curve));
  if (outcome != status::ok) signature.clear();
  return outcome;
}

}  // namespace tinylimb::host::ecdsa

namespace tinylimb::detail {
template <class Key>
using own_ecdsa_workspace = ecdsa::workspace<curve_of<Key>>;
}

// Each call of ecdsa.hpp that takes a workspace, less that argument.
namespace tinylimb::ecdsa {
TINYLIMB_WITH_OWN_WORKSPACE(ecdsa, generate_key, detail::own_ecdsa_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(ecdsa, load, detail::own_ecdsa_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(ecdsa, load_raw_point, detail::own_ecdsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(ecdsa, sign, detail::own_ecdsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(ecdsa, sign_digest, detail::own_ecdsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(ecdsa, verify, detail::own_ecdsa_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(ecdsa, verify_digest, detail::own_ecdsa_workspace)
}  // namespace tinylimb::ecdsa
