// Times `tinylimb add` on Paillier-2048 messages beside the library's own batches, and checks the total.
// Usage: tinylimb-bench-server COMMAND FOLDER [MESSAGES]. FOLDER needs 552 bytes a message.
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <fstream>
#include <set>
#include <thread>

#include "cli/key.hpp"

namespace {

namespace tl = tinylimb;
using bytes = std::vector<uint8_t>;

constexpr size_t repeats = 3;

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
        messages_path_(folder + "/messages"),
        total_path_(folder + "/total") {
    std::ofstream(key_path_) << tl::host::write_public_key(key_);
    for (int64_t reading = 0; reading < 256; ++reading) samples_.push_back(codec_.encrypt({reading}, {}));
  }

  void report(uint32_t messages) {
    const int64_t expected = write_messages(messages);
    for (const unsigned threads : std::set{1U, std::max(std::thread::hardware_concurrency(), 1U)}) {
      const auto command = [&] { return run_command(threads); };
      cost best;
      std::array<double, repeats> shares{};
      for (double& share : shares) {
        const cost alone = process(command).wait();
        best.wall_seconds = std::min(best.wall_seconds, alone.wall_seconds);
        best.peak_kilobytes = std::max(best.peak_kilobytes, alone.peak_kilobytes);
        check_total(expected);
        // A shared machine's speed drifts by more than the two differ, so they take turns on one core.
        const int core = sched_getcpu();
        const process library([&] { return add_in_memory(messages); }, core), beside(command, core);
        share = library.wait().cpu_seconds / beside.wait().cpu_seconds;
      }
      std::sort(shares.begin(), shares.end());
      std::printf("%u,%u,%.2f,%.2f,%.1f\n", messages, threads, best.wall_seconds, shares[repeats / 2],
                  static_cast<double>(best.peak_kilobytes) / 1024);
      std::fflush(stdout);
    }
  }

 private:
  /// The samples over and over, each time from a new sender. Returns the sum of the readings.
  int64_t write_messages(uint32_t messages) {
    std::ofstream file(messages_path_, std::ios::binary);
    tl::metering::summary header = tl::detail::parse_message(samples_[0].data(), samples_[0].size());
    int64_t sum = 0;
    for (uint32_t sender = 0; sender < messages; ++sender) {
      bytes& message = samples_[sender % 256];
      header.stamp = {0, sender};
      tl::detail::close_message(message.data(), header);
      file << tl::cli::text_of(message);
      sum += sender % 256;
    }
    if (!file.flush()) throw std::runtime_error("cannot write " + messages_path_);
    return sum;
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

  int run_command(unsigned threads) const {
    return execl(command_.c_str(), "tinylimb", "add", key_path_.c_str(), messages_path_.c_str(), "--threads",
                 std::to_string(threads).c_str(), "-o", total_path_.c_str(), nullptr);
  }

  void check_total(int64_t expected) const {
    tl::host::message_reader file(tl::host::message_source::file(total_path_));
    const auto total = file.next();
    if (!total || codec_.decrypt(total->data, total->header.size)[0] != expected)
      throw std::runtime_error("the total is wrong");
  }

  const std::string command_, key_path_, messages_path_, total_path_;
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
    if (messages < 10 || messages > INT32_MAX) throw std::runtime_error("from 10 to 2^31 messages");
    city meters(argv[1], argv[2]);
    std::puts("messages,threads,seconds,share_of_library_rate,peak_megabytes");
    meters.report(static_cast<uint32_t>(messages / 10));
    meters.report(static_cast<uint32_t>(messages));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
