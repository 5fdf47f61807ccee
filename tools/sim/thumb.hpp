// What a Thumb instruction costs, from the instruction timing tables in ARM's technical reference manuals
// for the Cortex-M0 (with the one-cycle multiplier) and the Cortex-M4. Memory has no wait states.
#pragma once

#include "chip.hpp"

namespace sim {

struct thumb_instruction {
  enum class effect : uint8_t { none, if_then, enable, disable, set_mask, trap, illegal };

  uint8_t bytes = 0;  // 0 until it is decoded
  uint8_t cycles = 1;
  uint8_t jump_cycles = 2;  // more, if it jumps: the pipeline refills
  bool always_jumps = false;
  bool moves_stack = false;   // perhaps
  bool needs_aligned = true;  // its accesses
  uint8_t conditional = 0;    // instructions that an `it` governs
  effect does = effect::none;

  // On the M4 a single load overlaps the one before it, unless that gives it its address. Both are sets of
  // registers, and empty for all else.
  uint16_t loads = 0, address_from = 0;
};

// `second` is the next halfword, whether or not it belongs to the instruction.
thumb_instruction decode_thumb(cpu core, uint16_t first, uint16_t second);

}  // namespace sim
