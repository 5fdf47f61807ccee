// Random primes for keys. The search is not constant time: how many candidates it drops, and why, is public.
// The arithmetic on a candidate still is.
#pragma once

#include "raise.hpp"

namespace tinylimb {
namespace detail {

// Miller-Rabin rounds for a random candidate. FIPS 186-5, table B.1, gives 5 for 1024 bits (error 2^−112)
// and 4 for 1536 and 2048 (2^−128, 2^−144). Below its range: FIPS 186-4's 7 for 512 bits, then the worst
// case.
constexpr unsigned miller_rabin_rounds(size_t bits) {
  return bits >= 1536 ? 4 : bits >= 1024 ? 5 : bits >= 512 ? 7 : 50;
}

// Whether an odd d < 2^(limb_bits − 1) divides a. Each step adds a multiple of d that clears a limb.
template <class Port, class Limb>
bool is_multiple_of(const Limb* a, size_t n, Limb d) {
  using wide = typename Port::wide;
  const Limb inverse = Port::negated_inverse(d);
  Limb rest = 0;  // at most d + 1
  for (size_t i = 0; i < n; ++i) {
    const wide sum = wide(wide(a[i]) + rest);
    rest = Port::high(wide(sum + Port::mul_word(Limb(Port::mul_word(Limb(sum), inverse)), d)));
  }
  return reveal(Port::mask_if_zero(rest) | Port::mask_if_zero(Limb(rest ^ d)));
}

// Trial division by 3 and the numbers 6k ± 1. Of a candidate far above them, it only ever drops composites.
template <class Port, class Limb>
bool has_small_factor(const Limb* a, size_t n, progress& watch) {
  const unsigned limit = Port::limb_bits == 8 ? 128 : 2048;
  if (is_multiple_of<Port>(a, n, Limb(3))) return true;
  for (unsigned d = 5, gap = 2; d < limit; d += gap, gap = 6 - gap) {
    watch.tick();
    if (is_multiple_of<Port>(a, n, Limb(d))) return true;
  }
  return false;
}

template <class Limb>
struct miller_rabin_slots {
  TINYLIMB_SLOTS(miller_rabin_slots, Limb, (n),  //
                 (y, n),                         // a random base, raised in place
                 (one, n),                       // R mod p
                 (exponent, n));                 // (p − 1)/2
};

template <class Preset>
constexpr size_t prime_search_limbs(size_t n) {
  return modulus<Preset>::arena_limbs(n) + miller_rabin_slots<limb_of<Preset>>::limbs(n) +
         power_table<Preset>::arena_limbs(n);
}

// Miller-Rabin (HAC 4.24) for p ≡ 3 mod 4 of exactly `bits` bits, where a round is y^((p−1)/2) = ±1 and so
// has no secret count of squarings.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status test_prime(bool& is_prime, const Limb* p, size_t n, size_t bits,
                                      random_source random, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const modulus<Preset> field(p, n, memory);
  const miller_rabin_slots<Limb> s(memory, n);
  const power_table<Preset> table(n, bits - 1, memory);
  set_r_squared(field, s.one, n, bits);
  field.leave(s.one, s.one);
  port::copy(s.exponent, p, n);
  halve(s.exponent, n, Limb(0));

  is_prime = true;
  for (unsigned round = miller_rabin_rounds(bits); round != 0 && is_prime; --round) {
    for (uint8_t tries = 0;; ++tries) {  // each try succeeds more often than not
      if (tries == 128) return status::random_failed;
      TINYLIMB_TRY(random_bits<port>(s.y, n, bits, random));
      if (reveal(less_mask<port>(s.y, p, n) & ~zero_mask<port>(s.y, n))) break;
    }
    port::copy(table.one, s.one, n);
    table.raise(field, s.y, s.exponent);
    TINYLIMB_TRY(memory.watch.outcome());
    const mask_for<Limb> is_one = equal_mask<port>(s.y, s.one, n);
    field.add(s.y, s.y, s.one);
    is_prime = reveal(is_one | zero_mask<port>(s.y, n));
  }
  return status::ok;
}

// p[0..n) = a random prime ≡ 3 mod 4 of `bits` ≥ 16 bits, for which suits(p) is true. Its top two bits are
// set, so a product of two has their lengths added. `suits` runs before the costly test and may use the
// arena.
template <class Preset, class Limb, class Filter>
TINYLIMB_MUST_CHECK status generate_prime(Limb* p, size_t n, size_t bits, random_source random,
                                          arena_of<Preset>& memory, Filter suits) {
  using port = typename Preset::port;
  TINYLIMB_ASSERT(bits >= 16 && bits <= n * port::limb_bits);
  // One candidate in 0.35·bits is prime. Only a stuck source fails this often, even if `suits` drops most.
  for (uint32_t tries = static_cast<uint32_t>(bits) << 8; tries != 0; --tries) {
    TINYLIMB_TRY(random_bits<port>(p, n, bits, random));
    set_bit(p, bits - 1);
    set_bit(p, bits - 2);
    p[0] = Limb(p[0] | 3U);
    memory.watch.tick();
    bool found = !has_small_factor<port>(p, n, memory.watch) && suits(static_cast<const Limb*>(p));
    TINYLIMB_TRY(memory.watch.outcome());
    if (found) TINYLIMB_TRY(test_prime<Preset>(found, p, n, bits, random, memory));
    if (found) return status::ok;
  }
  return status::random_failed;
}

// The primes of a key that is being made.
template <class Port>
struct prime_pair {
  TINYLIMB_SLOTS(prime_pair, typename Port::limb, (h), (p, h), (q, h));

  // From big-endian bytes; false if one does not fit.
  bool load(size_t h, const uint8_t* p_bytes, size_t p_size, const uint8_t* q_bytes, size_t q_size) const {
    return reveal(load_big_endian<Port>(p, h, p_bytes, p_size) &
                  load_big_endian<Port>(q, h, q_bytes, q_size));
  }
};

}  // namespace detail
}  // namespace tinylimb
