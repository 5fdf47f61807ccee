// Unsigned integers of any fixed number of bits. Constant time, but for floating point and names that end in
// _vartime: only sizes, shift counts, bit positions, the length of a text and whether a call failed are
// public.
//
// Functions report failure by status, and then leave zero. Operators cannot: see numbers/error.hpp.
#pragma once

#include "detail/numbers/encodings.hpp"
#include "detail/numbers/limits.hpp"
#include "detail/numbers/mixed.hpp"

namespace tinylimb {

// Arithmetic wraps modulo 2^Bits, as with the built-in unsigned types. Of two widths, the wider one serves.
// The preset is `fast` unless given. numbers/mixed.hpp has the operators with other kinds of number.
template <size_t Bits, class Preset>
class integer : detail::long_value {
  static_assert(Bits != 0, "tinylimb: an integer has at least one bit");
  using port = detail::either_time<typename Preset::port>;
  using limb = typename port::limb;
  static constexpr size_t limbs = detail::limbs_for_bits<port>(Bits);
  static constexpr limb top_mask = limb(limb(~limb(0)) >> (limbs * port::limb_bits - Bits));
  using fixed = detail::fixed<Preset, limbs>;
  using each_limb = typename detail::indices_below<limbs>::type;

 public:
  static constexpr size_t bits = Bits;
  // Room for any value in to_bytes, to_hex and to_decimal, with the terminator.
  static constexpr size_t bytes = (Bits + 7) / 8;
  static constexpr size_t hex_chars = (Bits + 3) / 4 + 1;
  static constexpr size_t decimal_chars = size_t(Bits * UINT64_C(30103) / 100000 + 2);

  constexpr integer() : inside_() {}

  // A value that is negative or too large is an error.
  template <class Builtin, detail::if_builtin<Builtin> = 0>
  constexpr integer(Builtin value)
      : integer(each_limb(), detail::sign_fill(value) == 0 && detail::is_sign_from(value, Bits)
                                 ? value
                                 : (detail::fail(status::out_of_range), value)) {}

  template <uint32_t... Words>
  constexpr integer(detail::literal<Words...> value) : integer(each_limb(), value) {
    static_assert(detail::literal<Words...>::bits <= Bits, "tinylimb: the literal does not fit the integer");
  }

  // Widening is implicit. Narrowing, which keeps the low bits, and a change of preset are casts.
  template <size_t Fewer, typename detail::enable_if<(Fewer < Bits), int>::type = 0>
  constexpr integer(const integer<Fewer, Preset>& value) : integer(each_limb(), value) {}

  template <
      size_t Any, class Other,
      typename detail::enable_if<(Any > Bits || !detail::is_same<Other, Preset>::value), long>::type = 0>
  constexpr explicit integer(const integer<Any, Other>& value) : integer(each_limb(), value) {}

  // Modulo 2^Bits, as from a built-in signed type.
  template <size_t Any, class Other>
  TINYLIMB_CONSTEXPR explicit integer(const signed_integer<Any, Other>& value)
      : integer(detail::wrapped<Bits, Preset>(value)) {}

  // Drops the fraction. What then does not fit is an error.
  template <class Float, detail::if_float<Float> = 0>
  TINYLIMB_CONSTEXPR explicit integer(Float value) : inside_() {
    const bool fits = value > -1 && detail::load_float(inside_, limbs, value > 0 ? value : 0);
    if (!fits || inside_[limbs - 1] > top_mask) detail::fail(status::out_of_range);
  }

  // For the library's own use.
  template <class Builtin>
  constexpr integer(detail::wrapping, Builtin value) : integer(each_limb(), value) {}
  constexpr explicit integer(detail::run_of_ones ones) : integer(each_limb(), ones) {}

  template <class Builtin, detail::if_builtin<Builtin> = 0>
  TINYLIMB_CONSTEXPR explicit operator Builtin() const {
    return detail::low_builtin<Builtin>(inside_, limbs, limb(0));
  }

  // The nearest, or infinity. The bits below the top 63 count only as not all zero.
  template <class Float, detail::if_float<Float> = 0>
  TINYLIMB_CONSTEXPR explicit operator Float() const {
    const size_t dropped = detail::larger(bit_length(), 63) - 63;
    const int64_t top = static_cast<int64_t>(*this >> dropped) | int64_t(countr_zero() < dropped);
    return detail::scaled(static_cast<Float>(top), dropped);
  }

  TINYLIMB_CONSTEXPR explicit operator bool() const {
    return detail::is_set<Preset>(~detail::zero_mask<port>(inside_, limbs));
  }

  // ---- Bits.

  TINYLIMB_CONSTEXPR size_t bit_length() const { return detail::bit_length<port>(inside_, limbs); }

  // As in <bit>: the ones, and the zeros above the highest and below the lowest of them.
  TINYLIMB_CONSTEXPR size_t popcount() const { return detail::count_ones(inside_, limbs); }
  TINYLIMB_CONSTEXPR size_t countl_zero() const { return Bits - bit_length(); }
  TINYLIMB_CONSTEXPR size_t countr_zero() const {
    const limb spare_bits = limb(limbs * port::limb_bits - Bits);
    return detail::common_trailing_zeros<port>(inside_, inside_, limbs) -
           size_t(spare_bits & detail::zero_mask<port>(inside_, limbs));
  }

  // Positions from Bits on read as zero; setting one is an error.
  TINYLIMB_CONSTEXPR bool test_bit(size_t position) const {
    return position < Bits && detail::bit_at(inside_, position) != 0;
  }

  TINYLIMB_CONSTEXPR void set_bit(size_t position, bool value = true) {
    if (position >= Bits) detail::fail(status::out_of_range);
    limb& word = inside_[position / port::limb_bits];
    const limb place = limb(limb(1) << position % port::limb_bits);
    word = limb((word & ~place) | (port::mask_of(limb(value)) & place));
  }

  // Sets zero, in a way that the compiler cannot drop.
  void wipe() { detail::wipe(inside_, sizeof inside_); }

  // ---- Operators.

  TINYLIMB_CONSTEXPR integer& operator+=(const integer& b) {
    return fixed::add(inside_, inside_, b.inside_), wrap();
  }
  TINYLIMB_CONSTEXPR integer& operator-=(const integer& b) {
    return fixed::sub(inside_, inside_, b.inside_), wrap();
  }
  TINYLIMB_CONSTEXPR integer& operator++() { return port::add_limb(inside_, limbs, limb(1)), wrap(); }
  TINYLIMB_CONSTEXPR integer& operator--() { return port::sub_limb(inside_, limbs, limb(1)), wrap(); }

  TINYLIMB_CONSTEXPR integer& operator*=(const integer& b) {
    return fixed::mul_low(inside_, inside_, b.inside_), wrap();
  }
  TINYLIMB_CONSTEXPR integer& operator/=(const integer& b) { return divide_into(inside_, nullptr, b); }
  TINYLIMB_CONSTEXPR integer& operator%=(const integer& b) { return divide_into(nullptr, inside_, b); }

  // A count of Bits or more gives zero.
  TINYLIMB_CONSTEXPR integer& operator<<=(size_t count) {
    return detail::shift_left_masked(inside_, limbs, count, port::mask::always), wrap();
  }
  TINYLIMB_CONSTEXPR integer& operator>>=(size_t count) {
    return detail::shift_right_masked(inside_, limbs, count, port::mask::always), *this;
  }

#define TINYLIMB_BITWISE(op)                                                          \
  TINYLIMB_CONSTEXPR integer& operator op##=(const integer & b) {                     \
    for (size_t i = 0; i < limbs; ++i) inside_[i] = limb(inside_[i] op b.inside_[i]); \
    return *this;                                                                     \
  }
  TINYLIMB_BITWISE(&)
  TINYLIMB_BITWISE(|)
  TINYLIMB_BITWISE(^)
#undef TINYLIMB_BITWISE

#define TINYLIMB_BINARY(op)                                                           \
  friend TINYLIMB_CONSTEXPR integer operator op(const integer& a, const integer& b) { \
    integer r = a;                                                                    \
    r op## = b;                                                                       \
    return r;                                                                         \
  }
  TINYLIMB_BINARY(+)
  TINYLIMB_BINARY(-)
  TINYLIMB_BINARY(*)
  TINYLIMB_BINARY(/)
  TINYLIMB_BINARY(%)
  TINYLIMB_BINARY(&)
  TINYLIMB_BINARY(|)
  TINYLIMB_BINARY(^)
#undef TINYLIMB_BINARY

  TINYLIMB_CONSTEXPR integer operator<<(size_t count) const { return integer(*this) <<= count; }
  TINYLIMB_CONSTEXPR integer operator>>(size_t count) const { return integer(*this) >>= count; }
  TINYLIMB_CONSTEXPR integer operator+() const { return *this; }
  TINYLIMB_CONSTEXPR integer operator-() const { return integer() -= *this; }
  TINYLIMB_CONSTEXPR integer operator~() const { return --(-*this); }

  TINYLIMB_CONSTEXPR integer operator++(int) {
    const integer before = *this;
    return ++*this, before;
  }
  TINYLIMB_CONSTEXPR integer operator--(int) {
    const integer before = *this;
    return --*this, before;
  }

  friend TINYLIMB_CONSTEXPR bool operator==(const integer& a, const integer& b) {
    return bit_of(detail::equal_mask<port>(a.inside_, b.inside_, limbs)) != 0;
  }
  friend TINYLIMB_CONSTEXPR bool operator<(const integer& a, const integer& b) {
    return bit_of(detail::less_mask<port>(a.inside_, b.inside_, limbs)) != 0;
  }
  friend TINYLIMB_CONSTEXPR bool operator!=(const integer& a, const integer& b) { return !(a == b); }
  friend TINYLIMB_CONSTEXPR bool operator>(const integer& a, const integer& b) { return b < a; }
  friend TINYLIMB_CONSTEXPR bool operator<=(const integer& a, const integer& b) { return !(b < a); }
  friend TINYLIMB_CONSTEXPR bool operator>=(const integer& a, const integer& b) { return !(a < b); }

 private:
  template <size_t, class>
  friend class integer;
  friend struct detail::access;

  template <size_t... Index, class Builtin, detail::if_builtin<Builtin> = 0>
  constexpr integer(detail::indices<Index...>, Builtin value)
      : inside_{clipped(detail::builtin_limb<limb>(value, Index), Index)...} {}

  template <size_t... Index, uint32_t... Words>
  constexpr integer(detail::indices<Index...>, detail::literal<Words...>)
      : inside_{detail::literal_limb<limb, detail::literal<Words...>, Index>::value...} {}

  template <size_t... Index>
  constexpr integer(detail::indices<Index...>, detail::run_of_ones ones)
      : inside_{limb(ones.below<limb>(ones.end, Index) ^ ones.below<limb>(ones.first, Index))...} {}

  template <size_t... Index, size_t Any, class Other>
  constexpr integer(detail::indices<Index...>, const integer<Any, Other>& value)
      : inside_{clipped(value.limb_at(Index), Index)...} {
    static_assert(detail::is_same<typename Other::port::limb, limb>::value,
                  "tinylimb: the presets are for different machines");
  }

  static constexpr limb clipped(limb word, size_t index) {
    return index + 1 < limbs ? word : limb(word & top_mask);
  }
  constexpr limb limb_at(size_t index) const { return index < limbs ? inside_[index] : limb(0); }

  TINYLIMB_CONSTEXPR integer& wrap() {
    inside_[limbs - 1] &= top_mask;
    return *this;
  }

  TINYLIMB_CONSTEXPR integer& divide_into(limb* quotient, limb* remainder, const integer& divisor) {
    if (!detail::declassify(bool(divisor))) detail::fail(status::division_by_zero);
    fixed::template divide<limbs>(quotient, remainder, inside_, divisor.inside_);
    return *this;
  }

  limb inside_[limbs];
};

template <size_t Bits, class Preset>
constexpr size_t integer<Bits, Preset>::bits;
template <size_t Bits, class Preset>
constexpr size_t integer<Bits, Preset>::bytes;
template <size_t Bits, class Preset>
constexpr size_t integer<Bits, Preset>::hex_chars;
template <size_t Bits, class Preset>
constexpr size_t integer<Bits, Preset>::decimal_chars;

namespace detail {

// Runs write(limbs), which fills Limbs limbs with a value below 2^Bits, straight into r if they fit there.
template <size_t Limbs, size_t Bits, class Preset, class Write>
TINYLIMB_INLINE void write_product(integer<Bits, Preset>& r, Write write) {
  using port = typename Preset::port;
  constexpr size_t room = limbs_in<Preset>(Bits);
  stack_limbs<port, (Limbs > room ? Limbs : 0)> spill;
  write(Limbs > room ? spill.at : access::inside(r));
  if (Limbs > room) port::copy(access::inside(r), spill.at, room);
  if (Limbs < room) port::zero(access::inside(r) + smaller(Limbs, room), room - Limbs);
}

template <size_t Bits, size_t DivisorBits, class Preset>
TINYLIMB_CONSTEXPR status refuse_zero_divisor(integer<Bits, Preset>& quotient,
                                              integer<DivisorBits, Preset>& remainder) {
  quotient = {};
  remainder = {};
  return status::division_by_zero;
}

// b = gcd(a, b). Destroys a.
template <size_t Bits, class Preset>
void gcd_in_place(integer<Bits, Preset>& a, integer<Bits, Preset>& b) {
  stack_arena<typename Preset::port, 1> stack;
  gcd_any(access::inside(a), access::inside(b), limbs_in<Preset>(Bits), stack.memory);
}

}  // namespace detail

// ---- Arithmetic that loses nothing. An output may be an input.

// r = a + b, wrapped. Returns the carry.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR bool add(integer<Bits, Preset>& r, detail::like<integer<Bits, Preset>> a,
                            detail::like<integer<Bits, Preset>> b) {
  using port = typename Preset::port;
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  auto* const sum = detail::access::inside(r);
  auto carry = detail::fixed<Preset, n>::add(sum, detail::access::inside(a), detail::access::inside(b));
  if (Bits % port::limb_bits != 0) carry = detail::bit_at(sum, Bits);
  detail::keep_low_bits(sum, n, Bits);
  return (carry & 1U) != 0;
}

// r = a − b, wrapped. Returns the borrow.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR bool subtract(integer<Bits, Preset>& r, detail::like<integer<Bits, Preset>> a,
                                 detail::like<integer<Bits, Preset>> b) {
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  const auto borrow = detail::fixed<Preset, n>::sub(detail::access::inside(r), detail::access::inside(a),
                                                    detail::access::inside(b));
  detail::keep_low_bits(detail::access::inside(r), n, Bits);
  return (borrow & 1U) != 0;
}

// r = a·b in full.
template <size_t Bits, size_t Left, size_t Right, class Preset>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void multiply(integer<Bits, Preset>& r, const integer<Left, Preset>& a,
                                                 const integer<Right, Preset>& b) {
  static_assert(Bits >= Left + Right, "tinylimb: a full product needs as many bits as both factors together");
  constexpr size_t na = detail::limbs_in<Preset>(Left), nb = detail::limbs_in<Preset>(Right);
  TINYLIMB_AT_COMPILE_TIME(return detail::product_by_compiler<detail::limbs_in<Preset>(Bits)>(
      detail::access::inside(r), detail::access::inside(a), na, detail::access::inside(b), nb));
  detail::write_product<na + nb>(r, [&](detail::limb_of<Preset>* out) {
    detail::product<Preset, na, nb>::mul(out, detail::access::inside(a), detail::access::inside(b));
  });
}

// r = a² in full.
template <size_t Bits, size_t Half, class Preset>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void square(integer<Bits, Preset>& r, const integer<Half, Preset>& a) {
  static_assert(Bits >= 2 * Half, "tinylimb: a full product needs as many bits as both factors together");
  constexpr size_t n = detail::limbs_in<Preset>(Half);
  TINYLIMB_AT_COMPILE_TIME(return multiply(r, a, a));
  detail::write_product<2 * n>(r, [&](detail::limb_of<Preset>* out) {
    detail::product<Preset, n, n>::sqr(out, detail::access::inside(a));
  });
}

// The quotient is as wide as the dividend, and the remainder as the divisor.
template <size_t Bits, size_t DivisorBits, class Preset>
TINYLIMB_MUST_CHECK TINYLIMB_CONSTEXPR status divide(integer<Bits, Preset>& quotient,
                                                     integer<DivisorBits, Preset>& remainder,
                                                     detail::like<integer<Bits, Preset>> dividend,
                                                     detail::like<integer<DivisorBits, Preset>> divisor) {
  using detail::access;
  if (!detail::declassify(bool(divisor))) return detail::refuse_zero_divisor(quotient, remainder);
  detail::fixed<Preset, detail::limbs_in<Preset>(Bits)>::template divide<detail::limbs_in<Preset>(
      DivisorBits)>(access::inside(quotient), access::inside(remainder), access::inside(dividend),
                    access::inside(divisor));
  return status::ok;
}

template <size_t Bits, size_t DivisorBits, class Preset>
TINYLIMB_MUST_CHECK TINYLIMB_CONSTEXPR status divide_vartime(
    integer<Bits, Preset>& quotient, integer<DivisorBits, Preset>& remainder,
    detail::like<integer<Bits, Preset>> dividend, detail::like<integer<DivisorBits, Preset>> divisor) {
  using detail::access;
  constexpr size_t nd = detail::limbs_in<Preset>(DivisorBits);
  if (detail::limb_length_vartime(access::inside(divisor), nd) == 0) {
    return detail::refuse_zero_divisor(quotient, remainder);
  }
  detail::fixed<Preset, detail::limbs_in<Preset>(Bits)>::template divide_vartime<nd>(
      access::inside(quotient), access::inside(remainder), access::inside(dividend), access::inside(divisor));
  return status::ok;
}

// gcd(a, 0) is a.
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset> gcd(integer<Bits, Preset> a, detail::like<integer<Bits, Preset>> b) {
  integer<Bits, Preset> result = b;
  TINYLIMB_AT_COMPILE_TIME({
    while (a && (result %= a)) a %= result;
    return a | result;
  });
  detail::gcd_in_place(a, result);
  return result;
}

template <size_t Bits, class Preset>
integer<Bits, Preset> gcd_vartime(const integer<Bits, Preset>& a, detail::like<integer<Bits, Preset>> b) {
  using euclid = detail::lehmer<typename Preset::port>;
  using detail::access;
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  detail::limb_of<Preset> scratch[euclid::slots::limbs(n)];
  integer<Bits, Preset> result;
  euclid::gcd_vartime(access::inside(result), nullptr, nullptr, access::inside(a), access::inside(b), n,
                      {detail::scratch_at(scratch), n});
  return result;
}

}  // namespace tinylimb
