// A sensor that encrypts its readings with EC-ElGamal. The slow part is done before the readings are taken.
//
// In, for each round: the round and the node's number as four little-endian bytes each, then two bytes a
// reading. Out: a message for each round. The exit code is the status.
#include <board.hpp>
#include <tinylimb/metering.hpp>
#include <tinylimb/random.hpp>

#include "../seed_storage.hpp"
#include "sink.hpp"  // tinylimb header KEY --name sink --layout LAYOUT

namespace tl = tinylimb;

static seed_storage storage;
static tl::device_random<seed_storage> rng(storage);
static sink_workspace scratch;
static sink_blinder blinders[sink_ciphertexts];
static sink_message message;

static tl::status while_idle() {
  for (auto& blinder : blinders) TINYLIMB_TRY(tl::elgamal::prepare(blinder, sink, rng, scratch));
  return tl::status::ok;
}

static tl::status report() {
  struct {
    uint32_t round;
    uint32_t node;
    int16_t readings[sink_fields];
  } sample;
  board::read(&sample, sizeof sample);
  board::begin();
  TINYLIMB_TRY(tl::metering::encrypt(message, sink, sink_layout, sample.readings, {sample.round, sample.node},
                                     blinders, scratch));
  board::end();
  board::write(message.data(), message.size());
  return tl::status::ok;
}

int main() {
  tl::status outcome = tl::status::ok;
  while (outcome == tl::status::ok && board::has_input()) {
    outcome = while_idle();
    if (outcome == tl::status::ok) outcome = report();
  }
  return static_cast<int>(outcome);
}
