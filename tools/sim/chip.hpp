// The chips that can be simulated.
#pragma once

#include <array>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

namespace sim {

enum class cpu { msp430, msp430x, msp430xv2, avr, cortex_m0, cortex_m4 };

enum class multiplier_kind {
  none,
  mpy16,
  mpy16_f1xx,  // with erratum MPY2: its result registers must not be written
  mpy32
};

// Ranges are half open.
struct chip {
  const char* name;
  cpu core;
  multiplier_kind multiplier;
  uint32_t ram_start, ram_end;
  uint32_t flash_start, flash_end;
  uint32_t vectors;          // where they start; on a Cortex-M, where the CPU's own end
  uint32_t wait_states = 0;  // of a miss in the cache of an MSP430's FRAM, from 8 to 16 MHz
};

inline constexpr std::array<chip, 14> chips = {{
    {"msp430f149", cpu::msp430, multiplier_kind::mpy16_f1xx, 0x200, 0xa00, 0x1100, 0x10000, 0xffe0},
    {"msp430f1611", cpu::msp430, multiplier_kind::mpy16_f1xx, 0x1100, 0x3900, 0x4000, 0x10000, 0xffe0},
    {"msp430f2618", cpu::msp430x, multiplier_kind::mpy16, 0x1100, 0x3100, 0x3100, 0x20000, 0xffc0},
    {"msp430f5529", cpu::msp430xv2, multiplier_kind::mpy32, 0x2400, 0x4400, 0x4400, 0x24400, 0xff80},
    {"msp430f4794", cpu::msp430, multiplier_kind::mpy32, 0x200, 0xc00, 0x1100, 0x10000, 0xffe0},
    {"msp430f5438a", cpu::msp430xv2, multiplier_kind::mpy32, 0x1c00, 0x5c00, 0x5c00, 0x45c00, 0xff80},
    {"msp430f6779", cpu::msp430xv2, multiplier_kind::mpy32, 0x1c00, 0x9c00, 0xc000, 0x8c000, 0xff80},
    {"msp430fr5994", cpu::msp430xv2, multiplier_kind::mpy32, 0x1c00, 0x3c00, 0x4000, 0x44000, 0xff90, 1},
    {"msp430g2955", cpu::msp430, multiplier_kind::none, 0x1100, 0x2100, 0x2100, 0x10000, 0xffe0},
    {"atmega128", cpu::avr, multiplier_kind::none, 0x100, 0x1100, 0, 0x20000, 0},
    {"atmega2560", cpu::avr, multiplier_kind::none, 0x200, 0x2200, 0, 0x40000, 0},
    {"atmega328p", cpu::avr, multiplier_kind::none, 0x100, 0x900, 0, 0x8000, 0},
    {"cortex-m0", cpu::cortex_m0, multiplier_kind::none, 0x20000000, 0x20008000, 0, 0x40000, 0x40},
    {"cortex-m4", cpu::cortex_m4, multiplier_kind::none, 0x20000000, 0x20010000, 0, 0x80000, 0x40},
}};

inline bool is_cortex_m(const chip& target) {
  return target.core == cpu::cortex_m0 || target.core == cpu::cortex_m4;
}

// The firmware did something that a chip would not survive.
struct fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::string hex(uint64_t value) {
  std::ostringstream text;
  text << "0x" << std::hex << value;
  return text.str();
}

}  // namespace sim
