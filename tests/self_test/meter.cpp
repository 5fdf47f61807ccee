// Runs self_test in an image that also links a product's own calls, which only an input byte would start.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/hazmat/rsa.hpp>
#include <tinylimb/policies.hpp>
#include <tinylimb/random.hpp>
#include <tinylimb/self_test.hpp>
#include <tinylimb/x25519.hpp>

#include "frozen/stored/curve_public.hpp"
#include "frozen/stored/paillier_fast.hpp"
#include "frozen/stored/rsa_private.hpp"

namespace tl = tinylimb;

namespace products {

tl::ctr_drbg generator;
const int32_t readings[] = {25, 228};

struct paillier {
  using key = paillier_fast_type;
  using workspace = paillier_fast_workspace;
  static tl::status work(workspace& scratch) {
    static paillier_fast_message message;
    TINYLIMB_TRY(
        tl::metering::encrypt(message, paillier_fast, paillier_fast_layout, readings, 1, generator, scratch));
    return tl::metering::add(message, paillier_fast, message, scratch);
  }
};

struct rsa {
  using key = rsa_private_type;
  using workspace = rsa_private_workspace;
  static tl::status work(workspace& scratch) {
    static tl::rsa::signature<1024> made;
    return tl::rsa::sign_pss(made, rsa_private, readings, sizeof readings, generator, scratch);
  }
};

// Longer keys have kernels of their own, and so have the policies that name a method.
template <size_t Bits, class Preset>
struct bare_rsa {
  using key = tl::rsa::private_key<Bits>;
  using workspace = tl::rsa::workspace<Bits, Preset>;
  static tl::status work(workspace& scratch) {
    static uint8_t number[Bits / 8];
    static const key blank;
    return tl::hazmat::rsa_private(number, blank, number, sizeof number, scratch);
  }
};
using caching = bare_rsa<512, tl::preset<tl::policy::operand_caching<>>>;
using hybrid = bare_rsa<512, tl::preset<tl::policy::hybrid<>>>;
using rsa2048 = bare_rsa<2048, tl::fast>;

struct elgamal {
  using key = curve_public_type;
  using workspace = curve_public_workspace;
  static tl::status work(workspace& scratch) {
    static curve_public_message message;
    return tl::metering::encrypt(message, curve_public, curve_public_layout, readings, 1, generator, scratch);
  }
};

struct ecdsa {
  using curve = tl::legacy::secp160r1;
  using key = tl::ecdsa::private_key<curve>;
  using workspace = tl::ecdsa::workspace<curve>;
  static tl::status work(workspace& scratch) {
    key own;
    tl::ecdsa::signature<curve> made;
    TINYLIMB_TRY(tl::ecdsa::generate_key(own, generator, scratch));
    return tl::ecdsa::sign(made, own, readings, sizeof readings, scratch);
  }
};

struct ecdh {
  using key = tl::ecdh::private_key<tl::p256>;
  using workspace = tl::ecdh::workspace<tl::p256, tl::compact>;
  static tl::status work(workspace& scratch) {
    static key own;
    static tl::ecdh::shared_secret<tl::p256> secret;
    return tl::ecdh::derive(secret, own, own, scratch);
  }
};

struct x25519 {
  using key = tl::x25519::private_key;
  using workspace = tl::x25519::workspace<>;
  static tl::status work(workspace& scratch) {
    static key own;
    static tl::x25519::shared_secret secret;
    TINYLIMB_TRY(tl::x25519::generate_key(own, generator, scratch));
    return tl::x25519::derive(secret, own, own, scratch);
  }
};

struct binary {
  using curve = tl::legacy::sect113r1;
  using key = tl::ecdh::private_key<curve>;
  using workspace = tl::ecdh::workspace<curve>;
  static tl::status work(workspace& scratch) {
    static key own;
    static tl::ecdh::shared_secret<curve> secret;
    return tl::ecdh::derive(secret, own, own, tl::ecdh::mode::cofactor, scratch);
  }
};

}  // namespace products

using product = products::PRODUCT;
static product::workspace scratch;

int main() {
  if (board::has_input()) return static_cast<int>(product::work(scratch));
  scratch.on_progress(board::kick_watchdog);
  tl::status outcome = tl::status::ok;
  board::measure(0, [&] { outcome = tl::self_test<product::key>(scratch); });
  board::put(static_cast<uint8_t>(outcome));
  return 0;
}
