// A curve y² + xy = x³ + ax² + b over GF(2^m): as a type, and as the bytes in flash that the engine reads.
#pragma once

#include "../curve.hpp"

namespace tinylimb {
namespace detail {

// A curve's parameters derive from this and add a(), b(), gx(), gy() and n(), as those of a prime curve do.
// The cofactor is 2, or 4 with a = 0.
template <uint8_t Id, class Field, uint8_t Cofactor>
struct binary_curve_with {
  static constexpr uint8_t id = Id;
  static constexpr uint8_t cofactor = Cofactor;
  using field = Field;
};

// The type that users name. The engine's templates are specialised for it.
template <class Parameters>
struct binary_curve : Parameters {};

template <class Curve>
struct is_binary_curve : flag<false> {};
template <class Parameters>
struct is_binary_curve<binary_curve<Parameters>> : flag<true> {};

// A binary_field at run time.
struct binary_modulus {
  uint16_t m;
  uint8_t middle[3];  // the exponents between m and 0; a trinomial has zeros for the last two

  template <class Field>
  static TINYLIMB_INLINE binary_modulus of() {
    binary_modulus made;  // assigned, since a constant would be copied to an AVR's RAM
    made.m = Field::m;
    made.middle[0] = Field::k1;
    made.middle[1] = Field::k2;
    made.middle[2] = Field::k3;
    return made;
  }

  // Sets r to the modulus, which fits an element's n limbs because m is odd.
  template <class Port, class Limb>
  void write(Limb* r, size_t n) const {
    set_limb<Port>(r, n, 1);
    for (const uint8_t exponent : middle) set_bit(r, exponent);
    set_bit(r, m);
  }
};

// After a curve_header come a, b, gx, gy and n.
enum class binary_number : uint8_t { a, b, gx, gy, n };

template <class Parameters>
struct curve_facts<binary_curve<Parameters>> {
  static constexpr size_t field_bits = Parameters::field::m;
  static constexpr size_t order_bits = curve_text::bits(Parameters::n());
  static constexpr size_t field_bytes = (field_bits + 7) / 8;
  static constexpr size_t order_bytes = (order_bits + 7) / 8;
  static constexpr size_t record_width = stored_bytes(field_bits);

  static byte_source locate() {
    return locate(typename indices_below<field_bytes>::type(), typename indices_below<order_bytes>::type());
  }

 private:
  // Counting digits once, rather than for each byte, makes all the curves quick to compile.
  static constexpr size_t a = curve_text::length(Parameters::a()), b = curve_text::length(Parameters::b());
  static constexpr size_t x = curve_text::length(Parameters::gx()), y = curve_text::length(Parameters::gy());

  template <size_t... Field, size_t... Order>
  static byte_source locate(indices<Field...>, indices<Order...>) {
    using curve_text::byte_at;
    // clang-format off
    static const uint8_t bytes[] TINYLIMB_FLASH = {
        Parameters::id, Parameters::cofactor, uint8_t(coefficient::general), field_bytes, order_bytes,
        8 * field_bytes - field_bits, 8 * order_bytes - order_bits,
        byte_at(Parameters::a(), a, Field)..., byte_at(Parameters::b(), b, Field)...,
        byte_at(Parameters::gx(), x, Field)..., byte_at(Parameters::gy(), y, Field)...,
        byte_at(Parameters::n(), (order_bits + 3) / 4, Order)...};
    // clang-format on
    return TINYLIMB_LOCATE(bytes);
  }
};

}  // namespace detail
}  // namespace tinylimb
