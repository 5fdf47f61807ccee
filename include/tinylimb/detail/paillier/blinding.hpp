// The slow half of encryption: a random n-th power B = b0 + b1·n mod n².
// A blinder is held as (b0·R mod n, b1), so that m·b0 takes one Montgomery product.
#pragma once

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

// A sliding window for a base of one digit. Products by that are cheaper, so a window pays only from three
// bits; below that the table is just the digit. It needs no identity, since the exponent is not 0.
template <class Preset>
struct digit_window_vartime : windowed<0> {
  using limb = limb_of<Preset>;
  static constexpr bool yields_to_port = true;

  template <class Port>
  static constexpr unsigned widest(size_t bits) {
    return Preset::is_compact ? 1 : best_sliding_window(bits);
  }
  template <class Port>
  static constexpr size_t table_limbs(size_t n, unsigned window) {
    return window >= 3 ? sliding_window_limbs(n, window) : n / 2;
  }
  static void power(const loaded_ring<Preset>& ring, limb* x, const limb* e, size_t bits, unsigned window,
                    limb* table) {
    if (!Preset::is_compact && window >= 3)
      return power_sliding_window_vartime(ring, x, e, bits, window, table);
    Preset::port::copy(table, x, ring.base.size);
    power_binary_vartime(by_digit{ring, ring.watch}, x, table, e, bits);
  }

  struct by_digit {
    void square(limb* x) const { ring.square(x); }
    void multiply(limb* x, const limb* y) const { ring.multiply_by_digit(x, y); }

    const two_digit_ring<Preset>& ring;
    progress& watch;
  };
};

template <class Preset>
using digit_power_table = power_table<Preset, digit_window_vartime<Preset>>;

// x = x[0..k)^n, in Montgomery form. The result depends only on the base mod n, so it needs no second digit.
template <class Preset, class Limb>
void raise_to_n(const loaded_ring<Preset>& ring, Limb* x, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const size_t k = ring.base.size;
  Preset::port::zero(x + k, k);
  const digit_power_table<Preset> table(2 * k, bit_length<typename Preset::port>(ring.base.value, k), memory);
  table.raise(ring, x, ring.base.value);
}

// B = r^n for a random r (Paillier, §4). A random digit is as good in Montgomery form as out of it.
struct plain_blinding {
  template <class Preset>
  static constexpr size_t arena_limbs(size_t k) {
    return digit_power_table<Preset>::arena_limbs(2 * k);
  }

  template <class Preset, class Limb>
  static TINYLIMB_MUST_CHECK status make(Limb* x, const loaded_ring<Preset>& ring, const public_view&,
                                         random_source random, arena_of<Preset>& memory) {
    TINYLIMB_TRY(random_residue(x, ring.base, random));  // r·R
    raise_to_n(ring, x, memory);                         // r^n·R
    finish_blinder(ring, x);
    return memory.watch.outcome();
  }
};

// B = hs^α for a random α half as long as n, from the key's comb: Damgård, Jurik and Nielsen, "A
// generalization of Paillier's public-key system with applications to electronic voting". A subgroup key
// differs only in its shorter α.
// An entry is stored as a·(1 + t·n): the walk multiplies by the digits a and adds up the t's.
struct fast_blinding {
  template <class Limb>
  struct slots {
    TINYLIMB_SLOTS(slots, Limb, (k),  //
                   (t_sum, k),        // of the entries so far, mod n
                   (digit, k),        // one entry's a, then its t
                   (alpha, (k + 1) / 2));
  };
  template <class Preset>
  static constexpr size_t arena_limbs(size_t k) {
    return slots<limb_of<Preset>>::limbs(k);
  }

  template <class Preset, class Limb>
  static TINYLIMB_MUST_CHECK status make(Limb* x, const two_digit_ring<Preset>& ring, const public_view& key,
                                         random_source random, arena_of<Preset>& memory) {
    using port = typename Preset::port;
    const size_t k = ring.base.size, bits = key.exponent_bits();
    if (key.comb.teeth > 12 || key.comb.exponent_bits() < bits) return status::invalid_key;
    const typename arena<port>::frame frame(memory);
    const slots<Limb> s(memory, k);
    TINYLIMB_TRY(draw<port>(s.alpha, k, bits, random));

    port::zero(x, 2 * k);
    port::zero(s.t_sum, k);
    walker<Preset> walk{ring, key, x, s.t_sum, s.digit, false};
    walk_comb(walk, key.comb, s.alpha, bits);
    finish(ring, x, s.t_sum);
    return memory.watch.outcome();
  }

  template <class Port, class Limb>
  static TINYLIMB_MUST_CHECK TINYLIMB_INLINE status draw(Limb* alpha, size_t k, size_t bits,
                                                         random_source random) {
    TINYLIMB_TRY(random_bits<Port>(alpha, (k + 1) / 2, bits, random));
    return reveal(zero_mask<Port>(alpha, (k + 1) / 2)) ? status::random_failed : status::ok;
  }

  // From x = A·R, where B = A·(1 + t_sum·n), to a blinder. Destroys t_sum.
  template <class Preset, class Limb>
  static TINYLIMB_INLINE void finish(const two_digit_ring<Preset>& ring, Limb* x, Limb* t_sum) {
    const size_t k = ring.base.size;
    finish_blinder(ring, x);  // (b0·R, a1), where A = b0 + a1·n
    ring.base.multiply(t_sum, x);
    ring.base.add(x + k, x + k, t_sum);  // b1 = a1 + t_sum·b0
  }

 private:
  template <class Preset>
  struct walker {
    // A block holds all its a's, then all its t's.
    void absorb(size_t block, size_t index) {
      using port = typename Preset::port;
      const size_t k = ring.base.size, count = key.comb.block_entries();
      const byte_source digits = key.table().entry(2 * block << key.comb.teeth, key.width);
      if (port::has_cache) ring.watch.tick();  // each load then reads half a block
      load_entry<port>(started ? digit : x, digits, k, count, index);
      if (started) ring.multiply_by_digit(x, digit);
      started = true;
      if (port::has_cache) ring.watch.tick();
      load_entry<port>(digit, digits.entry(count, key.width), k, count, index);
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
