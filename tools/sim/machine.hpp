// Everything round the CPU: the board's ports and the instruments. Each back end drives one of these.
#pragma once

#include <algorithm>
#include <optional>
#include <random>

#include "image.hpp"
#include "include/board.hpp"

namespace sim {

struct settings {
  uint64_t max_cycles = 4000000000;
  uint64_t interrupt_every = 0;  // mean cycles between timer interrupts; 0 for none
  uint32_t seed = 1;             // of the timer's intervals
  bool mspdebug_timing = false;
  uint32_t sumext_delay = 0;
  std::optional<uint32_t> wait_states;  // in place of the chip's usual number
};

struct region {
  uint8_t label = 0;
  uint64_t cycles = 0;
  uint32_t stack = 0;       // bytes below the stack pointer that the region began with
  uint64_t trace = 0;       // a hash of the sequence of instruction addresses
  uint64_t data_trace = 0;  // and of the addresses that they read and wrote
  uint64_t watchdog_gap = 0;
  std::vector<uint8_t> dead_stack;  // what those bytes held at its end
};

class machine {
 public:
  machine(const chip& for_chip, const image& loaded, const settings& chosen);

  // The back end's data memory, which starts at address `origin`. Fills RAM with junk, as power-up does.
  void attach(uint8_t* memory, uint32_t origin = 0);

  // Accounts for one instruction at `pc`. `stack` is the address of the last byte pushed.
  void retire(uint32_t instruction_cycles, uint32_t stack) {
    cycles += instruction_cycles;
    profile_[pc / 2] += instruction_cycles;
    absorb(trace_, pc);
    stack_ = stack;
    if (stack < lowest_stack_) deepen();
    if (cycles > options.max_cycles) throw fault("the run did not end within --max-cycles");
  }

  // Accounts for one read or write of data, in RAM or flash.
  void touch(uint32_t address) { absorb(data_trace_, address); }

  // Moves on to the instruction at `next`. A call of abort is charged to its caller, so that the fault names
  // it.
  void fetch(uint32_t next) {
    if (next == firmware.abort_address) throw fault("an assertion failed, or the firmware aborted");
    pc = next;
  }

  // Called wherever the CPU could take an interrupt. The spans between count as masked, from the first on.
  void note_interruptible() {
    if (last_interruptible != 0) longest_masked = std::max(longest_masked, cycles - last_interruptible);
    last_interruptible = cycles;
  }

  // The cycle at which the timer next fires.
  uint64_t next_interrupt() {
    const uint64_t mean = options.interrupt_every;
    return mean == 0 ? UINT64_MAX : cycles + 1 + intervals_() % (2 * mean);
  }

  static bool is_port(uint32_t address) { return address >= board::exit_port && address <= board::data_port; }
  uint8_t read_port(uint32_t address);
  void write_port(uint32_t address, uint8_t value);

  uint32_t peak_stack() const { return target.ram_end - lowest_stack_ever_; }
  // Cycles by instruction address / 2: of the regions if there were any, or else of the whole run.
  const std::vector<uint64_t>& profile() const { return regions.empty() ? outside_ : inside_; }

  const chip& target;
  const image& firmware;
  const settings options;

  std::string input, output;
  std::string storage = std::string(board::storage_bytes, '\xff');

  uint32_t pc = 0;
  uint64_t cycles = 0;
  std::optional<uint8_t> exit_code;
  std::vector<region> regions;
  uint64_t interrupts = 0;
  uint64_t longest_masked = 0, last_interruptible = 0;

 private:
  static void absorb(uint64_t& hash, uint32_t address) {
    hash = (hash ^ address) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }

  uint8_t* memory_at(uint32_t address) const { return memory_ + (address - origin_); }
  void deepen();
  void begin_region(uint8_t label);
  void end_region();
  void mark_watchdog();
  char& next_storage_byte();

  uint8_t* memory_ = nullptr;
  uint32_t origin_ = 0;
  std::mt19937 intervals_{options.seed};
  size_t input_used_ = 0, storage_address_ = 0;

  std::vector<uint64_t> inside_, outside_;
  uint64_t* profile_;
  uint64_t trace_ = 0, data_trace_ = 0;
  uint32_t stack_, lowest_stack_, lowest_stack_ever_;

  bool in_region_ = false;
  region open_;
  uint64_t region_start_ = 0, last_watchdog_ = 0;
  uint32_t region_stack_ = 0;
};

// The back ends. Each runs until the firmware exits, or throws a fault.
void run_msp430(machine& host);
void run_avr(machine& host);
void run_cortex_m(machine& host);

}  // namespace sim
