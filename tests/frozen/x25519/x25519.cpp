// Frozen with release 1.1: do not edit. X25519's calls, and its key as a file, a header and a bundle.
#include <tinylimb/bundle.hpp>
#include <tinylimb/host/key_files.hpp>
#include <tinylimb/host/x25519.hpp>
#include <tinylimb/self_test.hpp>
#include <tinylimb/x25519.hpp>

#include "../check.hpp"
#include "stored/gateway_private.hpp"
#include "stored/gateway_public.hpp"

namespace host = tl::host;
namespace x25519 = tl::x25519;
using bytes = std::vector<uint8_t>;

static std::string stored(const char* name) {
  uint8_t text[256];
  return {text, text + read_stored(name, text, sizeof text)};
}

static bytes bytes_of(const x25519::shared_secret& secret) {
  return {secret.data(), secret.data() + secret.size()};
}

int main() {
  gateway_private_workspace scratch;
  x25519::workspace<tl::compact> small;
  x25519::private_key own;
  x25519::public_key peer;
  x25519::shared_secret secret;
  bytes point(x25519::public_key::point_size), scalar(x25519::private_key::scalar_size), other;

  OK(x25519::generate_key(own, random_source()));
  OK(x25519::generate_key(own, random_source(), scratch));
  OK(x25519::save_point(point.data(), point.size(), own));
  OK(x25519::load(peer, point.data(), point.size()));
  OK(x25519::derive(secret, own, gateway_public, small));
  const bytes agreed = bytes_of(secret);
  OK(x25519::derive(secret, gateway_private, peer));
  CHECK(agreed.size() == 32 && bytes_of(secret) == agreed);

  alignas(8) uint8_t bundle[128];
  const uint32_t size = static_cast<uint32_t>(read_stored("gateway.bundle", bundle, sizeof bundle));
  tl::opened<gateway_public_type> opened;
  OK(tl::open_bundle(opened, tl::flash_at(reinterpret_cast<uintptr_t>(bundle)), size, scratch));
  OK(x25519::derive(secret, own, opened, scratch));
  CHECK(bytes_of(secret) == agreed);

  const host::x25519_key key = host::read_x25519_key_file(stored("gateway.key"));
  CHECK(key.is_private() && host::write_private_key(key) == stored("gateway.key"));
  CHECK(host::write_public_key(key.public_half(), host::key_encoding::pem) == stored("gateway.pub"));
  OK(x25519::save_scalar(scalar.data(), scalar.size(), gateway_private));
  CHECK(scalar == key.scalar());
  OK(x25519::load(own, scalar.data(), scalar.size()));
  OK(x25519::load(own, scalar.data(), scalar.size(), scratch));

  host::x25519_key held;
  OK(held.generate(random_source()));
  OK(held.load_private(scalar));
  CHECK(held.point() == key.point());
  OK(held.load_public(point));
  OK(host::x25519::derive(other, key, held));
  CHECK(other == agreed);
  OK(held.load_public(bytes(32)));
  CHECK(host::x25519::derive(other, key, held) == tl::status::invalid_point);
  OK(tl::self_test<gateway_public_type>(scratch));
}
