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
  store_with_r_squared(record + rsa_record::modulus_at, ring, memory.take(ring.size));
  return memory.watch.outcome();
}

template <class Preset>
TINYLIMB_MUST_CHECK status rsa_load_public(uint8_t* record, size_t max_bits, const uint8_t* modulus_bytes,
                                           size_t size, uint32_t e, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const size_t n = stored_limbs<port>(max_bits);
  limb_of<Preset>* const m = memory.take(n);
  if (load_big_endian<port>(m, n, modulus_bytes, size) == 0) return status::invalid_key;
  rsa_record key = {byte_source(), e, 0, 0};
  return rsa_store_public<Preset>(record, key, max_bits, m, n, memory);
}

template <class Preset>
constexpr size_t invert_exponent_limbs(size_t n) {
  return n + larger(invert_limbs(n), wide_modulus<Preset>::arena_limbs(n));
}

// d = 1/e mod m, for an even m > e; returns whether there is one. With u = 1/m mod e, d = m − (m·u − 1)/e,
// and the quotient of a Montgomery reduction modulo e is that exact division, negated.
template <class Preset, class Limb>
bool invert_exponent(Limb* d, const Limb* m, size_t n, uint32_t exponent, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  uint8_t exponent_bytes[4];
  put_big_endian(exponent_bytes, exponent);
  Limb* const e = memory.take(n);
  load_big_endian<port>(e, n, exponent_bytes, sizeof exponent_bytes);
  const Limb exists = invert<port>(d, m, e, n, memory);
  const wide_modulus<Preset> ring(e, n, memory);
  Limb* const t = ring.product();
  ring.full_mul(t, m, d);
  port::sub_limb(t, n, 1);
  ring.reduce(t);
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

// Room beside the primes, for making or loading a private key.
template <class Preset>
constexpr size_t rsa_private_key_limbs(size_t n, size_t h) {
  return larger(2 * h + larger(Preset::multiplication::template scratch_limbs<typename Preset::port>(h),
                               n + modulus<Preset>::arena_limbs(n)),
                2 * h + larger(invert_exponent_limbs<Preset>(h), modulus<Preset>::arena_limbs(h)),
                prime_search_limbs<Preset>(h));
}

// Writes the whole record. p and q have `limbs` limbs, enough for a stored prime of the longest kind.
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
  Limb* const product = memory.take(2 * h);
  {
    const frame scratch(memory);
    Preset::multiplication::template mul<port>(
        product, p, q, h, memory.take(Preset::multiplication::template scratch_limbs<port>(h)), memory.watch);
  }
  TINYLIMB_DECLASSIFY(product, 2 * h * sizeof(Limb));
  TINYLIMB_TRY(rsa_store_public<Preset>(record, key, max_bits, product, 2 * h, memory));

  Limb *const value = product, *const coefficient = product + h;
  bool consistent = reveal(invert<port>(coefficient, q, p, h, memory));
  for (uint8_t which = rsa_record::of_p; which <= rsa_record::of_q; which += rsa_record::of_q) {
    Limb* const prime = which == rsa_record::of_p ? p : q;
    consistent &= rsa_prime_exponent<Preset>(value, prime, h, key.exponent, memory);
    save_stored(record + key.private_at(which + rsa_record::prime_exponent), value, h);
    const frame ring(memory);
    const modulus<Preset> field(prime, h, memory);
    store_with_r_squared(record + key.private_at(which), field, value);
    if (which == rsa_record::of_p) field.mul(coefficient, coefficient, value);
  }
  save_stored(record + key.private_at(rsa_record::coefficient), coefficient, h);
  TINYLIMB_TRY(memory.watch.outcome());
  return consistent ? status::ok : status::invalid_key;
}

// One trial of the private operation, which fails where a "prime" is not one.
template <class Preset>
TINYLIMB_MUST_CHECK status rsa_try_key(const rsa_record& key, arena_of<Preset>& memory) {
  const uint8_t two = 2;
  rsa_root<limb_of<Preset>> root = {nullptr, 0};
  const status outcome = rsa_private_operation<Preset>(root, key, &two, 1, no_blinding(), memory);
  return outcome == status::fault_detected ? status::invalid_key : outcome;
}

template <class Preset>
TINYLIMB_MUST_CHECK status rsa_load_private(uint8_t* record, size_t max_bits, const uint8_t* p_bytes,
                                            size_t p_size, const uint8_t* q_bytes, size_t q_size, uint32_t e,
                                            arena_of<Preset>& memory) {
  using port = typename Preset::port;
  using limb = limb_of<Preset>;
  rsa_record key = {byte_source(), e, 0, 0};
  {
    const typename arena<port>::frame frame(memory);
    const size_t h = stored_limbs<port>(rsa_longest_prime(max_bits));
    limb* const p = memory.take(2 * h);
    const limb p_fits = load_big_endian<port>(p, h, p_bytes, p_size);
    if (!reveal(limb(p_fits & load_big_endian<port>(p + h, h, q_bytes, q_size)))) return status::invalid_key;
    TINYLIMB_TRY(rsa_store_private<Preset>(record, key, max_bits, p, p + h, h, memory));
  }
  return rsa_try_key<Preset>(key, memory);
}

struct every_candidate {
  template <class Limb>
  bool operator()(const Limb*) const {
    return true;
  }
};

// A prime for which e has an inverse. Over one in five is such, whatever e is.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_generate_prime(Limb* p, size_t h, size_t bits, uint32_t e,
                                              random_source random, arena_of<Preset>& memory) {
  for (unsigned tries = 0; tries < 400; ++tries) {
    TINYLIMB_TRY(generate_prime<Preset>(p, h, bits, random, memory, every_candidate()));
    const typename arena_of<Preset>::frame frame(memory);
    if (rsa_prime_exponent<Preset>(memory.take(h), p, h, e, memory)) return memory.watch.outcome();
  }
  return status::random_failed;
}

// FIPS 186-5 wants |p − q| above 2^(bits − 100). Only a source that repeats itself fails that.
template <class Port, class Limb>
bool are_far_apart(const Limb* p, const Limb* q, size_t h, size_t bits, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  Limb* const distance = memory.take(2 * h);
  Port::abs_diff(distance, p, q, h);
  Limb* const least = distance + h;
  Port::zero(least, h);
  set_bit(least, bits - 100);
  return reveal(less_mask<Port>(least, distance, h));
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
    limb_of<Preset>*const p = memory.take(2 * h), *const q = p + h;
    TINYLIMB_TRY(rsa_generate_prime<Preset>(p, h, key.prime_bits, e, random, memory));
    TINYLIMB_TRY(rsa_generate_prime<Preset>(q, h, bits / 2, e, random, memory));
    if (!are_far_apart(p, q, h, key.prime_bits, memory)) return status::random_failed;
    TINYLIMB_TRY(rsa_store_private<Preset>(record, key, max_bits, p, q, h, memory));
  }
  return rsa_try_key<Preset>(key, memory);
}

}  // namespace detail
}  // namespace tinylimb
