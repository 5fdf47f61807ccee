// The MSP430's hardware multipliers, unsigned and in integer mode. Stricter than silicon: whatever TI's
// guides leave undefined is a fault, so that firmware that passes here does not rely on it.
#pragma once

#include "chip.hpp"

namespace sim {

// `now` is the cycle in which the bus access happens.
class multiplier {
 public:
  // SUMEXT is ready `sumext_delay` cycles after the carry that it shows.
  multiplier(multiplier_kind kind, uint32_t base, uint32_t sumext_delay);

  bool holds(uint32_t address) const { return address >= base_ && address < base_ + size_; }
  uint16_t read(uint32_t address, uint64_t now) const;
  // Returns the cycles for which the write stalls the CPU.
  uint32_t write(uint32_t address, uint16_t value, uint64_t now);

 private:
  // Cycles until RES0 to RES3 and the carry are ready.
  using delays = std::array<uint8_t, 5>;

  void set_first(uint32_t operand, bool wide, bool accumulate);
  void set_result(size_t word, uint16_t value);
  void multiply(uint32_t second, bool wide_second);
  void start(const delays& after, uint64_t now);
  void finish_second(uint16_t high, uint64_t now);
  void require_ready(size_t part, uint64_t now) const;

  multiplier_kind kind_;
  uint32_t base_, size_, sumext_delay_;

  uint32_t first_ = 0;
  uint16_t second_low_ = 0;
  bool wide_first_ = false, wide_second_ = false, accumulate_ = false;
  bool awaits_high_ = false;  // OP2L is written and OP2H is not yet
  uint64_t result_ = 0, addend_ = 0;
  bool carry_ = false, carry_stale_ = false;
  unsigned undefined_words_ = 0;  // a bit for each of RES0 to RES3
  uint16_t delay_control_ = 0;
  std::array<uint64_t, 5> ready_ = {};
};

}  // namespace sim
