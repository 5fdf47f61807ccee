// Frozen with release 1.1: do not edit. ECDH on binary curves. OpenSSL made stored/shared.secret.
#include <tinylimb/host/ecdh.hpp>

#include "../check.hpp"
#include "stored/own.hpp"
#include "stored/peer.hpp"

namespace old = tl::legacy;

template <class... Curve>
size_t compressed_sizes() {
  return (tl::ecdh::public_key<Curve>::compressed_size + ...);
}

int main() {
  CHECK(compressed_sizes<old::sect113r1, old::sect113r2, old::sect131r1, old::sect131r2, old::sect163k1,
                         old::sect163r1, old::sect163r2, old::sect193r1, old::sect193r2, old::sect233k1,
                         old::sect233r1, old::sect239k1, old::sect283k1, old::sect283r1, old::sect409k1,
                         old::sect409r1, old::sect571k1, old::sect571r1>() == 605);
  uint8_t expected[36];
  CHECK(read_stored("shared.secret", expected, sizeof expected) == sizeof expected);

  static own_workspace scratch;
  tl::ecdh::shared_secret<old::sect283k1> secret;
  OK(tl::ecdh::derive(secret, own, peer, scratch));
  CHECK(secret.size() == 36 && memcmp(secret.data(), expected, 36) == 0);

  std::vector<uint8_t> scalar(own_type::scalar_size), point(peer_type::compressed_size), on_host;
  OK(tl::ecdh::save_scalar(scalar.data(), scalar.size(), own));
  OK(tl::ecdh::save_point(point.data(), point.size(), peer));
  const tl::host::ec_curve& curve = *tl::host::ec_curve::named("K-283");
  CHECK(curve.is_binary() && curve.id() == 76 && tl::host::ec_curve::all_binary().size() >= 18);
  tl::host::ec_key mine, theirs;
  OK(mine.load_private(curve, scalar));
  OK(theirs.load_public(curve, point));
  OK(tl::host::ecdh::derive(on_host, mine, theirs));
  CHECK(on_host == std::vector<uint8_t>(expected, expected + 36));
}
