// A user's multiplication as a policy. docs/api/policies.md has its contract, which hides the port's.
#pragma once

#include "scanning.hpp"

namespace tinylimb {
namespace detail {

// What a user's method computes with.
template <class Port>
class limb_tools {
 public:
  using limb = typename Port::limb;

  explicit limb_tools(progress& watch) : watch_(watch) {}

  void tick() const { watch_.tick(); }

  static void zero(limb* r, size_t n) { Port::zero(r, n); }
  static limb add(limb* r, const limb* a, const limb* b, size_t n) { return Port::add(r, a, b, n); }
  static limb subtract(limb* r, const limb* a, const limb* b, size_t n) { return Port::sub(r, a, b, n); }
  static limb add_limb(limb* r, size_t n, limb x) { return Port::add_limb(r, n, x); }
  static limb add_row(limb* r, const limb* a, size_t n, limb x) { return Port::mul_add_row(r, a, n, x); }

  static void multiply_limbs(limb* r, limb a, limb b) {
    const typename Port::wide product = Port::mul_word(a, b);
    r[0] = limb(product);
    r[1] = Port::high(product);
  }

 private:
  progress& watch_;
};

template <class Method>
struct custom : needs_no_scratch {
  template <class Port>
  static constexpr size_t scratch_limbs(size_t n) {
    return Method::scratch_limbs(n);
  }

  template <class Port, class Limb>
  static void mul(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* scratch, progress& watch) {
    watch.tick();
    Method::multiply(r, a, b, n, scratch, limb_tools<Port>(watch));
  }

  template <class Port, class Limb>
  static void sqr(Limb* r, const Limb* a, size_t n, Limb* scratch, progress& watch) {
    watch.tick();
    Method::square(r, a, n, scratch, limb_tools<Port>(watch));
  }
};

}  // namespace detail
}  // namespace tinylimb
