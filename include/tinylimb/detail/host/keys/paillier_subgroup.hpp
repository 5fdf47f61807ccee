// Making and checking subgroup keys: Ma, Han and Lei, "Optimized Paillier's cryptosystem with fast encryption
// and decryption", ACSAC 2021.
//
// p = 2·a·u + 1 and q = 2·b·v + 1 for distinct primes a, b, u and v, of which a and b are short. The public
// hs has the secret order 2·a·b, so an exponent as long as a·b reaches all over its subgroup.
#pragma once

#include "../../../host/random.hpp"
#include "paillier_table.hpp"

namespace tinylimb::detail::paillier {

// One of the key's primes, p = 2·a·u + 1. Each number has the limbs of p.
class subgroup_prime {
  using port = native_port;
  using limb = port::limb;

 public:
  // For a modulus of `width` bytes.
  explicit subgroup_prime(size_t width)
      : h(width / 2 / sizeof(limb)),
        p(2 * h),
        a(h),
        u(h),
        a_bits_(subgroup_exponent_bits(width) / 2),
        p_bits_(4 * width),
        memory_(ample_limbs<fast>(width)) {}

  // Fixes u and searches over a, whose primes are the cheaper to find.
  [[nodiscard]] status generate(random_source random) {
    const size_t u_bits = p_bits_ - a_bits_ - 1;
    const heap_arena::frame frame(memory_);
    const prime_sieve<port> sieve(h, memory_);
    // From 7/8 of its range up, so that most a's give p the two top bits that make n full length.
    const auto is_large = [&](const limb*) { return reveal(port::mask_of(bit_at(u.data(), u_bits - 3))); };
    const auto gives_candidate = [&](const limb*) {
      operand_scanning::mul<port>(p.data(), a.data(), u.data(), h, static_cast<limb*>(nullptr),
                                  memory_.watch);
      port::add(p.data(), p.data(), p.data(), h);
      p[0] |= 1;
      return reveal(port::mask_of(bit_at(p.data(), p_bits_ - 2))) && !sieve.divides(p.data(), h);
    };
    TINYLIMB_TRY(
        generate_prime<fast>(u.data(), limbs_for_bits<port>(u_bits), u_bits, random, memory_, is_large));
    // About one such p in 40 is prime. Only a stuck source fails this often.
    for (size_t tries = 8 * p_bits_; tries != 0; --tries) {
      TINYLIMB_TRY(generate_prime<fast>(a.data(), a_limbs(), a_bits_, random, memory_, gives_candidate));
      bool found = false;
      TINYLIMB_TRY(test_prime<fast>(found, p.data(), h, p_bits_, random, memory_));
      if (found) return status::ok;
    }
    return status::random_failed;
  }

  // Takes p from a key's stored ring, and a from big-endian bytes. Refuses unless a is a prime ≡ 3 mod 4 of
  // the right length and hs, of the length of a ciphertext, has the order 2·a mod p.
  [[nodiscard]] status check(byte_source stored_p, const secret_vector<uint8_t>& a_given, const uint8_t* hs) {
    const size_t width = h * sizeof(limb);
    if (!reveal(load_big_endian<port>(a.data(), h, a_given.data(), a_given.size())) ||
        declassify(bit_length<port>(a.data(), h)) != a_bits_ || declassify(a[0] & 3U) != 3) {
      return status::invalid_key;
    }
    bool is_prime = false;
    host::system_random random;
    TINYLIMB_TRY(
        test_prime<fast>(is_prime, a.data(), a_limbs(), a_bits_, random_source::of(random), memory_));

    const heap_arena::frame frame(memory_);
    const loaded_ring<fast> ring(stored_p, width, memory_);
    limb *const x = number_slot<fast>(memory_, h).x, *const minus_one = number_slot<fast>(memory_, h).x;
    port::zero(x, h);
    for (const uint8_t* piece = hs; piece != hs + 4 * width; piece += width) {  // Horner's rule
      load_big_endian<port>(minus_one, h, piece, width);
      ring.scale_digit_by_r(minus_one, 1);
      ring.scale_digit_by_r(x, 1);
      ring.base.add(x, x, minus_one);
    }
    const power_table<fast> table(h, a_bits_, memory_);
    set_limb<port>(table.one, h, 1);
    ring.scale_digit_by_r(table.one, 1);
    port::sub(minus_one, ring.base.value, table.one, h);
    const port::mask has_order_2 = equal_mask<port>(x, minus_one, h);
    table.raise(ring.base, x, a.data());
    return is_prime && reveal(equal_mask<port>(x, minus_one, h) & ~has_order_2) ? status::ok
                                                                                : status::invalid_key;
  }

  secret_vector<uint8_t> a_bytes() const {
    secret_vector<uint8_t> out(a_bits_ / 8);
    save_big_endian(out.data(), out.size(), a.data(), h);
    return out;
  }

  const size_t h;
  secret_vector<limb> p, a, u;  // p has room for the whole product

 private:
  size_t a_limbs() const { return limbs_for_bits<port>(a_bits_); }

  const size_t a_bits_, p_bits_;
  heap_arena memory_;
};

}  // namespace tinylimb::detail::paillier
