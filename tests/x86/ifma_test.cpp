// The IFMA kernels against GMP: on the CPU's own lanes, or with TINYLIMB_PLAIN_LANES on any.
#include "jobs.hpp"

namespace {

template <class Kernel, size_t Digits>
void check_powers(size_t count, size_t longest, size_t step) {
  test::seeded_random random;
  for (size_t k = 12 / Digits; k <= longest; k += k < 17 ? 1 : step) {
    for (size_t round = 0; round < 3; ++round) {
      const size_t bits = round == 0 && k == 12 ? 64 * k : 1 + random.next() % 12;
      std::vector<job> jobs(count);
      for (job& work : jobs) work = awkward_job(random, k, Digits);
      REQUIRE(port_power<fast, Kernel>::arena_limbs(Digits * k, count) != 0);
      const port_call<Kernel, Digits> call(jobs, k, random.next() % 8);
      call.power.template run<Digits>(bits);
      for (size_t i = 0; i < count; ++i) {
        CAPTURE(Digits, count, k, round, i);
        REQUIRE(
            call.holds(i, test::power_mod(jobs[i].x, jobs[i].e % test::power_of_two(bits), call.whole(i))));
      }
    }
  }
}

// The longest chain that the kernel allows, of the largest digits, under a modulus that fills its limbs.
template <class Kernel>
void check_chain(size_t count, size_t k) {
  test::seeded_random random;
  const mpz_class m = test::power_of_two(64 * k) - 1 - 2 * test::random_number(random, 20), m2 = m * m;
  const port_call<Kernel, 2> call(std::vector<job>(count, {m2 - 1, m, m - 1}), k, 0);
  const mpz_class factor = (m - 1) * test::power_mod(test::power_of_two(64 * k), -1, m2);
  const auto chain = call.power.start_chain();
  mpz_class expected = m2 - 1;
  REQUIRE(Kernel::chains(2 * k, 1));
  for (int column = 0; column < 3; ++column) {
    chain.square();
    expected = expected * expected % m2;
    for (size_t products = 1; products < 200 && Kernel::chains(2 * k, products); ++products) {
      chain.multiply_by_digits();
      expected = expected * factor % m2;
    }
  }
  chain.finish();
  for (size_t i = 0; i < count; ++i) REQUIRE(call.holds(i, expected));
}

}  // namespace

TEST_CASE("IFMA powers match GMP, and ignore the exponent's other bits", "[may_skip]") {
  NEEDS_IFMA;
  check_powers<x86::power_kernel, 1>(1, 129, 4);
  check_powers<x86::power_kernel, 1>(2, 64, 1);
  check_powers<x86::power_kernel, 2>(1, 64, 1);
  check_powers<x86::power_kernel, 2>(2, 32, 1);
  check_powers<x86::batch_kernel, 1>(8, 128, 37);
  check_powers<x86::batch_kernel, 2>(8, 64, 15);
}

TEST_CASE("IFMA chains stay within their bounds", "[may_skip]") {
  NEEDS_IFMA;
  for (const size_t k : {8U, 16U, 18U}) {
    check_chain<x86::power_kernel>(1, k);
    check_chain<x86::batch_kernel>(8, k);
  }
}

TEST_CASE("IFMA products of limbs match GMP", "[may_skip]") {
  NEEDS_IFMA;
  test::seeded_random random;
  for (const size_t n : {32U, 48U, 64U}) {
    REQUIRE(x86::long_kernel::takes(n));
    for (int round = 0; round < 1000; ++round) {
      const mpz_class ones = test::power_of_two(64 * n) - 1;
      const mpz_class a = round == 0 ? ones : test::awkward_number(random, 64 * n);
      const mpz_class b = round % 10 == 0 ? ones : test::awkward_number(random, 64 * n);
      limb_vector product(2 * n);
      x86::long_kernel::mul(product.data(), test::to_limbs<uint64_t>(a, n).data(),
                            test::to_limbs<uint64_t>(b, n).data(), n);
      REQUIRE(test::from_limbs(product) == a * b);
    }
  }
}

TEST_CASE("IFMA sums match GMP, and count a term that is out of range as 1", "[may_skip]") {
  NEEDS_IFMA;
  using sum = x86::sum_kernel;
  test::seeded_random random;
  for (size_t k = 8; k <= 64; k += k < 17 ? 1 : 15) {
    const mpz_class m = awkward_job(random, k).m, m2 = m * m;
    const mpz_class r_inverse = test::power_mod(test::power_of_two(2 * sum::r_bits(k)), -1, m2);
    const limb_vector m_limbs = test::to_limbs<uint64_t>(m, k),
                      m2_limbs = test::to_limbs<uint64_t>(m2, 2 * k);
    limb_vector memory(sum::memory_limbs(k)), values(2 * k * sum::jobs);
    const sum lanes(m_limbs.data(), test::bits_in(m), m2_limbs.data(), k, memory.data());
    std::vector<mpz_class> expected(sum::jobs, 1);
    for (int step = 0; step < 12; ++step) {
      std::vector<test::bytes> terms(sum::jobs);
      const uint8_t* pointers[sum::jobs];
      uint32_t refused = 0;
      for (size_t job = 0; job < sum::jobs; ++job) {
        const mpz_class any = test::awkward_number(random, 128 * k);
        const mpz_class choices[] = {0, m2, m2 - 1, any, any % m2, any % m2, any % m2, m2 - 1 - any % m2};
        const mpz_class& c = choices[random.next() % std::size(choices)];
        pointers[job] = (terms[job] = test::to_big_endian(c, 16 * k)).data();
        refused |= uint32_t{c == 0 || c >= m2} << job;
        expected[job] = expected[job] * r_inverse * (c == 0 || c >= m2 ? 1 : c) % m2;
      }
      REQUIRE(lanes.multiply(pointers) == refused);
    }
    lanes.leave(values.data());
    for (size_t job = 0; job < sum::jobs; ++job) {
      CAPTURE(k, job);
      REQUIRE(test::from_limbs(&values[2 * k * job], k) == expected[job] % m);
      REQUIRE(test::from_limbs(&values[2 * k * job + k], k) == expected[job] / m);
    }
  }
}

TEST_CASE("IFMA arithmetic on P-256 matches GMP", "[may_skip]") {
  NEEDS_IFMA;
  using field = x86::p256_batch_kernel;
  const auto two_to = test::power_of_two;
  const mpz_class p = two_to(256) - two_to(224) + two_to(192) + two_to(96) - 1;
  const mpz_class r_inverse = test::power_mod(two_to(256), -1, p);
  test::seeded_random random;
  // Results go on as operands, so that these are not always below p.
  alignas(64) uint64_t x[2][field::limbs];
  mpz_class value[2][field::items];
  uint64_t numbers[field::items][4];
  for (size_t round = 0; round < 3000; ++round) {
    const size_t to = round < 2 ? round : random.next() % 2, other = random.next() % 2;
    const uint64_t operation = round < 2 ? 0 : random.next() % 6;
    uint32_t zeros = 0;
    for (size_t i = 0; i < field::items; ++i) {
      mpz_class &a = value[to][i], fresh = test::awkward_number(random, 256) % p;
      const mpz_class b = value[other][i];
      if (i % 2 == 0) fresh = p - 1 - fresh;
      put(numbers[i], fresh, 4);
      const mpz_class results[] = {fresh,          a + b, a - b, a * b * r_inverse, b * b * r_inverse,
                                   b * (p + 1) / 2};
      a = test::mod(results[operation], p);
      zeros |= uint32_t{a == 0} << i;
    }
    if (operation == 0) field::load(x[to], numbers[0], 4);
    if (operation == 1) field::add(x[to], x[to], x[other]);
    if (operation == 2) field::sub(x[to], x[to], x[other]);
    if (operation == 3) field::mul(x[to], x[to], x[other]);
    if (operation == 4) field::sqr(x[to], x[other]);
    if (operation == 5) field::half(x[to], x[other]);
    CAPTURE(round, operation);
    REQUIRE(field::zeros(x[to]) == zeros);
    field::store(numbers[0], 4, x[to], false);
    for (size_t i = 0; i < field::items; ++i) REQUIRE(test::from_limbs(numbers[i], 4) == value[to][i]);
  }
}

TEST_CASE("IFMA runs under Intel's value of MXCSR, and gives the caller's back") {
  const uint32_t own = __builtin_ia32_stmxcsr();
  x86_cpu::allow_only(~x86_cpu::any_mxcsr);
  {
    const x86_steady_timing steady;
    CHECK(__builtin_ia32_stmxcsr() == 0x1fbf);
  }
  x86_cpu::allow_only(~0U);
  CHECK(__builtin_ia32_stmxcsr() == own);
}

// Random operands need the second round of carries once in 2^40 digits.
TEST_CASE("IFMA products carry through runs of full digits", "[may_skip]") {
  NEEDS_IFMA;
  constexpr size_t vectors = 20, lanes = 8 * vectors;
  const size_t ways = GENERATE(1U, 2U), digits = lanes / ways;
  const mpz_class r = test::power_of_two(52 * digits), base = test::power_of_two(52);
  test::seeded_random random;
  for (int round = 0; round < 200; ++round) {
    alignas(64) uint64_t a[lanes], b[lanes], m[lanes], inverse[8];
    mpz_class expected[2];
    for (size_t way = 0; way < ways; ++way) {
      const auto spread = [&](uint64_t* out, mpz_class value) {
        for (size_t i = 0; i < digits; ++i, value /= base)
          out[i * ways + way] = mpz_class(value % base).get_ui();
      };
      const mpz_class modulus = test::awkward_number(random, 52 * digits - 2) | 3;
      const mpz_class x = test::awkward_number(random, 52 * digits) % (2 * modulus);
      const mpz_class y = test::awkward_number(random, 52 * digits) % (2 * modulus);
      spread(a, x);
      spread(b, y);
      spread(m, modulus);
      for (size_t i = way; i < 8; i += ways) inverse[i] = x86::negated_inverse(m[way]);
      expected[way] = (x * y + test::mod(-x * y * test::power_mod(modulus, -1, r), r) * modulus) / r;
    }
    x86_across::mul<1>(a, a, b, x86_factor::any, {ways, digits, ways, 0, lanes, m, inverse, nullptr});
    for (size_t lane = 0; lane < lanes; expected[lane++ % ways] /= base) {
      if (a[lane] != expected[lane % ways] % base) FAIL("round " << round << ", lane " << lane);
    }
  }
}

TEST_CASE("an IFMA power reports progress, and stops when cancelled", "[may_skip]") {
  NEEDS_IFMA;
  test::seeded_random random;
  int calls = 0;
  const progress third_cancels([](void* count) { return ++*static_cast<int*>(count) < 3; }, &calls);
  const port_call<> call({awkward_job(random, 16)}, 16, 0, third_cancels);
  call.power.run<1>(1024);
  CHECK(calls == 3);
  CHECK(call.memory.watch.cancelled());
}
