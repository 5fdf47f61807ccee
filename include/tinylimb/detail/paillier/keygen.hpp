// Making key records: from n, from the two primes, or from randomness. `record` has room for `max_width`;
// after a failure the caller wipes it.
#pragma once

#include "../mod/prime.hpp"
#include "decrypt.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

template <class Preset, class Limb>
uint8_t* save_ring(uint8_t* out, const Limb* m, size_t k, size_t known_bits, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const two_digit_ring<Preset> ring(m, k, memory);
  Limb* const r_squared = memory.take(2 * k);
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
TINYLIMB_MUST_CHECK status load_public(uint8_t* record, size_t max_width, const uint8_t* modulus,
                                       size_t bytes, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const size_t k = max_width / sizeof(limb_of<Preset>);
  limb_of<Preset>* const n = memory.take(k);
  if (load_big_endian<typename Preset::port>(n, k, modulus, bytes) == 0) return status::invalid_key;
  size_t width;
  return save_public_record<Preset>(record, width, max_width, n, k, memory);
}

// Stores p's ring and factor. Refuses a q with no inverse mod p, and a p that fails Fermat's test to base 2.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status save_prime(uint8_t* out, const Limb* p, const Limb* q, size_t h,
                                      arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  uint8_t* const factor_out = save_ring<Preset>(out, p, h, 2, memory);
  const loaded_ring<Preset> ring(byte_source::ram(out), h * sizeof(Limb), memory);
  Limb* const x = memory.take(2 * h);
  Limb* const other = x + h;

  Limb is_sound = invert<port>(x, q, p, h, memory);
  ring.scale_digit_by_r(x, 1);
  ring.base.square(x);
  port::zero(other, h);
  ring.base.sub(x, other, x);
  save_stored(factor_out, x, h);

  const size_t bits = h * port::limb_bits;
  const unsigned window = fixed_window_within<port>(memory.remaining(), h, bits);
  Limb* const table = memory.take(fixed_window_limbs<port>(h, window));
  ring.set_one(x);
  port::copy(table, x, h);
  ring.base.twice(x);
  port::copy(other, x, h);
  power_fixed_window(ring.base, x, p, bits, window, table);
  is_sound = Limb(is_sound & equal_mask<port>(x, other, h));
  TINYLIMB_TRY(memory.watch.outcome());
  return reveal(is_sound) ? status::ok : status::invalid_key;
}

// The primes have `limbs` = max_prime_width(max_width) limbs each. Their lengths are made public.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status save_private_record(uint8_t* record, size_t max_width, const Limb* p,
                                               const Limb* q, size_t limbs, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  // It may hold a longer key.
  wipe(record, private_record_bytes(0, max_prime_width(max_width)) + thrice(max_width));
  const size_t p_bits = declassify(bit_length<port>(p, limbs)),
               q_bits = declassify(bit_length<port>(q, limbs));
  if (p_bits < 2 || q_bits < 2) return status::invalid_key;
  const size_t prime_width = stored_bytes(larger(p_bits, q_bits)), h = prime_width / sizeof(Limb);
  size_t width;
  {
    const typename arena<port>::frame frame(memory);
    Limb* const n = memory.take(2 * h);
    operand_scanning::mul<port>(n, p, q, h, static_cast<Limb*>(nullptr), memory.watch);
    TINYLIMB_DECLASSIFY(n, 2 * prime_width);
    TINYLIMB_TRY(
        save_public_record<Preset>(record + record_header::bytes, width, max_width, n, 2 * h, memory));
  }
  if (prime_width > max_prime_width(width)) return status::invalid_key;

  record_header header = record_header::make(record_kind::paillier_private, width);
  header.set_extra_pair(0, prime_width);
  header.store(record);
  uint8_t* const primes = record + private_record_bytes(0, 0) + thrice(width);
  TINYLIMB_TRY(save_prime<Preset>(primes, p, q, h, memory));
  return save_prime<Preset>(primes + 4 * prime_width, q, p, h, memory);
}

template <class Preset>
TINYLIMB_MUST_CHECK status load_private(uint8_t* record, size_t max_width, const uint8_t* p_bytes,
                                        size_t p_size, const uint8_t* q_bytes, size_t q_size,
                                        arena_of<Preset>& memory) {
  using port = typename Preset::port;
  using limb = typename port::limb;
  const typename arena<port>::frame frame(memory);
  const size_t h = max_prime_width(max_width) / sizeof(limb);
  limb* const p = memory.take(2 * h);
  const limb fits =
      limb(load_big_endian<port>(p, h, p_bytes, p_size) & load_big_endian<port>(p + h, h, q_bytes, q_size));
  if (!reveal(fits)) return status::invalid_key;
  return save_private_record<Preset>(record, max_width, p, p + h, h, memory);
}

// Whether gcd(p − 1, q − 1) = 2, for p ≡ q ≡ 3 mod 4.
template <class Port, class Limb>
bool halves_are_coprime(const Limb* p, const Limb* q, size_t h, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  Limb* const a = memory.take(2 * h);
  Port::copy(a, p, h);
  Port::copy(a + h, q, h);
  halve(a, h, Limb(0));
  halve(a + h, h, Limb(0));
  gcd_odd(a, a + h, h, memory);
  return reveal(one_mask<Port>(a + h, h));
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
  limb* const p = memory.take(2 * room);
  limb* const q = p + room;
  port::zero(p, 2 * room);
  const auto suits = [&](const limb* candidate) {
    return candidate == p || halves_are_coprime(p, candidate, h, memory);
  };
  TINYLIMB_TRY(generate_prime<Preset>(p, h, (bits + 1) / 2, random, memory, suits));
  TINYLIMB_TRY(generate_prime<Preset>(q, h, bits / 2, random, memory, suits));
  return save_private_record<Preset>(record, width, p, q, room, memory);
}

template <class Preset>
constexpr size_t keygen_limbs(size_t k, size_t h) {
  return 2 * h + larger(2 * h + check_limbs<Preset>(k),
                        loaded_ring<Preset>::arena_limbs(h) + 2 * h + invert_limbs(h),
                        prime_search_limbs<Preset>(h));
}

// Enough for every operation on a key of `width` bytes.
template <class Preset>
constexpr size_t all_limbs(size_t width) {
  return larger(
      keygen_limbs<Preset>(width / sizeof(limb_of<Preset>), max_prime_width(width) / sizeof(limb_of<Preset>)),
      decrypt_limbs<Preset>(width / sizeof(limb_of<Preset>)),
      combine_limbs<Preset>(width / sizeof(limb_of<Preset>)));
}

// The same with the widest windows that pay.
template <class Preset>
constexpr size_t ample_limbs(size_t width) {
  return all_limbs<Preset>(width) + sliding_window_limbs(2 * width / sizeof(limb_of<Preset>), 6);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
