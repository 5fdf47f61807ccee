#include <algorithm>

#include <tinylimb/host/roster.hpp>

#include "layout_file.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "recognize.hpp"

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

host::message_source source_at(const std::string& path) {
  return path == "-" ? source_of(input::open(path)) : host::message_source::file(path);
}

/// `added` messages are in the sum already.
template <class Sum>
std::vector<uint8_t> add_rest(Sum& sum, std::vector<host::message_source> sources, uint64_t added,
                              const options& given, rejects& bad) {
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
  return sum.message();
}

std::vector<uint8_t> add_messages(const options& given, const key_file& key, input first, const paths& others,
                                  rejects& bad) {
  host::message_sum sum(key.for_sums(), given.across_rounds ? metering::rounds::any : metering::rounds::same);
  uint64_t added = 0;
  std::vector<host::message_source> sources = {source_of(std::move(first))};
  if (bad.spares_first()) {
    host::message_reader total(std::exchange(sources, {}));
    added = sum.add_all(total, {given.threads, given.round});
  }
  std::transform(others.begin(), others.end(), std::back_inserter(sources), source_at);
  return add_rest(sum, std::move(sources), added, given, bad);
}

void add_with_roster(const options& given, const key_file& key) {
  const host::roster roster(source_at(given.roster));
  host::roster_sum sum(key.for_sums(), read_codec(given.layout, key.for_sums()).layout(), roster,
                       given.round.value_or(0));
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
    const std::string_view bytes = in.peek(limits::roster_sum_bytes);
    within(in, [&] { sum.add_sum(bytes_of(bytes), bytes.size()); });
  }
  std::vector<host::message_source> sources;
  std::transform(given.files.begin(), given.files.end(), std::back_inserter(sources), source_at);
  rejects bad(given.skip_bad, false);
  out.commit(text_of(add_rest(sum, std::move(sources), 0, given, bad)));
  if (!missing) return;
  for (const uint32_t sender : sum.missing()) missing->write(one_line(roster.at(sender).name) + '\n');
  missing->commit();
}

}  // namespace

void run_add(const options& given) {
  if (given.files.empty() && given.sums.empty()) throw usage_error("FILE is required");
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
    if (given.round || given.across_rounds) throw usage_error("python-paillier's ciphertexts have no rounds");
    return out.commit(phe_add(key, std::move(first), others, bad));
  }
  out.expect_binary();
  out.commit(text_of(add_messages(given, key, std::move(first), others, bad)));
}

}  // namespace tinylimb::cli
