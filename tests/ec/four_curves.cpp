// ECDH on P-192 and, unless ONE_CURVE, on three more curves, which between them have both kinds of field.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>

namespace tl = tinylimb;
using tl::status;

static tl::ecdh::workspace<tl::prime239v1> scratch;

// Writes the x of 3·3·G.
template <class Curve>
__attribute__((noinline)) static bool agree() {
  const uint8_t three = 3;
  uint8_t point[tl::ecdh::public_key<Curve>::compressed_size];
  tl::ecdh::private_key<Curve> own;
  tl::ecdh::public_key<Curve> peer;
  tl::ecdh::shared_secret<Curve> secret;
  const bool ok = tl::ecdh::load(own, &three, 1, scratch) == status::ok &&
                  tl::ecdh::save_point(point, sizeof point, own) == status::ok &&
                  tl::ecdh::load(peer, point, sizeof point, scratch) == status::ok &&
                  tl::ecdh::derive(secret, own, peer, scratch) == status::ok;
  board::write(secret.data(), secret.size());
  return ok;
}

int main() {
  bool ok = agree<tl::legacy::p192>();
#ifndef ONE_CURVE
  ok = ok && agree<tl::prime239v1>() && agree<tl::legacy::secp160k1>() && agree<tl::legacy::secp128r1>();
#endif
  return ok ? 0 : 1;
}
