// Readings into messages, and messages into totals.
#pragma once

#include "layout.hpp"
#include "pipeline.hpp"
#include "reader.hpp"

namespace tinylimb::detail {

/// Messages that a thread encrypts or decrypts in one batch.
constexpr size_t batch_rows = 8;

using plain_row = std::pair<std::vector<int64_t>, metering::stamp>;

/// " (round 17, sender 4)", or nothing for what is no message.
inline std::string origin_of(const host::received_message& sum) {
  if (sum.data == nullptr) return "";
  const metering::stamp& stamp = sum.header.stamp;
  return (sum.header.spans_rounds ? " (from round " : " (round ") + std::to_string(stamp.round) +
         (stamp.has_sender ? ", sender " + std::to_string(stamp.sender) : "") +
         (sum.sender.empty() ? "" : ", sender " + cite(sum.sender)) +
         (sum.group.empty() ? "" : ", group " + cite(sum.group)) + ")";
}

inline void require_opened(uint32_t count, status outcome) {
  if (outcome == status::out_of_range) {
    throw host::refusal(outcome,
                        "the total is out of range: " + std::to_string(count) +
                            " readings of this layout cannot add up to it, so one of its terms was corrupt");
  }
  require(outcome);
}

/// Hands `take` the messages that encrypt(rows) makes, in order, for the rows that next() gives.
template <class Next, class Encrypt, class Take>
void encrypt_rows(const Next& next, const Encrypt& encrypt, const Take& take, unsigned threads) {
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
  line.work = [&](batch& some) { some.messages = encrypt(some.rows); };
  line.commit = [&](batch& some) {
    for (const auto& message : some.messages) take(message);
  };
  line.run(threads);
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

class device;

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
    return std::move(encrypt_batch({{readings, stamp}})[0]);
  }

  /// Encrypts rows until `next` gives false, and hands their messages to `take` in the same order. Each
  /// callback runs on any thread, but never beside itself.
  void encrypt_all(const std::function<bool(std::vector<int64_t>& readings, metering::stamp& stamp)>& next,
                   const std::function<void(const std::vector<uint8_t>& message)>& take,
                   unsigned threads = 1) const {
    const auto next_row = [&] {
      detail::plain_row each;
      return next(each.first, each.second) ? std::optional(std::move(each)) : std::nullopt;
    };
    detail::encrypt_rows(next_row, [&](const auto& rows) { return encrypt_batch(rows); }, take, threads);
  }

  /// One total for each field, of a plain message or a roster's sum. Needs a private key.
  std::vector<int64_t> decrypt(const uint8_t* message, size_t size, const decryption_plan& plan = {}) const {
    metering::summary header{};
    const detail::message_frame whole = detail::parse_frame(header, message, size);
    detail::refuse_if_sealed(whole.header);
    std::vector<int64_t> totals(fields());
    require_fit(header, whole.message());
    detail::progress unwatched;
    detail::field_walk walk = measured_walk(unwatched);
    detail::require_opened(header.count,
                           adapter_->open(totals.data(), whole.body(), walk, header.count, plan));
    return totals;
  }

  /// Decrypts what is left in the reader, and hands the totals to `take`: in order, one at a time, on any
  /// thread.
  void decrypt_all(
      message_reader& reader,
      const std::function<void(const metering::summary& header, const std::vector<int64_t>& totals)>& take,
      const decryption_plan& plan = {}) const {
    decrypt_each(
        reader, [&](const received_message& sum, const auto& totals) { take(sum.header, totals); }, plan);
  }

  /// As decrypt_all, for a caller that wants to know where each sum is from.
  void decrypt_each(
      message_reader& reader,
      const std::function<void(const received_message& sum, const std::vector<int64_t>& totals)>& take,
      const decryption_plan& plan = {}) const {
    detail::message_stream& stream = detail::access::inside(reader);
    if (!stream.has_more()) return;
    // Batches only once each thread is sure of several.
    const auto most = static_cast<size_t>(
        std::clamp<uint64_t>(plan.messages / 4 / std::max(plan.threads, 1U), 1, detail::batch_rows));
    bool alone = most == 1;  // a message that is the only one may have all the threads
    detail::pipeline<sealed_batch> line;
    line.read = [&](sealed_batch& some) {
      stream.read(some, most, false);
      const bool more = (plan.on_refusal || !some.entries.back().fault) && stream.has_more();
      alone = alone && !more;
      some.plan = plan;
      if (!alone) some.plan.threads = 1;
      return more;
    };
    line.work = [&](sealed_batch& some) { open_batch(some); };
    line.commit = [&](sealed_batch& some) {
      for (size_t i = 0; i < some.entries.size(); ++i) {
        const auto& message = some.entries[i];
        if (!message.fault) {
          take(message, some.totals[i]);
          continue;
        }
        const refusal cause{message.fault->code(), message.fault->what() + detail::origin_of(message)};
        if (!plan.on_refusal) throw stream.placed(message, cause);
        plan.on_refusal(stream.placed(message, cause));
      }
    };
    line.run(plan.threads);
  }

 private:
  friend class device;

  struct sealed_batch : detail::message_batch {
    decryption_plan plan;
    std::vector<std::vector<int64_t>> totals;
  };

  std::vector<std::vector<uint8_t>> encrypt_batch(const std::vector<detail::plain_row>& rows) const {
    system_random random;
    return encrypt_batch(rows, [&](const std::vector<uint8_t*>& bodies, detail::field_walk& walk) {
      return adapter_->seal_all(bodies, walk, random);
    });
  }

  /// With seal_all(bodies, walk) in place of the adapter's.
  template <class SealAll>
  std::vector<std::vector<uint8_t>> encrypt_batch(const std::vector<detail::plain_row>& rows,
                                                  const SealAll& seal_all) const {
    std::vector<std::vector<uint8_t>> messages(rows.size(), std::vector<uint8_t>(size_));
    std::vector<uint8_t*> bodies;
    system_random random;
    detail::progress unwatched;
    detail::field_walk walk = measured_walk(unwatched);
    detail::deferring_adapter packer(*adapter_);
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::vector<int64_t>& readings = rows[i].first;
      if (readings.size() != fields())
        throw refusal(status::invalid_length, "the layout takes " + std::to_string(fields()) + " readings");
      uint8_t* const body = bodies.emplace_back(detail::body_of(messages[i].data()));
      const status outcome = detail::encrypt_body(body, size_ - detail::message_format::overhead, packer,
                                                  walk, readings.data(), random);
      if (outcome != status::ok) throw refusal(outcome, "a reading is out of the layout's range");
    }
    detail::require(seal_all(bodies, walk));
    const detail::key_facts& key = adapter_->facts;
    for (size_t i = 0; i < rows.size(); ++i) {
      detail::close_message(messages[i].data(), {size_, key.scheme, key.key_id, walk.layout_id(),
                                                 rows[i].second, false, 1, walk.max_count()});
    }
    return messages;
  }

  /// Gives each message its totals, or a fault.
  void open_batch(sealed_batch& some) const {
    some.totals.assign(some.entries.size(), std::vector<int64_t>(fields()));
    std::vector<detail::opening> bodies;
    for (size_t i = 0; i < some.entries.size(); ++i) {
      auto& message = some.entries[i];
      message.examine([&] { require_fit(message.header, message.data); });
      if (!message.fault) bodies.push_back({{message.body}, message.header.count, some.totals[i].data()});
    }
    detail::progress unwatched;
    detail::field_walk walk = measured_walk(unwatched);
    adapter_->open_all(bodies, walk, some.plan);
    auto opened = bodies.begin();
    for (auto& message : some.entries)
      message.examine([&] { detail::require_opened(message.header.count, opened++->outcome); });
  }

  /// Refuses a message for another key or layout.
  void require_fit(const metering::summary& header, const uint8_t* message) const {
    adapter_->require_key(header);
    detail::progress unwatched;
    detail::deferring_adapter checker(*adapter_);
    if (detail::open_message(nullptr, fields(), header, message, checker, record(), unwatched) != status::ok)
      detail::refuse_layout(header.layout_id, layout_.id());
  }

  detail::field_walk measured_walk(detail::progress& watch) const {
    detail::field_walk walk(adapter_->facts, watch);
    detail::require(
        detail::open_layout(walk, record(), fields(), size_ - detail::message_format::overhead, *adapter_));
    return walk;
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
