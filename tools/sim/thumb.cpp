#include "thumb.hpp"

namespace sim {
namespace {

using effect = thumb_instruction::effect;
constexpr unsigned sp = 13, pc = 15;

uint16_t only(unsigned number) { return static_cast<uint16_t>(1U << number); }
uint8_t one_and_each(unsigned registers) { return static_cast<uint8_t>(1 + __builtin_popcount(registers)); }

// One load or store. On the M4 a store with a constant offset is buffered.
void transfer(thumb_instruction& it, cpu core, bool is_load, unsigned value, unsigned base,
              uint16_t index = 0) {
  it.cycles = core == cpu::cortex_m4 && !is_load && index == 0 ? 1 : 2;
  if (core != cpu::cortex_m4) return;
  it.needs_aligned = false;
  if (!is_load) return;
  it.loads = only(value);
  it.address_from = only(base) | index;
}

void decode_narrow(thumb_instruction& it, cpu core, unsigned code) {
  const bool is_load = code & 0x800, is_v6 = core == cpu::cortex_m0;
  const unsigned low = code & 7, middle = code >> 3 & 7, upper = code >> 8 & 7;
  if ((code & 0xff00) == 0x4700 || code >> 11 == 0x1c) {  // bx, blx, b
    it.always_jumps = true;
  } else if ((code & 0xfc00) == 0x4400) {  // add, cmp and mov on any registers
    it.moves_stack = (low | (code >> 4 & 8)) == sp;
  } else if ((code & 0xf800) == 0x4800) {
    transfer(it, core, true, upper, pc);
  } else if (code >> 12 == 5) {
    transfer(it, core, (code >> 9 & 7) >= 3, low, middle, only(code >> 6 & 7));
  } else if (code >> 12 >= 6 && code >> 12 <= 8) {
    transfer(it, core, is_load, low, middle);
  } else if (code >> 12 == 9) {
    transfer(it, core, is_load, upper, sp);
  } else if ((code & 0xff00) == 0xb000) {  // add sp, sub sp
    it.moves_stack = true;
  } else if ((code & 0xf600) == 0xb400) {  // push, pop
    it.cycles = one_and_each(code & 0x1ff);
    it.moves_stack = true;
    it.always_jumps = is_load && (code & 0x100);
  } else if ((code & 0xffee) == 0xb662) {  // cpsie i, cpsid i
    it.does = code & 0x10 ? effect::disable : effect::enable;
  } else if ((code & 0xf500) == 0xb100) {  // cbz, cbnz
    if (is_v6) it.does = effect::illegal;
  } else if ((code & 0xff00) == 0xbf00 && (code & 15) != 0) {
    it.does = is_v6 ? effect::illegal : effect::if_then;
    it.conditional = static_cast<uint8_t>(4 - __builtin_ctz(code));
  } else if (code >> 12 == 12) {  // ldm, stm
    it.cycles = one_and_each(code & 0xff);
  } else if (code >> 8 == 0xde) {  // udf, which is what __builtin_trap becomes
    it.does = code == 0xdeff || code == 0xdefe ? effect::trap : effect::illegal;
  }
}

void decode_wide(thumb_instruction& it, cpu core, unsigned first, unsigned second) {
  const bool is_v6 = core == cpu::cortex_m0;
  const unsigned base = first & 15;
  it.moves_stack = base == sp || (second >> 8 & 15) == sp || second >> 12 == sp;
  if ((first & 0xf800) == 0xf000 && (second & 0x8000)) {  // branches and control
    const bool is_control = (first & 0xff80) == 0xf380 && (second & 0x5000) == 0;
    it.always_jumps = second & 0x1000;
    if (is_v6) it.cycles = is_control ? 4 : 2;
    if (is_control && (first & 0xfff0) == 0xf380 && (second & 0xff) == 16) it.does = effect::set_mask;
    if (is_v6 && !is_control && (second & 0x5000) != 0x5000) it.does = effect::illegal;
  } else if (is_v6 || (first & 0xec00) == 0xec00) {  // Thumb-2; floating point
    it.does = effect::illegal;
  } else if ((first & 0xfe40) == 0xe800) {  // ldm, stm
    it.cycles = one_and_each(second);
  } else if ((first & 0xff60) == 0xe840) {  // tbb, tbh, ldrex, strex
    it.cycles = 2;
    it.always_jumps = (first & 0xfff0) == 0xe8d0 && (second & 0xffe0) == 0xf000;
    it.needs_aligned = !it.always_jumps;
  } else if ((first & 0xfe40) == 0xe840) {  // ldrd, strd
    it.cycles = 3;
  } else if ((first & 0xfe00) == 0xf800) {
    const bool has_index = !(first & 0x80) && (second & 0xfc0) == 0 && base != pc;
    transfer(it, core, first & 0x10, second >> 12, base, has_index ? only(second & 15) : 0);
  } else if ((first & 0xffd0) == 0xfb90) {  // sdiv, udiv: the most that they take
    it.cycles = 12;
  }
}

}  // namespace

thumb_instruction decode_thumb(cpu core, uint16_t first, uint16_t second) {
  thumb_instruction it;
  it.bytes = first >= 0xe800 ? 4 : 2;
  it.bytes == 4 ? decode_wide(it, core, first, second) : decode_narrow(it, core, first);
  return it;
}

}  // namespace sim
