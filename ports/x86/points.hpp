// The doubling_kernel of each field: the formulas of ec/group.hpp, in an order that suits this CPU. It
// overlaps two products if the second does not wait for the first, so here hardly any does.
#pragma once

#include "fields.hpp"

namespace tinylimb {
namespace detail {

template <class Field>
struct x86_formulas {
  using limb = uint64_t;
  static constexpr bool present = true;

  static TINYLIMB_INLINE void twice(limb* point, limb* spare, limb* scratch) {
    limb *const x = point, *const y = x + n, *const z = y + n;
    limb *const t0 = spare, *const t1 = t0 + n, *const t2 = t1 + n;
    Field::sqr(t0, z, scratch);       // t0 = Z1²
    Field::sqr(t1, y, scratch);       // t1 = Y1²
    Field::sub(t2, x, t0);            // t2 = X1 − Z1²
    Field::add(t0, x, t0);            // t0 = X1 + Z1²
    Field::mul(t0, t0, t2, scratch);  // t0 = X1² − Z1⁴
    Field::mul(t2, x, t1, scratch);   // t2 = S = X1·Y1²
    Field::half(x, t0);
    Field::add(t0, t0, x);        // t0 = L
    Field::sqr(x, t0, scratch);   // x = L²
    Field::sqr(t1, t1, scratch);  // t1 = Y1⁴
    Field::sub(x, x, t2);
    Field::sub(x, x, t2);  // x = X3 = L² − 2·S
    Field::sub(t2, t2, x);
    Field::mul(z, y, z, scratch);     // z = Z3 = Y1·Z1
    Field::mul(t2, t2, t0, scratch);  // t2 = L·(S − X3)
    Field::sub(y, t2, t1);            // y = Y3
  }

  static TINYLIMB_INLINE void add_affine(limb* point, const limb* q, limb* spare, limb* scratch) {
    limb *const x = point, *const y = x + n, *const z = y + n;
    limb *const t0 = spare, *const t1 = t0 + n, *const t2 = t1 + n;
    Field::sqr(t2, z, scratch);         // t2 = Z1²
    Field::mul(t1, z, q + n, scratch);  // t1 = Y2·Z1
    Field::mul(t0, t2, q, scratch);     // t0 = U2
    Field::mul(t1, t1, t2, scratch);    // t1 = S2
    Field::sub(t0, t0, x);              // t0 = H
    Field::sqr(t2, t0, scratch);        // t2 = H²
    Field::mul(z, z, t0, scratch);      // z = Z3 = Z1·H
    Field::sub(t1, t1, y);              // t1 = r
    Field::mul(t0, t0, t2, scratch);    // t0 = H³
    Field::mul(t2, t2, x, scratch);     // t2 = X1·H²
    Field::sqr(x, t1, scratch);         // x = r²
    Field::mul(y, y, t0, scratch);      // y = Y1·H³
    Field::sub(x, x, t0);
    Field::sub(x, x, t2);
    Field::sub(x, x, t2);  // x = X3 = r² − H³ − 2·X1·H²
    Field::sub(t2, t2, x);
    Field::mul(t2, t2, t1, scratch);  // t2 = r·(X1·H² − X3)
    Field::sub(y, t2, y);             // y = Y3
  }

  static TINYLIMB_INLINE void add_same_z(limb* sum, const limb* p, limb* q, limb* t0, limb* scratch) {
    limb *const x = sum, *const y = x + n, *const ratio = y + n;
    limb *const x1 = q, *const y1 = x1 + n, *const z = y1 + n;
    Field::sub(ratio, p, x1);            // ratio = X2 − X1
    Field::sub(y, y1, p + n);            // y = Y1 − Y2
    Field::sqr(t0, ratio, scratch);      // t0 = A
    Field::sqr(x, y, scratch);           // x = D
    Field::mul(x1, x1, t0, scratch);     // x1 = B
    Field::mul(t0, t0, ratio, scratch);  // t0 = C − B
    Field::sub(x, x, x1);
    Field::mul(z, z, ratio, scratch);  // z = Z3
    Field::sub(x, x, x1);
    Field::sub(x, x, t0);             // x = X3
    Field::mul(y1, y1, t0, scratch);  // y1 = Y1·(C − B)
    Field::sub(t0, x, x1);
    Field::mul(y, y, t0, scratch);
    Field::sub(y, y, y1);  // y = Y3
  }

 private:
  static constexpr size_t n = Field::limbs;
};

template <class Field>
struct x86_points : x86_formulas<Field> {};

// A call is a tenth of a product on P-256, so there they are inline.
template <class Port>
struct x86_points<x86_field<Port, prime_p256>> {
  using limb = uint64_t;
  static constexpr bool present = true;

  static TINYLIMB_NOINLINE void twice(limb* point, limb* spare, limb* scratch) {
    x86_cpu::has_adx() ? with_adx::twice(point, spare, scratch) : without::twice(point, spare, scratch);
  }
  static TINYLIMB_NOINLINE void add_affine(limb* point, const limb* q, limb* spare, limb* scratch) {
    x86_cpu::has_adx() ? with_adx::add_affine(point, q, spare, scratch)
                       : without::add_affine(point, q, spare, scratch);
  }
  static TINYLIMB_NOINLINE void add_same_z(limb* sum, const limb* p, limb* q, limb* spare, limb* scratch) {
    x86_cpu::has_adx() ? with_adx::add_same_z(sum, p, q, spare, scratch)
                       : without::add_same_z(sum, p, q, spare, scratch);
  }

 private:
  using with_adx = x86_formulas<x86_p256>;
  using without = x86_formulas<x86_field<Port, prime_p256>>;
};

}  // namespace detail
}  // namespace tinylimb
