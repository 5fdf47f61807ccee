// Reading a point from a table in a key's record, in constant time.
#pragma once

#include "group.hpp"

namespace tinylimb {
namespace detail {

// For a product with the generator or a key's point, with a comb or without.
template <class Preset>
struct base_slots {
  TINYLIMB_SLOTS(base_slots, limb_of<Preset>, (n), (base, 2 * n));  // that point, or an entry of its table
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n) + s.table; }
};

// Affine points in a row: x then y, little-endian.
struct point_entries {
  byte_source start;
  bool is_entered;  // whether they are in Montgomery's form already

  // Entries are whole 64-bit words.
  static size_t coordinate_bytes(const curve_header& curve) { return (curve.field_bytes + 3U) & ~3U; }

  TINYLIMB_ONE_COPY void skip(const curve_header& curve, size_t count) {
    start = start.entry(count, 2 * coordinate_bytes(curve));
  }
};

// p = entry `index`, which is secret, of the first `count`. Overwrites the field's temporaries.
template <class Group, class Limb>
TINYLIMB_ONE_COPY void load_point_entry(const Group& group, Limb* p, point_entries table, size_t count,
                                        size_t index) {
  using port = typename Group::port;
  const size_t width = point_entries::coordinate_bytes(group.curve);
  if (port::has_cache && table.is_entered &&
      width == sizeof(Limb) * group.size()) {  // it is ready as it lies
    port::lookup_stored(p, table.start, 2 * group.size(), count, index);
    return fix_byte_order(p, 2 * group.size());
  }
  if (port::has_cache) {
    Limb* const buffer = group.field.temporary(0);
    TINYLIMB_ASSERT(2 * width <= Group::field_type::temporaries * (sizeof(Limb) * group.size()));
    port::lookup_stored(buffer, table.start, 2 * width / sizeof(Limb), count, index);
    table.start = byte_source::ram(buffer);
  } else {
    table.skip(group.curve, index);
  }
  for (uint8_t i = 0; i < 2; ++i, p = past(p, group.size()), table.start = table.start + width) {
    load_unpadded(p, group.size(), table.start, group.curve.field_bytes);
    if (!table.is_entered) group.field.enter(p);
  }
}

}  // namespace detail
}  // namespace tinylimb
