// Times `tinylimb add` on Paillier-2048 messages, plain and then tagged by as many enrolled meters, beside
// the library's own batches, then `tinylimb approve` on signed ones beside its verification. Checks the
// total. Usage: tinylimb-bench-server COMMAND FOLDER [MESSAGES]. FOLDER needs 600 bytes a message.
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <fstream>
#include <numeric>
#include <random>
#include <set>
#include <thread>

#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/trustees.hpp>

#include "cli/key.hpp"

namespace {

namespace tl = tinylimb;
using bytes = std::vector<uint8_t>;

constexpr size_t repeats = 3;
enum form : uint8_t { plain, tagged, approved };
constexpr const char* form_names[] = {"plain", "tagged", "approved"};

struct cost {
  double cpu_seconds = 0, wall_seconds = 1e9;
  long peak_kilobytes = 0;
};

/// Runs `work` in a process of its own: on any core, or on the one given.
class process {
 public:
  template <class Work>
  explicit process(const Work& work, int core = -1) : child_(fork()) {
    if (child_ != 0) return;
    if (core >= 0) {
      cpu_set_t only = {};
      CPU_SET(static_cast<size_t>(core), &only);
      if (sched_setaffinity(0, sizeof only, &only) != 0) _exit(1);
    }
    _exit(work());
  }

  cost wait() const {
    int outcome = 1;
    rusage used = {};
    if (wait4(child_, &outcome, 0, &used) != child_ || outcome != 0) throw std::runtime_error("a run failed");
    const auto seconds = [](timeval t) {
      return static_cast<double>(t.tv_sec) + static_cast<double>(t.tv_usec) / 1e6;
    };
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    return {seconds(used.ru_utime) + seconds(used.ru_stime), elapsed.count(), used.ru_maxrss};
  }

 private:
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const pid_t child_;
};

class city {
 public:
  city(std::string command, const std::string& folder)
      : command_(std::move(command)),
        key_path_(folder + "/key"),
        layout_path_(folder + "/layout"),
        roster_path_(folder + "/roster"),
        messages_path_(folder + "/messages"),
        total_path_(folder + "/total"),
        share_path_(folder + "/share"),
        journal_path_(folder + "/journal") {
    std::ofstream(key_path_) << tl::host::write_public_key(key_);
    std::ofstream(layout_path_) << tl::host::write_layout(codec_.layout());
    for (int64_t reading = 0; reading < 256; ++reading) samples_.push_back(codec_.encrypt({reading}, {}));
  }

  void report(uint32_t messages, form kind) {
    // Apart, since a process's peak memory counts in that of the programs which it then starts.
    process([&] { return kind == plain ? write_plain(messages) : write_sealed(messages, kind); }).wait();
    int64_t expected = 0;
    for (uint32_t sender = 1; sender <= messages; ++sender) expected += sender % 256;
    for (const unsigned threads : std::set{1U, std::max(std::thread::hardware_concurrency(), 1U)}) {
      const auto command = [&] {
        return kind == approved ? run_approve(threads) : run_add(threads, kind == tagged);
      };
      cost best;
      std::array<double, repeats> shares{};
      for (double& share : shares) {
        const cost alone = process(command).wait();
        best.wall_seconds = std::min(best.wall_seconds, alone.wall_seconds);
        best.peak_kilobytes = std::max(best.peak_kilobytes, alone.peak_kilobytes);
        check_total(expected, kind);
        // A shared machine's speed drifts by more than the two differ, so they take turns on one core.
        const int core = sched_getcpu();
        const process library(
            [&] { return kind == approved ? verify_in_memory(messages) : add_in_memory(messages); }, core),
            beside(command, core);
        share = library.wait().cpu_seconds / beside.wait().cpu_seconds;
      }
      std::sort(shares.begin(), shares.end());
      std::printf("%s,%u,%u,%.2f,%.2f,%.1f\n", form_names[kind], messages, threads, best.wall_seconds,
                  shares[repeats / 2], static_cast<double>(best.peak_kilobytes) / 1024);
      std::fflush(stdout);
    }
  }

 private:
  /// The samples over and over, each time from a new sender.
  int write_plain(uint32_t messages) {
    std::ofstream file(messages_path_, std::ios::binary);
    tl::metering::summary header = tl::detail::parse_message(samples_[0].data(), samples_[0].size());
    for (uint32_t sender = 1; sender <= messages; ++sender) {
      bytes& message = samples_[sender % 256];
      header.stamp = {0, sender};
      tl::detail::close_message(message.data(), header);
      file << tl::cli::text_of(message);
    }
    return file.flush() ? 0 : 1;
  }

  /// The same, in an order that is not the roster's.
  int write_sealed(uint32_t messages, form wanted) const {
    using tl::metering::authentication;
    const authentication kind = wanted == tagged ? authentication::tag : authentication::signature;
    tl::host::system_random random;
    const tl::host::key_share share = tl::host::split(key_, {4, 3}, random)[0];
    std::ofstream(share_path_) << tl::host::write_share(share);
    std::ofstream(journal_path_, std::ios::binary) << tl::cli::text_of(tl::host::empty_journal(share));

    std::vector<tl::host::applicant> meters(messages);
    for (uint32_t i = 0; i < messages; ++i) meters[i].name = "meter " + std::to_string(i);
    const tl::host::enrolment street = tl::host::enrol(tl::host::roster(kind), meters);
    std::ofstream(roster_path_, std::ios::binary) << tl::cli::text_of(street.roster.file());

    std::vector<uint32_t> senders(messages);
    std::iota(senders.begin(), senders.end(), 1);
    std::shuffle(senders.begin(), senders.end(), std::mt19937(messages));
    std::ofstream file(messages_path_, std::ios::binary);
    const tl::metering::summary header = tl::detail::parse_message(samples_[0].data(), samples_[0].size());
    for (const uint32_t sender : senders) {
      const uint8_t* const secret = &street.devices[sender - 1].record()[tl::seed_record_size + 4];
      tl::detail::signing_record signer;
      tl::detail::signing_record::of_scalar(signer, secret);
      file << tl::cli::text_of(
          tl::detail::authenticate(header, tl::detail::body_of(samples_[sender % 256].data()), kind, sender,
                                   wanted == tagged ? secret : signer.bytes));
    }
    return file.flush() ? 0 : 1;
  }

  int add_in_memory(uint32_t messages) const {
    tl::host::paillier_accumulator sum(*key_.as<tl::host::paillier_key>());
    std::vector<const uint8_t*> terms(1024);
    for (size_t i = 0; i < terms.size(); ++i) terms[i] = tl::detail::body_of(samples_[i % 256].data());
    for (size_t done = 0; done < messages; done += terms.size()) {
      if (sum.add_batch(nullptr, terms.data(), std::min(terms.size(), messages - done)) != tl::status::ok)
        return 1;
    }
    return 0;
  }

  /// Signatures on texts of a message's length, under keys without tables, as a roster's are.
  int verify_in_memory(uint32_t messages) const {
    tl::host::system_random random;
    std::vector<tl::host::ec_key> keys(samples_.size());
    std::vector<bytes> signatures(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      tl::detail::require(keys[i].generate(*tl::host::ec_curve::named("P-256"), random));
      tl::detail::require(
          tl::host::ecdsa::sign(signatures[i], keys[i], samples_[i].data(), samples_[i].size()));
    }
    std::vector<std::array<uint8_t, 32>> digests(keys.size());
    std::vector<const uint8_t*> places(keys.size());
    for (size_t done = 0; done < messages; done += keys.size()) {
      const size_t count = std::min(keys.size(), messages - done);
      for (size_t i = 0; i < count; ++i) {
        tl::hash(digests[i].data(), samples_[i].data(), samples_[i].size());
        places[i] = digests[i].data();
      }
      if (tl::host::ecdsa::verify_digest_batch(nullptr, keys.data(), places.data(), 32, signatures.data(),
                                               count) != tl::status::ok)
        return 1;
    }
    return 0;
  }

  int run_approve(unsigned threads) const {
    return execl(command_.c_str(), "tinylimb", "approve", share_path_.c_str(), messages_path_.c_str(),
                 "--threads", std::to_string(threads).c_str(), "-o", total_path_.c_str(), "--roster",
                 roster_path_.c_str(), "--layout", layout_path_.c_str(), "--round", "0", "--journal",
                 journal_path_.c_str(), nullptr);
  }

  int run_add(unsigned threads, bool tagged) const {
    // The arguments end at the first null.
    return execl(command_.c_str(), "tinylimb", "add", key_path_.c_str(), messages_path_.c_str(), "--threads",
                 std::to_string(threads).c_str(), "-o", total_path_.c_str(), tagged ? "--roster" : nullptr,
                 roster_path_.c_str(), "--layout", layout_path_.c_str(), "--round", "0", nullptr);
  }

  void check_total(int64_t expected, form kind) const {
    std::ifstream written(total_path_, std::ios::binary);
    if (kind == approved) written.ignore(tl::detail::part_format::at_group);  // up to the sum in the part
    tl::host::message_reader file(tl::host::message_source::stream(written));
    const auto total = file.next();
    if (!total || codec_.decrypt(total->data, total->header.size)[0] != expected)
      throw std::runtime_error("the total is wrong");
  }

  const std::string command_, key_path_, layout_path_, roster_path_, messages_path_, total_path_, share_path_,
      journal_path_;
  const tl::host::any_key key_ = [] {
    tl::host::paillier_key made;
    tl::host::system_random random;
    tl::detail::require(made.generate(2048, true, random));
    return made;
  }();
  const tl::host::message_codec codec_{key_, {{{"Wh", 0, 0, 255}}, UINT32_MAX}};
  std::vector<bytes> samples_;
};

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 3 || argc > 4) throw std::runtime_error("usage: scripts/bench server [MESSAGES]");
    const int64_t messages = argc > 3 ? tl::host::parse_fixed(argv[3], 0) : 1000000;
    if (messages < 10 || messages >= 1 << 24) throw std::runtime_error("from 10 to 2^24 - 1 messages");
    city meters(argv[1], argv[2]);
    std::puts("form,messages,threads,seconds,share_of_library_rate,peak_megabytes");
    for (const form kind : {plain, tagged}) {
      meters.report(static_cast<uint32_t>(messages / 10), kind);
      meters.report(static_cast<uint32_t>(messages), kind);
    }
    meters.report(static_cast<uint32_t>(messages / 10), approved);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
