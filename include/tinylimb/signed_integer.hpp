// Signed integers of any fixed number of bits, in two's complement. What integer.hpp says of time and of
// errors holds here too, and the sign is as secret as the rest, except in text.
#pragma once

#include "integer.hpp"

namespace tinylimb {

// From −2^(Bits − 1) to 2^(Bits − 1) − 1, under the rules of the built-in types, but that overflow wraps. The
// preset is `fast` unless given. The binary operators are in numbers/mixed.hpp.
template <size_t Bits, class Preset>
class signed_integer {
 public:
  using unsigned_type = integer<Bits, Preset>;

  static constexpr size_t bits = Bits;
  // Room for any value in to_hex and to_decimal, with the sign and the terminator.
  static constexpr size_t hex_chars = unsigned_type::hex_chars + 1;
  static constexpr size_t decimal_chars = unsigned_type::decimal_chars + 1;

  constexpr signed_integer() : inside_() {}

  // A value that does not fit is an error.
  template <class Builtin, detail::if_builtin<Builtin> = 0>
  constexpr signed_integer(Builtin value)
      : inside_(detail::wrapping(),
                detail::is_sign_from(value, Bits - 1) ? value : (detail::fail(status::out_of_range), value)) {
  }

  template <uint32_t... Words>
  constexpr signed_integer(detail::literal<Words...> value) : inside_(value) {
    static_assert(detail::literal<Words...>::bits < Bits, "tinylimb: the literal does not fit the integer");
  }

  // From a narrower type, whose values all fit, it is implicit. Any other is a cast, which keeps the low
  // bits.
  template <size_t Fewer, typename detail::enable_if<(Fewer < Bits), int>::type = 0>
  constexpr signed_integer(const integer<Fewer, Preset>& value) : inside_(value) {}

  template <size_t Fewer, typename detail::enable_if<(Fewer < Bits), int>::type = 0>
  TINYLIMB_CONSTEXPR signed_integer(const signed_integer<Fewer, Preset>& value) : inside_(value) {}

  template <
      size_t Any, class Other,
      typename detail::enable_if<(Any >= Bits || !detail::is_same<Other, Preset>::value), long>::type = 0>
  constexpr explicit signed_integer(const integer<Any, Other>& value) : inside_(value) {}

  template <
      size_t Any, class Other,
      typename detail::enable_if<(Any > Bits || !detail::is_same<Other, Preset>::value), long>::type = 0>
  TINYLIMB_CONSTEXPR explicit signed_integer(const signed_integer<Any, Other>& value) : inside_(value) {}

  // Drops the fraction. What then does not fit is an error.
  template <class Float, detail::if_float<Float> = 0>
  TINYLIMB_CONSTEXPR explicit signed_integer(Float value) : inside_(value < 0 ? -value : value) {
    if (value < 0) inside_ = -inside_;
    if (is_negative() != (value <= -1)) detail::fail(status::out_of_range);
  }

  template <class Builtin, detail::if_builtin<Builtin> = 0>
  TINYLIMB_CONSTEXPR explicit operator Builtin() const {
    return static_cast<Builtin>(detail::wrapped<8 * sizeof(Builtin), Preset>(*this));
  }

  template <class Float, detail::if_float<Float> = 0>
  TINYLIMB_CONSTEXPR explicit operator Float() const {
    return is_negative() ? -static_cast<Float>(magnitude()) : static_cast<Float>(magnitude());
  }

  TINYLIMB_CONSTEXPR explicit operator bool() const { return bool(inside_); }

  TINYLIMB_CONSTEXPR bool is_negative() const { return inside_.test_bit(Bits - 1); }

  // |x|, which fits even for the lowest value.
  TINYLIMB_CONSTEXPR unsigned_type magnitude() const { return detail::magnitude_of<Preset>(*this); }

  // Sets zero, in a way that the compiler cannot drop.
  void wipe() { inside_.wipe(); }

  TINYLIMB_CONSTEXPR signed_integer& operator++() { return ++inside_, *this; }
  TINYLIMB_CONSTEXPR signed_integer& operator--() { return --inside_, *this; }
  TINYLIMB_CONSTEXPR signed_integer operator++(int) { return signed_integer(inside_++); }
  TINYLIMB_CONSTEXPR signed_integer operator--(int) { return signed_integer(inside_--); }
  TINYLIMB_CONSTEXPR signed_integer operator+() const { return *this; }
  TINYLIMB_CONSTEXPR signed_integer operator-() const { return signed_integer(-inside_); }
  TINYLIMB_CONSTEXPR signed_integer operator~() const { return signed_integer(~inside_); }

  TINYLIMB_CONSTEXPR signed_integer& operator<<=(size_t count) { return inside_ <<= count, *this; }

  // Rounds down, so a count of Bits or more gives 0 or −1.
  TINYLIMB_CONSTEXPR signed_integer& operator>>=(size_t count) {
    unsigned_type flips;
    flips.set_bit(0, is_negative());
    flips = -flips;
    return ((inside_ ^= flips) >>= count) ^= flips, *this;
  }

  TINYLIMB_CONSTEXPR signed_integer operator<<(size_t count) const { return signed_integer(*this) <<= count; }
  TINYLIMB_CONSTEXPR signed_integer operator>>(size_t count) const { return signed_integer(*this) >>= count; }

 private:
  friend struct detail::access;
  unsigned_type inside_;
};

template <size_t Bits, class Preset>
constexpr size_t signed_integer<Bits, Preset>::bits;
template <size_t Bits, class Preset>
constexpr size_t signed_integer<Bits, Preset>::hex_chars;
template <size_t Bits, class Preset>
constexpr size_t signed_integer<Bits, Preset>::decimal_chars;

namespace detail {

// -5_big is the narrowest signed_integer that holds 5 too.
template <uint32_t... Words, size_t Bits = literal<Words...>::bits + 1>
TINYLIMB_CONSTEXPR signed_integer<Bits> operator-(literal<Words...> x) {
  return -signed_integer<Bits>(x);
}

// Ends a call that put a magnitude in x's bits: refuses one that does not fit, and leaves zero on any
// failure.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status accept(signed_integer<Bits, Preset>& x, bool is_negative, status outcome) {
  if (is_negative) x = -x;
  if (outcome == status::ok && declassify(x.is_negative() != (is_negative & bool(x))))
    outcome = status::out_of_range;
  if (outcome != status::ok) x.wipe();
  return outcome;
}

// Runs write(out, capacity, magnitude) after the sign.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status write_signed(char* out, size_t capacity, const signed_integer<Bits, Preset>& x,
                                        status (*write)(char*, size_t, const integer<Bits, Preset>&)) {
  const size_t sign = capacity != 0 && declassify(x.is_negative());
  if (sign != 0) out[0] = '-';
  return keep_if_ok(write(out + sign, capacity - sign, x.magnitude()), out, sign);
}

}  // namespace detail

// ---- Text: that of the magnitude, after a minus sign if it is negative.

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_hex(signed_integer<Bits, Preset>& x, const char* text, size_t length) {
  const bool minus = length != 0 && detail::declassify(text[0] == '-');
  return detail::accept(x, minus, from_hex(detail::access::inside(x), text + minus, length - minus));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_decimal(signed_integer<Bits, Preset>& x, const char* text, size_t length) {
  const bool minus = length != 0 && detail::declassify(text[0] == '-');
  return detail::accept(x, minus, from_decimal(detail::access::inside(x), text + minus, length - minus));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_hex(signed_integer<Bits, Preset>& x, const char* text) {
  return from_hex(x, text, detail::text_length(text));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_decimal(signed_integer<Bits, Preset>& x, const char* text) {
  return from_decimal(x, text, detail::text_length(text));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_hex(char* out, size_t capacity, const signed_integer<Bits, Preset>& x) {
  return detail::write_signed<Bits, Preset>(out, capacity, x, to_hex);
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_decimal(char* out, size_t capacity, const signed_integer<Bits, Preset>& x) {
  return detail::write_signed<Bits, Preset>(out, capacity, x, to_decimal);
}

}  // namespace tinylimb
