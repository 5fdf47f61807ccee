// Diffie-Hellman on a curve (SEC 1, version 2: 3.3.1, and with the cofactor 3.3.2).
#pragma once

#include "../ec/key_record.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
struct ecdh_slots {
  TINYLIMB_SLOTS(ecdh_slots, limb_of<Preset>, (n, m), (d, m),  // our scalar
                 (q, 2 * n),                                   // the peer's point
                 (p, 3 * n));                                  // the shared point
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n, s.m) + s.table; }
};

// secret[0..field_bytes) = the x of d·Q, or of h·d·Q. Writes nothing if it fails.
template <class Group>
TINYLIMB_MUST_CHECK status ecdh_derive(const Group& group, uint8_t* secret, byte_source own, byte_source peer,
                                       bool times_cofactor) {
  using port = typename Group::port;
  const size_t m = group.scalar_size();
  const typename Group::frame frame(group.memory);
  const ecdh_slots<typename Group::preset> at(group, group.size(), m);
  ec_view<known_tables::none> key;
  TINYLIMB_TRY(key.open(group.curve, own));
  TINYLIMB_TRY(fetch_key_scalar(group, at.d, key));
  TINYLIMB_TRY(key.open(group.curve, peer));
  TINYLIMB_TRY(fetch_key_point(group, at.q, key));
  if (times_cofactor && group.cofactor() != 1) {  // Q has order n, so h·d may be taken mod n
    port::copy(at.p, at.d, m);                    // p holds d while d grows
    for (uint8_t i = 1; i < group.cofactor(); ++i) add_mod<port>(at.d, at.d, at.p, group.order(), m);
  }
  multiply_point(group, at.p, at.q, odd_scalar<typename Group::limb>(group, at.d));  // step 1
  TINYLIMB_TRY(group.make_affine(at.p));  // step 2: as 0 < d < n, only a fault gives the identity
  TINYLIMB_TRY(group.leave(at.p, 1));
  save_big_endian(secret, group.curve.field_bytes, at.p, group.size());  // step 3
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
