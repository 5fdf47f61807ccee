// The core's kernels against GMP, at every limb width and on the native port.
#include "../../include/tinylimb/detail/core/crc32.hpp"
#include "../../include/tinylimb/detail/mod/comb.hpp"
#include "../../include/tinylimb/detail/mod/inverse.hpp"
#include "../../include/tinylimb/detail/mod/prime.hpp"
#include "../ports/conformance.hpp"
#include "../support/catch.hpp"
#include "../support/gmp.hpp"

using namespace tinylimb::detail;
using namespace test;
using tinylimb::status;

namespace {

struct uncached : portable<uint16_t, uncached> {
  static constexpr bool has_cache = false;
  static constexpr size_t reduce_cutoff_limbs = 12;
};

struct drops_carry : portable<uint16_t, drops_carry> {
  static limb add_limb(limb* r, size_t n, limb x) { return portable::add_limb(r, smaller(n, 2), x); }
};

// Exactly as much memory as was promised, so that the arena's check and ASan see an overrun.
template <class Port>
struct exact_arena {
  explicit exact_arena(size_t limbs) : storage(limbs), memory(storage.data(), limbs) {}
  std::vector<typename Port::limb> storage;
  arena<Port> memory;
};

mpz_class odd_modulus(seeded_random& random, size_t bits) {
  return awkward_number(random, random.next() % 4 == 0 ? 2 + random.next() % (bits - 1) : bits) | 3;
}

template <class Port, class Policy>
void check_products() {
  using limb = typename Port::limb;
  seeded_random random;
  progress watch;
  for (size_t round = 0; round < 300; ++round) {
    const size_t n = round < 280 ? 1 + round / 4 : 4096 / Port::limb_bits - round % 2;
    const mpz_class a = awkward_number(random, n * Port::limb_bits),
                    b = awkward_number(random, n * Port::limb_bits);
    std::vector<limb> r(2 * n, 0x55), scratch(Policy::template scratch_limbs<Port>(n));
    Policy::template mul<Port>(r.data(), to_limbs<limb>(a, n).data(), to_limbs<limb>(b, n).data(), n,
                               scratch.data(), watch);
    REQUIRE(from_limbs(r) == a * b);
    Policy::template sqr<Port>(r.data(), to_limbs<limb>(a, n).data(), n, scratch.data(), watch);
    REQUIRE(from_limbs(r) == a * a);
  }
}

template <class Preset>
void check_montgomery() {
  using port = typename Preset::port;
  using limb = typename port::limb;
  seeded_random random;
  for (size_t round = 0; round < 280; ++round) {
    const size_t n = 1 + round / 4, bits = n * port::limb_bits;
    const mpz_class m = odd_modulus(random, bits), big_r = power_of_two(bits);
    const mpz_class any = awkward_number(random, bits), b = awkward_number(random, bits) % m, a = any % m;
    const auto ms = to_limbs<limb>(m, n), as = to_limbs<limb>(a, n), bs = to_limbs<limb>(b, n);
    exact_arena<port> room(modulus<Preset>::arena_limbs(n));
    const modulus<Preset> field(ms.data(), n, room.memory);
    const mpz_class r_inverse = power_mod(big_r, -1, m);
    auto r = to_limbs<limb>(any, n);
    field.mul(r.data(), r.data(), bs.data());
    REQUIRE(from_limbs(r) == any * b * r_inverse % m);
    field.sqr(r.data(), as.data());
    REQUIRE(from_limbs(r) == a * a * r_inverse % m);
    field.leave(r.data(), to_limbs<limb>(any, n).data());
    REQUIRE(from_limbs(r) == any * r_inverse % m);
    field.leave(r.data(), ms.data());  // u = m exactly, which random operands never give
    REQUIRE(from_limbs(r) == 0);
    field.add(r.data(), as.data(), bs.data());
    REQUIRE(from_limbs(r) == (a + b) % m);
    field.sub(r.data(), as.data(), bs.data());
    REQUIRE(from_limbs(r) == mod(a - b, m));
    set_r_squared(field, r.data(), n, round % 2 == 0 ? 2 : bits_in(m));
    REQUIRE(from_limbs(r) == big_r * big_r % m);
  }
}

}  // namespace

#define EVERY_PORT portable<uint8_t>, uncached, portable<uint32_t>, portable<uint64_t>, native_port

TEST_CASE("the conformance suite passes the native port and catches a dropped carry") {
  static port_conformance<native_port, 40> native;
  static port_conformance<drops_carry, 40> broken;
  seeded_random random;
  unsigned failures = 0;
  for (size_t round = 0; round < 400; ++round) {
    REQUIRE(native.run(1 + round % 40, random) == 0);
    failures += broken.run(1 + round % 40, random) != 0;
  }
  REQUIRE(failures != 0);
}

TEMPLATE_TEST_CASE("products match GMP", "", EVERY_PORT) {
  check_products<TestType, operand_scanning>();
  check_products<TestType, product_scanning>();
  check_products<TestType, karatsuba<product_scanning, 64>>();
  check_products<TestType, typename fast_on<TestType>::multiplication>();
}

TEMPLATE_TEST_CASE("Montgomery arithmetic matches GMP", "", EVERY_PORT) {
  check_montgomery<fast_on<TestType>>();
  check_montgomery<compact_on<TestType>>();
}

TEMPLATE_TEST_CASE("powers and inverses match GMP", "", EVERY_PORT) {
  using limb = typename TestType::limb;
  seeded_random random;
  for (unsigned round = 0; round < 120; ++round) {
    const size_t n = 1 + round % 9, bits = n * TestType::limb_bits;
    const unsigned window = 1 + round % 5;
    const mpz_class m = odd_modulus(random, bits), big_r = power_of_two(bits);
    const mpz_class a = awkward_number(random, bits), e = awkward_number(random, bits);
    const auto ms = to_limbs<limb>(m, n), es = to_limbs<limb>(e, n), base = to_limbs<limb>(a * big_r % m, n);
    const mpz_class expected = power_mod(a, e, m) * big_r % m;
    exact_arena<TestType> room(modulus<fast_on<TestType>>::arena_limbs(n) + invert_limbs(n));
    const modulus<fast_on<TestType>> field(ms.data(), n, room.memory);

    auto x = base, table = to_limbs<limb>(big_r % m, fixed_window_limbs<TestType>(n, window));
    power_fixed_window(field, x.data(), es.data(), bits, window, table.data());
    REQUIRE(from_limbs(x) == expected);
    REQUIRE(bit_length<TestType>(es.data(), n) == bits_in(e));
    if (e != 0) {
      x = base;
      power_binary_vartime(field, x.data(), base.data(), es.data(), bits_in(e));
      REQUIRE(from_limbs(x) == expected);
      x = base;
      table = std::vector<limb>(sliding_window_limbs(n, window));
      power_sliding_window_vartime(field, x.data(), es.data(), bits_in(e), window, table.data());
      REQUIRE(from_limbs(x) == expected);
    }

    x = to_limbs<limb>(a, n);
    const bool exists = invert<TestType>(x.data(), x.data(), ms.data(), n, room.memory) != 0;
    REQUIRE(exists == (gcd(a, m) == 1));
    if (exists) REQUIRE(from_limbs(x) == power_mod(a, -1, m));
    x = ms;
    gcd_odd<TestType>(to_limbs<limb>(a, n).data(), x.data(), n, room.memory);
    REQUIRE(from_limbs(x) == gcd(a, m));
  }
}

TEMPLATE_TEST_CASE("big-endian bytes load and save at any length", "", EVERY_PORT) {
  using limb = typename TestType::limb;
  seeded_random random;
  for (size_t size = 0; size < 200; ++size) {
    const mpz_class value = awkward_number(random, 8 * (size % 40)),
                    limit = power_of_two(3 * TestType::limb_bits);
    const bytes wire = to_big_endian(value, size % 40);
    std::vector<limb> r(3, 0x55);
    REQUIRE((load_big_endian<TestType>(r.data(), 3, wire.data(), wire.size()) != 0) == (value < limit));
    REQUIRE(from_limbs(r) == value % limit);
    bytes again(wire.size(), 0x55);
    save_big_endian(again.data(), again.size(), r.data(), 3);
    REQUIRE(from_big_endian(again) == value % limit);
  }
}

TEMPLATE_TEST_CASE("the sieve finds every factor below its limit, and no other", "", EVERY_PORT) {
  using limb = typename TestType::limb;
  const size_t n = stored_limbs<TestType>(512), limbs = prime_sieve<TestType>::arena_limbs(n);
  exact_arena<TestType> room(limbs);
  const prime_sieve<TestType> sieve(n, room.memory);
  seeded_random random;
  const mpz_class large = random_prime(random, 496), limit = 2 * limbs * TestType::limb_bits;
  for (mpz_class d = 3; d < limit + 100; mpz_nextprime(d.get_mpz_t(), d.get_mpz_t())) {
    REQUIRE(sieve.divides(to_limbs<limb>(large * d, n).data(), n) == (d < limit));
    const mpz_class highest = (power_of_two(512) - 1) / d * d;
    if (d < limit) REQUIRE(sieve.divides(to_limbs<limb>(highest, n).data(), n));
  }
}

TEMPLATE_TEST_CASE("generated primes are prime", "", EVERY_PORT) {
  using preset = fast_on<TestType>;
  using limb = typename TestType::limb;
  const size_t n = stored_limbs<TestType>(192);
  exact_arena<TestType> room(prime_search_limbs<preset>(n));
  seeded_random random;
  std::vector<limb> p(n);
  const auto any = [](const limb*) { return true; };
  for (const size_t bits : {16U, 65U, 127U, 192U}) {
    REQUIRE(generate_prime<preset>(p.data(), n, bits, random_source::of(random), room.memory, any) ==
            status::ok);
    REQUIRE(bits_in(from_limbs(p)) == bits);
    REQUIRE(mpz_probab_prime_p(from_limbs(p).get_mpz_t(), 30) != 0);
  }
  stuck_random stuck{0xff};
  REQUIRE(generate_prime<preset>(p.data(), n, 64, random_source::of(stuck), room.memory, any) ==
          status::random_failed);

  // A Carmichael number that is a strong pseudoprime to the bases 2, 3, 5 and 7.
  bool is_prime = true;
  p = to_limbs<limb>(mpz_class("3215031751"), n);
  REQUIRE(test_prime<preset>(is_prime, p.data(), n, 32, random_source::of(random), room.memory) ==
          status::ok);
  REQUIRE_FALSE(is_prime);
}

TEST_CASE("CRC-32 gives the standard check value, whole or in parts") {
  const auto* digits = reinterpret_cast<const uint8_t*>("123456789");
  REQUIRE(crc32(digits, 9) == 0xcbf43926);
  REQUIRE(crc32(digits + 4, 5, crc32(digits, 4)) == 0xcbf43926);
}

TEST_CASE("statuses have names") {
  REQUIRE(std::string(status_name(status::ok)) == "ok");
  REQUIRE(std::string(status_name(status::too_many_additions)) == "too_many_additions");
  REQUIRE(std::string(status_name(static_cast<status>(200))) == "unknown");  // NOLINT
}
