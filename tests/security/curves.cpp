// The curve schemes' operations on secrets: private keys, nonces and readings.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/elgamal.hpp>

enum class op : uint8_t {
  load_public,
  load_ciphertext,
  prepare,
  load_private,
  generate_key,
  derive,
  sign,
  decrypt,
  encrypt,
  encrypt_prepared,
  add_plain,
  multiply_plain,
  rerandomize
};

namespace {

namespace elgamal = tl::elgamal;
using preset = tl::PROBE_PRESET;
#if PROBE_BITS == 160
using curve = tl::legacy::secp160r1;
#elif PROBE_BITS == 192
using curve = tl::legacy::secp192r1;
#elif PROBE_BITS == 256
using curve = tl::p256;
#elif PROBE_BITS == 384
using curve = tl::p384;
#else
using curve = tl::p521;
#endif

tl::shared_workspace<tl::ecdh::workspace<curve, preset>, tl::ecdsa::workspace<curve, preset>,
                     elgamal::workspace<curve, preset>>
    scratch;
tl::ec::private_key<curve> own;
tl::ec::public_key<curve> peer;
tl::ecdh::shared_secret<curve> shared;
tl::ecdsa::signature<curve> signature;
elgamal::blinder<curve> blinder;
elgamal::ciphertext<curve> in, out;
uint8_t bytes[in.size()];
int16_t value;

tl::status perform(op operation) {
  if (operation == op::load_public) return load(peer, bytes, peer.compressed_size, scratch);
  if (operation == op::load_ciphertext) {
    return value != 0 ? load(in, own, bytes, sizeof bytes, scratch)
                      : load(in, peer, bytes, sizeof bytes, scratch);
  }
  if (operation == op::prepare) return prepare(blinder, peer, probe::rng, scratch);
  if (operation == op::load_private) return load(own, bytes, own.scalar_size, scratch);
  if (operation == op::generate_key) return generate_key(own, probe::rng, scratch);
  if (operation == op::derive) return derive(shared, own, peer, scratch);
  if (operation == op::sign) return sign(signature, own, bytes, 4, scratch);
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
  if (operation <= op::generate_key) {
    return result(bytes,
                  save_point(bytes, own.compressed_size, own) == tl::status::ok ? own.compressed_size : 0);
  }
  if (operation == op::derive) return result(shared);
  if (operation == op::sign) return result(signature);
  operation == op::decrypt ? result_number(value) : result(out);
}
