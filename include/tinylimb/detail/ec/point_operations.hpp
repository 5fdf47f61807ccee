// Arithmetic on stored points, from bytes to bytes. A result may be one of the inputs.
#pragma once

#include "multiply_vartime.hpp"
#include "sec1.hpp"

namespace tinylimb {
namespace detail {

enum class point_state : uint8_t { refused, identity, finite };

// A point's state in one byte, then x and y as a record has them.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status fetch_any_point(const Group& group, Limb* p, const uint8_t* stored) {
  group.set_identity(p);
  if (point_state(stored[0]) == point_state::identity) return status::ok;
  const bool valid =
      point_state(stored[0]) == point_state::finite && fetch_point(group, p, byte_source::ram(stored + 1));
  group.assign(p, p, coordinates::affine);
  return group.verdict(valid, status::invalid_point);
}

// Whether p is the identity becomes public.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status store_any_point(const Group& group, uint8_t* stored, Limb* p) {
  const bool is_identity = reveal(group.identity_mask(p));
  TINYLIMB_TRY(is_identity ? group.memory.watch.outcome() : group.make_affine(p));
  wipe(stored, 1 + 2 * group.curve.record_width());
  if (!is_identity) TINYLIMB_TRY(store_point(group, stored + 1, p));
  stored[0] = uint8_t(is_identity ? point_state::identity : point_state::finite);
  return status::ok;
}

template <class Group>
TINYLIMB_MUST_CHECK status ec_load_point(const Group& group, uint8_t* stored, const uint8_t* in,
                                         size_t size) {
  const typename Group::frame frame(group.memory);
  const decoding_slots<typename Group::preset> at(group, group.size());
  wipe(stored, 1 + 2 * group.curve.record_width());
  TINYLIMB_TRY(decode_point(group, at.point, in, size));
  stored[0] = uint8_t(point_state::finite);
  return store_point(group, stored + 1, at.point);
}

template <class Preset>
struct point_sum_slots {
  TINYLIMB_SLOTS(point_sum_slots, limb_of<Preset>, (n), (p, 3 * n),  // a, then the sum
                 (q, 3 * n));                                        // ±b
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n); }
};

// sum = a ± b, where a null `a` is the identity.
template <class Group>
TINYLIMB_MUST_CHECK status ec_add(const Group& group, uint8_t* sum, const uint8_t* a, const uint8_t* b,
                                  bool minus) {
  const typename Group::frame frame(group.memory);
  const point_sum_slots<typename Group::preset> at(group, group.size());
  group.set_identity(at.p);
  if (a != nullptr) TINYLIMB_TRY(fetch_any_point(group, at.p, a));
  TINYLIMB_TRY(fetch_any_point(group, at.q, b));
  if (minus) group.negate(at.q);
  group.add_public(at.p, at.q);
  return store_any_point(group, sum, at.p);
}

template <class Preset>
struct point_product_slots {
  TINYLIMB_SLOTS(point_product_slots, limb_of<Preset>, (n, m), (k, m), (p, 3 * n),  // the factors
                 (r, 3 * n));                                                       // k·p
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n, s.m) + recoding_slots<Preset>::needs(s); }
};

struct constant_time_product {
  template <class Group, class Limb>
  static void multiply(const Group& group, Limb* r, const Limb* p, Limb* k) {
    multiply_point(group, r, p, odd_scalar<Limb>(group, k));
  }
};

template <class Policy, class Group>
TINYLIMB_MUST_CHECK status ec_multiply(const Group& group, uint8_t* product, const uint8_t* point,
                                       const uint8_t* scalar, size_t size) {
  using port = typename Group::port;
  const size_t m = group.scalar_size();
  const typename Group::frame frame(group.memory);
  const point_product_slots<typename Group::preset> at(group, group.size(), m);
  TINYLIMB_TRY(fetch_any_point(group, at.p, point));
  const auto fits = load_big_endian<port>(at.k, m, scalar, size);
  if (!reveal(fits & less_mask<port>(at.k, group.order(), m))) return status::out_of_range;
  group.set_identity(at.r);
  if (point_state(point[0]) == point_state::finite) Policy::multiply(group, at.r, at.p, at.k);
  return store_any_point(group, product, at.r);
}

}  // namespace detail
}  // namespace tinylimb
