// tinylimb-sim: runs firmware on a simulated chip and reports what it cost.
#include <CLI/CLI.hpp>
#include <filesystem>

#include "files.hpp"
#include "report.hpp"

namespace {

constexpr int exit_failed = 125;  // any other status is the firmware's own

struct arguments {
  std::string chip, firmware, input, output = "-", expect, storage, report;
  bool profile = false, quiet = false, size_only = false;
  uint64_t max_masked = UINT64_MAX;
  sim::settings settings;
};

void declare(CLI::App& app, arguments& into) {
  std::vector<std::string> names(sim::chips.size());
  std::transform(sim::chips.begin(), sim::chips.end(), names.begin(), [](auto& chip) { return chip.name; });
  app.add_option("chip", into.chip)->required()->check(CLI::IsMember(names));
  app.add_option("firmware", into.firmware, "ELF file")->required();
  app.add_option("-i,--input", into.input, "File that board::read reads; - is standard input");
  app.add_option("-o,--output", into.output, "File that board::write writes")->capture_default_str();
  app.add_option("--expect", into.expect, "Fail unless the output equals this file");
  app.add_option("--storage", into.storage, "File that holds the board's persistent memory");
  app.add_option("--report", into.report, "Write the measurements to this file as JSON");
  app.add_flag("--profile", into.profile, "Print cycles by function");
  app.add_flag("-q,--quiet", into.quiet, "Print no summary");
  app.add_flag("--size-only", into.size_only, "Report flash and static RAM without running");
  app.add_option("--max-cycles", into.settings.max_cycles, "Fail a longer run")->capture_default_str();
  app.add_option("--interrupt-every", into.settings.interrupt_every,
                 "MSP430, Cortex-M: mean cycles between timer interrupts")
      ->check(CLI::Range(0, 1000000000));
  app.add_option("--max-masked", into.max_masked, "Fail if interrupts are masked for more cycles");
  app.add_option("--seed", into.settings.seed, "Seed of the timer's intervals");
  app.add_option("--wait-states", into.settings.wait_states, "MSP430 with FRAM: cycles that a miss costs")
      ->check(CLI::Range(0, 7));
  app.add_option("--sumext-delay", into.settings.sumext_delay, "MSP430: cycles by which SUMEXT is late")
      ->check(CLI::Range(0, 4));
  app.add_flag("--mspdebug-timing", into.settings.mspdebug_timing,
               "MSP430: charge generated constants as memory operands, as mspdebug does");
}

void execute(sim::machine& run) {
  const bool is_avr = run.target.core == sim::cpu::avr;
  if (is_avr && run.options.interrupt_every != 0) {
    throw std::runtime_error(
        "--interrupt-every is not for AVR, whose firmware can use the chip's own timers");
  }
  if (run.options.wait_states && run.target.wait_states == 0)
    throw std::runtime_error("--wait-states is for chips with FRAM");
  try {
    (is_avr ? sim::run_avr : sim::is_cortex_m(run.target) ? sim::run_cortex_m : sim::run_msp430)(run);
    run.note_interruptible();  // ends a span that is still masked
  } catch (const sim::fault& error) {
    throw sim::fault(error.what() + (", at " + sim::hex(run.pc)) + " in " + run.firmware.function_at(run.pc) +
                     ", after " + std::to_string(run.cycles) + " cycles");
  }
}

int simulate(const arguments& given) {
  const sim::chip& chip = *std::find_if(sim::chips.begin(), sim::chips.end(),
                                        [&](auto& each) { return each.name == given.chip; });
  const sim::image firmware(given.firmware, chip);
  sim::machine run(chip, firmware, given.settings);
  if (!given.input.empty()) run.input = sim::read_file(given.input);
  if (std::filesystem::exists(given.storage)) {
    const std::string stored = sim::read_file(given.storage);
    run.storage.replace(0, stored.size(), stored);
  }

  // As on a chip, what was sent or stored before a crash stays so.
  const auto save = [&, stored = run.storage] {
    if (!given.storage.empty() && run.storage != stored) sim::write_file(given.storage, run.storage);
    if (given.expect.empty() || given.output != "-") sim::write_file(given.output, run.output);
  };
  try {
    if (!given.size_only) execute(run);
  } catch (const sim::fault&) {
    save();
    throw;
  }
  save();

  if (!given.report.empty()) sim::write_file(given.report, sim::json_report(run));
  if (given.profile) std::cerr << sim::profile_table(run);
  if (!given.quiet) std::cerr << sim::summary(run);
  const int code = run.exit_code.value_or(0);
  if (code != 0) {
    std::cerr << "tinylimb-sim: the firmware exited with " << code << '\n';
  } else if (!given.expect.empty() && run.output != sim::read_file(given.expect)) {
    throw std::runtime_error("the output differs from " + given.expect);
  } else if (run.longest_masked > given.max_masked) {
    throw std::runtime_error("interrupts were masked for " + std::to_string(run.longest_masked) + " cycles");
  }
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app(
      "Runs firmware on a simulated chip. Exits with the firmware's code, or 125 if the run failed.");
  arguments given;
  declare(app, given);
  try {
    app.parse(argc, argv);
    return simulate(given);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_failed;
  } catch (const std::exception& error) {
    std::cerr << "tinylimb-sim: " << error.what() << '\n';
    return exit_failed;
  }
}
