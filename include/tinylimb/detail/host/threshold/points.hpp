// Sums of multiples of points, from bytes to bytes. A point is compressed, and the identity is zeros.
#pragma once

#include "../../../host/curves.hpp"
#include "../../ec/key_record.hpp"
#include "../../elgamal/point_row.hpp"
#include "../../sym/sha256.hpp"
#include "residues.hpp"

namespace tinylimb::detail {

/// A named curve, and its scalars. For one thread.
class curve_algebra {
 public:
  struct multiple {
    natural scalar;        // below the order, in scalars.limbs()
    const uint8_t* point;  // null for the generator
  };

  explicit curve_algebra(const host::ec_curve& of) : curve(of), scalars(order_of(of)) {}

  size_t point_bytes() const { return 1 + curve.field_bytes(); }
  natural negated(const natural& k) const { return scalars.sub(natural(scalars.limbs()), k); }

  /// In constant time, with a public result. Refuses bytes that are no point.
  std::vector<uint8_t> sum(std::vector<multiple> terms) const {
    using limb = native_port::limb;
    std::vector<uint8_t> encoded(point_bytes());
    require(with_group(curve, [&](const auto& group) {
      const size_t n = group.size();
      limb *const total = group.take(3 * n), *const product = group.take(3 * n),
                  *const base = group.take(2 * n);
      group.set_identity(total);
      for (multiple& term : terms) {
        if (term.point == nullptr) {
          group.load_generator(base);
        } else if (is_identity_encoding(group.curve, term.point)) {
          continue;
        } else {
          TINYLIMB_TRY(decode_term(group, base, term.point));
        }
        multiply_point(group, product, base, odd_scalar<limb>(group, term.scalar.data()));
        group.add_public(total, product);
      }
      return encode_row(group, encoded.data(), total, 1);
    }));
    return encoded;
  }

  /// A digest as ECDSA takes it: its first order_bits bits, mod the order.
  natural challenge(const uint8_t* digest) const {
    const size_t bytes = std::min<size_t>(sha256::digest_size, curve.order_bytes());
    natural e = natural_from(digest, bytes);
    for (size_t bits = 8 * bytes; bits > curve.order_bits; --bits)
      halve(e.data(), e.size(), native_port::limb{0});
    return scalars.reduced(e);
  }

  /// Refuses a number that is not below the order.
  natural scalar_at(const uint8_t* bytes) const {
    const natural k = natural_from(bytes, curve.order_bytes());
    if (!scalars.holds(k)) refuse_with(status::out_of_range);
    return resized(k, scalars.limbs());
  }

  const host::ec_curve& curve;
  residues scalars;

 private:
  static natural order_of(const host::ec_curve& curve) {
    const byte_source stored = access::inside(curve) + header_of(curve).offset_of(curve_header::n);
    return natural_from(trimmed_stored(stored, curve.order_bytes()));
  }
};

}  // namespace tinylimb::detail
