// The points of a curve. A Jacobian point is three elements X, Y, Z in a row and stands for (X/Z², Y/Z³), or
// for the identity when Z = 0. An affine point is the first two, and never the identity. Constant time.
#pragma once

#include "field.hpp"

namespace tinylimb {
namespace detail {

// Whether an addition's second point has a Z.
enum class coordinates : uint8_t { affine, jacobian };

// `distinct`: the caller has shown that neither point is the identity and that they are not equal.
enum class operands : uint8_t { distinct, any };

template <class Arithmetic>
class curve_group {
 public:
  using preset = typename Arithmetic::preset;
  using port = typename Arithmetic::port;
  using limb = typename port::limb;
  using field_type = prime_field<Arithmetic>;
  using frame = typename arena<port>::frame;

  static constexpr size_t arena_limbs(size_t n) {
    return field_type::arena_limbs(n) + (Arithmetic::is_port_curve ? 0 : n);
  }

  curve_group(byte_source parameters, arena<port>& from)
      : curve(curve_header::of(parameters)),
        memory(from),
        field(parameters + sizeof(curve_header), curve.field_bits(), from),
        parameters_(parameters),
        a_(Arithmetic::is_port_curve ? nullptr : from.take(size())) {
    if (a_is() == coefficient::general) load_parameter(a_, curve_header::a);
  }

  // Limbs in a coordinate, and in a scalar.
  TINYLIMB_INLINE size_t size() const { return field.element_limbs(); }
  size_t scalar_size() const { return limbs_for_bits<port>(curve.order_bits()); }
  uint8_t cofactor() const { return Arithmetic::is_port_curve ? 1 : curve.cofactor; }

  limb* take_affine() const { return memory.take(2 * size()); }
  limb* take_jacobian() const { return memory.take(thrice(size())); }
  limb* take_scalar() const { return memory.take(scalar_size()); }

  byte_source parameter(curve_header::number which) const { return parameters_ + curve.offset_of(which); }

  void load_generator(limb* p) const {
    load_parameter(p, curve_header::gx);
    load_parameter(p + size(), curve_header::gy);
  }

  // The order n, in the field's temporaries.
  limb* order() const {
    load_unpadded<port>(field.temporary(0), scalar_size(), parameter(curve_header::n), curve.order_bytes);
    return field.temporary(0);
  }

  void set_identity(limb* p) const { port::zero(p, thrice(size())); }
  limb identity_mask(limb* p) const { return field.zero_mask(p + 2 * size()); }

  // r, Jacobian, = p. They may be the same.
  void assign(limb* r, const limb* p, coordinates form) const {
    port::copy(r, p, form == coordinates::affine ? 2 * size() : thrice(size()));
    if (form == coordinates::affine) field.set_one(r + 2 * size());
  }

  void negate_masked(limb* p, limb mask) const { field.negate_masked(p + size(), mask); }
  void negate(limb* p) const { negate_masked(p, limb(~limb(0))); }

  // p = 2p, for any p. 4 products and 4 squares when a = −3.
  TINYLIMB_NOINLINE void twice(limb* p) const {
    limb *const x = p, *const y = x + size(), *const z = y + size();
    limb *const rise = field.temporary(0), *const yy = rise + size(), *const v = yy + size();
    field.watch.tick();
    tangent_rise(rise, p, yy);
    field.sqr(yy, y);
    field.mul(z, y, z);
    field.add(yy, yy, yy);
    field.add(z, z, z);
    field.mul(v, x, yy);
    field.sqr(y, yy);
    field.sqr(x, rise);
    field.add(v, v, v);  // 4XY²
    field.add(y, y, y);  // 8Y⁴
    finish(p, rise, v);
  }

  // p += q, where q is other memory and not the identity. 8 products and 3 squares for an affine q, else 12
  // and 4. The line through the points has slope rise/(run·Z). With `any`, the tangent's rise and run replace
  // the chord's when both of those are zero, which is right on curves of even order too.
  TINYLIMB_NOINLINE void add(limb* p, const limb* q, coordinates form, operands known) const {
    limb *const x = p, *const y = x + size(), *const z = y + size();
    limb *const run = field.temporary(0), *const rise = run + size(), *const v = rise + size();
    limb* const spare = v + size();
    const limb* const qz = q + 2 * size();
    const bool careful = known == operands::any;
    const limb was_identity = careful ? identity_mask(p) : limb(0);

    field.watch.tick();
    field.sqr(run, z);
    field.mul(rise, run, z);
    field.mul(run, run, q);
    field.mul(rise, rise, q + size());
    if (form == coordinates::jacobian) {
      field.sqr(v, qz);
      field.mul(z, z, qz);
      field.mul(x, x, v);
      field.mul(v, v, qz);
      field.mul(y, y, v);
    }
    field.sub(run, run, x);
    field.sub(rise, rise, y);

    limb equal = 0;
    if (careful) {
      equal = limb(field.zero_mask(run) & field.zero_mask(rise));
      tangent_rise(v, p, spare);
      field.move_masked(rise, v, equal);
      field.add(v, y, y);
      field.move_masked(run, v, equal);
    }

    field.watch.tick();
    field.sqr(v, run);
    field.mul(z, z, run);
    field.mul(run, run, v);
    field.mul(v, v, x);
    field.mul(y, y, run);
    field.sqr(x, rise);
    if (careful) {  // run³ stands for run²·(qx − x), which is 0 for a tangent
      field.set_zero(spare);
      field.move_masked(run, spare, equal);
    }
    field.sub(x, x, run);
    finish(p, rise, v);

    if (!careful) return;
    assign(run, q, form);
    port::move_masked(p, run, thrice(size()), was_identity);
  }

  // p += q for a Jacobian q that may be the identity, which this makes public.
  void add_public(limb* p, limb* q) const {
    if (!reveal(identity_mask(q))) add(p, q, coordinates::jacobian, operands::any);
  }

  // Meloni's addition of distinct points that have the same Z, which only q holds: 5 products and 2 squares.
  // Gives r the X and Y of p + q, moves q to the sum's Z, and gives r as its third element the ratio of the
  // Zs.
  void add_same_z(limb* r, const limb* p, limb* q) const {
    limb *const run = r + 2 * size(), *const rise = field.temporary(0), *const v = rise + size();
    limb *const qy = q + size(), *const qz = qy + size();
    field.watch.tick();
    field.sub(run, p, q);
    field.sub(rise, p + size(), qy);
    field.sqr(v, run);
    field.mul(qz, qz, run);
    field.mul(q, q, v);
    field.mul(v, v, run);
    field.mul(qy, qy, v);
    field.sqr(r, rise);
    field.sub(r, r, v);
    field.copy(r + size(), qy);
    field.copy(v, q);
    finish(r, rise, v);
  }

  // Multiplies X by factor² and Y by factor³.
  void rescale(limb* p, const limb* factor) const {
    limb* const power = field.temporary(0);
    field.watch.tick();
    field.sqr(power, factor);
    field.mul(p, p, power);
    field.mul(power, power, factor);
    field.mul(p + size(), p + size(), power);
  }

  // r = x³ + ax + b. Overwrites temporary 0.
  void right_side(limb* r, const limb* x) const {
    limb* const term = field.temporary(0);
    field.sqr(r, x);
    if (a_is() == coefficient::general) field.add(r, r, a_);
    field.mul(r, r, x);
    for (uint8_t i = 0; a_is() == coefficient::minus_three && i < 3; ++i) field.sub(r, r, x);
    load_parameter(term, curve_header::b);
    field.add(r, r, term);
  }

  // Whether an affine point is on the curve, made public.
  bool contains(const limb* p) const {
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
  TINYLIMB_MUST_CHECK status leave(limb* x, uint8_t count) const {
    for (; count != 0; --count, x += size()) field.leave(x);
    return field.watch.outcome();
  }

  // Makes p affine, given 1/Z in place of Z. A result off the curve means a fault, or a damaged table.
  TINYLIMB_MUST_CHECK status scale_to_affine(limb* p) const {
    rescale(p, p + 2 * size());
    return verdict(contains(p), status::fault_detected);
  }

  // For any p but the identity.
  TINYLIMB_MUST_CHECK status make_affine(limb* p) const {
    field.invert(p + 2 * size());
    return scale_to_affine(p);
  }

  const curve_header curve;
  arena<port>& memory;
  const field_type field;

 private:
  coefficient a_is() const { return Arithmetic::is_port_curve ? coefficient::minus_three : curve.a_is; }

  void load_parameter(limb* r, curve_header::number which) const {
    field.load(r, parameter(which), curve.field_bytes);
  }

  // r = 3X² + aZ⁴.
  void tangent_rise(limb* r, const limb* p, limb* spare) const {
    const limb* const z = p + 2 * size();
    if (a_is() == coefficient::minus_three) {
      field.sqr(r, z);
      field.sub(spare, p, r);
      field.add(r, p, r);
      field.mul(r, r, spare);
    } else {
      field.sqr(r, p);
    }
    field.add(spare, r, r);
    field.add(r, r, spare);
    if (a_is() != coefficient::general) return;
    field.sqr(spare, z);
    field.sqr(spare, spare);
    field.mul(spare, spare, a_);
    field.add(r, r, spare);
  }

  // The end of both formulas: X −= 2v, then Y = rise·(v − X) − Y.
  void finish(limb* p, const limb* rise, limb* v) const {
    field.sub(p, p, v);
    field.sub(p, p, v);
    field.sub(v, v, p);
    field.mul(v, v, rise);
    field.sub(p + size(), v, p + size());
  }

  const byte_source parameters_;
  limb* const a_;
};

template <class Preset, class Prime>
using group_for = curve_group<typename arithmetic_for<Preset, Prime>::type>;

}  // namespace detail
}  // namespace tinylimb
