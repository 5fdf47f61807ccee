// Paillier keys as JSON: docs/formats/key-json.md.
#pragma once

#include <tinylimb/host/paillier.hpp>

#include "key.hpp"

namespace tinylimb::cli {

class paillier_key : public any_key {
 public:
  explicit paillier_key(host::paillier_key loaded) : key(std::move(loaded)) {}

  bool is_private() const override { return key.is_private(); }
  std::string description() const override;
  std::string public_text() const override;
  std::string private_text() const override;
  flash_key for_flash(const flash_request& wanted) const override;
  detail::cipher_pointer cipher() const override;

  const host::paillier_key key;

 private:
  std::string public_object() const;
  std::string identifier() const;
};

}  // namespace tinylimb::cli
