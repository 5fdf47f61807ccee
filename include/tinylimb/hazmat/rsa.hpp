// RSA with no padding, for building other schemes. Used as they are, these protect nothing.
//
// `in` and `out` both have `size` = rsa::modulus_size(key) bytes, and may be the same. A number that is not
// below n gives out_of_range. A failed call zeroes `out`.
#pragma once

#include "../rsa.hpp"

namespace tinylimb {
namespace hazmat {

// out = in^e mod n.
template <class Key, class Workspace>
TINYLIMB_MUST_CHECK status rsa_public(uint8_t* out, const Key& key, const uint8_t* in, size_t size,
                                      Workspace& scratch) {
  detail::rsa_public_call<Key, Workspace> call(scratch, key, size);
  if (call.ok())
    call.outcome = detail::rsa_public_bytes<typename Workspace::preset>(out, call.key, in, call.memory);
  return call.finish(out, size);
}

// out = in^d mod n, in constant time and checked with e.
template <class Key, class Workspace>
TINYLIMB_MUST_CHECK status rsa_private(uint8_t* out, const Key& key, const uint8_t* in, size_t size,
                                       Workspace& scratch) {
  detail::rsa_private_call<Key, Workspace> call(scratch, key, size);
  if (call.ok()) {
    call.outcome = detail::rsa_private_bytes<typename Workspace::preset, decltype(call)::kernel_limbs>(
        out, call.key, in, detail::blinding_of(key), call.memory);
  }
  return call.finish(out, size);
}

}  // namespace hazmat
}  // namespace tinylimb
