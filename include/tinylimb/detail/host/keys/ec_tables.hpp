// Choosing the tables of a curve key's record, and appending them: docs/formats/ec.md.
#pragma once

#include <cstring>
#include <map>
#include <optional>

#include "../../../host/curves.hpp"
#include "../memory.hpp"
#include "../point_tables.hpp"

namespace tinylimb::detail {

struct table_wishes {
  size_t bytes;
  bool with_key_tables;  // for each point and for values, beside the generator's
  unsigned value_bits = 32;
  uint8_t most_teeth = 7;     // a port with a cache reads a whole block for each entry
  bool counts_scans = false;  // that reading, as it costs on a chip
};

namespace table_plan {

// Costs, in field products.
constexpr size_t doubling = 8, addition = 11, care = 3, jacobian_addition = 19;
constexpr size_t entries_scanned_in_a_product = 8;

// A table of so many entries, and what a product from it costs.
template <class Shape>
struct option {
  size_t entries, cost;
  Shape shape;
};

// Keeps those that are quicker than every smaller one.
template <class Shape>
std::vector<option<Shape>> worthwhile(const std::vector<option<Shape>>& all) {
  std::multimap<std::pair<size_t, size_t>, option<Shape>> by_size;
  for (const auto& each : all) by_size.emplace(std::pair(each.entries, each.cost), each);
  std::vector<option<Shape>> kept;
  for (const auto& [order, each] : by_size) {
    if (kept.empty() || each.cost < kept.back().cost) kept.push_back(each);
  }
  return kept;
}

inline std::vector<option<table_directory::comb_size>> combs(const curve_header& curve,
                                                             const table_wishes& wishes) {
  std::vector<option<table_directory::comb_size>> all;
  for (uint8_t teeth = 2; teeth <= wishes.most_teeth; ++teeth) {
    for (size_t rows = teeth; rows < smaller(256, curve.order_bits()); ++rows) {
      const comb_shape shape(curve, teeth, rows);
      const size_t blocks = shape.geometry.blocks, columns = shape.geometry.columns;
      const size_t cost = (doubling + addition * blocks) * columns +
                          care * blocks * smaller(shape.careful_columns(curve), columns);
      const size_t scans = wishes.counts_scans ? shape.entries() * columns / entries_scanned_in_a_product : 0;
      all.push_back({shape.entries(), cost + scans, {teeth, uint8_t(rows)}});
    }
  }
  return worthwhile(all);
}

inline std::vector<option<comb_geometry>> value_combs(size_t bits) {
  std::vector<option<comb_geometry>> all;
  for (uint8_t teeth = 1; teeth <= 6; ++teeth) {
    for (uint8_t blocks = 1; size_t(teeth) * (blocks - 1U) < bits; ++blocks) {
      const size_t rows = size_t(teeth) * blocks, columns = (bits + rows - 1) / rows;
      const size_t cost =
          columns == 1 ? addition * blocks
                       : (doubling + (addition + care) * blocks) * columns - doubling + jacobian_addition;
      all.push_back({blocks * value_comb::block_entries(teeth), cost, {teeth, blocks, uint16_t(columns)}});
    }
  }
  return worthwhile(all);
}

// The tables that make a product with the generator, and an encryption under each of `keys` points, quickest.
inline std::optional<option<table_directory>> best(const curve_header& curve, size_t room, size_t keys,
                                                   const table_wishes& wishes) {
  const auto for_points = combs(curve, wishes);
  const auto for_keys = keys != 0 ? for_points : decltype(for_points)(1);
  const auto for_values = keys != 0 ? value_combs(wishes.value_bits) : std::vector<option<comb_geometry>>(1);
  std::optional<option<table_directory>> found;
  for (const auto& g : for_points) {
    for (const auto& q : for_keys) {
      for (const auto& m : for_values) {
        const size_t entries = g.entries + keys * q.entries + m.entries,
                     cost = g.cost + keys * (q.cost + m.cost);
        if (entries > room || (found && cost >= found->cost)) continue;
        // Every port keeps P-256 in Montgomery's form, with R = 2^256.
        found = {entries,
                 cost,
                 {curve.id == p256::id,
                  {g.shape, q.shape},
                  m.shape.teeth,
                  m.shape.blocks,
                  uint8_t(m.shape.columns)}};
      }
    }
  }
  return found;
}

}  // namespace table_plan

// Writes the tables that `shapes` describes, into zeros.
template <class Group>
[[nodiscard]] status write_tables(const Group& group, uint8_t* out, const table_directory& shapes,
                                  ec_record key, size_t keys) {
  std::vector<typename Group::limb> p(2 * group.size());
  const auto write = [&](auto points) { return write_entries(group, out, points, shapes.is_entered != 0); };
  const auto write_comb = [&](table_directory::comb_size size) {
    return write(comb_points(group, comb_shape(group.curve, size.teeth, size.rows), p.data()));
  };
  group.load_generator(p.data());
  TINYLIMB_TRY(write(
      value_comb_points(group, {shapes.value_teeth, shapes.value_blocks, shapes.value_columns}, p.data())));
  TINYLIMB_TRY(write_comb(shapes.combs[0]));
  for (size_t field = 0; field < keys; ++field) {
    key.select(field);
    TINYLIMB_TRY(fetch_key_point(group, p.data(), key));
    TINYLIMB_TRY(write_comb(shapes.combs[1]));
  }
  return status::ok;
}

// Gives a record that has no tables the best that fit; none, if there is too little room.
[[nodiscard]] inline status append_tables(const host::ec_curve& on, secret_vector<uint8_t>& record,
                                          const table_wishes& wishes) {
  if (on.is_binary()) return status::ok;  // the ladder uses none
  const curve_header curve = header_of(on);
  ec_record key;
  TINYLIMB_TRY(key.open_either(curve, byte_source::ram(record.data())));
  const size_t entry_bytes = 2 * point_entries::coordinate_bytes(curve);
  const size_t keys = wishes.with_key_tables ? key.fields() : 0;
  const auto plan = table_plan::best(curve, wishes.bytes / entry_bytes, keys, wishes);
  if (!plan) return status::ok;
  std::vector<uint8_t> tables(sizeof plan->shape + plan->entries * entry_bytes);
  std::memcpy(tables.data(), &plan->shape, sizeof plan->shape);
  TINYLIMB_TRY(with_group(on, [&](const auto& group) {
    return write_tables(group, &tables[sizeof plan->shape], plan->shape, key, keys);
  }));
  record.insert(record.end(), tables.begin(), tables.end());
  record[offsetof(record_header, extra) + ec_record::tables] = wishes.with_key_tables ? 2 : 1;
  return status::ok;
}

}  // namespace tinylimb::detail
