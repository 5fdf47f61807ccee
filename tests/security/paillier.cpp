// Paillier's operations on secrets: readings, factors, randomness and the private key.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/paillier.hpp>

enum class op : uint8_t {
  load_public,
  load_private,
  load_ciphertext,
  encrypt,
  prepare,
  encrypt_prepared,
  add_plain,
  multiply_plain,
  rerandomize,
  decrypt
};

namespace {

namespace paillier = tl::paillier;
constexpr size_t bits = PROBE_BITS, width = bits / 8;

paillier::full_workspace<bits, tl::PROBE_PRESET> scratch;
paillier::private_key<bits> secret_key;
paillier::public_key<bits> key;
paillier::blinder<bits> blinder;
paillier::ciphertext<bits> in, out;
uint8_t bytes[2 * width];
int32_t value;

tl::status perform(op operation) {
  if (operation == op::load_public) return load(key, bytes, width, scratch);
  if (operation == op::load_private)
    return load(secret_key, bytes, width / 2, bytes + width / 2, width / 2, scratch);
  if (operation == op::load_ciphertext) {
    return value != 0 ? load(in, secret_key, bytes, sizeof bytes, scratch)
                      : load(in, key, bytes, sizeof bytes, scratch);
  }
  if (operation == op::encrypt) return encrypt(out, key, value, probe::rng, scratch);
  if (operation == op::prepare) return prepare(blinder, key, probe::rng, scratch);
  if (operation == op::encrypt_prepared) return encrypt(out, key, value, blinder, scratch);
  if (operation == op::add_plain) return add_plain(out, key, in, value, scratch);
  if (operation == op::multiply_plain) return multiply_plain(out, key, in, value, scratch);
  if (operation == op::rerandomize) return rerandomize(out, key, in, probe::rng, scratch);
  return decrypt(value, secret_key, in, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  if (operation == op::load_public) board::read(bytes, width);
  if (operation == op::load_private) read_secret(bytes, width);
  if (operation == op::load_ciphertext) board::read(bytes, sizeof bytes);
  value = operation == op::load_ciphertext ? board::get() : secret_number();

  call(scratch, [=] { return perform(operation); });
  if (operation == op::decrypt) return result_number(value);
  result(out.data(), operation < op::encrypt || operation == op::prepare ? 0 : out.size());
}
