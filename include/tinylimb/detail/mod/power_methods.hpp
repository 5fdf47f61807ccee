// The schedules of power.hpp, and the ladder, as policies that a user can name.
//
//   needed_limbs<Port>(n), wanted_limbs<Port>(n, bits)   arena beyond `one`: the least, and the most of use
//   power(group, x, one, e, bits, memory)                x = x^e; `one` is the identity, and is destroyed
#pragma once

#include "power.hpp"

namespace tinylimb {
namespace detail {

// A table of 2^width elements whose length overflows size_t counts as more than any workspace has.
constexpr size_t unless_overflowed(size_t limbs, size_t n, unsigned width) {
  return n <= ~size_t(0) / 2 >> width ? limbs : ~size_t(0) / 2;
}

// A Width of 0 is the best one for which there is room.
template <unsigned Width>
struct fixed_window {
  static_assert(Width <= 8, "tinylimb: a window is at most 8 bits wide");

  template <class Port>
  static constexpr size_t needed_limbs(size_t n) {
    return unless_overflowed(fixed_window_limbs<Port>(n, Width != 0 ? Width : 1) - n, n, Width);
  }
  template <class Port>
  static constexpr size_t wanted_limbs(size_t n, size_t bits) {
    return fixed_window_limbs<Port>(n, Width != 0 ? Width : best_fixed_window<Port>(bits)) - n;
  }

  // `one` was the last thing taken from the arena, so the table grows from it.
  template <class Group, class Limb, class Port>
  static void power(const Group& group, Limb* x, Limb* one, const Limb* e, size_t bits, arena<Port>& memory) {
    const size_t n = group.element_limbs();
    const unsigned window = Width != 0 ? Width : fixed_window_within<Port>(memory.remaining() + n, n, bits);
    memory.take(fixed_window_limbs<Port>(n, window) - n);
    power_fixed_window(group, x, e, bits, window, one);
  }
};

struct needs_no_table {
  template <class Port>
  static constexpr size_t needed_limbs(size_t) {
    return 0;
  }
  template <class Port>
  static constexpr size_t wanted_limbs(size_t, size_t) {
    return 0;
  }
};

// Montgomery's ladder: a product and a square for each bit, on a pair whose ratio is always the base.
struct ladder : needs_no_table {
  template <class Group, class Limb, class Port>
  static void power(const Group& group, Limb* x, Limb* one, const Limb* e, size_t bits, arena<Port>&) {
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

struct binary_vartime : needs_no_table {
  template <class Group, class Limb, class Port>
  static void power(const Group& group, Limb* x, Limb* one, const Limb* e, size_t bits, arena<Port>&) {
    bits = bit_length<Port>(e, limbs_for_bits<Port>(bits));
    if (bits == 0) return Port::copy(x, one, group.element_limbs());
    Port::copy(one, x, group.element_limbs());
    power_binary_vartime(group, x, static_cast<const Limb*>(one), e, bits);
  }
};

template <unsigned Width>
struct sliding_window_vartime {
  static_assert(Width <= 8, "tinylimb: a window is at most 8 bits wide");

  template <class Port>
  static constexpr size_t needed_limbs(size_t n) {
    return unless_overflowed(sliding_window_limbs(n, Width != 0 ? Width : 1) - n, n,
                             Width != 0 ? Width - 1 : 0);
  }
  template <class Port>
  static constexpr size_t wanted_limbs(size_t n, size_t bits) {
    return sliding_window_limbs(n, Width != 0 ? Width : best_sliding_window(bits)) - n;
  }

  template <class Group, class Limb, class Port>
  static void power(const Group& group, Limb* x, Limb* one, const Limb* e, size_t bits, arena<Port>& memory) {
    const size_t n = group.element_limbs();
    bits = bit_length<Port>(e, limbs_for_bits<Port>(bits));
    if (bits == 0) return Port::copy(x, one, n);
    const unsigned window = Width != 0 ? Width : sliding_window_within(memory.remaining() + n, n, bits);
    memory.take(sliding_window_limbs(n, window) - n);
    power_sliding_window_vartime(group, x, e, bits, window, one);
  }
};

}  // namespace detail
}  // namespace tinylimb
