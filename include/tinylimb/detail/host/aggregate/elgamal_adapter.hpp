// EC-ElGamal's adapter on the host.
#pragma once

#include <mutex>

#include "../../../host/elgamal.hpp"
#include "../../metering/elgamal_adapter.hpp"
#include "../memory.hpp"
#include "adapter.hpp"

namespace tinylimb::detail {

class elgamal_adapter : public host_adapter {
 public:
  explicit elgamal_adapter(const host::ec_key& key) : key_(key), step_(key_.ciphertext_size()) {
    if (key.curve() == nullptr) throw host::refusal(status::invalid_key, "the key is empty");
    const curve_header curve = header_of(*key.curve());
    ec_record record;
    require(record.open(curve, byte_source::ram(access::inside(key).data())));
    facts = elgamal_facts(curve, record);
  }

  size_t body_bytes(size_t plaintexts) const override { return plaintexts * step_; }

  status seal(uint8_t* body, field_walk& walk, host::system_random& random) const override {
    std::call_once(tables_made_, [&] { require(key_.public_half().with_tables(with_tables_, 65536)); });
    return seal_row(body, walk, random, *this);
  }

  status seal_one(uint8_t* slot, uint8_t field_bits, host::system_random& random) const {
    return with_operation(with_tables_, [&](auto& run, const auto&) {
      return elgamal_seal(run, slot, step_, field_bits, fresh_blinding{random_source::of(random)});
    });
  }

  std::unique_ptr<body_sum> new_sum(size_t plaintexts) const override {
    return std::make_unique<row_sum<host::elgamal_key, host::elgamal_accumulator>>(key_, plaintexts);
  }

  status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count,
              const host::decryption_plan& plan) const override {
    if (!key_.is_private()) return status::invalid_key;
    uint64_t widest = 0;
    for (walk.rewind(); walk.next();) widest = std::max(widest, times_count(walk.field.span, count));
    const host::elgamal_table table = table_for(walk.plaintexts(), widest, plan);
    secret_vector<uint8_t> plaintext(sizeof(uint64_t));
    return unpack_totals(
        totals, walk, count, plaintext.data() + plaintext.size(), [&](size_t index, uint64_t most) {
          int64_t sum = 0;
          const status found =
              key_.decrypt(sum, body + body_bytes(index), 0, static_cast<int64_t>(most), table);
          put_big_endian(plaintext.data(), static_cast<uint64_t>(sum));
          return found;
        });
  }

 private:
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
    require(table.build(*key_.curve(), values, planned, plan.table_bytes));
    values_ = values;
    planned_calls_ = planned;
    return table_ = table;
  }

  const host::elgamal_key key_;
  const size_t step_;

  mutable std::once_flag tables_made_;
  mutable host::ec_key with_tables_;

  mutable std::mutex searching_;
  mutable host::elgamal_table table_;
  mutable uint64_t values_ = 1, calls_ = 0, planned_calls_ = 0;
};

template <>
struct adapter_for<host::ec_key> {
  static adapter_pointer make(const host::ec_key& key) { return std::make_shared<elgamal_adapter>(key); }
};

template <>
struct adapter_for<host::elgamal_key> : adapter_for<host::ec_key> {};

}  // namespace tinylimb::detail
