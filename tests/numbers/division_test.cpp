// The kernels of division and of Euclid's algorithm against GMP, at every limb width and many lengths.
#include "support.hpp"

using namespace test;
using namespace tinylimb::detail;

namespace {

// Limbs near 0, B/2 and B, which make an estimate wrong far more often than random ones do.
template <class Port>
mpz_class boundary_limbs(seeded_random& random, size_t n) {
  mpz_class value;
  for (size_t i = 0; i < n; ++i) {
    const uint32_t draw = random.next();
    const mpz_class near = power_of_two(Port::limb_bits - 1) * (draw % 3) + int(draw >> 8 & 3) - 2;
    value = value << Port::limb_bits | mod(near, power_of_two(Port::limb_bits));
  }
  return value;
}

template <class Port>
mpz_class operand(seeded_random& random, size_t n) {
  const uint32_t style = random.next() % 4;
  return style == 0   ? random_number(random, n * Port::limb_bits)
         : style == 1 ? any_length(random, n * Port::limb_bits)
                      : boundary_limbs<Port>(random, style == 2 ? n : 1 + random.next() % n);
}

}  // namespace

#define EVERY_PORT portable<uint8_t>, portable<uint16_t>, portable<uint32_t>, portable<uint64_t>, native_port

TEMPLATE_TEST_CASE("long division", "", EVERY_PORT) {
  using limb = typename TestType::limb;
  seeded_random random;
  for (int round = 0; round < 4000; ++round) {
    const size_t na = 1 + random.next() % 14, nd = 1 + random.next() % 9;
    const mpz_class d = std::max(operand<TestType>(random, nd), mpz_class(1));
    mpz_class a = operand<TestType>(random, na);
    if (round % 3 == 0 && a >= d) a -= a % d + round % 2;  // a remainder of 0 or d − 1
    const comparer note{{a, d, na, nd}};
    const auto as = to_limbs<limb>(a, na), ds = to_limbs<limb>(d, nd);

    std::vector<limb> room(divide_limbs(na, nd)), q(na), r(nd), u(na + 1);
    arena<TestType> memory(room.data(), room.size());
    divide<TestType>(q.data(), r.data(), as.data(), na, ds.data(), nd, memory);
    note("quotient", from_limbs(q), a / d);
    note("remainder", from_limbs(r), a % d);

    const size_t used = limb_length_vartime(ds.data(), nd);
    if (used <= na) {
      divide_any_vartime<TestType>(u.data(), as.data(), na, ds.data(), used, room.data());
      note("in variable time", from_limbs(u), a / d << used * TestType::limb_bits | a % d);
    }

    const mpz_class t =
        round % 5 == 0 ? mpz_class((d << TestType::limb_bits) - 1) : a % (d << TestType::limb_bits);
    auto ts = to_limbs<limb>(t, nd + 1);
    reduce_one_limb<TestType>(ts.data(), ds.data(), nd);
    note("one limb", from_limbs(ts), t % d);
  }
}

TEMPLATE_TEST_CASE("Lehmer's gcd and its cofactors", "", EVERY_PORT) {
  using limb = typename TestType::limb;
  using euclid = lehmer<TestType>;
  seeded_random random;
  for (int round = 0; round < 1500; ++round) {
    const size_t n = 1 + random.next() % 9;
    mpz_class a = operand<TestType>(random, n), b = operand<TestType>(random, n);
    const mpz_class common = std::max(operand<TestType>(random, 1 + n / 2), mpz_class(1));
    if (round % 3 == 0) a -= a % common, b -= b % common;
    if (round % 50 == 1) {  // the longest chain of quotients
      for (a = b = 1; bits_in(a + b) <= n * TestType::limb_bits; a.swap(b)) a += b;
    }
    if (b == 0) b = 1;
    std::vector<limb> room(euclid::slots::limbs(n)), g(n), u(n), v(n);
    euclid::gcd_vartime(g.data(), u.data(), v.data(), to_limbs<limb>(a, n).data(),
                        to_limbs<limb>(b, n).data(), n, {scratch_at(room.data()), n});
    const comparer note{{a, b, n}};
    note("gcd", from_limbs(g), gcd(a, b));
    note("u", from_limbs(u) * a % b, gcd(a, b) % b);
    note("v", from_limbs(u) + from_limbs(v), b / gcd(a, b));
  }
}

TEST_CASE("every division of two bytes by one is right") {
  size_t wrong = 0;
  for (unsigned d = 128; d < 256; ++d) {
    const limb_divisor<portable<uint8_t>> divisor{uint8_t(d)};
    for (unsigned u = 0; u < 256 * d; ++u) {
      auto rest = uint8_t(u >> 8);
      wrong += divisor.divide(rest, uint8_t(u)) != u / d || rest != u % d;
    }
  }
  REQUIRE(wrong == 0);
}

TEST_CASE("every divisor of two bytes is right round its multiples") {
  seeded_random random;
  size_t wrong = 0;
  for (uint32_t d = 0x8000; d < 0x10000; ++d) {
    const pair_divisor<portable<uint8_t>> divisor(uint8_t(d >> 8), uint8_t(d));
    const uint32_t multiple = d * (1 + random.next() % 255);
    for (const uint32_t u :
         {multiple - 1, multiple, 255 * d - 1, 255 * d, 256 * d - 1, random.next() % (256 * d)}) {
      wrong += divisor.divide(uint8_t(u >> 16), uint8_t(u >> 8), uint8_t(u)) != u / d;
      const uint32_t over =
          divisor.overestimate(uint8_t(u >> 16), uint8_t(u >> 8), divisor.next_reciprocal_limb());
      const uint32_t least = u & ~255U, most = std::min(least + 511, 256 * d - 1);  // what it must allow for
      wrong += (u >= 0x8000 && over < most / d) || 256UL * over * d > 256UL * least + 12 * d;
    }
  }
  REQUIRE(wrong == 0);
}

TEST_CASE("the first reciprocal keeps the paper's bound, and the last is exact") {
  size_t wrong = 0;
  for (uint64_t t = 1 << 13; t < 1 << 14; ++t) {
    for (const uint64_t d : {t << 50, ((t + 1) << 50) - 1}) {
      const auto error = int64_t((uint64_t(1) << 50) - first_reciprocal(t) * ((d >> 24) + 1));
      wrong += std::abs(error) >= int64_t(5) << 39;
      wrong += reciprocal_of<native_port>(d, flag<true>()) != uint64_t(~widest_unsigned(0) / d);
    }
  }
  REQUIRE(wrong == 0);
}
