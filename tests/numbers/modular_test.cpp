// Modular values and every policy against GMP at every limb width, and against OpenSSL's vectors.
#include "../support/vectors.hpp"
#include "support.hpp"

namespace tl = tinylimb;
namespace policy = tl::policy;
using namespace test;
using namespace tl::literals;
using tl::status;

namespace {

template <class Port, class Policy>
void check_products() {
  using limb = typename Port::limb;
  seeded_random random;
  tl::detail::progress watch;
  for (size_t round = 0; round < 210; ++round) {
    const size_t n = round < 200 ? 1 + round / 4 : 4096 / Port::limb_bits - round % 2;
    const size_t bits = n * Port::limb_bits;
    const mpz_class a = round % 4 == 0 ? power_of_two(bits) - 1 : awkward_number(random, bits);
    const mpz_class b = round % 8 == 0 ? a : awkward_number(random, bits);
    const auto as = to_limbs<limb>(a, n), bs = to_limbs<limb>(b, n);
    const size_t room = Policy::template scratch_limbs<Port>(n);
    std::vector<limb> r(2 * n + 1, 0x55), scratch(room + 1, 0x55);
    const comparer note{{a, b, n}};
    Policy::template mul<Port>(r.data(), as.data(), bs.data(), n, scratch.data(), watch);
    note("mul", from_limbs(r.data(), 2 * n), a * b);
    Policy::template sqr<Port>(r.data(), as.data(), n, scratch.data(), watch);
    note("sqr", from_limbs(r.data(), 2 * n), a * a);
    using low_half = tl::detail::quarters<policy::operand_scanning, true>;
    low_half::mul<Port>(r.data(), as.data(), bs.data(), n, std::vector<limb>(n).data(), watch);
    note("low half", from_limbs(r.data(), n), a * b % power_of_two(bits));
    note("stays in bounds", r.back() == 0x55 && scratch.back() == 0x55, true);
  }
}

template <class Port>
void check_multiplication_policies() {
  constexpr size_t limb = Port::limb_bits;
  check_products<Port, policy::hybrid<1>>();
  check_products<Port, tl::detail::quarters<policy::operand_scanning>>();
  check_products<Port, policy::hybrid<4 * limb>>();
  check_products<Port, policy::operand_caching<5 * limb>>();
  check_products<Port, policy::karatsuba<policy::operand_scanning, 1, policy::additive>>();
  check_products<Port,
                 policy::karatsuba<policy::karatsuba<policy::hybrid<4 * limb>, 6 * limb, policy::additive>,
                                   20 * limb>>();
}

template <size_t Bits, class Preset>
void check_modular() {
  using number = tl::integer<Bits, Preset>;
  using value = tl::modular<Bits, Preset>;
  seeded_random random;
  tl::odd_modulus<Bits, Preset> modulus;
  tl::modular_workspace<Bits, Preset> scratch;
  for (int round = 0; round < 60; ++round) {
    const mpz_class m = any_length(random, Bits) | 3, a = any_length(random, Bits),
                    b = any_length(random, Bits);
    const auto small = static_cast<int32_t>(random.next());
    const comparer note{{m, a, b, small}};
    note("set", modulus.set(from_gmp<number>(m)) == status::ok, true);
    const number e = from_gmp<number>(b);
    const value x(from_gmp<number>(a), modulus), y(e, modulus);
    const auto check = [&](const char* name, const value& ours, const mpz_class& wanted) {
      note(name, to_gmp(ours.value()), mod(wanted, m));
    };
    check("+ - *", (x + y) * -y - square(x), -(a + b) * b - a * a);
    check("built-in", small - x, small - a);
    check("small factor", x * small, a * small);
    const mpz_class word = awkward_number(random, 64);
    check("word factor", word.get_ui() * x, a * word);
    check("long factor", x * e, a * b);
    note("==", x == y, mod(a - b, m) == 0);

    value r;
    const bool invertible = gcd(a, m) == 1;
    note("invert", invert(r, x, scratch) == (invertible ? status::ok : status::not_invertible), true);
    note("has_value", r.has_value(), invertible);
    if (invertible) check("inverse", r, power_mod(a, -1, m));
    note("invert_vartime", invert_vartime(r, x) == status::ok, invertible);
    if (invertible) check("its inverse", r, power_mod(a, -1, m));
    note("negative power", power(r, x, -5, scratch) == status::ok, invertible);
    if (invertible) check("its value", r, power_mod(a, -5, m));

    const mpz_class wanted = power_mod(a, b, m);
    note("power", power(r, x, e, scratch) == status::ok, true);
    check("fixed window", r, wanted);
    check("3-ary", tl::power<policy::fixed_window<3>>(x, e), wanted);
    check("ladder", tl::power<policy::ladder>(x, e), wanted);
    check("binary", tl::power<policy::binary_vartime>(x, e), wanted);
    check("sliding window", tl::power<policy::sliding_window_vartime<>>(x, e), wanted);
    check("comb", power(tl::fixed_base<value, Bits, 3, 2>(x), e), wanted);
  }
}

template <class Limb, class Multiplication, class Reduction>
using chosen = tl::detail::preset_on<tl::detail::portable<Limb>, Multiplication, Reduction>;

template <class Port>
void check_whole_products() {
  using preset = tl::detail::preset_on<Port, policy::karatsuba<policy::operand_scanning, 1, policy::additive>,
                                       policy::whole_products>;
  using ring = tl::detail::wide_modulus<preset>;
  using limb = typename Port::limb;
  seeded_random random;
  for (size_t round = 0; round < 200; ++round) {
    const size_t n = 1 + round / 10, bits = n * Port::limb_bits;
    const mpz_class m = any_length(random, bits) | 3, t = awkward_number(random, 2 * bits);
    const mpz_class big_r = power_of_two(bits), q = mod(-t * power_mod(m, -1, big_r), big_r);
    std::vector<limb> room(ring::arena_limbs(n)), ms = to_limbs<limb>(m, n), ts = to_limbs<limb>(t, 2 * n);
    tl::detail::arena<Port> memory(room.data(), room.size());
    ts.push_back(ring(ms.data(), n, memory).reduce(ts.data()));
    comparer{{m, t}}("u and q", from_limbs(ts), t + q * m + q);
  }
}

template <class Port>
void check_kernels() {
  check_multiplication_policies<Port>();
  check_whole_products<Port>();
}

using prime_field = tl::fixed_modular<decltype(0xffffffffffffffffffffffffffffffff7fffffff_big)>;

}  // namespace

TEST_CASE("the policies' kernels agree with GMP") {
  check_kernels<tl::detail::portable<uint8_t>>();
  check_kernels<tl::detail::portable<uint16_t>>();
  check_kernels<tl::detail::portable<uint32_t>>();
  check_kernels<tl::detail::native_port>();
}

TEST_CASE("modular values and powers agree with GMP") {
  check_modular<61, tl::detail::compact_on<tl::detail::portable<uint8_t>>>();
  check_modular<160, chosen<uint16_t, policy::operand_caching<80>, policy::whole_products>>();
  check_modular<255, chosen<uint32_t, policy::hybrid<128>, policy::separated>>();
  check_modular<521, tl::preset<policy::karatsuba<policy::tuned, 256, policy::additive>>>();
}

TEST_CASE("a modulus known at compile time") {
  const mpz_class p = power_of_two(160) - power_of_two(31) - 1;
  const prime_field x = 0x123456789abcdef0123456789abcdef0123456789abcdef0_big;
  CHECK(to_gmp(x.value()) == mpz_class("123456789abcdef0123456789abcdef0123456789abcdef0", 16) % p);
  CHECK(to_gmp(prime_field(INT64_MIN).value()) == p - power_of_two(63));
  CHECK(power(x, prime_field(-1).value()) == 1);
  CHECK(1 / x * x == 1);
  CHECK(x + 1 != x);
  CHECK(prime_field() == 0);
  CHECK(power(prime_field(), 0) == 1);
  CHECK(error_of([&] { x / 0; }) == status::not_invertible);
  CHECK(power(x, -3) * x * x * x == 1);
  CHECK(to_gmp(x.modulus()) == p);
  CHECK(error_of([&] { power(x - x, -1); }) == status::not_invertible);

  prime_field none;
  CHECK(invert(none, none) == status::not_invertible);
  CHECK(error_of([&] { none + x; }) == status::invalid_modulus);
  CHECK(error_of([&] { x + none; }) == status::invalid_modulus);
}

TEST_CASE("a modulus that is even, unset, changed or another one is refused") {
  using value = tl::modular<160>;
  tl::odd_modulus<160> m, other(7);
  for (const int bad : {0, 1, 2, 1000}) CHECK(m.set(bad) == status::invalid_modulus);
  CHECK(error_of([] { tl::odd_modulus<160> even(4); }) == status::invalid_modulus);
  CHECK(error_of([&] { value(1, m); }) == status::invalid_modulus);
  CHECK(error_of([&] { value().value(); }) == status::invalid_modulus);

  REQUIRE(m.set(7) == status::ok);
  value x(3, m);
  const tl::fixed_base<value, 16> table(x);
  CHECK(error_of([&] { x* value(3, other); }) == status::invalid_modulus);
  REQUIRE(m.set(11) == status::ok);
  CHECK(error_of([&] { x* x; }) == status::invalid_modulus);
  CHECK(error_of([&] { power(table, 1); }) == status::invalid_modulus);
  CHECK(invert(x, x) == status::invalid_modulus);
}

TEST_CASE("a cancelled call leaves no value and a wiped workspace") {
  tl::modular_workspace<160> scratch;
  tl::fixed_base<prime_field, 160> table;
  const prime_field x = 3;
  prime_field r;
  CHECK(power(r, table, 5, scratch) == status::invalid_modulus);
  REQUIRE(table.set(x, scratch) == status::ok);
  REQUIRE(power(r, table, 5, scratch) == status::ok);
  CHECK(r == 243);

  scratch.on_progress([](void*) { return false; });
  const auto check = [&](status outcome) {
    CHECK(outcome == status::cancelled);
    CHECK(!r.has_value());
    CHECK(from_limbs(tl::detail::access::inside(scratch).memory, scratch.limbs) == 0);
    r = x;
  };
  check(power(r, x, 5, scratch));
  check(invert(r, x, scratch));
  check(power(r, table, 5, scratch));
  CHECK(table.set(x, scratch) == status::cancelled);
  CHECK(error_of([&] { power(table, 5); }) == status::invalid_modulus);
}

TEST_CASE("OpenSSL's modular products and powers", "[may_skip]") {
  check_vectors({"bignum/bnmod.txt", 140}, [](const vector_record& record) {
    if (!record.has("M")) return false;
    const auto field = [&](const char* name) {
      return from_gmp<tl::integer<2048>>(mpz_class(record.text(name), 16));
    };
    tl::odd_modulus<2048> m;
    if (field("M") == 1) {
      CHECK(m.set(field("M")) == status::invalid_modulus);
      return true;
    }
    REQUIRE(m.set(field("M")) == status::ok);
    const tl::modular<2048> a(field("A"), m);
    if (record.has("ModMul")) {
      CHECK((a * field("B")).value() == field("ModMul"));
    } else {
      CHECK(power(a, field("E")).value() == field("ModExp"));
    }
    return true;
  });
}
