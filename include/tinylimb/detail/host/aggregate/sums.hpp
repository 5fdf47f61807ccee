// Many sums in one pass, and weighted ones: load curves and bills.
#pragma once

#include <bitset>
#include <unordered_map>

#include "adding.hpp"
#include "tally.hpp"

namespace tinylimb::detail {

/// Notices repeats in half a byte a message, where each sender's rounds lie close together.
class attendance {
 public:
  /// Runs `add` for a message that is new. If either refuses, nothing has changed.
  template <class Add>
  void admit(const metering::summary& header, const uint8_t* message, const Add& add) {
    const metering::stamp& stamp = header.stamp;
    if (!stamp.has_sender) {
      if (!unnamed_.insert(last_bytes(header, message), add)) refuse_repeat(stamp);
      return;
    }
    // Two blocks get one key with a chance of 2^−64.
    add_at(blocks_, scramble_(stamp.sender ^ scramble_(stamp.round / block_rounds)), [&](auto& rounds) {
      if (rounds[stamp.round % block_rounds]) refuse_repeat(stamp);
      add();
      rounds.set(stamp.round % block_rounds);
    });
  }

 private:
  static constexpr uint32_t block_rounds = 128;

  scrambler scramble_;
  std::unordered_map<uint64_t, std::bitset<block_rounds>> blocks_;
  fingerprint_set unnamed_;
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Which messages go into one sum, and how much each counts.
struct summing_rules {
  bool each_round = false;
  bool each_sender = false;
  metering::rounds allowed = metering::rounds::same;
  /// By round, from 1. A message of weight w counts as w messages. Empty for none.
  std::map<uint32_t, uint32_t> weights = {};
};

/// Sorts messages into sums as they come, with the public key alone. For one caller at a time.
class message_sums {
 public:
  template <class Key>
  message_sums(const Key& key, summing_rules rules)
      : adapter_(detail::adapter_for<Key>::make(key)), rules_(std::move(rules)) {
    const bool across = rules_.allowed == metering::rounds::any;
    if (rules_.each_round && across)
      throw refusal(status::invalid_argument, "a sum for each round cannot go across rounds");
    if (!rules_.weights.empty() && !across)
      throw refusal(status::invalid_argument, "weights need a sum across rounds");
    for (const auto& [round, weight] : rules_.weights) {
      if (weight == 0)
        throw refusal(status::invalid_argument, "the weight of round " + std::to_string(round) + " is 0");
    }
  }

  /// Refuses as message_sum does, and leaves every sum as it was.
  void add(const uint8_t* message, size_t size) {
    const metering::summary header = detail::parse_message(message, size);
    adapter_->require_key(header);
    require_wanted(header, std::nullopt);
    require_alike(header);
    take(header, message, weight_of(header));
  }

  /// As message_sum's. A round with no weight stops it, whatever the plan: the bill would be short.
  uint64_t add_all(message_reader& reader, const adding_plan& plan = {}) {
    using batch = detail::message_batch;
    const auto check = [&](batch& next) {
      for (batch::entry& message : next.entries) {
        message.examine([&] {
          detail::require_plain(message.whole.header);
          adapter_->require_key(message.header);
          require_wanted(message.header, plan.round);
        });
      }
    };
    const auto settle = [&](batch& next, const auto& refuse) {
      if (sums_.empty()) model_ = plan.on_refusal ? detail::majority(next, among_sums()) : std::nullopt;
      uint64_t taken = 0;
      for (batch::entry& message : next.entries) {
        uint32_t weight = 1;
        message.examine([&] { require_alike(message.header); });
        const bool is_wanted = !message.fault;
        message.examine([&] { weight = weight_of(message.header); });
        if (is_wanted && message.fault) refuse(message, true);
        message.examine([&] { take(message.header, message.data, weight); });
        if (message.fault) refuse(message);
        taken += message.fault ? 0U : 1U;
      }
      return taken;
    };
    return detail::add_batches<batch>(reader, plan, nullptr, check, settle);
  }

  /// Hands each sum so far to `take`, as a message, in ascending order of round and then of sender.
  void for_each(const std::function<void(const std::vector<uint8_t>& message)>& take) {
    if (sums_.empty()) throw refusal(status::invalid_length, "there is no message to add");
    for (auto& sum : sums_)
      take(located([&] { return name_of(sum.first); }, [&] { return sum.second.message(*adapter_); }));
  }

 private:
  using origin = std::pair<uint32_t, uint64_t>;  // round and sender, or 0 where the sums do not differ in it

  metering::rounds among_sums() const { return rules_.each_round ? metering::rounds::any : rules_.allowed; }

  std::string name_of(const origin& sum) const {
    return "the sum" + (rules_.each_round ? " of round " + std::to_string(sum.first) : "") +
           (rules_.each_sender ? " of sender " + std::to_string(sum.second) : "");
  }

  void require_wanted(const metering::summary& header, std::optional<uint32_t> round) const {
    detail::require_round(header, round, rules_.allowed);
    if (rules_.each_sender && !header.stamp.has_sender)
      throw refusal(status::unknown_sender, "it has no sender, so it belongs to no sender's sum");
  }

  void require_alike(const metering::summary& header) const {
    if (model_) detail::require_alike(*model_, header, among_sums());
  }

  uint32_t weight_of(const metering::summary& header) const {
    if (rules_.weights.empty()) return 1;
    if (header.spans_rounds)
      throw refusal(status::wrong_round, "a sum over several rounds has no one weight");
    const auto found = rules_.weights.find(header.stamp.round);
    if (found != rules_.weights.end()) return found->second;
    throw refusal(status::wrong_round, "round " + std::to_string(header.stamp.round) + " has no weight");
  }

  void take(const metering::summary& header, const uint8_t* message, uint32_t weight) {
    if (header.count > header.max_count / weight) detail::refuse_overflow(header.max_count);
    metering::summary weighted = header;
    weighted.count *= weight;
    weighted.spans_rounds = header.spans_rounds || !rules_.weights.empty();
    const origin key{rules_.each_round ? header.stamp.round : 0,
                     rules_.each_sender ? header.stamp.sender : 0};
    seen_.admit(header, message, [&] {
      detail::add_at(sums_, key, [&](detail::tally& sum) {
        sum.add(*adapter_, weighted, detail::body_of(message), rules_.allowed, weight);
      });
    });
    if (!model_) model_ = header;
  }

  const detail::adapter_pointer adapter_;
  const summing_rules rules_;
  std::optional<metering::summary> model_;  // what all the sums have in common
  detail::attendance seen_;
  std::map<origin, detail::tally> sums_;
};

}  // namespace tinylimb::host
