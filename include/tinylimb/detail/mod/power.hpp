// Schedules for x = x^e in any group that has: port, limb, watch, element_limbs(), square(x), multiply(x, y).
// Each is constant time in x, and in e too unless it is named _vartime. `bits` ≥ 1 is public. After a
// cancellation x is meaningless, and the caller must look at watch.outcome(). HAC is the Handbook of Applied
// Cryptography, by Menezes, van Oorschot and Vanstone.
#pragma once

#include "../core/workspace.hpp"
#include "../mp/table.hpp"

namespace tinylimb {
namespace detail {

// ---- Fixed window (k-ary): HAC 14.82.

template <class Port>
constexpr size_t fixed_window_limbs(size_t element_limbs, unsigned window) {
  return (element_limbs << window) + select_buffer_limbs<Port>(element_limbs);
}

// Past this width, filling and reading the table costs more than it saves.
template <class Port>
constexpr unsigned best_fixed_window(size_t bits) {
  return bits <= 8                        ? 1
         : bits <= 24                     ? 2
         : bits <= 96                     ? 3
         : bits <= 320                    ? 4
         : Port::has_cache || bits <= 960 ? 5
                                          : 6;
}

// `table` has fixed_window_limbs, and starts with the identity.
template <class Group, class Limb>
void power_fixed_window(const Group& group, Limb* x, const Limb* e, size_t bits, unsigned window,
                        Limb* table) {
  using port = typename Group::port;
  const size_t n = group.element_limbs();
  const size_t count = size_t(1) << window;
  TINYLIMB_ASSERT(bits != 0 && window != 0 && window <= 8);

  port::copy(table + n, x, n);  // entry i is x^i
  Limb* entry = past(table, 2 * n);
  const Limb* root = table + n;
  for (size_t i = 2; i < count; i += 2, entry += 2 * n, root += n) {
    port::copy(entry, root, n);
    group.square(entry);
    port::copy(entry + n, entry, n);
    group.multiply(entry + n, x);
  }

  Limb* const buffer = entry;
  size_t position = 0;
  while (position + window < bits) position += window;
  port::copy(x, select_entry<port>(buffer, table, n, count, gather_bits(e, bits, position, window)), n);
  while (position != 0 && !group.watch.cancelled()) {
    position -= window;
    for (unsigned i = 0; i < window; ++i) group.square(x);
    group.multiply(x, select_entry<port>(buffer, table, n, count, gather_bits(e, bits, position, window)));
  }
}

// ---- For public exponents, whose bit `bits` − 1 is set.

// HAC 14.79. `base` is x again, in the form that the group's multiply takes.
template <class Group, class Limb>
void power_binary_vartime(const Group& group, Limb* x, const Limb* base, const Limb* e, size_t bits) {
  while (--bits != 0 && !group.watch.cancelled()) {
    group.square(x);
    if (bit_at(e, bits - 1) != 0) group.multiply(x, base);
  }
}

constexpr size_t sliding_window_limbs(size_t element_limbs, unsigned window) {
  return element_limbs << (window - 1);
}

constexpr unsigned best_sliding_window(size_t bits) {
  return bits <= 24 ? 1 : bits <= 80 ? 3 : bits <= 240 ? 4 : bits <= 672 ? 5 : 6;
}

// HAC 14.85. `table` has sliding_window_limbs, for the odd powers.
template <class Group, class Limb>
void power_sliding_window_vartime(const Group& group, Limb* x, const Limb* e, size_t bits, unsigned window,
                                  Limb* table) {
  using port = typename Group::port;
  const size_t n = group.element_limbs();
  TINYLIMB_ASSERT(window != 0 && bits != 0 && bit_at(e, bits - 1) != 0);

  port::copy(table, x, n);
  if (window > 1) group.square(x);
  for (Limb* entry = table + n; entry != table + sliding_window_limbs(n, window); entry += n) {
    port::copy(entry, entry - n, n);
    group.multiply(entry, x);
  }

  for (size_t top = bits; top != 0 && !group.watch.cancelled();) {
    if (bit_at(e, top - 1) == 0) {
      group.square(x);
      --top;
      continue;
    }
    size_t low = top > window ? top - window : 0;
    while (bit_at(e, low) == 0) ++low;
    const Limb* entry = table + gather_bits(e, top, low, window) / 2 * length(n);
    if (top == bits) {
      port::copy(x, entry, n);
    } else {
      for (size_t i = low; i < top; ++i) group.square(x);
      group.multiply(x, entry);
    }
    top = low;
  }
}

}  // namespace detail
}  // namespace tinylimb
