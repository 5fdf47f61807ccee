// Frozen with release 1.1: do not edit. Numbers with the standard library and GMP, in C++20.
#include <sstream>
#include <tinylimb/host/gmp.hpp>
#include <tinylimb/host/integer.hpp>
#include <unordered_set>

#include "../check.hpp"

using namespace tl::literals;
using number = tl::integer<200>;
using with_sign = tl::signed_integer<200>;
using field = tl::fixed_modular<decltype(101_big)>;

static_assert((number(1) << 150) / 3 % 7 == 0 && with_sign(-7) * 3 + 1 == -20 && (number(1) <=> -1) > 0);

int main() {
  number a;
  with_sign b;
  field c;
  std::istringstream in("255 -12 -1");
  CHECK(in >> a >> b >> c);
  std::ostringstream out;
  out << b << ' ' << c << ' ' << std::showbase << std::uppercase << std::hex << a << ' ' << std::oct << a;
  CHECK(out.str() == "-12 100 0XFF 0377" && to_decimal(b) == "-12" && to_hex(b) == "-c");
  CHECK(std::unordered_set{a, a + 1, a}.size() == 2 && std::unordered_set{b, b}.size() == 1);
  CHECK(std::hash<field>()(c) == std::hash<field>()(100));
#ifdef __cpp_lib_format
  CHECK(std::format("{:#x} {:5} {}", a, b, c) == "0xff   -12 100");
#endif

  mpz_t z;
  mpz_init(z);
  to_mpz(z, b);
  CHECK(mpz_get_si(z) == -12 && from_mpz(a, z) == tl::status::out_of_range);
  mpz_neg(z, z);
  OK(from_mpz(a, z));
  CHECK(a == 12);
  mpz_clear(z);
}
