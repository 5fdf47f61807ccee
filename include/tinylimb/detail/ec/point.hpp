// The public type of a point of order n or the identity, and its calls. A result may be one of the inputs.
#pragma once

#include "binary/curve.hpp"
#include "call.hpp"
#include "point_operations.hpp"

namespace tinylimb {
namespace ec {

template <class Curve, class Preset = fast>
using workspace =
    typename detail::ec_workspace<Curve, Preset, detail::point_sum_slots, detail::point_product_slots>::type;

// Whether the parameters make a curve: ok, or invalid_curve. The first call on your own curve does this
// anyway.
template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status check_curve(detail::workspace<Preset, Limbs>& scratch) {
  const detail::ec_call<Curve, Preset, detail::point_sum_slots> call(scratch);
  return detail::curve_guard<Curve>::explain(call.memory.watch.outcome());
}

// Calls refuse a point until it is given a value.
template <class Curve>
class point {
  static_assert(!detail::is_binary_curve<Curve>::value,
                "a binary curve serves for ECDH only, and has no ec::point");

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
    return a.inside_[0] != 0 && reveal(detail::equal_bytes_mask(a.inside_, b.inside_, sizeof a.inside_));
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
  detail::ec_call<Curve, Preset, detail::decoding_slots> call(scratch);
  call.outcome = detail::ec_load_point(call.group, detail::access::inside(result), bytes, size);
  return call.finish(result);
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
  detail::ec_call<Curve, Preset, detail::point_sum_slots> call(scratch);
  call.outcome = detail::ec_add(call.group, access::inside(sum), access::inside(a), access::inside(b), false);
  return call.finish(sum);
}

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status subtract(point<Curve>& difference, const point<Curve>& a, const point<Curve>& b,
                                    detail::workspace<Preset, Limbs>& scratch) {
  using detail::access;
  detail::ec_call<Curve, Preset, detail::point_sum_slots> call(scratch);
  call.outcome =
      detail::ec_add(call.group, access::inside(difference), access::inside(a), access::inside(b), true);
  return call.finish(difference);
}

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status negate(point<Curve>& opposite, const point<Curve>& p,
                                  detail::workspace<Preset, Limbs>& scratch) {
  using detail::access;
  detail::ec_call<Curve, Preset, detail::point_sum_slots> call(scratch);
  call.outcome = detail::ec_add(call.group, access::inside(opposite), nullptr, access::inside(p), true);
  return call.finish(opposite);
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
  detail::ec_call<Curve, Preset, detail::point_product_slots> call(scratch);
  call.outcome = detail::ec_multiply<Policy>(call.group, access::inside(product), access::inside(p), k, size);
  return call.finish(product);
}

}  // namespace ec
}  // namespace tinylimb
