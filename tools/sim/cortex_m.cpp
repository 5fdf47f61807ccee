// The Cortex-M back end. Unicorn executes; thumb.cpp prices each instruction once the next one is known.
#include <unicorn/unicorn.h>

#include <exception>
#include <memory>
#include <utility>

#include "machine.hpp"
#include "thumb.hpp"

namespace sim {
namespace {

using effect = thumb_instruction::effect;

void must(uc_err outcome) {
  if (outcome != UC_ERR_OK) throw std::runtime_error(std::string("Unicorn: ") + uc_strerror(outcome));
}

class cortex_m {
 public:
  explicit cortex_m(machine& host)
      : host_(host),
        chip_(host.target),
        flash_(host.firmware.flash),
        ram_(chip_.ram_end - chip_.ram_start),
        decoded_(host.firmware.flash_used_end / 2 + 1) {
    uc_engine* engine = nullptr;
    must(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &engine));
    engine_.reset(engine);
    must(uc_ctl_set_cpu_model(engine,
                              chip_.core == cpu::cortex_m0 ? UC_CPU_ARM_CORTEX_M0 : UC_CPU_ARM_CORTEX_M4));
    host.attach(ram_.data(), chip_.ram_start);
    must(uc_mem_map_ptr(engine, 0, flash_.size(), UC_PROT_READ | UC_PROT_EXEC, flash_.data()));
    must(uc_mem_map_ptr(engine, chip_.ram_start, ram_.size(), UC_PROT_READ | UC_PROT_WRITE, ram_.data()));
    must(uc_mmio_map(engine, board::cortex_m_ports, 0x1000, on_port_read, this, on_port_write, this));
    hook(UC_HOOK_CODE, on_instruction);
    hook(UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access);
    stack_ = vector(initial_stack);
    set(UC_ARM_REG_SP, stack_);
    next_interrupt_ = host.next_interrupt();
  }

  void run() {
    for (uint32_t next = vector(reset); !host_.exit_code;) {
      is_stopping_ = false;
      const uc_err outcome = uc_emu_start(engine_.get(), next | 1, UINT32_MAX, 0, 0);
      if (failure_) std::rethrow_exception(failure_);
      if (host_.exit_code) break;
      if (outcome != UC_ERR_OK || !is_stopping_) throw fault(describe(outcome));
      next = in_handler_ ? return_from_interrupt() : enter_interrupt();
    }
  }

 private:
  enum vector_number : uint8_t { initial_stack = 0, reset = 1, systick = 15 };

  // What the CPU pushes when it takes an interrupt. A handler returns to `handler_return`, in the vectors.
  static constexpr std::array<int, 8> stacked = {UC_ARM_REG_R0, UC_ARM_REG_R1,  UC_ARM_REG_R2,
                                                 UC_ARM_REG_R3, UC_ARM_REG_R12, UC_ARM_REG_LR,
                                                 UC_ARM_REG_PC, UC_ARM_REG_APSR};
  static constexpr uint32_t handler_return = 0x1c;

  template <class Callback>
  void hook(int events, Callback* callback) {
    uc_hook handle;
    must(uc_hook_add(engine_.get(), &handle, events, reinterpret_cast<void*>(callback), this, 1, 0));
  }

  uint32_t get(int number) const {
    uint32_t value = 0;
    uc_reg_read(engine_.get(), number, &value);
    return value;
  }
  void set(int number, uint32_t value) { uc_reg_write(engine_.get(), number, &value); }

  uint16_t halfword(uint32_t at) const {
    return at + 1 < flash_.size() ? static_cast<uint16_t>(flash_[at] | flash_[at + 1] << 8) : 0;
  }
  uint32_t vector(vector_number number) const {
    return halfword(4U * number) | uint32_t{halfword(4U * number + 2)} << 16;
  }

  static std::string describe(uc_err outcome) {
    switch (outcome) {
      case UC_ERR_READ_UNMAPPED:
        return "read of unmapped memory";
      case UC_ERR_WRITE_UNMAPPED:
      case UC_ERR_WRITE_PROT:
        return "write outside RAM";
      case UC_ERR_FETCH_UNMAPPED:
      case UC_ERR_FETCH_PROT:
        return "jump out of the code";
      case UC_ERR_OK:
        return "low-power modes are not simulated";
      default:
        return "illegal instruction, or a jump out of Thumb state";
    }
  }

  // Unicorn's callbacks. An exception cannot cross it, so the first is kept for run().

  template <class Work>
  static void guarded(void* context, Work work) {
    auto& self = *static_cast<cortex_m*>(context);
    if (self.is_stopping_) return;
    try {
      work(self);
    } catch (...) {
      self.failure_ = std::current_exception();
      self.stop();
    }
  }

  static void on_instruction(uc_engine*, uint64_t at, uint32_t, void* context) {
    guarded(context, [=](cortex_m& self) { self.arrive(static_cast<uint32_t>(at)); });
  }
  static void on_access(uc_engine*, uc_mem_type, uint64_t at, int bytes, int64_t, void* context) {
    guarded(context, [=](cortex_m& self) { self.access(static_cast<uint32_t>(at), bytes); });
  }
  static uint64_t on_port_read(uc_engine*, uint64_t offset, unsigned, void* context) {
    uint8_t value = 0;
    guarded(context, [&](cortex_m& self) { value = self.host_.read_port(static_cast<uint32_t>(offset)); });
    return value;
  }
  static void on_port_write(uc_engine*, uint64_t offset, unsigned, uint64_t value, void* context) {
    guarded(context, [=](cortex_m& self) {
      self.host_.write_port(static_cast<uint32_t>(offset), static_cast<uint8_t>(value));
      if (self.host_.exit_code) self.stop();
    });
  }

  void stop() {
    is_stopping_ = true;
    uc_emu_stop(engine_.get());
  }

  // Accounting.

  void access(uint32_t at, int bytes) {
    host_.touch(at);
    if (running_ != nullptr && running_->needs_aligned && at % static_cast<uint32_t>(std::min(bytes, 4)) != 0)
      throw fault("misaligned access at " + hex(at));
  }

  const thumb_instruction& instruction_at(uint32_t at) {
    if (at < chip_.vectors || at >= host_.firmware.flash_used_end)
      throw fault("jump out of the code at " + hex(at));
    thumb_instruction& it = decoded_[at / 2];
    if (it.bytes == 0) it = decode_thumb(chip_.core, halfword(at), halfword(at + 2));
    return it;
  }

  // The instruction at `at` is about to run.
  void arrive(uint32_t at) {
    if (running_ != nullptr) retire(at);
    if (at == host_.firmware.exit_address) host_.exit_code = static_cast<uint8_t>(get(UC_ARM_REG_R0));
    if (host_.exit_code || (in_handler_ && at == handler_return)) return stop();

    const thumb_instruction& it = instruction_at(at);
    if (is_enabled_ && !in_handler_) {
      host_.note_interruptible();
      // Unicorn cannot stop inside an `it` block.
      if (host_.cycles >= next_interrupt_ && conditional_ == 0 && it.does != effect::if_then) {
        interrupted_ = at;
        return stop();
      }
    }
    host_.fetch(at);
    if (it.does == effect::trap) throw fault("an assertion failed, or the firmware aborted");
    if (it.does == effect::illegal) throw fault("illegal or floating-point instruction " + hex(halfword(at)));
    running_ = &it;
  }

  void retire(uint32_t next) {
    const thumb_instruction& it = *std::exchange(running_, nullptr);
    if (it.moves_stack) stack_ = get(UC_ARM_REG_SP);
    if (it.does == effect::enable || it.does == effect::disable) is_enabled_ = it.does == effect::enable;
    if (it.does == effect::set_mask) is_enabled_ = get(UC_ARM_REG_PRIMASK) == 0;
    conditional_ = it.does == effect::if_then ? it.conditional : conditional_ - (conditional_ != 0);

    // Only the last instruction of an `it` block may jump.
    uint32_t following = host_.pc + it.bytes;
    const bool jumped = it.always_jumps || (next != following && conditional_ == 0);
    const bool overlaps = it.loads != 0 && last_loaded_ != 0 && (it.address_from & last_loaded_) == 0;
    last_loaded_ = it.loads;
    host_.retire(it.cycles - overlaps + (jumped ? it.jump_cycles : 0U), stack_);

    // Unicorn passes in silence over those whose condition fails. They take a cycle each.
    for (; conditional_ != 0 && following != next; --conditional_) {
      host_.fetch(following);
      host_.retire(1, stack_);
      following += instruction_at(following).bytes;
      last_loaded_ = 0;
    }
  }

  // The timer. Each function returns where to go on. Time in the handler does not count as masked.

  uint32_t enter_interrupt() {
    std::array<uint32_t, stacked.size()> frame;
    std::transform(stacked.begin(), stacked.end(), frame.begin(), [&](int number) { return get(number); });
    frame[6] = interrupted_;
    interrupted_stack_ = stack_;
    stack_ = (stack_ - uint32_t{sizeof frame}) & ~7U;
    host_.retire(chip_.core == cpu::cortex_m0 ? 16 : 12, stack_);
    must(uc_mem_write(engine_.get(), stack_, frame.data(), sizeof frame));
    set(UC_ARM_REG_SP, stack_);
    set(UC_ARM_REG_LR, handler_return | 1);
    in_handler_ = true;
    ++host_.interrupts;
    return vector(systick);
  }

  uint32_t return_from_interrupt() {
    std::array<uint32_t, stacked.size()> frame;
    must(uc_mem_read(engine_.get(), stack_, frame.data(), sizeof frame));
    for (size_t i = 0; i < frame.size(); ++i) {
      if (stacked[i] != UC_ARM_REG_PC) set(stacked[i], frame[i]);
    }
    stack_ = interrupted_stack_;
    set(UC_ARM_REG_SP, stack_);
    host_.retire(10, stack_);
    host_.last_interruptible = host_.cycles;
    in_handler_ = false;
    next_interrupt_ = host_.next_interrupt();
    return frame[6];
  }

  machine& host_;
  const chip chip_;
  std::vector<uint8_t> flash_, ram_;
  std::vector<thumb_instruction> decoded_;  // by address / 2
  std::unique_ptr<uc_engine, decltype(&uc_close)> engine_{nullptr, &uc_close};
  std::exception_ptr failure_;
  bool is_stopping_ = false;

  const thumb_instruction* running_ = nullptr;  // at host_.pc, and not yet retired
  uint32_t stack_ = 0;
  unsigned conditional_ = 0;  // instructions left in an `it` block
  uint16_t last_loaded_ = 0;

  bool is_enabled_ = false, in_handler_ = false;  // the timer waits for the first cpsie
  uint64_t next_interrupt_ = 0;
  uint32_t interrupted_ = 0, interrupted_stack_ = 0;
};

}  // namespace

void run_cortex_m(machine& host) { cortex_m(host).run(); }

}  // namespace sim
