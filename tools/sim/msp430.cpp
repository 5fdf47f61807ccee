// The MSP430 back end: an interpreter of the 16-bit instruction set, and of the MSP430X's 20-bit one.
#include "msp430_bus.hpp"
#include "msp430_timing.hpp"

namespace sim {
namespace {

enum reg : uint8_t { pc = 0, sp = 1, sr = 2, constant_generator = 3, return_value = 12 };
enum flag : uint16_t { carry = 1, zero = 2, negative = 4, gie = 8, cpu_off = 0x10, overflow = 0x100 };
enum two_operand : uint8_t { mov = 4, add, addc, subc, sub, cmp, dadd, bit, bic, bis, bit_xor, bit_and };
enum one_operand : uint8_t { rrc, swpb, rra, sxt, push, call, reti };

// The size of an operand, as its sign bit: .B, .W and .A.
enum width : uint32_t { of_byte = 0x80, of_word = 0x8000, of_address = 0x80000 };
constexpr uint32_t mask_of(width size) { return 2 * size - 1; }
constexpr uint32_t sign_extended(uint32_t value, width from) { return (value ^ from) - from; }

// An extension word, or 0 before a plain instruction. Its fields mean one thing between registers, and
// another with any other operand.
struct extension {
  uint32_t word = 0;

  bool present() const { return word != 0; }
  bool widens() const { return present() && (word & 0x40) == 0; }
  uint32_t source_top() const { return (word >> 7 & 15) << 16; }
  uint32_t target_top() const { return (word & 15) << 16; }
  bool clears_carry() const { return word & 0x100; }
  bool counts_by_register() const { return word & 0x80; }
};

class msp430 {
 public:
  explicit msp430(machine& host)
      : host_(host),
        chip_(host.target),
        timing_(timing_of(chip_.core)),
        register_mask_(mask_of(chip_.core == cpu::msp430 ? of_word : of_address)),
        bus_(host) {
    host.cycles = reset_cycles;
    regs_[pc] = bus_.fetch(0xfffe);
    regs_[sp] = chip_.ram_end;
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
    uint32_t value, address;
    addressing timed_as;
    bool in_memory;
  };

  // Memory. An address takes two words, the low one first. A write is the last cycle of its instruction.

  uint32_t load(uint32_t address, width size, uint32_t cycle) {
    host_.touch(address);
    const uint32_t low = bus_.load(address, size == of_byte, cycle);
    return size == of_address ? low | (bus_.load(address + 2, false, cycle + 1) & 15) << 16 : low;
  }

  void store(uint32_t address, width size, uint32_t value) {
    host_.touch(address);
    cycles_ += bus_.store(address, size == of_byte, value, cycles_);
    if (size == of_address) cycles_ += bus_.store(address + 2, false, value >> 16, cycles_);
  }

  uint32_t fetch() {
    const uint32_t word = bus_.fetch(regs_[pc]);
    regs_[pc] += 2;
    return word;
  }

  void push_value(uint32_t value, width size) {
    regs_[sp] -= size == of_address ? 4 : 2;
    store(regs_[sp], size, value);
  }
  uint32_t pop_value(width size) {
    const uint32_t value = load(regs_[sp], size, 0);
    regs_[sp] += size == of_address ? 4 : 2;
    return value;
  }

  void set_register(unsigned number, uint32_t value) {
    if (number == constant_generator) return;
    if (number == sr && (value & cpu_off)) throw fault("low-power modes are not simulated");
    if (number == sr && value > 0xffff) throw fault("20 bits written to the status register");
    regs_[number] = value & register_mask_ & (number <= sp ? ~1U : ~0U);
  }

  // Operands.

  // A plain instruction's x(Rn) wraps at 64 KB if Rn is below that, and is otherwise Rn ± 32 KB.
  uint32_t indexed_address(unsigned number, extension prefix, uint32_t top) {
    const uint32_t base = number == sr ? 0 : regs_[number];
    const uint32_t index = fetch();
    if (prefix.present()) return (base + top + index) & mask_of(of_address);
    return (base + sign_extended(index, of_word)) & mask_of(base > 0xffff ? of_address : of_word);
  }

  // x(Rn) in MOVA and CALLA, which never wraps.
  uint32_t offset_address(unsigned number) {
    const uint32_t base = regs_[number];
    return (base + sign_extended(fetch(), of_word)) & mask_of(of_address);
  }

  operand constant(unsigned number, unsigned mode, width size) const {
    static constexpr std::array<uint32_t, 4> small = {0, 1, 2, UINT32_MAX};
    static constexpr std::array<addressing, 4> as_memory = {in_register, indexed, indirect, autoincrement};
    const uint32_t value = (number == sr ? 1U << mode : small[mode]) & mask_of(size);
    return {value, 0, host_.options.mspdebug_timing ? as_memory[mode] : in_register, false};
  }

  [[gnu::always_inline]] operand source(unsigned number, unsigned mode, width size, extension prefix,
                                        uint32_t top) {
    if (number == constant_generator || (number == sr && mode >= 2)) return constant(number, mode, size);
    if (mode == 0) return {regs_[number] & mask_of(size), 0, in_register, false};
    if (mode == 1) {
      const uint32_t address = indexed_address(number, prefix, top);
      return {load(address, size, 3 + prefix.present()), address, indexed, true};
    }
    const uint32_t address = regs_[number];
    if (mode == 3 && number == pc) return {(top | fetch()) & mask_of(size), address, immediate, true};
    if (mode == 3) {
      const uint32_t stride = size == of_address ? 4 : size == of_word || number == sp ? 2 : 1;
      regs_[number] = (address + stride) & register_mask_;
    }
    return {load(address, size, 2 + prefix.present()), address, mode == 2 ? indirect : autoincrement, true};
  }

  static width width_of(uint32_t code, extension prefix) {
    if (prefix.widens() && (code & 0x40) == 0) illegal(code);
    return prefix.widens() ? of_address : code & 0x40 ? of_byte : of_word;
  }

  // The cycle that an address's second word costs to read.
  static uint32_t second_word(const operand& from, width size) {
    return size == of_address && from.in_memory && from.timed_as != immediate;
  }

  [[noreturn]] static void illegal(uint32_t code) { throw fault("illegal instruction " + hex(code)); }

  // Arithmetic.

  uint32_t set_flags(uint32_t result, width size, bool carried, bool overflowed) {
    result &= mask_of(size);
    regs_[sr] = (regs_[sr] & ~uint32_t{carry | zero | negative | overflow}) | carried * carry |
                (result == 0) * zero | ((result & size) != 0) * negative | overflowed * overflow;
    return result;
  }

  uint32_t sum(uint32_t a, uint32_t b, uint32_t carry_in, width size) {
    const uint32_t total = a + b + carry_in;
    return set_flags(total, size, total > mask_of(size), ~(a ^ b) & (a ^ total) & size);
  }

  uint32_t compute(unsigned operation, uint32_t from, uint32_t to, width size) {
    const uint32_t inverse = from ^ mask_of(size);
    switch (operation) {
      case mov:
        return from;
      case add:
        return sum(to, from, 0, size);
      case addc:
        return sum(to, from, regs_[sr] & carry, size);
      case subc:
        return sum(to, inverse, regs_[sr] & carry, size);
      case sub:
      case cmp:
        return sum(to, inverse, 1, size);
      case bit:
      case bit_and:
        return set_flags(from & to, size, from & to, false);
      case bic:
        return to & inverse;
      case bis:
        return to | from;
      case bit_xor:
        return set_flags(from ^ to, size, from ^ to, from & to & size);
      default:
        throw fault("decimal addition is not simulated");
    }
  }

  void compute_to_register(unsigned operation, uint32_t from, unsigned number, width size) {
    const uint32_t result = compute(operation, from, regs_[number] & mask_of(size), size);
    if (operation != cmp && operation != bit) set_register(number, result);
  }

  uint32_t shifted(unsigned operation, uint32_t value, width size) {
    if (operation == swpb) return (value & 0xf0000) | (value << 8 & 0xff00) | (value >> 8 & 0xff);
    if (operation == sxt) return set_flags(sign_extended(value & 0xff, of_byte), size, value & 0xff, false);
    const bool top = operation == rra ? value & size : regs_[sr] & carry;
    return set_flags(value >> 1 | (top ? size : 0U), size, value & 1, false);
  }

  // Instructions that both sets have. An extension word costs a cycle.

  [[gnu::always_inline]] void run_two_operand(uint32_t code, extension prefix) {
    const unsigned operation = code >> 12, number = code & 15;
    const width size = width_of(code, prefix);
    const operand from = source(code >> 8 & 15, code >> 4 & 3, size, prefix, prefix.source_top());
    cycles_ = prefix.present() + second_word(from, size);

    if (code & 0x80) {
      const bool writes = operation != cmp && operation != bit;
      const uint32_t read_cycle = cycles_ + timing_.to_register[from.timed_as] + 2;
      const uint32_t more_words = size == of_address;
      cycles_ += timing_.to_memory[from.timed_as] + 2 * more_words;
      if (operation == mov || !writes) cycles_ -= timing_.no_write_back_saving + more_words;
      const uint32_t address = indexed_address(number, prefix, prefix.target_top());
      const uint32_t old = operation == mov ? 0 : load(address, size, read_cycle);
      const uint32_t result = compute(operation, from.value, old, size);
      if (writes) store(address, size, result);
    } else {
      cycles_ += (number == pc ? timing_.to_pc : timing_.to_register)[from.timed_as];
      compute_to_register(operation, from.value, number, size);
    }
  }

  void run_one_operand(uint32_t code, extension prefix) {
    const unsigned operation = code >> 7 & 7, number = code & 15;
    const bool has_no_byte_form = operation == swpb || operation == sxt;
    const width size = has_no_byte_form && prefix.widens() ? of_address : width_of(code, prefix);
    const operand from = source(number, code >> 4 & 3, size, prefix, prefix.target_top());
    cycles_ = prefix.present() + second_word(from, size);

    if (operation == push) {
      cycles_ += timing_.push[from.timed_as] + (size == of_address);
      push_value(from.value, size);
    } else if (operation == call) {
      cycles_ += timing_.call[from.timed_as];
      if (from.timed_as == indexed && number == sr) cycles_ += timing_.absolute_call_extra;
      push_value(regs_[pc], of_word);
      set_register(pc, from.value);
    } else {
      cycles_ += timing_.shift[from.timed_as] + second_word(from, size);
      const bool fills_register = operation == sxt && !from.in_memory;
      const uint32_t result = shifted(operation, from.value, fills_register ? of_address : size);
      from.in_memory ? store(from.address, size, result) : set_register(number, result);
    }
  }

  void run_jump(uint32_t code) {
    const uint32_t flags = regs_[sr];
    const bool less = ((flags & negative) != 0) != ((flags & overflow) != 0);
    const bool equal = flags & zero, carried = flags & carry;
    const std::array<bool, 8> taken = {!equal, equal, !carried, carried, (flags & negative) != 0,
                                       !less,  less,  true};
    if (taken[code >> 10 & 7]) set_register(pc, regs_[pc] + 2 * ((code & 0x1ff) - (code & 0x200)));
    cycles_ = 2;
  }

  // The MSP430X's own.

  // Between registers, an extension word also repeats its instruction.
  void run_extended(extension prefix) {
    const uint32_t code = fetch();
    const bool has_two = code >= 0x4000;
    if (!has_two && (code < 0x1000 || code >= 0x1280)) illegal(code);
    const bool between_registers = (code & (has_two ? 0xb0 : 0x30)) == 0;
    const uint32_t field = prefix.word & 15;
    const uint32_t repeats = !between_registers ? 0 : prefix.counts_by_register() ? regs_[field] & 15 : field;
    for (uint32_t i = 0; i <= repeats; ++i) {
      if (between_registers && prefix.clears_carry()) regs_[sr] &= ~uint32_t{carry};
      has_two ? run_two_operand(code, prefix) : run_one_operand(code, prefix);
    }
    cycles_ += repeats;
  }

  // MOVA, CMPA, ADDA and SUBA. `upper` is a register, or the top of a 20-bit constant.
  void run_address(uint32_t code) {
    const unsigned form = code >> 4 & 15, upper = code >> 8, number = code & 15;
    if (form == 4 || form == 5) return run_multiple_shift(code);
    cycles_ = address_cycles[form];
    if (form == 6) return store(number << 16 | fetch(), of_address, regs_[upper]);
    if (form == 7) return store(offset_address(number), of_address, regs_[upper]);
    if (number == pc) cycles_ += form == 8 ? 1 : 2;
    if (form < 2) return set_register(number, source(upper, form + 2, of_address, {}, 0).value);
    if (form < 4) {
      const uint32_t address = form == 2 ? upper << 16 | fetch() : offset_address(upper);
      return set_register(number, load(address, of_address, 3));
    }
    static constexpr std::array<two_operand, 4> operations = {mov, cmp, add, sub};
    const uint32_t from = form < 12 ? upper << 16 | fetch() : regs_[upper];
    compute_to_register(operations[form % 4], from, number, of_address);
  }

  void run_multiple_shift(uint32_t code) {
    enum : uint8_t { rrcm, rram, rlam, rrum };
    const unsigned kind = code >> 8 & 3, number = code & 15;
    const width size = code & 0x10 ? of_word : of_address;
    cycles_ = (code >> 10) + 1;
    for (uint32_t i = 0; i < cycles_; ++i) {
      const uint32_t value = regs_[number] & mask_of(size);
      if (kind == rrum) regs_[sr] &= ~uint32_t{carry};
      set_register(
          number, kind == rlam ? sum(value, value, 0, size) : shifted(kind == rram ? rra : rrc, value, size));
    }
  }

  void run_call_address(uint32_t code) {
    const unsigned form = code >> 4 & 15, number = code & 15;
    uint32_t target = 0;
    if (form == 4 || form == 6 || form == 7) {
      target = source(number, form - 4, of_address, {}, 0).value;
    } else if (form == 5) {
      target = load(offset_address(number), of_address, 3);
    } else if (form == 8 || form == 9) {
      const uint32_t base = form == 9 ? regs_[pc] : 0;
      target = load((base + (number << 16 | fetch())) & mask_of(of_address), of_address, 3);
    } else if (form == 11) {
      target = number << 16 | fetch();
    } else {
      illegal(code);
    }
    cycles_ = call_address_cycles[form - 4] + (form == 5 && number == sp);
    push_value(regs_[pc], of_address);
    set_register(pc, target);
  }

  // PUSHM names its highest register, and POPM its lowest.
  void run_push_or_pop_many(uint32_t code) {
    const unsigned count = (code >> 4 & 15) + 1, number = code & 15;
    const bool pops = code & 0x200;
    const width size = code & 0x100 ? of_word : of_address;
    if (pops ? number <= sr || number + count > 16 : count > number + 1) illegal(code);  // erratum CPU21
    cycles_ = 2 + (size == of_address ? 2 * count : count);
    for (unsigned i = 0; i < count; ++i)
      pops ? set_register(number + i, pop_value(size)) : push_value(regs_[number - i], size);
  }

  void run_twenty_bit(uint32_t code) {
    if (chip_.core == cpu::msp430 || code >= 0x2000) illegal(code);
    if (code < 0x1000) return run_address(code);
    if (code < 0x1400) return run_call_address(code);
    code < 0x1800 ? run_push_or_pop_many(code) : run_extended({code});
  }

  void step() {
    if (!bus_.holds_code(regs_[pc])) msp430_bus::bad_access("jump out of the code", regs_[pc]);
    host_.fetch(regs_[pc]);
    const uint32_t code = fetch();
    if (code >= 0x4000 && code != 0xffff) {
      run_two_operand(code, {});
    } else if (code >> 13 == 1) {
      run_jump(code);
    } else if (code >= 0x1000 && code < 0x1300) {
      run_one_operand(code, {});
    } else if (code == 0x1300) {
      return_from_interrupt();
    } else {
      run_twenty_bit(code);
    }
    host_.retire(cycles_ + bus_.take_waits(), regs_[sp]);
  }

  // The timer. Time in its handler does not count as masked. The top of PC rides in the saved SR.

  void schedule_interrupt() { next_interrupt_ = host_.next_interrupt(); }

  void offer_interrupt() {
    host_.note_interruptible();
    if (host_.cycles < next_interrupt_) return;
    push_value(regs_[pc], of_word);
    push_value(regs_[pc] >> 16 << 12 | regs_[sr], of_word);
    regs_[sr] = 0;
    set_register(pc, bus_.fetch(chip_.vectors));
    ++host_.interrupts;
    host_.retire(timing_.interrupt + bus_.take_waits(), regs_[sp]);
  }

  void return_from_interrupt() {
    const uint32_t saved = pop_value(of_word);
    set_register(sr, saved & 0xfff);
    set_register(pc, saved >> 12 << 16 | pop_value(of_word));
    cycles_ = timing_.reti + bus_.take_waits();
    host_.last_interruptible = host_.cycles + cycles_;
    schedule_interrupt();
  }

  machine& host_;
  const chip chip_;
  const msp430_timing timing_;
  const uint32_t register_mask_;
  msp430_bus bus_;
  std::array<uint32_t, 16> regs_ = {};
  uint32_t cycles_ = 0;  // of the current instruction, but for wait states
  uint64_t next_interrupt_ = 0;
};

}  // namespace

void run_msp430(machine& host) { msp430(host).run(); }

}  // namespace sim
