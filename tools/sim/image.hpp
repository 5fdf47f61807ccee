// A firmware image, read from an ELF file.
#pragma once

#include <map>
#include <vector>

#include "chip.hpp"

namespace sim {

struct image {
  // Throws if the file is not firmware for the chip, or does not fit it.
  image(const std::string& path, const chip& target);

  std::string function_at(uint32_t address) const;

  std::vector<uint8_t> flash;  // indexed by address; blank bytes are 0xff
  uint32_t flash_used_end = 0;
  uint32_t flash_bytes = 0;
  uint32_t static_bytes = 0;
  uint32_t static_end = 0;              // the stack may grow down to here
  uint32_t exit_address = UINT32_MAX;   // of _exit, where a return from main arrives
  uint32_t abort_address = UINT32_MAX;  // of abort, which is what __builtin_trap calls
  std::map<uint32_t, std::string> functions;
};

}  // namespace sim
