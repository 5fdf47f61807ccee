// RSA, EC and X25519 keys as OpenSSL writes them, to and from memory. See docs/api/files.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/host/keys/pem.hpp"
#include "../detail/host/keys/structures.hpp"

namespace tinylimb::host {

constexpr size_t max_key_file_size = size_t{1} << 20;
constexpr size_t max_key_blocks = 4;

enum class key_encoding : uint8_t { pem, der };

enum class key_structure : uint8_t {
  standard,     // PKCS#8, or SubjectPublicKeyInfo
  traditional,  // PKCS#1 or SEC 1; an EC public key and X25519 keys have only the standard one
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

inline std::string spell_key(std::string_view label, const der::bytes& data, host::key_encoding encoding) {
  return encoding == host::key_encoding::pem ? pem::encode(label, data)
                                             : std::string(data.begin(), data.end());
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

// The public half of any key. Points are uncompressed.
inline std::string write_public_key(const rsa_key& key, key_encoding encoding = key_encoding::pem,
                                    key_structure structure = key_structure::standard) {
  if (key.bits() == 0) detail::refuse_key("the key is empty");
  const auto inner = detail::pkcs1::write_public(key);
  if (structure == key_structure::traditional) return detail::spell_key("RSA PUBLIC KEY", inner, encoding);
  return detail::spell_key("PUBLIC KEY", detail::key_structures::write_public_key_info(key, inner), encoding);
}

inline std::string write_public_key(const ec_key& key, key_encoding encoding = key_encoding::pem,
                                    key_structure = key_structure::standard) {
  if (key.curve() == nullptr) detail::refuse_key("the key is empty");
  return detail::spell_key(
      "PUBLIC KEY", detail::key_structures::write_public_key_info(key, detail::der::copy_of(key.point())),
      encoding);
}

inline std::string write_public_key(const x25519_key& key, key_encoding encoding = key_encoding::pem,
                                    key_structure = key_structure::standard) {
  const auto point = detail::der::copy_of(key.point());
  if (point.empty()) detail::refuse_key("the key is empty");
  return detail::spell_key("PUBLIC KEY", detail::key_structures::write_public_key_info(key, point), encoding);
}

// Not encrypted. The caller wipes the result.
inline std::string write_private_key(const rsa_key& key, key_encoding encoding = key_encoding::pem,
                                     key_structure structure = key_structure::standard) {
  if (!key.is_private()) detail::refuse_key("this is not a private key");
  const auto inner = detail::pkcs1::write_private(key);
  if (structure == key_structure::traditional) return detail::spell_key("RSA PRIVATE KEY", inner, encoding);
  return detail::spell_key("PRIVATE KEY", detail::key_structures::write_pkcs8(key, inner), encoding);
}

inline std::string write_private_key(const ec_key& key, key_encoding encoding = key_encoding::pem,
                                     key_structure structure = key_structure::standard) {
  if (!key.is_private()) detail::refuse_key("this is not a private key");
  const auto inner = detail::sec1::write_private(key, structure == key_structure::traditional);
  if (structure == key_structure::traditional) return detail::spell_key("EC PRIVATE KEY", inner, encoding);
  return detail::spell_key("PRIVATE KEY", detail::key_structures::write_pkcs8(key, inner), encoding);
}

inline std::string write_private_key(const x25519_key& key, key_encoding encoding = key_encoding::pem,
                                     key_structure = key_structure::standard) {
  if (!key.is_private()) detail::refuse_key("this is not a private key");
  const auto inner = detail::rfc8410::write_private(key);
  return detail::spell_key("PRIVATE KEY", detail::key_structures::write_pkcs8(key, inner), encoding);
}

inline std::string write_public_key(const any_file_key& key, key_encoding encoding = key_encoding::pem,
                                    key_structure structure = key_structure::standard) {
  return std::visit([&](const auto& held) { return write_public_key(held, encoding, structure); }, key);
}

inline std::string write_private_key(const any_file_key& key, key_encoding encoding = key_encoding::pem,
                                     key_structure structure = key_structure::standard) {
  return std::visit([&](const auto& held) { return write_private_key(held, encoding, structure); }, key);
}

}  // namespace tinylimb::host

namespace tinylimb::detail {

inline constexpr const char* ssh_refusal =
    "this is an OpenSSH key; convert a private one with `ssh-keygen -p -m PKCS8 -f KEY`, a public one with "
    "`ssh-keygen -e -m PKCS8 -f KEY`";

inline constexpr std::string_view multi_key_label = "TINYLIMB ELGAMAL ";

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Enough to find ASCII, such as PEM, in a file of any Unicode encoding: PowerShell's > writes UTF-16.
inline secret_vector<char> without_zeros(std::string_view bytes) {
  secret_vector<char> rest;
  std::remove_copy(bytes.begin(), bytes.end(), std::back_inserter(rest), '\0');
  return rest;
}

using key_structures::file_key;

inline file_key read_key_block(const pem::block& block) {
  if (contains(block.label, "SSH")) refuse_key(ssh_refusal);
  if (contains(block.label, multi_key_label))
    refuse_key("this is an EC-ElGamal key with a point for each field, which only read_key takes");
  if (contains(block.body, "Proc-Type:")) key_structures::refuse_encrypted();
  const der::bytes data = block.decode();
  return key_structures::read({data.data(), data.size()});
}

// Passes over blocks that are not keys. A key may come with copies of itself or of its public half.
inline file_key read_pem_key(std::string_view text) {
  const auto public_file = [](const auto& held) { return host::write_public_key(held); };
  std::optional<file_key> found;
  std::string_view other_label;
  size_t keys = 0;
  while (const auto block = pem::take_block(text)) {
    if (!contains(block->label, " KEY")) {
      if (!contains(other_label, "CERTIFICATE")) other_label = block->label;
      continue;
    }
    if (++keys > host::max_key_blocks) refuse_key("the file holds more than one key");
    file_key key = read_key_block(*block);
    if (found && std::visit(public_file, *found) != std::visit(public_file, key))
      refuse_key("the file holds more than one key");
    if (!found || std::visit([](const auto& held) { return held.is_private(); }, key)) found = std::move(key);
  }
  if (found) return std::move(*found);
  if (contains(other_label, "CERTIFICATE")) key_structures::refuse_certificate();
  refuse_key("the file holds " + cite(other_label) + " and no key");
}

inline file_key read_file_key(std::string_view contents) {
  if (contents.size() > host::max_key_file_size)
    throw host::refusal(status::invalid_length, "a key file may have at most 1 MiB");

  const auto letters = without_zeros(contents);
  const std::string_view text(letters.data(), letters.size());
  if (contains(text, pem::begin_mark)) return read_pem_key(text);
  const der::reader data(reinterpret_cast<const uint8_t*>(contents.data()), contents.size());
  if (data.next_is(der::sequence)) return key_structures::read(data);
  if (contains(text, "ssh-") || contains(text, "ecdsa-sha2-") || contains(text, "BEGIN SSH2"))
    refuse_key(ssh_refusal);
  refuse_key(contents.empty() ? "the key file is empty" : "this is not a key in PEM or DER");
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

// The big-endian number in a member of a Paillier key's JSON, for paillier_key::load_public and load_private.
inline std::vector<uint8_t> read_key_number(std::string_view base64url) {
  std::vector<uint8_t> number;
  number.reserve(base64url.size());  // growing would leave copies of a secret behind
  const std::string_view digits = base64url.substr(0, base64url.find_last_not_of('=') + 1);
  if (!detail::base64_url.append_decoded(number, digits) || number.empty())
    detail::refuse_key("not a number in base64url");
  return number;
}

// Reads the contents of a PEM or DER file, and validates the key. Throws a refusal that names the cause.
inline any_file_key read_key_file(std::string_view contents) {
  detail::file_key key = detail::read_file_key(contents);
  if (auto* const rsa = std::get_if<rsa_key>(&key)) return std::move(*rsa);
  if (auto* const on_curve = std::get_if<ec_key>(&key)) return std::move(*on_curve);
  detail::refuse_key("the key's algorithm is X25519, which read_x25519_key_file and read_key take");
}

inline x25519_key read_x25519_key_file(std::string_view contents) {
  detail::file_key key = detail::read_file_key(contents);
  if (auto* const found = std::get_if<x25519_key>(&key)) return std::move(*found);
  detail::refuse_key("this is not an X25519 key");
}

}  // namespace tinylimb::host
