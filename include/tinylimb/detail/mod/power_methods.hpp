// The schedules of power.hpp, and the ladder, as methods for a power_table. A user can name them. Each has:
//
//   narrowest, widest<Port>(bits)             the windows that it may use
//   table_limbs<Port>(n, window)              for elements of n limbs
//   power(group, x, e, bits, window, table)   x = x^e; the table starts with the identity, and is destroyed
//   yields_to_port                            whether the port's own power may stand in for it
#pragma once

#include "power.hpp"

namespace tinylimb {
namespace detail {

// A Width of 0 is the best one for which there is room.
template <unsigned Width>
struct windowed {
  static_assert(Width <= 8, "tinylimb: a window is at most 8 bits wide");
  static constexpr unsigned narrowest = Width != 0 ? Width : 1;
  static constexpr bool yields_to_port = false;
};

template <unsigned Width>
struct fixed_window : windowed<Width> {
  static constexpr bool yields_to_port = Width == 0;

  template <class Port>
  static constexpr unsigned widest(size_t bits) {
    return Width != 0 ? Width : best_fixed_window<Port>(bits);
  }
  template <class Port>
  static constexpr size_t table_limbs(size_t n, unsigned window) {
    return fixed_window_limbs<Port>(n, window);
  }
  template <class Group, class Limb>
  static void power(const Group& group, Limb* x, const Limb* e, size_t bits, unsigned window, Limb* table) {
    power_fixed_window(group, x, e, bits, window, table);
  }
};

template <unsigned Width>
struct sliding_window_vartime : windowed<Width> {
  template <class Port>
  static constexpr unsigned widest(size_t bits) {
    return Width != 0 ? Width : best_sliding_window(bits);
  }
  template <class Port>
  static constexpr size_t table_limbs(size_t n, unsigned window) {
    return sliding_window_limbs(n, window);
  }
  template <class Group, class Limb, class Port = typename Group::port>
  static void power(const Group& group, Limb* x, const Limb* e, size_t bits, unsigned window, Limb* table) {
    bits = bit_length<Port>(e, limbs_for_bits<Port>(bits));
    if (bits == 0) return Port::copy(x, table, group.element_limbs());
    power_sliding_window_vartime(group, x, e, bits, window, table);
  }
};

// These two have a table of one element, as a sliding window of one bit has.
struct binary_vartime : sliding_window_vartime<1> {
  template <class Group, class Limb, class Port = typename Group::port>
  static void power(const Group& group, Limb* x, const Limb* e, size_t bits, unsigned, Limb* one) {
    bits = bit_length<Port>(e, limbs_for_bits<Port>(bits));
    if (bits == 0) return Port::copy(x, one, group.element_limbs());
    Port::copy(one, x, group.element_limbs());
    power_binary_vartime(group, x, static_cast<const Limb*>(one), e, bits);
  }
};

// Montgomery's ladder, in constant time: a product and a square for each bit, on a pair whose ratio is
// always the base.
struct ladder : sliding_window_vartime<1> {
  template <class Group, class Limb, class Port = typename Group::port>
  static void power(const Group& group, Limb* x, const Limb* e, size_t bits, unsigned, Limb* one) {
    const size_t n = group.element_limbs();
    Limb swapped = 1;  // x is the lower of the pair when this is 0
    while (bits-- != 0 && !group.watch.cancelled()) {
      const Limb next = bit_at(e, bits);
      Port::swap_masked(x, one, n, Port::mask_of(Limb(swapped ^ next)));
      swapped = next;
      group.multiply(one, x);
      group.square(x);
    }
    Port::move_masked(x, one, n, Port::mask_of(swapped));
  }
};

}  // namespace detail
}  // namespace tinylimb
