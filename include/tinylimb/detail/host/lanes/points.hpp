// Points of P-256, many at a time, on the port's p256_batch_kernel. Arguments and results are the group's own
// points, in a row. The lanes' formulas are right only for distinct points; where they were not, Z ends as 0,
// and the group does that item again.
#pragma once

#include "../../ec/key_record.hpp"
#include "../batch.hpp"
#include "../memory.hpp"

namespace tinylimb::detail {

using p256_group = own_group<fast, prime_p256>;

template <class Group>
constexpr bool may_have_lanes = std::is_same_v<Group, p256_group> && Group::port::p256_batch_kernel::present;

template <class Group>
class point_lanes {
 public:
  using lanes = typename Group::port::p256_batch_kernel;
  using limb = typename Group::limb;
  using port = typename Group::port;
  static constexpr size_t width = lanes::items, n = 4, point_limbs = 3 * n;
  static constexpr uint32_t all = (1U << width) - 1;

  struct alignas(64) element {
    operator limb*() { return limbs; }
    operator const limb*() const { return limbs; }
    limb limbs[lanes::limbs];
  };
  using point = std::array<element, 3>;  // X, Y, Z; an affine point has Z = 1

  static bool serve(size_t count) { return lanes::runs_on_this_cpu() && fills_lanes(count, width); }

  explicit point_lanes(const Group& on) : group(on), numbers_(width * point_limbs), spare_(2) {
    limb* const x = numbers_.data();
    group.field.set_one(x);
    lanes::load(one_, x, 0);
    group.field.load(x, group.parameter(curve_header::b), group.curve.field_bytes);
    lanes::load(b_, x, 0);
  }

  /// p = the compressed points at `offset` in each item. Returns the items whose point is valid, and not the
  /// identity. Not constant time.
  uint32_t decompress(point& p, const uint8_t* const* items, size_t count, size_t offset) {
    const typename lanes::guard guard;
    uint32_t valid = 0, odd = 0;
    for (size_t i = 0; i < count; ++i) {
      const uint8_t* const in = items[i] + offset;
      const bool in_range = decode_coordinate(group, &numbers_[i * n], in + 1);
      valid |= uint32_t{in_range && (in[0] & ~1U) == prefix_compressed} << i;
      odd |= (in[0] & 1U) << i;
    }
    element &x = p[0], &y = p[1], &side = p[2], &check = spare_[0][0];
    lanes::load(x, numbers_.data(), n);
    lanes::sqr(side, x);
    lanes::mul(side, side, x);
    for (int i = 0; i < 3; ++i) lanes::sub(side, side, x);
    lanes::add(side, side, b_);                   // x³ − 3x + b
    raise(y, side, {{32, 1}, {96, 1}, {94, 0}});  // to the (p + 1)/4
    lanes::sqr(check, y);
    lanes::sub(check, check, side);
    valid &= lanes::zeros(check);
    lanes::store(numbers_.data(), n, y, true);
    for (size_t i = 0; i < count; ++i) odd ^= uint32_t(numbers_[i * n] & 1U) << i;
    negate(p, odd);
    p[2] = one_;
    return valid;
  }

  /// sum += q, for an affine q. Returns the items that came out wrong.
  uint32_t add(point& sum, const point& q) {
    const typename lanes::guard guard;
    add_affine(sum, q);
    return lanes::zeros(sum[2]);
  }

  static void move(point& r, const point& p, uint32_t chosen) {
    for (size_t i = 0; i < r.size(); ++i) lanes::move_masked(r[i], p[i], chosen);
  }

  /// Each item of r, a row of Jacobian points, from p.
  static void store(limb* r, const point& p) {
    const typename lanes::guard guard;
    for (size_t i = 0; i < p.size(); ++i) lanes::store(r + i * n, point_limbs, p[i], false);
  }

  // ---- Products, in constant time, with a scalar for each item: ec/multiply.hpp and ec/comb.hpp explain.

  using scalars = secret_vector<odd_scalar<limb>>;

  /// r = k·p, from p's table.
  void multiply(limb* r, const point_comb& table, const scalars& k) {
    const typename lanes::guard guard;
    const comb_geometry comb = table.shape.geometry;
    point &sum = spare_[1], entry;
    entry[2] = one_;
    for (size_t column = comb.columns; column-- != 0;) {
      const bool is_first = column + 1 == comb.columns;
      if (!is_first) twice(sum);
      for (size_t block = 0; block < comb.blocks; ++block) {
        const size_t count = size_t{1} << (table.shape.teeth_of(block) - 1);
        point_entries entries = table.entries;
        entries.skip(group.curve, block << (comb.teeth - 1));
        uint32_t negative = 0;
        for (size_t i = 0; i < k.size(); ++i) {
          size_t digits = gather_bits(k[i].half, bits, column + block * comb.teeth * comb.columns, comb.teeth,
                                      comb.columns);
          if (is_first && block + 1 == comb.blocks) digits |= count;
          const size_t index = choose(digits, count, k[i], i, negative);
          load_point_entry(group, &numbers_[i * point_limbs], entries, count, index);
        }
        load(entry, numbers_.data());
        negate(entry, negative);
        is_first&& block == 0 ? void(sum = entry) : add_affine(sum, entry);
      }
    }
    wipe(&entry, sizeof entry);
    store_or_redo(r, sum, k.size(), [&](limb* again, size_t i) { multiply_comb(group, again, table, k[i]); });
  }

  /// r = k·p, for a row of points p of order n, of which only x and y are read.
  void multiply(limb* r, const limb* p, const scalars& k) {
    constexpr size_t window = 4, count = size_t{1} << (window - 1);
    const typename lanes::guard guard;
    std::vector<point> table(count);
    fill_odd_multiples(table, p);
    point &sum = spare_[1], entry;
    entry[2] = one_;
    limb index[width] = {};
    for (size_t position = bits; position != 0;) {
      const bool is_first = position == bits;
      position -= window;
      uint32_t negative = 0;
      for (size_t i = 0; i < k.size(); ++i) {
        const size_t digits = gather_bits(k[i].half, bits, position, window) | (is_first ? count : 0);
        index[i] = choose(digits, count, k[i], i, negative);
      }
      for (size_t i = 0; i < 2; ++i) lanes::select(entry[i], table[0][i], 3 * lanes::limbs, count, index);
      negate(entry, negative);
      for (size_t i = 0; !is_first && i < window; ++i) twice(sum);
      is_first ? void(sum = entry) : add_affine(sum, entry);
    }
    wipe(&entry, sizeof entry);
    wipe(index, sizeof index);
    store_or_redo(r, sum, k.size(),
                  [&](limb* again, size_t i) { multiply_point(group, again, p + i * point_limbs, k[i]); });
  }

  /// r = k·G, from the port's table.
  void multiply_generator(limb* r, const scalars& k) { multiply(r, port_comb(group), k); }

  const Group& group;

 private:
  static constexpr size_t bits = 256;

  /// So many squarings, and then a product with x^(2^ones − 1), where `ones` is 0 or a power of two.
  struct power_step {
    size_t squarings, ones;
  };

  /// r = x to a power that starts with 32 ones.
  static void raise(element& r, const element& x, std::initializer_list<power_step> steps) {
    std::array<element, 6> runs;  // x^(2^ones − 1) for 1, 2, 4… ones
    const auto take = [&](power_step step) {
      for (size_t i = 0; i < step.squarings; ++i) lanes::sqr(r, r);
      if (step.ones != 0) lanes::mul(r, r, runs[static_cast<size_t>(__builtin_ctzll(step.ones))]);
    };
    r = runs[0] = x;
    for (size_t i = 1, ones = 1; i < runs.size(); ++i, ones *= 2) {
      take({ones, ones});
      runs[i] = r;
    }
    for (const power_step step : steps) take(step);
  }

  /// The entry for these signed digits, of which the top one is worth `count`. Adds the item to `negative` if
  /// that entry is to be taken away.
  static size_t choose(size_t digits, size_t count, const odd_scalar<limb>& k, size_t item,
                       uint32_t& negative) {
    const auto is_below = port::mask_if_zero(limb{digits & count});
    negative |= uint32_t(bit_of(is_below ^ k.negated)) << item;
    return (digits ^ limb(is_below)) & (count - 1);
  }

  static void load(point& p, const limb* row) {
    for (size_t i = 0; i < 2; ++i) lanes::load(p[i], row + i * n, point_limbs);
  }

  void twice(point& p) { lanes::points::twice(p[0], spare_[0][0], nullptr); }
  void add_affine(point& p, const point& q) { lanes::points::add_affine(p[0], q[0], spare_[0][0], nullptr); }

  void negate(point& p, uint32_t chosen) {
    element& negated = spare_[0][0];
    lanes::sub(negated, p[1], p[1]);
    lanes::sub(negated, negated, p[1]);
    lanes::move_masked(p[1], negated, chosen);
  }

  /// p, 3p, 5p… made affine with one inversion.
  void fill_odd_multiples(std::vector<point>& table, const limb* p) {
    load(table[0], p);
    table[0][2] = one_;
    std::vector<element> before(table.size(), one_);  // the product of the Zs before each
    point multiple = table[0];
    element all_z = one_, inverse;
    for (size_t i = 1; i < table.size(); ++i) {
      i == 1 ? twice(multiple) : add_affine(multiple, table[0]);
      add_affine(multiple, table[0]);
      table[i] = multiple;
      before[i] = all_z;
      lanes::mul(all_z, all_z, multiple[2]);
    }
    raise(inverse, all_z, {{32, 1}, {128, 32}, {32, 32}, {16, 16}, {8, 8}, {4, 4}, {2, 2}, {2, 1}});  // p − 2
    for (size_t i = table.size(); --i != 0;) {
      auto& [x, y, z] = table[i];
      lanes::mul(before[i], before[i], inverse);  // 1/Z
      lanes::mul(inverse, inverse, z);
      lanes::sqr(z, before[i]);
      lanes::mul(x, x, z);
      lanes::mul(z, z, before[i]);
      lanes::mul(y, y, z);
    }
  }

  /// A scalar that meets equal points is one of a handful, so it is no secret.
  template <class Redo>
  void store_or_redo(limb* r, const point& sum, size_t count, const Redo& redo) const {
    store(r, sum);
    for (size_t i = 0; i < count; ++i, r += point_limbs) {
      if (reveal(group.identity_mask(r))) redo(r, i);
    }
  }

  element one_, b_;
  secret_vector<limb> numbers_;
  secret_vector<point> spare_;  // for the formulas, and a product so far
};

}  // namespace tinylimb::detail
