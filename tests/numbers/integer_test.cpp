// integer<Bits> against GMP at every limb width, and against OpenSSL's vectors.
#include "../../include/tinylimb/host/integer.hpp"

#include <sstream>

#include "../support/vectors.hpp"
#include "support.hpp"

namespace tl = tinylimb;
using namespace test;
using namespace tl::literals;
using tl::status;

namespace {

template <size_t Bits, size_t Short, class Preset>
void check_integer() {
  using number = tl::integer<Bits, Preset>;
  using shorter = tl::integer<Short, Preset>;
  const mpz_class range = power_of_two(Bits);
  seeded_random random;
  for (int round = 0; round < 400; ++round) {
    const mpz_class a = any_length(random, Bits), b = round % 16 == 0 ? a : any_length(random, Bits);
    const mpz_class c = std::max(any_length(random, Short), mpz_class(1));
    const number x = from_gmp<number>(a), y = from_gmp<number>(b);
    const size_t count = random.next() % (Bits + 70);
    const comparer note{{a, b, c, count}};

    number r = x;
    note("carry", add(r, r, y), a + b >= range);
    note("add", to_gmp(r), (a + b) % range);
    note("borrow", subtract(r, x, y), a < b);
    note("subtract", to_gmp(r), mod(a - b, range));
    note("+ - *", to_gmp((x + y) * (x - y)), mod(a * a - b * b, range));
    note("~ - & | ^", to_gmp(((~x & -y) | x) ^ y), mod(((~a & -b) | a) ^ b, range));
    note("<<", to_gmp(x << count), (a << count) % range);
    note(">>", to_gmp(x >> count), a >> count);
    note("order", (x < y) + 2 * (x == y) + 4 * (x >= y), (a < b) + 2 * (a == b) + 4 * (a >= b));
    note("bit_length", x.bit_length(), bits_in(a));
    note("popcount", x.popcount(), mpz_popcount(a.get_mpz_t()));
    note("countl_zero", x.countl_zero(), Bits - bits_in(a));
    note("countr_zero", x.countr_zero(), a == 0 ? Bits : mpz_scan1(a.get_mpz_t(), 0));
    note("test_bit", x.test_bit(count), a >> count & 1);
    note("cast", static_cast<uint32_t>(x), a & 0xffffffff);
    note("narrow", to_gmp(shorter(x)), a % power_of_two(Short));
    if (round % 8 == 0) note("gcd", to_gmp(gcd(x, y)), gcd(a, b));
    note("gcd_vartime", to_gmp(gcd_vartime(x, y)), gcd(a, b));
    if (b != 0) note("/ %", to_gmp(x / y) * range + to_gmp(x % y), a / b * range + a % b);

    tl::integer<2 * Bits, Preset> full = ~tl::integer<2 * Bits, Preset>();
    multiply(full, x, from_gmp<shorter>(c));
    note("multiply unequal", to_gmp(full), a * c);
    multiply(full, x, y);
    note("multiply", to_gmp(full), a * b);
    square(full, x);
    note("square", to_gmp(full), a * a);
    shorter rest;
    note("divide", divide(full, rest, full, from_gmp<shorter>(c)) == status::ok, true);
    note("quotient", to_gmp(full), a * a / c);
    note("remainder", to_gmp(rest), a * a % c);

    square(full, x);
    note("divide_vartime", divide_vartime(full, rest, full, from_gmp<shorter>(c)) == status::ok, true);
    note("its results", to_gmp(full) * range + to_gmp(rest), a * a / c * range + a * a % c);
    number quotient;
    note("of one width", divide_vartime(quotient, r, x, y) == status::ok, b != 0);
    note("its results", to_gmp(quotient) * range + to_gmp(r), b != 0 ? mpz_class(a / b * range + a % b) : 0);

    note("to text", to_hex(x) == a.get_str(16) && to_decimal(x) == a.get_str(), true);
    const mpz_class sum = a + b;  // may not fit
    const status wanted = sum < range ? status::ok : status::out_of_range;
    const bytes padded = to_big_endian(sum, number::bytes + 1 + count % 9);
    const auto note_read = [&](const char* name, status outcome) {
      note(name, outcome == wanted, true);
      note(name, to_gmp(r), sum < range ? sum : 0);
    };
    note_read("from_hex", tl::from_hex(r, sum.get_str(round % 2 == 0 ? 16 : -16).c_str()));
    note_read("from_decimal", from_decimal(r, ("00" + sum.get_str()).c_str()));
    note_read("from_bytes", from_bytes(r, padded.data(), padded.size()));
    note_read("from_little_endian",
              from_little_endian(r, bytes(padded.rbegin(), padded.rend()).data(), padded.size()));
    bytes out(count % (number::bytes + 3), 0xff);
    const bool fits = bits_in(a) <= 8 * out.size();
    note("to_bytes", to_bytes(out.data(), out.size(), x) == (fits ? status::ok : status::invalid_length),
         true);
    note("bytes", from_big_endian(out), fits ? a : 0);
    std::fill(out.begin(), out.end(), 0xff);
    note("to_little_endian", to_little_endian(out.data(), out.size(), x) == status::ok, fits);
    note("little-endian bytes", from_limbs(out), fits ? a : 0);
  }
}

}  // namespace

TEST_CASE("integers agree with GMP") {
  check_integer<61, 1, on<uint8_t>>();
  check_integer<160, 40, on<uint16_t>>();
  check_integer<521, 130, on<uint32_t>>();
  check_integer<256, 65, tl::fast>();
  check_integer<450, 64, tl::fast>();
}

TEST_CASE("literals and built-in integers are constants") {
  constexpr tl::integer<128> x = 0x0000'Fedc'ba98'7654'3210'0123'4567'89ab'cdef_big;
  constexpr tl::integer<65, on<uint8_t>> y = 0x1fedcba9876543210_big;
  constexpr tl::integer<200> widened = x;
  constexpr tl::integer<1> one = 1, zero = 0x0_big;
  CHECK(to_hex(widened) == "fedcba98765432100123456789abcdef");
  CHECK(to_hex(y) == "1fedcba9876543210");
  CHECK(one + one == zero);
  CHECK(x + widened == widened * 2);
  CHECK(static_cast<uint64_t>(y) == 0xfedcba9876543210);
  CHECK(tl::integer<64, on<uint8_t>>(INT64_MAX).bit_length() == 63);

  tl::integer<65> counter;
  CHECK(counter-- == 0);
  counter.set_bit(64, false);
  CHECK(counter == UINT64_MAX);
  CHECK(++counter == 0x10000000000000000_big);
  std::ostringstream out;
  out << counter << ' ' << std::hex << counter;
  CHECK(out.str() == "18446744073709551616 10000000000000000");
}

TEST_CASE("bad text and short buffers are refused") {
  tl::integer<64> x;
  for (int c = 0; c < 256; ++c) {
    const char text[] = {'1', char(c), '1'};
    CHECK((tl::from_hex(x, text, 3) == status::ok) == (isxdigit(c) != 0));
    CHECK((from_decimal(x, text, 3) == status::ok) == (isdigit(c) != 0));
  }
  for (const char* text : {"", "0x", "-1", "+1", "1 ", "0x0x1"}) {
    x = 1;
    CHECK(tl::from_hex(x, text) == status::invalid_text);
    CHECK(x == 0);
  }
  CHECK(from_decimal(x, "0x10") == status::invalid_text);
  CHECK(from_decimal(x, "340282366920938463463374607431768211456") == status::out_of_range);
  CHECK(tl::from_hex(x, "0X3e8") == status::ok);
  char text[5] = "junk";
  CHECK(to_decimal(text, 0, x) == status::invalid_length);
  CHECK(to_decimal(text, 4, x) == status::invalid_length);
  CHECK(text == std::string());
  CHECK(to_decimal(text, 5, x) == status::ok);
  CHECK(text == std::string("1000"));
}

TEST_CASE("an operator with no right answer does not return") {
  tl::integer<8> x = 44, q = 1, r = 1;
  CHECK(error_of([&] { x /= 0; }) == status::division_by_zero);
  CHECK(error_of([&] { x %= 0; }) == status::division_by_zero);
  CHECK(error_of([&] { x += 300; }) == status::out_of_range);
  CHECK(error_of([&] { x = -1; }) == status::out_of_range);
  CHECK(error_of([&] { x /= -1; }) == status::out_of_range);
  CHECK(error_of([&] { -1 % x; }) == status::out_of_range);
  CHECK(error_of([&] { x.set_bit(8); }) == status::out_of_range);
  CHECK(x == 44);
  CHECK(divide(q, r, x, 0) == status::division_by_zero);
  CHECK((q | r) == 0);

  static status seen;
  tl::on_arithmetic_error([](status cause) { seen = cause; });
  CHECK_THROWS_WITH(x / 0, "division_by_zero");
  tl::on_arithmetic_error(nullptr);
  CHECK(seen == status::division_by_zero);
}

TEST_CASE("OpenSSL's products and quotients", "[may_skip]") {
  check_vectors({"bignum/bnmul.txt", 175}, [](const vector_record& record) {
    if (!record.has("A")) return false;
    const auto field = [&](const char* name) {
      tl::integer<2048> x;
      REQUIRE(tl::from_hex(x, record.text(name).c_str()) == status::ok);
      return x;
    };
    tl::integer<4096> full;
    if (record.has("Square")) {
      square(full, field("A"));
      CHECK(full == field("Square"));
    } else if (record.has("Product")) {
      multiply(full, field("A"), field("B"));
      CHECK(full == field("Product"));
    } else {
      CHECK(field("A") / field("B") == field("Quotient"));
      CHECK(field("A") % field("B") == field("Remainder"));
    }
    return true;
  });
}
