// RSA for servers: keys whose size is known only at run time, and the calls of rsa.hpp and hazmat/rsa.hpp
// without a workspace. See docs/api/rsa.md.
#pragma once

#include <algorithm>
#include <vector>

#include "../detail/host/big_endian.hpp"
#include "../detail/host/keys/key_record.hpp"
#include "../detail/host/own_workspace.hpp"
#include "../hazmat/rsa.hpp"

namespace tinylimb::host {

// A public or a private key, for any call of rsa.hpp. Copies are cheap, and any number of threads may use
// one. Numbers are big-endian. After a failed load it is empty, and every call refuses it.
class rsa_key {
 public:
  using bytes = std::vector<uint8_t>;

  static constexpr size_t max_bits = detail::rsa_max_bits;
  using key_type = rsa::private_key<max_bits>;
  using signature = rsa::signature<max_bits>;
  using ciphertext = rsa::ciphertext<max_bits>;
  using plaintext = rsa::plaintext<max_bits>;

  template <class Bytes = bytes>
  [[nodiscard]] status load_public(const Bytes& n, uint32_t e) {
    return make([&](uint8_t* out, detail::heap_arena& memory) {
      return detail::rsa_load_public<fast>(out, max_bits, n.data(), n.size(), e, memory);
    });
  }

  template <class Bytes = bytes>
  [[nodiscard]] status load_private(const Bytes& p, const Bytes& q, uint32_t e) {
    return make([&](uint8_t* out, detail::heap_arena& memory) {
      return detail::rsa_load_private<fast>(out, max_bits, p.data(), p.size(), q.data(), q.size(), e, memory);
    });
  }

  template <class Random>
  [[nodiscard]] status generate(size_t modulus_bits, uint32_t e, Random& random) {
    return make([&](uint8_t* out, detail::heap_arena& memory) {
      return detail::rsa_generate_key<fast>(out, max_bits, modulus_bits, e, detail::random_source::of(random),
                                            memory);
    });
  }

  bool is_private() const { return detail::rsa_shape(*this).prime_bits != 0; }
  size_t bits() const { return detail::rsa_shape(*this).bits; }
  uint32_t e() const { return rsa::exponent(*this); }

  bytes n() const {
    return detail::trimmed_stored(record() + detail::rsa_record::modulus_at,
                                  detail::rsa_shape(*this).width());
  }

  // Without leading zeros, and empty unless the key is private. The caller wipes them.
  bytes p() const { return prime(detail::rsa_record::of_p); }
  bytes q() const { return prime(detail::rsa_record::of_q); }

  rsa_key public_half() const {
    detail::rsa_record shape = detail::rsa_shape(*this);
    shape.prime_bits = 0;
    rsa_key half;
    if (shape.bits != 0)
      half.inside_ = inside_.cut(shape.size(), [&](uint8_t* start) { shape.store_shape(start); });
    return half;
  }

 private:
  friend struct detail::access;

  detail::byte_source record() const { return inside_.source(); }

  bytes prime(size_t index) const {
    const detail::rsa_record shape = detail::rsa_shape(*this);
    return is_private() ? detail::trimmed_stored(record() + shape.private_at(index), shape.prime_width())
                        : bytes();
  }

  template <class Make>
  status make(const Make& write_record) {
    detail::heap_arena memory(rsa::workspace<max_bits>::limbs);
    TINYLIMB_TRY(inside_.make(detail::rsa_record::private_bytes(max_bits),
                              [&](uint8_t* out) { return write_record(out, memory); }));
    inside_ = inside_.cut(detail::rsa_shape(*this).size(), [](uint8_t*) {});
    return status::ok;
  }

  detail::key_record inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {
template <class Key>
using own_rsa_workspace = rsa::workspace<Key::max_bits>;
}  // namespace tinylimb::detail

namespace tinylimb::rsa {
TINYLIMB_WITH_OWN_WORKSPACE(rsa, generate_key, detail::own_rsa_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(rsa, load, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, encrypt, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, decrypt, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, sign_pss, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, sign_pss_digest, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, verify_pss, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, verify_pss_digest, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, sign_pkcs1, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, sign_pkcs1_digest, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, verify_pkcs1, detail::own_rsa_workspace)
TINYLIMB_HASHING_WITH_OWN_WORKSPACE(rsa, verify_pkcs1_digest, detail::own_rsa_workspace)
}  // namespace tinylimb::rsa

namespace tinylimb::hazmat {
TINYLIMB_WITH_OWN_WORKSPACE(hazmat, rsa_public, detail::own_rsa_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(hazmat, rsa_private, detail::own_rsa_workspace)
}  // namespace tinylimb::hazmat
