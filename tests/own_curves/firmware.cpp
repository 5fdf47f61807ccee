// A user's curves on a chip, for test_chips.py. It reads a scalar and a raw point, and writes its own raw
// point, the shared secret and a low-s signature. Then a curve with a wrong order must be refused.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>

#include "parameters.hpp"

namespace tl = tinylimb;
using tl::status;
using curve = tl::prime_curve<twisted_160>;

static tl::shared_workspace<tl::ecdh::workspace<curve>, tl::ecdsa::workspace<curve>> scratch;
static tl::ec::private_key<curve> own;
static tl::ec::private_key<tl::prime_curve<other_prime_n>> unsound;
static tl::ec::public_key<curve> peer;
static tl::ecdh::shared_secret<curve> secret;
static tl::ecdsa::signature<curve> signature;
static uint8_t scalar[own.scalar_size], raw[own.raw_size];

static status serve() {
  board::read(scalar, sizeof scalar);
  board::read(raw, sizeof raw);
  TINYLIMB_TRY(load(own, scalar, sizeof scalar, scratch));
  TINYLIMB_TRY(load_raw_point(peer, raw, sizeof raw, scratch));
  TINYLIMB_TRY(save_raw_point(raw, sizeof raw, own));
  TINYLIMB_TRY(derive(secret, own, peer, scratch));
  TINYLIMB_TRY(sign(signature, own, "on", 2, scratch));
  TINYLIMB_TRY(make_low_s(signature));
  board::write(raw, sizeof raw);
  board::write(secret.data(), secret.size());
  board::write(signature.data(), signature.size());
  return status::ok;
}

int main() {
  static status checked, served, refused;
  scratch.on_progress(board::kick_watchdog);
  board::measure(0, [] { checked = tl::ec::check_curve<curve>(scratch); });
  board::measure(1, [] { served = serve(); });
  board::measure(2, [] { refused = load(unsound, scalar, sizeof scalar, scratch); });
  return checked == status::ok && served == status::ok && refused == status::invalid_curve ? 0 : 1;
}
