// OpenSSL's curves as a peer, on GMP numbers and SEC 1 bytes.
#pragma once

#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/ec.h>
#include <openssl/ecdsa.h>
#include <openssl/objects.h>
#include <openssl/pem.h>

#include <memory>
#include <string>

#include "support/gmp.hpp"

namespace test {

class openssl_curve {
 public:
  explicit openssl_curve(const std::string& name)
      : group_(EC_GROUP_new_by_curve_name(OBJ_sn2nid(name.c_str())), EC_GROUP_free) {
    if (!group_) throw std::runtime_error("OpenSSL has no curve " + name);
    read_numbers();
  }

  // From a struct of parameters in hex. OpenSSL works out the cofactor.
  template <class Given, class = decltype(Given::gx())>
  explicit openssl_curve(Given) : group_(nullptr, EC_GROUP_free) {
    const auto hex = [](const char* digits) { return to_bignum(mpz_class(digits, 16)); };
    group_.reset(
        EC_GROUP_new_curve_GFp(hex(Given::p()).get(), hex(Given::a()).get(), hex(Given::b()).get(), nullptr));
    const point g = new_point();
    require(EC_POINT_set_affine_coordinates(group_.get(), g.get(), hex(Given::gx()).get(),
                                            hex(Given::gy()).get(), nullptr));
    require(EC_GROUP_set_generator(group_.get(), g.get(), hex(Given::n()).get(), nullptr));
    read_numbers();
  }

  // u·G + v·Q, where an empty Q is none. The identity is one zero byte.
  bytes combine(const mpz_class& u, const mpz_class& v = 0, const bytes& q = {},
                point_conversion_form_t form = POINT_CONVERSION_UNCOMPRESSED) const {
    const point result = new_point(), term = new_point();
    if (!q.empty()) require(EC_POINT_oct2point(group_.get(), term.get(), q.data(), q.size(), nullptr));
    require(EC_POINT_mul(group_.get(), result.get(), to_bignum(mod(u, order)).get(),
                         q.empty() ? nullptr : term.get(), q.empty() ? nullptr : to_bignum(v).get(),
                         nullptr));
    bytes out(200);
    out.resize(EC_POINT_point2oct(group_.get(), result.get(), form, out.data(), out.size(), nullptr));
    return out;
  }

  bool is_on_curve(const bytes& q) const {
    return EC_POINT_oct2point(group_.get(), new_point().get(), q.data(), q.size(), nullptr) == 1;
  }

  bytes sign(const mpz_class& d, const bytes& digest) const {
    const key pair = key_for(d);
    bytes der(200);
    unsigned size = 0;
    require(ECDSA_sign(0, digest.data(), int(digest.size()), der.data(), &size, pair.get()));
    der.resize(size);
    return der;
  }

  bool verify(const mpz_class& d, const bytes& digest, const bytes& der) const {
    return ECDSA_verify(0, digest.data(), int(digest.size()), der.data(), int(der.size()),
                        key_for(d).get()) == 1;
  }

  bytes oid() const {
    const ASN1_OBJECT* object = OBJ_nid2obj(EC_GROUP_get_curve_name(group_.get()));
    return {OBJ_get0_data(object), OBJ_get0_data(object) + OBJ_length(object)};
  }

  mpz_class prime, order, cofactor;

 private:
  using bignum = std::unique_ptr<BIGNUM, decltype(&BN_free)>;
  using point = std::unique_ptr<EC_POINT, decltype(&EC_POINT_free)>;
  using key = std::unique_ptr<EC_KEY, decltype(&EC_KEY_free)>;

  static void require(int succeeded) {
    if (succeeded != 1) throw std::runtime_error("an OpenSSL call failed");
  }

  static bignum to_bignum(const mpz_class& value) {
    const bytes data = to_big_endian(value);
    return {BN_bin2bn(data.data(), int(data.size()), nullptr), BN_free};
  }

  static mpz_class from_bignum(const BIGNUM* value) {
    bytes data(size_t(BN_num_bytes(value)));
    BN_bn2bin(value, data.data());
    return from_big_endian(data);
  }

  void read_numbers() {
    order = from_bignum(EC_GROUP_get0_order(group_.get()));
    cofactor = from_bignum(EC_GROUP_get0_cofactor(group_.get()));
    prime = from_bignum(EC_GROUP_get0_field(group_.get()));
  }

  point new_point() const { return {EC_POINT_new(group_.get()), EC_POINT_free}; }

  key key_for(const mpz_class& d) const {
    key pair(EC_KEY_new(), EC_KEY_free);
    const bytes q = combine(d);
    require(EC_KEY_set_group(pair.get(), group_.get()));
    require(EC_KEY_set_private_key(pair.get(), to_bignum(d).get()));
    require(EC_KEY_oct2key(pair.get(), q.data(), q.size(), nullptr));
    return pair;
  }

  std::unique_ptr<EC_GROUP, decltype(&EC_GROUP_free)> group_;
};

}  // namespace test
