// The x86-64 port, with every set of instructions that it can choose.
#include <memory>

#include "ports/conformance.hpp"
#include "support/catch.hpp"
#include "support/gmp.hpp"
#include "tinylimb/curves.hpp"
#include "tinylimb/detail/host/memory.hpp"
#include "tinylimb/detail/host/point_tables.hpp"

using namespace tinylimb::detail;

namespace {

constexpr unsigned everything = ~0U;

// Hides some of the CPU's features for as long as it lives.
struct cpu_with {
  explicit cpu_with(unsigned features) { x86_cpu::allow_only(features); }
  ~cpu_with() { x86_cpu::allow_only(everything); }
};

template <class Prime>
void check_field(const mpz_class& p) {
  using field = x86::field_kernel<Prime, false>;
  const size_t bits = test::bits_in(p), n = field::limbs;
  const mpz_class r_inverse = test::power_mod(test::power_of_two(field::is_montgomery ? bits : 0), -1, p);
  test::seeded_random random;
  const auto residue = [&]() -> mpz_class {
    const mpz_class value = test::awkward_number(random, bits) % p;
    return random.next() % 4 == 0 ? mpz_class(p - 1 - value) : value;
  };
  std::vector<uint64_t> scratch(field::scratch_limbs);
  for (int round = 0; round < 1500; ++round) {
    const mpz_class a = residue(), b = residue();
    const auto b_limbs = test::to_limbs<uint64_t>(b, n);
    const auto in_place = [&](auto operation) {
      auto x = test::to_limbs<uint64_t>(a, n);
      operation(x.data(), b_limbs.data());
      return test::from_limbs(x);
    };
    CAPTURE(a, b);
    REQUIRE(in_place([&](auto x, auto y) { field::add(x, x, y); }) == (a + b) % p);
    REQUIRE(in_place([&](auto x, auto y) { field::sub(x, x, y); }) == test::mod(a - b, p));
    REQUIRE(in_place([&](auto x, auto y) { field::sub(x, y, x); }) == test::mod(b - a, p));
    REQUIRE(in_place([&](auto x, auto) { field::half(x, x); }) == (a + a % 2 * p) / 2);
    REQUIRE(in_place([&](auto x, auto y) { field::mul(x, x, y, scratch.data()); }) == a * b * r_inverse % p);
    REQUIRE(in_place([&](auto x, auto) { field::sqr(x, x, scratch.data()); }) == a * a * r_inverse % p);
  }
}

}  // namespace

TEST_CASE("the CPU's features are those that the compiler's run time finds", "[any_cpu]") {
  CHECK(x86_cpu::has_avx2() == (__builtin_cpu_supports("avx2") != 0));
  CHECK(x86_cpu::has_ifma() == (__builtin_cpu_supports("avx512ifma") != 0));
  CHECK(x86_cpu::has_adx() == (__builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2")));
}

TEST_CASE("the port keeps the contract", "[any_cpu]") {
  constexpr size_t longest = 72;
  const unsigned features = GENERATE(0U, everything);
  const cpu_with cpu(features);
  const auto suite = std::make_unique<test::port_conformance<x86, longest>>();
  test::seeded_random random;
  for (size_t n = 1; n <= longest; ++n) {
    CAPTURE(features, n);
    for (size_t round = 0; round < 10 + 400 / n; ++round) REQUIRE(suite->run(n, random) == 0);
  }
}

TEST_CASE("the fields of P-256, P-384 and P-521 match GMP", "[any_cpu]") {
  const cpu_with cpu(GENERATE(0U, everything));
  const auto two_to = test::power_of_two;
  check_field<prime_p256>(two_to(256) - two_to(224) + two_to(192) + two_to(96) - 1);
  check_field<prime_p384>(two_to(384) - two_to(128) - two_to(96) + two_to(32) - 1);
  check_field<prime_p521>(two_to(521) - 1);
}

TEST_CASE("the table of P-256's generator is the comb that the host would make") {
  using group_type = own_group<tinylimb::fast, prime_p256>;
  heap_arena memory(1024);
  const group_type group(curve_facts<tinylimb::p256>::locate(), memory);
  const point_comb table = port_comb(group);
  uint64_t generator[8];
  group.load_generator(generator);
  auto points = comb_points(group, table.shape, generator);
  test::bytes made(64 * table.shape.entries());
  uint8_t* out = made.data();
  REQUIRE(write_entries(group, out, points, true) == tinylimb::status::ok);
  CHECK(std::equal(made.begin(), made.end(), table.entries.start.address()));
}
