// A host::ec_key as a host_cipher.
#pragma once

#include <mutex>

#include "../../../host/elgamal.hpp"
#include "../../metering/elgamal_cipher.hpp"
#include "cipher.hpp"

namespace tinylimb::detail {

class elgamal_cipher : public host_cipher {
 public:
  explicit elgamal_cipher(const host::ec_key& key) : key_(key) {
    if (key.curve() == nullptr) throw host::refusal("the key is empty");
    const curve_header curve = header_of(*key.curve());
    ec_record record;
    require(record.open(curve, byte_source::ram(access::inside(key).data())));
    facts = elgamal_facts(curve, record);
  }

  status seal(uint8_t* slot, uint8_t field_bits, host::system_random& random) const override {
    std::call_once(tables_made_, [&] { require(key_.public_half().with_tables(with_tables_, 65536)); });
    return with_operation(with_tables_, [&](auto& run, const auto&) {
      return elgamal_seal(run, slot, facts.ciphertext_bytes, field_bits,
                          fresh_blinding{random_source::of(random)});
    });
  }

  status check(const uint8_t* slot) const override {
    return with_operation(key_, [&](auto& run, const auto&) { return run.validate(slot); });
  }

  /// The table is replaced only by a message of a wider range, or when the batch outgrows its plan.
  void prepare_to_open(uint64_t calls, uint64_t most, const host::decryption_plan& plan) const override {
    if (!key_.is_private()) require(status::invalid_key);
    const std::lock_guard<std::mutex> lock(searching_);
    const bool outgrown = (calls_ += calls) > planned_calls_;
    if (!outgrown && most < values_) return;
    uint64_t values = values_;
    while (values <= most) values *= 2;
    const uint64_t planned =
        outgrown ? std::max(plan.messages * calls, 16 * (calls_ - calls) + calls) : planned_calls_;
    auto table = std::make_shared<host::elgamal_table>();
    require(table->build(*key_.curve(), values, planned, plan.table_bytes));
    table_ = std::move(table);
    values_ = values;
    planned_calls_ = planned;
  }

  status open(uint8_t* plaintext_end, const uint8_t* slot, uint64_t most,
              unsigned /*threads*/) const override {
    int64_t sum = 0;
    TINYLIMB_TRY(key_.decrypt(sum, slot, 0, static_cast<int64_t>(most), *table()));
    put_big_endian(plaintext_end - sizeof sum, static_cast<uint64_t>(sum));
    return status::ok;
  }

  std::unique_ptr<ciphertext_sum> new_sum() const override {
    return std::make_unique<sum_by<host::elgamal_accumulator>>(key_);
  }

 private:
  std::shared_ptr<const host::elgamal_table> table() const {
    const std::lock_guard<std::mutex> lock(searching_);
    return table_;
  }

  host::elgamal_key key_;

  mutable std::once_flag tables_made_;
  mutable host::ec_key with_tables_;

  mutable std::mutex searching_;
  mutable std::shared_ptr<const host::elgamal_table> table_;
  mutable uint64_t values_ = 1, calls_ = 0, planned_calls_ = 0;
};

template <>
struct cipher_for<host::ec_key> {
  static cipher_pointer make(const host::ec_key& key) { return std::make_shared<elgamal_cipher>(key); }
};

template <>
struct cipher_for<host::elgamal_key> : cipher_for<host::ec_key> {};

}  // namespace tinylimb::detail
