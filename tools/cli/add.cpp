#include <map>
#include <tuple>

#include <tinylimb/detail/host/aggregate/ledger.hpp>
#include <tinylimb/detail/host/aggregate/pipeline.hpp>

#include "message_stream.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "recognize.hpp"

namespace tinylimb::cli {
namespace {

using entry = message_batch::entry;

struct addition {
  const options& given;
  detail::cipher_pointer cipher;
  message_stream stream;
  detail::ledger ledger;
  rejects bad;
  progress meter;
  uint64_t added = 0;
};

/// Makes the refusal that `step` may throw the fault of a message that has none yet.
template <class Step>
void examine(entry& message, const Step& step) {
  try {
    if (message.fault.empty()) step();
  } catch (const refusal& cause) {
    message.fault = cause.what();
  }
}

/// Each thread keeps a sum of its own. Only the ledger sees the messages one by one, in order.
class adder {
 public:
  explicit adder(addition& job) : sum(job.cipher), job_(job) {}

  bool read() { return job_.stream.read(batch_, 1024); }

  void work() {
    for (entry& message : batch_.entries) examine(message, [&] { screen(message); });
  }

  void commit() {
    if (job_.added == 0 && job_.given.skip_bad) follow_majority();
    for (const entry& message : batch_.entries) {
      if (message.fault.empty()) job_.ledger.prefetch(message.header, batch_.data(message));
    }
    for (entry& message : batch_.entries) {
      examine(message, [&] { job_.ledger.admit(message.header, batch_.data(message)); });
      if (message.fault.empty()) {
        ++job_.added;
      } else {
        job_.meter.erase();
        job_.bad.take(job_.stream.place(message) + ": " + message.fault);
      }
    }
    job_.meter.show(job_.added, batch_.bytes_read);
  }

  void finish() {
    for (const entry& message : batch_.entries) {
      if (!message.fault.empty()) continue;
      located([&] { return job_.stream.place(message); },
              [&] { sum.add(batch_.data(message), message.header.size); });
    }
  }

  detail::message_body_sum sum;

 private:
  void screen(const entry& message) const {
    const metering::summary& header = message.header;
    detail::require_key(header, job_.cipher->facts);
    detail::require_round(header, job_.given.round.value_or(header.stamp.round),
                          job_.given.across_rounds ? metering::rounds::any : metering::rounds::same);
    // Adding checks the ciphertexts too, but by then the message can no longer be left out.
    if (job_.given.skip_bad) sum.check(batch_.data(message), header.size);
  }

  /// A stray message that happens to come first must not decide the layout and round for all the others.
  void follow_majority() {
    std::map<std::tuple<uint32_t, uint32_t, size_t, uint32_t>, size_t> votes;
    size_t most = 0;
    for (const entry& message : batch_.entries) {
      if (!message.fault.empty()) continue;
      const metering::summary& header = message.header;
      const uint32_t round = job_.given.across_rounds ? 0 : header.stamp.round;
      const size_t count = ++votes[{header.layout_id, header.max_count, header.size, round}];
      if (count > most) job_.ledger.expect(header);
      most = std::max(most, count);
    }
  }

  addition& job_;
  message_batch batch_;
};

std::vector<uint8_t> add_messages(const options& given, const detail::cipher_pointer& cipher, input first) {
  uint64_t total_bytes = 0;
  for (const std::string& path : given.files) total_bytes += size_of(path);
  addition job{given,
               cipher,
               message_stream(std::move(first), {given.files.begin() + 1, given.files.end()},
                              given.skip_bad ? message_stream::go_on_at_next_header : message_stream::stop),
               detail::ledger(given.across_rounds ? metering::rounds::any : metering::rounds::same),
               rejects(given.skip_bad),
               {"added", total_bytes}};
  std::vector<adder> workers;
  workers.reserve(given.threads);
  while (workers.size() < given.threads) workers.emplace_back(job);
  detail::pipeline<adder>::run(workers);
  job.meter.erase();
  job.bad.summarize(job.added);

  const metering::summary& header = job.ledger.total();
  detail::message_body_sum total(cipher);
  for (adder& worker : workers) {
    if (!worker.sum.empty()) total.add(worker.sum.message(header).data(), header.size);
  }
  return total.message(header);
}

}  // namespace

void run_add(const options& given) {
  const key_file key(given.key);
  input first = input::open(given.files[0]);
  output out(given.output);
  if (recognize(first) == file_kind::json) {
    if (given.round || given.across_rounds) throw usage_error("python-paillier's ciphertexts have no rounds");
    rejects bad(given.skip_bad);
    return out.commit(phe_add(key, std::move(first), {given.files.begin() + 1, given.files.end()}, bad));
  }
  out.expect_binary();
  out.commit(text_of(
      add_messages(given, detail::cipher_for<host::any_key>::make(key.for_sums()), std::move(first))));
}

}  // namespace tinylimb::cli
