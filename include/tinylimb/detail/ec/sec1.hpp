// Points and scalars to and from bytes, as SEC 1 writes them, and into and out of records. Reading validates.
#pragma once

#include "multiply.hpp"

namespace tinylimb {
namespace detail {

enum point_prefix : uint8_t { prefix_compressed = 2, prefix_uncompressed = 4, prefix_hybrid = 6 };

// Returns whether the bytes are a number below p.
template <class Group, class Limb>
bool decode_coordinate(const Group& group, Limb* r, const uint8_t* in) {
  using port = typename Group::port;
  load_big_endian<port>(r, group.size(), in, group.curve.field_bytes);
  if (less_mask<port>(r, group.field.value, group.size()) == 0) return false;
  group.field.enter(r);
  return true;
}

template <class Group, class Limb>
bool is_odd_element(const Group& group, const Limb* x) {
  Limb* const plain = group.field.temporary(1);
  group.field.copy(plain, x);
  group.field.leave(plain);
  return (plain[0] & 1U) != 0;
}

// Whether n·p is the identity, for an affine p on the curve.
template <class Group, class Limb>
bool is_in_subgroup(const Group& group, const Limb* p) {
  if (group.cofactor() == 1) return true;
  const typename Group::frame frame(group.memory);
  Limb* const order = group.take_scalar();
  Limb* const product = group.take_jacobian();
  Group::port::copy(order, group.order(), group.scalar_size());
  halve(order, group.scalar_size(), Limb(0));
  multiply_odd(group, product, p, order, group.curve.order_bits(), 1, 0);
  return group.identity_mask(product) != 0;
}

// p = the affine point of order n that public bytes encode, in any of the three forms.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status decode_point(const Group& group, Limb* p, const uint8_t* in, size_t size) {
  const size_t short_size = group.curve.compressed_bytes();
  const bool is_compressed = size == short_size;
  if (!is_compressed && size != 2 * short_size - 1) return status::invalid_length;
  const bool has_parity = (in[0] & ~1U) == (is_compressed ? prefix_compressed : prefix_hybrid);
  const bool wants_odd = (in[0] & 1U) != 0;
  Limb* const y = p + group.size();

  bool valid =
      (has_parity || (!is_compressed && in[0] == prefix_uncompressed)) && decode_coordinate(group, p, in + 1);
  if (valid && is_compressed) {
    group.right_side(y, p);
    group.field.square_root_vartime(y, group.memory);
    if (is_odd_element(group, y) != wants_odd) group.negate(p);
  } else {
    valid = valid && decode_coordinate(group, y, in + short_size);
  }
  valid = valid && (!has_parity || is_odd_element(group, y) == wants_odd) && group.contains(p) &&
          is_in_subgroup(group, p);
  return group.verdict(valid, status::invalid_point);
}

// For an affine p of plain numbers.
template <class Group, class Limb>
void encode_compressed(const Group& group, uint8_t* out, Limb* p) {
  out[0] = uint8_t(prefix_compressed | (p[group.size()] & 1U));
  save_big_endian(out + 1, group.curve.field_bytes, p, group.size());
}

// Writes an affine point as a record has it: x, then y. `out` starts as zeros. Destroys p.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status store_point(const Group& group, uint8_t* out, Limb* p) {
  TINYLIMB_TRY(group.leave(p, 2));
  save_stored(out, p, group.size());
  save_stored(out + group.curve.record_width(), p + group.size(), group.size());
  return status::ok;
}

// The reverse. Returns whether the point is on the curve.
template <class Group, class Limb>
bool fetch_point(const Group& group, Limb* p, byte_source from) {
  bool in_range = true;
  for (uint8_t i = 0; i < 2; ++i, from = from + group.curve.record_width()) {
    Limb* const coordinate = i == 0 ? p : p + group.size();
    load_stored(coordinate, group.size(), from);
    in_range &= reveal(less_mask<typename Group::port>(coordinate, group.field.value, group.size()));
    group.field.enter(coordinate);
  }
  return in_range && group.contains(p);
}

// Encodes a stored point: compressed or not, as `size` says.
TINYLIMB_MUST_CHECK inline status encode_stored_point(uint8_t* out, size_t size, byte_source point,
                                                      const curve_header& curve) {
  const size_t field_bytes = curve.field_bytes, width = curve.record_width();
  const bool is_compressed = size == 1 + field_bytes;
  if (!is_compressed && size != 1 + 2 * field_bytes) return status::invalid_length;
  out[0] = is_compressed ? uint8_t(prefix_compressed | (read_byte(point + width) & 1U))
                         : uint8_t(prefix_uncompressed);
  TINYLIMB_TRY(stored_to_big_endian(out + 1, field_bytes, point, field_bytes));
  return is_compressed ? status::ok
                       : stored_to_big_endian(out + 1 + field_bytes, field_bytes, point + width, field_bytes);
}

// Whether 0 < k < n, made public.
template <class Group, class Limb>
bool is_valid_scalar(const Group& group, const Limb* k) {
  using port = typename Group::port;
  const size_t n = group.scalar_size();
  return reveal(
      Limb(less_mask<port>(k, static_cast<const Limb*>(group.order()), n) & ~zero_mask<port>(k, n)));
}

// Returns whether the big-endian bytes, of any length, are a number with 0 < k < n.
template <class Group, class Limb>
bool decode_scalar(const Group& group, Limb* k, const uint8_t* in, size_t size) {
  return reveal(load_big_endian<typename Group::port>(k, group.scalar_size(), in, size)) &&
         is_valid_scalar(group, k);
}

// Uniform in 0 < k < n. Each try succeeds more often than not.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status random_scalar(const Group& group, Limb* k, random_source random) {
  for (uint8_t tries = 0; tries < 128; ++tries) {
    group.memory.watch.tick();
    TINYLIMB_TRY(random_bits<typename Group::port>(k, group.scalar_size(), group.curve.order_bits(), random));
    if (is_valid_scalar(group, k)) return status::ok;
  }
  return status::random_failed;
}

}  // namespace detail
}  // namespace tinylimb
