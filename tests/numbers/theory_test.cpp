// number_theory.hpp against GMP at every limb width.
#include "../../include/tinylimb/number_theory.hpp"
#include "support.hpp"

namespace tl = tinylimb;
using namespace test;
using namespace tl::literals;
using tl::status;

namespace {

bool is_prime(const mpz_class& n) { return mpz_probab_prime_p(n.get_mpz_t(), 30) != 0; }

template <size_t Bits, class Preset>
void check_any_modulus() {
  using number = tl::integer<Bits, Preset>;
  using with_sign = tl::signed_integer<Bits + 1, Preset>;
  const mpz_class range = power_of_two(Bits);
  seeded_random random;
  for (int round = 0; round < 150; ++round) {
    const mpz_class a = round < 25 ? round / 5 : any_length(random, Bits);
    const mpz_class b = round < 25 ? round % 5 : any_length(random, Bits);
    const number x = from_gmp<number>(a), y = from_gmp<number>(b);
    const auto e = static_cast<uint16_t>(round % 8 == 0 ? 0 : random.next());
    const comparer note{{a, b, e}};

    mpz_class g, s, t;
    mpz_gcdext(g.get_mpz_t(), s.get_mpz_t(), t.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    tl::signed_integer<Bits, Preset> our_s, our_t;
    note("extended gcd", to_gmp(extended_gcd_vartime(our_s, our_t, x, y)), g);
    note("first cofactor", to_gmp(our_s), s);
    note("second cofactor", to_gmp(our_t), t);
    number r;
    const bool fits = error_of([&] { r = lcm(x, y); }) == status::ok;
    note("lcm", fits ? to_gmp(r) : range, std::min(mpz_class(lcm(a, b)), range));
    note("square root", to_gmp(square_root(x)), sqrt(a));
    note("power", to_gmp(power(x, e)), power_mod(a, e, range));
    note("jacobi", jacobi_vartime(-with_sign(x), y | 1),
         mpz_jacobi(mpz_class(-a).get_mpz_t(), mpz_class(b | 1).get_mpz_t()));

    const status wanted = b == 0 ? status::invalid_modulus : g == 1 ? status::ok : status::not_invertible;
    note("invert", invert(r, x, y) == wanted, true);
    note("inverse", to_gmp(r), wanted == status::ok ? mod(s, b) : 0);
    note("invert_vartime", invert_vartime(r, x, y) == wanted, true);
    note("its inverse", to_gmp(r), wanted == status::ok ? mod(s, b) : 0);
    if (b != 0) note("modular power", to_gmp(power(-with_sign(x), e, y)), power_mod(-a, e, b));
    if (wanted == status::ok) note("negative power", to_gmp(power(x, int16_t(-3), y)), power_mod(a, -3, b));
  }
}

template <size_t Bits, class Preset>
void check_primes() {
  using number = tl::integer<Bits, Preset>;
  seeded_random random;
  for (size_t twos = 1; twos < 14; ++twos) {
    mpz_class p = (random_number(random, Bits - twos - 1) | 1) << twos | 1;
    for (; !is_prime(p); p += 2 << twos)
      comparer{{p}}("composite", is_prime_vartime(from_gmp<number>(p)), false);
    const tl::odd_modulus<Bits, Preset> m(from_gmp<number>(p));
    comparer{{p}}("prime", is_prime_vartime(m.value()), true);
    for (int round = 0; round < 4; ++round) {
      const mpz_class a = round == 0 ? mpz_class(twos % 2) : random_number(random, Bits) % p;
      const comparer note{{a, p}};
      tl::modular<Bits, Preset> x(from_gmp<number>(a), m);
      const bool has_root = mpz_jacobi(a.get_mpz_t(), p.get_mpz_t()) >= 0;
      note("status", square_root(x, x) == (has_root ? status::ok : status::not_a_square), true);
      note("has_value", x.has_value(), has_root);
      if (has_root)
        note("root", to_gmp(square(x).value()), a), note("smaller", to_gmp(x.value()) <= p / 2, true);
    }
  }
  tl::prime_workspace<Bits, Preset> scratch;
  for (const size_t bits : {size_t(16), Bits / 2, Bits}) {
    number p = ~number();
    REQUIRE(random_prime(p, bits, random, scratch) == status::ok);
    REQUIRE((is_prime(to_gmp(p)) && p.bit_length() == bits));
  }
}

template <size_t Bits, class Preset>
void check_theory() {
  check_any_modulus<Bits, Preset>();
  check_primes<Bits, Preset>();
}

}  // namespace

TEST_CASE("number theory agrees with GMP") {
  check_theory<43, on<uint8_t>>();
  check_theory<64, on<uint16_t>>();
  check_theory<97, on<uint32_t>>();
  check_theory<192, tl::fast>();
}

TEST_CASE("primality at the edges, and of numbers made to deceive") {
  using number = tl::integer<192>;
  std::vector<mpz_class> cases;
  for (int n = 0; n < 300; ++n) cases.insert(cases.end(), {n, 64900 + n, power_of_two(192) - 1 - n});
  // Strong pseudoprimes to base 2: squares of Wieferich primes, Mersenne and Fermat numbers, and the least to
  // the first 9, 12 and 13 prime bases. Then strong Lucas pseudoprimes.
  for (const char* text :
       {"1194649", "12327121", "147573952589676412927", "4294967297", "18446744073709551617",
        "3825123056546413051", "318665857834031151167461", "3317044064679887385961981", "161027", "176399",
        "189419", "192509", "231703", "288919"}) {
    cases.emplace_back(text);
  }
  for (const mpz_class& n : cases) comparer{{n}}("prime", is_prime_vartime(from_gmp<number>(n)), is_prime(n));
  CHECK(is_prime_vartime(tl::integer<2>(3)));
}

TEST_CASE("a composite modulus gives no false root, and no false refusal") {
  for (int n = 3; n < 130; n += 2) {
    const tl::odd_modulus<192> m(n);
    for (int a = 0; a < n; ++a) {
      tl::modular<192> root;
      const status outcome = square_root(root, tl::modular<192>(a, m));
      bool exists = false;
      for (int b = 0; b < n; ++b) exists |= b * b % n == a;
      comparer{{a, n}}("root",
                       outcome == status::ok             ? square(root) == a
                       : outcome == status::not_a_square ? !exists
                                                         : outcome == status::invalid_modulus && !is_prime(n),
                       true);
    }
  }
  const tl::odd_modulus<192> square_of_a_prime(tl::integer<192>(0x7fffffffffffffe7_big) *
                                               0x7fffffffffffffe7_big);
  tl::modular<192> x(5, square_of_a_prime);
  CHECK(square_root(x, x) == status::invalid_modulus);
}

TEST_CASE("a value below a bound is uniform") {
  seeded_random random;
  tl::integer<70> x;
  for (const size_t shift : {size_t(0), size_t(67)}) {
    int counts[8] = {};
    for (int draw = 0; draw < 5000; ++draw) {
      if (random_below(x, tl::integer<70>(5) << shift, random) == status::ok) ++counts[int(x >> shift)];
    }
    for (int i = 0; i < 8; ++i) CHECK(std::abs(counts[i] - (i < 5 ? 1000 : 0)) <= (i < 5 ? 120 : 0));
  }
  CHECK((random_below(x, 1, random) == status::ok && x == 0));
}

TEST_CASE("bad arguments and broken sources are refused") {
  seeded_random random;
  failing_random failing;
  stuck_random stuck{0xff};
  tl::prime_workspace<192> scratch;
  tl::integer<192> x = 1;
  const auto check = [&](status outcome, status wanted) {
    CHECK(outcome == wanted);
    CHECK(x++ == 0);
  };
  check(random_below(x, 0, random), status::invalid_argument);
  check(random_below(x, 5, failing), status::random_failed);
  check(random_below(x, 5, stuck), status::random_failed);
  check(random_prime(x, 15, random, scratch), status::invalid_argument);
  check(random_prime(x, 193, random, scratch), status::invalid_argument);
  check(random_prime(x, 64, failing, scratch), status::random_failed);
  check(random_prime(x, 16, stuck, scratch), status::random_failed);
  CHECK(error_of([&] { jacobi_vartime(1, x + 1); }) == status::invalid_modulus);
  CHECK(error_of([&] { power(2, 2, x - 1); }) == status::invalid_modulus);
  CHECK(error_of([&] { power(2, -1, x + 3); }) == status::not_invertible);
  CHECK(error_of([&] { power(x, -1); }) == status::out_of_range);
  CHECK(power(tl::signed_integer<70>(-3), 41) == -36472996377170786403_big);
}
