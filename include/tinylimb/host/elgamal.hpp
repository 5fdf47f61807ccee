// EC-ElGamal for servers: a curve that is chosen at run time, decryption of sums of up to 48 bits, and the
// calls of elgamal.hpp without a workspace. See docs/api/elgamal.md.
#pragma once

#include <cmath>
#include <memory>
#include <optional>

#include "../detail/host/discrete_log.hpp"
#include "../detail/host/keys/multi_key.hpp"
#include "../detail/host/lanes/elgamal.hpp"
#include "../detail/host/own_workspace.hpp"
#include "../elgamal.hpp"
#include "ec_key.hpp"

namespace tinylimb::host {

// What decryption searches with. It depends on the curve and the width of the range, and not on the key, so
// one serves a whole batch, and any number of threads. Copies share their memory.
class elgamal_table {
 public:
  static constexpr uint64_t max_values = uint64_t(1) << 48;
  static constexpr size_t default_bytes = size_t(256) << 20;

  // For ranges of up to `values` values. It takes at most `most_bytes` ≥ 64, and less if that is quicker for
  // so many decryptions. Each of them takes up to about 5·values/bytes() steps.
  [[nodiscard]] status build(const ec_curve& curve, uint64_t values, uint64_t decryptions = 1,
                             size_t most_bytes = default_bytes) {
    inside_.reset();
    if (values == 0 || values > max_values || most_bytes < 64) return status::invalid_argument;
    const double balanced = std::sqrt(static_cast<double>(values) * static_cast<double>(decryptions) / 4);
    const uint64_t most = std::min(values / 2 + 1, detail::log_table::most_baby_steps(most_bytes));
    const uint64_t baby_steps = std::min(static_cast<uint64_t>(balanced) + 1, most);
    auto made = std::make_shared<contents>(contents{curve.id(), values, {}});
    TINYLIMB_TRY(detail::with_group(
        curve, [&](const auto& group) { return made->logs.build(group, baby_steps, values - 1); }));
    inside_ = std::move(made);
    return status::ok;
  }

  size_t bytes() const { return inside_ ? inside_->logs.bytes() : 0; }

 private:
  friend struct detail::access;
  struct contents {
    uint8_t curve_id;
    uint64_t values;
    detail::log_table logs;
  };
  std::shared_ptr<const contents> inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

// Searches the table for the point that open() gives, which is (m − low)·G.
template <class Group, class Open>
[[nodiscard]] status search_table(int64_t& value, const Group& group, int64_t low, int64_t high,
                                  const host::elgamal_table& table, const Open& open) {
  const auto& search = access::inside(table);
  const uint64_t last = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
  if (!search || high < low || last >= search->values || search->curve_id != group.curve.id)
    return status::invalid_argument;
  uint64_t offset = 0;
  typename Group::limb* point = nullptr;
  TINYLIMB_TRY(open(point));
  TINYLIMB_TRY(search->logs.find(group, offset, point, last));
  value = low + static_cast<int64_t>(offset);
  return status::ok;
}

// Opens a ciphertext as `run`, and searches the table.
template <class Group>
[[nodiscard]] status decrypt_by_table(int64_t& value, const Group& group, elgamal_operation<Group>& run,
                                      const uint8_t* c, int64_t low, int64_t high,
                                      const host::elgamal_table& table) {
  return search_table(value, group, low, high, table, [&](auto*& point) {
    point = run.plaintext();
    return run.open(c, small_factor(low));
  });
}

// Returns work(group, record) if the key is on P-256 and the port has lanes for so many items, else nothing.
template <class Work, class Group = p256_group>
std::optional<status> with_lanes([[maybe_unused]] const host::ec_key& key, [[maybe_unused]] size_t count,
                                 [[maybe_unused]] const Work& work) {
  if constexpr (may_have_lanes<Group>) {
    if (key.curve() == nullptr || key.curve()->id() != p256::id || !point_lanes<Group>::serve(count))
      return {};
    heap_arena memory(ample_ec_limbs);
    const Group group(curve_facts<p256>::locate(), memory);
    if (ec_record record; record.open(group.curve, access::inside(key).source()) == status::ok)
      return work(group, record);
  }
  return {};
}

// Returns work(operation, group).
template <class Work>
status with_operation(const host::ec_key& key, const Work& work) {
  return with_key(key, [&](const auto& group, byte_source record) {
    elgamal_operation operation(group, record);
    return work(operation, group);
  });
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

// An ec_key with the calls of EC-ElGamal. A ciphertext is ciphertext_size() bytes, and is validated whenever
// it is read. An output may be an input. After a failure it is all 0xff, since zeros are a ciphertext of 0.
class elgamal_key : public ec_key {
 public:
  elgamal_key() = default;
  explicit elgamal_key(ec_key key) : ec_key(std::move(key)) {}

  size_t ciphertext_size() const {
    return curve() == nullptr ? 0 : detail::elgamal_ciphertext_bytes(detail::header_of(*curve()));
  }

  // Several times faster with tables.
  template <class Value, class Random>
  [[nodiscard]] status encrypt(uint8_t* out, const Value& value, Random& random) const {
    return encrypt_from(out, detail::small_factor(value), {detail::random_source::of(random)});
  }

  // Gives out_of_range unless low ≤ value ≤ high. The time gives the value away.
  [[nodiscard]] status decrypt(int64_t& value, const uint8_t* c, int64_t low, int64_t high,
                               const elgamal_table& table) const {
    value = 0;
    return detail::with_operation(*this, [&](auto& run, const auto& group) {
      return detail::decrypt_by_table(value, group, run, c, low, high, table);
    });
  }

  [[nodiscard]] status load(uint8_t* out, const uint8_t* data, size_t size) const {
    TINYLIMB_TRY(write(out, [&](auto& run) {
      return size == ciphertext_size() ? run.validate(data) : status::invalid_length;
    }));
    std::memmove(out, data, size);
    return status::ok;
  }

  [[nodiscard]] status add(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    return write(out, [&](auto& run) { return run.add(out, a, b); });
  }

  [[nodiscard]] status subtract(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    return write(out, [&](auto& run) { return run.add(out, a, b, true); });
  }

  [[nodiscard]] status negate(uint8_t* out, const uint8_t* c) const { return subtract(out, nullptr, c); }

  template <class Value>
  [[nodiscard]] status add_plain(uint8_t* out, const uint8_t* c, const Value& value) const {
    return write(out, [&](auto& run) { return run.add_plain(out, c, detail::small_factor(value)); });
  }

  template <class Value>
  [[nodiscard]] status multiply_plain(uint8_t* out, const uint8_t* c, const Value& factor) const {
    return write(out, [&](auto& run) { return run.multiply_plain(out, c, detail::small_factor(factor)); });
  }

  template <class Random>
  [[nodiscard]] status rerandomize(uint8_t* out, const uint8_t* c, Random& random) const {
    const detail::fresh_blinding fresh = {detail::random_source::of(random)};
    return write(out, [&](auto& run) { return run.rerandomize(out, c, fresh); });
  }

  // ---- Batches: for each i below `count`, the single call on element i of every array. outcomes[i] gets its
  // status, unless `outcomes` is null, and the first failure is returned. See docs/api/batches.md.

  template <class Value, class Random>
  [[nodiscard]] status encrypt_batch(status* outcomes, uint8_t* const* out, const Value* values, size_t count,
                                     Random& random) const {
    const auto single = [&](size_t i) { return encrypt(out[i], values[i], random); };
    const auto in_lanes = [&](const auto& group, const detail::ec_record& key) -> std::optional<status> {
      detail::elgamal_encryptions lanes(group, key);
      if (!lanes.fetch_key()) return {};
      return detail::for_each_in_lanes<decltype(lanes)::width>(
          outcomes, count,
          [&](size_t, size_t lane) { return lanes.start(lane, detail::random_source::of(random)); },
          [&](size_t first, size_t) {
            lanes.run([&](size_t lane, auto* s) {
              detail::add_plaintext(group, s, detail::small_factor(values[first + lane]), key,
                                    detail::operands::any);
            });
          },
          [&](size_t i, size_t lane, status started) {
            return written(out[i], started == status::ok ? lanes.finish(out[i], lane) : started);
          },
          single);
    };
    const std::optional<status> outcome = detail::with_lanes(*this, count, in_lanes);
    return outcome ? *outcome : detail::for_each_item(outcomes, count, single);
  }

  template <class = void>  // so that only a caller compiles it
  [[nodiscard]] status decrypt_batch(status* outcomes, int64_t* values, const uint8_t* const* c, size_t count,
                                     int64_t low, int64_t high, const elgamal_table& table) const {
    const auto single = [&](size_t i) { return decrypt(values[i], c[i], low, high, table); };
    const auto in_lanes = [&](const auto& group, const detail::ec_record& key) -> std::optional<status> {
      detail::elgamal_openings lanes(group);
      if (!lanes.fetch_key(key)) return {};
      return detail::for_each_in_lanes<decltype(lanes)::width>(
          outcomes, count, [](size_t, size_t) { return status::ok; },
          [&](size_t first, size_t together) { lanes.run(c + first, together); },
          [&](size_t i, size_t lane, status) {
            if (!lanes.has(lane)) return single(i);
            values[i] = 0;
            return detail::search_table(values[i], group, low, high, table, [&](auto*& point) {
              return point = lanes.plaintext(lane, key, detail::small_factor(low)), status::ok;
            });
          },
          single);
    };
    const std::optional<status> outcome = detail::with_lanes(*this, count, in_lanes);
    return outcome ? *outcome : detail::for_each_item(outcomes, count, single);
  }

 private:
  friend class elgamal_accumulator;

  template <class Work>
  status write(uint8_t* out, const Work& work) const {
    return written(out, detail::with_operation(*this, [&](auto& run, const auto&) { return work(run); }));
  }

  status written(uint8_t* out, status outcome) const {
    if (outcome != status::ok) std::fill_n(out, ciphertext_size(), detail::refused_ciphertext);
    return outcome;
  }

  status encrypt_from(uint8_t* out, const detail::small_factor& value, detail::fresh_blinding fresh) const {
    return write(out, [&](auto& run) { return run.encrypt(out, value, fresh); });
  }
};

// A long sum, which pays for one inversion at the end in place of one for each term. For one thread.
class elgamal_accumulator {
 public:
  explicit elgamal_accumulator(const ec_key& key) : key_(key.public_half()) {}

  // A refused term leaves the sum as it was.
  [[nodiscard]] status add(const uint8_t* c) {
    return detail::with_operation(key_, [&](auto& run, const auto&) { return run.accumulate(sum_, c); });
  }

  // As the key's batches.
  [[nodiscard]] status add_batch(status* outcomes, const uint8_t* const* terms, size_t count) {
    const auto in_lanes = [&](const auto& group, const detail::ec_record& key) -> std::optional<status> {
      if (count > UINT32_MAX - sum_.terms) return {};
      std::vector<status> found(count);
      TINYLIMB_TRY(detail::accumulate_all(group, key, sum_, terms, found));
      return detail::for_each_item(outcomes, count, [&](size_t i) { return found[i]; });
    };
    const std::optional<status> outcome = detail::with_lanes(key_, count, in_lanes);
    return outcome ? *outcome
                   : detail::for_each_item(outcomes, count, [&](size_t i) { return add(terms[i]); });
  }

  // The total so far, of at least one term. The accumulator can go on.
  [[nodiscard]] status finish(uint8_t* out) const {
    return key_.write(out, [&](auto& run) { return run.finish(out, sum_); });
  }

  uint32_t count() const { return sum_.terms; }

 private:
  elgamal_key key_;
  detail::kept_pair_on<p521> sum_ = {};
};

}  // namespace tinylimb::host

namespace tinylimb::elgamal {

// Decrypts with a table, for a key whose curve is in its type.
template <class Key, class Curve>
[[nodiscard]] status decrypt(int64_t& value, const Key& key, const ciphertext<Curve>& in, int64_t low,
                             int64_t high, const host::elgamal_table& table) {
  static_assert(Key::key_type::is_private, "this needs a private key");
  const host::ec_curve* const curve = host::ec_curve::with_id(Curve::id);
  value = 0;
  if (curve == nullptr) return status::invalid_argument;
  // In the group that built the table: the typed one may hold its elements in another form.
  return detail::with_group(*curve, [&](const auto& group) {
    detail::elgamal_operation run(group, detail::record_on<Curve>(key));
    TINYLIMB_TRY(detail::check_owner(run, in));
    return detail::decrypt_by_table(value, group, run, in.data(), low, high, table);
  });
}

// Likewise, with a table that it builds for this one call.
template <class Key, class Curve>
[[nodiscard]] status decrypt(int64_t& value, const Key& key, const ciphertext<Curve>& in, int64_t low,
                             int64_t high) {
  const host::ec_curve* const curve = host::ec_curve::with_id(Curve::id);
  host::elgamal_table table;
  value = 0;
  if (curve == nullptr || high < low) return status::invalid_argument;
  TINYLIMB_TRY(table.build(*curve, static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1));
  return decrypt(value, key, in, low, high, table);
}

}  // namespace tinylimb::elgamal

namespace tinylimb::detail {
template <class Key>
using own_elgamal_workspace = elgamal::workspace<curve_of<Key>>;
}

// Each call of elgamal.hpp that takes a workspace, less that argument.
namespace tinylimb::elgamal {
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, generate_key, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, load, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, load_raw_point, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, prepare, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, encrypt, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, rerandomize, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, add, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, subtract, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, negate, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, add_plain, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, multiply_plain, detail::own_elgamal_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(elgamal, finish, detail::own_elgamal_workspace)

}  // namespace tinylimb::elgamal
