// Diffie-Hellman on a curve (SEC 1, 3.3).
#pragma once

#include "../ec/key_record.hpp"

namespace tinylimb {
namespace detail {

// secret[0..field_bytes) = the x of d·Q, or of h·d·Q. Writes nothing if it fails.
template <class Group>
TINYLIMB_MUST_CHECK status ecdh_derive(const Group& group, uint8_t* secret, byte_source own, byte_source peer,
                                       bool times_cofactor) {
  using port = typename Group::port;
  using limb = typename Group::limb;
  const typename Group::frame frame(group.memory);
  limb *const d = group.take_scalar(), *const shared = group.take_jacobian(), *const q = group.take_affine();
  ec_record key;
  TINYLIMB_TRY(key.open(group.curve, own));
  TINYLIMB_TRY(fetch_key_scalar(group, d, key));
  TINYLIMB_TRY(key.open(group.curve, peer));
  TINYLIMB_TRY(fetch_key_point(group, q, key));
  if (times_cofactor && group.cofactor() != 1) {  // Q has order n, so h·d may be taken mod n
    port::copy(shared, d, group.scalar_size());
    for (uint8_t i = 1; i < group.cofactor(); ++i)
      add_mod<port>(d, d, shared, group.order(), group.scalar_size());
  }
  multiply_point(group, shared, q, odd_scalar<limb>(group, d));
  TINYLIMB_TRY(group.make_affine(shared));
  TINYLIMB_TRY(group.leave(shared, 1));
  save_big_endian(secret, group.curve.field_bytes, shared, group.size());
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
