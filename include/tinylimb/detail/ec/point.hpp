// Arithmetic on the points of order n and the identity. A result may be one of the inputs.
#pragma once

#include "call.hpp"
#include "multiply_vartime.hpp"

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

// sum = a ± b, where a null `a` is the identity.
template <class Group>
TINYLIMB_MUST_CHECK status ec_add(const Group& group, uint8_t* sum, const uint8_t* a, const uint8_t* b,
                                  bool minus) {
  const typename Group::frame frame(group.memory);
  typename Group::limb *const p = group.take_jacobian(), *const q = group.take_jacobian();
  group.set_identity(p);
  if (a != nullptr) TINYLIMB_TRY(fetch_any_point(group, p, a));
  TINYLIMB_TRY(fetch_any_point(group, q, b));
  if (minus) group.negate(q);
  group.add_public(p, q);
  return store_any_point(group, sum, p);
}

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
  using limb = typename Group::limb;
  const typename Group::frame frame(group.memory);
  limb *const k = group.take_scalar(), *const p = group.take_jacobian(), *const r = group.take_jacobian();
  TINYLIMB_TRY(fetch_any_point(group, p, point));
  const limb fits = load_big_endian<port>(k, group.scalar_size(), scalar, size);
  if (!reveal(limb(fits & less_mask<port>(k, group.order(), group.scalar_size()))))
    return status::out_of_range;
  group.set_identity(r);
  if (point_state(point[0]) == point_state::finite) Policy::multiply(group, r, p, k);
  return store_any_point(group, product, r);
}

template <class Curve, class Preset>
constexpr size_t point_held_limbs() {
  return 2 * ec_limbs<Curve, Preset>::scalar + 1 + 6 * ec_limbs<Curve, Preset>::element;
}

template <class Curve, class Preset>
using point_call = ec_call<Curve, Preset, point_held_limbs<Curve, Preset>()>;

}  // namespace detail

namespace ec {

template <class Curve, class Preset = fast>
using workspace = detail::workspace<Preset, detail::ec_limbs<Curve, Preset>::workspace(
                                                detail::point_held_limbs<Curve, Preset>(),
                                                detail::point_held_limbs<Curve, Preset>())>;

// Calls refuse a point until it is given a value.
template <class Curve>
class point {
 public:
  constexpr point() : inside_() {}
  point(const point&) = default;
  point& operator=(const point&) = default;
  ~point() { detail::wipe(inside_, sizeof inside_); }

  void set_identity() { set(detail::point_state::identity); }

  void set_generator() {
    using facts = detail::curve_facts<Curve>;
    set(detail::point_state::finite);
    const detail::byte_source x =
        facts::locate() + detail::curve_header::of(facts::locate()).offset_of(detail::curve_header::gx);
    detail::read_bytes(inside_ + 1, x, facts::field_bytes);
    detail::read_bytes(inside_ + 1 + facts::record_width, x + facts::field_bytes, facts::field_bytes);
  }

  bool is_identity() const { return detail::point_state(inside_[0]) == detail::point_state::identity; }

  // A point with no value equals nothing.
  friend bool operator==(const point& a, const point& b) {
    return a.inside_[0] != 0 &&
           detail::reveal(detail::equal_bytes_mask(a.inside_, b.inside_, sizeof a.inside_));
  }
  friend bool operator!=(const point& a, const point& b) { return !(a == b); }

 private:
  friend struct detail::access;

  void set(detail::point_state state) {
    detail::wipe(inside_, sizeof inside_);
    inside_[0] = uint8_t(state);
  }

  uint8_t inside_[1 + 2 * detail::curve_facts<Curve>::record_width];
};

// From SEC 1 bytes: compressed, uncompressed or hybrid. The identity has no encoding.
template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(point<Curve>& result, const uint8_t* bytes, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  const detail::ec_call<Curve, Preset> call(scratch);
  auto& stored = detail::access::inside(result);
  detail::wipe(stored, sizeof stored);
  detail::limb_of<Preset>* const p = call.group.take_affine();
  TINYLIMB_TRY(detail::decode_point(call.group, p, bytes, size));
  TINYLIMB_TRY(detail::store_point(call.group, stored + 1, p));
  stored[0] = uint8_t(detail::point_state::finite);
  return status::ok;
}

// `size` is a key's compressed_size or uncompressed_size.
template <class Curve>
TINYLIMB_MUST_CHECK status save_point(uint8_t* bytes, size_t size, const point<Curve>& p) {
  const uint8_t* const stored = detail::access::inside(p);
  detail::wipe(bytes, size);
  if (detail::point_state(stored[0]) != detail::point_state::finite) return status::invalid_point;
  return detail::encode_stored_point(bytes, size, detail::byte_source::ram(stored + 1),
                                     detail::curve_header::of(detail::curve_facts<Curve>::locate()));
}

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add(point<Curve>& sum, const point<Curve>& a, const point<Curve>& b,
                               detail::workspace<Preset, Limbs>& scratch) {
  using detail::access;
  const detail::point_call<Curve, Preset> call(scratch);
  return detail::keep_if_ok(
      detail::ec_add(call.group, access::inside(sum), access::inside(a), access::inside(b), false), sum);
}

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status subtract(point<Curve>& difference, const point<Curve>& a, const point<Curve>& b,
                                    detail::workspace<Preset, Limbs>& scratch) {
  using detail::access;
  const detail::point_call<Curve, Preset> call(scratch);
  return detail::keep_if_ok(
      detail::ec_add(call.group, access::inside(difference), access::inside(a), access::inside(b), true),
      difference);
}

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status negate(point<Curve>& opposite, const point<Curve>& p,
                                  detail::workspace<Preset, Limbs>& scratch) {
  using detail::access;
  const detail::point_call<Curve, Preset> call(scratch);
  return detail::keep_if_ok(
      detail::ec_add(call.group, access::inside(opposite), nullptr, access::inside(p), true), opposite);
}

// Policies for multiply, for public scalars only. A width narrows to what the workspace has room for.
struct binary_vartime : detail::recoded<detail::binary_digits, 2> {};
template <unsigned Width = 5>
struct wnaf_vartime : detail::recoded<detail::naf_digits, Width> {};
template <unsigned Width = 5>
struct mof_vartime : detail::recoded<detail::mof_digits, Width> {};

// product = k·p for a big-endian k < n. Constant time, unless a policy is named.
template <class Policy = detail::constant_time_product, class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status multiply(point<Curve>& product, const point<Curve>& p, const uint8_t* k,
                                    size_t size, detail::workspace<Preset, Limbs>& scratch) {
  using detail::access;
  const detail::point_call<Curve, Preset> call(scratch);
  return detail::keep_if_ok(
      detail::ec_multiply<Policy>(call.group, access::inside(product), access::inside(p), k, size), product);
}

}  // namespace ec
}  // namespace tinylimb
