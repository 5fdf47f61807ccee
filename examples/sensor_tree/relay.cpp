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

static bool is_whole(const sink_message& message) {
  tl::metering::summary header;
  return tl::metering::inspect(header, message.data(), message.size()) == tl::status::ok;
}

int main() {
  while (!is_whole(total) && board::has_input()) board::read(total.data(), total.size());
  while (board::has_input()) {
    board::read(received.data(), received.size());
    if (tl::metering::add(total, sink, received, scratch) != tl::status::ok) ++left_out;
  }
  board::write(total.data(), total.size());
  return is_whole(total) ? 0 : 1;
}
