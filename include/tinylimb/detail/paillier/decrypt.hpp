// Decryption by the Chinese remainder theorem (Paillier, §7), in constant time.
//
// There m_p = L_p(c^(p−1) mod p²)·h_p mod p, where L_p(x) = (x − 1)/p is just x's second digit. With g = n +
// 1, h_p = −1/q. The record holds f = h_p/q mod p, so that p's share, q·(L_p·f mod p), is m_p mod p and 0 mod
// q. Then m is the sum of the two shares mod n.
#pragma once

#include "plaintext.hpp"
#include "sum.hpp"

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

// One prime's part of a decryption, as a Half of raise.hpp. Here p is that prime, and q the other.
template <class Preset>
class prime_share {
  using port = typename Preset::port;
  using limb = typename port::limb;

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (h),  //
                   (x, 2 * h),        // c·R mod p², raised in place
                   (exponent, h));    // p − 1
  };
  struct finish_slots {
    TINYLIMB_SLOTS(finish_slots, limb, (h), (f, h),
                   (q, h));  // as the record holds them: f in Montgomery form
  };

 public:
  static constexpr size_t digits = 2;

  static constexpr size_t arena_limbs(size_t h) {
    return loaded_ring<Preset>::arena_limbs(h) + slots::limbs(h);
  }

  struct whole {
    size_t element_limbs() const { return 2 * key.prime_width / sizeof(limb); }
    size_t exponent_bits() const { return 8 * key.prime_width; }
    size_t half_limbs() const { return arena_limbs(key.prime_width / sizeof(limb)); }

    const private_view& key;
    const uint8_t* c;
    limb* shares[2];  // k limbs each
  };

  prime_share(const whole& of, uint8_t which, arena<port>& memory)
      : of_(of),
        which_(which),
        ring_(of.key.prime(which), of.key.prime_width, memory),
        s(memory, ring_.base.size) {}

  const loaded_ring<Preset>& group() const { return ring_; }
  limb* x() const { return s.x; }
  const limb* exponent() const { return s.exponent; }

  void start(limb* one) const {
    const size_t h = ring_.base.size;
    // Horner's rule from the low end gives c/R^pieces.
    port::zero(s.x, 2 * h);
    uint8_t pieces = 0;
    for (size_t left = of_.key.public_part.ciphertext_bytes(); left != 0; ++pieces) {
      const size_t bytes = smaller(left, of_.key.prime_width);
      left -= bytes;
      load_big_endian<port>(ring_.spare, h, of_.c + left, bytes);
      ring_.add_and_leave(s.x, ring_.spare);
    }
    ring_.scale_by_r(s.x, static_cast<uint8_t>(pieces + 1), one);  // which leaves R² there
    ring_.leave(one);
    port::copy(s.exponent, ring_.base.value, h);
    s.exponent[0] = limb(s.exponent[0] - 1U);
  }

  // Refuses a c that p divides, whose share would give p away.
  TINYLIMB_MUST_CHECK status finish(limb* spare) const {
    const private_view& key = of_.key;
    const size_t h = ring_.base.size;
    ring_.leave(s.x);  // c^(p−1) = 1 + p·L_p
    TINYLIMB_TRY(ring_.watch.outcome());
    if (!reveal(one_mask<port>(s.x, h))) return status::invalid_ciphertext;

    const finish_slots stored(scratch_at(spare), h);
    load_stored(stored.f, h, key.prime(which_) + 3 * length(key.prime_width));  // past the ring
    load_stored(stored.q, h, key.prime(which_ ^ 1));
    ring_.base.multiply(s.x + h, stored.f);                        // m_p/q mod p
    ring_.base.full_mul(ring_.base.product(), stored.q, s.x + h);  // the share, which is below n
    port::copy(of_.shares[which_], ring_.base.product(), key.public_part.width / sizeof(limb));
    return ring_.watch.outcome();
  }

 private:
  const whole& of_;
  const uint8_t which_;
  const loaded_ring<Preset> ring_;
  const slots s;
};

// share[0..k) = one share, for a caller with a thread for each.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status decrypt_share(Limb* share, const private_view& key, uint8_t which,
                                         const uint8_t* c, arena_of<Preset>& memory) {
  return raise_half<Preset, prime_share<Preset>>({key, c, {share, share}}, which, memory);
}

// shares[0..2k) = both.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status decrypt_shares(Limb* shares, const private_view& key, const uint8_t* c,
                                          arena_of<Preset>& memory) {
  const size_t k = key.public_part.width / sizeof(Limb);
  return raise_halves<Preset, prime_share<Preset>>({key, c, {shares, shares + k}}, memory);
}

// Adds up shares[0..k) and shares[k..2k), destroying them.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status join_shares(const plaintext_output& out, const public_view& key, Limb* shares,
                                       arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const size_t k = key.width / sizeof(Limb);
  Limb* const n = number_slot<Preset>(memory, k).x;
  load_stored(n, k, key.ring);
  add_mod<port>(shares, shares, shares + k, n, k);  // m
  return save_plaintext<port>(out, shares, n, k, shares + k);
}

template <class Preset>
constexpr size_t decrypt_limbs(size_t k) {
  return larger(check_limbs<Preset>(k),
                element_slot<Preset>::limbs(k) +
                    larger(prime_share<Preset>::arena_limbs(max_prime_limbs<Preset>(k)) +
                               power_table<Preset>::arena_limbs(2 * max_prime_limbs<Preset>(k)),
                           number_slot<Preset>::limbs(k)));
}

template <class Preset>
TINYLIMB_MUST_CHECK status decrypt(const plaintext_output& out, const private_view& key, const uint8_t* c,
                                   arena_of<Preset>& memory) {
  TINYLIMB_TRY(check_ciphertext<Preset>(key.public_part, c, key.public_part.ciphertext_bytes(), memory));
  const typename arena_of<Preset>::frame frame(memory);
  auto* const shares = element_slot<Preset>(memory, key.public_part.width / sizeof(limb_of<Preset>)).x;
  TINYLIMB_TRY(decrypt_shares<Preset>(shares, key, c, memory));
  return join_shares<Preset>(out, key.public_part, shares, memory);
}

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
