// The fixed-base comb of Lim and Lee (CRYPTO 1994): a power of a known base from a table, with few squarings.
#pragma once

#include "../mp/limbs.hpp"

namespace tinylimb {
namespace detail {

// The exponent is cut into teeth·blocks runs of `columns` bits. Entry i of block b is the product, over the
// set bits t of i, of base^(2^((b·teeth + t)·columns)).
struct comb_geometry {
  uint8_t teeth;  // 1 to 12
  uint8_t blocks;
  uint16_t columns;

  size_t block_entries() const { return size_t(1) << teeth; }
  size_t entries() const { return static_cast<size_t>(blocks) << teeth; }
  size_t exponent_bits() const { return columns * length(teeth) * length(blocks); }
};

// Walks a comb in constant time. The visitor has:
//   bool next_column()          squares its value; false stops the walk
//   void absorb(block, index)   multiplies by that entry, where the index is secret
// The first call is absorb, so a visitor can start from that entry in place of the identity.
template <class Visitor, class Limb>
void walk_comb(Visitor& visitor, comb_geometry comb, const Limb* e, size_t bits) {
  TINYLIMB_ASSERT(comb.teeth <= 12 && bits <= comb.exponent_bits());
  const size_t block_bits = comb.columns * length(comb.teeth);
  for (size_t column = comb.columns; column-- != 0;) {
    size_t first = column;
    for (size_t block = 0; block < comb.blocks; ++block, first += block_bits) {
      visitor.absorb(block, gather_bits(e, bits, first, comb.teeth, comb.columns));
    }
    if (column != 0 && !visitor.next_column()) return;
  }
}

// Fills comb.entries() elements of `table` from the base x, which it destroys.
template <class Group, class Limb>
void build_comb(const Group& group, Limb* table, comb_geometry comb, Limb* x, const Limb* identity) {
  using port = typename Group::port;
  const size_t n = group.element_limbs();
  for (size_t block = 0; block < comb.blocks; ++block, table += n << comb.teeth) {
    port::copy(table, identity, n);
    for (size_t filled = n; filled < n << comb.teeth; filled *= 2) {
      port::copy(table + filled, table, filled);
      for (size_t at = filled; at < 2 * filled; at += n) group.multiply(table + at, x);
      for (size_t i = 0; i < comb.columns; ++i) group.square(x);
    }
  }
}

}  // namespace detail
}  // namespace tinylimb
