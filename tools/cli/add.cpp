#include <algorithm>

#include <tinylimb/host/roster.hpp>

#include "layout_file.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "recognize.hpp"
#include "weights.hpp"

namespace tinylimb::cli {
namespace {

using paths = std::vector<std::string>;

/// With --skip-bad a stray file must not decide what is being added, so the first files vote. Only those that
/// can be read twice are opened for it.
bool mostly_phe_ciphertexts(const key_file& key, input& first, const paths& others) {
  constexpr size_t most_voters = 64;
  const auto vote = [&](input& in) {
    return recognize(in) == file_kind::messages ? -1 : holds_phe_ciphertext(key, in) ? 1 : 0;
  };
  int votes = vote(first);
  for (size_t i = 0; i < std::min(others.size(), most_voters); ++i) {
    if (others[i] == "-" || size_of(others[i]) == 0) continue;
    input in = input::open(others[i]);
    votes += vote(in);
  }
  return votes > 0;
}

bool wants_each(const options& given, const char* origin) {
  return std::find(given.each.begin(), given.each.end(), origin) != given.each.end();
}

void commit(output& out, host::message_sum& sum) { out.commit(text_of(sum.message())); }
void commit(output& out, host::roster_sum& sum) { out.commit(text_of(sum.message())); }

template <class Sums>
void commit(output& out, Sums& sums) {
  sums.for_each([&](const std::vector<uint8_t>& message) { out.write(text_of(message)); });
  out.commit();
}

/// `added` messages are in the sum already.
template <class Sum>
void add_rest(Sum& sum, std::vector<host::message_source> sources, uint64_t added, const options& given,
              rejects& bad) {
  uint64_t total_bytes = 0;
  for (const std::string& path : given.files) total_bytes += size_of(path);
  progress meter("added", total_bytes);
  host::message_reader reader(std::move(sources));
  host::adding_plan plan{given.threads, given.round};
  plan.on_progress = [&](uint64_t messages, uint64_t bytes) { meter.show(added + messages, bytes); };
  if (given.skip_bad) {
    plan.on_refusal = [&](const refusal& cause) {
      meter.erase();
      bad.take(cause);
    };
  }
  added += sum.add_all(reader, plan);
  meter.erase();
  bad.summarize(added);
}

host::summing_rules rules_of(const options& given) {
  host::summing_rules rules{wants_each(given, "round"), wants_each(given, "sender"),
                            given.across_rounds ? metering::rounds::any : metering::rounds::same};
  if (given.weights.empty()) return rules;
  input in = input::open(given.weights);
  rules.weights = within(in, [&] { return read_weights(in); });
  return rules;
}

template <class Sum>
void add_messages(output& out, Sum sum, const options& given, input first, const paths& others,
                  rejects& bad) {
  uint64_t added = 0;
  std::vector<host::message_source> sources = {source_of(std::move(first))};
  if (bad.spares_first()) {
    host::message_reader total(std::exchange(sources, {}));
    added = sum.add_all(total, {given.threads, given.round});
  }
  std::transform(others.begin(), others.end(), std::back_inserter(sources), source_at);
  add_rest(sum, std::move(sources), added, given, bad);
  commit(out, sum);
}

template <class Sum>
void add_enrolled(Sum sum, const host::roster& roster, const options& given) {
  paths sums = given.sums;
  const auto find_total = [&] {
    for (std::string& path : sums) path = is_replaced(path, given.output) ? given.output : path;
  };
  find_total();
  output out(given.output);  // may wait for other runs to replace the total
  find_total();
  out.expect_binary();
  std::optional<output> missing;
  if (!given.missing.empty()) missing.emplace(given.missing);

  for (const std::string& path : sums) {
    if (is_replaced(path, given.output)) out.expect_lock();
    input in = input::open(path);
    const std::string_view bytes = in.peek(limits::roster_sum_bytes + 1);
    if (bytes.size() > limits::roster_sum_bytes)
      throw refusal(in.name() + ": over the limit of 64 MB of sums");
    within(in, [&] { sum.add_sum(bytes_of(bytes), bytes.size()); });
  }
  std::vector<host::message_source> sources;
  std::transform(given.files.begin(), given.files.end(), std::back_inserter(sources), source_at);
  rejects bad(given.skip_bad, false);
  add_rest(sum, std::move(sources), 0, given, bad);
  commit(out, sum);
  if (!missing) return;
  for (const uint32_t sender : sum.missing()) missing->write(one_line(roster.at(sender).name) + '\n');
  missing->commit();
}

void add_with_roster(const options& given, const key_file& key) {
  using each = host::roster_sums::each;
  const host::roster roster(source_at(given.roster));
  const host::layout layout = read_codec(given.layout, key.for_sums()).layout();
  const uint32_t round = given.round.value_or(0);
  if (given.each.empty())
    return add_enrolled(host::roster_sum(key.for_sums(), layout, roster, round), roster, given);
  const each scope = wants_each(given, "sender") ? each::sender : each::group;
  add_enrolled(host::roster_sums(key.for_sums(), layout, roster, round, scope), roster, given);
}

}  // namespace

void run_add(const options& given) {
  if (given.files.empty() && given.sums.empty()) throw usage_error("FILE is required");
  if (wants_each(given, "round") && (given.across_rounds || !given.roster.empty()))
    throw usage_error("--each round excludes --across-rounds and --roster");
  if (wants_each(given, "group") && given.roster.empty()) throw usage_error("--each group needs --roster");
  const key_file key(given.key);
  if (!given.roster.empty()) return add_with_roster(given, key);
  paths others = given.files;
  const auto find_total = [&] {
    return std::find_if(others.begin(), others.end(),
                        [&](const std::string& path) { return is_replaced(path, given.output); });
  };
  auto total = find_total();
  output out(given.output);  // may wait for other runs to replace the total
  if (total == others.end()) total = find_total();

  // A running total goes first, whole, and as it is now: standard input or a hard link may show an older one.
  const bool running = total != others.end();
  if (running) out.expect_lock();
  input first = input::open(running ? given.output : others[0]);
  others.erase(running ? total : others.begin());
  rejects bad(given.skip_bad, running);
  if (running || !given.skip_bad ? recognize(first) == file_kind::json
                                 : mostly_phe_ciphertexts(key, first, others)) {
    if (given.round || given.across_rounds || !given.each.empty())
      throw usage_error("python-paillier's ciphertexts have no rounds or senders");
    return out.commit(phe_add(key, std::move(first), others, bad));
  }
  out.expect_binary();
  host::summing_rules rules = rules_of(given);
  if (given.each.empty() && rules.weights.empty())
    return add_messages(out, host::message_sum(key.for_sums(), rules.allowed), given, std::move(first),
                        others, bad);
  add_messages(out, host::message_sums(key.for_sums(), std::move(rules)), given, std::move(first), others,
               bad);
}

}  // namespace tinylimb::cli
