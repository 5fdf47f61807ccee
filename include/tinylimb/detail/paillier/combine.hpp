// The operations that make one ciphertext and add it to another. Ciphertexts are as in sum.hpp.
#pragma once

#include "encrypt.hpp"
#include "multiply.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

template <class Preset>
constexpr size_t combine_limbs(size_t k) {
  return element_slot<Preset>::limbs(k) +
         larger(encrypt_limbs<Preset, plain_blinding>(k), encrypt_limbs<Preset, fast_blinding>(k),
                multiply_slots<Preset>::arena_limbs(k), running_sum<Preset>::arena_limbs(k));
}

template <class Preset>
uint8_t* take_ciphertext(const public_view& key, arena_of<Preset>& memory) {
  return reinterpret_cast<uint8_t*>(element_slot<Preset>(memory, key.width / sizeof(limb_of<Preset>)).x);
}

// out = c plus a new encryption of `value`.
template <class Preset, class Blinding>
TINYLIMB_MUST_CHECK status add_encrypted(uint8_t* out, const public_view& key, const uint8_t* c,
                                         const plaintext& value, random_source random,
                                         arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  uint8_t* const term = take_ciphertext<Preset>(key, memory);
  TINYLIMB_TRY((encrypt<Preset, Blinding>(term, key, value, random, memory)));
  return add<Preset>(out, key, c, term, memory);
}

template <class Preset>
TINYLIMB_MUST_CHECK status add_plain(uint8_t* out, const public_view& key, const uint8_t* c,
                                     const plaintext& value, arena_of<Preset>& memory) {
  no_blinding none;
  return add_encrypted<Preset, no_blinding>(out, key, c, value, random_source::of(none), memory);
}

template <class Preset, class Blinding>
TINYLIMB_MUST_CHECK status rerandomize(uint8_t* out, const public_view& key, const uint8_t* c,
                                       random_source random, arena_of<Preset>& memory) {
  return add_encrypted<Preset, Blinding>(out, key, c, plaintext::residue(c, 0), random, memory);
}

template <class Preset>
TINYLIMB_MUST_CHECK status subtract(uint8_t* out, const public_view& key, const uint8_t* a, const uint8_t* b,
                                    arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  uint8_t* const term = take_ciphertext<Preset>(key, memory);
  TINYLIMB_TRY(negate<Preset>(term, key, b, memory));
  return add<Preset>(out, key, a, term, memory);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
