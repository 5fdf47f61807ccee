// Points and scalars to and from bytes, as SEC 1 (version 2) writes them, and into and out of records.
// Reading validates.
#pragma once

#include "multiply.hpp"
#include "square_root.hpp"

namespace tinylimb {
namespace detail {

enum point_prefix : uint8_t { prefix_compressed = 2, prefix_uncompressed = 4, prefix_hybrid = 6 };

// Enters a number into the field. Returns whether it was below p, made public.
template <class Group, class Limb>
TINYLIMB_ONE_COPY bool enter_coordinate(const Group& group, Limb* x) {
  const bool in_range = reveal(less_mask<typename Group::port>(x, group.field.value, group.size()));
  group.field.enter(x);
  return in_range;
}

template <class Group, class Limb>
TINYLIMB_ONE_COPY bool decode_coordinate(const Group& group, Limb* r, const uint8_t* in) {
  load_big_endian<typename Group::port>(r, group.size(), in, group.curve.field_bytes);
  return enter_coordinate(group, r);
}

template <class Group, class Limb>
bool is_odd_element(const Group& group, const Limb* x) {
  Limb* const plain = group.field.temporary(1);
  group.field.copy(plain, x);
  group.field.leave(plain);
  return (plain[0] & 1U) != 0;
}

template <class Preset>
struct subgroup_slots {
  TINYLIMB_SLOTS(subgroup_slots, limb_of<Preset>, (n, m), (half, m),  // of the order, rounded down
                 (product, 3 * n));                                   // the order times the point
};

// Whether n·p is the identity, for an affine p on the curve: step 4 of 3.2.2.1.
template <class Group, class Limb>
TINYLIMB_INLINE bool has_order_n(const Group& group, const Limb* p) {
  const typename Group::frame frame(group.memory);
  const subgroup_slots<typename Group::preset> at(group, group.size(), group.scalar_size());
  Group::port::copy(at.half, group.order(), group.scalar_size());
  halve(at.half, group.scalar_size(), Limb(0));
  multiply_odd(group, at.product, p, at.half, group.curve.order_bits(), 1, 0);
  return group.identity_mask(at.product) != 0;
}

template <class Group, class Limb>
bool is_in_subgroup(const Group& group, const Limb* p) {
  if (group.cofactor() == 1) return true;
  return has_order_n(group, p);
}

// For a caller of decode_point.
template <class Preset>
struct decoding_slots {
  TINYLIMB_SLOTS(decoding_slots, limb_of<Preset>, (n), (point, 2 * n));  // affine
  static constexpr size_t inner(ec_sizes s) {
    return larger(root_slots<limb_of<Preset>>::limbs(s.n), subgroup_slots<Preset>::limbs(s.n, s.m));
  }
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n) + inner(s); }
};

// p = the affine point of order n that public bytes encode: 2.3.4, with X9.62's hybrid form as well, and then
// the validation of 3.2.2.1.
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
    group.right_side(y, p);                             // α
    square_root_vartime(group.field, y, group.memory);  // β; if α has no root, the point is off the curve
    if (is_odd_element(group, y) != wants_odd) group.negate(p);
  } else {
    valid = valid && decode_coordinate(group, y, in + short_size);
  }
  valid = valid && (!has_parity || is_odd_element(group, y) == wants_odd) && group.contains(p) &&
          is_in_subgroup(group, p);
  return group.verdict(valid, status::invalid_point);
}

// 2.3.3, for an affine p of plain numbers.
template <class Group, class Limb>
void encode_compressed(const Group& group, uint8_t* out, Limb* p) {
  out[0] = uint8_t(prefix_compressed | (p[group.size()] & 1U));
  save_big_endian(out + 1, group.curve.field_bytes, p, group.size());
}

template <class Group, class Limb>
TINYLIMB_ONE_COPY void store_coordinate(const Group& group, uint8_t* out, const Limb* x) {
  save_stored(out, x, group.size());
}

// Writes an affine point as a record has it: x, then y. `out` starts as zeros. Destroys p.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status store_point(const Group& group, uint8_t* out, Limb* p) {
  TINYLIMB_TRY(group.leave(p, 2));
  store_coordinate(group, out, p);
  store_coordinate(group, out + group.curve.record_width(), p + group.size());
  return status::ok;
}

// The reverse. Returns whether the point is on the curve.
template <class Group, class Limb>
bool fetch_point(const Group& group, Limb* p, byte_source from) {
  bool in_range = true;
  for (uint8_t i = 0; i < 2; ++i, from = from + group.curve.record_width()) {
    Limb* const coordinate = i == 0 ? p : p + group.size();
    load_stored(coordinate, group.size(), from);
    in_range &= enter_coordinate(group, coordinate);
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
TINYLIMB_ONE_COPY bool is_valid_scalar(const Group& group, const Limb* k) {
  using port = typename Group::port;
  const size_t n = group.scalar_size();
  return reveal(less_mask<port>(k, group.order(), n) & ~zero_mask<port>(k, n));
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
