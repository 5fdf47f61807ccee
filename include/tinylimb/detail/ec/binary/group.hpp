// The points of a binary curve: telling which are in the group, and multiplying one by a secret.
// An affine point is x and then y, in one array.
#pragma once

#include "field.hpp"

namespace tinylimb {
namespace detail {

template <class Limb>
struct binary_group_slots {
  TINYLIMB_SLOTS(binary_group_slots, Limb, (n, m), (order, m), (t, n), (u, n));  // t and u are temporaries
};

template <class Limb>
struct binary_ladder_slots {
  TINYLIMB_SLOTS(binary_ladder_slots, Limb, (n), (pair, 4 * n),  // X and Z of j·P, and of (j + 1)·P
                 (c, n));                                        // the fourth root of b
};

template <class Preset, class Kernel>
class binary_group {
 public:
  using preset = Preset;
  using port = typename Preset::port;
  using limb = typename port::limb;
  using frame = typename arena<port>::frame;

  TINYLIMB_NOINLINE binary_group(byte_source parameters, const Kernel& kernel, arena<port>& room)
      : curve(curve_header::of(parameters)),
        memory(room),
        field(kernel, room),
        at(room, size(), scalar_size()),
        numbers_(parameters + sizeof(curve_header)) {
    load_unpadded(at.order, scalar_size(), where(binary_number::n), curve.order_bytes);
  }

  TINYLIMB_INLINE size_t size() const { return field.size(); }
  size_t scalar_size() const { return limbs_for_bits<port>(curve.order_bits()); }
  const limb* order() const { return at.order; }

  TINYLIMB_ONE_COPY void load(limb* r, binary_number which) const {
    load_unpadded(r, size(), where(which), curve.field_bytes);
  }

  bool is_element(const limb* x) const { return x[size() - 1] >> curve.field_bits() % port::limb_bits == 0; }

  // Whether p is on the curve, made public.
  TINYLIMB_NOINLINE bool contains(const limb* p) const {
    const limb *const x = p, *const y = p + size();
    load(at.t, binary_number::a);
    field.add(at.t, at.t, x);
    field.use(x);
    field.times(at.t, at.t);
    field.add(at.t, at.t, y);
    field.times(at.t, at.t);  // x³ + ax² + xy
    field.sqr(at.u, y);
    field.add(at.t, at.t, at.u);
    load(at.u, binary_number::b);
    return reveal(equal_mask<port>(at.t, at.u, size()));
  }

  // Whether a public p on the curve has order n, which is so if it can be halved once for each factor 2 of
  // the cofactor. It is a double if Tr(x) = Tr(a). With a = 0 its halves then have an abscissa of trace
  // Tr(y + λx), where λ² + λ = x (Knudsen, Asiacrypt 1999).
  TINYLIMB_NOINLINE bool is_in_subgroup(const limb* p) const {
    load(at.t, binary_number::a);
    field.add(at.t, at.t, p);
    if (field.trace(at.t) != 0) return false;
    if (curve.cofactor == 2) return true;
    // Tr(x·x^(2^j)) is the same for j and m − j, so this sum stands for the half-trace λ at half the cost.
    field.sum_of_powers(at.t, p, 1);
    field.mul(at.t, at.t, p);
    field.add(at.t, at.t, p + size());
    return field.trace(at.t) == 0;
  }

  // p = k·p, for p of order n and 0 < k < n. The result is checked against the curve.
  // López and Dahab's ladder (CHES 1999), from the identity up, so that k's length does not show.
  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status multiply(limb* p, const limb* k) const {
    const frame scope(memory);
    const binary_ladder_slots<limb> ladder(memory, size());
    const size_t point_limbs = 2 * size();
    load(ladder.c, binary_number::b);
    const bool is_koblitz = reveal(one_mask<port>(ladder.c, size()));
    if (!is_koblitz) field.sqr_repeatedly(ladder.c, ladder.c, unsigned(curve.field_bits() - 2));

    limb* x_table = nullptr;  // kept if there is room
    if (memory.remaining() >= field.kernel.table_limbs) {
      x_table = memory.take(field.kernel.table_limbs);
      field.kernel.prepare(x_table, p);
    }

    limb *const lower = ladder.pair, *const upper = lower + point_limbs;
    set_limb<port>(lower, point_limbs, 1);
    field.copy(upper, p);
    set_limb<port>(upper + size(), size(), 1);
    for (size_t i = curve.order_bits(); i-- != 0 && !memory.watch.cancelled();) {
      // A set bit exchanges the two points: their addresses if those may be secret, and else their limbs.
      const typename port::mask is_set = port::mask_of(bit_at(k, i));
      const size_t offset = port::has_cache ? 0 : is_set & point_limbs;
      if (port::has_cache) port::swap_masked(lower, upper, point_limbs, is_set);
      step(lower + offset, upper - offset, p, x_table, is_koblitz ? nullptr : ladder.c);
      if (port::has_cache) port::swap_masked(lower, upper, point_limbs, is_set);
    }
    TINYLIMB_TRY(memory.watch.outcome());
    make_affine(p, lower, upper);
    return verdict(contains(p), status::fault_detected);
  }

  TINYLIMB_MUST_CHECK status verdict(bool holds, status otherwise) const {
    return memory.watch.cancelled() ? status::cancelled : holds ? status::ok : otherwise;
  }

  const curve_header curve;
  arena<port>& memory;
  const binary_arithmetic<port, Kernel> field;
  const binary_group_slots<limb> at;

 private:
  byte_source where(binary_number which) const {
    return numbers_ + uint8_t(which) * length(curve.field_bytes);
  }

  // (P₁, P₂) = (2·P₁, P₁ + P₂), where P₂ − P₁ has the abscissa x. Five products, and one more unless c is
  // null, for 1.
  TINYLIMB_NOINLINE void step(limb* x1, limb* x2, const limb* x, const limb* x_table, const limb* c) const {
    limb *const z1 = x1 + size(), *const z2 = x2 + size();
    field.mul(at.u, x1, z2);  // B = X₁Z₂
    field.use(z1);
    field.times(x2, x2);    // A = X₂Z₁
    field.times(at.t, x1);  // X₁Z₁
    if (c != nullptr) field.times(z1, c);
    field.add(x1, x1, z1);
    field.sqr(x1, x1);
    field.sqr(x1, x1);    // X₁ = X₁⁴ + bZ₁⁴
    field.sqr(z1, at.t);  // Z₁ = X₁²Z₁²

    field.add(z2, x2, at.u);
    field.sqr(z2, z2);  // Z₂ = (A + B)²
    field.use(x2);
    field.kernel.mul(field.at.wide, field.at.table, at.u, false);
    memory.watch.tick();
    if (x_table == nullptr) field.use(x);
    field.kernel.mul(field.at.wide, x_table != nullptr ? x_table : field.at.table, z2, true);
    field.kernel.reduce(x2, field.at.wide);  // X₂ = AB + xZ₂
  }

  // Replaces p = (x, y) by P₁, given P₂ = P₁ + p, and destroys those two. The paper's appendix has
  //   y₁ = (x + x₁)·((X₁ + xZ₁)(X₂ + xZ₂) + (x² + y)Z₁Z₂) / (xZ₁Z₂) + y.
  TINYLIMB_NOINLINE void make_affine(limb* p, limb* x1, limb* x2) const {
    limb *const x = p, *const y = p + size(), *const z1 = x1 + size(), *const z2 = x2 + size();
    const typename port::mask is_opposite = zero_mask<port>(z2, size());  // P₁ = −p = (x, x + y)
    field.mul(at.t, z1, z2);                                              // Z₁Z₂
    field.use(x);
    field.times(at.u, at.t);  // xZ₁Z₂
    field.times(z1, z1);
    field.times(z2, z2);  // xZ₂
    field.add(z1, z1, x1);
    field.add(x2, x2, z2);
    field.mul(x2, x2, z1);  // (X₁ + xZ₁)(X₂ + xZ₂)
    field.sqr(z1, x);
    field.add(z1, z1, y);
    field.mul(z1, z1, at.t);
    field.add(x2, x2, z1);  // the numerator
    field.mul(x1, x1, z2);
    field.invert(at.u);
    field.use(at.u);
    field.times(x1, x1);  // x₁
    field.times(x2, x2);
    field.add(z1, x1, x);
    field.mul(z1, z1, x2);  // y₁ + y

    port::move_masked(x1, x, size(), is_opposite);
    port::move_masked(z1, x, size(), is_opposite);
    field.copy(x, x1);
    field.add(y, y, z1);
  }

  const byte_source numbers_;
};

}  // namespace detail
}  // namespace tinylimb
