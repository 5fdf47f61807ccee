// EC-ElGamal's adapter on the host.
#pragma once

#include <mutex>

#include "../../../host/elgamal.hpp"
#include "../../metering/elgamal_body.hpp"
#include "../memory.hpp"
#include "adapter.hpp"

namespace tinylimb::detail {

/// The sum of bodies that are so many points each.
class point_row_sum : public body_sum {
 public:
  point_row_sum(const host::ec_curve& curve, size_t points)
      : curve_(curve), points_(points), sum_(3 * points * limbs_for_bits<fast::port>(curve.field_bits)) {}

  void add(term* const* terms, size_t count) override {
    std::vector<const uint8_t*> bodies(count);
    for (size_t i = 0; i < count; ++i) bodies[i] = terms[i]->body;
    require(with_group(curve_, [&](const auto& group) {
      add_rows(group, sum_.data(), points_, bodies.data(), count,
               [&](size_t i, status outcome) { terms[i]->outcome = outcome; });
      return status::ok;
    }));
  }

  void take_back(const uint8_t* body) override {
    require(with_group(
        curve_, [&](const auto& group) { return add_to_row(group, sum_.data(), body, points_, true); }));
  }

  status write(uint8_t* body) override {
    return with_group(curve_,
                      [&](const auto& group) { return encode_row(group, body, sum_.data(), points_); });
  }

 private:
  const host::ec_curve& curve_;
  const size_t points_;
  std::vector<limb_of<fast>> sum_;  // Jacobian
};

/// For a key with one point, and for a multi key.
class elgamal_adapter : public host_adapter {
 public:
  explicit elgamal_adapter(const host::ec_key& key) : keys_{host::elgamal_key(key)} {
    const host::ec_key open = key.public_half();
    adopt({access::inside(open).begin(), access::inside(open).end()});
  }

  explicit elgamal_adapter(const host::elgamal_multi_key& key)
      : keys_(access::inside(key).begin(), access::inside(key).end()) {
    adopt(multi_record(key, false));
  }

  /// Null for another scheme's.
  static const elgamal_adapter* of(const host_adapter& adapter) {
    return adapter.facts.scheme == metering::scheme::elgamal ? static_cast<const elgamal_adapter*>(&adapter)
                                                             : nullptr;
  }

  const host::ec_curve& curve() const { return *keys_[0].curve(); }
  size_t nonces(size_t plaintexts) const { return facts.key_fields != 0 ? 1 : plaintexts; }

  /// The numbers alone.
  const ec_numbers& public_key() const { return numbers_; }

  /// With tables, which the first call makes.
  const ec_record& sealing_key() const {
    std::call_once(tables_made_, [&] {
      with_tables_ = record_;
      require(append_tables(curve(), with_tables_, {32768 * (1 + std::min<size_t>(keys_.size(), 64)), true}));
      require(key_.open_either(header_of(curve()), byte_source::ram(with_tables_.data())));
    });
    return key_;
  }

  size_t body_bytes(size_t plaintexts) const override {
    return elgamal_points(facts, plaintexts) * (1 + curve().field_bytes());
  }

  status seal(uint8_t* body, field_walk& walk, host::system_random& random) const override {
    return seal_from(body, walk, random_source::of(random));
  }

  [[nodiscard]] status seal_from(uint8_t* body, field_walk& walk, random_source random) const {
    const ec_record& key = sealing_key();
    return with_group(curve(), [&](const auto& group) {
      const fresh_blinding fresh{random};
      if (facts.key_fields != 0) return seal_with_one_nonce(group, key, body, walk, fresh);
      return seal_pairs(group, key, body, walk, [&](size_t) { return fresh; });
    });
  }

  std::unique_ptr<body_sum> new_sum(size_t plaintexts) const override {
    return std::make_unique<point_row_sum>(curve(), elgamal_points(facts, plaintexts));
  }

  status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count,
              const host::decryption_plan& plan) const override {
    if (!keys_[0].is_private()) return status::invalid_key;
    const host::elgamal_table table = table_for(walk, count, plan);
    secret_vector<uint8_t> plaintext(sizeof(uint64_t));
    std::vector<uint8_t> pair(keys_[0].ciphertext_size());
    return unpack_totals(totals, walk, count, plaintext.data() + plaintext.size(),
                         [&](size_t index, uint64_t most) {
                           int64_t sum = 0;
                           gather_pair(pair.data(), header_of(curve()), facts, body, index);
                           const status found = keys_[facts.key_fields != 0 ? index : 0].decrypt(
                               sum, pair.data(), 0, static_cast<int64_t>(most), table);
                           put_big_endian(plaintext.data(), static_cast<uint64_t>(sum));
                           return found;
                         });
  }

  /// For the search of each total of a sum of `count`.
  host::elgamal_table table_for(field_walk& walk, uint32_t count, const host::decryption_plan& plan) const {
    uint64_t widest = 0;
    for (walk.rewind(); walk.next();) widest = std::max(widest, times_count(walk.field.span, count));
    return table_for(walk.plaintexts(), widest, plan);
  }

 private:
  void adopt(secret_vector<uint8_t> record) {
    if (record.empty()) throw host::refusal(status::invalid_key, "the key is empty");
    record_ = std::move(record);
    require(numbers_.open_either(header_of(curve()), byte_source::ram(record_.data())));
    progress unwatched;
    facts = elgamal_facts(header_of(curve()), numbers_, unwatched);
  }

  /// For so many more searches, up to `most`. The table is replaced only by a message of a wider range, or
  /// when the batch outgrows its plan.
  host::elgamal_table table_for(uint64_t calls, uint64_t most, const host::decryption_plan& plan) const {
    const std::lock_guard<std::mutex> lock(searching_);
    const bool outgrown = (calls_ += calls) > planned_calls_;
    if (!outgrown && most < values_) return table_;
    uint64_t values = values_;
    while (values <= most) values *= 2;
    const uint64_t planned =
        outgrown ? std::max(plan.messages * calls, 16 * (calls_ - calls) + calls) : planned_calls_;
    host::elgamal_table table;
    require(table.build(curve(), values, planned, plan.table_bytes));
    values_ = values;
    planned_calls_ = planned;
    return table_ = table;
  }

  const std::vector<host::elgamal_key> keys_;  // the only one, or each field's

  secret_vector<uint8_t> record_;  // of the public key
  ec_record numbers_;
  mutable std::once_flag tables_made_;
  mutable secret_vector<uint8_t> with_tables_;
  mutable ec_record key_;

  mutable std::mutex searching_;
  mutable host::elgamal_table table_;
  mutable uint64_t values_ = 1, calls_ = 0, planned_calls_ = 0;
};

inline bool is_on_binary_curve(const host::ec_key& key) {
  return key.curve() != nullptr && key.curve()->is_binary();
}

template <>
struct adapter_for<host::ec_key> {
  static adapter_pointer make(const host::ec_key& key) {
    if (is_on_binary_curve(key))
      throw host::refusal(status::invalid_key,
                          "a key on a binary curve is for ECDH only, and cannot add readings");
    return std::make_shared<elgamal_adapter>(key);
  }
};

template <>
struct adapter_for<host::elgamal_multi_key> {
  static adapter_pointer make(const host::elgamal_multi_key& key) {
    return std::make_shared<elgamal_adapter>(key);
  }
};

template <>
struct adapter_for<host::elgamal_key> : adapter_for<host::ec_key> {};

}  // namespace tinylimb::detail
