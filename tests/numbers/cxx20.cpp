// What C++20 adds: arithmetic at compile time, <=>, and std::format where the library has it.
#include <cstdio>
#include <tinylimb/host/integer.hpp>
#include <tinylimb/number_theory.hpp>

namespace tl = tinylimb;
using namespace tl::literals;
using number = tl::integer<521>;
using with_sign = tl::signed_integer<130>;

constexpr number factorial(unsigned n) {
  number product = 1;
  for (; n != 0; --n) product *= n;
  return product;
}

constexpr bool divides_back(const number& a, const tl::integer<200>& b) {
  number quotient;
  tl::integer<200> rest;
  tl::integer<721> whole;
  if (divide(quotient, rest, a, b) != tl::status::ok) return false;
  multiply(whole, quotient, b);
  return !add(whole, whole, rest) && whole == a && rest < b;
}

static_assert(factorial(40) == 815915283247897734345611269596115894272000000000_big);
static_assert(factorial(90) / factorial(88) == 90 * 89 && factorial(96) % 97 == 96);
static_assert(divides_back(factorial(95), 0xfedcba9876543210fedcba9876543211_big));
static_assert(~number() == (number(1) << 520) * 2 - 1 && (~number()).popcount() == 521);
static_assert(factorial(64).countr_zero() == 63 && ((number(6) ^ 3) | 8) == 13);
static_assert(gcd(factorial(30), power(number(6), uint8_t(40))) == power(number(2), 26) * 4782969);
static_assert(lcm(number(4), 6) == 12 && square_root(tl::integer<130>(1) << 128) == 18446744073709551616_big);
static_assert(with_sign(-7) / 2 == -3 && with_sign(-7) % 2 == -1 && (with_sign(-7) >> 1) == -4);
static_assert(-12_big == with_sign(3) * -4 && static_cast<int>(-with_sign(9)) == -9);
static_assert(static_cast<double>(number(1e100)) == 1e100);
static_assert((number(3) <=> -1) > 0 && (number(3) <=> tl::integer<8>(4)) < 0 && (-2 <=> with_sign(-2)) == 0);
static_assert(number(3) < tl::integer<8>(4) && tl::integer<8>(4) >= number(4) &&
              (number() <=> number()) == 0);

#ifdef __cpp_lib_format
template <class Number>
std::string formatted(const std::string& format, const Number& x) {
  struct in_threes : std::numpunct<char> {
    std::string do_grouping() const override { return "\3"; }
  };
  const int width = 9;
  try {
    return std::vformat(std::locale(std::locale(), new in_threes), format, std::make_format_args(x, width));
  } catch (const std::format_error&) {
    return "refused";
  }
}

// Prints how many formats give what they do for a built-in type, and any that does not.
int main() {
  int alike = 0;
  for (const char* layout : {"", "<", "^", ">", "*^", "é<", "<<"}) {
    for (const char* options : {"", "+", " ", "-#", "+#0", "#024", "7", "{}", ".2", "L", "#12L"}) {
      for (const char* type : {"", "d", "x", "X", "o", "b", "B", "f"}) {
        for (const int64_t value : {INT64_MIN, -255L, 0L, 1234567L}) {
          const std::string format = std::string("{:") + layout + options + type + "}";
          const std::string ours = formatted(format, with_sign(value));
          ours == formatted(format, value) ? ++alike
                                           : std::printf("%s gave %s\n", format.c_str(), ours.c_str());
        }
      }
    }
  }
  const tl::fixed_modular<decltype(101_big)> x = -1;
  std::puts(std::format("{0} {1:#x} {2:>{3}}", alike, number(1) << 64, x, 4).c_str());
}
#else
// The same functions, at run time.
int main(int count, char**) {
  std::puts(to_decimal(factorial(24 + unsigned(count)) / factorial(23)).c_str());
}
#endif
