// The MSP430's address space: RAM, flash or FRAM, the multiplier and the board's ports.
#pragma once

#include <utility>

#include "machine.hpp"
#include "multiplier.hpp"

namespace sim {

// FRAM's read cache: two sets of two lines of eight bytes, for code and data alike. TI does not say which
// line a miss replaces; here it is the less recently used.
class fram_cache {
 public:
  bool misses(uint32_t address) {
    const uint32_t line = address / 8;
    auto& [newer, older] = sets_[line % 2];
    if (newer == line) return false;
    const bool missed = older != line;
    older = std::exchange(newer, line);
    return missed;
  }

 private:
  std::array<std::pair<uint32_t, uint32_t>, 2> sets_ = {};  // line 0 is never FRAM
};

// `cycle` counts from the start of the instruction; only the multiplier cares. Its clock leaves wait states
// out, so firmware that passes does not rely on a miss to give a product time.
class msp430_bus {
 public:
  explicit msp430_bus(machine& host)
      : host_(host),
        chip_(host.target),
        wait_states_(host.options.wait_states.value_or(chip_.wait_states)),
        multiplier_(chip_.multiplier, chip_.core == cpu::msp430xv2 ? 0x4c0 : 0x130,
                    host.options.sumext_delay),
        memory_(host.firmware.flash) {
    host.attach(memory_.data());
  }

  uint32_t fetch(uint32_t address) {
    if (wait_states_ != 0 && cache_.misses(address)) waiting_ += wait_states_;
    return word_at(address);
  }

  // With room for an instruction's operands before the memory ends.
  bool holds_code(uint32_t address) const {
    return address < 0x10000 ? address >= chip_.flash_start && address < chip_.vectors
                             : address + 8 <= chip_.flash_end;
  }

  uint32_t load(uint32_t address, bool byte, uint32_t cycle) {
    if (!byte && (address & 1)) bad_access("misaligned read", address);
    if (in_ram(address)) return byte ? memory_[address] : word_at(address);
    if (address >= chip_.flash_start && address < chip_.flash_end) {
      const uint32_t word = fetch(address & ~1U);
      return byte ? word >> (address % 2 * 8) & 0xff : word;
    }
    if (!byte && multiplier_.holds(address)) return multiplier_.read(address, clock(cycle));
    if (byte && machine::is_port(address)) return host_.read_port(address);
    bad_access("read of unmapped memory", address);
  }

  // Returns the cycles for which the write stalls the CPU. FRAM is protected, as flash is.
  uint32_t store(uint32_t address, bool byte, uint32_t value, uint32_t cycle) {
    if (!byte && (address & 1)) bad_access("misaligned write", address);
    if (in_ram(address)) {
      memory_[address] = static_cast<uint8_t>(value);
      if (!byte) memory_[address + 1] = static_cast<uint8_t>(value >> 8);
    } else if (!byte && multiplier_.holds(address)) {
      return multiplier_.write(address, static_cast<uint16_t>(value), clock(cycle));
    } else if (byte && machine::is_port(address)) {
      host_.write_port(address, static_cast<uint8_t>(value));
    } else if (address != (chip_.core == cpu::msp430xv2 ? 0x15c : 0x120)) {  // WDTCTL
      bad_access("write outside RAM", address);
    }
    return 0;
  }

  // The wait states since the last call.
  uint32_t take_waits() {
    waited_ += waiting_;
    return std::exchange(waiting_, 0);
  }

  [[noreturn]] static void bad_access(const char* kind, uint32_t address) {
    throw fault(kind + std::string(" at ") + hex(address));
  }

 private:
  uint32_t word_at(uint32_t address) const { return memory_[address] | uint32_t{memory_[address + 1]} << 8; }
  bool in_ram(uint32_t address) const { return address >= chip_.ram_start && address < chip_.ram_end; }
  uint64_t clock(uint32_t cycle) const { return host_.cycles - waited_ + cycle; }

  machine& host_;
  const chip chip_;
  const uint32_t wait_states_;
  multiplier multiplier_;
  std::vector<uint8_t> memory_;
  fram_cache cache_;
  uint32_t waiting_ = 0;
  uint64_t waited_ = 0;
};

}  // namespace sim
