// Sums, quotients, inverses, divisors and text, beside GMP and Boost.Multiprecision's fixed-width cpp_int.
#include <boost/integer/mod_inverse.hpp>
#include <boost/multiprecision/cpp_int.hpp>

#include "integers.hpp"
#include "tinylimb/number_theory.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;
namespace mp = boost::multiprecision;

template <unsigned Bits, mp::cpp_integer_type Sign = mp::unsigned_magnitude>
using boost_integer = mp::number<mp::cpp_int_backend<Bits, Bits, Sign, mp::unchecked, void>>;

// One number, as each contender holds it.
template <size_t Bits>
struct number {
  static constexpr mp_size_t n = Bits / GMP_LIMB_BITS;

  explicit number(const mpz_class& x = 0) : value(x), ours(to_ours<Bits>(x)), boost(x.get_str()) {
    std::copy_n(test::to_limbs<mp_limb_t>(x, n).begin(), n, limbs);
  }

  void expect_all(const mpz_class& wanted) const {
    expect(ours == to_ours<Bits>(wanted), "tinylimb is right");
    expect(test::from_limbs(limbs, n) == wanted || value == wanted, "GMP is right");
    expect(boost.str() == wanted.get_str(), "Boost is right");
  }

  mpz_class value;
  tl::integer<Bits> ours;
  boost_integer<Bits> boost;
  mp_limb_t limbs[2 * n] = {};  // with room for a whole product
};

// Of exactly this length, and odd.
template <size_t Bits>
number<Bits> drawn(uint32_t seed) {
  test::seeded_random random(seed);
  return number<Bits>(test::random_number(random, Bits) | test::power_of_two(Bits - 1) | 1);
}

// Runs each of a race's calls on the next of many cases. With one, the CPU would learn every branch that
// variable-time code takes, as it never can in use.
template <size_t Bits, size_t OtherBits = Bits>
struct cases {
  static constexpr size_t count = 64;

  cases() {
    for (uint32_t seed = 0; a.size() < count; seed += 2) {
      const auto first = drawn<Bits>(seed);
      const auto second = drawn<OtherBits>(seed + 1);
      if (gcd(first.value, second.value) == 1) a.push_back(first), b.push_back(second);
    }
  }

  template <class Call>
  auto each(Call call) const {
    return [this, call, next = std::make_shared<size_t>()] {
      *next = (*next + 1) % count;
      call(a[*next], b[*next]);
    };
  }

  std::vector<number<Bits>> a;
  std::vector<number<OtherBits>> b;
};

// Races three calls over the cases, and then checks each case.
template <size_t Bits, size_t OtherBits, class Ours, class Gmp, class Boost, class Check>
void race_cases(const race& start, Ours ours, Gmp gmp, Boost boost, Check check) {
  const cases<Bits, OtherBits> all;
  start({{"tinylimb", all.each(ours)}, {"gmp", all.each(gmp)}, {"boost", all.each(boost)}});
  for (size_t i = 0; i < all.count; i += 16) {
    ours(all.a[i], all.b[i]), gmp(all.a[i], all.b[i]), boost(all.a[i], all.b[i]);
    check(all.a[i].value, all.b[i].value);
  }
}

void sum(const race& start) {
  const auto a = drawn<256>(1), b = drawn<256>(2);
  number<256> r;
  start({{"tinylimb", [&] { r.ours = a.ours + b.ours; }},
         {"gmp", [&] { mpn_add_n(r.limbs, a.limbs, b.limbs, 4); }},
         {"boost", [&] { r.boost = a.boost + b.boost; }}});
  r.expect_all((a.value + b.value) % test::power_of_two(256));
}

void wrapping_product(const race& start) {
  const auto a = drawn<256>(1), b = drawn<256>(2);
  number<256> r;
  start({{"tinylimb", [&] { r.ours = a.ours * b.ours; }},
         {"gmp", [&] { mpn_mul_n(r.limbs, a.limbs, b.limbs, 4); }},
         {"boost", [&] { r.boost = a.boost * b.boost; }}});
  r.expect_all(a.value * b.value % test::power_of_two(256));
}

void quotient_by_word(const race& start) {
  const auto a = drawn<256>(1);
  uint64_t word = drawn<64>(2).limbs[0] >> 7;
  benchmark::DoNotOptimize(word);
  number<256> r;
  start({{"tinylimb", [&] { r.ours = a.ours / word; }},
         {"gmp", [&] { mpn_divrem_1(r.limbs, 0, a.limbs, 4, word); }},
         {"boost", [&] { r.boost = a.boost / word; }}});
  r.expect_all(a.value / word);
}

template <size_t Bits, bool IsVartime>
void division(const race& start) {
  constexpr mp_size_t n = number<Bits>::n, half = n / 2;
  number<Bits> q;
  number<Bits / 2> r;
  std::vector<mp_limb_t> scratch(static_cast<size_t>(mpn_sec_div_qr_itch(n, half)));
  race_cases<Bits, Bits / 2>(
      start,
      [&](const auto& a, const auto& d) {
        if constexpr (IsVartime) return expect_ok(divide_vartime(q.ours, r.ours, a.ours, d.ours));
        expect_ok(divide(q.ours, r.ours, a.ours, d.ours));
      },
      [&](const auto& a, const auto& d) {
        if constexpr (IsVartime) return mpn_tdiv_qr(q.limbs, r.limbs, 0, a.limbs, n, d.limbs, half);
        std::copy_n(a.limbs, n, r.limbs);
        q.limbs[half] = mpn_sec_div_qr(q.limbs, r.limbs, n, d.limbs, half, scratch.data());
      },
      [&](const auto& a, const auto& d) {
        boost_integer<Bits> rest;
        divide_qr(a.boost, boost_integer<Bits>(d.boost), q.boost, rest);
        r.boost = boost_integer<Bits / 2>(rest);
      },
      [&](const mpz_class& a, const mpz_class& d) { q.expect_all(a / d), r.expect_all(a % d); });
}

// From an ordinary number to an ordinary number.
template <size_t Bits, bool IsVartime>
void inverse(const race& start) {
  constexpr mp_size_t n = number<Bits>::n;
  using with_sign = boost_integer<Bits + 64, mp::signed_magnitude>;
  number<Bits> r;
  std::vector<mp_limb_t> scratch(static_cast<size_t>(mpn_sec_invert_itch(n)));
  race_cases<Bits, Bits>(
      start,
      [&](const auto& x, const auto& m) {
        expect_ok(IsVartime ? invert_vartime(r.ours, x.ours, m.ours) : invert(r.ours, x.ours, m.ours));
      },
      [&](const auto& x, const auto& m) {
        if (IsVartime) return void(mpz_invert(r.value.get_mpz_t(), x.value.get_mpz_t(), m.value.get_mpz_t()));
        std::copy_n(x.limbs, n, r.limbs + n);
        mpn_sec_invert(r.limbs, r.limbs + n, m.limbs, n, 2 * Bits, scratch.data());
      },
      [&](const auto& x, const auto& m) {
        r.boost = boost_integer<Bits>(boost::integer::mod_inverse(with_sign(x.boost), with_sign(m.boost)));
      },
      [&](const mpz_class& x, const mpz_class& m) { r.expect_all(test::power_mod(x, -1, m)); });
}

void common_divisor(const race& start) {
  number<2048> r;
  race_cases<2048, 2048>(
      start, [&](const auto& a, const auto& b) { r.ours = gcd_vartime(a.ours, b.ours); },
      [&](const auto& a, const auto& b) {
        mpz_gcd(r.value.get_mpz_t(), a.value.get_mpz_t(), b.value.get_mpz_t());
      },
      [&](const auto& a, const auto& b) { r.boost = gcd(a.boost, b.boost); },
      [&](const mpz_class& a, const mpz_class& b) { r.expect_all(gcd(a, b)); });
}

void decimal(const race& start) {
  char ours[tl::integer<2048>::decimal_chars], by_gmp[sizeof ours + 2];
  std::string by_boost;
  race_cases<2048, 64>(
      start, [&](const auto& x, const auto&) { expect_ok(to_decimal(ours, sizeof ours, x.ours)); },
      [&](const auto& x, const auto&) { mpz_get_str(by_gmp, 10, x.value.get_mpz_t()); },
      [&](const auto& x, const auto&) { by_boost = x.boost.str(); },
      [&](const mpz_class&, const mpz_class&) {
        expect(ours == by_boost && by_gmp == by_boost, "the texts agree");
      });
}

}  // namespace

std::vector<contest> number_contests() {
  return {{"add_256", sum},
          {"mul_wrapping_256", wrapping_product},
          {"div_word_256", quotient_by_word},
          {"div_512_vartime", division<512, true>},
          {"div_4096", division<4096, false>},
          {"invert_256", inverse<256, false>},
          {"invert_2048", inverse<2048, false>},
          {"invert_2048_vartime", inverse<2048, true>},
          {"gcd_2048_vartime", common_divisor},
          {"to_decimal_2048", decimal}};
}

}  // namespace bench
