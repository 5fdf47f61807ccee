// A product with its default workspace, a generator that has yet to start, and an HMAC in static memory.
// Out: what the product sends, and a tag over that.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/hash.hpp>

#include "../../examples/seed_storage.hpp"
#include "frozen/stored/curve_public.hpp"
#include "frozen/stored/paillier_fast.hpp"
#include "frozen/stored/rsa_private.hpp"

namespace tl = tinylimb;

static seed_storage storage;
static tl::device_random<seed_storage> generator(storage);
static const int32_t readings[] = {25, 228};

namespace products {

template <class Preset>
struct paillier_with {
  tl::status work() {
    return tl::metering::encrypt(sent, paillier_fast, paillier_fast_layout, readings, {17, 1}, generator,
                                 scratch);
  }
  tl::paillier::workspace<1024, Preset> scratch;
  paillier_fast_message sent;
};
using paillier = paillier_with<tl::fast>;
using compactpaillier = paillier_with<tl::compact>;

struct elgamal {
  tl::status work() {
    return tl::metering::encrypt(sent, curve_public, curve_public_layout, readings, {17, 1}, generator,
                                 scratch);
  }
  curve_public_workspace scratch;
  curve_public_message sent;
};

struct ecdh {
  tl::status work() {
    TINYLIMB_TRY(tl::ecdh::generate_key(own, generator, scratch));
    return tl::ecdh::derive(sent, own, curve_public, scratch);
  }
  tl::ecdh::workspace<tl::p256> scratch;
  tl::ecdh::private_key<tl::p256> own;
  tl::ecdh::shared_secret<tl::p256> sent;
};

struct ecdsa {
  using curve = tl::legacy::secp160r1;
  tl::status work() {
    TINYLIMB_TRY(tl::ecdsa::generate_key(own, generator, scratch));
    return tl::ecdsa::sign(sent, own, readings, sizeof readings, scratch);
  }
  tl::ecdsa::workspace<curve> scratch;
  tl::ecdsa::private_key<curve> own;
  tl::ecdsa::signature<curve> sent;
};

struct rsa {
  tl::status work() {
    return tl::rsa::sign_pss(sent, rsa_private, readings, sizeof readings, generator, scratch);
  }
  rsa_private_workspace scratch;
  tl::rsa::signature<1024> sent;
};

}  // namespace products

static products::PRODUCT product;

#ifdef WITHOUT_HMAC
static void send_tag() {}
#else
static tl::hmac<> mac("shared", 6);

static TINYLIMB_NOINLINE void send_tag() {
  uint8_t tag[tl::hmac<>::tag_size];
  mac.update(product.sent.data(), product.sent.size());
  mac.finish(tag);
  board::write(tag, sizeof tag);
}
#endif

int main() {
  product.scratch.on_progress(board::kick_watchdog);
  const tl::status outcome = product.work();
  board::write(product.sent.data(), product.sent.size());
  send_tag();
  return static_cast<int>(outcome);
}
