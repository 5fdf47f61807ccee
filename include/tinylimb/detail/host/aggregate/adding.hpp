// A stream of messages on its way into sums: batches, threads, and what becomes of a refusal.
#pragma once

#include <map>
#include <tuple>

#include "pipeline.hpp"
#include "reader.hpp"

namespace tinylimb::host {

/// How add_all goes about it. The callbacks run one at a time, in the order of the input, on any thread.
struct adding_plan {
  unsigned threads = 1;
  /// Takes this round only.
  std::optional<uint32_t> round = std::nullopt;
  /// If this is set, a message that is refused is passed here and left out, and the rest are added.
  std::function<void(const refusal&)> on_refusal = nullptr;
  /// Now and then, with the messages added and the bytes read so far.
  std::function<void(uint64_t messages, uint64_t bytes)> on_progress = nullptr;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

/// Equal for messages that one sum can take.
using message_kind = std::tuple<uint32_t, uint32_t, size_t, uint32_t>;

inline message_kind kind_of(const metering::summary& header, metering::rounds allowed) {
  return {header.layout_id, header.max_count, header.size,
          allowed == metering::rounds::any ? 0 : header.stamp.round};
}

/// Refuses a message that is not of the `wanted` round, or spans rounds where that is not allowed.
inline void require_round(const metering::summary& header, std::optional<uint32_t> wanted,
                          metering::rounds allowed) {
  metering::summary model = header;
  model.stamp.round = wanted.value_or(model.stamp.round);
  require_alike(model, header, wanted ? metering::rounds::same : allowed);
}

/// A stray message that happens to come first must not decide the layout and round for all the others.
inline std::optional<metering::summary> majority(const message_batch& batch, metering::rounds allowed) {
  std::optional<metering::summary> winner;
  std::map<message_kind, size_t> votes;
  size_t most = 0;
  for (const message_batch::entry& message : batch.entries) {
    if (message.fault || message.outcome != status::ok || ++votes[kind_of(message.header, allowed)] <= most)
      continue;
    ++most;
    winner = message.header;
  }
  return winner;
}

/// Runs prepare(batch) side by side, then settle(batch, refuse) in order. That calls refuse(message) for each
/// that has a fault, and returns how many it took. Returns how many were taken in all.
template <class Batch, class Prepare, class Settle>
uint64_t add_batches(host::message_reader& reader, const host::adding_plan& plan, const gatekeeper* gate,
                     const Prepare& prepare, const Settle& settle) {
  constexpr size_t batch_messages = 1024;
  message_stream& stream = access::inside(reader);
  const auto refuse = [&](const message_batch::entry& message, bool is_fatal = false) {
    if (is_fatal || !plan.on_refusal) throw stream.placed(message, *message.fault);
    plan.on_refusal(stream.placed(message, *message.fault));
  };
  uint64_t added = 0;
  pipeline<Batch> line;
  line.read = [&](Batch& next) {
    stream.read(next, batch_messages, bool{plan.on_refusal}, {false, gate});
    return (plan.on_refusal || next.entries.empty() || !next.entries.back().fault) && stream.has_more();
  };
  line.work = [&](Batch& next) {
    if (gate != nullptr) {
      std::vector<message_frame*> screened;
      for (message_batch::entry& message : next.entries) {
        if (!message.fault) screened.push_back(&message.whole);
      }
      gate->vouch_for(screened);
    }
    prepare(next);
  };
  line.commit = [&](Batch& next) {
    added += settle(next, refuse);
    if (plan.on_progress) plan.on_progress(added, next.bytes_read);
  };
  line.run(plan.threads);
  return added;
}

/// Has the gate identify the messages side by side, and then hands each to `take`, in order.
template <class Take>
uint64_t add_identified(host::message_reader& reader, const host::adding_plan& plan, const gatekeeper& gate,
                        const Take& take) {
  const auto identify = [&](message_batch& next) {
    for (message_batch::entry& message : next.entries)
      message.examine([&] { message.header = gate.identify(message.whole); });
  };
  const auto settle = [&](message_batch& next, const auto& refuse) {
    uint64_t taken = 0;
    for (message_batch::entry& message : next.entries) {
      message.examine([&] { take(message); });
      if (message.fault) refuse(message);
      taken += message.fault ? 0U : 1U;
    }
    return taken;
  };
  return add_batches<message_batch>(reader, plan, &gate, identify, settle);
}

}  // namespace tinylimb::detail
