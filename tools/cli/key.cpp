// Reading key files, and the commands that write keys, headers and seeds.
#include "key.hpp"

#include "layout_file.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

void require_randomness(status outcome) {
  if (outcome != status::ok) throw_system_error("the system's randomness", "read");
}

template <class Key, class... Shape>
host::any_key generated(const Shape&... shape) {
  Key key;
  host::system_random random;
  require_randomness(key.generate(shape..., random));
  return key;
}

unsigned modulus_bits(const options& given, unsigned least, unsigned most) {
  const unsigned bits = given.bits.value_or(2048);
  if (bits >= least && bits <= most) return bits;
  throw usage_error("--bits must be within the limits of " + std::to_string(least) + " to " +
                    std::to_string(most));
}

const host::ec_curve& curve_named(const std::string& name) {
  if (const host::ec_curve* found = host::ec_curve::named(name)) return *found;
  std::string names;
  for (const host::ec_curve& known : host::ec_curve::all()) names += " " + std::string(known.name);
  for (const host::ec_curve& known : host::ec_curve::all_binary()) names += " " + std::string(known.name);
  throw usage_error("--curve: " + cite(name) + " is not one of P-224 P-256 P-384 P-521" + names);
}

host::any_key subgroup_key(const options& given) {
  if (given.scheme != "paillier") throw usage_error("--subgroup is for Paillier keys");
  if (given.fields) throw usage_error("--fields is for elgamal keys");
  if (given.fast) throw usage_error("--subgroup and --fast are two kinds of key; give one");
  host::paillier_key key;
  host::system_random random;
  const status outcome = key.generate_subgroup(given.bits.value_or(2048), random);
  if (outcome == status::invalid_argument) throw usage_error("--subgroup takes --bits 2048 or 3072");
  require_randomness(outcome);
  return key;
}

host::any_key make_key(const options& given) {
  const bool on_curve = given.scheme == "elgamal" || given.scheme == "ec";
  if (given.fast && given.scheme != "paillier") throw usage_error("--fast is for Paillier keys");
  if (given.scheme == "x25519" && (given.bits || given.curve))
    throw usage_error("an x25519 key has one size, so it takes neither --bits nor --curve");
  if (given.bits && on_curve) throw usage_error("--bits is for Paillier and RSA keys; give --curve");
  if (given.curve && !on_curve) throw usage_error("--curve is for elgamal and ec keys; give --bits");
  if (given.subgroup) return subgroup_key(given);
  if (given.scheme == "elgamal" && given.curve && curve_named(*given.curve).is_binary())
    throw usage_error("--curve: a binary curve is for ECDH only; use `keygen ec`, or a prime curve");
  if (given.fields) {
    if (given.scheme != "elgamal") throw usage_error("--fields is for elgamal keys");
    const host::ec_curve& curve = curve_named(given.curve.value_or("P-256"));
    if (!host::elgamal_multi_key::serves(curve))
      throw usage_error("--fields cannot take " + std::string(curve.name) + ", which has a cofactor");
    return generated<host::elgamal_multi_key>(curve, *given.fields);
  }
  if (on_curve) return generated<host::ec_key>(curve_named(given.curve.value_or("P-256")));
  if (given.scheme == "x25519") return generated<host::x25519_key>();
  if (given.scheme == "rsa") {
    return generated<host::rsa_key>(modulus_bits(given, limits::least_rsa_bits, limits::rsa_bits),
                                    rsa::default_exponent);
  }
  return generated<host::paillier_key>(
      modulus_bits(given, host::min_paillier_file_bits, host::max_paillier_file_bits), given.fast);
}

}  // namespace

key_file::key_file(input in)
    : name_(in.name()),
      key_(within(in, [&] { return host::read_key(in.peek(host::max_key_file_size + 1)); })) {}

void key_file::require_private() const {
  if (!key_.is_private()) throw refusal(name_ + ": a public key, where the private key is needed");
}

void key_file::warn_if_weak() const {
  if (key_.is_weak()) warn(name_ + ": the key is weak (" + key_.description() + "); use it only for trials");
}

const host::any_key& key_file::for_sums() const {
  if (key_.id()) return key_;
  if (key_.as<host::ec_key>() != nullptr)
    throw refusal(name_ + ": a key on a binary curve is for ECDH only, and cannot add readings");
  const char* const kind = key_.as<host::x25519_key>() != nullptr ? ": an X25519" : ": an RSA";
  throw refusal(name_ + kind + " key cannot add readings; use a Paillier or elgamal key");
}

const host::paillier_key& key_file::for_phe() const {
  if (const auto* found = key_.as<host::paillier_key>()) return *found;
  throw refusal(name_ + ": python-paillier's ciphertexts need a Paillier key");
}

std::string describe(input& in) { return host::describe_file(in.peek(host::max_json_file_size + 1)); }

void run_keygen(const options& given) {
  output out(given.output, output::secret);
  const host::any_key key = make_key(given);
  if (key.is_weak() && !given.allow_weak)
    throw usage_error("a key under 2048 bits, or on a curve under 224, is weak, and needs --allow-weak");
  out.commit(host::write_private_key(key));
}

void run_pubkey(const options& given) {
  const std::string text = host::write_public_key(*key_file(given.key));
  output(given.output).commit(text);
}

void run_header(const options& given) {
  const bool is_bundle = given.format == "binary";
  if (!is_bundle && given.name.empty()) throw usage_error("--name is required");
  auto wanted = blaming("--name", status::invalid_text, [&] {
    return given.name.empty() ? host::header_options() : host::header_options(given.name);
  });
  const key_file key(given.key);
  if (given.with_private) key.require_private();
  output out(given.output, given.with_private ? output::secret : output::open);
  if (is_bundle) out.expect_binary();
  if (!given.layout.empty()) wanted.layout = read_codec(given.layout, key.for_sums()).layout();
  wanted.table_bytes = given.table_bytes.value_or(wanted.table_bytes);
  wanted.with_private = given.with_private;
  wanted.has_cache = given.has_cache;
  const auto write = [&] {
    out.write(is_bundle ? host::write_bundle(*key, wanted) : host::write_header(*key, wanted));
  };
  located([&] { return key.name(); }, [&] { blaming("--table-bytes", status::invalid_length, write); });
  key.warn_if_weak();
  out.commit();
}

void run_seed(const options& given) {
  output out(given.output, output::secret);
  out.expect_binary();
  std::vector<uint8_t> record(seed_record_size);
  host::system_random random;
  require_randomness(make_seed_record(record.data(), random));
  out.commit(text_of(record));
}

}  // namespace tinylimb::cli
