// A relay that adds its children's messages. It has the public key alone, so it learns no reading.
//
// In: messages. Out: their sum. A message that is damaged or does not belong is left out.
#include <board.hpp>
#include <tinylimb/metering.hpp>

#include "sink.hpp"

namespace tl = tinylimb;

static sink_workspace scratch;
static sink_message total, received;
static volatile uint16_t left_out;  // for a debugger, or a status report

int main() {
  bool started = false;
  while (board::has_input()) {
    board::read(received.data(), received.size());
    const tl::status outcome =
        started ? tl::metering::add(total, sink, received, scratch)
                : tl::metering::load(total, sink, received.data(), received.size(), scratch);
    if (outcome == tl::status::ok) {
      started = true;
    } else {
      ++left_out;
    }
  }
  board::write(total.data(), total.size());
  return started ? 0 : 1;
}
