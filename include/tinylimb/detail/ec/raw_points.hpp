// Points as x then y with no prefix, as micro-ecc and secure elements have them: SEC 1's uncompressed form,
// less its first byte.
#pragma once

#include "keys.hpp"
#include "point.hpp"

namespace tinylimb {
namespace detail {

template <class Curve, class Target, class Workspace>
TINYLIMB_MUST_CHECK status load_unprefixed(Target& target, const uint8_t* bytes, size_t size,
                                           Workspace& scratch) {
  uint8_t prefixed[ec::public_key<Curve>::uncompressed_size];
  const bool fits = size == sizeof prefixed - 1;
  prefixed[0] = prefix_uncompressed;
  if (fits) copy_bytes(prefixed + 1, bytes, size);
  return load(target, prefixed, fits ? sizeof prefixed : 0, scratch);  // which refuses a length of 0
}

template <class Curve, class Source>
TINYLIMB_MUST_CHECK status save_unprefixed(uint8_t* bytes, size_t size, const Source& source) {
  uint8_t prefixed[ec::public_key<Curve>::uncompressed_size];
  wipe(bytes, size);
  if (size != sizeof prefixed - 1) return status::invalid_length;
  const status outcome = save_point(prefixed, sizeof prefixed, source);
  if (outcome == status::ok) copy_bytes(bytes, prefixed + 1, size);
  wipe(prefixed, sizeof prefixed);  // a product may be secret
  return outcome;
}

}  // namespace detail

namespace ec {

// In all of these `size` is a key's raw_size. Loading validates, as `load` does.

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load_raw_point(public_key<Curve>& key, const uint8_t* bytes, size_t size,
                                          detail::workspace<Preset, Limbs>& scratch) {
  return detail::load_unprefixed<Curve>(key, bytes, size, scratch);
}

template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load_raw_point(point<Curve>& result, const uint8_t* bytes, size_t size,
                                          detail::workspace<Preset, Limbs>& scratch) {
  return detail::load_unprefixed<Curve>(result, bytes, size, scratch);
}

template <class Key, class Curve = detail::curve_of<Key>>
TINYLIMB_MUST_CHECK status save_raw_point(uint8_t* bytes, size_t size, const Key& key) {
  return detail::save_unprefixed<Curve>(bytes, size, key);
}

template <class Curve>
TINYLIMB_MUST_CHECK status save_raw_point(uint8_t* bytes, size_t size, const point<Curve>& p) {
  return detail::save_unprefixed<Curve>(bytes, size, p);
}

}  // namespace ec
}  // namespace tinylimb
