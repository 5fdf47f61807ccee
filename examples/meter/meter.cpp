// A meter that encrypts its readings into one message, the same on MSP430 and AVR. scripts/demo runs it.
//
// In: the round and the meter's number, four bytes each, then a METER_READING for each field; little-endian.
// Out: the message. The exit code is the status.
#include <board.hpp>
#include <tinylimb/metering.hpp>
#include <tinylimb/random.hpp>

#include "../seed_storage.hpp"
#include "utility.hpp"  // tinylimb header KEY --name utility --layout LAYOUT

// Beside a 2048-bit encryption, an ATmega128 has room for about 300 bytes of readings.
#ifndef METER_READING
#define METER_READING int32_t
#endif

namespace tl = tinylimb;

static seed_storage storage;
static tl::device_random<seed_storage> rng(storage);
static utility_workspace scratch;
static utility_message message;

static struct {
  uint32_t round;
  uint32_t meter;
  METER_READING readings[utility_fields];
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
