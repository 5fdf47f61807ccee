// _big literals: the compiler turns their characters into 32-bit words, within the rules of C++11.
#pragma once

#include "../core/indices.hpp"

namespace tinylimb {
namespace detail {

template <class Type, Type Value>
struct constant {
  static constexpr Type value = Value;
};

// Each recursion here halves, to stay within the compilers' depth limits.
namespace literal_text {

constexpr unsigned value_of(char c) { return unsigned(c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10); }

constexpr bool are_digits(const char* text, size_t length, unsigned base) {
  return length > 1
             ? are_digits(text, length / 2, base) && are_digits(text + length / 2, length - length / 2, base)
             : length == 0 || *text == '\'' || value_of(*text) < base;
}

// A run is as many characters as keep the factor below 2^30.
constexpr size_t run_length(unsigned base) { return base == 16 ? 7 : base == 2 ? 29 : 9; }

constexpr uint64_t run_factor(const char* text, size_t length, unsigned base) {
  return length == 0 ? 1 : run_factor(text, length - 1, base) * (text[length - 1] == '\'' ? 1 : base);
}

constexpr uint64_t run_value(const char* text, size_t length, unsigned base) {
  return length == 0                ? 0
         : text[length - 1] == '\'' ? run_value(text, length - 1, base)
                                    : run_value(text, length - 1, base) * base + value_of(text[length - 1]);
}

// A number whose carries have moved one word only, so that no word waits for another. Word i is at[i + 1],
// and is below 2^32 + 2^31.
template <size_t Count>
struct loose {
  uint64_t at[Count + 1];
};

// x·factor + addend.
template <size_t Count, size_t... Index>
constexpr loose<Count> scaled(const loose<Count>& x, uint64_t factor, uint64_t addend, indices<Index...>) {
  return {
      {0, (x.at[Index + 1] * factor & 0xffffffffU) + (Index == 0 ? addend : x.at[Index] * factor >> 32)...}};
}

// x, followed by the digits of the text.
template <size_t Count>
constexpr loose<Count> extended(const loose<Count>& x, const char* text, size_t length, unsigned base) {
  return length <= run_length(base)
             ? scaled(x, run_factor(text, length, base), run_value(text, length, base),
                      typename indices_below<Count>::type())
             : extended(extended(x, text, (length / run_length(base) + 1) / 2 * run_length(base), base),
                        text + (length / run_length(base) + 1) / 2 * run_length(base),
                        length - (length / run_length(base) + 1) / 2 * run_length(base), base);
}

// The highest of count ≥ 1 words that is not `usual`, and its index. If all are, the lowest.
constexpr size_t highest_unlike(uint64_t usual, const uint64_t* words, size_t first, size_t count);
constexpr size_t unless_usual(size_t found, uint64_t usual, const uint64_t* words, size_t first,
                              size_t below) {
  return words[found] != usual ? found : highest_unlike(usual, words, first, below);
}
constexpr size_t highest_unlike(uint64_t usual, const uint64_t* words, size_t first, size_t count) {
  return count == 1 || words[first + count - 1] != usual
             ? first + count - 1
             : unless_usual(highest_unlike(usual, words, first + count / 2, count - count / 2), usual, words,
                            first, count / 2);
}

// A carry comes from the nearest word below that does not just pass one on.
constexpr uint32_t settled(const uint64_t* at, size_t index) {
  return uint32_t(at[index + 1] + (at[highest_unlike(0xffffffffU, at, 0, index + 1)] >> 32));
}

constexpr size_t bits_in(uint64_t word) { return word == 0 ? 0 : 1 + bits_in(word >> 1); }
constexpr size_t bits_up_to(const uint64_t* words, size_t top) { return 32 * top + bits_in(words[top]); }

// Limb `index` of `count` words.
template <class Limb>
constexpr Limb limb_of(const uint64_t* words, size_t count, size_t index) {
  return index * sizeof(Limb) / 4 >= count ? Limb(0)
         : sizeof(Limb) == 8               ? Limb(words[2 * index] | words[2 * index + 1] << 32)
                             : Limb(words[index * sizeof(Limb) / 4] >> index * sizeof(Limb) % 4 * 8);
}

}  // namespace literal_text

// The type of …_big. It has no width of its own: it becomes any integer that is wide enough.
template <uint32_t... Words>
struct literal {
  static constexpr size_t count = sizeof...(Words);
  static constexpr uint64_t words[count + 1] = {Words..., 0};  // never in the program: see literal_limb
  static constexpr size_t bits =
      literal_text::bits_up_to(words, literal_text::highest_unlike(0, words, 0, count));
};

template <class Limb, class Literal, size_t Index>
using literal_limb = constant<Limb, literal_text::limb_of<Limb>(Literal::words, Literal::count, Index)>;

// The prefixes are those of C++: 0x, 0b, and 0 for octal.
template <char... Characters>
struct parsed {
  static constexpr char text[sizeof...(Characters) + 1] = {Characters..., '\0'};
  static constexpr unsigned base = text[0] != '0'            ? 10
                                   : (text[1] | 0x20) == 'x' ? 16
                                   : (text[1] | 0x20) == 'b' ? 2
                                                             : 8;
  static constexpr size_t prefix = base == 16 || base == 2 ? 2 : 0, length = sizeof...(Characters) - prefix;
  static_assert(literal_text::are_digits(text + prefix, length, base),
                "tinylimb: a _big literal is a whole number, with no point or exponent");

  static constexpr uint32_t hundredths_of_bits = uint32_t(length) * (base == 16  ? 400
                                                                     : base == 2 ? 100
                                                                                 : 333);
  static constexpr size_t count = hundredths_of_bits / 3200 + 1;
  static constexpr literal_text::loose<count> number =
      literal_text::extended(literal_text::loose<count>{{}}, text + prefix, length, base);
};

template <class Parsed, size_t... Index>
literal<literal_text::settled(Parsed::number.at, Index)...> literal_from(indices<Index...>);

template <class Parsed>
struct literal_for {
  using type = decltype(literal_from<Parsed>(typename indices_below<Parsed::count>::type()));
};

}  // namespace detail

namespace literals {

template <char... Characters>
constexpr typename detail::literal_for<detail::parsed<Characters...>>::type operator""_big() {
  return {};
}

}  // namespace literals
}  // namespace tinylimb
