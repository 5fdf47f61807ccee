// The root of a tree of devices: it takes each enrolled sender's authenticated message once in a round.
#pragma once

#include "roll_call.hpp"
#include "sum.hpp"

namespace tinylimb::host {

/// Adds one round's authenticated messages, with the public key alone. Each call that throws a refusal leaves
/// the sum as message_sum's would. For one caller at a time.
class roster_sum {
 public:
  template <class Key>
  roster_sum(const Key& key, const layout& shape, const roster& senders, uint32_t round) : sum_(key) {
    roll_ = std::make_shared<detail::roll_call>(
        senders, detail::roll_call::model_for(key, sum_.adapter_->facts, shape, round));
    sum_.ledger_.gate = roll_;
  }

  /// Refuses a message that is forged, altered, of another round, repeated or misrouted.
  void add(const uint8_t* message, size_t size) {
    metering::summary claimed{};
    const detail::message_frame whole = detail::parse_frame(claimed, message, size);
    roll_->screen(whole.header);
    sum_.add_parsed(roll_->identify(whole), whole);
  }

  uint64_t add_all(message_reader& reader, const adding_plan& plan = {}) {
    return sum_.add_all(reader, plan);
  }

  /// Adds earlier sums, end to end. Nothing authenticates them, so they must be the operator's own. Refuses a
  /// sum of another roster, key, layout or round, and one that shares a sender with this; those before it
  /// stay.
  void add_sum(const uint8_t* bytes, size_t size) {
    roll_->resume(bytes, size, *sum_.adapter_, [&](const auto& header, const auto& whole, const auto&) {
      sum_.add_parsed(header, whole);
    });
  }

  /// The numbers of the senders that are not in the sum yet. A relay stands for its meters.
  std::vector<uint32_t> missing() const { return roll_->missing(); }

  /// The sum so far, with its senders. A message_codec decrypts it.
  std::vector<uint8_t> message() {
    return roll_->framed(detail::roll_header::of_all, roll_->roster.size(), roll_->present, sum_.message());
  }

 private:
  message_sum sum_;
  std::shared_ptr<detail::roll_call> roll_;
};

}  // namespace tinylimb::host
