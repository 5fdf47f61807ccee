// Quick tests for a Paillier key that hides nothing. They read only n and hs, so their time may vary. They
// catch accidents and crude keys: nothing that is quick can prove a modulus hard to factor.
#pragma once

#include <set>

#include "../../paillier/keygen.hpp"
#include "../big_endian.hpp"
#include "../memory.hpp"
#include "wide.hpp"

namespace tinylimb::detail::paillier {

class flaw_finder {
  using limb = native_port::limb;
  using residue = std::vector<limb>;  // mod n, in Montgomery form

 public:
  // n is odd, and has no leading zeros.
  explicit flaw_finder(const std::vector<uint8_t>& n)
      : k_(stored_limbs<native_port>(8 * n.size())),
        n_(limbs_of(n, k_)),
        memory_(ample_limbs<fast>(k_ * sizeof(limb))),
        ring_(n_.data(), k_, memory_) {
    set_r_squared(ring_, r_squared_.data(), k_, trimmed_bits(n));
    ring_.leave(one_.data(), r_squared_.data());
  }

  bool has_small_factor() const {
    return std::any_of(primes().begin(), primes().end(),
                       [&](limb d) { return is_multiple_of<native_port>(n_.data(), k_, d); });
  }

  // If n is a power of the prime p, then 2^n ≡ 2 mod p.
  bool is_like_a_prime() {
    residue x = one_, two = one_;
    ring_.twice(two.data());
    for (size_t i = k_ * native_port::limb_bits; i-- != 0;) {
      ring_.square(x.data());
      if ((n_[i / native_port::limb_bits] >> i % native_port::limb_bits & 1) != 0) ring_.twice(x.data());
    }
    return agree_mod_a_factor(x, two);
  }

  // With y = hs^lcm(1 … smooth_bound): whether y is 1 mod a factor of n (Pollard's p − 1), or has an order of
  // at most order_steps² (Shanks's baby and giant steps). hs is at most twice as long as n.
  bool has_small_order(const std::vector<uint8_t>& hs) {
    residue y = limbs_of(hs, 2 * k_);
    ring_.multiply(&y[k_], r_squared_.data());
    for (limb* half : {y.data(), &y[k_]}) ring_.multiply(half, r_squared_.data());
    ring_.add(y.data(), y.data(), &y[k_]);
    y.resize(k_);  // now hs mod n

    for (size_t power = 2; power <= smooth_bound; power *= 2) ring_.square(y.data());
    for (auto p = primes().begin(); *p < smooth_bound; ++p) {
      for (size_t power = *p; power <= smooth_bound; power *= *p) y = raised(y, *p);
    }
    if (agree_mod_a_factor(y, one_)) return true;

    std::set<residue> babies;
    residue stride = one_, giant = one_;
    for (size_t i = 0; i < order_steps; ++i) {
      babies.insert(stride);
      ring_.multiply(stride.data(), y.data());
    }
    for (size_t i = 0; i < order_steps; ++i) {
      ring_.multiply(giant.data(), stride.data());
      if (babies.count(giant) != 0) return true;
    }
    return false;
  }

 private:
  static constexpr size_t factor_bound = size_t{1} << 17, smooth_bound = 256, order_steps = 512;

  // The odd ones below factor_bound.
  static const std::vector<limb>& primes() {
    static const std::vector<limb> sieved = [] {
      std::vector<limb> found;
      std::vector<char> is_composite(factor_bound);
      for (size_t d = 3; d < factor_bound; d += 2) {
        if (is_composite[d] != 0) continue;
        found.push_back(static_cast<limb>(d));
        for (size_t multiple = d; multiple < factor_bound; multiple += 2 * d) is_composite[multiple] = 1;
      }
      return found;
    }();
    return sieved;
  }

  static residue limbs_of(const std::vector<uint8_t>& number, size_t limbs) {
    residue loaded(limbs);
    load_big_endian<native_port>(loaded.data(), limbs, number.data(), number.size());
    return loaded;
  }

  residue raised(const residue& x, limb exponent) const {
    if (exponent == 1) return x;
    residue power = raised(x, exponent / 2);
    ring_.square(power.data());
    if (exponent % 2 != 0) ring_.multiply(power.data(), x.data());
    return power;
  }

  bool agree_mod_a_factor(residue a, const residue& b) {
    ring_.sub(a.data(), a.data(), b.data());
    return !reveal(invert<native_port>(a.data(), a.data(), n_.data(), k_, memory_));
  }

  const size_t k_;
  const residue n_;
  heap_arena memory_;
  const modulus<fast> ring_;
  residue r_squared_ = residue(k_), one_ = residue(k_);
};

// Null, or what is wrong. The numbers have no leading zeros, and hs may be empty. Passes a toy that is too
// short for a key file, which could fail by chance, and numbers that no load would take anyway.
inline const char* flaw_of(const std::vector<uint8_t>& n, const std::vector<uint8_t>& hs) {
  if (trimmed_bits(n) + 1 < host::min_paillier_file_bits || n.back() % 2 == 0 || hs.size() > 2 * n.size())
    return nullptr;
  flaw_finder finder(n);
  if (finder.has_small_factor()) return "'n' has a small factor";
  if (n.back() % 8 == 1) {
    const wide_integer root = square_root_vartime(to_wide(n));
    if (root * root == to_wide(n)) return "'n' is a square";
  }
  if (finder.is_like_a_prime()) return "'n' is a prime, or the power of one";
  return !hs.empty() && finder.has_small_order(hs) ? "'hs' has a small order" : nullptr;
}

}  // namespace tinylimb::detail::paillier
