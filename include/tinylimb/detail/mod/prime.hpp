// Random primes for keys. The search is not constant time: how many candidates it drops, and why, is public.
// The arithmetic on a candidate still is.
#pragma once

#include "raise.hpp"
#include "sieve.hpp"

namespace tinylimb {
namespace detail {

// Miller-Rabin rounds for a random candidate. FIPS 186-5, table B.1, gives 5 for 1024 bits (error 2^−112)
// and 4 for 1536 and 2048 (2^−128, 2^−144). Below its range: FIPS 186-4's 7 for 512 bits, then the worst
// case.
constexpr unsigned miller_rabin_rounds(size_t bits) {
  return bits >= 1536 ? 4 : bits >= 1024 ? 5 : bits >= 512 ? 7 : 50;
}

// x = 2^−e, from x = 1, in Montgomery form. It needs no table and no long product: one row by 2^(B − 1 − w)
// and one row of reduction, for limbs of B bits, divide by 2^(w + 1). `row` has n + 1 limbs.
template <class Modulus, class Limb>
void power_of_half(const Modulus& field, Limb* x, const Limb* e, size_t bits, Limb* row) {
  using port = typename Modulus::port;
  constexpr unsigned window = sizeof(Limb) == 8 ? 6 : sizeof(Limb) == 4 ? 5 : sizeof(Limb) == 2 ? 4 : 3;
  const size_t n = field.size;
  const Limb inverse = port::negated_inverse(field.value[0]);
  size_t position = 0;
  while (position < bits) position += window;
  while (position != 0 && !field.watch.cancelled()) {
    position -= window;
    size_t w = gather_bits(e, bits, position, window);
    Limb factor = 1;
    for (unsigned step = 1; step < port::limb_bits; step *= 2, w >>= 1) {
      field.square(x);
      factor = Limb(factor ^ ((factor ^ Limb(factor << step)) & ~port::mask_of(Limb(w & 1U))));
    }
    port::zero(row, n);
    row[n] = port::mul_add_row(row, x, n, factor);
    port::subtract_once(x, row + 1, port::reduce_row(row, field.value, n, inverse, 0), field.value, n);
    field.twice(x);
  }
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
  return prime_sieve<typename Preset::port>::arena_limbs(n) + modulus<Preset>::arena_limbs(n) +
         miller_rabin_slots<limb_of<Preset>>::limbs(n) + power_table<Preset>::arena_limbs(n);
}

// Miller-Rabin (HAC 4.24) for p ≡ 3 mod 4 of exactly `bits` bits, where a round is y^((p−1)/2) = ±1 and so
// has no secret count of squarings. A quicker round with a fixed base comes first, and is not counted.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status test_prime(bool& is_prime, const Limb* p, size_t n, size_t bits,
                                      random_source random, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const modulus<Preset> field(p, n, memory);
  const miller_rabin_slots<Limb> s(memory, n);
  const power_table<Preset> table(n, bits - 1, memory);
  port::zero(s.one, n);
  set_bit(s.one, bits - 1);
  for (size_t exponent = bits - 1; exponent < n * port::limb_bits; ++exponent) {
    memory.watch.tick();
    field.twice(s.one);
  }
  port::copy(s.exponent, p, n);
  halve(s.exponent, n, Limb(0));

  const auto is_plus_or_minus_one = [&] {
    const mask_for<Limb> is_one = equal_mask<port>(s.y, s.one, n);
    field.add(s.y, s.y, s.one);
    return reveal(is_one | zero_mask<port>(s.y, n));
  };
  port::copy(s.y, s.one, n);
  if (table.is_by_port()) {
    field.twice(s.y);
    port::copy(table.one, s.one, n);
    table.raise(field, s.y, s.exponent);
  } else {
    power_of_half(field, s.y, s.exponent, bits - 1, table.one);
  }
  TINYLIMB_TRY(memory.watch.outcome());
  is_prime = is_plus_or_minus_one();
  for (unsigned round = miller_rabin_rounds(bits); round != 0 && is_prime; --round) {
    for (uint8_t tries = 0;; ++tries) {  // each try succeeds more often than not
      if (tries == 128) return status::random_failed;
      TINYLIMB_TRY(random_bits<port>(s.y, n, bits, random));
      if (reveal(less_mask<port>(s.y, p, n) & ~zero_mask<port>(s.y, n))) break;
    }
    port::copy(table.one, s.one, n);
    table.raise(field, s.y, s.exponent);
    TINYLIMB_TRY(memory.watch.outcome());
    is_prime = is_plus_or_minus_one();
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
  const typename arena<port>::frame frame(memory);
  const prime_sieve<port> sieve(n, memory);
  // One candidate in 0.35·bits is prime. Only a stuck source fails this often, even if `suits` drops most.
  for (uint32_t tries = static_cast<uint32_t>(bits) << 8; tries != 0; --tries) {
    TINYLIMB_TRY(random_bits<port>(p, n, bits, random));
    set_bit(p, bits - 1);
    set_bit(p, bits - 2);
    p[0] = Limb(p[0] | 3U);
    memory.watch.tick();
    bool found = !sieve.divides(p, n) && suits(static_cast<const Limb*>(p));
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
