// Frozen with release 1.1: do not edit. Signed integers, mixed operators and number theory, in C++11.
#include <tinylimb/number_theory.hpp>
#include <tinylimb/signed_integer.hpp>

#include "../check.hpp"

using namespace tl::literals;

namespace {

using number = tl::integer<100>;
using with_sign = tl::signed_integer<100>;
using field = tl::fixed_modular<decltype(1000033_big)>;

void use_integers() {
  constexpr number a = 1000000000000000000000_big, top = std::numeric_limits<number>::max();
  CHECK(top == ~number() && a > -1 && tl::integer<8>(200) < 300 && (top & ~1) + 2 == 0 && a + -1 == a - 1);
  CHECK(017_big == number(15) && a.popcount() == 29 && a.countr_zero() == 21 && a.countl_zero() == 30);
  CHECK(static_cast<double>(a) == 1e21 && number(1e21) == a && static_cast<float>(number(2.5F)) == 2);
  number quotient;
  tl::integer<8> rest;
  OK(divide_vartime(quotient, rest, a, 7));
  CHECK(quotient == a / 7 && rest == 6 && gcd_vartime(a, 12) == 4);
  uint8_t bytes[3];
  OK(to_little_endian(bytes, sizeof bytes, number(0x0102)));
  OK(from_little_endian(quotient, bytes, sizeof bytes));
  CHECK(bytes[0] == 2 && quotient == 0x0102);
}

void use_signed() {
  with_sign x = -7_big;
  const with_sign widened = tl::signed_integer<8>(-2), from_unsigned = tl::integer<8>(200);
  CHECK(x / 2 == -3 && x % 2 == -1 && (x >> 1) == -4 && (x << 1) == -14 && ~x == 6 && -x == 7 &&
        +x < widened);
  CHECK((x & 3) == 1 && (x | 2) == -5 && (x ^ -1) == 6 && x * widened + from_unsigned - 14 == 200);
  (((((((((x += 1) -= 2) *= 4) /= 2) %= 9) &= -2) |= 1) ^= 2) <<= 2) >>= 1;
  CHECK(x++ == -10);
  CHECK(--x == -10);
  const with_sign::unsigned_type size = x.magnitude();
  CHECK(x.is_negative() && size == 10 && x < size && number(x) + size == 0 && with_sign(size) == 10);
  CHECK(static_cast<int>(x) == -10 && static_cast<double>(x) == -10 && with_sign(-2.5) == -2 && bool(x));

  char hex[with_sign::hex_chars], decimal[with_sign::decimal_chars];
  OK(to_hex(hex, sizeof hex, x));
  OK(from_hex(x, hex));
  OK(to_decimal(decimal, sizeof decimal, x));
  OK(from_decimal(x, decimal, strlen(decimal)));
  CHECK(strcmp(hex, "-a") == 0 && x == -10 && with_sign::bits == 100);
  x.wipe();
  CHECK(x == 0 && std::numeric_limits<with_sign>::min() == with_sign(1) << 99);
}

void use_modular() {
  field x = with_sign(-4), r;
  CHECK(x.modulus() == 1000033 && power(x, -1) * x == 1);
  OK(invert_vartime(r, x));
  CHECK(r * -4 == 1);
  OK(square_root(r, -x));
  CHECK(r == 2 && square_root(r, field(5)) == tl::status::not_a_square);
}

void use_theory() {
  const number a = 240, m = 46;
  with_sign x, y;
  CHECK(extended_gcd_vartime(x, y, a, m) == 2 && x == -9 && y == 47);
  CHECK(lcm(a, m) == 5520 && square_root(a) == 15 && power(m, 3) == 97336 && power(x, 3) == -729);
  CHECK(power(3, 5, m) == 13 && power(3, -1, m) == 31 && jacobi_vartime(-1, number(23)) == -1);
  number r;
  OK(invert(r, 3, m));
  OK(invert_vartime(r, r, m));
  CHECK(r == 3);
  OK(random_below(r, m, random_source()));
  CHECK(r < m && !is_prime_vartime(m));
  tl::prime_workspace<100> scratch;
  OK(random_prime(r, 80, random_source(), scratch));
  CHECK((r >> 78) == 3 && r % 4 == 3 && is_prime_vartime(r));
}

}  // namespace

int main() {
  use_integers();
  use_signed();
  use_modular();
  use_theory();
}
