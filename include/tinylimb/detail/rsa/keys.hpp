// Making key records: from n, from the primes, or at random. After a failure the caller wipes the record.
#pragma once

#include "../mod/inverse.hpp"
#include "../mod/prime.hpp"
#include "private_operation.hpp"

namespace tinylimb {
namespace detail {

// Writes m and R² mod m, end to end. Leaves R² in `r_squared`.
template <class Preset, class Limb>
void store_with_r_squared(uint8_t* out, const modulus<Preset>& ring, Limb* r_squared) {
  const size_t bits = declassify(bit_length<typename Preset::port>(ring.value, ring.size));
  set_r_squared(ring, r_squared, ring.size, bits);
  save_stored(save_stored(out, ring.value, ring.size), r_squared, ring.size);
}

template <class Preset>
constexpr size_t rsa_store_public_limbs(size_t n) {
  return modulus<Preset>::arena_limbs(n) + number_slot<Preset>::limbs(n);
}

// Completes the shape from the modulus m[0..limbs), and writes the public part of the record.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_store_public(uint8_t* record, rsa_record& key, size_t max_bits, const Limb* m,
                                            size_t limbs, arena_of<Preset>& memory) {
  key.source = byte_source::ram(record);
  key.bits = bit_length<typename Preset::port>(m, limbs);
  if (!key.is_valid(max_bits) || (m[0] & 1U) == 0) return status::invalid_key;
  const typename arena_of<Preset>::frame frame(memory);
  const modulus<Preset> ring(m, key.width() / sizeof(Limb), memory);
  key.store_shape(record);
  store_with_r_squared(record + rsa_record::modulus_at, ring, number_slot<Preset>(memory, ring.size).x);
  return memory.watch.outcome();
}

template <class Preset>
TINYLIMB_MUST_CHECK status rsa_load_public(uint8_t* record, size_t max_bits, const uint8_t* modulus_bytes,
                                           size_t size, uint32_t e, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const size_t n = stored_limbs<port>(max_bits);
  limb_of<Preset>* const m = number_slot<Preset>(memory, n).x;
  if (!reveal(load_big_endian<port>(m, n, modulus_bytes, size))) return status::invalid_key;
  rsa_record key = {byte_source(), e, 0, 0};
  return rsa_store_public<Preset>(record, key, max_bits, m, n, memory);
}

template <class Preset>
constexpr size_t invert_exponent_limbs(size_t n) {
  return number_slot<Preset>::limbs(n) + larger(invert_limbs(n), wide_modulus<Preset>::arena_limbs(n));
}

// d = 1/e mod m, for an even m > e; returns whether there is one. With u = 1/m mod e, d = m − (m·u − 1)/e,
// and the quotient of a Montgomery reduction modulo e is that exact division, negated.
template <class Preset, class Limb>
bool invert_exponent(Limb* d, const Limb* m, size_t n, uint32_t exponent, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  uint8_t exponent_bytes[4];
  put_big_endian(exponent_bytes, exponent);
  Limb* const e = number_slot<Preset>(memory, n).x;
  load_big_endian<port>(e, n, exponent_bytes, sizeof exponent_bytes);
  const mask_for<Limb> exists = invert<port>(d, m, e, n, memory);  // u
  const wide_modulus<Preset> ring(e, n, memory);
  Limb* const t = ring.product();
  ring.full_mul(t, m, d);
  port::sub_limb(t, n, 1);
  ring.reduce(t);  // −(m·u − 1)/e
  port::add(d, m, t, n);
  return reveal(exists);
}

// d = 1/e mod (p − 1), for an odd p, which is restored.
template <class Preset, class Limb>
bool rsa_prime_exponent(Limb* d, Limb* p, size_t h, uint32_t exponent, arena_of<Preset>& memory) {
  p[0] = Limb(p[0] ^ 1U);
  const bool exists = invert_exponent<Preset>(d, p, h, exponent, memory);
  p[0] = Limb(p[0] ^ 1U);
  return exists;
}

template <class Preset, class Limb = limb_of<Preset>>
struct rsa_key_slots {
  TINYLIMB_SLOTS(rsa_key_slots, Limb, (h),  //
                 (number, h),               // the next one to store: a prime's exponent, then its R²
                 (q_inv, h));               // 1/q mod p, then times R

  struct apart {
    TINYLIMB_SLOTS(apart, Limb, (h), (distance, h), (least, h));
  };

  // For making or loading a private key, but for its trial.
  static constexpr size_t arena_limbs(size_t n, size_t h) {
    return prime_pair<typename Preset::port>::limbs(h) +
           larger(prime_search_limbs<Preset>(h), apart::limbs(h),
                  number_slot<Preset>::limbs(2 * h) +
                      larger(whole_product_limbs<Preset>(h), rsa_store_public_limbs<Preset>(n)),
                  limbs(h) + larger(invert_exponent_limbs<Preset>(h), modulus<Preset>::arena_limbs(h)));
  }
};

// Writes the whole record: RFC 8017, 3.2. p and q have `limbs` limbs, enough for a stored prime of the
// longest kind.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_store_private(uint8_t* record, rsa_record& key, size_t max_bits, Limb* p,
                                             Limb* q, size_t limbs, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  using frame = typename arena<port>::frame;
  const rsa_record longest = {byte_source(), 0, max_bits, rsa_longest_prime(max_bits)};
  wipe(record, longest.size());  // it may hold such a key
  if (declassify(Limb(p[0] & q[0] & 1U)) == 0) return status::invalid_key;
  key.prime_bits = larger(declassify(bit_length<port>(p, limbs)), declassify(bit_length<port>(q, limbs)));
  const size_t h = key.prime_width() / sizeof(Limb);
  {
    const frame scope(memory);
    Limb* const n = number_slot<Preset>(memory, 2 * h).x;
    whole_product<Preset>(n, p, q, h, memory);
    TINYLIMB_DECLASSIFY(n, 2 * h * sizeof(Limb));
    TINYLIMB_TRY(rsa_store_public<Preset>(record, key, max_bits, n, 2 * h, memory));
  }
  const rsa_key_slots<Preset> s(memory, h);
  bool consistent = reveal(invert<port>(s.q_inv, q, p, h, memory));
  for (uint8_t which = rsa_record::of_p; which <= rsa_record::of_q; which += rsa_record::of_q) {
    Limb* const prime = which == rsa_record::of_p ? p : q;
    consistent &= rsa_prime_exponent<Preset>(s.number, prime, h, key.exponent, memory);
    save_stored(record + key.private_at(which + rsa_record::prime_exponent), s.number, h);
    const frame scope(memory);
    const modulus<Preset> field(prime, h, memory);
    store_with_r_squared(record + key.private_at(which), field, s.number);
    if (which == rsa_record::of_p) field.mul(s.q_inv, s.q_inv, s.number);
  }
  save_stored(record + key.private_at(rsa_record::coefficient), s.q_inv, h);
  TINYLIMB_TRY(memory.watch.outcome());
  return consistent ? status::ok : status::invalid_key;
}

// One trial of the private operation, which fails where a "prime" is not one.
template <class Preset>
TINYLIMB_MUST_CHECK status rsa_try_key(const rsa_record& key, arena_of<Preset>& memory) {
  const uint8_t two = 2;
  rsa_root<limb_of<Preset>> root = {};
  const status outcome = rsa_private_operation<Preset>(root, key, &two, 1, no_blinding(), memory);
  return outcome == status::fault_detected ? status::invalid_key : outcome;
}

template <class Preset>
TINYLIMB_MUST_CHECK status rsa_load_private(uint8_t* record, size_t max_bits, const uint8_t* p_bytes,
                                            size_t p_size, const uint8_t* q_bytes, size_t q_size, uint32_t e,
                                            arena_of<Preset>& memory) {
  using port = typename Preset::port;
  rsa_record key = {byte_source(), e, 0, 0};
  {
    const typename arena<port>::frame frame(memory);
    const size_t h = stored_limbs<port>(rsa_longest_prime(max_bits));
    const prime_pair<port> primes(memory, h);
    if (!primes.load(h, p_bytes, p_size, q_bytes, q_size)) return status::invalid_key;
    TINYLIMB_TRY(rsa_store_private<Preset>(record, key, max_bits, primes.p, primes.q, h, memory));
  }
  return rsa_try_key<Preset>(key, memory);
}

// A prime for which e has an inverse. Over one in five is such, whatever e is.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_generate_prime(Limb* p, size_t h, size_t bits, uint32_t e,
                                              random_source random, arena_of<Preset>& memory) {
  for (unsigned tries = 0; tries < 400; ++tries) {
    TINYLIMB_TRY(generate_prime<Preset>(p, h, bits, random, memory, [](const Limb*) { return true; }));
    const typename arena_of<Preset>::frame frame(memory);
    if (rsa_prime_exponent<Preset>(rsa_key_slots<Preset>(memory, h).number, p, h, e, memory))
      return memory.watch.outcome();
  }
  return status::random_failed;
}

// FIPS 186-5 wants |p − q| above 2^(bits − 100). Only a source that repeats itself fails that.
template <class Preset, class Limb>
bool are_far_apart(const Limb* p, const Limb* q, size_t h, size_t bits, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const typename rsa_key_slots<Preset>::apart s(memory, h);
  port::abs_diff(s.distance, p, q, h);
  port::zero(s.least, h);
  set_bit(s.least, bits - 100);
  return reveal(less_mask<port>(s.least, s.distance, h));
}

template <class Preset>
TINYLIMB_MUST_CHECK status rsa_generate_key(uint8_t* record, size_t max_bits, size_t bits, uint32_t e,
                                            random_source random, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  rsa_record key = {byte_source(), e, bits, (bits + 1) / 2};
  if (!key.is_valid(max_bits)) return status::invalid_argument;
  {
    const typename arena<port>::frame frame(memory);
    const size_t h = stored_limbs<port>(key.prime_bits);
    const prime_pair<port> s(memory, h);
    TINYLIMB_TRY(rsa_generate_prime<Preset>(s.p, h, key.prime_bits, e, random, memory));
    TINYLIMB_TRY(rsa_generate_prime<Preset>(s.q, h, bits / 2, e, random, memory));
    if (!are_far_apart<Preset>(s.p, s.q, h, key.prime_bits, memory)) return status::random_failed;
    TINYLIMB_TRY(rsa_store_private<Preset>(record, key, max_bits, s.p, s.q, h, memory));
  }
  return rsa_try_key<Preset>(key, memory);
}

}  // namespace detail
}  // namespace tinylimb
