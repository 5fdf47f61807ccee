// Integer text and the arithmetic, against GMP.
#include <sstream>
#include <tinylimb/detail/host/memory.hpp>
#include <tinylimb/host/integer.hpp>
#include <tinylimb/policies.hpp>

#include "../support/gmp.hpp"
#include "fuzz.hpp"

namespace {

namespace tl = tinylimb;
namespace policy = tl::policy;
using namespace tl::detail;
using namespace test;

template <class Preset>
void check_text(std::string_view text, bool is_hex) {
  tl::integer<131, Preset> x = 1;
  const tl::status outcome =
      is_hex ? from_hex(x, text.data(), text.size()) : from_decimal(x, text.data(), text.size());
  if (is_hex && (text.substr(0, 2) == "0x" || text.substr(0, 2) == "0X")) text.remove_prefix(2);
  if (text.empty() || text.find_first_not_of(is_hex ? "0123456789abcdefABCDEF" : "0123456789") != text.npos) {
    return FUZZ_REQUIRE(outcome == tl::status::invalid_text && x == 0);
  }
  const mpz_class wanted(std::string(text), is_hex ? 16 : 10);
  if (bits_in(wanted) > x.bits) return FUZZ_REQUIRE(outcome == tl::status::out_of_range && x == 0);
  FUZZ_REQUIRE(outcome == tl::status::ok && to_hex(x) == wanted.get_str(16) &&
               to_decimal(x) == wanted.get_str());
}

// Whatever is accepted, by a call or from a stream, is the number that GMP reads there.
void check_signed_text(const std::string& text) {
  tl::signed_integer<131> x = 1, streamed = 1;
  const size_t minus = text.rfind('-', 0) == 0;
  const bool is_number = text.size() > minus && text.find_first_not_of("0123456789", minus) == text.npos;
  const mpz_class wanted(is_number ? text : "0", 10);
  const bool is_good = is_number && wanted >= -power_of_two(130) && wanted < power_of_two(130);
  FUZZ_REQUIRE((from_decimal(x, text.data(), text.size()) == tl::status::ok) == is_good);
  FUZZ_REQUIRE(to_decimal(x) == (is_good ? wanted.get_str() : "0"));
  std::istringstream in(text);
  in >> streamed;
  if (is_number) FUZZ_REQUIRE(in.eof() && in.fail() != is_good && (!is_good || streamed == x));

  std::istringstream any_base(text);
  any_base.unsetf(std::ios_base::basefield | std::ios_base::skipws);
  if (!(any_base >> streamed) || !any_base.eof()) return;
  FUZZ_REQUIRE(to_decimal(streamed) == mpz_class(text.substr(text[0] == '+'), 0).get_str());
}

const fuzz::target integer_text(
    "integer_text",
    [](std::string_view input) {
      check_signed_text(std::string(input));
      for (const bool is_hex : {false, true}) {
        check_text<tl::fast>(input, is_hex);
        check_text<compact_on<portable<uint8_t>>>(input, is_hex);
      }
    },
    [] {
      return fuzz::seeds{"0", "0x7ffffffffffffffffffffffffffffffff",
                         "2722258935367507707706996859454145691648",
                         "-1361129467683753853853498429727072845824"};
    });

// Every array is exactly as long as its contract says, so that ASan sees an overrun.
template <class Preset>
void check_arithmetic(size_t length, std::string_view input) {
  using port = typename Preset::port;
  using limb = typename port::limb;
  const size_t n = 1 + length % 80, bits = n * port::limb_bits, third = input.size() / 3;
  // A short input is repeated, which makes the runs of ones and zeros that stress carries.
  const auto operand = [&](size_t index) {
    bytes data(bits / 8);
    for (size_t i = 0; third != 0 && i < data.size(); ++i)
      data[i] = uint8_t(input[index * third + i % third]);
    return from_big_endian(data);
  };
  const mpz_class a = operand(0), b = operand(1) >> input.size() % 3 * bits / 3, m = operand(2) | 3;
  const auto as = to_limbs<limb>(a, n), bs = to_limbs<limb>(b, n), ms = to_limbs<limb>(m, n);
  std::vector<limb> whole(2 * n), r(n), scratch(Preset::multiplication::template scratch_limbs<port>(n));
  const auto with_arena = [](size_t limbs, const auto& use) {
    std::vector<limb> storage(limbs);
    arena<port> memory(storage.data(), limbs);
    use(memory);
  };

  progress watch;
  Preset::multiplication::template mul<port>(whole.data(), as.data(), bs.data(), n, scratch.data(), watch);
  FUZZ_REQUIRE(from_limbs(whole) == a * b);
  Preset::multiplication::template sqr<port>(whole.data(), as.data(), n, scratch.data(), watch);
  FUZZ_REQUIRE(from_limbs(whole) == a * a);

  with_arena(divide_limbs(2 * n, n), [&](arena<port>& memory) {
    divide<port>(whole.data(), r.data(), whole.data(), 2 * n, bs.data(), n, memory);
    FUZZ_REQUIRE(b == 0 || (from_limbs(whole) == a * a / b && from_limbs(r) == a * a % b));
  });

  const mpz_class big_r = power_of_two(bits), e = b % power_of_two(8);
  with_arena(needed_power_limbs<Preset, fixed_window<3>>(n), [&](arena<port>& memory) {
    r = to_limbs<limb>(a * big_r % m, n);
    const auto raise = [&](const modulus<Preset>& ring, const power_table<Preset, fixed_window<3>>& table) {
      table.raise(ring, r.data(), bs.data());
      ring.mul(r.data(), r.data(), bs.data());
    };
    FUZZ_REQUIRE((with_power_table<Preset, fixed_window<3>>(ms.data(), n, 8, memory, raise)) ==
                 tl::status::ok);
    FUZZ_REQUIRE(from_limbs(r) == power_mod(a, e, m) * b % m);
  });

  if (n > 4) return;  // these go bit by bit
  with_arena(invert_limbs(n), [&](arena<port>& memory) {
    const bool exists = invert<port>(r.data(), as.data(), ms.data(), n, memory) != 0;
    FUZZ_REQUIRE(exists == (gcd(a, m) == 1) && (!exists || from_limbs(r) == power_mod(a, -1, m)));
    auto left = as, right = bs;
    gcd_any<port>(left.data(), right.data(), n, memory);
    FUZZ_REQUIRE(from_limbs(right) == gcd(a, b));
  });
}

constexpr void (*by_preset[])(size_t, std::string_view) = {
    check_arithmetic<tl::fast>,
    check_arithmetic<tl::compact>,
    check_arithmetic<preset_on<portable<uint8_t>, policy::karatsuba<policy::hybrid<24>, 64, policy::additive>,
                               policy::whole_products>>,
    check_arithmetic<preset_on<portable<uint16_t>, policy::karatsuba<policy::operand_caching<48>, 128>,
                               policy::separated>>,
    check_arithmetic<preset_on<portable<uint32_t>, policy::product_scanning, policy::separated>>,
};

const fuzz::target arithmetic(
    "arithmetic",
    [](std::string_view input) {
      const auto check = by_preset[fuzz::take_byte(input) % std::size(by_preset)];
      const size_t length = fuzz::take_byte(input);
      check(length, input);
    },
    [] {
      fuzz::seeds made;
      for (char preset = 0; preset < char(std::size(by_preset)); ++preset) {
        for (const char length : {'\3', '\37'})
          made.push_back(std::string{preset, length} + std::string(24, '\xff'));
      }
      return made;
    });

}  // namespace
