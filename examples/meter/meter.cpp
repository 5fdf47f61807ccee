// A meter that encrypts its readings into one message, the same on MSP430 and AVR. scripts/demo runs it.
//
// In: the round and the meter's number, then a reading for each field; four little-endian bytes each.
// Out: the message. The exit code is the status.
#include <board.hpp>
#include <tinylimb/metering.hpp>
#include <tinylimb/random.hpp>

#include "../seed_storage.hpp"
#include "utility.hpp"  // tinylimb header KEY --name utility --layout LAYOUT

namespace tl = tinylimb;

static seed_storage storage;
static tl::device_random<seed_storage> rng(storage);
static tl::paillier::workspace<METER_KEY_BITS> scratch;
static utility_message message;

static struct {
  uint32_t round;
  uint32_t meter;
  int32_t readings[utility_fields];
} report;

int main() {
  scratch.on_progress(board::kick_watchdog);
  board::read(&report, sizeof report);

  board::begin();
  const tl::status outcome = tl::metering::encrypt(message, utility, utility_layout, report.readings,
                                                   {report.round, report.meter}, rng, scratch);
  board::end();

  if (outcome == tl::status::ok) board::write(message.data(), message.size());
  return static_cast<int>(outcome);
}
