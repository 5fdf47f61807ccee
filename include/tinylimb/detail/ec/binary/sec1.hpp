// Points of a binary curve from and to bytes, as SEC 1 (version 2) writes them. A compressed point keeps the
// lowest bit of y/x.
#pragma once

#include "../sec1.hpp"
#include "group.hpp"

namespace tinylimb {
namespace detail {

// p = the point of order n that public bytes encode: 2.3.4, with X9.62's hybrid form as well, and then the
// validation of 3.2.2.1.
template <class Preset, class Kernel, class Limb>
TINYLIMB_MUST_CHECK status decode_point(const binary_group<Preset, Kernel>& group, Limb* p, const uint8_t* in,
                                        size_t size) {
  using port = typename Preset::port;
  const auto& field = group.field;
  const size_t n = group.size(), short_size = group.curve.compressed_bytes();
  const bool is_compressed = size == short_size;
  if (!is_compressed && size != 2 * short_size - 1) return status::invalid_length;
  const bool has_bit = (in[0] & ~1U) == (is_compressed ? prefix_compressed : prefix_hybrid);
  if (!has_bit && (is_compressed || in[0] != prefix_uncompressed)) return status::invalid_point;

  Limb *const x = p, *const y = p + n, *const slope = group.at.t;  // y/x
  load_big_endian<port>(x, n, in + 1, short_size - 1);
  load_big_endian<port>(y, n, in + short_size, size - short_size);
  if (!group.is_element(x) || !group.is_element(y)) return status::invalid_point;
  if (has_bit) {
    field.copy(slope, x);
    field.invert(slope);
    if (is_compressed) {
      field.sqr(slope, slope);
      group.load(y, binary_number::b);
      field.mul(slope, slope, y);
      group.load(y, binary_number::a);
      field.add(slope, slope, y);
      field.add(slope, slope, x);      // β = x + a + b/x²
      field.half_trace(slope, slope);  // if z² + z = β has no root, the point is off the curve
      slope[0] = Limb((slope[0] & ~Limb(1)) | (in[0] & 1U));
      field.mul(y, slope, x);
    } else {
      field.mul(slope, slope, y);
      if (((slope[0] ^ in[0]) & 1U) != 0) return group.verdict(false, status::invalid_point);
    }
  }
  return group.verdict(group.contains(p) && group.is_in_subgroup(p), status::invalid_point);
}

// The lowest bit of y/x, for the public point of a record, in at most 2m steps of division by shifts
// (Bernstein and Yang's divsteps). It needs no kernel and no workspace, but 4n limbs of scratch.
template <class Limb>
uint8_t slope_bit_vartime(byte_source point, const curve_header& curve, binary_modulus modulus, Limb* scratch,
                          size_t n) {
  const auto flip = [](Limb* r, unsigned place) {
    r[place / (8 * sizeof(Limb))] ^= Limb(Limb(1) << place % (8 * sizeof(Limb)));
  };
  // Throughout, u/f = v/g = y/x, and f is odd. It ends as 1.
  Limb *f_and_u = scratch, *g_and_v = past(scratch, 2 * n);
  modulus.write<native_port>(f_and_u, 2 * n);
  load_stored(g_and_v, n, point);
  load_stored(g_and_v + n, n, point + curve.record_width());
  int delta = 1;
  for (unsigned step = 1; step < 2 * modulus.m; ++step, ++delta) {
    if ((g_and_v[0] & 1U) != 0) {
      if (delta > 0) {
        Limb* const other = f_and_u;
        f_and_u = g_and_v;
        g_and_v = other;
        delta = -delta;
      }
      for (size_t i = 0; i < 2 * n; ++i) g_and_v[i] ^= f_and_u[i];
    }
    Limb* const v = g_and_v + n;
    if ((v[0] & 1U) != 0) {  // adds the modulus
      flip(v, 0);
      flip(v, modulus.m);
      for (const uint8_t exponent : modulus.middle) flip(v, exponent);  // two zeros cancel
    }
    halve(g_and_v, 2 * n, Limb(0));
  }
  return uint8_t(f_and_u[n] & 1U);
}

// Corrects the prefix that encode_stored_point wrote, which is right for a prime curve.
template <class Curve>
TINYLIMB_INLINE void finish_encoding(Curve, uint8_t*, byte_source) {}

template <class Parameters>
void finish_encoding(binary_curve<Parameters>, uint8_t* encoded, byte_source point) {
  using facts = curve_facts<binary_curve<Parameters>>;
  constexpr size_t n = limbs_for_bits<native_port>(facts::field_bits);
  if ((encoded[0] & ~1U) != prefix_compressed) return;
  native_port::limb scratch[4 * n];
  encoded[0] =
      prefix_compressed | slope_bit_vartime(point, curve_header::of(facts::locate()),
                                            binary_modulus::of<typename Parameters::field>(), scratch, n);
}

}  // namespace detail
}  // namespace tinylimb
