// The one C++ file. It needs no C++ run-time: nothing is constructed at start-up, or destroyed at exit.
#include "meter.h"

#include <tinylimb/metering.hpp>
#include <tinylimb/random.hpp>

#include "utility_key.hpp"

namespace tl = tinylimb;

namespace {

struct seed_storage {
  bool read(uint8_t slot, uint8_t* out, size_t size) { return meter_read_seed(slot, out, size) != 0; }
  bool write(uint8_t slot, const uint8_t* in, size_t size) { return meter_write_seed(slot, in, size) != 0; }
};

bool kick_watchdog(void*) {
  meter_kick_watchdog();
  return true;
}

seed_storage storage;
tl::device_random<seed_storage> generator(storage);
utility_key_workspace scratch;
utility_key_message message;

}  // namespace

uint8_t meter_encrypt(uint32_t round, uint32_t meter, const int32_t* readings, size_t count) {
  scratch.on_progress(kick_watchdog);
  return static_cast<uint8_t>(tl::metering::encrypt(message, utility_key, utility_key_layout, readings, count,
                                                    {round, meter}, generator, scratch));
}

const uint8_t* meter_message() { return message.data(); }
size_t meter_message_size() { return message.size(); }
