// The AVR back end, on libsimavr.
#include <simavr/avr_eeprom.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "machine.hpp"

// For LeakSanitizer: avr_terminate leaves the core and its signals allocated, and nothing else frees them.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() { return "leak:libsimavr"; }
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }

namespace sim {
namespace {

// The first complaint of simavr or of a port. Exceptions cannot cross simavr, and its logger has no context.
std::string complaint;

void complain(const std::string& text) {
  if (complaint.empty()) complaint = text;
}

void log_errors(avr_t*, const int level, const char* format, va_list arguments) {
  if (level != LOG_ERROR) return;
  std::array<char, 200> text;
  std::vsnprintf(text.data(), text.size(), format, arguments);
  const std::string line = text.data();
  complain("simavr: " + line.substr(0, line.find('\n')));
}

uint8_t read_port(avr_t*, avr_io_addr_t address, void* host) try {
  return static_cast<machine*>(host)->read_port(address);
} catch (const fault& error) {
  complain(error.what());
  return 0;
}

void write_port(avr_t*, avr_io_addr_t address, uint8_t value, void* host) try {
  static_cast<machine*>(host)->write_port(address, value);
} catch (const fault& error) {
  complain(error.what());
}

// What an Arduino sketch sends to Serial is output too.
void connect_uart(avr_t* avr, machine& host) {
  uint32_t no_echo_or_sleep = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
  const auto send = [](avr_irq_t*, uint32_t byte, void* to) {
    static_cast<machine*>(to)->write_port(board::data_port, static_cast<uint8_t>(byte));
  };
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), send, &host);
}

// The EEPROM starts as the board's storage and, if the firmware changed it, replaces that at the end.
class eeprom {
 public:
  eeprom(avr_t* avr, machine& host) : avr_(avr), host_(host), before_(host.storage) {
    transfer(AVR_IOCTL_EEPROM_SET, before_);
  }
  ~eeprom() {
    std::string after = before_;
    transfer(AVR_IOCTL_EEPROM_GET, after);
    if (after != before_) host_.storage = after;
  }

 private:
  void transfer(uint32_t direction, std::string& bytes) {
    avr_eeprom_desc_t request{reinterpret_cast<uint8_t*>(bytes.data()), 0, board::storage_bytes};
    avr_ioctl(avr_, direction, &request);
  }

  avr_t* avr_;
  machine& host_;
  std::string before_;
};

// simavr carries out a stray access as well as reporting it, so each memory must span its address space.
void widen(uint8_t*& memory, size_t bytes) {
  auto* wider = static_cast<uint8_t*>(std::realloc(memory, bytes));
  if (wider == nullptr) throw std::bad_alloc();
  memory = wider;
}

uint16_t opcode_at(const avr_t* avr, uint32_t address) {
  return static_cast<uint16_t>(avr->flash[address] | avr->flash[address + 1] << 8);
}

// simavr 1.6 takes some adiw and sbiw for two-word instructions when it skips them.
void correct_skip(avr_t* avr, uint32_t from, uint16_t opcode) {
  if (avr->pc != from + 6) return;
  const bool is_skip =
      (opcode & 0xfc00) == 0x1000 || (opcode & 0xfc08) == 0xfc00 || (opcode & 0xfd00) == 0x9900;
  if (is_skip && (opcode_at(avr, from + 2) & 0xfe00) == 0x9600) {
    avr->pc -= 2;
    avr->cycle -= 1;
  }
}

// The rest of a load's or store's address is in the instruction, or follows from the order of instructions.
void note_pointer(const avr_t* avr, uint16_t opcode, machine& host) {
  constexpr uint8_t none = 0, x = 26, y = 28, z = 30;
  constexpr std::array<uint8_t, 16> by_mode = {none, z, z, none, z, z, z, z, none, y, y, none, x, x, x, none};
  uint8_t pointer = (opcode & 0xffef) == 0x95c8 ? z : none;         // lpm, elpm
  if ((opcode & 0xfc00) == 0x9000) pointer = by_mode[opcode & 15];  // ld, st, lpm, elpm
  if ((opcode & 0xd000) == 0x8000) pointer = opcode & 8 ? y : z;    // ldd, std
  if (pointer != none) host.touch(avr->data[pointer] | uint32_t{avr->data[pointer + 1]} << 8);
}

}  // namespace

void run_avr(machine& host) {
  avr_global_logger_set(log_errors);
  const std::unique_ptr<avr_t, decltype(&avr_terminate)> owner(avr_make_mcu_by_name(host.target.name),
                                                               &avr_terminate);
  avr_t* avr = owner.get();
  if (avr == nullptr || avr_init(avr) != 0) throw std::runtime_error("libsimavr does not know this chip");
  avr->sleep = [](avr_t*, avr_cycle_count_t) {};
  widen(avr->data, size_t{1} << 16);
  widen(avr->flash, size_t{1} << 24);
  std::copy(host.firmware.flash.begin(), host.firmware.flash.end(), avr->flash);
  host.attach(avr->data);
  for (avr_io_addr_t address = board::exit_port; machine::is_port(address); ++address) {
    avr_register_io_read(avr, address, read_port, &host);
    avr_register_io_write(avr, address, write_port, &host);
  }
  connect_uart(avr, host);
  const eeprom stored(avr, host);

  constexpr uint16_t out_mask = 0xfe0f, out_sph = 0xbe0e, out_spl = 0xbe0d, reti = 0x9518, return_value = 24;
  uint32_t stack = host.target.ram_end;
  bool stack_torn = false;  // between the writes of its high and low bytes
  while (!host.exit_code) {
    host.fetch(avr->pc);
    const uint16_t opcode = opcode_at(avr, host.pc);
    note_pointer(avr, opcode, host);
    const int state = avr_run(avr);
    correct_skip(avr, host.pc, opcode);

    if ((opcode & out_mask) == out_sph) stack_torn = true;
    if ((opcode & out_mask) == out_spl) stack_torn = false;
    if (!stack_torn) stack = (avr->data[R_SPL] | avr->data[R_SPH] << 8) + 1u;
    host.retire(static_cast<uint32_t>(avr->cycle - host.cycles), stack);
    if (avr->sreg[S_I] != 0) host.note_interruptible();
    if (opcode == reti) ++host.interrupts;

    if (!complaint.empty()) throw fault(complaint);
    if (state != cpu_Running && state != cpu_Sleeping) throw fault("the CPU has stopped");
    if (avr->pc == 0) throw fault("unexpected reset");
    if (avr->pc >= host.firmware.flash_used_end) throw fault("jump out of the code at " + hex(avr->pc));
    if (avr->pc == host.firmware.exit_address) host.exit_code = avr->data[return_value];
  }
}

}  // namespace sim
