// What every public call on a curve starts with: a checked workspace, and the curve's group on it.
#pragma once

#include "key_record.hpp"

namespace tinylimb {
namespace detail {

// Limbs that the parts of an operation take.
template <class Curve, class Preset>
struct ec_limbs {
  using port = typename Preset::port;
  using group_type = group_for<Preset, typename Curve::prime>;

  static constexpr size_t element = limbs_for_bits<port>(curve_facts<Curve>::field_bits);
  static constexpr size_t scalar = limbs_for_bits<port>(curve_facts<Curve>::order_bits);
  static constexpr size_t group = group_type::arena_limbs(element);

  // A scalar, a point and their product. That is also enough to decode the point.
  static constexpr size_t product = scalar + 5 * element;

  // A workspace for an operation that holds `held` limbs at most, and a window table beside `beside` limbs.
  // It has room for a whole table only.
  static constexpr size_t workspace(size_t held, size_t beside,
                                    unsigned window = best_point_window(curve_facts<Curve>::order_bits)) {
    return window > 1 && with_table(beside, window) > Preset::workspace_budget_bytes / sizeof(limb_of<Preset>)
               ? workspace(held, beside, window - 1)
               : larger(group + held, with_table(beside, window));
  }

 private:
  static constexpr size_t with_table(size_t beside, unsigned window) {
    return group + beside + point_window_limbs<port>(3 * element, window);
  }
};

// `Held` is the most limbs that the operation takes beyond the group.
template <class Curve, class Preset, size_t Held = ec_limbs<Curve, Preset>::product>
class ec_call {
 public:
  template <size_t Limbs>
  explicit ec_call(workspace<Preset, Limbs>& scratch)
      : memory_(scratch), group(curve_facts<Curve>::locate(), memory_) {
    static_assert(Limbs >= ec_limbs<Curve, Preset>::group + Held,
                  "the workspace is too small: use this scheme's workspace for this curve");
  }

 private:
  arena_of<Preset> memory_;

 public:
  const group_for<Preset, typename Curve::prime> group;
};

// The curve of a key, in RAM or in flash.
template <class Key>
using curve_of = typename Key::key_type::curve;

template <class Curve, class Key>
byte_source record_on(const Key& key) {
  static_assert(is_same<Curve, typename key_type_of<Key>::curve>::value, "the key is on another curve");
  return access::record(key);
}

template <class Curve, class Key>
byte_source private_record_on(const Key& key) {
  static_assert(Key::key_type::is_private, "this needs a private key");
  return record_on<Curve>(key);
}

}  // namespace detail
}  // namespace tinylimb
