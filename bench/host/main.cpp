// Runs the contests under Google Benchmark and prints CSV.
//
// A busy machine only ever adds time, so a contender's figure is the least CPU time of many short runs. The
// runs of one contest are shuffled together and all last equally long, so that none is likelier to meet a
// quiet spell.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <regex>

#include "contest.hpp"
#include "tinylimb/detail/core/port.hpp"

namespace {

#ifdef BENCH_SWEEP
constexpr std::array areas = {bench::sweep_contests};
#else
constexpr std::array areas = {bench::arithmetic_contests, bench::number_contests, bench::paillier_contests,
                              bench::rsa_contests,        bench::curve_contests,  bench::elgamal_contests,
                              bench::signature_contests};
#endif

struct settings {
  std::string pattern;
  double seconds = 2;
  bool times = false, check = false, without_ifma = false;
};

using seconds_by_name = std::map<std::string, double>;

class least_time : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context&) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const double each = run.cpu_accumulated_time / static_cast<double>(run.iterations);
      double& best = least.try_emplace(run.run_name.function_name, each).first->second;
      best = std::min(best, each);
    }
  }

  seconds_by_name least;
};

// Times each contender `runs` times, with as many calls in a run as `calls` says.
template <class Calls>
seconds_by_name measure(const std::vector<bench::contender>& contenders, int runs, const Calls& calls) {
  benchmark::ClearRegisteredBenchmarks();
  for (const bench::contender& contender : contenders) {
    const auto body = [&contender](benchmark::State& state) {
      while (state.KeepRunningBatch(state.max_iterations)) {
        contender.repeat(static_cast<size_t>(state.max_iterations));
      }
    };
    benchmark::RegisterBenchmark(contender.name.c_str(), body)
        ->Iterations(static_cast<benchmark::IterationCount>(calls(contender.name)))
        ->Repetitions(runs);
  }
  least_time reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return reporter.least;
}

seconds_by_name race(const std::vector<bench::contender>& contenders, double seconds) {
  constexpr double shortest_run = 200e-6;  // far above the cost of reading the clock
  constexpr double long_run = 0.25;        // few of these fit in anyone's patience
  const auto filling = [](double length, const seconds_by_name& each) {
    return
        [length, each](const std::string& name) { return std::max(1.0, std::round(length / each.at(name))); };
  };
  const auto once = [](const std::string&) { return 1; };
  seconds_by_name rough = measure(contenders, 1, once);
  if (rough.at("tinylimb") > long_run)
    return measure(contenders, std::max(3, static_cast<int>(seconds)), once);
  constexpr int fewest_runs = 20;
  rough = measure(contenders, 3, once);
  rough = measure(contenders, 5, filling(shortest_run, rough));
  double length = shortest_run;
  for (const auto& [name, each] : rough) length = std::max(length, each);
  return measure(contenders, std::max(fewest_runs, static_cast<int>(seconds / length)),
                 filling(length, rough));
}

void hold(const bench::contest& contest, const settings& chosen) {
  const std::string operation = contest.operation + (chosen.without_ifma ? "_no_ifma" : "");
  seconds_by_name times;
  const auto run = [&](const std::vector<bench::contender>& contenders, size_t items) {
    for (const bench::contender& contender : contenders) contender.repeat(1);
    if (!chosen.check) times = race(contenders, chosen.seconds);
    for (auto& [name, seconds] : times) seconds /= static_cast<double>(items);
  };
  contest.run({run, !chosen.check});
  for (const auto& [peer, theirs] : times) {
    if (peer == "tinylimb") continue;
    const double ours = times.at("tinylimb");
    std::printf("%s,%s,%.3f", operation.c_str(), peer.c_str(), theirs / ours);
    if (chosen.times) std::printf(",%.1f,%.1f", ours * 1e9, theirs * 1e9);
    std::printf("\n");
  }
  std::fflush(stdout);
}

void turn_off_ifma() {
#if defined(__x86_64__) && defined(__LP64__) && !defined(TINYLIMB_PORTABLE)
  tinylimb::detail::x86_cpu::allow_only(~tinylimb::detail::x86_cpu::ifma);
#endif
}

void start_google_benchmark(char* program) {
  std::string shuffle = "--benchmark_enable_random_interleaving=true";
  char* arguments[] = {program, shuffle.data()};
  int count = 2;
  benchmark::Initialize(&count, arguments);
}

}  // namespace

int main(int argc, char** argv) {
  settings chosen;
  CLI::App app("Prints operation,peer,speedup: the peer's time over ours, on one thread.",
               "scripts/bench host");
  app.add_option("pattern", chosen.pattern, "Only operations that match this regular expression");
  app.add_option("--seconds", chosen.seconds, "Time for each contender; give more on a busy machine")
      ->check(CLI::Range(0.0, 600.0))
      ->capture_default_str();
  app.add_flag("--times", chosen.times, "Add both times, in nanoseconds");
  app.add_flag("--check", chosen.check, "Check every result, and time nothing");
  app.add_flag("--without-ifma", chosen.without_ifma)->group("");  // the script also tells OpenSSL
  app.footer(
      "--sweep compares the policies by size: each is a peer of the `fast` preset.\n"
      "--gmp FOLDER and --openssl FOLDER run against the libgmp.so.10 or libcrypto.so.3 in that folder.\n"
      "On a CPU with AVX-512 IFMA, the rows that may use it are repeated as *_no_ifma, with it off on both "
      "sides.");
  CLI11_PARSE(app, argc, argv);
  start_google_benchmark(argv[0]);
  if (chosen.without_ifma) turn_off_ifma();

  std::string running = "the pattern";
  try {
    const std::regex wanted(chosen.pattern),
        may_use_ifma("^mul_(2048|4096)|modexp|rsa|paillier|_batch|p256_add");
    std::vector<bench::contest> contests;
    for (const auto area : areas) {
      for (const bench::contest& contest : area()) {
        if (std::regex_search(contest.operation, wanted)) contests.push_back(contest);
      }
    }
    if (contests.empty()) throw std::runtime_error("it matches no operation");
    if (!chosen.without_ifma)
      std::printf("operation,peer,speedup%s\n", chosen.times ? ",our_ns,peer_ns" : "");
    for (const bench::contest& contest : contests) {
      running = contest.operation;
      if (!chosen.without_ifma || std::regex_search(running, may_use_ifma)) hold(contest, chosen);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", running.c_str(), error.what());
    return 1;
  }
  return 0;
}
