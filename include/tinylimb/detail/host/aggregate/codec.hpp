// Readings into messages, and messages into totals.
#pragma once

#include "layout.hpp"
#include "pipeline.hpp"
#include "reader.hpp"

namespace tinylimb::detail {

/// Hands encrypt(row) to `take`, in order, for each row that next() gives.
template <class Next, class Encrypt, class Take>
void encrypt_rows(const Next& next, const Encrypt& encrypt, const Take& take, unsigned threads) {
  constexpr size_t batch_rows = 4;
  struct batch {
    std::vector<typename decltype(next())::value_type> rows;
    std::vector<std::vector<uint8_t>> messages;
  };
  pipeline<batch> line;
  line.read = [&](batch& some) {
    for (some = {}; some.rows.size() < batch_rows;) {
      auto row = next();
      if (!row) return false;
      some.rows.push_back(std::move(*row));
    }
    return true;
  };
  line.work = [&](batch& some) {
    for (const auto& row : some.rows) some.messages.push_back(encrypt(row));
  };
  line.commit = [&](batch& some) {
    for (const auto& message : some.messages) take(message);
  };
  line.run(threads);
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Makes and opens the messages of one key and layout. Several threads may use one at once.
class message_codec {
 public:
  /// Throws a refusal if this key could not decrypt every total that the layout allows.
  template <class Key>
  message_codec(const Key& key, host::layout shape)
      : adapter_(detail::adapter_for<Key>::make(key)), layout_(std::move(shape)), size_(measure()) {}

  const host::layout& layout() const { return layout_; }
  size_t message_size() const { return size_; }

  /// One reading for each field, in units of its last decimal.
  std::vector<uint8_t> encrypt(const std::vector<int64_t>& readings, const metering::stamp& stamp) const {
    if (readings.size() != fields())
      throw refusal(status::invalid_length, "the layout takes " + std::to_string(fields()) + " readings");
    std::vector<uint8_t> message(size_);
    system_random random;
    detail::progress unwatched;
    const status outcome = detail::encrypt_message(message.data(), size_, *adapter_, record(),
                                                   readings.data(), fields(), stamp, random, unwatched);
    if (outcome == status::out_of_range) throw refusal(outcome, "a reading is out of the layout's range");
    detail::require(outcome);
    return message;
  }

  /// Encrypts rows until `next` gives false, and hands their messages to `take` in the same order. Each
  /// callback runs on any thread, but never beside itself.
  void encrypt_all(const std::function<bool(std::vector<int64_t>& readings, metering::stamp& stamp)>& next,
                   const std::function<void(const std::vector<uint8_t>& message)>& take,
                   unsigned threads = 1) const {
    using row = std::pair<std::vector<int64_t>, metering::stamp>;
    const auto next_row = [&] {
      row each;
      return next(each.first, each.second) ? std::optional(std::move(each)) : std::nullopt;
    };
    detail::encrypt_rows(
        next_row, [&](const row& each) { return encrypt(each.first, each.second); }, take, threads);
  }

  /// One total for each field, of a plain message or a roster's sum. Needs a private key.
  std::vector<int64_t> decrypt(const uint8_t* message, size_t size, const decryption_plan& plan = {}) const {
    metering::summary header{};
    const detail::message_frame whole = detail::parse_frame(header, message, size);
    detail::refuse_if_sealed(whole.header);
    return open(header, whole.message(), plan);
  }

  /// Decrypts what is left in the reader, and hands the totals to `take`: in order, one at a time, on any
  /// thread.
  void decrypt_all(
      message_reader& reader,
      const std::function<void(const metering::summary& header, const std::vector<int64_t>& totals)>& take,
      const decryption_plan& plan = {}) const {
    struct batch : detail::message_batch {
      decryption_plan plan;
      std::vector<int64_t> totals;
    };
    detail::message_stream& stream = detail::access::inside(reader);
    if (!stream.has_more()) return;
    bool alone = true;  // a message that is the only one may have all the threads
    detail::pipeline<batch> line;
    line.read = [&](batch& one) {
      stream.read(one, 1, false);
      if (one.entries[0].fault) throw stream.placed(one.entries[0], *one.entries[0].fault);
      const bool more = stream.has_more();
      alone = alone && !more;
      one.plan = plan;
      if (!alone) one.plan.threads = 1;
      return more;
    };
    line.work = [&](batch& one) {
      try {
        one.totals = open(one.entries[0].header, one.entries[0].data, one.plan);
      } catch (const refusal& cause) {
        throw stream.placed(one.entries[0], cause);
      }
    };
    line.commit = [&](batch& one) { take(one.entries[0].header, one.totals); };
    line.run(plan.threads);
  }

 private:
  std::vector<int64_t> open(const metering::summary& header, const uint8_t* message,
                            const decryption_plan& plan) const {
    adapter_->require_key(header);
    std::vector<int64_t> totals(fields());
    detail::progress unwatched;
    const status outcome =
        detail::open_message(totals.data(), fields(), header, message, *adapter_, record(), unwatched, plan);
    if (outcome == status::wrong_layout || outcome == status::invalid_length)
      detail::refuse_layout(header.layout_id, layout_.id());
    if (outcome == status::out_of_range) {
      throw refusal(outcome,
                    "the total is out of range: " + std::to_string(header.count) +
                        " readings of this layout cannot add up to it, so one of its terms was corrupt");
    }
    detail::require(outcome);
    return totals;
  }

  size_t fields() const { return layout_.fields().size(); }
  detail::byte_source record() const {
    return detail::byte_source::ram(detail::access::inside(layout_).data());
  }

  size_t measure() const {
    constexpr size_t limit = detail::message_format::max_size;
    detail::progress unwatched;
    detail::field_walk walk(adapter_->facts, unwatched);
    detail::require(walk.open(record(), fields()));
    if (const status outcome = walk.measure(); outcome != status::ok) {
      if (!adapter_->facts.takes(walk.plaintexts())) {
        throw refusal(outcome, "the layout has " + std::to_string(fields()) + " fields, and the key only " +
                                   std::to_string(adapter_->facts.key_fields) + "; make a key with more");
      }
      throw refusal(outcome,
                    "field " + detail::cite(layout_.fields().at(walk.index).name) + ": its sums take " +
                        std::to_string(walk.field.bits) + " bits, and this key can decrypt only " +
                        std::to_string(adapter_->facts.plaintext_bits) +
                        "; narrow the range, lower the decimals or max_count, or use a Paillier key");
    }
    const size_t size = detail::message_format::overhead + adapter_->body_bytes(walk.plaintexts());
    if (size > limit)
      throw refusal(status::invalid_length,
                    "a message would pass the limit of " + std::to_string(limit) + " bytes");
    return size;
  }

  detail::adapter_pointer adapter_;
  host::layout layout_;
  size_t size_;
};

}  // namespace tinylimb::host
