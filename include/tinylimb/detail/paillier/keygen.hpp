// Making key records: from n, from the two primes, or from randomness. `record` has room for `max_width`;
// after a failure the caller wipes it.
#pragma once

#include "../mod/prime.hpp"
#include "combine.hpp"
#include "decrypt.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

template <class Preset>
constexpr size_t save_ring_limbs(size_t k) {
  return two_digit_ring<Preset>::arena_limbs(k) + element_slot<Preset>::limbs(k);
}

template <class Preset, class Limb>
uint8_t* save_ring(uint8_t* out, const Limb* m, size_t k, size_t known_bits, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const two_digit_ring<Preset> ring(m, k, memory);
  Limb* const r_squared = element_slot<Preset>(memory, k).x;
  set_r_squared(ring, r_squared, k, known_bits);
  return save_stored(save_stored(out, m, k), r_squared, 2 * k);
}

// n has `limbs` limbs, a multiple of eight bytes. Sets `width`.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status save_public_record(uint8_t* record, size_t& width, size_t max_width, const Limb* n,
                                              size_t limbs, arena_of<Preset>& memory) {
  const size_t bits = bit_length<typename Preset::port>(n, limbs);
  width = stored_bytes(bits);
  if (bits < 4 || (n[0] & 1U) == 0 || width > max_width) return status::invalid_key;
  record_header::make(record_kind::paillier_public, width).store(record);
  save_ring<Preset>(record + record_header::bytes, n, width / sizeof(Limb), bits, memory);
  return memory.watch.outcome();
}

template <class Preset>
constexpr size_t load_public_limbs(size_t k) {
  return number_slot<Preset>::limbs(k) + save_ring_limbs<Preset>(k);
}

template <class Preset>
TINYLIMB_MUST_CHECK status load_public(uint8_t* record, size_t max_width, const uint8_t* modulus,
                                       size_t bytes, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const size_t k = max_width / sizeof(limb_of<Preset>);
  limb_of<Preset>* const n = number_slot<Preset>(memory, k).x;
  if (!reveal(load_big_endian<typename Preset::port>(n, k, modulus, bytes))) return status::invalid_key;
  size_t width;
  return save_public_record<Preset>(record, width, max_width, n, k, memory);
}

template <class Limb>
struct prime_slots {
  TINYLIMB_SLOTS(prime_slots, Limb, (h),  //
                 (f, h),                  // −R/q² mod p
                 (power, h));             // 2·R mod p, raised in place
};

// Stores p's ring and factor. Refuses a q with no inverse mod p, and a p that fails Fermat's test to base 2.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status save_prime(uint8_t* out, const Limb* p, const Limb* q, size_t h,
                                      arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  uint8_t* const factor_out = save_ring<Preset>(out, p, h, 2, memory);
  const loaded_ring<Preset> ring(byte_source::ram(out), h * sizeof(Limb), memory);
  const prime_slots<Limb> s(memory, h);
  const mask_for<Limb> has_inverse = invert<port>(s.f, q, p, h, memory);
  ring.scale_digit_by_r(s.f, 1);
  ring.base.square(s.f);
  port::sub(s.f, p, s.f, h);
  save_stored(factor_out, s.f, h);

  const power_table<Preset> table(h, h * port::limb_bits, memory);
  set_limb<port>(table.one, h, 1);
  ring.scale_digit_by_r(table.one, 1);
  Limb* const two = ring.spare;  // which products mod p leave alone
  ring.base.add(two, table.one, table.one);
  port::copy(s.power, two, h);
  table.raise(ring.base, s.power, p);
  TINYLIMB_TRY(memory.watch.outcome());
  return reveal(has_inverse & equal_mask<port>(s.power, two, h)) ? status::ok : status::invalid_key;
}

// The primes have `limbs` = max_prime_width(max_width) limbs each. Their lengths are made public.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status save_private_record(uint8_t* record, size_t max_width, const Limb* p,
                                               const Limb* q, size_t limbs, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  // It may hold a longer key.
  wipe(record, private_record_bytes(0, max_prime_width(max_width)) + 3 * length(max_width));
  const size_t p_bits = declassify(bit_length<port>(p, limbs)),
               q_bits = declassify(bit_length<port>(q, limbs));
  if (p_bits < 2 || q_bits < 2) return status::invalid_key;
  const size_t prime_width = stored_bytes(larger(p_bits, q_bits)), h = prime_width / sizeof(Limb);
  size_t width;
  {
    const typename arena<port>::frame frame(memory);
    Limb* const n = element_slot<Preset>(memory, h).x;
    operand_scanning::mul<port>(n, p, q, h, static_cast<Limb*>(nullptr), memory.watch);
    TINYLIMB_DECLASSIFY(n, 2 * prime_width);
    TINYLIMB_TRY(
        save_public_record<Preset>(record + record_header::bytes, width, max_width, n, 2 * h, memory));
  }
  if (prime_width > max_prime_width(width)) return status::invalid_key;

  record_header header = record_header::make(record_kind::paillier_private, width);
  header.set_extra_pair(0, prime_width);
  header.store(record);
  uint8_t* const primes = record + private_record_bytes(0, 0) + 3 * length(width);
  TINYLIMB_TRY(save_prime<Preset>(primes, p, q, h, memory));
  return save_prime<Preset>(primes + 4 * prime_width, q, p, h, memory);
}

template <class Preset>
TINYLIMB_MUST_CHECK status load_private(uint8_t* record, size_t max_width, const uint8_t* p_bytes,
                                        size_t p_size, const uint8_t* q_bytes, size_t q_size,
                                        arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t h = max_prime_width(max_width) / sizeof(limb_of<Preset>);
  const prime_pair<port> primes(memory, h);
  if (!primes.load(h, p_bytes, p_size, q_bytes, q_size)) return status::invalid_key;
  return save_private_record<Preset>(record, max_width, primes.p, primes.q, h, memory);
}

// Whether gcd(p − 1, q − 1) = 2, for p ≡ q ≡ 3 mod 4.
template <class Port, class Limb>
bool halves_are_coprime(const Limb* p, const Limb* q, size_t h, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  const prime_pair<Port> half(memory, h);
  Port::copy(half.p, p, h);
  Port::copy(half.q, q, h);
  halve(half.p, h, Limb(0));
  halve(half.q, h, Limb(0));
  gcd_odd(half.p, half.q, h, memory);
  return reveal(one_mask<Port>(half.q, h));
}

// A modulus of exactly `bits` bits, whose primes also suit a fast key.
template <class Preset>
TINYLIMB_MUST_CHECK status generate(uint8_t* record, size_t bits, random_source random,
                                    arena_of<Preset>& memory) {
  using port = typename Preset::port;
  using limb = typename port::limb;
  const typename arena<port>::frame frame(memory);
  const size_t width = stored_bytes(bits), room = max_prime_width(width) / sizeof(limb);
  const size_t h = stored_limbs<port>((bits + 1) / 2);
  const prime_pair<port> primes(memory, room);
  port::zero(primes.p, room);
  port::zero(primes.q, room);
  const auto suits = [&](const limb* candidate) {
    return candidate == primes.p || halves_are_coprime(primes.p, candidate, h, memory);
  };
  TINYLIMB_TRY(generate_prime<Preset>(primes.p, h, (bits + 1) / 2, random, memory, suits));
  TINYLIMB_TRY(generate_prime<Preset>(primes.q, h, bits / 2, random, memory, suits));
  return save_private_record<Preset>(record, width, primes.p, primes.q, room, memory);
}

// For generate and load_private.
template <class Preset, class Primes = prime_pair<typename Preset::port>>
constexpr size_t keygen_limbs(size_t k, size_t h) {
  return Primes::limbs(h) +
         larger(prime_search_limbs<Preset>(h),
                prime_sieve<typename Preset::port>::arena_limbs(h) + Primes::limbs(h) + gcd_limbs(h),
                element_slot<Preset>::limbs(h) + save_ring_limbs<Preset>(k), save_ring_limbs<Preset>(h),
                loaded_ring<Preset>::arena_limbs(h) + prime_slots<limb_of<Preset>>::limbs(h) +
                    larger(invert_limbs(h), power_table<Preset>::arena_limbs(h)));
}

// Enough for every operation.
template <class Preset>
constexpr size_t all_limbs(size_t k) {
  return larger(keygen_limbs<Preset>(k, max_prime_limbs<Preset>(k)), decrypt_limbs<Preset>(k),
                combine_limbs<Preset>(k));
}

// The same for a key of `width` bytes, with the widest windows that pay.
template <class Preset, size_t LimbBytes = sizeof(limb_of<Preset>)>
constexpr size_t ample_limbs(size_t width) {
  return all_limbs<Preset>(width / LimbBytes) + sliding_window_limbs(2 * width / LimbBytes, 6);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
