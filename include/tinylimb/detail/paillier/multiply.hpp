// Multiplying by a plain number: c^e mod n² encrypts e·m (Paillier, §8). Ciphertexts are as in sum.hpp.
#pragma once

#include "../mod/inverse.hpp"
#include "plaintext.hpp"
#include "sum.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

template <class Preset>
struct multiply_slots {
  using limb = limb_of<Preset>;
  TINYLIMB_SLOTS(multiply_slots, limb, (k),  //
                 (x, 2 * k),                 // c·R, raised in place
                 (exponent, k));             // the factor's magnitude

  // For a negative factor, after the number_slot of y.
  struct newton {
    TINYLIMB_SLOTS(newton, limb, (k),  //
                   (x_y, 2 * k),       // x·y, which is 1 mod n
                   (step, 2 * k));     // 2 − x·y, then y times that
  };

  static constexpr size_t arena_limbs(size_t k) {
    return loaded_ring<Preset>::arena_limbs(k) + limbs(k) +
           larger(element_slot<Preset>::limbs(k),
                  number_slot<Preset>::limbs(k) + larger(invert_limbs(k), newton::limbs(k)),
                  power_table<Preset>::arena_limbs(2 * k));
  }
};

// x = 1/x if `mask`, in Montgomery form: the inverse y mod n, then one step of Newton's y·(2 − x·y).
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status invert_masked(Limb* x, mask_for<Limb> mask, const loaded_ring<Preset>& ring,
                                         arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t k = ring.base.size;
  Limb* const y = number_slot<Preset>(memory, k).x;
  const mask_for<Limb> exists = invert<port>(y, x, ring.base.value, k, memory);
  TINYLIMB_TRY(memory.watch.outcome());
  if (!reveal(exists)) return status::invalid_ciphertext;
  ring.scale_digit_by_r(y, 2);  // R/c mod n

  const typename multiply_slots<Preset>::newton s(memory, k);
  port::copy(s.x_y, x, 2 * k);
  ring.multiply_by_digit(s.x_y, y);
  ring.set_one(s.step);  // whose first digit is also that of x·y, and so of 2 − x·y
  ring.base.twice(s.step + k);
  ring.base.sub(s.step + k, s.step + k, s.x_y + k);
  ring.multiply_by_digit(s.step, y);
  port::move_masked(x, s.step, 2 * k, mask);
  return status::ok;
}

// Sets the base and the exponent.
template <class Preset>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status start_multiple(const multiply_slots<Preset>& s,
                                                          const loaded_ring<Preset>& ring,
                                                          const public_view& key, const uint8_t* c,
                                                          const plaintext& factor, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const size_t k = ring.base.size;
  TINYLIMB_TRY(load_plaintext(s.exponent, factor, ring.base));  // only for its check of the range
  load_big_endian<port>(s.exponent, k, factor.magnitude, factor.bytes);
  TINYLIMB_TRY(load_ciphertext(s.x, c, key.ciphertext_bytes(), ring.base));
  ring.split(s.x);  // c/R
  {
    const typename arena<port>::frame inner(memory);
    ring.scale_by_r(s.x, 2, element_slot<Preset>(memory, k).x);
  }
  return factor.is_signed ? invert_masked(s.x, port::mask_of(factor.negative), ring, memory) : status::ok;
}

// The time depends on the factor's length in bytes, and on whether it may be negative.
template <class Preset>
TINYLIMB_MUST_CHECK status multiply_plain(uint8_t* out, const public_view& key, const uint8_t* c,
                                          const plaintext& factor, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  const size_t k = ring.base.size;
  const multiply_slots<Preset> s(memory, k);
  TINYLIMB_TRY(start_multiple(s, ring, key, c, factor, memory));
  const power_table<Preset> table(2 * k, 8 * larger(1, smaller(factor.bytes, key.width)), memory);
  ring.set_one(table.one);
  table.raise(ring, s.x, s.exponent);
  ring.leave(s.x);
  return save_ciphertext(out, ring, s.x);
}

template <class Preset>
TINYLIMB_MUST_CHECK status negate(uint8_t* out, const public_view& key, const uint8_t* c,
                                  arena_of<Preset>& memory) {
  const uint8_t one = 1;
  return multiply_plain<Preset>(out, key, c, plaintext{&one, 1, true, 1}, memory);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
