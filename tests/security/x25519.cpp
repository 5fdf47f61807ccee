// X25519 on secrets: private keys and shared secrets.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/x25519.hpp>

enum class op : uint8_t { load_public, load_private, generate_key, derive };

namespace {

tl::x25519::workspace<tl::PROBE_PRESET> scratch;
tl::x25519::private_key own;
tl::x25519::public_key peer;
tl::x25519::shared_secret shared;
uint8_t bytes[32];

tl::status perform(op operation) {
  if (operation == op::load_public) return load(peer, bytes, sizeof bytes);
  if (operation == op::load_private) return load(own, bytes, sizeof bytes, scratch);
  if (operation == op::generate_key) return generate_key(own, probe::rng, scratch);
  return derive(shared, own, peer, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  if (operation == op::load_public) board::read(bytes, sizeof bytes);
  if (operation == op::load_private) read_secret(bytes, sizeof bytes);

  call(scratch, [=] { return perform(operation); });
  if (operation == op::load_public) return result(nullptr, 0);
  if (operation == op::derive) return result(shared);
  result(bytes, save_point(bytes, sizeof bytes, own) == tl::status::ok ? sizeof bytes : 0);
}
