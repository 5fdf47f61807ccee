// An enrolled meter that encrypts its readings into one tagged message, the same on every chip. scripts/demo
// runs it.
//
// Storage: its device record. In: the round in four bytes, then a METER_READING for each field;
// little-endian. Out: the message. The exit code is the status.
#include <board.hpp>
#include <tinylimb/authenticated.hpp>

#include "../seed_storage.hpp"
#include "utility.hpp"  // tinylimb header KEY --name utility --layout LAYOUT

// Beside a 2048-bit encryption, an ATmega128 has room for about 300 bytes of readings.
#ifndef METER_READING
#define METER_READING int32_t
#endif

namespace tl = tinylimb;

static seed_storage storage;
static tl::metering::device<seed_storage> meter(storage);
static utility_workspace scratch;
static tl::metering::authenticated<utility_message> message;

static struct {
  uint32_t round;
  METER_READING readings[utility_fields];
} report;

int main() {
  scratch.on_progress(board::kick_watchdog);
  board::read(&report, sizeof report);

  board::begin();
  const tl::status outcome =
      tl::metering::encrypt(message, utility, utility_layout, report.readings, report.round, meter, scratch);
  board::end();

  if (outcome == tl::status::ok) board::write(message.data(), message.size());
  return static_cast<int>(outcome);
}
