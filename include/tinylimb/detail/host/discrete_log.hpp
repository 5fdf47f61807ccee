// Small discrete logarithms, by baby steps and giant steps. Not constant time.
//
// The table holds j·G for 1 ≤ j ≤ m under 64 bits of x. That is also the x of −j·G, so a giant step covers
// 2m + 1 values. Both kinds of step are taken many at a time, on x alone, and share one inversion.
#pragma once

#include <cstring>

#include "../../host/curves.hpp"
#include "../elgamal/small_multiple.hpp"
#include "point_tables.hpp"

namespace tinylimb::detail {

// The points start + i·step, in batches around a centre C: the x of C ± k·step both come from 1/(x_k − x_C).
class point_walk {
 public:
  using limb = limb_of<fast>;

  // The walk takes steps of `stride`·G, in batches of 2·reach + 1.
  template <class Group>
  [[nodiscard]] status prepare(const Group& group, int64_t stride, size_t reach) {
    const size_t width = 3 * group.size();
    std::vector<limb> generator(width);
    group.load_generator(generator.data());
    reach_ = reach;
    offsets_.resize(reach * width);
    multiply_small(group, offsets_.data(), generator.data(), small_factor(stride));
    for (size_t at = width; at < offsets_.size(); at += width) {
      std::copy_n(&offsets_[at - width], width, &offsets_[at]);
      group.add_public(&offsets_[at], offsets_.data());
    }
    return make_all_affine(group, offsets_);
  }

  // Calls visit(first, keys) with the keys of the points from `first` on, until `count` are done or it
  // returns false. If a point is the identity the walk stops there, with its index in `identity_at`.
  template <class Group, class Visit>
  [[nodiscard]] status run(const Group& group, const limb* start, uint64_t count, uint64_t& identity_at,
                           const Visit& visit) const {
    const auto& field = group.field;
    const size_t n = group.size();
    std::vector<limb> point(start, start + 3 * n), runs(reach_ * n), products, slope(n);
    std::vector<uint64_t> keys(2 * reach_ + 1);
    limb* const centre = point.data();
    const auto advance = [&](size_t k) {
      group.add(centre, offset(k, n), coordinates::affine, operands::any);
    };

    for (uint64_t first = 0; first < count; first += keys.size()) {
      advance(reach_);
      identity_at = first + reach_;
      if (group.identity_mask(centre) != 0) return status::ok;
      TINYLIMB_TRY(group.make_affine(centre));
      for (size_t k = 1; k <= reach_; ++k) {
        field.sub(&runs[(k - 1) * n], offset(k, n), centre);
        if (field.zero_mask(&runs[(k - 1) * n]) == 0) continue;
        field.sub(slope.data(), offset(k, n) + n, centre + n);
        identity_at = field.zero_mask(slope.data()) != 0 ? identity_at - k : identity_at + k;
        return status::ok;
      }
      invert_all(field, runs.data(), reach_, n, products);

      const auto key_of_sum = [&](size_t k) {  // from the rise, in `slope`
        field.mul(slope.data(), slope.data(), &runs[(k - 1) * n]);
        field.sqr(slope.data(), slope.data());
        field.sub(slope.data(), slope.data(), centre);
        field.sub(slope.data(), slope.data(), offset(k, n));
        return key_of(field, slope.data());
      };
      keys[reach_] = key_of(field, centre);
      for (size_t k = 1; k <= reach_; ++k) {
        field.sub(slope.data(), offset(k, n) + n, centre + n);
        keys[reach_ + k] = key_of_sum(k);
        field.add(slope.data(), offset(k, n) + n, centre + n);
        keys[reach_ - k] = key_of_sum(k);
      }
      if (!visit(first, keys)) break;
      group.assign(centre, centre, coordinates::affine);
      advance(reach_);
      advance(1);
    }
    identity_at = UINT64_MAX;
    return status::ok;
  }

 private:
  const limb* offset(size_t k, size_t n) const { return &offsets_[(k - 1) * 3 * n]; }

  template <class Field>
  static uint64_t key_of(const Field& field, limb* x) {
    uint64_t key;
    field.settle(x);
    std::memcpy(&key, x, sizeof key);
    return key;
  }

  size_t reach_ = 0;
  std::vector<limb> offsets_;  // k·step for 1 ≤ k ≤ reach: affine, a Jacobian point's length apart
};

class log_table {
 public:
  using limb = limb_of<fast>;

  // Three slots in four are used. `bytes` is at least 64.
  static uint64_t most_baby_steps(size_t bytes) {
    return std::min<uint64_t>((bytes / sizeof(slot) - 1) / 4 * 3, 1U << 30);
  }

  // For logarithms up to about `last`.
  template <class Group>
  [[nodiscard]] status build(const Group& group, uint64_t baby_steps, uint64_t last) {
    baby_steps_ = baby_steps;
    slots_.assign(static_cast<size_t>(baby_steps + baby_steps / 3 + 1), slot());
    point_walk babies;
    TINYLIMB_TRY(babies.prepare(group, 1, reach_for(baby_steps)));
    TINYLIMB_TRY(giants_.prepare(group, -static_cast<int64_t>(stride()), reach_for(giant_steps(last))));

    std::vector<limb> generator(3 * group.size());
    group.load_generator(generator.data());
    group.assign(generator.data(), generator.data(), coordinates::affine);
    uint64_t identity_at;
    return babies.run(group, generator.data(), baby_steps, identity_at,
                      [&](uint64_t first, const auto& keys) {
                        prefetch(keys);
                        for (size_t i = 0; i < keys.size() && first + i < baby_steps; ++i) {
                          size_t at = home(keys[i]);
                          while (slots_[at].multiple != 0) at = next(at);
                          slots_[at] = {static_cast<uint32_t>(keys[i]), static_cast<uint32_t>(first + i + 1)};
                        }
                        return true;
                      });
  }

  // The i ≤ last with p = i·G, for a Jacobian p. Every candidate is checked in full.
  template <class Group>
  [[nodiscard]] status find(const Group& group, uint64_t& result, const limb* p, uint64_t last) const {
    bool found = false;
    const auto check = [&](uint64_t giant, int64_t baby) {
      if (found) return;
      result = giant * stride() + static_cast<uint64_t>(baby);
      found = result <= last && is_multiple(group, p, result);
    };
    uint64_t identity_at;
    const status walked =
        giants_.run(group, p, giant_steps(last), identity_at, [&](uint64_t first, const auto& keys) {
          prefetch(keys);
          for (size_t i = 0; i < keys.size() && !found; ++i) {
            for (size_t at = home(keys[i]); slots_[at].multiple != 0; at = next(at)) {
              if (slots_[at].key != static_cast<uint32_t>(keys[i])) continue;
              check(first + i, slots_[at].multiple);
              check(first + i, -static_cast<int64_t>(slots_[at].multiple));
            }
          }
          return !found;
        });
    TINYLIMB_TRY(walked);
    if (identity_at != UINT64_MAX) check(identity_at, 0);
    return found ? status::ok : status::out_of_range;
  }

  size_t bytes() const { return slots_.size() * sizeof(slot); }

 private:
  struct slot {
    uint32_t key;       // the low half; the high half chose the place
    uint32_t multiple;  // 0 if the slot is free
  };

  uint64_t stride() const { return 2 * baby_steps_ + 1; }
  uint64_t giant_steps(uint64_t last) const { return (last + baby_steps_) / stride() + 1; }
  static size_t reach_for(uint64_t steps) {
    return static_cast<size_t>(std::min<uint64_t>(steps / 2 + 1, 512));
  }

  size_t home(uint64_t key) const { return static_cast<size_t>((key >> 32) * slots_.size() >> 32); }
  size_t next(size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }

  void prefetch(const std::vector<uint64_t>& keys) const {
    for (const uint64_t key : keys) __builtin_prefetch(&slots_[home(key)]);
  }

  template <class Group>
  static bool is_multiple(const Group& group, const limb* p, uint64_t factor) {
    std::vector<limb> points(6 * group.size());
    limb *const product = points.data(), *const other = product + 3 * group.size();  // G, then −p
    group.load_generator(other);
    multiply_small(group, product, other, small_factor(factor));
    group.assign(other, p, coordinates::jacobian);
    group.negate(other);
    group.add_public(product, other);
    return group.identity_mask(product) != 0;
  }

  uint64_t baby_steps_ = 0;
  std::vector<slot> slots_;
  point_walk giants_;
};

}  // namespace tinylimb::detail
