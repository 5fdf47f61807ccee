// Paillier's slow steps on the port's lanes. Each class takes the steps of for_each_in_lanes, and gives just
// what the single call in paillier/ gives.
#pragma once

#include "../keys/paillier_key.hpp"
#include "powers.hpp"

namespace tinylimb::detail::paillier {

/// For a key with g = n + 1. On the power_kernel, with one job, it is also a fast key's single call.
template <class Kernel>
class encryptions {
  using port = native_port;
  using limb = port::limb;

 public:
  static constexpr size_t width = Kernel::most_jobs;
  static bool serve(const host_key& key, size_t jobs = width) {
    return key.g.empty() && heap_jobs<Kernel>::serves(2 * key.limbs(), jobs) &&
           (key.hs.empty() || Kernel::chains(2 * key.limbs(), key.key.comb.blocks));
  }

  explicit encryptions(const host_key& key, size_t jobs = width)
      : key_(key.key),
        k_(key.limbs()),
        jobs_(jobs),
        memory_(key.arena_limbs()),
        ring_(key_, memory_),
        x_(element_slot<fast>(memory_, k_).x),
        powers_(2 * k_, jobs),
        alphas_(jobs * k_),
        t_sums_(jobs * k_) {}

  [[nodiscard]] status start(size_t job, const plaintext& value, random_source random) {
    TINYLIMB_TRY(load_plaintext(x_, value, ring_.base));
    if (is_fast()) {
      ring_.set_one(x_);
      port::zero(&t_sums_[job * k_], k_);
      TINYLIMB_TRY(fast_blinding::draw<port>(&alphas_[job * k_], k_, key_.exponent_bits(), random));
    } else {
      port::zero(x_ + k_, k_);
      port::copy(powers_.exponent(job), ring_.base.value, k_);
      TINYLIMB_TRY(random_residue(x_, ring_.base, random));
    }
    hand_over(ring_, x_, x_, powers_, job);
    return status::ok;
  }

  void run() { is_fast() ? walk_combs() : powers_.template run<2>(bit_length<port>(ring_.base.value, k_)); }

  [[nodiscard]] status finish(uint8_t* out, size_t job, const plaintext& value) {
    take_back(ring_, x_, powers_, job);
    is_fast() ? fast_blinding::finish(ring_, x_, &t_sums_[job * k_]) : finish_blinder(ring_, x_);
    TINYLIMB_TRY(load_plaintext(ring_.spare, value, ring_.base));
    return seal(out, ring_, x_, ring_.spare);
  }

 private:
  bool is_fast() const { return key_.comb.teeth != 0; }

  /// As fast_blinding's walker, with the products of the digits in lanes.
  void walk_combs() {
    const comb_geometry comb = key_.comb;
    const size_t count = comb.block_entries();
    const auto chain = powers_.start_chain();
    for (size_t column = comb.columns; column-- != 0;) {
      for (size_t block = 0; block < comb.blocks; ++block) {
        const byte_source digits = key_.table().entry(2 * block * count, key_.width);
        for (size_t job = 0; job < jobs_; ++job) {
          const size_t index =
              gather_bits(&alphas_[job * k_], key_.exponent_bits(),
                          column + block * comb.teeth * comb.columns, comb.teeth, comb.columns);
          load_entry<port>(powers_.exponent(job), digits, k_, count, index);
          load_entry<port>(x_, digits.entry(count, key_.width), k_, count, index);
          ring_.base.add(&t_sums_[job * k_], &t_sums_[job * k_], x_);
        }
        chain.multiply_by_digits();
      }
      if (column == 0) break;
      chain.square();
      for (size_t job = 0; job < jobs_; ++job) ring_.base.twice(&t_sums_[job * k_]);
    }
    chain.finish();
  }

  const public_view& key_;
  const size_t k_, jobs_;
  heap_arena memory_;
  const loaded_ring<fast> ring_;
  limb* const x_;
  const heap_jobs<Kernel> powers_;
  secret_vector<limb> alphas_, t_sums_;
};

/// A decryption takes two jobs, one for each prime.
template <class Kernel>
class decryptions {
  using share = prime_share<fast>;

 public:
  static constexpr size_t width = Kernel::most_jobs / 2;
  static bool serve(const host_key& key) {
    return key.is_private && heap_jobs<Kernel>::serves(limbs_of(key));
  }

  explicit decryptions(const host_key& key)
      : key_(key),
        memory_(key.arena_limbs()),
        shares_(element_slot<fast>(memory_, key.limbs()).x),
        powers_(limbs_of(key)) {}

  [[nodiscard]] status start(size_t lane, const uint8_t* c) {
    TINYLIMB_TRY(check_ciphertext<fast>(key_.key, c, key_.key.ciphertext_bytes(), memory_));
    start_halves<fast, share>(whole(c), powers_, 2 * lane, memory_);
    return status::ok;
  }

  void run() { powers_.template run<2>(whole(nullptr).exponent_bits()); }

  [[nodiscard]] status finish(const plaintext_output& out, size_t lane) {
    TINYLIMB_TRY((finish_halves<fast, share>(whole(nullptr), powers_, 2 * lane, memory_)));
    return key_.join(out, shares_, memory_);
  }

 private:
  static size_t limbs_of(const host_key& key) {
    return 2 * key.secret.prime_width / sizeof(native_port::limb);
  }
  share::whole whole(const uint8_t* c) const { return {key_.secret, c, {shares_, shares_ + key_.limbs()}}; }

  const host_key& key_;
  heap_arena memory_;
  native_port::limb* const shares_;
  const heap_jobs<Kernel> powers_;
};

/// Products with plain numbers. Those that run together take the time of the longest factor.
template <class Kernel>
class multiples {
 public:
  static constexpr size_t width = Kernel::most_jobs;
  static bool serve(const host_key& key) { return heap_jobs<Kernel>::serves(2 * key.limbs()); }

  explicit multiples(const host_key& key)
      : key_(key.key),
        memory_(key.arena_limbs()),
        ring_(key_, memory_),
        at_(memory_, key.limbs()),
        powers_(2 * key.limbs()) {}

  [[nodiscard]] status start(size_t job, const uint8_t* c, const plaintext& factor) {
    TINYLIMB_TRY(start_multiple(at_, ring_, key_, c, factor, memory_));
    hand_over(ring_, at_.x, at_.x, powers_, job);
    native_port::copy(powers_.exponent(job), at_.exponent, ring_.base.size);
    bits_ = std::max(bits_, 8 * std::min(factor.bytes, key_.width));
    return status::ok;
  }

  void run() { powers_.template run<2>(std::exchange(bits_, 8)); }

  [[nodiscard]] status finish(uint8_t* out, size_t job) {
    take_back(ring_, at_.x, powers_, job);
    ring_.leave(at_.x);
    return save_ciphertext(out, ring_, at_.x);
  }

 private:
  const public_view& key_;
  heap_arena memory_;
  const loaded_ring<fast> ring_;
  const multiply_slots<fast> at_;
  const heap_jobs<Kernel> powers_;
  size_t bits_ = 8;
};

/// A batch on one of the classes above, with start(lanes, i, lane) and finish(lanes, i, lane, started). Where
/// that does not serve, or there is no key, each item is single(i).
template <template <class> class Lanes, class Start, class Finish, class Single,
          class Kernel = native_port::batch_kernel>
[[nodiscard]] status run_batch([[maybe_unused]] const host_key* key, status* outcomes, size_t count,
                               [[maybe_unused]] const Start& start, [[maybe_unused]] const Finish& finish,
                               const Single& single) {
  if constexpr (Kernel::present) {
    constexpr size_t width = Lanes<Kernel>::width;
    if (key != nullptr && fills_lanes(count, width) && Lanes<Kernel>::serve(*key)) {
      Lanes<Kernel> lanes(*key);
      return for_each_in_lanes<width>(
          outcomes, count, [&](size_t i, size_t lane) { return start(lanes, i, lane); },
          [&](size_t, size_t) { lanes.run(); },
          [&](size_t i, size_t lane, status started) { return finish(lanes, i, lane, started); }, single);
    }
  }
  return for_each_item(outcomes, count, single);
}

}  // namespace tinylimb::detail::paillier
