// A user's preset in the schemes' workspaces gives the very bytes that `fast` does.
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/paillier.hpp>
#include <tinylimb/rsa.hpp>
#include "support.hpp"

namespace tl = tinylimb;
namespace policy = tl::policy;

namespace {

struct transcript {
  test::bytes written;
  size_t failures = 0;

  void call(tl::status outcome) { failures += outcome != tl::status::ok; }

  template <class Output>
  void note(const Output& out) {
    written.insert(written.end(), out.data(), out.data() + out.size());
  }
};

template <class Preset>
transcript use_each_scheme() {
  test::seeded_random random;
  transcript log;

  tl::paillier::full_workspace<576, Preset> paillier_room;
  tl::paillier::private_key<576> paillier_key;
  tl::paillier::ciphertext<576> sealed;
  int opened = 0;
  log.call(generate_key(paillier_key, random, paillier_room));
  log.call(encrypt(sealed, paillier_key, -21, random, paillier_room));
  log.call(add(sealed, paillier_key, sealed, sealed, paillier_room));
  log.call(decrypt(opened, paillier_key, sealed, paillier_room));
  log.failures += opened != -42;
  log.note(sealed);

  tl::rsa::workspace<768, Preset> rsa_room;
  tl::rsa::private_key<768> rsa_key;
  tl::rsa::signature<768> rsa_signature;
  log.call(generate_key(rsa_key, random, rsa_room));
  log.call(sign_pkcs1(rsa_signature, rsa_key, "text", 4, rsa_room));
  log.note(rsa_signature);

  tl::ecdsa::workspace<tl::secp256k1, Preset> curve_room;
  tl::ecdsa::private_key<tl::secp256k1> curve_key;
  tl::ecdsa::signature<tl::secp256k1> curve_signature;
  log.call(generate_key(curve_key, random, curve_room));
  log.call(sign(curve_signature, curve_key, "text", 4, curve_room));
  log.note(curve_signature);
  return log;
}

}  // namespace

TEST_CASE("a preset changes no result of a scheme") {
  using split = policy::karatsuba<policy::hybrid<128>, 192, policy::additive>;
  const transcript usual = use_each_scheme<tl::fast>();
  CHECK(usual.failures == 0);
  // With no budget a workspace has only what is needed, so an overrun would trap.
  for (const transcript& chosen : {use_each_scheme<tl::preset<split, policy::whole_products, 0>>(),
                                   use_each_scheme<tl::preset<policy::operand_caching<128>>>()}) {
    CHECK(chosen.failures == 0);
    CHECK(chosen.written == usual.written);
  }
}
