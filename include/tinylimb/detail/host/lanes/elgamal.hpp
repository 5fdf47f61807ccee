// EC-ElGamal on P-256, on the port's lanes. Each gives just what the single call in elgamal/ gives.
#pragma once

#include "../../elgamal/operations.hpp"
#include "points.hpp"

namespace tinylimb::detail {

/// Adds the leading terms to the row as add_to_row would, calls tell(i, status) for each, and returns how
/// many that was. A term with a point that is invalid or the identity is left to add_to_row.
template <class Group, class Tell>
size_t add_rows_in_lanes(const Group& group, typename Group::limb* row, size_t points,
                         const uint8_t* const* terms, size_t count, const Tell& tell) {
  using lanes = point_lanes<Group>;
  const size_t step = group.curve.compressed_bytes();
  lanes on(group);
  std::vector<typename lanes::point> sums(points), next(points);
  std::vector<typename Group::limb> stored(lanes::width * lanes::point_limbs);
  uint32_t started = 0;
  size_t done = 0;
  for (size_t taken = 0; done < count && lanes::serve(count - done); done += taken) {
    taken = std::min(lanes::width, count - done);
    uint32_t usual = lanes::all;
    for (size_t place = 0; place < points; ++place)
      usual &= on.decompress(next[place], terms + done, taken, place * step);
    // Equal or opposite points in any place send the term the same way.
    std::vector<typename lanes::point> added = sums;
    for (size_t place = 0; place < points; ++place) usual &= ~(on.add(added[place], next[place]) & started);
    for (size_t place = 0; place < points; ++place) {
      lanes::move(sums[place], added[place], usual & started);
      lanes::move(sums[place], next[place], usual & ~started);
    }
    started |= usual;
    for (size_t i = 0; i < taken; ++i)
      tell(done + i, (usual >> i & 1) != 0 ? status::ok : add_to_row(group, row, terms[done + i], points));
  }
  for (size_t place = 0; place < points; ++place) {
    lanes::store(stored.data(), sums[place]);  // a lane that never started is the identity
    for (size_t i = 0; i < lanes::width; ++i)
      group.add_public(row + place * lanes::point_limbs, &stored[i * lanes::point_limbs]);
  }
  return done;
}

/// add_to_row for each term, with tell(i, status).
template <class Group, class Tell>
void add_rows(const Group& group, typename Group::limb* row, size_t points, const uint8_t* const* terms,
              size_t count, const Tell& tell) {
  constexpr size_t most_points = 256;  // each takes 6 KB in lanes
  size_t done = 0;
  if constexpr (may_have_lanes<Group>) {
    if (points <= most_points && point_lanes<Group>::serve(count))
      done = add_rows_in_lanes(group, row, points, terms, count, tell);
  }
  for (; done < count; ++done) tell(done, add_to_row(group, row, terms[done], points));
}

/// elgamal_operation::accumulate for each term, for a sum whose count has room for them all.
template <class Group>
[[nodiscard]] status accumulate_all(const Group& group, const ec_record& key, kept_pair_view sum,
                                    const uint8_t* const* terms, std::vector<status>& outcomes) {
  elgamal_pair<Group> pair(group);
  if (sum.terms != 0) TINYLIMB_TRY(sum.fetch(pair, key));
  uint32_t taken = 0;
  add_rows(group, pair.row(), 2, terms, outcomes.size(), [&](size_t i, status outcome) {
    outcomes[i] = outcome;
    taken += outcome == status::ok ? 1 : 0;
  });
  if (taken == 0) return status::ok;
  sum.terms += taken - 1;
  return sum.store(pair, key);
}

/// The steps of for_each_in_lanes, from drawing the nonces to writing the ciphertexts.
template <class Group>
class elgamal_encryptions {
  using lanes = point_lanes<Group>;
  using limb = typename Group::limb;
  static constexpr size_t n = lanes::n, point_limbs = lanes::point_limbs;

 public:
  static constexpr size_t width = lanes::width;

  elgamal_encryptions(const Group& group, const ec_record& key)
      : on_(group),
        key_(key),
        nonces_(width * n),
        points_(2 * width * point_limbs),
        bases_(width * point_limbs) {}

  /// Where this fails, single calls will say why.
  bool fetch_key() {
    for (size_t i = 0; i < width; ++i) {
      if (fetch_key_point(on_.group, &bases_[i * point_limbs], key_) != status::ok) return false;
    }
    return true;
  }

  [[nodiscard]] status start(size_t lane, random_source random) {
    limb* const k = &nonces_[lane * n];
    const status drawn = random_scalar(on_.group, k, random);
    if (drawn != status::ok) set_limb<typename Group::port>(k, n, 1);
    scalars_.emplace_back(on_.group, k);
    return drawn;
  }

  /// add_value(lane, s) adds that lane's plaintext to the point s.
  template <class AddValue>
  void run(const AddValue& add_value) {
    const Group& group = on_.group;
    key_.has_table(base_point::generator)
        ? on_.multiply(r(0), key_.table(group.curve, base_point::generator), scalars_)
        : on_.multiply_generator(r(0), scalars_);
    key_.has_table(base_point::key) ? on_.multiply(s(0), key_.table(group.curve, base_point::key), scalars_)
                                    : on_.multiply(s(0), bases_.data(), scalars_);
    for (size_t lane = 0; lane < width; ++lane) {
      if (lane < scalars_.size()) {
        add_value(lane, s(lane));
      } else {
        group.set_identity(r(lane));
        group.set_identity(s(lane));
      }
    }
    scalars_.clear();
    outcome_ = make_plain_affine(group, points_.data(), 2 * width);
  }

  [[nodiscard]] status finish(uint8_t* out, size_t lane) {
    TINYLIMB_TRY(outcome_);
    write_compressed(on_.group, out, r(lane), 1);
    write_compressed(on_.group, out, s(lane), 1);
    return status::ok;
  }

 private:
  limb* r(size_t lane) { return &points_[lane * point_limbs]; }
  limb* s(size_t lane) { return r(width + lane); }

  lanes on_;
  const ec_record& key_;
  secret_vector<limb> nonces_, points_, bases_;
  typename lanes::scalars scalars_;
  status outcome_ = status::ok;
};

/// Decrypts as far as the points m·G.
template <class Group>
class elgamal_openings {
  using lanes = point_lanes<Group>;
  using limb = typename Group::limb;
  static constexpr size_t point_limbs = lanes::point_limbs;

 public:
  static constexpr size_t width = lanes::width;

  explicit elgamal_openings(const Group& group)
      : on_(group), d_(lanes::n), points_(3 * width * point_limbs) {}

  /// Where this fails, single calls will say why.
  bool fetch_key(const ec_record& key) {
    if (fetch_key_scalar(on_.group, d_.data(), key) != status::ok) return false;
    scalars_.assign(width, odd_scalar<limb>(on_.group, d_.data()));
    return true;
  }

  void run(const uint8_t* const* c, size_t count) {
    typename lanes::point p;
    usual_ = lanes::all;
    for (size_t place = 0; place < 2; ++place) {
      usual_ &= on_.decompress(p, c, count, place * on_.group.curve.compressed_bytes());
      lanes::store(row(place, 0), p);
    }
    for (size_t lane = 0; lane < width; ++lane) {
      if (!has(lane)) on_.group.load_generator(row(0, lane));  // the secret meets no point off the curve
    }
    on_.multiply(row(2, 0), row(0, 0), scalars_);
  }

  /// False for a ciphertext with a point that is invalid or the identity.
  bool has(size_t lane) const { return (usual_ >> lane & 1) != 0; }

  /// (m − low)·G = −(d·R − S + low·G), Jacobian. The search for m is not constant time, so this is public.
  limb* plaintext(size_t lane, const ec_record& key, const small_factor& low) {
    const Group& group = on_.group;
    limb* const point = row(2, lane);
    group.negate(row(1, lane));
    group.add(point, row(1, lane), coordinates::affine, operands::any);
    add_plaintext(group, point, low, key, operands::any);
    group.negate(point);
    TINYLIMB_DECLASSIFY(point, point_limbs * sizeof(limb));
    return point;
  }

 private:
  /// Of R, S and d·R.
  limb* row(size_t which, size_t lane) { return &points_[(which * width + lane) * point_limbs]; }

  lanes on_;
  secret_vector<limb> d_, points_;
  typename lanes::scalars scalars_;
  uint32_t usual_ = 0;
};

}  // namespace tinylimb::detail
