// A curve from its parameters alone, with what the compiler can check of them and work out from them.
// curve_check.hpp has the checks that take arithmetic.
#pragma once

#include "curve.hpp"

namespace tinylimb {
namespace detail {
namespace curve_text {

constexpr const char* trimmed(const char* hex) {
  return *hex == '0' && hex[1] != '\0' ? trimmed(hex + 1) : hex;
}

// How many f's the text starts with.
constexpr size_t ones_run(const char* hex) { return (*hex | 0x20) == 'f' ? 1 + ones_run(hex + 1) : 0; }

// Digits are counted from the right.
struct number {
  constexpr explicit number(const char* text) : hex(trimmed(text)), digits(length(trimmed(text))) {}
  constexpr unsigned operator[](size_t i) const { return digit(hex, digits, i); }

  // The `count` digits from `low` up.
  constexpr uint32_t part(size_t low, size_t count) const {
    return count == 0 ? 0 : part(low + 1, count - 1) << 4 | (*this)[low];
  }

  const char* hex;
  size_t digits;
};

// Whether x < y in their digits below `top`.
constexpr bool less(number x, number y, size_t top) {
  return top != 0 && (x[top - 1] != y[top - 1] ? x[top - 1] < y[top - 1] : less(x, y, top - 1));
}
constexpr bool less(number x, number y) { return less(x, y, larger(x.digits, y.digits)); }

// Whether x + small = y, from digit i up. x is no longer than y.
constexpr bool falls_short_by(number x, number y, unsigned small, size_t i = 0) {
  return i == y.digits ? small == 0
                       : (x[i] + small) % 16 == y[i] && falls_short_by(x, y, (x[i] + small) / 16, i + 1);
}

// Whether p's leading ones make it a prime_near_power.
constexpr bool is_near_power(number p) {
  return (value(*p.hex) & (value(*p.hex) + 1)) == 0 && ones_run(p.hex + 1) >= p.digits / 2 + 2;
}

// By Hasse's theorem the curve has p + 1 ± 2√p points. So its cofactor is p/n rounded, and their leading
// digits show it. Gives 0 unless that is a whole number up to 255, within the error of those digits.
constexpr uint8_t whole_quotient(uint32_t p, uint32_t n, uint32_t h) {
  return h <= 255 && h * n <= p + 1 && p <= h * n + h + 1 ? uint8_t(h) : 0;
}
constexpr uint8_t whole_quotient(uint32_t p, uint32_t n) {
  return n == 0 ? 0 : whole_quotient(p, n, (p + n / 2) / n);
}
constexpr uint8_t cofactor_of(number p, number n) {
  return p.digits < 7 || n.digits > p.digits + 1
             ? 0
             : whole_quotient(p.part(p.digits - 7, 7), n.part(p.digits - 7, 8));
}

template <class Given>
struct examined {
  static constexpr number p{Given::p()}, a{Given::a()}, b{Given::b()};
  static constexpr number gx{Given::gx()}, gy{Given::gy()}, n{Given::n()};

  static_assert(are_digits(p.hex) && (are_digits(a.hex) || is_minus_three(a.hex)) && are_digits(b.hex) &&
                    are_digits(gx.hex) && are_digits(gy.hex) && are_digits(n.hex),
                "a curve's parameters are hex digits, with no 0x, spaces or colons; only a may be -3");
  static_assert(bits(p.hex) >= 112 && bits(p.hex) <= 521, "a curve's p has from 112 to 521 bits");
  static_assert(p[0] % 2 == 1 && n[0] % 2 == 1, "a curve's p and n are odd primes");
  static_assert(less(a, p) && less(b, p) && less(gx, p) && less(gy, p),
                "a curve's a, b, gx and gy are below p");
  static_assert(less(n, p) || less(p, n), "a curve with n = p is anomalous, and hides nothing");

  static constexpr uint8_t cofactor = cofactor_of(p, n);
  static_assert(cofactor != 0, "n is not the order of a curve modulo p with a cofactor up to 255");
  static_assert((n.digits + 1) / 2 >= (p.digits + 1) / 2,
                "the cofactor is too large: n needs as many bytes as p");

  static constexpr bool a_is_minus_three = is_minus_three(a.hex) || falls_short_by(a, p, 3);
  using prime = typename conditional<is_near_power(p), prime_near_power, any_prime>::type;
};

}  // namespace curve_text
}  // namespace detail

// y² = x³ + ax + b modulo p, with a generator (gx, gy) of prime order n. `Parameters` has a static constexpr
// function of each of those names, which gives the number in hex; a may be "-3". Id goes into key records.
template <class Parameters, uint8_t Id = 255>
struct prime_curve : detail::curve_with<Id, typename detail::curve_text::examined<Parameters>::prime,
                                        detail::curve_text::examined<Parameters>::cofactor> {
  static_assert(Id >= detail::first_own_curve_id, "the id of your own curve is from 128 to 255");

  static constexpr const char* p() { return detail::curve_text::trimmed(Parameters::p()); }
  static constexpr const char* a() {
    return detail::curve_text::examined<Parameters>::a_is_minus_three
               ? "-3"
               : detail::curve_text::trimmed(Parameters::a());
  }
  static constexpr const char* b() { return Parameters::b(); }
  static constexpr const char* gx() { return Parameters::gx(); }
  static constexpr const char* gy() { return Parameters::gy(); }
  static constexpr const char* n() { return detail::curve_text::trimmed(Parameters::n()); }
};

}  // namespace tinylimb
