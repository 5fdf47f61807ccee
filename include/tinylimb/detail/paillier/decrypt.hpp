// Decryption by the Chinese remainder theorem, in constant time.
//
// c^(p−1) = 1 + p·L mod p², where L = −m·q mod p. So p's share of m is q·(L·f mod p), with the stored factor
// f = −1/q² mod p, and m is the sum of the two shares mod n.
#pragma once

#include "combine.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

struct private_view {
  TINYLIMB_MUST_CHECK status open(byte_source record, size_t max_width) {
    record_header header;
    TINYLIMB_TRY(header.load(record, record_kind::paillier_private, max_width));
    TINYLIMB_TRY(public_part.open(record, max_width));
    prime_width = header.extra_pair(0);
    primes = public_part.table();
    const bool fits = prime_width % 8 == 0 && 2 * prime_width >= public_part.width &&
                      prime_width <= max_prime_width(public_part.width);
    return fits ? status::ok : status::invalid_key;
  }

  // The ring of prime 0 or 1; its factor follows.
  byte_source prime(uint8_t which) const { return primes + (which != 0 ? 4 * prime_width : 0); }

  public_view public_part;
  byte_source primes;
  size_t prime_width;
};

// One prime's part of a decryption: make it, raise x to the exponent, then finish. It keeps its limbs for as
// long as it lives.
template <class Preset>
class prime_share {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;

  // Its steps take a window table besides.
  static constexpr size_t arena_limbs(size_t h) { return loaded_ring<Preset>::arena_limbs(h) + 3 * h; }

  // x = c mod p², in Montgomery form, and the exponent is p − 1.
  prime_share(const private_view& key, uint8_t which, const uint8_t* c, arena<port>& memory)
      : frame_(memory),
        key_(key),
        which_(which),
        memory_(memory),
        ring(key.prime(which), key.prime_width, memory),
        x(memory.take(thrice(ring.base.size))),
        exponent(x + ring.element_limbs()) {
    const size_t h = ring.base.size;
    // Horner's rule from the low end gives c/R^pieces.
    port::zero(x, 2 * h);
    uint8_t pieces = 0;
    for (size_t left = key.public_part.ciphertext_bytes(); left != 0; ++pieces) {
      const size_t bytes = smaller(left, key.prime_width);
      left -= bytes;
      load_big_endian<port>(ring.spare, h, c + left, bytes);
      ring.add_and_leave(x, ring.spare);
    }
    const typename arena<port>::frame frame(memory);
    ring.scale_by_r(x, static_cast<uint8_t>(pieces + 1), memory.take(2 * h));
    port::copy(exponent, ring.base.value, h);
    exponent[0] = limb(exponent[0] - 1U);
  }

  void raise() const {
    const size_t bits = 8 * key_.prime_width;
    if (ring.raised_by_port(x, exponent, bits, memory_)) return;
    const typename arena<port>::frame frame(memory_);
    const unsigned window = fixed_window_within<port>(memory_.remaining(), ring.element_limbs(), bits);
    limb* const table = memory_.take(fixed_window_limbs<port>(ring.element_limbs(), window));
    ring.set_one(table);
    power_fixed_window(ring, x, exponent, bits, window, table);
  }

  // share[0..k) = the share. Refuses a c that the prime divides, whose share would give the prime away.
  TINYLIMB_MUST_CHECK status finish(limb* share) const {
    const size_t h = ring.base.size;
    ring.leave(x);
    TINYLIMB_TRY(memory_.watch.outcome());
    if (!reveal(one_mask<port>(x, h))) return status::invalid_ciphertext;

    load_stored(x, h, key_.prime(which_) + thrice(key_.prime_width));  // past the ring
    ring.base.multiply(x + h, x);
    load_stored(x, h, key_.prime(which_ ^ 1));
    ring.base.full_mul(ring.base.product(), x, x + h);
    port::copy(share, ring.base.product(), key_.public_part.width / sizeof(limb));
    return memory_.watch.outcome();
  }

 private:
  const typename arena<port>::frame frame_;
  const private_view& key_;
  const uint8_t which_;
  arena<port>& memory_;

 public:
  const loaded_ring<Preset> ring;
  limb* const x;
  limb* const exponent;
};

template <class Preset>
constexpr size_t share_limbs(size_t h) {
  return prime_share<Preset>::arena_limbs(h) + fixed_window_limbs<typename Preset::port>(2 * h, 1);
}

template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status decrypt_share(Limb* share, const private_view& key, uint8_t which,
                                         const uint8_t* c, arena_of<Preset>& memory) {
  const prime_share<Preset> part(key, which, c, memory);
  part.raise();
  return part.finish(share);
}

// shares[0..2k) = both shares, whose powers run side by side if the port can do that.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status decrypt_shares(Limb* shares, const private_view& key, const uint8_t* c,
                                          arena_of<Preset>& memory) {
  const size_t k = key.public_part.width / sizeof(Limb), h = key.prime_width / sizeof(Limb);
  const size_t bits = 8 * key.prime_width;
  if (!port_power<Preset>::serves(2 * h, 2, bits, memory, 2 * prime_share<Preset>::arena_limbs(h))) {
    TINYLIMB_TRY(decrypt_share<Preset>(shares, key, 0, c, memory));
    return decrypt_share<Preset>(shares + k, key, 1, c, memory);
  }
  const prime_share<Preset> p(key, 0, c, memory), q(key, 1, c, memory);
  const port_power<Preset> powers(2 * h, 2, memory);
  p.ring.hand_over(powers, 0, p.x, p.exponent);
  q.ring.hand_over(powers, 1, q.x, q.exponent);
  powers.run(bits);
  p.ring.take_back(p.x, powers, 0);
  q.ring.take_back(q.x, powers, 1);
  TINYLIMB_TRY(p.finish(shares));
  return q.finish(shares + k);
}

// Adds up shares[0..k) and shares[k..2k), destroying them.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status join_shares(const plaintext_output& out, const public_view& key, Limb* shares,
                                       arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t k = key.width / sizeof(Limb);
  Limb* const n = memory.take(k);
  load_stored(n, k, key.ring);
  add_mod<port>(shares, shares, shares + k, n, k);
  return save_plaintext<port>(out, shares, n, k, shares + k);
}

template <class Preset>
constexpr size_t decrypt_limbs(size_t k) {
  return larger(
      check_limbs<Preset>(k),
      2 * k + share_limbs<Preset>(max_prime_width(k * sizeof(limb_of<Preset>)) / sizeof(limb_of<Preset>)));
}

template <class Preset>
TINYLIMB_MUST_CHECK status decrypt(const plaintext_output& out, const private_view& key, const uint8_t* c,
                                   arena_of<Preset>& memory) {
  TINYLIMB_TRY(check_ciphertext<Preset>(key.public_part, c, key.public_part.ciphertext_bytes(), memory));
  const typename arena_of<Preset>::frame frame(memory);
  const size_t k = key.public_part.width / sizeof(limb_of<Preset>);
  limb_of<Preset>* const shares = memory.take(2 * k);
  TINYLIMB_TRY(decrypt_shares<Preset>(shares, key, c, memory));
  return join_shares<Preset>(out, key.public_part, shares, memory);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
