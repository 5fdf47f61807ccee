// Arithmetic on ciphertexts. Each has key.ciphertext_bytes(), and must lie in (0, n²).
// The output may be an input, and is written only on success.
#pragma once

#include "../mod/inverse.hpp"
#include "encrypt.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

// x[0..2k) = c, as an ordinary number. `n_squared` may be null, at the cost of a squaring.
template <class Modulus, class Limb>
TINYLIMB_MUST_CHECK status load_ciphertext(Limb* x, const uint8_t* c, size_t bytes, const Modulus& n,
                                           const Limb* n_squared = nullptr) {
  using port = typename Modulus::port;
  if (n_squared == nullptr) {
    n.full_sqr(n.product(), n.value);
    n_squared = n.product();
  }
  const size_t limbs = 2 * n.size;
  const Limb fits = load_big_endian<port>(x, limbs, c, bytes);
  const Limb in_range = Limb(less_mask<port>(x, n_squared, limbs) & ~zero_mask<port>(x, limbs));
  return reveal(Limb(fits & in_range)) ? n.watch.outcome() : status::invalid_ciphertext;
}

template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status save_ciphertext(uint8_t* out, const two_digit_ring<Preset>& ring, const Limb* x) {
  const Limb* const number = ring.join(x);
  TINYLIMB_TRY(ring.watch.outcome());
  save_big_endian(out, ring.element_limbs() * sizeof(Limb), number, ring.element_limbs());
  return status::ok;
}

template <class Preset>
constexpr size_t check_limbs(size_t k) {
  return loaded_ring<Preset>::arena_limbs(k) + 2 * k;
}

// Here c may have any length. A `copy` that is not null gets it at the key's length.
template <class Preset>
TINYLIMB_MUST_CHECK status check_ciphertext(const public_view& key, const uint8_t* c, size_t bytes,
                                            arena_of<Preset>& memory, uint8_t* copy = nullptr) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  limb_of<Preset>* const x = memory.take(ring.element_limbs());
  TINYLIMB_TRY(load_ciphertext(x, c, bytes, ring.base));
  if (copy != nullptr) save_big_endian(copy, key.ciphertext_bytes(), x, ring.element_limbs());
  return status::ok;
}

// A product of ciphertexts that leaves the powers of R to the end: its digits hold the product of `terms`
// of them over R^(2·terms − 1).
template <class Preset>
class running_sum {
 public:
  using limb = limb_of<Preset>;
  static constexpr uint32_t max_terms = UINT32_C(0x7fffffff);

  static constexpr size_t arena_limbs(size_t k) { return loaded_ring<Preset>::arena_limbs(k) + 4 * k; }

  running_sum(const public_view& key, arena_of<Preset>& from)
      : ring(key, from),
        digits(from.take(4 * ring.base.size)),
        terms(0),
        term_(digits + ring.element_limbs()) {}

  void resume(const uint8_t* stored_digits, uint32_t stored_terms) {
    load_stored(digits, ring.element_limbs(), byte_source::ram(stored_digits));
    terms = stored_terms;
  }

  // A refused term leaves the sum as it was.
  TINYLIMB_MUST_CHECK status add(const uint8_t* c, const limb* n_squared = nullptr) {
    if (terms == max_terms) return status::too_many_additions;
    limb* const x = terms == 0 ? digits : term_;
    TINYLIMB_TRY(load_ciphertext(x, c, ring.element_limbs() * sizeof(limb), ring.base, n_squared));
    ring.split(x);
    if (terms++ != 0) ring.multiply(digits, term_);
    return ring.watch.outcome();
  }

  // Leaves the sum as it was. `temporary` has 2k limbs.
  TINYLIMB_MUST_CHECK status finish(uint8_t* out, limb* temporary) {
    if (terms == 0) return status::invalid_ciphertext;
    uint8_t bytes[4];
    limb exponent[limbs_for_bits<typename Preset::port>(32)];
    constexpr size_t exponent_limbs = sizeof exponent / sizeof(limb);
    put_big_endian(bytes, 2 * terms - 1);
    load_big_endian<typename Preset::port>(exponent, exponent_limbs, bytes, sizeof bytes);
    ring.set_r_squared(term_);
    ring.set_r_squared(temporary);
    power_binary_vartime(ring, temporary, term_, exponent,
                         bit_length<typename Preset::port>(exponent, exponent_limbs));
    ring.multiply(temporary, digits);
    return save_ciphertext(out, ring, temporary);
  }

  // The same for one or two terms, with no more memory. Destroys the sum.
  TINYLIMB_MUST_CHECK status finish_short(uint8_t* out) {
    ring.scale_by_r(digits, static_cast<uint8_t>(2 * terms - 1), term_);
    return save_ciphertext(out, ring, digits);
  }

  const loaded_ring<Preset> ring;
  limb* const digits;
  uint32_t terms;

 private:
  limb* const term_;
};

template <class Preset>
TINYLIMB_MUST_CHECK status add(uint8_t* out, const public_view& key, const uint8_t* a, const uint8_t* b,
                               arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  running_sum<Preset> sum(key, memory);
  TINYLIMB_TRY(sum.add(a));
  TINYLIMB_TRY(sum.add(b));
  return sum.finish_short(out);
}

// A running sum that is kept as bytes between calls.
template <class Preset>
TINYLIMB_MUST_CHECK status add_to_stored_sum(uint8_t* digits, key_tag& tag, uint32_t& terms,
                                             const public_view& key, const uint8_t* c,
                                             arena_of<Preset>& memory) {
  if (terms != 0 && tag != key.tag()) return status::wrong_key;
  const typename arena_of<Preset>::frame frame(memory);
  running_sum<Preset> sum(key, memory);
  sum.resume(digits, terms);
  TINYLIMB_TRY(sum.add(c));
  save_stored(digits, sum.digits, sum.ring.element_limbs());
  tag = key.tag();
  terms = sum.terms;
  return status::ok;
}

template <class Preset>
TINYLIMB_MUST_CHECK status finish_stored_sum(uint8_t* out, const uint8_t* digits, const key_tag& tag,
                                             uint32_t terms, const public_view& key,
                                             arena_of<Preset>& memory) {
  if (terms != 0 && tag != key.tag()) return status::wrong_key;
  const typename arena_of<Preset>::frame frame(memory);
  running_sum<Preset> sum(key, memory);
  sum.resume(digits, terms);
  return sum.finish(out, memory.take(sum.ring.element_limbs()));
}

template <class Preset>
uint8_t* take_ciphertext(const public_view& key, arena_of<Preset>& memory) {
  return reinterpret_cast<uint8_t*>(memory.take(key.ciphertext_bytes() / sizeof(limb_of<Preset>)));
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

// x = 1/x if `mask`, in Montgomery form: the inverse mod n, then one step of Newton's y·(2 − x·y).
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status invert_masked(Limb* x, mask_for<Limb> mask, const loaded_ring<Preset>& ring,
                                         arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t k = ring.base.size;
  Limb* const y = memory.take(k);
  const Limb exists = invert<port>(y, x, ring.base.value, k, memory);
  TINYLIMB_TRY(memory.watch.outcome());
  if (!reveal(exists)) return status::invalid_ciphertext;
  ring.scale_digit_by_r(y, 2);

  Limb* const step = memory.take(4 * k);
  Limb* const x_y = step + 2 * k;
  port::copy(x_y, x, 2 * k);
  ring.multiply_by_digit(x_y, y);
  ring.set_one(step);  // whose first digit is also that of x·y
  ring.base.twice(step + k);
  ring.base.sub(step + k, step + k, x_y + k);
  ring.multiply_by_digit(step, y);
  port::move_masked(x, step, 2 * k, mask);
  return status::ok;
}

// The time depends on the factor's length in bytes, and on whether it may be negative.
template <class Preset>
TINYLIMB_MUST_CHECK status multiply_plain(uint8_t* out, const public_view& key, const uint8_t* c,
                                          const plaintext& factor, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  using limb = typename port::limb;
  const typename arena<port>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  const size_t k = ring.base.size, bits = 8 * larger(1, smaller(factor.bytes, key.width));
  limb* const x = memory.take(thrice(k));
  limb* const exponent = x + 2 * k;
  TINYLIMB_TRY(load_plaintext(exponent, factor, ring.base));
  load_big_endian<port>(exponent, k, factor.magnitude, factor.bytes);
  TINYLIMB_TRY(load_ciphertext(x, c, key.ciphertext_bytes(), ring.base));
  ring.split(x);
  {
    const typename arena<port>::frame inner(memory);
    ring.scale_by_r(x, 2, memory.take(2 * k));
  }
  if (factor.is_signed) TINYLIMB_TRY(invert_masked(x, port::mask_of(factor.negative), ring, memory));

  const unsigned window = fixed_window_within<port>(memory.remaining(), 2 * k, bits);
  limb* const table = memory.take(fixed_window_limbs<port>(2 * k, window));
  ring.set_one(table);
  power_fixed_window(ring, x, exponent, bits, window, table);
  ring.leave(x);
  return save_ciphertext(out, ring, x);
}

template <class Preset>
TINYLIMB_MUST_CHECK status negate(uint8_t* out, const public_view& key, const uint8_t* c,
                                  arena_of<Preset>& memory) {
  const uint8_t one = 1;
  return multiply_plain<Preset>(out, key, c, plaintext{&one, 1, true, 1}, memory);
}

template <class Preset>
TINYLIMB_MUST_CHECK status subtract(uint8_t* out, const public_view& key, const uint8_t* a, const uint8_t* b,
                                    arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  uint8_t* const term = take_ciphertext<Preset>(key, memory);
  TINYLIMB_TRY(negate<Preset>(term, key, b, memory));
  return add<Preset>(out, key, a, term, memory);
}

// Enough for everything in this file; subtract needs the most.
template <class Preset>
constexpr size_t combine_limbs(size_t k) {
  return loaded_ring<Preset>::arena_limbs(k) + 5 * k +
         larger(5 * k, fixed_window_limbs<typename Preset::port>(2 * k, 1));
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
