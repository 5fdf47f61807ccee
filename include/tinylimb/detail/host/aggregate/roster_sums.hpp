// The root of a tree of devices, with a sum for each group or sender.
#pragma once

#include <charconv>

#include "adding.hpp"
#include "roll_call.hpp"
#include "tally.hpp"

namespace tinylimb::detail {

/// Names in ascending order: whole numbers by their value, and then the others by their bytes.
struct name_order {
  bool operator()(std::string_view a, std::string_view b) const { return rank(a) < rank(b); }

  static std::pair<uint64_t, std::string_view> rank(std::string_view name) {
    uint64_t number = UINT64_MAX;
    const char* const stop = std::from_chars(name.data(), name.data() + name.size(), number).ptr;
    return {stop == name.data() + name.size() ? number : UINT64_MAX, name};
  }
};

/// For each relay that sends to the root, the group of its meters, or its own if they have none. Refuses a
/// relay whose sum would mix groups.
inline std::map<uint32_t, std::string_view> groups_of_relays(const host::roster& roster) {
  std::map<uint32_t, std::string_view> groups;
  std::vector<uint32_t> top(size_t{roster.size()} + 1);  // of the chain above a device, once known
  for (uint32_t number = 1; number <= roster.size(); ++number) {
    const host::roster::entry meter = roster.at(number);
    if (meter.relay == 0 || meter.meters != 0) continue;
    uint32_t relay = number;
    while (roster.at(relay).relay != 0) relay = top[relay] != 0 ? top[relay] : roster.at(relay).relay;
    for (uint32_t at = number; at != relay && top[at] == 0; at = roster.at(at).relay) top[at] = relay;
    const std::string_view group = meter.group.empty() ? roster.at(relay).group : meter.group;
    if (const std::string_view other = groups.try_emplace(relay, group).first->second; other != group) {
      throw host::refusal(status::misrouted_message, "the relay " + cite(roster.at(relay).name) +
                                                         " adds meters of two groups, " + cite(other) +
                                                         " and " + cite(group));
    }
  }
  return groups;
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// As roster_sum, with a sum for each group or each sender. Meters with no group are one group.
class roster_sums {
 public:
  enum class each : uint8_t { group, sender };

  template <class Key>
  roster_sums(const Key& key, const layout& shape, const roster& senders, uint32_t round, each scope)
      : adapter_(detail::adapter_for<Key>::make(key)),
        roll_(senders, detail::roll_call::model_for(key, adapter_->facts, shape, round)),
        scope_(scope) {
    if (scope == each::group) relay_groups_ = detail::groups_of_relays(senders);
  }

  void add(const uint8_t* message, size_t size) {
    metering::summary claimed{};
    const detail::message_frame whole = detail::parse_frame(claimed, message, size);
    roll_.screen(whole.header);
    take(roll_.identify(whole), whole.body());
  }

  uint64_t add_all(message_reader& reader, const adding_plan& plan = {}) {
    return detail::add_identified(reader, plan, roll_,
                                  [&](const auto& message) { take(message.header, message.body); });
  }

  /// Also refuses an earlier sum whose senders do not all belong to one sum of these.
  void add_sum(const uint8_t* bytes, size_t size) {
    roll_.resume(bytes, size, *adapter_, [&](const auto& header, const auto& whole, const auto& senders) {
      for (const uint32_t sender : senders) {
        if (name_of(sender) == name_of(senders[0])) continue;
        throw refusal(status::invalid_argument, "a sum that mixes " + cite(name_of(senders[0])) + " and " +
                                                    cite(name_of(sender)) + " cannot be taken apart");
      }
      enter(header, whole.body(), senders);
    });
  }

  std::vector<uint32_t> missing() const { return roll_.missing(); }

  /// Hands each sum so far to `take`, with its name and its senders, in ascending order of name.
  void for_each(const std::function<void(const std::vector<uint8_t>& message)>& take) {
    using format = detail::roll_header;
    if (sums_.empty()) throw refusal(status::invalid_length, "there is no message to add");
    for (auto& named : sums_) {
      const std::string_view name = named.first;
      std::vector<uint32_t>& senders = named.second.senders;
      std::sort(senders.begin(), senders.end());
      std::vector<uint8_t> list(sizeof(uint16_t) + name.size() + senders.size() * format::number_bytes);
      detail::put_big_endian(list.data(), static_cast<uint16_t>(name.size()));
      uint8_t* const numbers = std::copy(name.begin(), name.end(), list.data() + sizeof(uint16_t));
      for (size_t i = 0; i < senders.size(); ++i)
        detail::put_big_endian(numbers + i * format::number_bytes, senders[i], format::number_bytes);
      const auto plain = located([&] { return "the sum of " + cite(name); },
                                 [&] { return named.second.sum.message(*adapter_); });
      take(roll_.framed(scope_ == each::group ? format::of_group : format::of_sender,
                        static_cast<uint32_t>(senders.size()), list, plain));
    }
  }

 private:
  struct listed_sum {
    detail::tally sum;
    std::vector<uint32_t> senders;
  };

  std::string_view name_of(uint32_t sender) const {
    const roster::entry device = roll_.roster.at(sender);
    if (scope_ == each::sender) return device.name;
    const auto relay = relay_groups_.find(sender);
    return relay != relay_groups_.end() ? relay->second : device.group;
  }

  void take(metering::summary header, const uint8_t* body) {
    const auto sender = static_cast<uint32_t>(header.stamp.sender);
    roll_.require_absent(sender);
    header.stamp = header.stamp.round;
    enter(header, body, {sender});
    roll_.mark_present(sender);
  }

  void enter(const metering::summary& header, const uint8_t* body, const std::vector<uint32_t>& senders) {
    detail::add_at(sums_, name_of(senders[0]), [&](listed_sum& to) {
      if (to.senders.size() + senders.size() > detail::roll_header::max_listed)
        throw refusal(status::too_many_additions, "over the limit of 1048576 senders in a group's sum");
      to.sum.add(*adapter_, header, body, metering::rounds::same);
      to.senders.insert(to.senders.end(), senders.begin(), senders.end());
    });
  }

  const detail::adapter_pointer adapter_;
  detail::roll_call roll_;
  const each scope_;
  std::map<uint32_t, std::string_view> relay_groups_;
  std::map<std::string_view, listed_sum, detail::name_order> sums_;
};

}  // namespace tinylimb::host
