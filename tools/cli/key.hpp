// A key of any scheme, as the commands see it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tinylimb/detail/host/aggregate/cipher.hpp>

#include "input.hpp"
#include "json.hpp"
#include "options.hpp"

namespace tinylimb::cli {

/// A key as firmware keeps it in flash.
struct flash_key {
  std::vector<std::string> includes;
  std::string type, workspace, blinder;  // the last is empty for a scheme that has none
  std::vector<uint8_t> record;
};

struct flash_request {
  size_t table_bytes;
  bool with_private;
  bool for_metering;
};

class any_key {
 public:
  virtual ~any_key() = default;

  virtual bool is_private() const = 0;
  /// "Paillier, 2048 bits"
  virtual std::string description() const = 0;
  /// The contents of a key file.
  virtual std::string public_text() const = 0;
  virtual std::string private_text() const = 0;
  virtual flash_key for_flash(const flash_request& wanted) const = 0;
  /// Null for a scheme that cannot add.
  virtual detail::cipher_pointer cipher() const = 0;
};

using key_pointer = std::unique_ptr<const any_key>;

key_pointer parse_paillier_key(const json& file);
key_pointer parse_openssl_key(std::string_view pem_or_der);
/// Either of those.
key_pointer parse_key(input& in);

key_pointer make_paillier_key(unsigned bits, bool fast);
key_pointer make_rsa_key(unsigned bits);
key_pointer make_ec_key(const std::string& curve, bool allow_weak);

/// The key that the command line names.
class key_file {
 public:
  explicit key_file(const std::string& path);

  const any_key& operator*() const { return *key_; }
  const any_key* operator->() const { return key_.get(); }
  const std::string& name() const { return name_; }

  void require_private() const;
  /// Refuses a key that cannot add.
  detail::cipher_pointer cipher() const;

 private:
  std::string name_;
  key_pointer key_;
};

}  // namespace tinylimb::cli
