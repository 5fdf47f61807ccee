// Storage for device_random in an AVR's EEPROM. `tinylimb seed` makes the record to put there.
#pragma once

#include <avr/eeprom.h>

#include "tinylimb/random.hpp"

namespace tinylimb {

// The record takes seed_record_size bytes from Address on.
template <size_t Address = 0>
class eeprom_storage {
#ifdef EEPROM_SIZE  // E2END may then include the address at which the EEPROM is mapped
  static constexpr size_t capacity = EEPROM_SIZE;
#else
  static constexpr size_t capacity = E2END + 1;
#endif
  static_assert(Address < capacity && capacity - Address >= seed_record_size,
                "tinylimb: the seed record does not fit the EEPROM there");

 public:
  bool read(uint8_t slot, uint8_t* out, size_t size) {
    eeprom_read_block(out, place(slot), size);
    return true;
  }

  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    eeprom_update_block(in, place(slot), size);
    return true;
  }

 private:
  static void* place(uint8_t slot) {
    return reinterpret_cast<void*>(slot == 0 ? Address : Address + seed_slot_size);
  }
};

}  // namespace tinylimb
