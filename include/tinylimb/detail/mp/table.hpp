// Reading a table at a secret index: directly on a port with no cache, else by reading all of it.
#pragma once

#include "encoding.hpp"

namespace tinylimb {
namespace detail {

// Limbs of buffer that select_entry needs.
template <class Port>
constexpr size_t select_buffer_limbs(size_t n) {
  return Port::has_cache ? n : 0;
}

// Points to entry `index` of `count` entries of n limbs, or to a copy of it in `buffer`.
template <class Port, class Limb>
const Limb* select_entry(Limb* buffer, const Limb* table, size_t n, size_t count, size_t index) {
  if (!Port::has_cache) return table + index * length(n);
  Port::lookup(buffer, reinterpret_cast<const uint8_t*>(table), n, count, index);
  return buffer;
}

// r = entry `index` of a table in a record.
template <class Port, class Limb>
void load_entry(Limb* r, byte_source table, size_t n, size_t count, size_t index) {
  if (Port::has_cache) {
    Port::lookup_stored(r, table, n, count, index);
    fix_byte_order(r, n);
  } else {
    load_stored(r, n, table.entry(index, n * sizeof(Limb)));
  }
}

}  // namespace detail
}  // namespace tinylimb
