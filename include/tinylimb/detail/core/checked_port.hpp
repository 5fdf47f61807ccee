// The contract's preconditions on lengths and overlap, asserted before any port. Only checked builds use it.
#pragma once

#include "portable.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
struct checked_port : Port {
  using limb = typename Port::limb;
  using mask = typename Port::mask;

  static void copy(limb* r, const limb* a, size_t n) {
    TINYLIMB_ASSERT(n == 0 || address(r) <= address(a) || apart(r, n, a, n));
    Port::copy(r, a, n);
  }
  static void move_masked(limb* r, const limb* a, size_t n, mask chosen) {
    TINYLIMB_ASSERT(in_step(r, a, n));
    Port::move_masked(r, a, n, chosen);
  }
  static void swap_masked(limb* a, limb* b, size_t n, mask chosen) {
    TINYLIMB_ASSERT(in_step(a, b, n));
    Port::swap_masked(a, b, n, chosen);
  }
  static void lookup(limb* r, const uint8_t* table, size_t n, size_t count, size_t index) {
    TINYLIMB_ASSERT(n != 0 && count <= 0x8000U);
    Port::lookup(r, table, n, count, index);
  }

  static limb add(limb* r, const limb* a, const limb* b, size_t n) {
    TINYLIMB_ASSERT(in_step(r, a, n) && in_step(r, b, n));
    return Port::add(r, a, b, n);
  }
  static limb sub(limb* r, const limb* a, const limb* b, size_t n) {
    TINYLIMB_ASSERT(in_step(r, a, n) && in_step(r, b, n));
    return Port::sub(r, a, b, n);
  }
  static limb add_masked(limb* r, const limb* a, size_t n, mask chosen) {
    TINYLIMB_ASSERT(in_step(r, a, n));
    return Port::add_masked(r, a, n, chosen);
  }
  static limb add_limb(limb* r, size_t n, limb x) {
    TINYLIMB_ASSERT(n != 0);
    return Port::add_limb(r, n, x);
  }
  static limb sub_limb(limb* r, size_t n, limb x) {
    TINYLIMB_ASSERT(n != 0);
    return Port::sub_limb(r, n, x);
  }
  static limb negate_masked(limb* r, size_t n, mask chosen) {
    TINYLIMB_ASSERT(n != 0);
    return Port::negate_masked(r, n, chosen);
  }
  static limb subtract_once(limb* r, const limb* a, limb carry, const limb* m, size_t n) {
    TINYLIMB_ASSERT(in_step(r, a, n) && apart(r, n, m, n));
    return Port::subtract_once(r, a, carry, m, n);
  }
  static mask abs_diff(limb* r, const limb* a, const limb* b, size_t n) {
    TINYLIMB_ASSERT(in_step(r, a, n) && in_step(r, b, n));
    return Port::abs_diff(r, a, b, n);
  }

  static limb mul_add_row(limb* r, const limb* a, size_t n, limb x) {
    TINYLIMB_ASSERT(apart(r, n, a, n));
    return Port::mul_add_row(r, a, n, x);
  }
  static void mul(limb* r, const limb* a, const limb* b, size_t n, limb* scratch) {
    TINYLIMB_ASSERT(n <= longest_block && apart(r, 2 * n, a, n) && apart(r, 2 * n, b, n));
    Port::mul(r, a, b, n, scratch);
  }
  static void sqr(limb* r, const limb* a, size_t n, limb* scratch) {
    TINYLIMB_ASSERT(n <= longest_block && apart(r, 2 * n, a, n));
    Port::sqr(r, a, n, scratch);
  }
  static void karatsuba_combine(limb* r, limb* middle, size_t h, mask subtract) {
    TINYLIMB_ASSERT(apart(r, 4 * h, middle, 2 * h));
    Port::karatsuba_combine(r, middle, h, subtract);
  }
  static void karatsuba_combine_square(limb* r, limb* middle, size_t h) {
    TINYLIMB_ASSERT(apart(r, 4 * h, middle, 2 * h));
    Port::karatsuba_combine_square(r, middle, h);
  }
  static limb reduce(limb* t, const limb* m, size_t n, const limb* prepared, limb* scratch) {
    TINYLIMB_ASSERT(n <= Port::reduce_max_limbs && apart(t, 2 * n, m, n));
    return Port::reduce(t, m, n, prepared, scratch);
  }

 private:
  static constexpr size_t longest_block =
      larger(Port::mul_cutoff_bits, Port::sqr_cutoff_bits) / Port::limb_bits;

  static uintptr_t address(const limb* at) { return reinterpret_cast<uintptr_t>(at); }

  // Two numbers with no limb in common.
  static bool apart(const limb* a, size_t a_limbs, const limb* b, size_t b_limbs) {
    return b_limbs != 0 && (address(a + a_limbs) <= address(b) || address(b + b_limbs) <= address(a));
  }

  // A result that a single pass can write while it reads a.
  static bool in_step(const limb* r, const limb* a, size_t n) { return r == a ? n != 0 : apart(r, n, a, n); }
};

}  // namespace detail
}  // namespace tinylimb
