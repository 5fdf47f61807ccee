// RSA and elliptic-curve keys, in OpenSSL's files.
#include <tinylimb/detail/host/aggregate/elgamal_cipher.hpp>
#include <tinylimb/host/key_files.hpp>

#include "key.hpp"

namespace tinylimb::cli {
namespace {

template <class Key>
class openssl_key : public any_key {
 public:
  explicit openssl_key(Key key) : key_(std::move(key)) {}

  bool is_private() const override { return key_.is_private(); }
  std::string public_text() const override { return host::write_public_key(key_); }
  std::string private_text() const override { return host::write_private_key(key_); }

 protected:
  static std::string kind(const flash_request& wanted) {
    return wanted.with_private ? "private_key" : "public_key";
  }

  const Key key_;
};

class rsa_key : public openssl_key<host::rsa_key> {
 public:
  using openssl_key::openssl_key;

  std::string description() const override { return "RSA, " + std::to_string(key_.bits()) + " bits"; }
  detail::cipher_pointer cipher() const override { return nullptr; }

  flash_key for_flash(const flash_request& wanted) const override {
    const host::rsa_key stored = wanted.with_private ? key_ : key_.public_half();
    const auto& record = detail::access::inside(stored);
    const std::string size = "<" + std::to_string(8 * detail::stored_bytes(key_.bits())) + ">";
    return {{"rsa.hpp"},
            "tinylimb::rsa::" + kind(wanted) + size,
            "tinylimb::rsa::workspace" + size,
            "",
            {record.begin(), record.end()}};
  }
};

class ec_key : public openssl_key<host::ec_key> {
 public:
  using openssl_key::openssl_key;

  std::string description() const override { return "elliptic curve " + std::string(key_.curve()->name); }
  detail::cipher_pointer cipher() const override { return detail::cipher_for<host::ec_key>::make(key_); }

  /// Signing and key generation multiply only the generator, so a private key's table is all for that.
  flash_key for_flash(const flash_request& wanted) const override {
    host::ec_key stored;
    detail::require(wanted.with_private
                        ? key_.with_tables(stored, wanted.table_bytes, host::ec_key::tables::generator)
                        : key_.public_half().with_tables(stored, wanted.table_bytes));
    const auto on_curve = [&](const std::string& name) {
      return "tinylimb::" + name + "<" + std::string(key_.curve()->type_name) + ">";
    };
    const auto& record = detail::access::inside(stored);
    flash_key made{{"elgamal.hpp"},
                   on_curve("ec::" + kind(wanted)),
                   on_curve("elgamal::workspace"),
                   on_curve("elgamal::blinder"),
                   {record.begin(), record.end()}};
    if (!wanted.for_metering) {
      made.includes = {"ecdh.hpp", "ecdsa.hpp", "elgamal.hpp"};
      made.workspace = "tinylimb::shared_workspace<" + on_curve("ecdh::workspace") + ", " +
                       on_curve("ecdsa::workspace") + ", " + made.workspace + ">";
    }
    return made;
  }
};

}  // namespace

key_pointer parse_openssl_key(std::string_view pem_or_der) {
  const host::any_file_key key = host::read_key_file(pem_or_der);
  if (const auto* rsa = std::get_if<host::rsa_key>(&key)) return std::make_unique<rsa_key>(*rsa);
  return std::make_unique<ec_key>(std::get<host::ec_key>(key));
}

key_pointer make_rsa_key(unsigned bits) {
  host::rsa_key key;
  host::system_random random;
  detail::require(key.generate(bits, 65537, random));
  return std::make_unique<rsa_key>(key);
}

key_pointer make_ec_key(const std::string& curve, bool allow_weak) {
  const host::ec_curve* const chosen = host::ec_curve::named(curve);
  if (chosen == nullptr) {
    std::string names;
    for (const host::ec_curve& known : host::ec_curve::all()) names += " " + std::string(known.name);
    throw usage_error("--curve: " + cite(curve) + " is not one of P-224 P-256 P-384 P-521" + names);
  }
  if (chosen->is_legacy() && !allow_weak)
    throw usage_error("a curve under 224 bits is weak, and needs --allow-weak");
  host::ec_key key;
  host::system_random random;
  detail::require(key.generate(*chosen, random));
  return std::make_unique<ec_key>(key);
}

}  // namespace tinylimb::cli
