// RSA and elliptic-curve keys, in OpenSSL's files.
#include "key.hpp"

namespace tinylimb::cli {

key_pointer parse_openssl_key(std::string_view /*pem_or_der*/) { throw refusal("not a Paillier key"); }
key_pointer make_rsa_key(unsigned /*bits*/) { throw usage_error("only Paillier keys can be made"); }
key_pointer make_ec_key(const std::string& /*curve*/, bool /*allow_weak*/) { return make_rsa_key(0); }

}  // namespace tinylimb::cli
