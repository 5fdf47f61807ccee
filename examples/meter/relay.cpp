// A relay that checks its children's messages, adds them unread, and tags the sum as its own. scripts/demo
// runs it.
//
// Storage: its device record. In: the round in four bytes, then packets, each after its length in two;
// little-endian. Out: a byte with the status of each packet, then the sum. The exit code is the status.
#include <board.hpp>
#include <tinylimb/authenticated.hpp>

#include "../seed_storage.hpp"
#include "devices/relay.hpp"  // tinylimb enrol
#include "utility.hpp"

namespace tl = tinylimb;

static seed_storage storage;
static tl::metering::device<seed_storage> self(storage);
static tl::metering::relay_workspace<utility_type, utility_message> scratch;
static tl::metering::relay<utility_type, utility_message, children_count> sum;
static tl::metering::authenticated<utility_message> message;  // each one received, and then the one sent

static tl::status take_packet() {
  uint16_t size = 0;
  board::read(&size, sizeof size);
  if (size > message.capacity()) {
    while (size-- != 0) board::get();
    return tl::status::invalid_length;
  }
  board::read(message.data(), size);
  return tl::metering::add(sum, children, message.data(), size, scratch);
}

static tl::status run_round(uint32_t round) {
  TINYLIMB_TRY(tl::metering::start(sum, utility, utility_layout, round, scratch));
  while (board::has_input()) board::put(static_cast<uint8_t>(take_packet()));
  TINYLIMB_TRY(tl::metering::finish(message, sum, self, scratch));
  board::write(message.data(), message.size());
  return tl::status::ok;
}

int main() {
  scratch.on_progress(board::kick_watchdog);
  uint32_t round = 0;  // on a real board, from the clock
  board::read(&round, sizeof round);

  board::begin();
  const tl::status outcome = run_round(round);
  board::end();
  return static_cast<int>(outcome);
}
