// Curve keys, ECDH and ECDSA on secrets: private keys and nonces.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>

#include "curve.hpp"

enum class op : uint8_t { load_public, load_private, generate_key, derive, sign };

namespace {

using preset = tl::PROBE_PRESET;

tl::shared_workspace<tl::ecdh::workspace<curve, preset>, tl::ecdsa::workspace<curve, preset>> scratch;
tl::ec::private_key<curve> own;
tl::ec::public_key<curve> peer;
tl::ecdh::shared_secret<curve> shared;
tl::ecdsa::signature<curve> signature;
uint8_t bytes[peer.compressed_size];

tl::status perform(op operation) {
  if (operation == op::load_public) return load(peer, bytes, sizeof bytes, scratch);
  if (operation == op::load_private) return load(own, bytes, own.scalar_size, scratch);
  if (operation == op::generate_key) return generate_key(own, probe::rng, scratch);
  if (operation == op::derive) return derive(shared, own, peer, scratch);
  return sign(signature, own, bytes, 4, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  const uint32_t size = get_number();
  operation == op::load_private ? read_secret(bytes, size) : board::read(bytes, size);

  call(scratch, [=] { return perform(operation); });
  if (operation == op::load_public) return result(nullptr, 0);
  if (operation <= op::generate_key) {
    return result(bytes, save_point(bytes, sizeof bytes, own) == tl::status::ok ? sizeof bytes : 0);
  }
  operation == op::derive ? result(shared) : result(signature);
}
