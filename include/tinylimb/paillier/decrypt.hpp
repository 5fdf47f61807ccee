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

template <class Preset>
constexpr size_t share_limbs(size_t h, unsigned window) {
  return loaded_ring<Preset>::arena_limbs(h) + 3 * h +
         fixed_window_limbs<typename Preset::port>(2 * h, window);
}

// share[0..k) = one prime's share. Refuses a c that the prime divides, whose share would give the prime away.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status decrypt_share(Limb* share, const private_view& key, uint8_t which,
                                         const uint8_t* c, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t width = key.prime_width, h = width / sizeof(Limb);
  const loaded_ring<Preset> ring(key.prime(which), width, memory);
  Limb* const x = memory.take(thrice(h));
  Limb* const exponent = x + 2 * h;
  const unsigned window = fixed_window_within<port>(memory.remaining(), 2 * h, 8 * width);
  Limb* const table = memory.take(fixed_window_limbs<port>(2 * h, window));

  // Horner's rule from the low end gives c/R^pieces.
  port::zero(x, 2 * h);
  uint8_t pieces = 0;
  for (size_t left = key.public_part.ciphertext_bytes(); left != 0; ++pieces) {
    const size_t bytes = smaller(left, width);
    left -= bytes;
    load_big_endian<port>(ring.spare, h, c + left, bytes);
    ring.add_and_leave(x, ring.spare);
  }
  ring.scale_by_r(x, static_cast<uint8_t>(pieces + 1), table);

  port::copy(exponent, ring.base.value, h);
  exponent[0] = Limb(exponent[0] - 1U);
  ring.set_one(table);
  if (!ring.raised_by_port(x, exponent, 8 * width, memory)) {
    power_fixed_window(ring, x, exponent, 8 * width, window, table);
  }
  ring.leave(x);
  TINYLIMB_TRY(memory.watch.outcome());
  if (!reveal(one_mask<port>(x, h))) return status::invalid_ciphertext;

  load_stored(x, h, key.prime(which) + thrice(width));  // past the ring
  ring.base.multiply(x + h, x);
  load_stored(x, h, key.prime(which ^ 1));
  ring.base.full_mul(table, x, x + h);
  port::copy(share, table, key.public_part.width / sizeof(Limb));
  return memory.watch.outcome();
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
constexpr size_t decrypt_limbs(size_t k, unsigned window = 1) {
  return larger(check_limbs<Preset>(k),
                2 * k + share_limbs<Preset>(
                            max_prime_width(k * sizeof(limb_of<Preset>)) / sizeof(limb_of<Preset>), window));
}

template <class Preset>
TINYLIMB_MUST_CHECK status decrypt(const plaintext_output& out, const private_view& key, const uint8_t* c,
                                   arena_of<Preset>& memory) {
  TINYLIMB_TRY(check_ciphertext<Preset>(key.public_part, c, key.public_part.ciphertext_bytes(), memory));
  const typename arena_of<Preset>::frame frame(memory);
  const size_t k = key.public_part.width / sizeof(limb_of<Preset>);
  limb_of<Preset>* const shares = memory.take(2 * k);
  TINYLIMB_TRY(decrypt_share<Preset>(shares, key, 0, c, memory));
  TINYLIMB_TRY(decrypt_share<Preset>(shares + k, key, 1, c, memory));
  return join_shares<Preset>(out, key.public_part, shares, memory);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
