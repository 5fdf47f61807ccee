// Whatever stands for a whole number, seen alike: an integer, a signed_integer, a built-in integer or a _big
// literal.
#pragma once

#include "builtin.hpp"
#include "error.hpp"
#include "kernels.hpp"
#include "literal.hpp"

namespace tinylimb {

template <size_t Bits, class Preset = fast>
class integer;
template <size_t Bits, class Preset = fast>
class signed_integer;

namespace detail {

// Asks a constructor to keep the low bits, in two's complement.
struct wrapping {};

// Asks one for the bits from `first` up to `end`, which is left out.
struct run_of_ones {
  size_t first, end;

  // The ones of limb `index` that are below bit `position`.
  template <class Limb, size_t Width = 8 * sizeof(Limb)>
  static constexpr Limb below(size_t position, size_t index) {
    return index < position / Width   ? Limb(~Limb(0))
           : index > position / Width ? Limb(0)
                                      : Limb((Limb(1) << position % Width) - 1U);
  }
};

// The preset is void for a number that has none.
template <size_t Bits, bool IsSigned, class Preset>
struct whole_with {
  using preset = Preset;
  static constexpr size_t bits = Bits;
  static constexpr bool is_signed = IsSigned, is_typed = !is_same<Preset, void>::value;
};

template <class Number, class = int>
struct whole {};
template <class Builtin>
struct whole<Builtin, if_builtin<Builtin>>
    : whole_with<8 * sizeof(Builtin), is_signed_builtin<Builtin>::value, void> {};
template <uint32_t... Words>
struct whole<literal<Words...>> : whole_with<larger(literal<Words...>::bits, 1), false, void> {};
template <size_t Bits, class Preset>
struct whole<integer<Bits, Preset>> : whole_with<Bits, false, Preset> {};
template <size_t Bits, class Preset>
struct whole<signed_integer<Bits, Preset>> : whole_with<Bits, true, Preset> {};

// Declared only: a class that derives from an integer counts as that integer.
template <size_t Bits, class Preset>
integer<Bits, Preset> kind_of(const integer<Bits, Preset>&);
template <size_t Bits, class Preset>
signed_integer<Bits, Preset> kind_of(const signed_integer<Bits, Preset>&);
template <uint32_t... Words>
literal<Words...> kind_of(literal<Words...>);
template <class Builtin, if_builtin<Builtin> = 0>
Builtin kind_of(Builtin);

template <class Number>
using facts_of = whole<decltype(kind_of(*static_cast<const Number*>(nullptr)))>;

template <class Number>
using if_number = typename enable_if<facts_of<Number>::bits != 0, int>::type;

// An integer or a signed_integer.
template <class Number>
using if_typed = typename enable_if<facts_of<Number>::is_typed, int>::type;

// ---- bits_as<Preset>(x) is x's own bits as an integer: two's complement, if it is signed.

template <class Preset, size_t Bits>
constexpr const integer<Bits, Preset>& bits_as(const integer<Bits, Preset>& x) {
  return x;  // NOLINT(bugprone-return-const-ref-from-parameter): callers pass their own parameter
}
template <class Preset, size_t Bits, class Other,
          typename enable_if<!is_same<Other, Preset>::value, int>::type = 0>
constexpr integer<Bits, Preset> bits_as(const integer<Bits, Other>& x) {
  return integer<Bits, Preset>(x);
}
template <class Preset, size_t Bits, class Other>
constexpr typename conditional<is_same<Other, Preset>::value, const integer<Bits, Preset>&,
                               integer<Bits, Preset>>::type
bits_as(const signed_integer<Bits, Other>& x) {
  return bits_as<Preset>(access::inside(x));
}
template <class Preset, class Builtin, if_builtin<Builtin> = 0>
constexpr integer<8 * sizeof(Builtin), Preset> bits_as(Builtin x) {
  return {wrapping(), x};
}
template <class Preset, uint32_t... Words>
constexpr integer<whole<literal<Words...>>::bits, Preset> bits_as(literal<Words...> x) {
  return x;
}

// A mask as a bool. Without the barrier, clang for AVR would make a jump of any ~ before it.
template <class Preset>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR bool is_set(mask_for<limb_of<Preset>> mask) {
  return (either_time<typename Preset::port>::barrier(limb_of<Preset>(mask)) & 1) != 0;
}

// Set if x is negative. A constant's sign stays a constant.
template <class Preset, class Number, class Limb = limb_of<Preset>>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask_for<Limb> sign_of(const Number& x) {
  using port = either_time<typename Preset::port>;
  if (!facts_of<Number>::is_signed) return port::mask::never;
  constexpr size_t top = facts_of<Number>::bits - 1;
  const Limb word =
      access::inside(static_cast<like<integer<top + 1, Preset>>>(bits_as<Preset>(x)))[top / port::limb_bits];
  const unsigned place = top % port::limb_bits;
  if (__builtin_constant_p(word)) return mask_for<Limb>(Limb(0U - Limb(word >> place)));
  return port::mask_of(Limb(port::barrier(word) >> place));
}

template <size_t Bits, class Preset>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void negate_if(integer<Bits, Preset>& x,
                                                  mask_for<limb_of<Preset>> chosen) {
  if (__builtin_constant_p(chosen) && chosen == 0) return;
  either_time<typename Preset::port>::negate_masked(access::inside(x), limbs_in<Preset>(Bits), chosen);
  keep_low_bits(access::inside(x), limbs_in<Preset>(Bits), Bits);
}

// ---- magnitude_of<Preset>(x) is |x|, as an integer of x's width.

template <class Preset, class Number, typename enable_if<!facts_of<Number>::is_signed, int>::type = 0>
constexpr auto magnitude_of(const Number& x) -> decltype(bits_as<Preset>(x)) {
  return bits_as<Preset>(x);
}
template <class Preset, class Number, typename enable_if<facts_of<Number>::is_signed, int>::type = 0>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR integer<facts_of<Number>::bits, Preset> magnitude_of(const Number& x) {
  integer<facts_of<Number>::bits, Preset> size = bits_as<Preset>(x);
  negate_if(size, sign_of<Preset>(x));
  return size;
}

// ---- wrapped<Bits, Preset>(x) is x mod 2^Bits. It copies nothing that has that form already.

template <size_t Bits, class Preset, class Number,
          typename enable_if<facts_of<Number>::bits == Bits, int>::type = 0>
constexpr auto wrapped(const Number& x) -> decltype(bits_as<Preset>(x)) {
  return bits_as<Preset>(x);
}
template <size_t Bits, class Preset, class Builtin, if_builtin<Builtin> = 0,
          typename enable_if<8 * sizeof(Builtin) != Bits, int>::type = 0>
constexpr integer<Bits, Preset> wrapped(const Builtin& x) {
  return {wrapping(), x};
}
template <size_t Bits, class Preset, class Number, size_t Own = facts_of<Number>::bits,
          typename enable_if<Own != Bits&& __is_class(Number), int>::type = 0>
TINYLIMB_CONSTEXPR integer<Bits, Preset> wrapped(const Number& x) {
  using limb = limb_of<Preset>;
  constexpr size_t width = 8 * sizeof(limb), n = limbs_in<Preset>(Bits);
  integer<Bits, Preset> r(bits_as<Preset>(x));
  if (!facts_of<Number>::is_signed || Own > Bits) return r;
  limb* const words = access::inside(r);
  const limb sign = sign_of<Preset>(x);
  for (size_t i = Own / width; i < n; ++i)
    words[i] = limb(words[i] | sign << (i == Own / width ? Own % width : 0));
  keep_low_bits(words, n, Bits);
  return r;
}

}  // namespace detail
}  // namespace tinylimb
