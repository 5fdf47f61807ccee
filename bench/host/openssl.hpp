// Owners for OpenSSL's objects.
#pragma once

#include <openssl/bn.h>
#include <openssl/evp.h>

#include <memory>

#include "contest.hpp"

namespace bench {

template <class Object>
using owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object>
owned<Object> own(Object* object, void (*release)(Object*)) {
  expect(object != nullptr, "OpenSSL makes an object");
  return {object, release};
}

inline owned<BIGNUM> to_openssl(const mpz_class& value) {
  const test::bytes bytes = test::to_big_endian(value);
  return own(BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr), BN_free);
}

inline test::bytes bytes_of(const BIGNUM* value) {
  test::bytes bytes(static_cast<size_t>(BN_num_bytes(value)));
  BN_bn2bin(value, bytes.data());
  return bytes;
}

inline test::bytes number_in(const EVP_PKEY* key, const char* name) {
  BIGNUM* value = nullptr;
  EVP_PKEY_get_bn_param(key, name, &value);
  return bytes_of(own(value, BN_free).get());
}

inline owned<EVP_PKEY_CTX> context_for(EVP_PKEY* key) {
  return own(EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
}

}  // namespace bench
