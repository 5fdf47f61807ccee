// The slow half of encryption: a random n-th power B = b0 + b1·n mod n².
// A blinder is held as (b0·R mod n, b1), so that m·b0 takes one Montgomery product.
#pragma once

#include "../mod/power.hpp"
#include "record.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

// From B·R in digits to a blinder.
template <class Preset, class Limb>
void finish_blinder(const two_digit_ring<Preset>& ring, Limb* x) {
  Preset::port::copy(ring.spare, x, ring.base.size);
  ring.leave(x);
  Preset::port::copy(x, ring.spare, ring.base.size);
}

// x[0..k) = a random residue. Reducing 128 bits too many takes the same time on every draw, unlike rejection.
template <class Modulus, class Limb>
TINYLIMB_MUST_CHECK status random_residue(Limb* x, const Modulus& n, random_source random) {
  using port = typename Modulus::port;
  const size_t r_bits = n.size * port::limb_bits;
  const size_t bits = r_bits + smaller(128, bit_length<port>(n.value, n.size) - 1);
  TINYLIMB_TRY(random_bits<port>(n.product(), 2 * n.size, bits, random));
  n.reduce_into(x, n.product());
  return reveal(zero_mask<port>(x, n.size)) ? status::random_failed : status::ok;
}

// x = x[0..k)^n, in Montgomery form. The result depends only on the base mod n, so it needs no second digit.
template <class Preset, class Limb>
void raise_to_n(const loaded_ring<Preset>& ring, Limb* x, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t k = ring.base.size;
  const size_t bits = bit_length<port>(ring.base.value, k);
  port::zero(x + k, k);
  if (ring.raised_by_port(x, ring.base.value, bits, memory)) return;
  // Products by a single digit are cheaper, so a window pays only from three bits.
  const unsigned window = Preset::is_compact ? 1 : sliding_window_within(memory.remaining(), 2 * k, bits);
  if (window >= 3) {
    Limb* const table = memory.take(sliding_window_limbs(2 * k, window));
    power_sliding_window_vartime(ring, x, ring.base.value, bits, window, table);
  } else {
    Limb* const base = memory.take(k);
    port::copy(base, x, k);
    power_binary_vartime(by_single_digit<Preset>{ring, ring.watch}, x, base, ring.base.value, bits);
  }
}

// B = r^n for a random r: Paillier's own scheme. A random digit is as good in Montgomery form as out of it.
struct plain_blinding {
  static constexpr size_t arena_limbs(size_t k) { return k; }

  template <class Preset, class Limb>
  static TINYLIMB_MUST_CHECK status make(Limb* x, const loaded_ring<Preset>& ring, const public_view&,
                                         random_source random, arena_of<Preset>& memory) {
    TINYLIMB_TRY(random_residue(x, ring.base, random));
    raise_to_n(ring, x, memory);
    finish_blinder(ring, x);
    return memory.watch.outcome();
  }
};

// B = hs^α for a random α half as long as n, from the key's comb (Damgård, Jurik and Nielsen).
// An entry is stored as a·(1 + t·n): the walk multiplies by the digits a and adds up the t's.
struct fast_blinding {
  static constexpr size_t arena_limbs(size_t k) { return 2 * k + (k + 1) / 2; }
  static constexpr size_t exponent_bits(size_t width) { return 4 * width; }

  template <class Preset, class Limb>
  static TINYLIMB_MUST_CHECK status make(Limb* x, const two_digit_ring<Preset>& ring, const public_view& key,
                                         random_source random, arena_of<Preset>& memory) {
    using port = typename Preset::port;
    const size_t k = ring.base.size, bits = exponent_bits(key.width);
    if (key.comb.teeth > 12 || key.comb.exponent_bits() < bits) return status::invalid_key;
    const typename arena<port>::frame frame(memory);
    Limb* const t_sum = memory.take(arena_limbs(k));
    Limb* const digit = t_sum + k;
    Limb* const alpha = digit + k;
    TINYLIMB_TRY(random_bits<port>(alpha, (k + 1) / 2, bits, random));
    if (reveal(zero_mask<port>(alpha, (k + 1) / 2))) return status::random_failed;

    port::zero(x, 2 * k);
    port::zero(t_sum, k);
    walker<Preset> walk{ring, key, x, t_sum, digit, false};
    walk_comb(walk, key.comb, alpha, bits);
    finish_blinder(ring, x);
    ring.base.multiply(t_sum, x);
    ring.base.add(x + k, x + k, t_sum);
    return memory.watch.outcome();
  }

 private:
  template <class Preset>
  struct walker {
    // A block holds all its a's, then all its t's.
    void absorb(size_t block, size_t index) {
      using port = typename Preset::port;
      const size_t k = ring.base.size, count = key.comb.block_entries();
      const size_t half_block = key.width << key.comb.teeth;
      const byte_source digits = key.table() + times(2 * half_block, block);
      load_entry<port>(started ? digit : x, digits, k, count, index);
      if (started) ring.multiply_by_digit(x, digit);
      started = true;
      load_entry<port>(digit, digits + half_block, k, count, index);
      ring.base.add(t_sum, t_sum, digit);
    }

    bool next_column() {
      ring.square(x);
      ring.base.twice(t_sum);
      return !ring.watch.cancelled();
    }

    const two_digit_ring<Preset>& ring;
    const public_view& key;
    limb_of<Preset>*x, *t_sum, *digit;
    bool started;
  };
};

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
