// Reading ciphertexts, and adding: the product of ciphertexts mod n² encrypts the sum (Paillier, §8).
// Each has key.ciphertext_bytes(), and must lie in (0, n²). The output may be an input, and is written only
// on success.
#pragma once

#include "sum_form.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

// Whether x, of 2k limbs like the other two, lies in (0, n²). `difference` is scratch, and may be n_squared.
template <class Port, class Limb>
mask_for<Limb> in_range_mask(const Limb* x, const Limb* n_squared, Limb* difference, size_t limbs) {
  return Port::mask_of(Port::sub(difference, x, n_squared, limbs)) & ~zero_mask<Port>(x, limbs);
}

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
  const mask_for<Limb> fits = load_big_endian<port>(x, limbs, c, bytes);
  const mask_for<Limb> in_range = in_range_mask<port>(x, n_squared, n.product(), limbs);
  return reveal(fits & in_range) ? n.watch.outcome() : status::invalid_ciphertext;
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
  return loaded_ring<Preset>::arena_limbs(k) + element_slot<Preset>::limbs(k);
}

// Here c may have any length. A `copy` that is not null gets it at the key's length.
template <class Preset>
TINYLIMB_MUST_CHECK status check_ciphertext(const public_view& key, const uint8_t* c, size_t bytes,
                                            arena_of<Preset>& memory, uint8_t* copy = nullptr) {
  const typename arena_of<Preset>::frame frame(memory);
  const loaded_ring<Preset> ring(key, memory);
  limb_of<Preset>* const x = element_slot<Preset>(memory, ring.base.size).x;
  TINYLIMB_TRY(load_ciphertext(x, c, bytes, ring.base));
  if (copy != nullptr) save_big_endian(copy, key.ciphertext_bytes(), x, ring.element_limbs());
  return status::ok;
}

// A product of ciphertexts that leaves the powers of R to the end: it holds the product of `terms` of them
// over R^(2·terms − 1), in the form of sum_form.hpp.
template <class Preset>
class running_sum {
 public:
  using limb = limb_of<Preset>;
  static constexpr uint32_t max_terms = UINT32_C(0x7fffffff);

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (k),  //
                   (total, 2 * k),    // the product so far
                   (term, 2 * k));    // the next factor: a ciphertext, or R² at the end
  };
  static constexpr size_t arena_limbs(size_t k) {
    return loaded_ring<Preset>::arena_limbs(k) + slots::limbs(k);
  }

  running_sum(const public_view& key, arena_of<Preset>& from)
      : ring(key, from), s(from, ring.base.size), terms(0) {}

  void resume(const uint8_t* stored, uint32_t stored_terms) {
    load_stored(s.total, ring.element_limbs(), byte_source::ram(stored));
    terms = stored_terms;
  }

  // A refused term leaves the sum as it was.
  TINYLIMB_MUST_CHECK status add(const uint8_t* c, const limb* n_squared = nullptr) {
    if (terms == max_terms) return status::too_many_additions;
    limb* const x = terms == 0 ? s.total : s.term;
    TINYLIMB_TRY(load_ciphertext(x, c, ring.element_limbs() * sizeof(limb), ring.base, n_squared));
    if (terms++ == 0) {
      enter_sum_form(ring, s.total);
    } else {
      multiply_in_sum_form(ring, s.total, s.term);
    }
    return ring.watch.outcome();
  }

  // Leaves the sum as it was. `temporary` has 2k limbs.
  TINYLIMB_MUST_CHECK status finish(uint8_t* out, limb* temporary) {
    if (terms == 0) return status::invalid_ciphertext;
    find_missing_factor(temporary);
    Preset::port::copy(s.term, s.total, ring.element_limbs());
    return finish_from_term(out, temporary);
  }

  // The last step, with the sum in s.term. Destroys that and the missing factor.
  TINYLIMB_MUST_CHECK status finish_from_term(uint8_t* out, limb* missing_factor) {
    leave_sum_form(ring, s.term);
    ring.multiply(missing_factor, s.term);
    return save_ciphertext(out, ring, missing_factor);
  }

  // x = R^(2·terms − 1), in Montgomery form.
  void find_missing_factor(limb* x) {
    uint8_t bytes[4];
    limb exponent[limbs_for_bits<typename Preset::port>(32)];
    constexpr size_t exponent_limbs = sizeof exponent / sizeof(limb);
    put_big_endian(bytes, 2 * terms - 1);
    load_big_endian<typename Preset::port>(exponent, exponent_limbs, bytes, sizeof bytes);
    ring.set_r_squared(s.term);
    ring.set_r_squared(x);
    power_binary_vartime(ring, x, s.term, exponent,
                         bit_length<typename Preset::port>(exponent, exponent_limbs));
  }

  // Finishes one or two terms, with no more memory. Destroys the sum.
  TINYLIMB_MUST_CHECK status finish_short(uint8_t* out) {
    TINYLIMB_ASSERT(terms == 1 || terms == 2);
    leave_sum_form(ring, s.total);
    ring.scale_by_r(s.total, static_cast<uint8_t>(2 * terms - 1), s.term);
    return save_ciphertext(out, ring, s.total);
  }

  const loaded_ring<Preset> ring;
  const slots s;
  uint32_t terms;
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
TINYLIMB_MUST_CHECK status add_to_stored_sum(uint8_t* stored, key_tag& tag, uint32_t& terms,
                                             const public_view& key, const uint8_t* c,
                                             arena_of<Preset>& memory) {
  if (terms != 0 && tag != key.tag()) return status::wrong_key;
  const typename arena_of<Preset>::frame frame(memory);
  running_sum<Preset> sum(key, memory);
  sum.resume(stored, terms);
  TINYLIMB_TRY(sum.add(c));
  save_stored(stored, sum.s.total, sum.ring.element_limbs());
  tag = key.tag();
  terms = sum.terms;
  return status::ok;
}

template <class Preset>
constexpr size_t finish_sum_limbs(size_t k) {
  return running_sum<Preset>::arena_limbs(k);
}

template <class Preset>
TINYLIMB_MUST_CHECK status finish_stored_sum(uint8_t* out, const public_view& key, const uint8_t* stored,
                                             const key_tag& tag, uint32_t terms, arena_of<Preset>& memory) {
  if (terms != 0 && tag != key.tag()) return status::wrong_key;
  const typename arena_of<Preset>::frame frame(memory);
  running_sum<Preset> sum(key, memory);
  if (terms == 0) return status::invalid_ciphertext;
  sum.terms = terms;
  sum.find_missing_factor(sum.s.total);
  load_stored(sum.s.term, sum.ring.element_limbs(), byte_source::ram(stored));
  return sum.finish_from_term(out, sum.s.total);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
