// ECDH on the binary curve CURVE. It reads a private scalar and the peer's point, and writes its own
// compressed point and the cofactor secret.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>

namespace ecdh = tinylimb::ecdh;
using curve = tinylimb::legacy::CURVE;
using tinylimb::status;

static ecdh::workspace<curve, tinylimb::PRESET> scratch;
static ecdh::private_key<curve> own;
static ecdh::public_key<curve> peer;
static ecdh::shared_secret<curve> secret;
static uint8_t bytes[peer.uncompressed_size];

static status exchange() {
  board::read(bytes, own.scalar_size);
  TINYLIMB_TRY(load(own, bytes, own.scalar_size, scratch));
  board::read(bytes, sizeof bytes);
  TINYLIMB_TRY(load(peer, bytes, sizeof bytes, scratch));
  return derive(secret, own, peer, ecdh::mode::cofactor, scratch);
}

int main() {
  scratch.on_progress(board::kick_watchdog);
  status outcome = status::ok;
  board::measure(0, [&] { outcome = exchange(); });
  if (outcome == status::ok) outcome = save_point(bytes, own.compressed_size, own);
  board::write(bytes, own.compressed_size);
  board::write(secret.data(), secret.size());
  return static_cast<int>(outcome);
}
