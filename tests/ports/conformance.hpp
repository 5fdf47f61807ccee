// Holds a port to the contract of core/portable.hpp. Firmware-style C++11, so it runs on the chips too.
// The reference is the portable port, which the host tests hold against GMP.
#pragma once

#include "../../include/tinylimb/detail/core/port.hpp"
#include "../support/random.hpp"

namespace test {

// Takes about 17·MaxLimbs limbs; on a chip, make it static.
template <class Port, size_t MaxLimbs>
class port_conformance {
 public:
  // Checks every member at length n ≤ MaxLimbs, on new operands. Returns 0, or the line that failed.
  unsigned run(size_t n, seeded_random& random) {
    n_ = n;
    failed_line_ = 0;
    scratch_[scratch_limbs] = guard;
    limb* const operands[] = {a_, b_, m_, start_, start_ + n, start_ + 2 * n, start_ + 3 * n};
    for (limb* operand : operands) {
      random.fill_awkward(reinterpret_cast<uint8_t*>(operand), n * sizeof(limb));
    }
    random.fill_awkward(reinterpret_cast<uint8_t*>(&x_), sizeof x_);
    m_[0] |= 1;
    check_words();
    check_moves(random.next() >> 8 & 3);
    for (limb bit = 0; bit < 2; ++bit) check_sums(bit);
    check_products();
    check_reduction();
    return failed_line_;
  }

 private:
  using limb = typename Port::limb;
  using mask = typename Port::mask;
  using reference = tinylimb::detail::portable<limb>;

  static constexpr limb guard = limb(0xa5);
  static constexpr size_t scratch_limbs = Port::block_scratch_limbs(MaxLimbs);

// Runs `call` on both ports, as `port`, from the same r[0..4n), and compares r and what they returned.
#define SAME_RESULT(call)                        \
  do {                                           \
    limb returned[2];                            \
    {                                            \
      using port = Port;                         \
      limb* const r = reset(actual_);            \
      returned[0] = (call);                      \
    }                                            \
    {                                            \
      using port = reference;                    \
      limb* const r = reset(expected_);          \
      returned[1] = (call);                      \
    }                                            \
    compare(returned[0], returned[1], __LINE__); \
  } while (false)
#define SAME_EFFECT(call) SAME_RESULT(((call), limb(0)))

  void check_words() {
    expect(Port::mul_word(a_[0], x_) == reference::mul_word(a_[0], x_), __LINE__);
    expect(Port::mask_if_zero(x_) == (x_ == 0 ? limb(~limb(0)) : 0), __LINE__);
    expect(Port::mask_of(x_ & 1) == ((x_ & 1) != 0 ? limb(~limb(0)) : 0), __LINE__);
    expect(limb(reference::mul_word(Port::negated_inverse(m_[0]), m_[0]) + 1) == 0, __LINE__);
  }

  void check_moves(size_t index) {
    const size_t n = n_;
    const tinylimb::detail::byte_source a_bytes = tinylimb::detail::byte_source::ram(a_);
    SAME_EFFECT(port::copy(r, a_, n));
    SAME_EFFECT(port::copy(r, r + 1, n));
    SAME_EFFECT(port::copy(r, a_, 0));
    SAME_EFFECT(port::zero(r, n));
    SAME_EFFECT(port::zero(r, 0));
    SAME_EFFECT(port::read(reinterpret_cast<uint8_t*>(r), a_bytes, n * sizeof(limb)));
    SAME_EFFECT(
        port::read(reinterpret_cast<uint8_t*>(r) + index / 2, a_bytes + index % 2, n * sizeof(limb) - 1));
    SAME_EFFECT(port::lookup(r, reinterpret_cast<const uint8_t*>(start_), n, 4, index));
  }

  void check_sums(limb bit) {
    const size_t n = n_;
    const mask chosen = reference::mask_of(bit);
    SAME_EFFECT(port::move_masked(r, a_, n, chosen));
    SAME_EFFECT(port::swap_masked(r, r + n, n, chosen));
    SAME_RESULT(port::add(r, bit ? r : a_, b_, n));
    SAME_RESULT(port::add(r, bit ? r : a_, r, n));
    SAME_RESULT(port::sub(r, bit ? r : a_, b_, n));
    SAME_RESULT(port::sub(r, bit ? r : a_, r, n));
    SAME_RESULT(port::add_masked(r, a_, n, chosen));
    SAME_RESULT(port::add_limb(r, n, bit ? bit : x_));
    SAME_RESULT(port::sub_limb(r, n, bit ? bit : x_));
    SAME_RESULT(port::negate_masked(r, n, chosen));
    SAME_RESULT(port::abs_diff(r, a_, bit ? a_ : b_, n));
    SAME_EFFECT(port::half_mod(r, bit ? r : a_, m_, n));
    SAME_RESULT(port::subtract_once(r, m_, 0, m_, n));
    const limb carry = limb(bit & reference::sub(expected_, start_, m_, n));  // keeps v − m below R
    SAME_RESULT(port::subtract_once(r, r, carry, m_, n));
    SAME_RESULT(port::subtract_once(r + n, r, carry, m_, n));
  }

  void check_products() {
    const size_t n = n_;
    SAME_RESULT(port::mul_add_row(r, a_, n, x_));
    SAME_EFFECT((r[3] = 0, port::mul_add_column(r, a_, b_ + n - 1, n)));
    SAME_EFFECT((above_diagonal(r), port::finish_square(r, a_, n)));
    if (n <= tinylimb::detail::larger(Port::mul_cutoff_bits / Port::limb_bits, 2 * Port::block_step - 1)) {
      SAME_EFFECT(port::mul(r, a_, b_, n, scratch()));
    }
    if (n <= tinylimb::detail::larger(Port::sqr_cutoff_bits / Port::limb_bits, 2 * Port::block_step - 1)) {
      SAME_EFFECT(port::sqr(r, a_, n, scratch()));
    }
    if (n % 2 != 0) return;
    mask subtract = mask::never;
    SAME_EFFECT((subtract = three_products(r, b_), port::karatsuba_combine(r, r + 2 * n, n / 2, subtract),
                 reference::zero(r + 2 * n, 2 * n)));
    SAME_EFFECT((three_products(r, a_), port::karatsuba_combine_square(r, r + 2 * n, n / 2),
                 reference::zero(r + 2 * n, 2 * n)));
  }

  void check_reduction() {
    const size_t n = n_;
    SAME_RESULT(port::reduce_row(r, m_, n, reference::negated_inverse(m_[0]), x_ & 1));
    if (n > Port::reduce_max_limbs) return;
    SAME_RESULT((port::prepare_modulus(prepared_, m_, n), port::reduce(r, m_, n, prepared_, scratch())));
  }

#undef SAME_EFFECT
#undef SAME_RESULT

  void above_diagonal(limb* r) {
    reference::zero(r, 2 * n_);
    for (size_t i = 1; i < n_; ++i) {
      r[n_ + i - 1] = reference::mul_add_row(r + 2 * i - 1, a_ + i, n_ - i, a_[i - 1]);
    }
  }

  // Karatsuba's low, high and middle products of a_ and b, one after the other. Returns the middle's sign.
  mask three_products(limb* r, const limb* b) {
    const size_t h = n_ / 2;
    limb* const differences = r + 6 * h;
    const mask a_sign = reference::abs_diff(differences, a_, a_ + h, h);
    const mask b_sign = reference::abs_diff(differences + h, b, b + h, h);
    reference::mul(r, a_, b, h, nullptr);
    reference::mul(r + 2 * h, a_ + h, b + h, h, nullptr);
    reference::mul(r + 4 * h, differences, differences + h, h, nullptr);
    return ~(a_sign ^ b_sign);
  }

  // Exactly what the port asked for, ending at a guard.
  limb* scratch() { return scratch_ + (scratch_limbs - Port::block_scratch_limbs(n_)); }

  TINYLIMB_NOINLINE limb* reset(limb* buffer) {
    buffer[0] = guard;
    reference::copy(buffer + 1, start_, 4 * n_);
    return buffer + 1;
  }

  TINYLIMB_NOINLINE void compare(limb actual, limb expected, unsigned line) {
    bool same = actual == expected && scratch_[scratch_limbs] == guard;
    for (size_t i = 0; i <= 4 * n_; ++i) same = same && actual_[i] == expected_[i];
    expect(same, line);
  }

  void expect(bool holds, unsigned line) {
    if (!holds && failed_line_ == 0) failed_line_ = line;
  }

  size_t n_;
  unsigned failed_line_;
  limb x_, a_[MaxLimbs], b_[MaxLimbs], m_[MaxLimbs];
  limb start_[4 * MaxLimbs], actual_[4 * MaxLimbs + 1], expected_[4 * MaxLimbs + 1];
  limb prepared_[Port::prepared_limbs(MaxLimbs)], scratch_[scratch_limbs + 1];
};

}  // namespace test
