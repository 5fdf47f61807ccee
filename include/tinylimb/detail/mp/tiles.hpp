// A policy over a port's kernel for one method and one length. scanning.hpp has the contract.
#pragma once

#include "limbs.hpp"
#include "scanning.hpp"

namespace tinylimb {
namespace detail {

// Method::kernel<Port> serves if the port has it and WidthBits is its own, or 0. Longer operands are cut into
// tiles of its length. Shorter ones, and other widths, go to Method, which has the same order in C++.
template <class Method, size_t WidthBits>
struct tiled : needs_no_scratch {
  template <class Port>
  static constexpr size_t scratch_limbs(size_t n) {
    return larger(Method::template scratch_limbs<Port>(n),
                  serves<Port>(n)
                      ? kernel<Port>::scratch_limbs + (n > kernel<Port>::limbs ? 2 * kernel<Port>::limbs : 0)
                      : 0);
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch,
                                  progress& watch) {
    if (!serves<Port>(n)) return Method::template mul<Port>(r, a, b, n, scratch, watch);
    by_kernel<Port>(r, a, b, n, false, scratch, watch);
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    if (!serves<Port>(n)) return Method::template sqr<Port>(r, a, n, scratch, watch);
    by_kernel<Port>(r, a, a, n, true, scratch, watch);
  }

 private:
  template <class Port>
  using kernel = typename Method::template kernel<Port>;

  template <class Port>
  static constexpr bool serves(size_t n) {
    return kernel<Port>::present && (WidthBits == 0 || WidthBits == kernel<Port>::width_bits) &&
           n >= kernel<Port>::limbs;
  }

  template <class Port, class Limb>
  static TINYLIMB_INLINE void by_kernel(Limb* r, const Limb* a, const Limb* b, size_t n, bool is_square,
                                        Limb* scratch, progress& watch) {
    if (n != kernel<Port>::limbs) return tiles<Port>(r, a, b, n, is_square, scratch, watch);
    watch.tick();
    kernel<Port>::mul(r, a, b, scratch);
  }

  // A square doubles the tiles above the diagonal. A tile's upper half has room for the carry of the one
  // before.
  template <class Port, class Limb>
  static TINYLIMB_NOINLINE void tiles(Limb* r, const Limb* a, const Limb* b, size_t n, bool is_square,
                                      Limb* tile, progress& watch) {
    constexpr size_t side = kernel<Port>::limbs;
    const size_t whole = n & ~(side - 1);
    const auto add_tile = [&](size_t i, size_t j, size_t carry_at, Limb carry) -> Limb {
      watch.tick();
      kernel<Port>::mul(tile, a + i, b + j, tile + 2 * side);
      Port::add_limb(tile + carry_at, 2 * side - carry_at, carry);
      return Port::add(r + i + j, r + i + j, tile, 2 * side);
    };
    Port::zero(r, 2 * whole);
    Limb carry = 0;  // none leaves a row
    for (size_t i = 0; i < whole; i += side) {
      for (size_t j = is_square ? i + side : 0; j < whole; j += side) carry = add_tile(i, j, side, carry);
    }
    if (is_square) {
      Port::add(r, r, r, 2 * whole);
      for (size_t i = 0; i < whole; i += side) carry = add_tile(i, i, 0, carry);
    }
    extend_product<Port>(r, a, b, whole, n, watch);
  }
};

}  // namespace detail
}  // namespace tinylimb
