// An MSP430 node that obeys only signed commands, and signs its replies. README.md beside it has the steps.
//
// In: commands, each followed by its PSS signature. Out: a signed reply to each that is genuine and new.
#include <board.hpp>
#include <tinylimb/random.hpp>
#include <tinylimb/rsa.hpp>

#include "../seed_storage.hpp"
#include "command_key.hpp"  // tinylimb header operator.pub --name command_key
#include "signing_key.hpp"  // tinylimb header node.key --name signing_key --private

namespace tl = tinylimb;

constexpr size_t key_bits = 2048;
constexpr uint8_t serial_address = tl::seed_record_size;

// A command, or the reply to one.
struct packet {
  uint8_t serial[4];  // big-endian and rising, so that a recorded command cannot be replayed
  uint8_t relay_closed;
};

static seed_storage storage;
static tl::device_random<seed_storage> rng(storage);
static tl::rsa::workspace<key_bits> scratch;
static uint8_t claimed[key_bits / 8];

// Notes the serial number if it is above the last. That is stored inverted, so blank storage reads as 0.
static bool accept_serial(const uint8_t* serial) {
  uint8_t stored[4];
  board::storage_read(serial_address, stored, sizeof stored);
  uint32_t last = 0, offered = 0;
  for (size_t i = 0; i < sizeof stored; ++i) {
    last = last << 8 | static_cast<uint8_t>(~stored[i]);
    offered = offered << 8 | serial[i];
    stored[i] = static_cast<uint8_t>(~serial[i]);
  }
  if (offered <= last) return false;
  board::storage_write(serial_address, stored, sizeof stored);
  return true;
}

int main() {
  scratch.on_progress(board::kick_watchdog);
  const tl::status seeded = rng.start();
  if (seeded != tl::status::ok) return static_cast<int>(seeded);

  while (board::has_input()) {
    packet command;
    board::read(&command, sizeof command);
    board::read(claimed, sizeof claimed);
    const tl::status checked =
        tl::rsa::verify_pss(command_key, &command, sizeof command, claimed, sizeof claimed, scratch);
    if (checked != tl::status::ok || !accept_serial(command.serial)) continue;

    packet reply = command;
    reply.relay_closed = command.relay_closed != 0;  // a real node drives its relay here, and reads it back

    tl::rsa::signature<key_bits> signature;
    const tl::status outcome = tl::rsa::sign_pss(signature, signing_key, &reply, sizeof reply, rng, scratch);
    if (outcome != tl::status::ok) return static_cast<int>(outcome);
    board::write(&reply, sizeof reply);
    board::write(signature.data(), signature.size());
  }
  return 0;
}
