// Streams, limits and hashes, against what the standard library does for the built-in types.
#include <iomanip>
#include <sstream>
#include <unordered_set>

#include "../../include/tinylimb/host/integer.hpp"
#include "support.hpp"

namespace tl = tinylimb;
using namespace tl::literals;
using flags = std::ios_base;

namespace {

struct in_lakhs : std::numpunct<char> {
  std::string do_grouping() const override { return "\3\2"; }
};

const std::locale& locale(bool groups) {
  static const std::locale grouping(std::locale::classic(), new in_lakhs);
  return groups ? grouping : std::locale::classic();
}

constexpr flags::fmtflags none{}, bases[] = {flags::dec, flags::hex, flags::oct, none};

// Under every combination of flags.
template <class Number>
std::string written(const Number& x) {
  std::ostringstream out;
  for (int options = 0; options < 16; ++options) {
    out.imbue(locale((options & 8) != 0));
    for (const auto base : bases) {
      for (const auto side : {flags::left, flags::right, flags::internal, none}) {
        out.flags(base | side | (options & 1 ? flags::showbase : none) |
                  (options & 2 ? flags::uppercase : none) | (options & 4 ? flags::showpos : none));
        out << std::setfill('*') << std::setw(12) << x << ' ' << x << '\n';
      }
    }
  }
  return out.str();
}

// The value, the state and what is left, under every base.
template <class Number>
std::string read(const std::string& text, bool groups) {
  std::ostringstream report;
  for (const auto base : bases) {
    std::istringstream in(text);
    in.imbue(locale(groups));
    in.setf(base, flags::basefield);
    Number x = 7;
    in >> x;
    report << x << ' ' << in.rdstate() << ' ' << in.rdbuf()->in_avail() << '\n';
  }
  return report.str();
}

template <class Ours, class Builtin>
void check_limits() {
  using ours = std::numeric_limits<Ours>;
  using theirs = std::numeric_limits<Builtin>;
  constexpr Ours lowest = ours::lowest(), highest = ours::max();
  CHECK((lowest == theirs::lowest() && ours::min() == theirs::min() && highest == theirs::max()));
  CHECK((ours::digits == theirs::digits && ours::digits10 == theirs::digits10));
  CHECK((ours::is_specialized && ours::is_integer && ours::is_signed == theirs::is_signed));
}

}  // namespace

TEST_CASE("numbers are written as the built-in ones are") {
  for (const int64_t value : {INT64_MIN, -1234567L, -1L, 0L, 8L, 255L, 100000L, INT64_MAX}) {
    CHECK(written(tl::signed_integer<64>(value)) == written(value));
    CHECK(written(tl::integer<70, test::on<uint8_t>>(uint64_t(value))) == written(uint64_t(value)));
  }
  std::wostringstream wide;
  wide << std::showbase << std::hex << tl::integer<8>(255);
  CHECK(wide.str() == L"0xff");
}

TEST_CASE("numbers are read as the built-in ones are") {
  for (const char* text : {"",
                           " ",
                           "0",
                           "00",
                           "+",
                           "x",
                           " 12 3",
                           "+017",
                           "089",
                           "0x",
                           "0xg",
                           "0X1fZ",
                           "Fe",
                           "12,345",
                           "1,23,456.",
                           "1,2",
                           "1234,567",
                           "9223372036854775807",
                           "9223372036854775808",
                           "18446744073709551615",
                           "18446744073709551616",
                           "0xffffffffffffffff",
                           "000000000000000000000000000000000000000000000000000000000000000000000000001"}) {
    for (const bool groups : {false, true}) {
      CAPTURE(text, groups);
      CHECK(read<tl::integer<64>>(text, groups) == read<uint64_t>(text, groups));
      CHECK(read<tl::signed_integer<64>>(text, groups) == read<int64_t>(text, groups));
      const std::string negated = std::string("-") + text;
      CHECK(read<tl::signed_integer<64>>(negated, groups) == read<int64_t>(negated, groups));
    }
  }
  tl::integer<64> x = 7;
  CHECK((std::istringstream("-1") >> x).fail());  // a built-in type would wrap
  CHECK(x == 0);
  CHECK((std::istringstream(std::string(100000, '9')) >> x).fail());
}

TEST_CASE("a modular value is written and read as its residue") {
  const tl::odd_modulus<64> m(101);
  tl::modular<64> x(0, m), nothing;
  REQUIRE(std::istringstream("-203") >> x);
  CHECK(written(x) == written(100U));
  CHECK((std::istringstream("z") >> x).fail());
  CHECK(x == 100);
  CHECK((std::istringstream("1") >> nothing).fail());
}

TEST_CASE("limits are those of the built-in types") {
  check_limits<tl::integer<8>, uint8_t>();
  check_limits<tl::integer<64, test::on<uint16_t>>, uint64_t>();
  check_limits<tl::signed_integer<32>, int32_t>();
  check_limits<tl::signed_integer<64, test::on<uint8_t>>, int64_t>();
  CHECK(test::to_gmp(std::numeric_limits<const tl::integer<521>>::max()) == test::power_of_two(521) - 1);
}

TEST_CASE("equal numbers hash alike, and others seldom do") {
  using field = tl::fixed_modular<decltype(1000003_big)>;
  std::unordered_set<size_t> hashes;
  std::unordered_set<field> values;
  for (size_t i = 0; i < 200; ++i) {
    hashes.insert(std::hash<tl::signed_integer<200>>()(tl::signed_integer<200>(1) << i));
    values.insert({field(i), field(i + 1000003)});
  }
  CHECK(hashes.size() == 200);
  CHECK(values.size() == 200);
}
