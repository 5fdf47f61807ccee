// Reading key files, and the commands that write keys and seeds.
#include "key.hpp"

#include <tinylimb/host/random.hpp>
#include <tinylimb/random.hpp>

#include "limits.hpp"
#include "output.hpp"
#include "recognize.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

unsigned modulus_bits(const options& given, unsigned least, unsigned most) {
  const unsigned bits = given.bits.value_or(2048);
  if (bits < least || bits > most) {
    throw usage_error("--bits must be within the limits of " + std::to_string(least) + " to " +
                      std::to_string(most));
  }
  if (bits < 2048 && !given.allow_weak)
    throw usage_error("a key under 2048 bits is weak, and needs --allow-weak");
  return bits;
}

key_pointer make_key(const options& given) {
  const bool on_curve = given.scheme == "elgamal" || given.scheme == "ec";
  if (given.fast && given.scheme != "paillier") throw usage_error("--fast is for Paillier keys");
  if (given.bits && on_curve) throw usage_error("--bits is for Paillier and RSA keys; give --curve");
  if (given.curve && !on_curve) throw usage_error("--curve is for elgamal and ec keys; give --bits");
  if (on_curve) return make_ec_key(given.curve.value_or("P-256"), given.allow_weak);
  if (given.scheme == "rsa")
    return make_rsa_key(modulus_bits(given, limits::least_rsa_bits, limits::rsa_bits));
  return make_paillier_key(modulus_bits(given, limits::least_paillier_bits, limits::paillier_bits),
                           given.fast);
}

}  // namespace

key_pointer parse_key(input& in) {
  const std::string_view bytes = in.whole(limits::key_file_bytes, "a key");
  const file_kind kind = recognize(in);

  if (kind == file_kind::messages) throw refusal("holds messages, where a key is expected");
  if (kind != file_kind::json) return parse_openssl_key(bytes);
  return parse_paillier_key(json::parse(read_text(in, limits::key_file_bytes, "a key")));
}

key_file::key_file(const std::string& path) {
  input in = input::open(path);
  name_ = in.name();
  key_ = within(in, [&] { return parse_key(in); });
}

void key_file::require_private() const {
  if (!key_->is_private()) throw refusal(name_ + ": a public key, where the private key is needed");
}

detail::cipher_pointer key_file::cipher() const {
  detail::cipher_pointer found = key_->cipher();
  if (!found) throw refusal(name_ + ": an RSA key cannot add readings; use a Paillier or elgamal key");
  return found;
}

void run_keygen(const options& given) {
  output out(given.output, output::secret);
  out.commit(make_key(given)->private_text());
}

void run_pubkey(const options& given) {
  const std::string text = key_file(given.key)->public_text();
  output(given.output).commit(text);
}

void run_seed(const options& given) {
  output out(given.output, output::secret);
  out.expect_binary();
  std::vector<uint8_t> record(seed_record_size);
  host::system_random random;
  if (make_seed_record(record.data(), random) != status::ok)
    throw_system_error("the system's randomness", "read");
  out.commit(text_of(record));
}

}  // namespace tinylimb::cli
