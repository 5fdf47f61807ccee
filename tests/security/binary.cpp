// ECDH on the binary curves, on private keys. PROBE_BITS names the field.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/ecdh.hpp>

enum class op : uint8_t { load_public, load_private, generate_key, derive };

namespace {

#if PROBE_BITS == 113
using curve = tl::legacy::sect113r1;
#elif PROBE_BITS == 163
using curve = tl::legacy::sect163k1;
#else
using curve = tl::legacy::sect283k1;
#endif

tl::ecdh::workspace<curve, tl::PROBE_PRESET> scratch;
tl::ec::private_key<curve> own;
tl::ec::public_key<curve> peer;
tl::ecdh::shared_secret<curve> shared;
uint8_t bytes[peer.compressed_size];

tl::status perform(op operation) {
  if (operation == op::load_public) return load(peer, bytes, sizeof bytes, scratch);
  if (operation == op::load_private) return load(own, bytes, own.scalar_size, scratch);
  if (operation == op::generate_key) return generate_key(own, probe::rng, scratch);
  return derive(shared, own, peer, tl::ecdh::mode::cofactor, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  const uint32_t size = get_number();
  operation == op::load_private ? read_secret(bytes, size) : board::read(bytes, size);

  call(scratch, [=] { return perform(operation); });
  if (operation == op::load_public) return result(nullptr, 0);
  if (operation == op::derive) return result(shared);
  result(bytes, save_point(bytes, sizeof bytes, own) == tl::status::ok ? sizeof bytes : 0);
}
