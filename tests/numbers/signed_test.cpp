// signed_integer, and operators between different kinds of number, against GMP and the built-in types.
#include <cmath>

#include "../../include/tinylimb/host/gmp.hpp"
#include "../../include/tinylimb/host/integer.hpp"
#include "support.hpp"

namespace tl = tinylimb;
using namespace test;
using namespace tl::literals;
using tl::status;

namespace {

mpz_class wrap_signed(const mpz_class& value, size_t bits) {
  return mod(value + power_of_two(bits - 1), power_of_two(bits)) - power_of_two(bits - 1);
}

template <class A, class B>
int order(const A& a, const B& b) {
  return (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b);
}

template <size_t Bits, size_t Short, class Preset>
void check_signed() {
  using number = tl::signed_integer<Bits, Preset>;
  using plain = tl::integer<Bits, Preset>;
  using shorter = tl::signed_integer<Short, Preset>;
  const mpz_class range = power_of_two(Bits);
  seeded_random random;
  const auto draw = [&](size_t bits) {
    const mpz_class size = random.next() % 8 == 0 ? power_of_two(bits - 1) : any_length(random, bits);
    return wrap_signed(random.next() % 2 == 0 ? size : -size, bits);
  };
  for (int round = 0; round < 400; ++round) {
    const mpz_class a = draw(Bits), b = round % 16 == 0 ? a : draw(Bits), c = draw(Short), u = mod(b, range);
    const number x(from_gmp<plain>(mod(a, range))), y(from_gmp<plain>(u));
    const shorter z(from_gmp<plain>(mod(c, range)));
    const plain w(y);
    const auto k = static_cast<int32_t>(draw(32).get_si());
    const size_t count = random.next() % (Bits + 9);
    const comparer note{{a, b, c, k, count}};
    const auto check = [&](const char* name, const number& ours, const mpz_class& wanted) {
      note(name, to_gmp(ours), wrap_signed(wanted, Bits));
    };

    check("+ - *", (x + y) * (z - x), (a + b) * (c - a));
    check("~ - & | ^", ((~x & -y) | z) ^ y, ((~a & -b) | c) ^ b);
    check("<<", x << count, a << count);
    check(">>", x >> count, a >> count);
    check("widening", z, c);
    check("built-in", (k - x) * k, (k - a) * k);
    if (b != 0) check("/", x / y, a / b), check("%", x % y, a % b), check("k /", k / y, k / b);
    if (c != 0) check("/ shorter", x / z, a / c), check("% shorter", x % z, a % c);
    if (k != 0) check("/ k", x / k, a / k), check("% k", x % k, a % k);
    number r = x;
    check("assignments", --(((r += z) *= k) -= w), (a + c) * k - u - 1);
    note("magnitude", to_gmp(x.magnitude()), abs(a));
    note("cast", static_cast<int64_t>(z), wrap_signed(c, 64));

    static_assert(std::is_same_v<decltype(x + w), plain> && std::is_same_v<decltype(z * x), number>);
    note("with unsigned", to_gmp(x + w * z), mod(a + u * c, range));
    note("unsigned with k", to_gmp(((w + k) & k) ^ k), mod(((u + k) & k) ^ k, range));
    if (k > 0) note("unsigned / k", to_gmp(w / k) * range + to_gmp(w % k), u / k * range + u % k);
    note("order", order(x, y), order(a, b));
    note("order of widths", order(z, x), order(c, a));
    note("order of signs", order(x, w), order(a, u));
    note("order with k", order(k, x) + 64 * order(w, k), order(k, a) + 64 * order(u, k));

    note("to text", to_decimal(x) == a.get_str() && to_hex(x) == a.get_str(16), true);
    const mpz_class sum = a + c;  // may not fit
    const bool fits = sum == wrap_signed(sum, Bits);
    const auto note_read = [&](const char* name, status outcome) {
      note(name, outcome == (fits ? status::ok : status::out_of_range), true);
      check(name, r, fits ? sum : 0);
    };
    note_read("from_decimal", from_decimal(r, sum.get_str().c_str()));
    note_read("from_hex", tl::from_hex(r, sum.get_str(16).c_str()));
    note_read("from_mpz", from_mpz(r, sum.get_mpz_t()));
    mpz_class back;
    to_mpz(back.get_mpz_t(), x);
    note("to_mpz", back, a);
    plain p;
    note("unsigned from_mpz", from_mpz(p, a.get_mpz_t()) == status::ok, a >= 0);
    note("its value", to_gmp(p), a >= 0 ? a : 0);

    const double nearest = std::strtod(a.get_str().c_str(), nullptr), part = nearest / 3;
    note("to double", static_cast<double>(x) == nearest, true);
    note("to float", static_cast<float>(x) == std::strtof(a.get_str().c_str(), nullptr), true);
    check("from double", number(part), mpz_class(part));
  }
}

struct settings {
  static const int undefined = 3;
};

}  // namespace

TEST_CASE("signed and mixed arithmetic agrees with GMP") {
  check_signed<61, 9, on<uint8_t>>();
  check_signed<160, 48, on<uint16_t>>();
  check_signed<130, 33, on<uint32_t>>();
  check_signed<256, 65, tl::fast>();
}

TEST_CASE("a built-in operand need not fit where the answer does") {
  const tl::integer<8> x = 201;
  CHECK(x < 300);
  CHECK(x > -1);
  CHECK(x != 201 - 256);
  CHECK(x < 0x100_big);
  CHECK((x & ~1) == 200);
  CHECK((x & ~1U) == 200);
  CHECK((~tl::integer<200>() & ~1) + 2 == 0);
  CHECK(x + -1 == 200);
  CHECK(x / 300 == 0);
  CHECK(x % 300 == 201);
  CHECK(x % settings::undefined == 0);
}

TEST_CASE("what a signed integer cannot hold is an error") {
  using number = tl::signed_integer<8>;
  const number lowest = -128;
  CHECK(lowest / -1 == lowest);
  CHECK(number(-5_big) == -5);
  CHECK(number(-128.9) == lowest);
  CHECK(error_of([] { number(128); }) == status::out_of_range);
  CHECK(error_of([] { number(-129); }) == status::out_of_range);
  CHECK(error_of([&] { 200 / lowest; }) == status::out_of_range);
  CHECK(error_of([&] { lowest / tl::integer<8>(2); }) == status::out_of_range);
  CHECK(error_of([&] { lowest % 0; }) == status::division_by_zero);
  for (const double bad : {256.0, -129.0, 1e300, HUGE_VAL, -HUGE_VAL, std::nan("")}) {
    CHECK(error_of([&] { (void)number(bad); }) == status::out_of_range);
    CHECK(error_of([&] { (void)tl::integer<8>(bad); }) == status::out_of_range);
  }
  CHECK(error_of([] { number(128.0); }) == status::out_of_range);
  CHECK(static_cast<double>(tl::integer<1100>(1) << 1024) == HUGE_VAL);

  number x = 1;
  for (const char* text : {"", "-", "--1", "+1", "1-"}) CHECK(from_decimal(x, text) == status::invalid_text);
  char text[5] = "junk";
  CHECK(to_decimal(text, 4, lowest) == status::invalid_length);
  CHECK(text == std::string());
}

TEST_CASE("integers of 128 bits convert both ways") {
  __extension__ const __int128 value = -(__int128(0x0123456789abcdef) << 64 | 5);
  const tl::signed_integer<200, on<uint16_t>> x = value;
  CHECK(to_hex(x) == "-123456789abcdef0000000000000005");
  CHECK((static_cast<decltype(+value)>(x) == value));
  CHECK(to_hex(tl::integer<128>(-value) * 16) == "123456789abcdef00000000000000050");
}
