// Trial division of secret candidates by the primes of a public sieve. The candidates are independent and are
// never sieved themselves: where one was struck out would tell the residues of its prime neighbour.
#pragma once

#include "../core/workspace.hpp"
#include "../mp/limbs.hpp"

namespace tinylimb {
namespace detail {

// a/R mod an odd d < 2^(limb_bits − 1), as a number up to d + 1. Each step adds a multiple of d that clears a
// limb.
template <class Port, class Limb>
Limb shrink_modulo(const Limb* a, size_t n, Limb d) {
  using wide = typename Port::wide;
  const Limb inverse = Port::negated_inverse(d);
  Limb rest = 0;
  for (size_t i = 0; i < n; ++i) {
    const wide sum = wide(wide(a[i]) + rest);
    rest = Port::high(wide(sum + Port::mul_word(Limb(Port::mul_word(Limb(sum), inverse)), d)));
  }
  return rest;
}

// Whether such a d > 1 divides a, made public.
template <class Port, class Limb>
bool is_multiple_of(const Limb* a, size_t n, Limb d) {
  const Limb rest = shrink_modulo<Port>(a, n, d);
  return reveal(Port::mask_if_zero(rest) | Port::mask_if_zero(Limb(rest ^ d)));
}

// It keeps its limbs until the caller's frame ends.
template <class Port>
class prime_sieve {
  using limb = typename Port::limb;
  using wide = typename Port::wide;

 public:
  // For candidates of n limbs. A bit stands for an odd number below 2¹⁵ that leaves a limb's top bit clear.
  // Only a 64-bit limb holds enough primes at once to repay a long list.
  static constexpr size_t arena_limbs(size_t n) {
    return smaller(Port::limb_bits == 64 ? n * smaller(n, 4) : n,
                   (Port::limb_bits == 8 ? 64U : 16384U) / Port::limb_bits);
  }

  // Eratosthenes' sieve.
  prime_sieve(size_t n, arena<Port>& memory)
      : odd_numbers_(arena_limbs(n) * Port::limb_bits),
        is_composite_(memory.take(arena_limbs(n))),
        watch_(memory.watch) {
    Port::zero(is_composite_, arena_limbs(n));
    for (size_t i = 1, square = 4; square < odd_numbers_; square += 4 * ++i) {  // of 2i + 1
      if (bit_at(is_composite_, i) != 0) continue;
      watch_.tick();
      for (size_t multiple = square; multiple < odd_numbers_; multiple += 2 * i + 1)
        set_bit(is_composite_, multiple);
    }
  }

  // Which of the primes first divides a, if any, is made public. One pass over a serves as many
  // primes as fit in a limb together.
  bool divides(const limb* a, size_t n) const {
    for (size_t next = 1; next < odd_numbers_;) {
      watch_.tick();
      limb primes[most_in_group] = {}, product = 1;
      size_t count = 0;
      for (; next < odd_numbers_ && count < most_in_group; next = prime_after(next)) {
        primes[count] = limb(2 * next + 1);
        const wide longer = Port::mul_word(product, primes[count]);
        if (Port::high(longer) != 0 || limb(longer) >> (Port::limb_bits - 1) != 0) break;
        product = limb(longer);
        ++count;
      }
      const limb rest = shrink_modulo<Port>(a, n, product);
      for (size_t i = 0; i < count; ++i) {
        if (is_multiple_of<Port>(&rest, 1, primes[i])) return true;
      }
    }
    return false;
  }

 private:
  static constexpr size_t most_in_group = sizeof(limb);

  size_t prime_after(size_t i) const {
    for (++i; i < odd_numbers_; ++i) {
      const limb ahead = limb(limb(~is_composite_[i / Port::limb_bits]) >> i % Port::limb_bits);
      if (Port::limb_bits != 64 && (ahead & 1U) != 0) break;
      // A wide CPU would mispredict a step at a time, and has an instruction for this.
      if (Port::limb_bits == 64 && ahead != 0) return i + static_cast<size_t>(__builtin_ctzll(ahead));
    }
    return i;
  }

  const size_t odd_numbers_;
  limb* const is_composite_;  // bit i for 2i + 1
  progress& watch_;
};

}  // namespace detail
}  // namespace tinylimb
