// One planted flaw for each check, which test_planted.py requires it to find.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/detail/mp/table.hpp>

enum class op : uint8_t {
  clean,
  branch,
  index,
  residue,
  unwiped,
  slow,
  masking,
  multiplier,
  division,
  lookup,
  direct_lookup,
  narrow_read
};

volatile uint8_t table[256] = {1};

namespace {

struct preset {
  using port = tl::detail::native_port;
};

// Has the port's own cache, or none, but reads only the entry that it wants.
struct direct_port : preset::port {
  static void lookup(limb* r, const uint8_t* entries, size_t n, size_t, size_t index) {
    read(reinterpret_cast<uint8_t*>(r), tl::detail::byte_source::ram(entries + index * sizeof(limb)),
         n * sizeof(limb));
  }
};

tl::detail::workspace<preset, 4> scratch;
uint8_t secret[16];
volatile uint8_t sink;

// On the chips both ways take the same number of cycles, so only the trace can tell.
void branch(uint8_t bit) {
#if defined(__MSP430__)
  __asm__ volatile("tst.b %0\n jz 1f\n jmp 2f\n1: jmp 2f\n2:" : : "r"(bit) : "cc");
#elif defined(__AVR__)
  __asm__ volatile("tst %0\n breq 1f\n nop\n rjmp 2f\n1: rjmp 2f\n2:" : : "r"(bit) : "cc");
#elif defined(BOARD_CORTEX_M)
  __asm__ volatile(".syntax unified\n cmp %0, #0\n beq 1f\n nop\n nop\n b 2f\n1: b 2f\n2:"
                   :
                   : "l"(bit)
                   : "cc");
#elif defined(PROBE_EMULATED)
  __asm__ volatile("beqz %0, 1f\n j 2f\n1: j 2f\n2:" : : "r"(bit));
#else
  if (bit != 0) sink = 1;
#endif
}

void wait(uint32_t steps) {
  while (steps-- != 0) sink = 0;
}

void wait_masked() {
#if defined(__MSP430__)
  __asm__ volatile("dint\n nop");
  wait(200);
  board::enable_interrupts();
#elif defined(__AVR__)
  __asm__ volatile("cli");
  wait(200);
  board::enable_interrupts();
#elif defined(BOARD_CORTEX_M)
  __asm__ volatile("cpsid i");
  wait(200);
  board::enable_interrupts();
#endif
}

template <class Port>
void select_by_secret() {
  static typename Port::limb entries[4], chosen;
  tl::detail::keep_stores(entries);
  sink = static_cast<uint8_t>(*tl::detail::select_entry<Port>(&chosen, entries, 1, 4, secret[0] & 3));
}

// Whether 3·5 comes out every time, with the multiplier left open to interrupts.
bool multiplies_unguarded() {
  uint16_t product = 15;
#if TINYLIMB_MSP430_MULTIPLIER == 16
  for (uint16_t i = 0; i < 1000 && product == 15; ++i) {
    __asm__ volatile("mov #3, &0x130\n mov #5, &0x138\n mov &0x13a, %0" : "=r"(product));
  }
#endif
  return product == 15;
}

// Reads a table in the ESP8266's RAM, and a byte of its flash.
void read_narrowly() {
#ifdef __XTENSA__
  static const uint8_t in_ram[1024] = {1}, in_flash[4] TINYLIMB_FLASH = {1};
  sink = in_ram[secret[0]] ^ in_flash[secret[0] & 3];
#endif
}

tl::status act(op operation) {
  volatile uint8_t copy[sizeof secret];
  if (operation == op::branch) branch(secret[0] & 1);
  if (operation == op::index) sink = table[secret[0]];
  if (operation == op::lookup) select_by_secret<preset::port>();
  if (operation == op::direct_lookup) select_by_secret<direct_port>();
  for (size_t i = 0; i < sizeof secret && operation == op::residue; ++i) copy[i] = secret[i];
  tl::detail::access::inside(scratch).memory[3] = operation == op::unwiped;
  if (operation == op::narrow_read) read_narrowly();
  if (operation == op::slow) wait(400000);
  if (operation == op::masking) wait_masked();
  if (operation == op::multiplier && !multiplies_unguarded()) return tl::status::fault_detected;
  if (operation == op::division) sink = static_cast<uint8_t>(secret[0] / (copy[0] = secret[1] | 1));
  return tl::status::ok;
}

}  // namespace

void probe::serve(uint8_t operation) {
  read_secret(secret, sizeof secret);
  call(scratch, [=] { return act(static_cast<op>(operation)); });
  result(nullptr, 0);
}
