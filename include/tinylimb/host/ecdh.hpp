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
  return detail::fill_with_key(
      secret, key, [](const ec_curve& curve) { return curve.field_bytes(); },
      [&](const auto& group, detail::byte_source record, uint8_t* out) {
        if (peer.curve() != key.curve())
          return peer.curve() == nullptr ? status::invalid_key : status::wrong_key;
        return detail::ecdh_derive(group, out, record, detail::access::inside(peer).source(),
                                   how == mode::cofactor);
      });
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
