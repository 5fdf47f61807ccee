// An MSP430 meter that agrees a key with its server by ECDH, and authenticates each reading with it.
//
// The meter's private key is in its flash, and the server knows the public half. The server opens a session
// with a new key of its own, so a message from another session or another meter does not pass. Readings are
// not hidden, and the meter does not learn who asks for them.
//
// In: the server's compressed point, then readings of four bytes.
// Out: for each reading, a two-byte counter, the reading, and a 16-byte tag. The exit code is the status.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>
#include <tinylimb/hash.hpp>

#include "meter_key.hpp"  // tinylimb header KEY --name meter_key --private --table-bytes 0

namespace tl = tinylimb;

static tl::ecdh::workspace<tl::p256> scratch;
static uint8_t session_key[32];

static tl::status open_session() {
  static const char purpose[] = "meter readings 1";
  uint8_t offer[tl::ecdh::public_key<tl::p256>::compressed_size];
  tl::ecdh::public_key<tl::p256> server;
  tl::ecdh::shared_secret<tl::p256> secret;
  board::read(offer, sizeof offer);

  tl::status outcome = tl::ecdh::load(server, offer, sizeof offer, scratch);
  if (outcome == tl::status::ok) outcome = tl::ecdh::derive(secret, meter_key, server, scratch);
  if (outcome != tl::status::ok) return outcome;
  return tl::hkdf(session_key, sizeof session_key, secret.data(), secret.size(), offer, sizeof offer, purpose,
                  sizeof purpose - 1);
}

int main() {
  scratch.on_progress(board::kick_watchdog);
  const tl::status opened = open_session();
  if (opened != tl::status::ok) return static_cast<int>(opened);

  tl::hmac<> mac(session_key, sizeof session_key);
  for (uint16_t counter = 0; counter != 0xffff && board::has_input(); ++counter) {
    uint8_t message[6] = {static_cast<uint8_t>(counter >> 8), static_cast<uint8_t>(counter)};
    uint8_t tag[mac.tag_size];
    board::read(message + 2, 4);
    mac.update(message, sizeof message);
    mac.finish(tag);
    board::write(message, sizeof message);
    board::write(tag, 16);
  }
  return 0;
}
