// A plugin for QEMU. For each region of emulated_board.hpp it writes a line to standard error: the number of
// instructions, a hash of their addresses, and a hash of the addresses of loads and stores. As the ESP8266
// does, it refuses to read less than an aligned word from that chip's flash.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

// Version 1 of QEMU's interface, whose header Debian does not ship.
extern "C" {
struct block;
struct instruction;
using on_system_call = void(uint64_t plugin, unsigned cpu, int64_t number, uint64_t first, uint64_t, uint64_t,
                            uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
using on_access = void(unsigned cpu, uint32_t kind, uint64_t address, void* context);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, void (*)(uint64_t plugin, block*));
void qemu_plugin_register_vcpu_syscall_cb(uint64_t plugin, on_system_call*);
void qemu_plugin_register_vcpu_tb_exec_cb(block*, void (*)(unsigned cpu, void* context), int flags, void*);
void qemu_plugin_register_vcpu_mem_cb(instruction*, on_access*, int flags, int directions, void*);
size_t qemu_plugin_tb_n_insns(const block*);
uint64_t qemu_plugin_tb_vaddr(const block*);
instruction* qemu_plugin_tb_get_insn(const block*, size_t index);
unsigned qemu_plugin_mem_size_shift(uint32_t kind);
}

namespace {

constexpr uint64_t flash_start = 0x20200000, flash_bytes = 1 << 20;
constexpr int loads_and_stores = 3;

struct {
  bool is_open;
  uint64_t instructions, trace, data_trace;
} region;

// Straight-line code. QEMU keeps the pointer for as long as it runs.
struct run {
  uint64_t address, instructions;
};

void mix(uint64_t& hash, uint64_t address) {
  hash = (hash ^ address) * 0x9e3779b97f4a7c15;
  hash ^= hash >> 32;
}

void enter(unsigned, void* context) {
  const run& code = *static_cast<run*>(context);
  region.instructions += code.instructions;
  mix(region.trace, code.address);
}

void access(unsigned, uint32_t kind, uint64_t address, void*) {
  mix(region.data_trace, address);
  if (address - flash_start < flash_bytes && (qemu_plugin_mem_size_shift(kind) != 2 || address % 4 != 0)) {
    std::fprintf(stderr, "narrow read of flash at %" PRIx64 "\n", address);
    std::_Exit(1);
  }
}

void translate(uint64_t, block* code) {
  const size_t count = qemu_plugin_tb_n_insns(code);
  qemu_plugin_register_vcpu_tb_exec_cb(code, enter, 0, new run{qemu_plugin_tb_vaddr(code), count});
  for (size_t i = 0; i < count; ++i) {
    qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(code, i), access, 0, loads_and_stores, nullptr);
  }
}

void system_call(uint64_t, unsigned, int64_t, uint64_t first, uint64_t, uint64_t, uint64_t, uint64_t,
                 uint64_t, uint64_t, uint64_t) {
  if (static_cast<uint32_t>(first) != UINT32_MAX) return;
  if (region.is_open) {
    std::fprintf(stderr, "%" PRIu64 " %" PRIx64 " %" PRIx64 "\n", region.instructions, region.trace,
                 region.data_trace);
  }
  region = {!region.is_open, 0, 0, 0};
}

}  // namespace

extern "C" {
extern const int qemu_plugin_version = 1;

int qemu_plugin_install(uint64_t plugin, const void*, int, char**) {
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, translate);
  qemu_plugin_register_vcpu_syscall_cb(plugin, system_call);
  return 0;
}
}
