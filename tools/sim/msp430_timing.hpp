// Instruction timings of the three MSP430 CPUs. See docs/simulators.md.
#pragma once

#include "chip.hpp"

namespace sim {

enum addressing : uint8_t { in_register, indirect, autoincrement, immediate, indexed };

constexpr uint8_t reset_cycles = 4;

struct msp430_timing {
  using by_source = std::array<uint8_t, 5>;

  by_source to_register, to_memory, to_pc, shift, push, call;
  uint8_t no_write_back_saving;  // of MOV, BIT and CMP to memory
  uint8_t absolute_call_extra;
  uint8_t interrupt, reti;
};

// clang-format off
inline constexpr msp430_timing classic_timing = {
    {1, 2, 2, 2, 3}, {4, 5, 5, 5, 6}, {2, 2, 3, 3, 3}, {1, 3, 3, 3, 4}, {3, 4, 5, 4, 5}, {4, 4, 5, 5, 5}, 0, 0, 6, 5};
inline constexpr msp430_timing cpux_timing = {
    {1, 2, 2, 2, 3}, {4, 5, 5, 5, 6}, {2, 3, 3, 3, 4}, {1, 3, 3, 3, 4}, {3, 3, 3, 3, 4}, {4, 4, 4, 4, 4}, 1, 0, 5, 3};
inline constexpr msp430_timing cpuxv2_timing = {
    {1, 2, 2, 2, 3}, {4, 5, 5, 5, 6}, {3, 4, 4, 3, 5}, {1, 3, 3, 3, 4}, {3, 3, 3, 3, 4}, {4, 4, 4, 4, 5}, 1, 1, 6, 5};
// clang-format on

// The 20-bit instructions, by bits 7 to 4 of their code: MOVA and its kin, and CALLA from 4 on. These are
// CPUXv2's, and stand in for CPUX's.
inline constexpr std::array<uint8_t, 16> address_cycles = {3, 3, 4, 4, 0, 0, 4, 4, 2, 3, 3, 3, 1, 1, 1, 1};
inline constexpr std::array<uint8_t, 8> call_address_cycles = {5, 5, 6, 6, 7, 7, 0, 5};

inline const msp430_timing& timing_of(cpu core) {
  if (core == cpu::msp430) return classic_timing;
  return core == cpu::msp430x ? cpux_timing : cpuxv2_timing;
}

}  // namespace sim
