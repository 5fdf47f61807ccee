// PKCS#8 and SubjectPublicKeyInfo, which wrap a key with its algorithm; and telling the structures apart.
#pragma once

#include <variant>

#include "ec.hpp"
#include "rsa.hpp"
#include "x25519.hpp"

namespace tinylimb::host {
using any_file_key = std::variant<rsa_key, ec_key>;
}  // namespace tinylimb::host

namespace tinylimb::detail::key_structures {

// Programs visit an any_file_key, so that cannot grow.
using file_key = std::variant<host::rsa_key, host::ec_key, host::x25519_key>;

inline constexpr uint8_t rsa_oid[] = {0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 1, 1, 1};
inline constexpr uint8_t ec_oid[] = {0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1};

[[noreturn]] inline void refuse_encrypted() {
  refuse_key("the key is encrypted; decrypt it with `openssl pkey -in KEY -out PLAIN`");
}

[[noreturn]] inline void refuse_certificate() {
  refuse_key(
      "this is a certificate or a request for one; take its key with `openssl x509 -in FILE -pubkey -noout` "
      "or `openssl req -in FILE -pubkey -noout`");
}

[[noreturn]] inline void refuse_algorithm(const std::string& name) {
  refuse_key("the key's algorithm is " + name + "; only RSA, EC and X25519 keys are supported");
}

// The curve of an EC key, or null for an RSA key.
inline const host::ec_curve* read_algorithm(der::reader from) {
  const der::reader oid = from.take(der::oid, "the algorithm");
  if (oid.equals(ec_oid)) return &sec1::read_curve(from);
  if (oid.equals(rsa_oid)) {
    if (from.next_is(der::null)) from.take_any();
    from.require_end("the algorithm");
    return nullptr;
  }
  const std::string number = sec1::dotted(oid);
  if (number == "1.2.840.113549.1.1.10") {
    refuse_key(
        "the key is of type RSA-PSS, whose restrictions would be lost here; make it a plain RSA key with "
        "`openssl rsa -in KEY -traditional -outform DER`, or a public one with `openssl rsa -pubin -in KEY "
        "-RSAPublicKey_out -outform DER`");
  }
  constexpr std::pair<const char*, const char*> others[] = {
      {"1.3.101.111", "X448"},      {"1.3.101.112", "Ed25519"},     {"1.3.101.113", "Ed448"},
      {"1.2.840.10040.4.1", "DSA"}, {"1.2.840.113549.1.3.1", "DH"}, {"1.2.840.10046.2.1", "DH"}};
  for (const auto& [known, name] : others) {
    if (number == known) refuse_algorithm(name);
  }
  refuse_algorithm(number);
}

inline file_key read_public_key_info(der::reader from) {
  const der::reader algorithm = from.take(der::sequence, "the algorithm");
  if (rfc8410::is_x25519(algorithm)) return rfc8410::read_public(from.take_last_bits("the public key"));
  const host::ec_curve* const curve = read_algorithm(algorithm);
  der::reader key = from.take_last_bits("the public key");
  if (curve != nullptr) return sec1::read_public(*curve, key);
  return pkcs1::read_public(key.take_last(der::sequence, "the public key"));
}

inline file_key read_pkcs8(der::reader from) {
  const unsigned version = from.take_version();
  if (version == 3)
    refuse_key("this is a PKCS#12 file; take its key with `openssl pkcs12 -in FILE -nocerts -noenc`");
  if (version > 1) der::damaged("its PKCS#8 version is unknown");
  const der::reader algorithm = from.take(der::sequence, "the algorithm");
  if (rfc8410::is_x25519(algorithm)) return rfc8410::read_private(from, version);
  const host::ec_curve* const curve = read_algorithm(algorithm);
  const der::reader key =
      from.take(der::octet_string, "the private key").take_last(der::sequence, "the private key");
  if (from.next_is(der::field_0)) from.take_any();        // attributes, such as a key from Windows has
  if (version == 1 && from.size() != 0) from.take_any();  // a copy of the public key
  from.require_end("the private key");
  if (curve != nullptr) return sec1::read_private(key, curve);
  return pkcs1::read_private(key);
}

// The first two elements tell the structures apart, so neither a label nor a file's name is trusted.
inline file_key read(der::reader file) {
  const der::reader whole = file.take_last(der::sequence, "the key's SEQUENCE");
  der::reader ahead = whole;
  const bool starts_with_number = ahead.next_is(der::integer);
  ahead.take_any();
  if (!starts_with_number) {
    if (ahead.next_is(der::octet_string)) refuse_encrypted();
    if (ahead.next_is(der::sequence)) refuse_certificate();
    return read_public_key_info(whole);
  }
  if (ahead.next_is(der::sequence)) return read_pkcs8(whole);
  if (ahead.next_is(der::octet_string)) return sec1::read_private(whole, nullptr);
  size_t count = 1;
  for (; ahead.size() != 0; ++count) ahead.take_any();
  if (count == 6) refuse_algorithm("DSA");
  return count == 2 ? pkcs1::read_public(whole) : pkcs1::read_private(whole);
}

inline der::bytes algorithm_of(const host::rsa_key&) {
  return der::element(der::sequence,
                      {der::element(der::oid, {der::copy_of(rsa_oid)}), der::element(der::null, {})});
}

inline der::bytes algorithm_of(const host::ec_key& key) {
  return der::element(der::sequence,
                      {der::element(der::oid, {der::copy_of(ec_oid)}), sec1::write_curve(key)});
}

inline der::bytes algorithm_of(const host::x25519_key&) {
  return der::element(der::sequence, {der::element(der::oid, {der::copy_of(rfc8410::x25519_oid)})});
}

template <class Key>
der::bytes write_public_key_info(const Key& key, const der::bytes& inner) {
  return der::element(der::sequence, {algorithm_of(key), der::bits(inner)});
}

template <class Key>
der::bytes write_pkcs8(const Key& key, const der::bytes& inner) {
  return der::element(der::sequence,
                      {der::number({}), algorithm_of(key), der::element(der::octet_string, {inner})});
}

}  // namespace tinylimb::detail::key_structures
