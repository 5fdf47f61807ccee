// Where the simulated board keeps its seed or device record. On a real one this is EEPROM, or a flash
// segment for each slot.
#pragma once

#include <board.hpp>
#include <tinylimb/random.hpp>

struct seed_storage {
  static uint8_t address(uint8_t slot) { return uint8_t(slot * tinylimb::seed_slot_size); }

  bool read(uint8_t slot, uint8_t* out, size_t size) {
    board::storage_read(address(slot), out, size);
    return true;
  }

  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    board::storage_write(address(slot), in, size);
    return true;
  }
};
