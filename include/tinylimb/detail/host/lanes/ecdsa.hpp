// Verifying many ECDSA signatures on P-256, on the port's lanes.
#pragma once

#include "../../../host/curves.hpp"
#include "../../ecdsa/signing.hpp"
#include "points.hpp"

namespace tinylimb::detail {

/// A signature of 64 bytes, and the record of a key on P-256.
struct signed_digest {
  byte_source key;
  const uint8_t* digest;
  size_t digest_size;
  const uint8_t* signature;
  bool is_right = false;
};

template <class Group>
class signature_lanes {
  using lanes = point_lanes<Group>;
  using limb = typename Group::limb;
  static constexpr size_t width = lanes::width, n = lanes::n, point_limbs = lanes::point_limbs;

 public:
  explicit signature_lanes(const Group& group) : on_(group), group_(group) {}

  /// The steps of ecdsa_verify, for up to `width` claims.
  void confirm(signed_digest* claims, size_t count) {
    size_t used = 0;
    for (size_t i = 0; i < count; ++i)
      used += read(items_[used], &keys_[used * point_limbs], claims[i]) ? 1U : 0U;
    divide_by_s(used);
    typename lanes::scalars u1, u2;
    for (size_t i = 0; i < used; ++i) {
      u1.emplace_back(group_, items_[i].u1);
      u2.emplace_back(group_, items_[i].u2);
    }
    limb sums[width * point_limbs], seconds[width * point_limbs];
    on_.multiply_generator(sums, u1);
    on_.multiply(seconds, keys_, u2);
    for (size_t i = 0; i < used; ++i) {
      limb* const sum = sums + i * point_limbs;
      group_.add_public(sum, seconds + i * point_limbs);
      items_[i].claim->is_right = group_.identity_mask(sum) == 0 && has_x_vartime(group_, sum, items_[i].r);
    }
  }

 private:
  struct item {
    signed_digest* claim;
    limb r[n], s[n], u1[n], u2[n];
  };

  bool read(item& into, limb* point, signed_digest& claim) const {
    const size_t bytes = group_.curve.order_bytes;
    ec_record key;
    if (claim.digest_size == 0 || key.open(group_.curve, claim.key) != status::ok) return false;
    into.claim = &claim;
    digest_to_scalar(group_, into.u1, claim.digest, claim.digest_size);
    return decode_scalar(group_, into.r, claim.signature, bytes) &&
           decode_scalar(group_, into.s, claim.signature + bytes, bytes) &&
           fetch_key_point(group_, point, key) == status::ok;
  }

  /// u1 = e/s and u2 = r/s, with one inversion for all.
  void divide_by_s(size_t used) {
    const typename Group::frame frame(group_.memory);
    const scalar_field<Group> scalars(group_);
    limb all[n] = {1};
    for (size_t i = 0; i < used; ++i) {
      std::copy_n(all, n, items_[i].u2);  // the product of those before
      scalars.mul(all, all, items_[i].s);
    }
    scalars.make_divisor(all);
    while (used-- != 0) {
      item& each = items_[used];
      scalars.mul(each.u2, each.u2, all);  // the divisor of s
      scalars.mul(all, all, each.s);
      scalars.mul(each.u1, each.u1, each.u2);
      scalars.mul(each.u2, each.r, each.u2);
    }
  }

  lanes on_;
  const Group& group_;
  item items_[width] = {};
  limb keys_[width * point_limbs] = {};
};

/// Whether confirm_in_lanes would do anything for so many.
template <class Group = p256_group>
bool has_signature_lanes([[maybe_unused]] size_t count) {
  if constexpr (may_have_lanes<Group>) return point_lanes<Group>::serve(count);
  return false;
}

/// Sets is_right in claims that it finds right. The rest are for ecdsa_verify to judge.
template <class Group = p256_group>
void confirm_in_lanes([[maybe_unused]] std::vector<signed_digest>& claims) {
  if constexpr (may_have_lanes<Group>) {
    constexpr size_t width = point_lanes<Group>::width;
    if (!has_signature_lanes(claims.size())) return;
    heap_arena memory(ample_ec_limbs);
    const Group group(curve_facts<p256>::locate(), memory);
    signature_lanes<Group> lanes(group);
    for (size_t done = 0; done < claims.size() && has_signature_lanes(claims.size() - done); done += width)
      lanes.confirm(&claims[done], std::min(width, claims.size() - done));
  }
}

}  // namespace tinylimb::detail
