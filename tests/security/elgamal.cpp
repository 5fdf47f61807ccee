// EC-ElGamal's operations on secrets: readings, factors, randomness and the private key.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/elgamal.hpp>

#include "curve.hpp"

enum class op : uint8_t {
  load_public,
  load_private,
  load_ciphertext,
  prepare,
  decrypt,
  encrypt,
  encrypt_prepared,
  add_plain,
  multiply_plain,
  rerandomize
};

namespace {

namespace elgamal = tl::elgamal;

elgamal::workspace<curve, tl::PROBE_PRESET> scratch;
elgamal::private_key<curve> own;
elgamal::public_key<curve> peer;
elgamal::blinder<curve> blinder;
elgamal::ciphertext<curve> in, out;
uint8_t bytes[in.size()];
int16_t value;

tl::status perform(op operation) {
  if (operation == op::load_public) return load(peer, bytes, peer.compressed_size, scratch);
  if (operation == op::load_private) return load(own, bytes, own.scalar_size, scratch);
  if (operation == op::load_ciphertext) {
    return value != 0 ? load(in, own, bytes, sizeof bytes, scratch)
                      : load(in, peer, bytes, sizeof bytes, scratch);
  }
  if (operation == op::prepare) return prepare(blinder, peer, probe::rng, scratch);
  if (operation == op::decrypt) return decrypt(value, own, in, 0, 8, scratch);
  if (operation == op::encrypt) return encrypt(out, peer, value, probe::rng, scratch);
  if (operation == op::encrypt_prepared) return encrypt(out, peer, value, blinder, scratch);
  if (operation == op::add_plain) return add_plain(out, peer, in, value, scratch);
  if (operation == op::multiply_plain) return multiply_plain(out, peer, in, value, scratch);
  return rerandomize(out, peer, in, probe::rng, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  const uint32_t size = get_number();
  operation == op::load_private ? read_secret(bytes, size) : board::read(bytes, size);
  value = static_cast<int16_t>(operation == op::load_ciphertext ? int32_t(get_number()) : secret_number());

  call(scratch, [=] { return perform(operation); });
  if (operation <= op::prepare) return result(nullptr, 0);
  operation == op::decrypt ? result_number(value) : result(out);
}
