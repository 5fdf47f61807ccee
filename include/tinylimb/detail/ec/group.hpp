// The points of a curve. A Jacobian point is three elements X, Y, Z in a row and stands for (X/Z², Y/Z³), or
// for the identity when Z = 0. An affine point is the first two, and never the identity. Constant time.
//
// Doubling and addition are those for Jacobian coordinates in Cohen, Miyaji and Ono, "Efficient elliptic
// curve exponentiation using mixed coordinates" (Asiacrypt 1998). Each step's comment gives its result in the
// paper's names; t0 to t3 are the field's temporaries, and the point is overwritten as it goes.
#pragma once

#include "field.hpp"

namespace tinylimb {
namespace detail {

// Whether an addition's second point has a Z.
enum class coordinates : uint8_t { affine, jacobian };

// `distinct`: the caller has shown that neither point is the identity and that they are not equal.
enum class operands : uint8_t { distinct, any };

template <class Arithmetic, class Place = given_curve>
class curve_group : public Place {
 public:
  using preset = typename Arithmetic::preset;
  using port = typename Arithmetic::port;
  using limb = typename port::limb;
  using mask = typename port::mask;
  using field_type = prime_field<Arithmetic>;
  using frame = typename arena<port>::frame;
  using Place::curve;

  static constexpr size_t arena_limbs(size_t n) {
    return field_type::arena_limbs(n) + slots::limbs(Arithmetic::is_port_curve ? 0 : n);
  }

  curve_group(byte_source parameters, arena<port>& from)
      : curve_group(parameters, from, parameters + sizeof(curve_header)) {}

  // `prime` is what the arithmetic is made from.
  template <class Prime>
  TINYLIMB_INLINE curve_group(byte_source parameters, arena<port>& from, const Prime& prime)
      : Place(parameters),
        memory(from),
        field(prime, curve.field_bits(), from),
        a_(a_is() == coefficient::general ? slots(from, size()).a : nullptr) {
    if (a_is() == coefficient::general) load_parameter(a_, curve_header::a);
  }

  // Limbs in a coordinate, and in a scalar.
  TINYLIMB_INLINE length size() const { return length(field.element_limbs()); }
  TINYLIMB_INLINE size_t scalar_size() const { return limbs_for_bits<port>(curve.order_bits()); }
  uint8_t cofactor() const { return Arithmetic::is_prime_order ? 1 : curve.cofactor; }

  // For slots.
  TINYLIMB_ONE_COPY limb* take(size_t limbs) const { return memory.take(limbs); }

  TINYLIMB_ONE_COPY byte_source parameter(curve_header::number which) const {
    return this->parameters() + curve.offset_of(which);
  }

  TINYLIMB_ONE_COPY void load_generator(limb* p) const {
    load_parameter(p, curve_header::gx);
    load_parameter(p + size(), curve_header::gy);
  }

  // The order n, in the field's temporaries.
  TINYLIMB_ONE_COPY limb* order() const {
    load_unpadded(field.temporary(0), scalar_size(), parameter(curve_header::n), curve.order_bytes);
    return field.temporary(0);
  }

  TINYLIMB_ONE_COPY void set_identity(limb* p) const { port::zero(p, 3 * size()); }
  mask identity_mask(limb* p) const { return field.zero_mask(p + 2 * size()); }

  // r, Jacobian, = p. They may be the same.
  TINYLIMB_ONE_COPY void assign(limb* r, const limb* p, coordinates form) const {
    port::copy(r, p, form == coordinates::affine ? 2 * size() : 3 * size());
    if (form == coordinates::affine) field.set_one(r + 2 * size());
  }

  void negate_masked(limb* p, mask chosen) const { field.negate_masked(p + size(), chosen); }
  void negate(limb* p) const { negate_masked(p, mask::always); }

  // p = 2p, for any p. 4 products and 4 squares when a = −3. Z3 is half of the paper's, which leaves one
  // halving, L = M/2, in place of five additions.
  TINYLIMB_NOINLINE void twice(limb* p) const {
    limb *const x = p, *const y = past(x, size()), *const z = past(y, size());
    limb *const t0 = field.temporary(0), *const t1 = past(t0, size()), *const t2 = past(t1, size());
    field.watch.tick();
    if (double_by_kernel(&field, p, t0)) return;
    tangent_rise(t0, p, t1);  // t0 = L
    field.sqr(t1, y);         // t1 = Y1²
    field.mul(z, y, z);       // z = Z3 = Y1·Z1
    field.mul(t2, x, t1);     // t2 = S = X1·Y1²
    field.sqr(y, t1);         // y = Y1⁴
    field.sqr(x, t0);         // x = L²
    finish(p, t0, t2);        // X3 = L² − 2·S, Y3 = L·(S − X3) − Y1⁴
  }

  // p += q, where q is other memory and not the identity. 8 products and 3 squares for an affine q, else 12
  // and 4. With `any`, equal points show as H = r = 0, and then H = S1 and r = L turn the same steps into
  // a doubling of (U1, S1, Z1·Z2). That is right on curves of even order too.
  TINYLIMB_NOINLINE void add(limb* p, const limb* q, coordinates form, operands known) const {
    TINYLIMB_ASSERT(p != q);
    limb *const x = p, *const y = past(x, size()), *const z = past(y, size());
    limb *const t0 = field.temporary(0), *const t1 = past(t0, size()), *const t2 = past(t1, size());
    const limb* const z2 = q + 2 * size();
    const bool careful = known == operands::any;
    const mask was_identity = careful ? identity_mask(p) : mask::never;

    field.watch.tick();
    if (!careful && form == coordinates::affine && add_by_kernel(&field, p, q, t0)) return;
    field.sqr(t0, z);                     // t0 = Z1²
    field.mul(t1, t0, z);                 // t1 = Z1³
    field.mul(t0, t0, q);                 // t0 = U2 = X2·Z1²
    field.mul(t1, t1, q + size());        // t1 = S2 = Y2·Z1³
    if (form == coordinates::jacobian) {  // else Z2 = 1, and p already holds these
      field.sqr(t2, z2);                  // t2 = Z2²
      field.mul(z, z, z2);                // z = Z1·Z2
      field.mul(x, x, t2);                // x = U1 = X1·Z2²
      field.mul(t2, t2, z2);              // t2 = Z2³
      field.mul(y, y, t2);                // y = S1 = Y1·Z2³
    }
    field.sub(t0, t0, x);  // t0 = H = U2 − U1
    field.sub(t1, t1, y);  // t1 = r = S2 − S1

    mask equal = mask::never;
    if (careful) {
      equal = field.zero_mask(t0) & field.zero_mask(t1);
      tangent_rise(t2, p, past(t2, size()));  // t2 = L, by way of t3
      field.move_masked(t1, t2, equal);
      field.move_masked(t0, y, equal);
    }

    field.watch.tick();
    field.sqr(t2, t0);      // t2 = H²
    field.mul(z, z, t0);    // z = Z3 = Z1·Z2·H
    field.mul(t0, t0, t2);  // t0 = H³
    field.mul(t2, t2, x);   // t2 = U1·H²
    field.mul(y, y, t0);    // y = S1·H³
    if (careful) {          // a doubling's X3 has no H³
      field.set_zero(x);
      field.move_masked(t0, x, equal);
    }
    field.sqr(x, t1);     // x = r²
    field.sub(x, x, t0);  // x = r² − H³
    finish(p, t1, t2);    // X3 = r² − H³ − 2·U1·H², Y3 = r·(U1·H² − X3) − S1·H³

    if (!careful) return;
    assign(t0, q, form);  // t0, t1, t2 = q, which is the sum if p was the identity
    port::move_masked(p, t0, 3 * size(), was_identity);
  }

  // p += q for a Jacobian q that may be the identity, which this makes public.
  void add_public(limb* p, limb* q) const {
    if (!reveal(identity_mask(q))) add(p, q, coordinates::jacobian, operands::any);
  }

  // Meloni, "New point addition formulae for ECC applications" (WAIFI 2007): 5 products and 2 squares. It
  // adds the distinct points q = (X1, Y1, Z) and p = (X2, Y2), which has the same Z. `sum`, which may be p,
  // gets X3, Y3 and Z3/Z, and q is moved to Z3. Overwrites temporary 0.
  TINYLIMB_NOINLINE void add_same_z(limb* sum, const limb* p, limb* q) const {
    TINYLIMB_ASSERT(sum != q && p != q);
    limb *const x = sum, *const y = past(x, size()), *const ratio = past(y, size());
    limb *const x1 = q, *const y1 = past(x1, size()), *const z = past(y1, size());
    limb* const t0 = field.temporary(0);
    field.watch.tick();
    if (add_same_z_by_kernel(&field, sum, p, q, t0)) return;
    field.sub(ratio, p, x1);       // ratio = X2 − X1
    field.sub(y, y1, p + size());  // y = Y1 − Y2
    field.sqr(t0, ratio);          // t0 = A = (X2 − X1)²
    field.mul(z, z, ratio);        // z = Z3
    field.mul(x1, x1, t0);         // x1 = B = X1·A
    field.mul(t0, t0, ratio);      // t0 = C − B, where C = X2·A
    field.mul(y1, y1, t0);         // y1 = Y1·(C − B)
    field.sqr(x, y);               // x = D = (Y2 − Y1)²
    field.sub(x, x, t0);
    field.sub(x, x, x1);
    field.sub(x, x, x1);   // x = X3 = D − B − C
    field.sub(t0, x, x1);  // t0 = X3 − B
    field.mul(y, y, t0);
    field.sub(y, y, y1);  // y = Y3 = (Y2 − Y1)·(B − X3) − Y1·(C − B)
  }

  // p = 2p + q for an affine q, as (p + q) + p: a product more than twice and add, and two squares fewer.
  // None of p, p ± q and 2p + q may be the identity. Longa and Miri, PKC 2008.
  void twice_and_add(limb* p, const limb* q) const {
    limb* const sum = field.temporary(1);
    rescale(sum, q, p + 2 * size());
    add_same_z(sum, sum, p);
    add_same_z(sum, sum, p);
    port::copy(p, sum, 2 * size());
  }

  // r = X·factor² and Y·factor³. It may be p. Leaves factor³ in temporary 0.
  TINYLIMB_ONE_COPY void rescale(limb* r, const limb* p, const limb* factor) const {
    limb* const power = field.temporary(0);
    field.watch.tick();
    field.sqr(power, factor);
    field.mul(r, p, power);
    field.mul(power, power, factor);
    field.mul(r + size(), p + size(), power);
  }

  // r = x³ + ax + b. Overwrites temporary 0.
  TINYLIMB_ONE_COPY void right_side(limb* r, const limb* x) const {
    limb* const term = field.temporary(0);
    field.sqr(r, x);
    if (a_is() == coefficient::general) field.add(r, r, a_);
    field.mul(r, r, x);
    for (uint8_t i = 0; a_is() == coefficient::minus_three && i < 3; ++i) field.sub(r, r, x);
    load_parameter(term, curve_header::b);
    field.add(r, r, term);
  }

  // Whether an affine point is on the curve, made public.
  TINYLIMB_ONE_COPY bool contains(const limb* p) const {
    limb *const left = field.temporary(0), *const right = field.temporary(1);
    right_side(right, p);
    field.sqr(left, p + size());
    field.sub(left, left, right);
    return reveal(field.zero_mask(left));
  }

  // A cancelled call has no verdict on its numbers.
  TINYLIMB_MUST_CHECK status verdict(bool valid, status otherwise) const {
    TINYLIMB_TRY(field.watch.outcome());
    return valid ? status::ok : otherwise;
  }

  // Turns `count` elements in a row into plain numbers: the last arithmetic before an output is written.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status leave(limb* x, uint8_t count) const {
    for (; count != 0; --count, x = past(x, size())) field.leave(x);
    return field.watch.outcome();
  }

  // Makes p affine, given 1/Z in place of Z. A result off the curve means a fault, or a damaged table.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status scale_to_affine(limb* p) const {
    rescale(p, p, p + 2 * size());
    return verdict(contains(p), status::fault_detected);
  }

  // For any p but the identity.
  TINYLIMB_MUST_CHECK status make_affine(limb* p) const {
    field.invert(p + 2 * size());
    return scale_to_affine(p);
  }

  arena<port>& memory;
  const field_type field;

 private:
  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n), (a, n));  // the curve's a, unless it is 0 or −3
  };

  coefficient a_is() const { return Arithmetic::is_port_curve ? coefficient::minus_three : curve.a_is; }

  TINYLIMB_ONE_COPY void load_parameter(limb* r, curve_header::number which) const {
    field.load(r, parameter(which), curve.field_bytes);
  }

  // m = L = (3·X² + a·Z⁴)/2. Overwrites t.
  void tangent_rise(limb* m, const limb* p, limb* t) const {
    const limb *const x = p, *const z = p + 2 * size();
    if (a_is() == coefficient::minus_three) {
      field.sqr(m, z);     // m = Z²
      field.sub(t, x, m);  // t = X − Z²
      field.add(m, x, m);  // m = X + Z²
      field.mul(m, m, t);  // m = X² − Z⁴
    } else {
      field.sqr(m, x);  // m = X²
    }
    if (a_is() == coefficient::general) {
      field.sqr(t, z);
      field.sqr(t, t);
      field.mul(t, t, a_);
      field.add(t, t, m);  // t = X² + a·Z⁴
    }
    field.half(t, a_is() == coefficient::general ? t : m);
    field.add(m, m, t);
  }

  // The end of twice and add: x −= 2·v, then y = rise·(v − x) − y. Destroys v.
  void finish(limb* p, const limb* rise, limb* v) const {
    limb *const x = p, *const y = p + size();
    field.sub(x, x, v);
    field.sub(x, x, v);
    field.sub(v, v, x);
    field.mul(v, v, rise);
    field.sub(y, v, y);
  }

  limb* const a_;
};

// For a step whose only scratch is one point.
template <class Preset>
struct point_slots {
  TINYLIMB_SLOTS(point_slots, limb_of<Preset>, (n), (point, 3 * n));  // Jacobian
};

}  // namespace detail
}  // namespace tinylimb
