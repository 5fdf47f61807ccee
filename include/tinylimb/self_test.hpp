// Known answers to run once on a real board. See docs/boards.md.
#pragma once

#include "detail/self_test/binary_curves.hpp"
#include "detail/self_test/known_answers.hpp"
#include "detail/self_test/x25519.hpp"

namespace tinylimb {

// SHA-256, AES, the reading of tables and the port's primitives. Gives ok or fault_detected.
TINYLIMB_MUST_CHECK inline status self_test() {
  using namespace detail::known_answers;
  return verdict(sha256_is_right() && aes_is_right() && tables_are_right() && lookup_is_right() &&
                 primitives_are_right());
}

// The same, and the arithmetic under keys of this type, with this workspace's preset. It may also give
// cancelled.
template <class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status self_test(detail::workspace<Preset, Limbs>& scratch) {
  TINYLIMB_TRY(self_test());
  const status outcome = detail::known_answers::for_key<Key>::check(scratch);
  return outcome == status::ok || outcome == status::cancelled ? outcome : status::fault_detected;
}

}  // namespace tinylimb
