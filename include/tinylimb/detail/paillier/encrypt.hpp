// Encryption (Paillier, §4): c = g^m·B mod n², for a blinder B = b0 + b1·n.
// With g = n + 1 that is (1 + m·n)·B = b0 + n·((b1 + m·b0) mod n).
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
struct encrypt_slots {
  using limb = limb_of<Preset>;
  static constexpr bool in_place = sizeof(limb) == 1;

  TINYLIMB_SLOTS(encrypt_slots, limb, (k),             //
                 (blinder, (in_place ? 0U : 2U) * k),  // its two digits, which become those of c
                 (m, (in_place ? 1U : 0U) * k));       // the plaintext, whose bytes the blinder overwrites

  limb* digits(uint8_t* out) const { return in_place ? reinterpret_cast<limb*>(out) : blinder; }
};

// Enough for encrypt, prepare and encrypt_prepared.
template <class Preset, class Blinding>
constexpr size_t encrypt_limbs(size_t k) {
  return loaded_ring<Preset>::arena_limbs(k) + encrypt_slots<Preset>::limbs(k) +
         Blinding::template arena_limbs<Preset>(k);
}

// Destroys the blinder x and the residue m.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status seal(uint8_t* out, const two_digit_ring<Preset>& ring, Limb* x, Limb* m) {
  const size_t k = ring.base.size;
  ring.base.multiply(m, x);        // m·b0
  ring.base.add(x + k, x + k, m);  // b1 + m·b0
  ring.base.leave(x, x);           // b0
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
  const encrypt_slots<Preset> s(memory, ring.base.size);
  limb_of<Preset>*const x = s.digits(out), *const m = s.in_place ? s.m : ring.spare;
  // The plaintext is checked before the slow part. It is kept only if that part may overwrite its bytes.
  status outcome = load_plaintext(m, value, ring.base);
  if (outcome == status::ok) outcome = Blinding::make(x, ring, key, random, memory);
  if (outcome == status::ok && !s.in_place) outcome = load_plaintext(m, value, ring.base);
  if (outcome == status::ok) outcome = seal(out, ring, x, m);
  return wiped_unless_ok(outcome, out, key);
}

// Fills key.ciphertext_bytes() of `blinder`, and sets its tag.
template <class Preset, class Blinding>
TINYLIMB_MUST_CHECK status prepare(uint8_t* blinder, key_tag& tag, const public_view& key,
                                   random_source random, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  limb_of<Preset>* const x = encrypt_slots<Preset>(memory, ring.base.size).digits(blinder);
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
    limb_of<Preset>* const x = encrypt_slots<Preset>(memory, ring.base.size).digits(out);
    tag = key_tag();
    load_stored(x, ring.element_limbs(), byte_source::ram(blinder));
    wipe(blinder, key.ciphertext_bytes());
    outcome = seal(out, ring, x, ring.spare);
  }
  return wiped_unless_ok(outcome, out, key);
}

// B = 1, for adding a plain number. It hides nothing.
struct no_blinding {
  template <class Preset>
  static constexpr size_t arena_limbs(size_t) {
    return 0;
  }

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
