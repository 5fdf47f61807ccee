// A trustee's work in one round.
#pragma once

#include "../aggregate/roster_sums.hpp"
#include "../threshold/parts.hpp"
#include "journal.hpp"
#include "trustee_gate.hpp"

namespace tinylimb::detail {

/// "round 7, group 'north'"
inline std::string sum_name(uint32_t round, std::string_view group) {
  return "round " + std::to_string(round) + (group.empty() ? "" : ", group " + cite(group));
}

/// The joint decryption of a plain message's body. Its context is the group and the message's header.
inline joint_decryption decryption_of(const host::committee& all, std::string_view group,
                                      const std::vector<uint8_t>& sum) {
  std::vector<uint8_t> context(sum.data(), body_of(sum.data()));
  context.insert(context.end(), group.begin(), group.end());
  return {all, {body_of(sum.data()), &sum[sum.size() - message_format::checksum_bytes]}, context};
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Checks and adds the meters' own signed messages, and makes a part for each group's sum. For one caller at
/// a time.
class approval {
 public:
  /// Refuses a roster of tags, and a journal that is missing or another share's.
  approval(key_share share, const layout& shape, const roster& meters, uint32_t round,
           std::string journal_path)
      : share_(std::move(share)),
        journal_path_(std::move(journal_path)),
        adapter_(detail::adapter_for<any_key>::make(key())),
        gate_(meters, detail::roll_call::model_for(key(), adapter_->facts, shape, round), *adapter_) {
    const detail::journal_file early_check(journal_path_, share_);
  }

  /// Refuses a message that is forged, of another round, repeated, a relay's, or without a right proof.
  void add(const uint8_t* message, size_t size) {
    metering::summary claimed{};
    const detail::message_frame whole = detail::parse_frame(claimed, message, size);
    gate_.screen(whole.header);
    gate_.identify(whole);
    take(whole);
  }

  uint64_t add_all(message_reader& reader, const adding_plan& plan = {}) {
    return detail::add_identified(reader, plan, gate_, [&](const auto& message) { take(message.whole); });
  }

  /// The parts, end to end, in ascending order of group. They are in the journal, on the disk, by then.
  /// A group of too few meters, or with another sum in the journal, is refused. Then nothing is approved,
  /// unless the plan has an on_refusal and another group remains.
  std::vector<uint8_t> approve(const adding_plan& plan = {}) {
    if (sums_.empty()) throw refusal(status::invalid_length, "there is no message to add");
    const uint32_t round = gate_.model.stamp.round;
    detail::journal_file journal(journal_path_, share_);
    const detail::journal_file::sums approved = journal.read_round(round);
    detail::journal_file::sums fresh;
    std::vector<group_sum> allowed;
    for (auto& named : sums_) {
      try {
        located(
            [&] { return detail::sum_name(round, named.first); },
            [&] { allowed.push_back(judge(named.first, named.second.message(*adapter_), approved, fresh)); });
      } catch (const refusal& cause) {
        if (!plan.on_refusal) throw;
        plan.on_refusal(cause);
      }
    }
    if (allowed.empty()) throw refusal(status::not_approved, "no sum could be approved");
    std::vector<uint8_t> parts = parts_of(allowed, plan.threads);
    journal.append(round, fresh);
    return parts;
  }

 private:
  struct group_sum {
    std::string_view group;
    std::vector<uint8_t> message;
  };

  const any_key& key() const { return share_.committee().key(); }

  void take(const detail::message_frame& message) {
    const uint32_t sender = message.header.sealed.sender;
    gate_.require_absent(sender);
    detail::add_at(sums_, gate_.roster.at(sender).group, [&](detail::tally& sum) {
      sum.add(*adapter_, gate_.model, message.body(), metering::rounds::same);
    });
    gate_.mark_present(sender);
  }

  /// Enters a sum in `fresh`, unless it has been approved before.
  group_sum judge(std::string_view group, std::vector<uint8_t> sum,
                  const detail::journal_file::sums& approved, detail::journal_file::sums& fresh) const {
    const uint32_t meters = detail::parse_message(sum.data(), sum.size()).count;
    if (const uint32_t least = share_.committee().rules().min_count; meters < least) {
      throw refusal(status::not_approved, "too few meters: the sum has " + std::to_string(meters) +
                                              ", and this committee's min-count is " + std::to_string(least));
    }
    detail::transcript::digest of_group{}, of_sum{};
    hash<sha256>(of_group.data(), group.data(), group.size());
    hash<sha256>(of_sum.data(), detail::body_of(sum.data()), sum.size() - detail::message_format::overhead);
    const auto earlier = approved.find(of_group);
    if (earlier == approved.end()) {
      fresh[of_group] = of_sum;
    } else if (earlier->second != of_sum) {
      throw refusal(status::not_approved,
                    "a different sum has been approved already, and two could give a household away");
    }
    return {group, std::move(sum)};
  }

  std::vector<uint8_t> parts_of(const std::vector<group_sum>& sums, unsigned threads) const {
    struct job {
      const group_sum* sum = nullptr;
      std::vector<uint8_t> frame;
    };
    std::vector<uint8_t> parts;
    auto next = sums.begin();
    detail::pipeline<job> line;
    line.read = [&](job& one) { return one.sum = &*next++, next != sums.end(); };
    line.work = [&](job& one) { one.frame = framed_part(*one.sum); };
    line.commit = [&](job& one) { parts.insert(parts.end(), one.frame.begin(), one.frame.end()); };
    line.run(threads);
    return parts;
  }

  std::vector<uint8_t> framed_part(const group_sum& sum) const {
    using format = detail::part_format;
    system_random random;
    const std::vector<uint8_t> part =
        detail::decryption_of(share_.committee(), sum.group, sum.message)
            .make_part(detail::access::inside(share_), detail::random_source::of(random));
    std::vector<uint8_t> out = format::start(format::part_mark, share_.number(), share_.committee().id());
    out.resize(format::at_group);
    out.insert(out.end(), sum.group.begin(), sum.group.end());
    out.insert(out.end(), sum.message.begin(), sum.message.end());
    out.insert(out.end(), part.begin() + detail::part_view::at_values, part.end());
    detail::put_big_endian(&out[format::at_size], static_cast<uint32_t>(out.size()));
    detail::put_big_endian(&out[format::at_group_bytes], static_cast<uint16_t>(sum.group.size()));
    return out;
  }

  const key_share share_;
  const std::string journal_path_;
  const detail::adapter_pointer adapter_;
  detail::trustee_gate gate_;
  std::map<std::string_view, detail::tally, detail::name_order> sums_;
};

}  // namespace tinylimb::host
