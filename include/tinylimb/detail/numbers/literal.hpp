// Numbers that the compiler works out: hexadecimal literals and built-in integers, limb by limb.
#pragma once

#include "../core/indices.hpp"
#include "../core/integral.hpp"

namespace tinylimb {
namespace detail {

template <class Builtin>
using if_builtin = typename enable_if<is_integral<Builtin>::value, int>::type;

template <class Builtin>
constexpr bool builtin_fits(Builtin value, size_t bits) {
  return !(is_signed_integral<Builtin>::value && value < Builtin(0)) &&
         (bits >= 8 * sizeof value || value >> bits % (8 * sizeof value) == 0);
}

// Limb `index` of a value that is not negative.
template <class Limb, class Builtin>
constexpr Limb builtin_limb(Builtin value, size_t index) {
  return index * sizeof(Limb) < sizeof value ? Limb(value >> 8 * (index * sizeof(Limb) % sizeof value))
                                             : Limb(0);
}

// The characters of a literal. Digits are counted from the right, past any separators. Each recursion halves,
// to stay within the compilers' depth limits.
struct hex_text {
  const char* first;
  size_t length;

  constexpr hex_text left() const { return {first, length / 2}; }
  constexpr hex_text right() const { return {first + length / 2, length - length / 2}; }
  constexpr unsigned value() const {
    return unsigned(*first <= '9' ? *first - '0' : (*first | 0x20) - 'a' + 10);
  }

  constexpr size_t digits() const { return length > 1 ? left().digits() + right().digits() : *first != '\''; }

  constexpr unsigned digit(size_t index) const {
    return length > 1 ? digit_given(index, right().digits()) : value();
  }
  constexpr unsigned digit_given(size_t index, size_t on_right) const {
    return index < on_right ? right().digit(index) : left().digit(index - on_right);
  }

  constexpr size_t bits() const {
    return length > 1       ? bits_given(left().bits())
           : *first == '\'' ? 0
                            : size_t(value() > 0) + (value() > 1) + (value() > 3) + (value() > 7);
  }
  constexpr size_t bits_given(size_t on_left) const {
    return on_left != 0 ? on_left + 4 * right().digits() : right().bits();
  }
};

// The type of 0x…_big. It has no width of its own: it becomes any integer that is wide enough.
template <char... Characters>
class literal {
  static constexpr char text_[sizeof...(Characters) + 2] = {Characters..., '0', '0'};
  static_assert(text_[0] == '0' && (text_[1] | 0x20) == 'x',
                "tinylimb: a _big literal is hexadecimal: 0x..._big");
  static constexpr size_t length = larger(sizeof...(Characters), 3) - 2;
  static constexpr size_t digits = hex_text{text_ + 2, length}.digits();

  // A constant of its own, so that each digit's search has the compiler's whole step limit.
  template <size_t Index>
  struct digit {
    static constexpr unsigned value = Index >= digits ? 0
                                      : digits == length
                                          ? hex_text{text_ + 1 + length - Index % length, 1}.value()
                                          : hex_text{text_ + 2, length}.digit(Index);
  };

 public:
  static constexpr size_t bits = hex_text{text_ + 2, length}.bits();

  // Word `Index`, of `Count` digits.
  template <size_t Index, size_t Count, bool = Count == 1>
  struct word {
    static constexpr uint64_t value =
        word<2 * Index, Count / 2>::value | word<2 * Index + 1, Count / 2>::value << 2 * Count;
  };
  template <size_t Index, size_t Count>
  struct word<Index, Count, true> {
    static constexpr uint64_t value = digit<Index>::value;
  };
};

template <char... Characters>
constexpr char literal<Characters...>::text_[];

}  // namespace detail

namespace literals {

template <char... Characters>
constexpr detail::literal<Characters...> operator""_big() {
  return {};
}

}  // namespace literals
}  // namespace tinylimb
