#include "report.hpp"

#include <iomanip>
#include <nlohmann/json.hpp>

namespace sim {
namespace {

std::map<std::string, uint64_t> cycles_by_function(const machine& run) {
  std::map<std::string, uint64_t> totals;
  for (uint32_t word = 0; word < run.profile().size(); ++word) {
    if (run.profile()[word] != 0) totals[run.firmware.function_at(2 * word)] += run.profile()[word];
  }
  return totals;
}

std::map<std::string, uint64_t> cycles_by_address(const machine& run) {
  std::map<std::string, uint64_t> totals;
  for (uint32_t word = 0; word < run.profile().size(); ++word) {
    if (run.profile()[word] != 0) totals[hex(2 * word)] = run.profile()[word];
  }
  return totals;
}

std::string hex_bytes(const std::vector<uint8_t>& bytes) {
  std::ostringstream text;
  for (const unsigned byte : bytes) text << std::hex << std::setw(2) << std::setfill('0') << byte;
  return text.str();
}

}  // namespace

std::string summary(const machine& run) {
  std::ostringstream text;
  for (const region& part : run.regions) {
    text << "region " << unsigned{part.label} << ": " << part.cycles << " cycles, " << part.stack
         << " bytes of stack, watchdog gap " << part.watchdog_gap << ", trace " << hex(part.trace)
         << ", data trace " << hex(part.data_trace) << '\n';
  }
  text << run.target.name << ": " << run.cycles << " cycles; bytes: " << run.firmware.flash_bytes
       << " flash, " << run.firmware.static_bytes << " static RAM, " << run.peak_stack() << " peak stack\n";
  if (run.longest_masked != 0) {
    text << run.interrupts << " interrupts, masked for at most " << run.longest_masked << " cycles\n";
  }
  return text.str();
}

std::string profile_table(const machine& run) {
  std::multimap<uint64_t, std::string, std::greater<>> rows;
  uint64_t total = 0;
  for (const auto& [name, cycles] : cycles_by_function(run)) {
    rows.emplace(cycles, name);
    total += cycles;
  }
  std::ostringstream text;
  text << std::fixed << std::setprecision(1);
  for (const auto& [cycles, name] : rows) {
    text << std::setw(12) << cycles << std::setw(6)
         << 100 * static_cast<double>(cycles) / static_cast<double>(total) << "%  " << name << '\n';
  }
  return text.str();
}

std::string json_report(const machine& run) {
  nlohmann::json regions = nlohmann::json::array();
  for (const region& part : run.regions) {
    regions.push_back({{"label", part.label},
                       {"cycles", part.cycles},
                       {"stack", part.stack},
                       {"trace", hex(part.trace)},
                       {"data_trace", hex(part.data_trace)},
                       {"watchdog_gap", part.watchdog_gap},
                       {"dead_stack", hex_bytes(part.dead_stack)}});
  }
  const nlohmann::json report = {{"version", 1},
                                 {"chip", run.target.name},
                                 {"exit_code", run.exit_code.value_or(0)},
                                 {"cycles", run.cycles},
                                 {"flash", run.firmware.flash_bytes},
                                 {"static_ram", run.firmware.static_bytes},
                                 {"stack", run.peak_stack()},
                                 {"interrupts", run.interrupts},
                                 {"longest_masked", run.longest_masked},
                                 {"regions", regions},
                                 {"profile", cycles_by_function(run)},
                                 {"addresses", cycles_by_address(run)}};
  return report.dump(2) + '\n';
}

}  // namespace sim
