// Making a fast key's hs, and the record that holds its comb table.
#pragma once

#include <algorithm>

#include "../../paillier/keygen.hpp"
#include "../memory.hpp"

namespace tinylimb::detail::paillier {

// The geometry of at most `table_bytes` that encrypts soonest; no teeth if not even two entries fit.
// Costs are in k² limb products. A port with a cache pays for reading the whole block at each step.
inline comb_geometry best_comb(const public_view& key, size_t table_bytes, bool has_cache) {
  const size_t width = key.width, bits = key.exponent_bits(), entries = table_bytes / (2 * width);
  comb_geometry best{0, 0, 0};
  double least = 0;
  for (size_t teeth = 1; teeth <= 12; ++teeth) {
    const double read_cost =
        has_cache ? 3.0 * static_cast<double>(1U << teeth) / static_cast<double>(width) : 0;
    for (size_t blocks = 1; blocks <= std::min<size_t>(entries >> teeth, 255); ++blocks) {
      const size_t columns = (bits + teeth * blocks - 1) / (teeth * blocks);
      const double cost =
          static_cast<double>(columns) * (static_cast<double>(blocks) * (4 + read_cost) + 3.5);
      if (best.teeth != 0 && cost >= least) continue;
      best = {static_cast<uint8_t>(teeth), static_cast<uint8_t>(blocks), static_cast<uint16_t>(columns)};
      least = cost;
    }
  }
  return best;
}

// hs = h^n mod n² with h = −x^(2·w), where w is the product of the `cofactors`, of half a modulus's limbs
// each. raise_to_n takes h in Montgomery form.
[[nodiscard]] inline status make_hs(uint8_t* hs, const public_view& key, random_source random,
                                    std::initializer_list<const native_port::limb*> cofactors = {}) {
  heap_arena memory(ample_limbs<fast>(key.width));
  const loaded_ring<fast> ring(key, memory);
  const size_t k = ring.base.size;
  auto* const x = memory.take(2 * k);
  TINYLIMB_TRY(random_residue(x, ring.base, random));
  ring.base.square(x);
  for (const auto* cofactor : cofactors) {
    const heap_arena::frame frame(memory);
    const power_table<fast> table(k, 4 * key.width, memory);
    set_limb<native_port>(table.one, k, 1);
    ring.scale_digit_by_r(table.one, 1);
    table.raise(ring.base, x, cofactor);
  }
  native_port::sub(x, ring.base.value, x, k);
  raise_to_n(ring, x, memory);
  ring.leave(x);
  TINYLIMB_DECLASSIFY(x, 2 * k * sizeof *x);
  return save_ciphertext(hs, ring, x);
}

// Rewrites each element a + b·n as a and t = b/a mod n, with one inversion for all (Montgomery's trick).
template <class Limb>
[[nodiscard]] status factor_entries(std::vector<Limb>& table, const loaded_ring<fast>& ring,
                                    heap_arena& memory) {
  const wide_modulus<fast>& n = ring.base;
  const size_t k = n.size, count = table.size() / (2 * k);
  std::vector<Limb> products((count + 1) * k);  // of the a's before each, as Montgomery residues
  set_limb<native_port>(products.data(), k, 1);
  for (size_t i = 0; i < count; ++i) n.mul(&products[(i + 1) * k], &products[i * k], &table[2 * i * k]);
  Limb* const inverse = &products[count * k];
  if (invert<native_port>(inverse, inverse, n.value, k, memory) == 0) return status::invalid_key;
  ring.scale_digit_by_r(inverse, 1);
  for (size_t i = count; i-- != 0;) {
    n.multiply(&products[i * k], inverse);
    n.multiply(&table[(2 * i + 1) * k], &products[i * k]);
    n.multiply(inverse, &table[2 * i * k]);
  }
  return status::ok;
}

// The public record of `key` with a table for hs, which has the length of a ciphertext.
[[nodiscard]] inline status make_fast_record(std::vector<uint8_t>& record, const public_view& key,
                                             const uint8_t* hs, comb_geometry comb) {
  if (comb.teeth == 0) return status::invalid_argument;
  heap_arena memory(ample_limbs<fast>(key.width));
  const loaded_ring<fast> ring(key, memory);
  const size_t k = ring.base.size;
  auto* const x = memory.take(4 * k);
  auto* const one = x + 2 * k;
  if (load_ciphertext(x, hs, key.ciphertext_bytes(), ring.base) != status::ok) return status::invalid_key;
  ring.split(x);
  ring.scale_by_r(x, 2, one);
  ring.set_one(one);
  ring.base.sqr(ring.spare, x);
  if (equal_mask<native_port>(ring.spare, one, k) != 0)
    return status::invalid_key;  // hs² = 1 would hide nothing

  std::vector<native_port::limb> table(comb.entries() * 2 * k);
  build_comb(ring, table.data(), comb, x, one);
  TINYLIMB_TRY(factor_entries(table, ring, memory));

  record.resize(public_record_bytes(key.width) + comb.entries() * 2 * key.width);
  record_header header = record_header::make(
      key.is_subgroup ? record_kind::paillier_subgroup : record_kind::paillier_public, key.width);
  header.extra[0] = comb.teeth;
  header.extra[1] = comb.blocks;
  header.set_extra_pair(2, comb.columns);
  header.store(record.data());
  read_bytes(&record[record_header::bytes], key.ring, ring_bytes(key.width));
  uint8_t* out = &record[public_record_bytes(key.width)];
  for (size_t first = 0; first < comb.entries(); first += comb.block_entries()) {
    for (const size_t digit : {size_t{0}, k}) {
      for (size_t i = 0; i < comb.block_entries(); ++i)
        out = save_stored(out, &table[2 * (first + i) * k + digit], k);
    }
  }
  return status::ok;
}

}  // namespace tinylimb::detail::paillier
