// The MSP430 back end: an interpreter of the 16-bit instruction set.
#include <memory>
#include <random>

#include "machine.hpp"
#include "msp430_timing.hpp"
#include "multiplier.hpp"

namespace sim {
namespace {

enum reg : uint8_t { pc = 0, sp = 1, sr = 2, constant_generator = 3, return_value = 12 };
enum flag : uint16_t { carry = 1, zero = 2, negative = 4, gie = 8, cpu_off = 0x10, overflow = 0x100 };
enum two_operand : uint8_t { mov = 4, add, addc, subc, sub, cmp, dadd, bit, bic, bis, bit_xor, bit_and };
enum one_operand : uint8_t { rrc, swpb, rra, sxt, push, call, reti };

class msp430 {
 public:
  explicit msp430(machine& host)
      : host_(host),
        chip_(host.target),
        timing_(timing_of(chip_.core)),
        multiplier_(chip_.multiplier),
        intervals_(host.options.seed) {
    std::copy(host.firmware.flash.begin(), host.firmware.flash.end(), memory_.begin());
    host.attach(memory_.data());
    host.cycles = reset_cycles;
    regs_[pc] = word_at(0xfffe);
    regs_[sp] = static_cast<uint16_t>(chip_.ram_end);
    schedule_interrupt();
  }

  void run() {
    while (!host_.exit_code) {
      if (regs_[pc] == host_.firmware.exit_address) {
        host_.exit_code = static_cast<uint8_t>(regs_[return_value]);
        break;
      }
      // A change to GIE takes effect one instruction late: hence the nop after dint.
      const bool interruptible = regs_[sr] & gie;
      step();
      if (interruptible) offer_interrupt();
    }
  }

 private:
  struct operand {
    uint16_t value, address;
    addressing timed_as;
    bool in_memory;
  };

  // Memory. `cycle` counts from the start of the instruction; only the multiplier cares.

  uint16_t word_at(uint16_t address) const {
    return static_cast<uint16_t>(memory_[address] | memory_[address + 1] << 8);
  }
  bool in_ram(uint16_t address) const { return address >= chip_.ram_start && address < chip_.ram_end; }

  [[noreturn]] static void bad_access(const char* kind, uint16_t address) {
    throw fault(kind + std::string(" at ") + hex(address));
  }

  uint16_t load(uint16_t address, bool byte, uint32_t cycle) {
    if (!byte && (address & 1)) bad_access("misaligned read", address);
    if (in_ram(address) || address >= chip_.flash_start) return byte ? memory_[address] : word_at(address);
    if (!byte && multiplier_.holds(address)) return multiplier_.read(address, host_.cycles + cycle);
    if (byte && machine::is_port(address)) return host_.read_port(address);
    bad_access("read of unmapped memory", address);
  }

  // A write is the last cycle of its instruction.
  void store(uint16_t address, bool byte, uint16_t value) {
    if (!byte && (address & 1)) bad_access("misaligned write", address);
    if (in_ram(address)) {
      memory_[address] = static_cast<uint8_t>(value);
      if (!byte) memory_[address + 1] = static_cast<uint8_t>(value >> 8);
    } else if (!byte && multiplier_.holds(address)) {
      cycles_ += multiplier_.write(address, value, host_.cycles + cycles_);
    } else if (byte && machine::is_port(address)) {
      host_.write_port(address, static_cast<uint8_t>(value));
    } else if (address != (chip_.core == cpu::msp430xv2 ? 0x15c : 0x120)) {  // WDTCTL
      bad_access("write outside RAM", address);
    }
  }

  uint16_t fetch() {
    const uint16_t word = word_at(regs_[pc]);
    regs_[pc] += 2;
    return word;
  }

  void push_word(uint16_t value) {
    regs_[sp] -= 2;
    store(regs_[sp], false, value);
  }
  uint16_t pop_word() {
    regs_[sp] += 2;
    return load(regs_[sp] - 2, false, 0);
  }

  void set_register(unsigned number, uint16_t value) {
    if (number == constant_generator) return;
    if (number == sr && (value & cpu_off)) throw fault("low-power modes are not simulated");
    regs_[number] = number <= sp ? value & 0xfffe : value;
  }

  // Operands.

  uint16_t indexed_address(unsigned number) {
    const uint16_t base = number == sr ? 0 : regs_[number];
    return base + fetch();
  }

  operand constant(unsigned number, unsigned mode, uint16_t mask) const {
    static constexpr std::array<uint16_t, 4> small = {0, 1, 2, 0xffff};
    static constexpr std::array<addressing, 4> as_memory = {in_register, indexed, indirect, autoincrement};
    const auto value = static_cast<uint16_t>((number == sr ? 1 << mode : small[mode]) & mask);
    return {value, 0, host_.options.mspdebug_timing ? as_memory[mode] : in_register, false};
  }

  [[gnu::always_inline]] operand source(unsigned number, unsigned mode, bool byte) {
    const uint16_t mask = byte ? 0xff : 0xffff;
    if (number == constant_generator || (number == sr && mode >= 2)) return constant(number, mode, mask);
    if (mode == 0) return {static_cast<uint16_t>(regs_[number] & mask), 0, in_register, false};
    if (mode == 1) {
      const uint16_t address = indexed_address(number);
      return {load(address, byte, 3), address, indexed, true};
    }
    const uint16_t address = regs_[number];
    if (mode == 2) return {load(address, byte, 2), address, indirect, true};
    regs_[number] = static_cast<uint16_t>(address + (byte && number > sp ? 1 : 2));
    return {load(address, byte, 2), address, number == pc ? immediate : autoincrement, true};
  }

  // Arithmetic. `sign` is the top bit of the operand size.

  uint16_t set_flags(unsigned result, unsigned sign, bool carried, bool overflowed) {
    result &= 2 * sign - 1;
    regs_[sr] = static_cast<uint16_t>((regs_[sr] & ~(carry | zero | negative | overflow)) | carried * carry |
                                      (result == 0) * zero | ((result & sign) != 0) * negative |
                                      overflowed * overflow);
    return static_cast<uint16_t>(result);
  }

  uint16_t sum(unsigned a, unsigned b, unsigned carry_in, unsigned sign) {
    const unsigned total = a + b + carry_in;
    return set_flags(total, sign, total & 2 * sign, ~(a ^ b) & (a ^ total) & sign);
  }

  uint16_t compute(unsigned operation, uint16_t from, uint16_t to, unsigned sign) {
    const unsigned inverse = from ^ (2 * sign - 1);
    switch (operation) {
      case mov:
        return from;
      case add:
        return sum(to, from, 0, sign);
      case addc:
        return sum(to, from, regs_[sr] & carry, sign);
      case subc:
        return sum(to, inverse, regs_[sr] & carry, sign);
      case sub:
      case cmp:
        return sum(to, inverse, 1, sign);
      case bit:
      case bit_and:
        return set_flags(from & to, sign, from & to, false);
      case bic:
        return static_cast<uint16_t>(to & inverse);
      case bis:
        return to | from;
      case bit_xor:
        return set_flags(from ^ to, sign, from ^ to, from & to & sign);
      default:
        throw fault("decimal addition is not simulated");
    }
  }

  // Instructions.

  void run_two_operand(uint16_t code) {
    const unsigned operation = code >> 12, number = code & 15;
    const bool byte = code & 0x40, writes = operation != cmp && operation != bit;
    const unsigned sign = byte ? 0x80 : 0x8000;
    const operand from = source(code >> 8 & 15, code >> 4 & 3, byte);

    if (code & 0x80) {
      cycles_ = timing_.to_memory[from.timed_as];
      if (operation == mov || !writes) cycles_ -= timing_.no_write_back_saving;
      const uint16_t address = indexed_address(number);
      const uint16_t old =
          operation == mov ? 0 : load(address, byte, timing_.to_register[from.timed_as] + 2u);
      const uint16_t result = compute(operation, from.value, old, sign);
      if (writes) store(address, byte, result);
    } else {
      cycles_ = (number == pc ? timing_.to_pc : timing_.to_register)[from.timed_as];
      const uint16_t result =
          compute(operation, from.value, byte ? regs_[number] & 0xff : regs_[number], sign);
      if (writes) set_register(number, result);
    }
  }

  uint16_t shifted(unsigned operation, uint16_t value, unsigned sign) {
    if (operation == swpb) return static_cast<uint16_t>(value << 8 | value >> 8);
    if (operation == sxt)
      return set_flags((value & 0xffu) - (value & 0x80u) * 2, 0x8000, value & 0xff, false);
    const bool top = operation == rra ? value & sign : regs_[sr] & carry;
    return set_flags(value >> 1 | (top ? sign : 0), sign, value & 1, false);
  }

  void run_one_operand(uint16_t code) {
    const unsigned operation = code >> 7 & 7, number = code & 15;
    const bool byte = code & 0x40;
    if (operation == reti) return return_from_interrupt();
    const operand from = source(number, code >> 4 & 3, byte);

    if (operation == push) {
      cycles_ = timing_.push[from.timed_as];
      regs_[sp] -= 2;
      store(regs_[sp], byte, from.value);
    } else if (operation == call) {
      cycles_ = timing_.call[from.timed_as];
      if (from.timed_as == indexed && number == sr) cycles_ += timing_.absolute_call_extra;
      push_word(regs_[pc]);
      set_register(pc, from.value);
    } else {
      cycles_ = timing_.shift[from.timed_as];
      const uint16_t result = shifted(operation, from.value, byte ? 0x80 : 0x8000);
      from.in_memory ? store(from.address, byte, result) : set_register(number, result);
    }
  }

  void run_jump(uint16_t code) {
    const uint16_t flags = regs_[sr];
    const bool less = ((flags & negative) != 0) != ((flags & overflow) != 0);
    const bool equal = flags & zero, carried = flags & carry;
    const std::array<bool, 8> taken = {!equal, equal, !carried, carried, (flags & negative) != 0,
                                       !less,  less,  true};
    const int words = (code & 0x1ff) - (code & 0x200);
    if (taken[code >> 10 & 7]) regs_[pc] = static_cast<uint16_t>(regs_[pc] + 2 * words);
    cycles_ = 2;
  }

  void step() {
    if (regs_[pc] < chip_.flash_start || regs_[pc] >= chip_.vectors)
      bad_access("jump out of the code", regs_[pc]);
    host_.fetch(regs_[pc]);
    const uint16_t code = fetch();
    if (code >= 0x4000 && code != 0xffff) {
      run_two_operand(code);
    } else if (code >> 13 == 1) {
      run_jump(code);
    } else if (code >= 0x1000 && code <= 0x1300) {
      run_one_operand(code);
    } else {
      throw fault("illegal or MSP430X instruction " + hex(code));
    }
    host_.retire(cycles_, regs_[sp]);
  }

  // The timer. Time in its handler does not count as masked.

  void schedule_interrupt() {
    const uint64_t mean = host_.options.interrupt_every;
    next_interrupt_ = mean == 0 ? UINT64_MAX : host_.cycles + 1 + intervals_() % (2 * mean);
  }

  void offer_interrupt() {
    host_.note_interruptible();
    if (host_.cycles < next_interrupt_) return;
    push_word(regs_[pc]);
    push_word(regs_[sr]);
    regs_[sr] = 0;
    set_register(pc, word_at(static_cast<uint16_t>(chip_.vectors)));
    ++host_.interrupts;
    host_.retire(timing_.interrupt, regs_[sp]);
  }

  void return_from_interrupt() {
    set_register(sr, pop_word());
    set_register(pc, pop_word());
    cycles_ = timing_.reti;
    host_.last_interruptible = host_.cycles + cycles_;
    schedule_interrupt();
  }

  machine& host_;
  const chip chip_;
  const msp430_timing timing_;
  multiplier multiplier_;
  std::array<uint16_t, 16> regs_ = {};
  std::array<uint8_t, 0x10000> memory_ = {};
  uint32_t cycles_ = 0;  // of the current instruction
  std::mt19937 intervals_;
  uint64_t next_interrupt_ = 0;
};

}  // namespace

void run_msp430(machine& host) { std::make_unique<msp430>(host)->run(); }

}  // namespace sim
