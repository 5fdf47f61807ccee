// The built-in numbers as limbs: integers of up to 128 bits, float and double.
#pragma once

#include "../core/integral.hpp"

namespace tinylimb {
namespace detail {

#ifdef __SIZEOF_INT128__
__extension__ using widest_signed = __int128;
__extension__ using widest_unsigned = unsigned __int128;
#else
using widest_signed = long long;
using widest_unsigned = unsigned long long;
#endif

template <class Value>
struct is_signed_builtin
    : flag<is_signed_integral<Value>::value || is_one_of<Value, widest_signed, ptrdiff_t>::value> {};

// In the MSP430's large model, size_t and ptrdiff_t are types of their own, of 20 bits.
template <class Value>
using if_builtin =
    typename enable_if<is_integral<Value>::value ||
                           is_one_of<Value, widest_signed, widest_unsigned, size_t, ptrdiff_t>::value,
                       int>::type;

template <class Value>
using if_float = typename enable_if<is_one_of<Value, float, double>::value, long>::type;

// An unsigned type that is at least as wide.
template <class Builtin>
using bits_of =
    typename conditional<(sizeof(Builtin) > 8), widest_unsigned,
                         typename conditional<(sizeof(Builtin) > 4), uint64_t,
                                              typename conditional<(sizeof(Builtin) > sizeof(unsigned)),
                                                                   uint32_t, unsigned>::type>::type>::type;

// All ones if the value is negative, else 0.
template <class Builtin, class Bits = bits_of<Builtin>>
constexpr Bits sign_fill(Builtin value) {
  return is_signed_builtin<Builtin>::value ? Bits(0U - (Bits(value) >> (8 * sizeof(Bits) - 1))) : Bits(0);
}

// Whether every bit from `bits` up is a copy of the sign.
template <class Builtin>
constexpr bool is_sign_from(Builtin value, size_t bits) {
  return bits >= 8 * sizeof value ||
         (bits_of<Builtin>(value) ^ sign_fill(value)) >> bits % (8 * sizeof value) == 0;
}

// Limb `index` of the value in two's complement.
template <class Limb, class Builtin>
constexpr Limb builtin_limb(Builtin value, size_t index) {
  return sizeof(Limb) >= sizeof value && index == 0 ? Limb(value)  // NOLINT(bugprone-signed-char-misuse)
         : index * sizeof(Limb) < sizeof value
             ? Limb(bits_of<Builtin>(value) >> 8 * (index * sizeof(Limb) % sizeof value))
             : Limb(0U - Limb(sign_fill(value) & 1U));
}

// The low bits of a[0..n), with `fill` for every limb above them.
template <class Builtin, class Limb>
TINYLIMB_CONSTEXPR Builtin low_builtin(const Limb* a, size_t n, Limb fill) {
  using bits = bits_of<Builtin>;
  bits value = 0;
  for (size_t i = (sizeof(Builtin) + sizeof(Limb) - 1) / sizeof(Limb); i-- != 0;) {
    value = bits(value << 8 * (sizeof(Limb) % sizeof value) | bits(i < n ? a[i] : fill));
  }
  return static_cast<Builtin>(value);
}

// ---- Floating point, in variable time and with no library.

// value·2^exponent.
template <class Float>
TINYLIMB_CONSTEXPR Float scaled(Float value, size_t exponent) {
  for (; exponent >= 16; exponent -= 16) value *= Float(65536);
  return value * Float(uint32_t(1) << exponent);
}

// r = the whole part of a value that is not negative. False if that takes more than n limbs, or is no number.
template <class Limb, class Float>
TINYLIMB_CONSTEXPR bool load_float(Limb* r, size_t n, Float value) {
  const Float base = scaled(Float(1), 8 * sizeof(Limb));
  size_t top = 0;
  while (!(value < base)) {
    if (++top == n) return false;
    value /= base;
  }
  for (size_t i = top + 1; i-- != 0; value *= base) {  // every step is exact
    r[i] = Limb(value);
    value -= Float(r[i]);
  }
  return true;
}

}  // namespace detail
}  // namespace tinylimb
