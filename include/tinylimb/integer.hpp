// Unsigned integers of any fixed number of bits. Constant time: only sizes, shift counts, bit positions, the
// length of a text and whether a call failed are public.
//
// Functions report failure by status, and then leave zero. Operators cannot: see numbers/error.hpp.
#pragma once

#include "detail/numbers/error.hpp"
#include "detail/numbers/kernels.hpp"
#include "detail/numbers/literal.hpp"

namespace tinylimb {

// Arithmetic wraps modulo 2^Bits, as with the built-in unsigned types. Of two widths, the wider one serves.
template <size_t Bits, class Preset = fast>
class integer : detail::long_value {
  static_assert(Bits != 0, "tinylimb: an integer has at least one bit");
  using port = typename Preset::port;
  using limb = typename port::limb;
  static constexpr size_t limbs = detail::limbs_for_bits<port>(Bits);
  static constexpr limb top_mask = limb(limb(~limb(0)) >> (limbs * port::limb_bits - Bits));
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
      : integer(each_limb(),
                detail::builtin_fits(value, Bits) ? value : (detail::fail(status::out_of_range), value)) {}

  template <char... Characters>
  constexpr integer(detail::literal<Characters...> value) : integer(each_limb(), value) {
    static_assert(detail::literal<Characters...>::bits <= Bits,
                  "tinylimb: the literal does not fit the integer");
  }

  // Widening is implicit. Narrowing, which keeps the low bits, and a change of preset are casts.
  template <size_t Fewer, typename detail::enable_if<(Fewer < Bits), int>::type = 0>
  constexpr integer(const integer<Fewer, Preset>& value) : integer(each_limb(), value) {}

  template <
      size_t Any, class Other,
      typename detail::enable_if<(Any > Bits || !detail::is_same<Other, Preset>::value), long>::type = 0>
  constexpr explicit integer(const integer<Any, Other>& value) : integer(each_limb(), value) {}

  template <class Builtin, detail::if_builtin<Builtin> = 0>
  explicit operator Builtin() const {
    uint8_t low[sizeof(Builtin)];
    detail::save_big_endian(low, sizeof low, inside_, limbs);
    return static_cast<Builtin>(
        detail::get_big_endian<typename detail::sign_and_magnitude<Builtin>::bits>(low, sizeof low));
  }

  explicit operator bool() const { return bit_of(~detail::zero_mask<port>(inside_, limbs)) != 0; }

  // ---- Bits.

  size_t bit_length() const { return detail::bit_length<port>(inside_, limbs); }

  // Positions from Bits on read as zero; setting one is an error.
  bool test_bit(size_t position) const { return position < Bits && detail::bit_at(inside_, position) != 0; }

  void set_bit(size_t position, bool value = true) {
    if (position >= Bits) detail::fail(status::out_of_range);
    limb& word = inside_[position / port::limb_bits];
    const limb place = limb(limb(1) << position % port::limb_bits);
    word = limb((word & ~place) | (port::mask_of(value) & place));
  }

  // Sets zero, in a way that the compiler cannot drop.
  void wipe() { detail::wipe(inside_, sizeof inside_); }

  // ---- Operators.

  integer& operator+=(const integer& b) { return port::add(inside_, inside_, b.inside_, limbs), wrap(); }
  integer& operator-=(const integer& b) { return port::sub(inside_, inside_, b.inside_, limbs), wrap(); }
  integer& operator++() { return port::add_limb(inside_, limbs, 1), wrap(); }
  integer& operator--() { return port::sub_limb(inside_, limbs, 1), wrap(); }

  integer& operator*=(const integer& b) {
    detail::stack_limbs<port, 2 * limbs> whole;
    detail::product<Preset, limbs, limbs>::mul(whole.at, inside_, b.inside_);
    port::copy(inside_, whole.at, limbs);
    return wrap();
  }

  integer& operator/=(const integer& b) { return divide_into(inside_, nullptr, b); }
  integer& operator%=(const integer& b) { return divide_into(nullptr, inside_, b); }

  // A count of Bits or more gives zero.
  integer& operator<<=(size_t count) {
    return detail::shift_left_masked(inside_, limbs, count, port::mask::always), wrap();
  }
  integer& operator>>=(size_t count) {
    return detail::shift_right_masked(inside_, limbs, count, port::mask::always), *this;
  }

#define TINYLIMB_BITWISE(op)                                                          \
  integer& operator op##=(const integer & b) {                                        \
    for (size_t i = 0; i < limbs; ++i) inside_[i] = limb(inside_[i] op b.inside_[i]); \
    return *this;                                                                     \
  }
  TINYLIMB_BITWISE(&)
  TINYLIMB_BITWISE(|)
  TINYLIMB_BITWISE(^)
#undef TINYLIMB_BITWISE

#define TINYLIMB_BINARY(op)                                        \
  friend integer operator op(const integer& a, const integer& b) { \
    integer r = a;                                                 \
    r op## = b;                                                    \
    return r;                                                      \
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

  integer operator<<(size_t count) const { return integer(*this) <<= count; }
  integer operator>>(size_t count) const { return integer(*this) >>= count; }
  integer operator+() const { return *this; }
  integer operator-() const { return integer() -= *this; }
  integer operator~() const { return --(-*this); }

  integer operator++(int) {
    const integer before = *this;
    return ++*this, before;
  }
  integer operator--(int) {
    const integer before = *this;
    return --*this, before;
  }

  friend bool operator==(const integer& a, const integer& b) {
    return bit_of(detail::equal_mask<port>(a.inside_, b.inside_, limbs)) != 0;
  }
  friend bool operator<(const integer& a, const integer& b) {
    return bit_of(detail::less_mask<port>(a.inside_, b.inside_, limbs)) != 0;
  }
  friend bool operator!=(const integer& a, const integer& b) { return !(a == b); }
  friend bool operator>(const integer& a, const integer& b) { return b < a; }
  friend bool operator<=(const integer& a, const integer& b) { return !(b < a); }
  friend bool operator>=(const integer& a, const integer& b) { return !(a < b); }

 private:
  template <size_t, class>
  friend class integer;
  friend struct detail::access;

  template <size_t... Index, class Builtin>
  constexpr integer(detail::indices<Index...>, Builtin value)
      : inside_{detail::builtin_limb<limb>(value, Index)...} {}

  template <size_t... Index, char... Characters>
  constexpr integer(detail::indices<Index...>, detail::literal<Characters...>)
      : inside_{limb(detail::literal<Characters...>::template word<Index, 2 * sizeof(limb)>::value)...} {}

  template <size_t... Index, size_t Any, class Other>
  constexpr integer(detail::indices<Index...>, const integer<Any, Other>& value)
      : inside_{limb(Index + 1 < limbs ? value.limb_at(Index) : value.limb_at(Index) & top_mask)...} {
    static_assert(detail::is_same<typename Other::port::limb, limb>::value,
                  "tinylimb: the presets are for different machines");
  }

  constexpr limb limb_at(size_t index) const { return index < limbs ? inside_[index] : limb(0); }

  integer& wrap() {
    inside_[limbs - 1] &= top_mask;
    return *this;
  }

  integer& divide_into(limb* quotient, limb* remainder, const integer& divisor) {
    if (!detail::declassify(bool(divisor))) detail::fail(status::division_by_zero);
    detail::stack_arena<port, detail::divide_limbs(limbs, limbs)> stack;
    detail::divide<port>(quotient, remainder, inside_, limbs, divisor.inside_, limbs, stack.memory);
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

template <class Preset>
constexpr size_t limbs_in(size_t bits) {
  return limbs_for_bits<typename Preset::port>(bits);
}

// An argument that converts to Type, and takes no part in deduction.
template <class Type>
using like = const typename enable_if<true, Type>::type&;

// Ends a call that filled x's limbs: refuses bits beyond its width, and leaves zero on any failure.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status accept(integer<Bits, Preset>& x, status outcome) {
  if (outcome == status::ok &&
      !reveal(fits_mask<typename Preset::port>(access::inside(x), limbs_in<Preset>(Bits), Bits))) {
    outcome = status::out_of_range;
  }
  if (outcome != status::ok) x.wipe();
  return outcome;
}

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

}  // namespace detail

// ---- Arithmetic that loses nothing. An output may be an input.

// r = a + b, wrapped. Returns the carry.
template <size_t Bits, class Preset>
bool add(integer<Bits, Preset>& r, detail::like<integer<Bits, Preset>> a,
         detail::like<integer<Bits, Preset>> b) {
  using port = typename Preset::port;
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  auto* const sum = detail::access::inside(r);
  auto carry = port::add(sum, detail::access::inside(a), detail::access::inside(b), n);
  if (Bits % port::limb_bits != 0) carry = detail::bit_at(sum, Bits);
  detail::keep_low_bits(sum, n, Bits);
  return (carry & 1U) != 0;
}

// r = a − b, wrapped. Returns the borrow.
template <size_t Bits, class Preset>
bool subtract(integer<Bits, Preset>& r, detail::like<integer<Bits, Preset>> a,
              detail::like<integer<Bits, Preset>> b) {
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  const auto borrow =
      Preset::port::sub(detail::access::inside(r), detail::access::inside(a), detail::access::inside(b), n);
  detail::keep_low_bits(detail::access::inside(r), n, Bits);
  return (borrow & 1U) != 0;
}

// r = a·b in full.
template <size_t Bits, size_t Left, size_t Right, class Preset>
TINYLIMB_INLINE void multiply(integer<Bits, Preset>& r, const integer<Left, Preset>& a,
                              const integer<Right, Preset>& b) {
  static_assert(Bits >= Left + Right, "tinylimb: a full product needs as many bits as both factors together");
  constexpr size_t na = detail::limbs_in<Preset>(Left), nb = detail::limbs_in<Preset>(Right);
  detail::write_product<na + nb>(r, [&](detail::limb_of<Preset>* out) {
    detail::product<Preset, na, nb>::mul(out, detail::access::inside(a), detail::access::inside(b));
  });
}

// r = a² in full.
template <size_t Bits, size_t Half, class Preset>
TINYLIMB_INLINE void square(integer<Bits, Preset>& r, const integer<Half, Preset>& a) {
  static_assert(Bits >= 2 * Half, "tinylimb: a full product needs as many bits as both factors together");
  constexpr size_t n = detail::limbs_in<Preset>(Half);
  detail::write_product<2 * n>(r, [&](detail::limb_of<Preset>* out) {
    detail::product<Preset, n, n>::sqr(out, detail::access::inside(a));
  });
}

// The quotient is as wide as the dividend, and the remainder as the divisor.
template <size_t Bits, size_t DivisorBits, class Preset>
TINYLIMB_MUST_CHECK status divide(integer<Bits, Preset>& quotient, integer<DivisorBits, Preset>& remainder,
                                  detail::like<integer<Bits, Preset>> dividend,
                                  detail::like<integer<DivisorBits, Preset>> divisor) {
  using detail::access;
  if (!detail::declassify(bool(divisor))) {
    quotient.wipe();
    remainder.wipe();
    return status::division_by_zero;
  }
  constexpr size_t na = detail::limbs_in<Preset>(Bits), nd = detail::limbs_in<Preset>(DivisorBits);
  detail::stack_arena<typename Preset::port, detail::divide_limbs(na, nd)> stack;
  detail::divide(access::inside(quotient), access::inside(remainder), access::inside(dividend), na,
                 access::inside(divisor), nd, stack.memory);
  return status::ok;
}

// gcd(a, 0) is a.
template <size_t Bits, class Preset>
integer<Bits, Preset> gcd(integer<Bits, Preset> a, detail::like<integer<Bits, Preset>> b) {
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  detail::stack_arena<typename Preset::port, 1> stack;
  integer<Bits, Preset> result = b;
  detail::gcd_any(detail::access::inside(a), detail::access::inside(result), n, stack.memory);
  return result;
}

// ---- Big-endian bytes, of any length: leading zeros are read past, and written as padding.

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_bytes(integer<Bits, Preset>& x, const uint8_t* in, size_t size) {
  const auto fits = detail::load_big_endian<typename Preset::port>(detail::access::inside(x),
                                                                   detail::limbs_in<Preset>(Bits), in, size);
  return detail::accept(x, reveal(fits) ? status::ok : status::out_of_range);
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_bytes(uint8_t* out, size_t size, const integer<Bits, Preset>& x) {
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  if (size < x.bytes &&
      !reveal(detail::fits_mask<typename Preset::port>(detail::access::inside(x), n, 8 * size))) {
    return detail::refuse_short_buffer(out, size);
  }
  detail::save_big_endian(out, size, detail::access::inside(x), n);
  return status::ok;
}

// ---- Text: digits and nothing else, but that hexadecimal may start with 0x.

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_hex(integer<Bits, Preset>& x, const char* text, size_t length) {
  const bool has_prefix = length > 2 && detail::declassify((text[1] | 0x20) == 'x') && text[0] == '0';
  const size_t skip = has_prefix ? 2 : 0;
  return detail::accept(
      x, detail::read_hex<typename Preset::port>(detail::access::inside(x), detail::limbs_in<Preset>(Bits),
                                                 text + skip, length - skip));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_decimal(integer<Bits, Preset>& x, const char* text, size_t length) {
  return detail::accept(x, detail::read_decimal<typename Preset::port>(
                               detail::access::inside(x), detail::limbs_in<Preset>(Bits), text, length));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_hex(integer<Bits, Preset>& x, const char* text) {
  return from_hex(x, text, detail::text_length(text));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_decimal(integer<Bits, Preset>& x, const char* text) {
  return from_decimal(x, text, detail::text_length(text));
}

// Lower case, with no prefix and no leading zeros, and terminated.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_hex(char* out, size_t capacity, const integer<Bits, Preset>& x) {
  return detail::write_hex<typename Preset::port>(out, capacity, detail::access::inside(x),
                                                  detail::limbs_in<Preset>(Bits));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_decimal(char* out, size_t capacity, const integer<Bits, Preset>& x) {
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  detail::stack_limbs<typename Preset::port, n> rest;
  Preset::port::copy(rest.at, detail::access::inside(x), n);
  return detail::write_decimal<typename Preset::port>(out, capacity, rest.at, n);
}

}  // namespace tinylimb
