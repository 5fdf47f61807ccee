#include "machine.hpp"

namespace sim {

machine::machine(const chip& for_chip, const image& loaded, const settings& chosen)
    : target(for_chip),
      firmware(loaded),
      options(chosen),
      inside_(target.flash_end / 2),
      outside_(target.flash_end / 2),
      profile_(outside_.data()),
      stack_(target.ram_end),
      lowest_stack_(stack_),
      lowest_stack_ever_(stack_) {}

void machine::attach(uint8_t* memory, uint32_t origin) {
  memory_ = memory;
  origin_ = origin;
  std::fill(memory_at(target.ram_start), memory_at(target.ram_end), 0xa5);
}

void machine::deepen() {
  lowest_stack_ = stack_;
  lowest_stack_ever_ = std::min(lowest_stack_ever_, stack_);
  if (stack_ < firmware.static_end) throw fault("stack overflow");
}

uint8_t machine::read_port(uint32_t address) {
  switch (address) {
    case board::data_port:
      if (input_used_ == input.size()) throw fault("read past the end of the input");
      return static_cast<uint8_t>(input[input_used_++]);
    case board::input_left_port:
      return input_used_ < input.size();
    case board::storage_data_port:
      return static_cast<uint8_t>(next_storage_byte());
    default:
      throw fault("read of the write-only port " + hex(address));
  }
}

void machine::write_port(uint32_t address, uint8_t value) {
  switch (address) {
    case board::data_port:
      output.push_back(static_cast<char>(value));
      return;
    case board::exit_port:
      exit_code = value;
      return;
    case board::begin_port:
      return begin_region(value);
    case board::end_port:
      return end_region();
    case board::watchdog_port:
      return mark_watchdog();
    case board::storage_address_port:
      storage_address_ = value;
      return;
    case board::storage_data_port:
      next_storage_byte() = static_cast<char>(value);
      return;
    default:
      throw fault("write to the read-only port " + hex(address));
  }
}

char& machine::next_storage_byte() {
  if (storage_address_ >= board::storage_bytes) throw fault("access past the end of the storage");
  return storage[storage_address_++];
}

void machine::begin_region(uint8_t label) {
  if (in_region_) throw fault("a region begins inside another");
  in_region_ = true;
  open_ = region();
  open_.label = label;
  region_start_ = last_watchdog_ = cycles;
  region_stack_ = lowest_stack_ = stack_;
  trace_ = data_trace_ = 0;
  profile_ = inside_.data();
}

void machine::end_region() {
  if (!in_region_) throw fault("a region ends that did not begin");
  in_region_ = false;
  mark_watchdog();
  open_.cycles = cycles - region_start_;
  open_.stack = region_stack_ - lowest_stack_;
  open_.trace = trace_;
  open_.data_trace = data_trace_;
  open_.dead_stack.assign(memory_at(lowest_stack_), memory_at(region_stack_));
  regions.push_back(open_);
  profile_ = outside_.data();
}

void machine::mark_watchdog() {
  open_.watchdog_gap = std::max(open_.watchdog_gap, cycles - last_watchdog_);
  last_watchdog_ = cycles;
}

}  // namespace sim
