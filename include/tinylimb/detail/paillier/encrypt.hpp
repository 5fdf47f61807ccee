// Encryption with g = n + 1: c = (1 + m·n)·B = b0 + n·((b1 + m·b0) mod n).
//
// `out` has key.ciphertext_bytes(), and may hold the plaintext's own bytes. After a failure it is all zeros.
#pragma once

#include "blinding.hpp"
#include "plaintext.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

// Where limbs are bytes, the caller's output holds the two digits: that is what fits 2048 bits in 4 KB.
template <class Preset>
struct works_in_place : flag<sizeof(limb_of<Preset>) == 1> {};

template <class Preset>
limb_of<Preset>* digits_for(uint8_t* out, size_t k, arena_of<Preset>& memory) {
  return works_in_place<Preset>::value ? reinterpret_cast<limb_of<Preset>*>(out) : memory.take(2 * k);
}

// Enough for encrypt, prepare and encrypt_prepared.
template <class Preset, class Blinding>
constexpr size_t encrypt_limbs(size_t k) {
  return loaded_ring<Preset>::arena_limbs(k) + (works_in_place<Preset>::value ? k : 2 * k) +
         Blinding::arena_limbs(k);
}

// Destroys the blinder x and the residue m.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status seal(uint8_t* out, const two_digit_ring<Preset>& ring, Limb* x, Limb* m) {
  const size_t k = ring.base.size;
  ring.base.multiply(m, x);
  ring.base.add(x + k, x + k, m);
  ring.base.leave(x, x);
  save_big_endian(out, 2 * k * sizeof(Limb), ring.join(x), 2 * k);
  return ring.watch.outcome();
}

inline status wiped_unless_ok(status outcome, uint8_t* out, const public_view& key) {
  return keep_if_ok(outcome, out, key.ciphertext_bytes());
}

template <class Preset, class Blinding>
TINYLIMB_MUST_CHECK status encrypt(uint8_t* out, const public_view& key, const plaintext& value,
                                   random_source random, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  limb_of<Preset>* const x = digits_for<Preset>(out, ring.base.size, memory);
  // The plaintext is checked before the slow part. It is kept only if that part may overwrite its bytes.
  constexpr bool keep = works_in_place<Preset>::value;
  limb_of<Preset>* const m = keep ? memory.take(ring.base.size) : ring.spare;
  status outcome = load_plaintext(m, value, ring.base);
  if (outcome == status::ok) outcome = Blinding::make(x, ring, key, random, memory);
  if (outcome == status::ok && !keep) outcome = load_plaintext(m, value, ring.base);
  if (outcome == status::ok) outcome = seal(out, ring, x, m);
  return wiped_unless_ok(outcome, out, key);
}

// Fills key.ciphertext_bytes() of `blinder`, and sets its tag.
template <class Preset, class Blinding>
TINYLIMB_MUST_CHECK status prepare(uint8_t* blinder, key_tag& tag, const public_view& key,
                                   random_source random, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  limb_of<Preset>* const x = digits_for<Preset>(blinder, ring.base.size, memory);
  tag = key_tag();
  TINYLIMB_TRY(wiped_unless_ok(Blinding::make(x, ring, key, random, memory), blinder, key));
  save_stored(blinder, x, ring.element_limbs());
  tag = key.tag();
  return status::ok;
}

// Spends the blinder, unless it or the value is refused.
template <class Preset>
TINYLIMB_MUST_CHECK status encrypt_prepared(uint8_t* out, const public_view& key, const plaintext& value,
                                            uint8_t* blinder, key_tag& tag, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  status outcome = !is_set(tag)       ? status::blinder_not_ready
                   : tag != key.tag() ? status::wrong_key
                                      : load_plaintext(ring.spare, value, ring.base);
  if (outcome == status::ok) {
    limb_of<Preset>* const x = digits_for<Preset>(out, ring.base.size, memory);
    tag = key_tag();
    load_stored(x, ring.element_limbs(), byte_source::ram(blinder));
    wipe(blinder, key.ciphertext_bytes());
    outcome = seal(out, ring, x, ring.spare);
  }
  return wiped_unless_ok(outcome, out, key);
}

// B = 1, for adding a plain number. It hides nothing.
struct no_blinding {
  static constexpr size_t arena_limbs(size_t) { return 0; }

  template <class Preset, class Limb>
  static status make(Limb* x, const loaded_ring<Preset>& ring, const public_view&, random_source,
                     arena_of<Preset>&) {
    ring.set_one(x);
    Preset::port::zero(x + ring.base.size, ring.base.size);
    return status::ok;
  }

  bool fill(uint8_t*, size_t) { return false; }
};

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
