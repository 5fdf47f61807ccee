// The operators between whole numbers of different kinds, and all those of signed_integer. Two unsigned
// integers have arithmetic of their own.
#pragma once

#include "whole.hpp"

#if defined(__cpp_impl_three_way_comparison) && __has_include(<compare>)
#define TINYLIMB_THREE_WAY
#include <compare>
#endif

namespace tinylimb {
namespace detail {

// What A and B have in common. As with the built-in types the wider serves, and of equal widths the unsigned;
// but a number that has no preset takes the other's type.
template <class A, class B, class Left = facts_of<A>, class Right = facts_of<B>>
struct common {
  static constexpr bool is_left =
      !Right::is_typed ||
      (Left::is_typed && (Left::bits > Right::bits || (Left::bits == Right::bits && Right::is_signed)));
  using facts = typename conditional<is_left, Left, Right>::type;
  using preset = typename facts::preset;
  using unsigned_type = integer<facts::bits, preset>;
  using type =
      typename conditional<facts::is_signed, signed_integer<facts::bits, preset>, unsigned_type>::type;

  static constexpr bool both_typed = Left::is_typed && Right::is_typed;
  static constexpr bool compares = both_typed ? is_same<typename Left::preset, typename Right::preset>::value
                                              : Left::is_typed || Right::is_typed;
  static constexpr bool exists = compares && (!both_typed || Left::is_signed || Right::is_signed);
  // A result may be assigned to A.
  static constexpr bool fits_left = exists && Left::is_typed && Left::bits == facts::bits;
};

// An operand in the common type's bits. A negative one wraps; one that loses more than its sign is an error.
template <size_t Bits, class Builtin, if_builtin<Builtin> = 0>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void require_within(Builtin x) {
  if (!declassify(is_sign_from(x, Bits))) fail(status::out_of_range);
}
template <size_t Bits, class Number, typename enable_if<__is_class(Number), int>::type = 0>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void require_within(const Number&) {
  static_assert(facts_of<Number>::bits <= Bits, "tinylimb: the literal does not fit the integer");
}

// An operation says whether its operands must fit, and has apply(r, b) on unsigned integers.
// NOLINTBEGIN(bugprone-macro-parentheses): one argument is an operator.
#define TINYLIMB_OPERATION(name, op, checked)                                            \
  struct name {                                                                          \
    template <class Common, class Unsigned, class Number>                                \
    static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void apply(Unsigned& r, const Number& b) { \
      require_within<(checked) ? Unsigned::bits : ~size_t(0)>(b);                        \
      r op wrapped<Unsigned::bits, typename Common::preset>(b);                          \
    }                                                                                    \
    static constexpr bool checks = checked, divides = false;                             \
  };
// NOLINTEND(bugprone-macro-parentheses)
TINYLIMB_OPERATION(plus, +=, true)
TINYLIMB_OPERATION(minus, -=, true)
TINYLIMB_OPERATION(product_of, *=, true)
TINYLIMB_OPERATION(either, |=, true)
TINYLIMB_OPERATION(only_one, ^=, true)
TINYLIMB_OPERATION(both, &=, false)  // the other operand has no bits there to keep
#undef TINYLIMB_OPERATION

// Truncates, so that a remainder has the dividend's sign. The divisor keeps its own width.
template <bool WantsQuotient>
struct division {
  static constexpr bool checks = true, divides = true;

  template <class Common, class Unsigned, class Number>
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void apply(Unsigned& r, const Number& b) {
    using preset = typename Common::preset;
    using port = either_time<typename preset::port>;
    using mask = typename port::mask;
    constexpr size_t nd = limbs_in<preset>(facts_of<Number>::bits);
    const mask b_sign = sign_of<preset>(b);
    if (!Common::facts::is_signed && reveal(b_sign)) fail(status::out_of_range);
    const auto& divisor = magnitude_of<preset>(b);
    if (reveal(zero_mask<port>(access::inside(divisor), nd))) fail(status::division_by_zero);

    const mask a_sign =
        Common::facts::is_signed ? port::mask_of(bit_at(access::inside(r), Unsigned::bits - 1)) : mask::never;
    negate_if(r, a_sign);
    integer<WantsQuotient ? 1 : facts_of<Number>::bits, preset> rest;
    fixed<preset, limbs_in<preset>(Unsigned::bits)>::template divide<nd>(
        WantsQuotient ? access::inside(r) : nullptr, WantsQuotient ? nullptr : access::inside(rest),
        access::inside(r), access::inside(divisor));
    if (!WantsQuotient) r = Unsigned(rest);
    if (Common::facts::is_signed) negate_if(r, WantsQuotient ? a_sign ^ b_sign : a_sign);
  }
};

template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset>& bits_in_place(integer<Bits, Preset>& x) {
  return x;
}
template <size_t Bits, class Preset>
TINYLIMB_CONSTEXPR integer<Bits, Preset>& bits_in_place(signed_integer<Bits, Preset>& x) {
  return access::inside(x);
}

// A dividend has to be a value of the common type: wrapping it would change the answer.
template <class Operation, class Common, class Number>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR void require_first_operand(const Number& a) {
  using preset = typename Common::preset;
  constexpr size_t bits = Common::facts::bits;
  require_within<Operation::checks ? bits : ~size_t(0)>(a);
  if (!Operation::divides || (Common::facts::is_signed && facts_of<Number>::is_typed)) return;
  const bool would_be_negative = Common::facts::is_signed && wrapped<bits, preset>(a).test_bit(bits - 1);
  if (declassify(would_be_negative != (bit_of(sign_of<preset>(a)) != 0))) fail(status::out_of_range);
}

template <class Operation, class A, class B, class Common = common<A, B>>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR typename Common::type combined(const A& a, const B& b) {
  require_first_operand<Operation, Common>(a);
  typename Common::type r(wrapped<Common::facts::bits, typename Common::preset>(a));
  Operation::template apply<Common>(bits_in_place(r), b);
  return r;
}

template <class Operation, class A, class B>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR A& combine_into(A& a, const B& b) {
  require_first_operand<Operation, common<A, B>>(a);
  Operation::template apply<common<A, B>>(bits_in_place(a), b);
  return a;
}

// ---- Comparisons, of the numbers that the operands stand for.

template <class Preset, class A, class B, size_t Bits = larger(facts_of<A>::bits, facts_of<B>::bits)>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask_for<limb_of<Preset>> where_equal(const A& a, const B& b) {
  const integer<Bits, Preset>&left = wrapped<Bits, Preset>(a), &right = wrapped<Bits, Preset>(b);
  return ~(sign_of<Preset>(a) ^ sign_of<Preset>(b)) &
         equal_mask<either_time<typename Preset::port>>(access::inside(left), access::inside(right),
                                                        limbs_in<Preset>(Bits));
}

template <class Preset, class A, class B, size_t Bits = larger(facts_of<A>::bits, facts_of<B>::bits)>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR mask_for<limb_of<Preset>> where_less(const A& a, const B& b) {
  const integer<Bits, Preset>&left = wrapped<Bits, Preset>(a), &right = wrapped<Bits, Preset>(b);
  const auto a_sign = sign_of<Preset>(a), differ = a_sign ^ sign_of<Preset>(b);
  const auto below = less_mask<either_time<typename Preset::port>>(
      access::inside(left), access::inside(right), limbs_in<Preset>(Bits));
  return (a_sign & differ) | (below & ~differ);
}

template <class A, class B>
using if_mixed = typename enable_if<common<A, B>::exists, typename common<A, B>::type>::type;
template <class A, class B, class Result>
using if_compares = typename enable_if<common<A, B>::compares, Result>::type;

template <class Number>
using if_class = typename enable_if<__is_class(Number), int>::type;

}  // namespace detail

// Returned through memory, a short result is stored by limbs and copied by vectors, which stalls the CPU.
#if __SIZEOF_SIZE_T__ == 8 && !defined(__OPTIMIZE_SIZE__)
#define TINYLIMB_ON_HOSTS_INLINE TINYLIMB_INLINE
#else
#define TINYLIMB_ON_HOSTS_INLINE
#endif

// A built-in operand is taken by value, so that a constant member needs no definition.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and types.
#define TINYLIMB_OPERATOR(op, Result, ...)                                          \
  template <class A, class B, detail::if_class<A> = 0, detail::if_class<B> = 0>     \
  TINYLIMB_CONSTEXPR Result operator op(const A& a, const B& b) {                   \
    return __VA_ARGS__;                                                             \
  }                                                                                 \
  template <class A, class B, detail::if_class<A> = 0, detail::if_builtin<B> = 0>   \
  TINYLIMB_ON_HOSTS_INLINE TINYLIMB_CONSTEXPR Result operator op(const A& a, B b) { \
    return __VA_ARGS__;                                                             \
  }                                                                                 \
  template <class A, class B, detail::if_builtin<A> = 0, detail::if_class<B> = 0>   \
  TINYLIMB_CONSTEXPR Result operator op(A a, const B& b) {                          \
    return __VA_ARGS__;                                                             \
  }
#define TINYLIMB_COMMON detail::if_mixed<A, B>
#define TINYLIMB_ARITHMETIC(op, Operation)                                                                 \
  TINYLIMB_OPERATOR(op, TINYLIMB_COMMON, detail::combined<detail::Operation>(a, b))                        \
  template <class A, class B, detail::if_class<B> = 0>                                                     \
  TINYLIMB_CONSTEXPR typename detail::enable_if<detail::common<A, B>::fits_left, A&>::type operator op##=( \
      A& a, const B& b) {                                                                                  \
    return detail::combine_into<detail::Operation>(a, b);                                                  \
  }                                                                                                        \
  template <class A, class B, detail::if_builtin<B> = 0>                                                   \
  TINYLIMB_CONSTEXPR typename detail::enable_if<detail::common<A, B>::fits_left, A&>::type operator op##=( \
      A& a, B b) {                                                                                         \
    return detail::combine_into<detail::Operation>(a, b);                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)
TINYLIMB_ARITHMETIC(+, plus)
TINYLIMB_ARITHMETIC(-, minus)
TINYLIMB_ARITHMETIC(*, product_of)
TINYLIMB_ARITHMETIC(/, division<true>)
TINYLIMB_ARITHMETIC(%, division<false>)
TINYLIMB_ARITHMETIC(&, both)
TINYLIMB_ARITHMETIC(|, either)
TINYLIMB_ARITHMETIC(^, only_one)

#define TINYLIMB_BOOL detail::if_compares<A, B, bool>
#define TINYLIMB_PRESET typename detail::common<A, B>::preset
#define TINYLIMB_HOLDS(mask) detail::is_set<TINYLIMB_PRESET>(mask)
TINYLIMB_OPERATOR(==, TINYLIMB_BOOL, TINYLIMB_HOLDS(detail::where_equal<TINYLIMB_PRESET>(a, b)))
TINYLIMB_OPERATOR(!=, TINYLIMB_BOOL, TINYLIMB_HOLDS(~detail::where_equal<TINYLIMB_PRESET>(a, b)))
TINYLIMB_OPERATOR(<, TINYLIMB_BOOL, TINYLIMB_HOLDS(detail::where_less<TINYLIMB_PRESET>(a, b)))
TINYLIMB_OPERATOR(>, TINYLIMB_BOOL, TINYLIMB_HOLDS(detail::where_less<TINYLIMB_PRESET>(b, a)))
TINYLIMB_OPERATOR(<=, TINYLIMB_BOOL, TINYLIMB_HOLDS(~detail::where_less<TINYLIMB_PRESET>(b, a)))
TINYLIMB_OPERATOR(>=, TINYLIMB_BOOL, TINYLIMB_HOLDS(~detail::where_less<TINYLIMB_PRESET>(a, b)))

#ifdef TINYLIMB_THREE_WAY
// A std::strong_ordering is made by branching, so its time shows the answer. The six above match whatever
// this does, so none of them is rewritten through it.
#define TINYLIMB_ORDER detail::if_compares<A, B, std::strong_ordering>
TINYLIMB_OPERATOR(<=>, TINYLIMB_ORDER,
                  TINYLIMB_HOLDS(detail::where_less<TINYLIMB_PRESET>(b, a)) <=>
                      TINYLIMB_HOLDS(detail::where_less<TINYLIMB_PRESET>(a, b)))
#undef TINYLIMB_ORDER
#endif

#undef TINYLIMB_THREE_WAY
#undef TINYLIMB_HOLDS
#undef TINYLIMB_PRESET
#undef TINYLIMB_BOOL
#undef TINYLIMB_ARITHMETIC
#undef TINYLIMB_COMMON
#undef TINYLIMB_OPERATOR
#undef TINYLIMB_ON_HOSTS_INLINE

}  // namespace tinylimb
