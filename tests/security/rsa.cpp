// RSA's operations on secrets: the private key, plaintexts, and what is wrong with a padding.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/rsa.hpp>

enum class op : uint8_t { load_public, load_private, encrypt, decrypt, sign_pkcs1, sign_pss_blinded };

namespace {

namespace rsa = tl::rsa;
constexpr size_t bits = PROBE_BITS, width = bits / 8;

rsa::workspace<bits, tl::PROBE_PRESET> scratch;
rsa::private_key<bits> own;
rsa::public_key<bits> peer;
rsa::ciphertext<bits> ciphertext;
rsa::plaintext<bits> plaintext;
rsa::signature<bits> signature;
uint8_t bytes[width];
size_t size;

tl::status perform(op operation) {
  if (operation == op::load_public) return load(peer, bytes, size, rsa::default_exponent, scratch);
  if (operation == op::load_private) {
    return load(own, bytes, size / 2, bytes + size / 2, size / 2, rsa::default_exponent, scratch);
  }
  if (operation == op::encrypt) return encrypt(ciphertext, peer, bytes, size, probe::rng, scratch);
  if (operation == op::decrypt) return decrypt(plaintext, own, bytes, size, scratch);
  if (operation == op::sign_pkcs1) return sign_pkcs1(signature, own, bytes, size, scratch);
  return sign_pss(signature, blinded(own, probe::rng), bytes, size, probe::rng, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  size = get_number();
  operation == op::load_public || operation == op::decrypt ? board::read(bytes, size)
                                                           : read_secret(bytes, size);

  call(scratch, [=] { return perform(operation); });
  if (operation <= op::load_private) return result(nullptr, 0);
  if (operation == op::encrypt) return result(ciphertext);
  operation == op::decrypt ? result(plaintext) : result(signature);
}
