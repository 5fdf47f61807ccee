// Frozen with release 1.0: do not edit. Integers, modular values and policies, in C++11.
#include <tinylimb/integer.hpp>
#include <tinylimb/modular.hpp>
#include <tinylimb/policies.hpp>

#include "check.hpp"

using namespace tl::literals;
namespace policy = tl::policy;

namespace {

using number = tl::integer<127>;
constexpr number mersenne = 0x7fffffffffffffffffffffffffffffff_big;
using field = tl::fixed_modular<decltype(0x7fffffffffffffffffffffffffffffff_big)>;

void use_integers() {
  number a = 1000, b, remainder;
  OK(from_decimal(b, "7"));
  CHECK(a + b - 7 == 1000 && a * b / 2 % 11 == 2 && -a + +a == 0 && ~mersenne == 0);
  CHECK(((a | 7) ^ (a & 8)) == 999 && (a << 100 >> 101) == 500);
  CHECK(b < a && b <= a && a > b && a >= b && a != b && static_cast<bool>(a) && static_cast<int>(a) == 1000);
  (((((a += 1) -= 2) *= 4) /= 2) %= 1000) <<= 2;
  ((((a >>= 1) |= 1) &= 2047) ^= 2);
  CHECK(a++ == 1999);
  CHECK(--a == 1999);
  CHECK(++a == 2000);
  CHECK(a-- == 2000);
  CHECK(add(a, mersenne, b) && subtract(a, a, b) && a == mersenne);
  OK(divide(a, remainder, mersenne, b));
  CHECK(remainder == 1 && gcd(a * b, b) == 7);

  tl::integer<254> product, squared;
  multiply(product, mersenne, mersenne);
  square(squared, mersenne);
  CHECK(product == squared && number(product) == 1 && product.bit_length() == 254 && product > mersenne);
  product.set_bit(1);
  CHECK(product.test_bit(1));
  product.wipe();
  CHECK(product == 0 && tl::integer<127, tl::compact>(mersenne).bit_length() == number::bits);

  uint8_t bytes[number::bytes];
  char hex[number::hex_chars], decimal[number::decimal_chars];
  OK(to_bytes(bytes, sizeof bytes, mersenne));
  OK(from_bytes(a, bytes, sizeof bytes));
  OK(to_hex(hex, sizeof hex, a));
  OK(from_hex(b, hex, strlen(hex)));
  OK(to_decimal(decimal, sizeof decimal, b));
  CHECK(strcmp(decimal, "170141183460469231731687303715884105727") == 0);
}

int errors_seen;

void use_errors() {
  tl::on_arithmetic_error([](tl::status) { ++errors_seen; });
  try {
    CHECK(mersenne / number() == 0);
  } catch (const tl::arithmetic_error& error) {
    CHECK(error.code() == tl::status::division_by_zero);
  }
  CHECK(errors_seen == 1);
}

void use_modular() {
  const field x = -3;
  field y = 2;
  (((y += x) -= 1) *= x) /= 2;
  CHECK(y == 3 && -x == y && x != y && square(x) == x * x && x + 4 - 1 == 0 && power(x, 5) / x == 81);
  const field::integer_type residue = x.value();
  CHECK(residue == mersenne - 3);

  tl::odd_modulus<127> m(mersenne);
  tl::modular_workspace<127> scratch;
  OK(m.set(1000001));
  tl::modular<127> z(2, m), r;
  CHECK(m.value() == 1000001 && !r.has_value());
  OK(invert(r, z));
  OK(invert(r, r, scratch));
  OK(power(r, r, 20, scratch));
  CHECK(r.value() == 48575);
  r.wipe();
  CHECK(!r.has_value());
}

template <class Preset, class Method>
void use_policy() {
  const tl::odd_modulus<127, Preset> m(0x7fffffffffffffffffffffffffffffff_big);
  CHECK(tl::power<Method>(tl::modular<127, Preset>(2, m), 130).value() == 8);
}

void use_policies() {
  using policy::karatsuba;
  use_policy<tl::preset<policy::operand_scanning, policy::word_by_word>, policy::ladder>();
  use_policy<tl::preset<karatsuba<policy::product_scanning, 64>, policy::separated, 1024>,
             policy::binary_vartime>();
  use_policy<tl::preset<karatsuba<policy::hybrid<>, 64, policy::additive>, policy::whole_products>,
             policy::fixed_window<3>>();
  use_policy<tl::preset<karatsuba<policy::operand_caching<128>, 64, policy::subtractive>>,
             policy::sliding_window_vartime<>>();
  use_policy<tl::preset<policy::tuned>, policy::fixed_window<>>();

  tl::fixed_base<field, 64, 3, 2> table(7);
  tl::modular_workspace<127, tl::fast, policy::fixed_window<4>> scratch;
  field r;
  CHECK(power(table, 3) == 343);
  OK(table.set(field(2), scratch));
  OK(power(r, table, 130, scratch));
  CHECK(r == 8);
}

}  // namespace

int main() {
  use_integers();
  use_errors();
  use_modular();
  use_policies();
}
