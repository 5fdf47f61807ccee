// The public types of EC-ElGamal under a key with a point for each field.
#pragma once

#include "../ec/call.hpp"
#include "one_nonce.hpp"

namespace tinylimb {
namespace detail {

// It has no `curve`, so no call takes it for a key with one point.
template <class Curve, size_t Fields, bool IsPrivate>
struct multi_key_facts {
  using multi_curve = Curve;
  static constexpr bool is_private = IsPrivate;
  static constexpr size_t fields = Fields;
};

template <class Curve, class Key>
byte_source multi_record_on(const Key& key) {
  static_assert(is_same<Curve, typename key_type_of<Key>::multi_curve>::value, "the key is on another curve");
  return access::record(key);
}

}  // namespace detail

namespace elgamal {

// These two exist only as in_flash<…>, from `tinylimb header`.
template <class Curve, size_t Fields>
struct multi_key : detail::multi_key_facts<Curve, Fields, false> {
  multi_key() = delete;
};

template <class Curve, size_t Fields>
struct private_multi_key : detail::multi_key_facts<Curve, Fields, true> {
  private_multi_key() = delete;
};

// The slow part of one message of up to Fields readings, done ahead. It is as secret as they are.
template <class Curve, size_t Fields>
class multi_blinder {
 public:
  constexpr multi_blinder() : inside_() {}
  multi_blinder(const multi_blinder&) = delete;  // using one twice would reveal differences of readings
  multi_blinder& operator=(const multi_blinder&) = delete;
  ~multi_blinder() { detail::wipe(&inside_, sizeof inside_); }

  bool ready() const { return inside_.is_ready; }

 private:
  friend struct detail::access;
  detail::kept_zeros<detail::curve_facts<Curve>::record_width, Fields> inside_;
};

}  // namespace elgamal

namespace detail {

template <class Curve, class Random>
fresh_blinding multi_blinding_from(Random& random) {
  return {random_source::of(random)};
}

template <class Curve, class BlinderCurve, size_t Fields>
kept_zeros_view multi_blinding_from(elgamal::multi_blinder<BlinderCurve, Fields>& blinder) {
  static_assert(is_same<Curve, BlinderCurve>::value, "the blinder is for another curve");
  return access::inside(blinder);
}

}  // namespace detail
}  // namespace tinylimb
