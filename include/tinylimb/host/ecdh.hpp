// ECDH on a curve that is chosen at run time.
#pragma once

#include "../detail/host/own_workspace.hpp"
#include "../ecdh.hpp"
#include "ec_key.hpp"

namespace tinylimb::host::ecdh {

using tinylimb::ecdh::mode;

// The caller wipes the secret.
[[nodiscard]] inline status derive(std::vector<uint8_t>& secret, const ec_key& key, const ec_key& peer,
                                   mode how = mode::plain) {
  const ec_curve* const curve = key.curve();
  std::vector<uint8_t> made;
  status outcome = curve == nullptr || peer.curve() == nullptr ? status::invalid_key : status::wrong_key;
  if (curve != nullptr && curve == peer.curve()) {
    made.resize(curve->field_bytes());
    outcome = detail::with_any_group(*curve, [&](const auto& group) {
      return detail::ecdh_derive(group, made.data(), detail::access::inside(key).source(),
                                 detail::access::inside(peer).source(), how == mode::cofactor);
    });
  }
  if (outcome != status::ok) made.clear();
  detail::wipe(secret.data(), secret.size());
  secret.swap(made);
  return outcome;
}

}  // namespace tinylimb::host::ecdh

namespace tinylimb::detail {
template <class Key>
using own_ecdh_workspace = ecdh::workspace<curve_of<Key>>;
}

// Each call of ecdh.hpp that takes a workspace, less that argument.
namespace tinylimb::ecdh {
TINYLIMB_WITH_OWN_WORKSPACE(ecdh, generate_key, detail::own_ecdh_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(ecdh, load, detail::own_ecdh_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(ecdh, load_raw_point, detail::own_ecdh_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(ecdh, derive, detail::own_ecdh_workspace)
}  // namespace tinylimb::ecdh
