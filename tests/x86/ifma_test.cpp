// The IFMA power against the ADX path and GMP, and its constant time, which Valgrind cannot check.
#include <ucontext.h>

#include <csignal>

#include "support/catch.hpp"
#include "support/gmp.hpp"
#include "tinylimb/detail/mod/modulus.hpp"
#include "tinylimb/detail/mod/port_power.hpp"
#include "tinylimb/detail/mod/power.hpp"

using namespace tinylimb::detail;
using tinylimb::fast;

namespace {

using limb_vector = std::vector<uint64_t>;

struct job {
  mpz_class x, m, e;
};

job awkward_job(test::seeded_random& random, size_t n) {
  const size_t modulus_bits = random.next() % 4 == 0 ? 2 + random.next() % (64 * n - 1) : 64 * n;
  const mpz_class m = test::awkward_number(random, modulus_bits) | 3;
  const mpz_class x = test::awkward_number(random, 64 * n) % m;
  return {random.next() % 4 == 0 ? mpz_class(m - 1 - x) : x, m, test::awkward_number(random, 64 * n)};
}

// Jobs laid out for the port, in exactly the memory that it asks for, at any alignment.
struct port_call {
  port_call(const std::vector<job>& jobs, size_t n, size_t skew, progress watch = {})
      : storage(skew + port_power<fast>::arena_limbs(n, jobs.size())),
        memory(&storage[skew], storage.size() - skew, watch),
        power(n, jobs.size(), memory) {
    const auto put = [n](uint64_t* out, const mpz_class& value) {
      x86::copy(out, test::to_limbs<uint64_t>(value, n).data(), n);
    };
    for (size_t i = 0; i < jobs.size(); ++i) {
      put(power.x(i), jobs[i].x);
      put(power.one(i), test::power_of_two(64 * n) % jobs[i].m);
      put(power.modulus(i), jobs[i].m);
      put(power.exponent(i), jobs[i].e);
    }
  }

  limb_vector storage;
  arena<native_port> memory;
  const port_power<fast> power;
};

mpz_class by_schedule(const job& work, size_t n, size_t bits) {
  limb_vector x = test::to_limbs<uint64_t>(work.x, n), storage(modulus<fast>::arena_limbs(n));
  limb_vector table =
      test::to_limbs<uint64_t>(test::power_of_two(64 * n) % work.m, fixed_window_limbs<native_port>(n, 3));
  const limb_vector m = test::to_limbs<uint64_t>(work.m, n), e = test::to_limbs<uint64_t>(work.e, n);
  arena<native_port> memory(storage.data(), storage.size());
  power_fixed_window(modulus<fast>(m.data(), n, memory), x.data(), e.data(), bits, 3, table.data());
  return test::from_limbs(x);
}

volatile uint64_t path_hash, path_length;

// Runs `work` one instruction at a time, and returns a hash of their addresses.
template <class Work>
uint64_t path_of(Work work) {
  struct sigaction on_step = {}, before;
  on_step.sa_flags = SA_SIGINFO;
  on_step.sa_sigaction = [](int, siginfo_t*, void* context) {
    const greg_t address = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
    path_hash = path_hash * 0x100000001b3 + static_cast<uint64_t>(address);
    path_length = path_length + 1;
  };
  path_hash = 0;
  path_length = 0;
  sigaction(SIGTRAP, &on_step, &before);
  // Flips the trap flag, clear of the red zone.
  const auto flip = [] {
    __asm__ volatile("lea -128(%%rsp), %%rsp; pushf; xorq $0x100, (%%rsp); popf; lea 128(%%rsp), %%rsp" ::
                         : "cc", "memory");
  };
  flip();
  work();
  flip();
  sigaction(SIGTRAP, &before, nullptr);
  return path_hash;
}

}  // namespace

TEST_CASE("IFMA powers match the ADX path at every size, and ignore the exponent's other bits",
          "[may_skip]") {
  if (!x86_cpu::has_ifma()) return tinylimb::test::skip("this CPU has no AVX-512 IFMA");
  test::seeded_random random;
  for (size_t count = 1; count <= 2; ++count) {
    for (size_t n = 12; n <= 64 / count; ++n) {
      for (size_t round = 0; round < 9; ++round) {
        const size_t bits = round == 0 ? 64 * n : 1 + random.next() % 130;
        std::vector<job> jobs(count);
        for (job& work : jobs) work = awkward_job(random, n);
        const port_call call(jobs, n, round % 8);
        call.power.run(bits);
        for (size_t i = 0; i < count; ++i) {
          CAPTURE(count, n, round, i);
          REQUIRE(test::from_limbs(call.power.x(i), n) == by_schedule(jobs[i], n, bits));
        }
      }
    }
  }
}

// Random operands need the second round of carries once in 2^40 digits.
TEST_CASE("IFMA products carry through runs of full digits", "[may_skip]") {
  if (!x86_cpu::has_ifma()) return tinylimb::test::skip("this CPU has no AVX-512 IFMA");
  constexpr size_t vectors = 10, lanes = 8 * vectors;
  const size_t ways = GENERATE(1U, 2U), digits = lanes / ways;
  const mpz_class r = test::power_of_two(52 * digits), base = test::power_of_two(52);
  test::seeded_random random;
  for (int round = 0; round < 500; ++round) {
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
    x86_ifma::mul<vectors>(a, a, b, {ways, digits, m, inverse});
    for (size_t lane = 0; lane < lanes; expected[lane++ % ways] /= base) {
      if (a[lane] != expected[lane % ways] % base) FAIL("round " << round << ", lane " << lane);
    }
  }
}

TEST_CASE("an IFMA power reports progress, and stops when cancelled", "[may_skip]") {
  if (!x86_cpu::has_ifma()) return tinylimb::test::skip("this CPU has no AVX-512 IFMA");
  test::seeded_random random;
  int calls = 0;
  const progress third_cancels([](void* count) { return ++*static_cast<int*>(count) < 3; }, &calls);
  const port_call call({awkward_job(random, 16)}, 16, 0, third_cancels);
  call.power.run(1024);
  CHECK(calls == 3);
  CHECK(call.memory.watch.cancelled());
}

TEST_CASE("an IFMA power runs the same instructions whatever the secrets", "[may_skip]") {
  if (!x86_cpu::has_ifma()) return tinylimb::test::skip("this CPU has no AVX-512 IFMA");
  constexpr size_t n = 12;
  const mpz_class ones = test::power_of_two(64 * n) - 1;
  test::seeded_random random;
  const auto path_with = [](const job& work, size_t bits) {
    const port_call call({work, work}, n, 0);
    return path_of([&] { call.power.run(bits); });
  };
  const job ordinary = {test::random_number(random, 700), test::random_number(random, 64 * n) | 1, 0x5a};
  port_call({ordinary, ordinary}, n, 0).power.run(8);  // binds the C library's functions
  const uint64_t path = path_with(ordinary, 8);
  REQUIRE(path_length > 10000);
  CHECK(path_with({0, 3, 0}, 8) == path);
  CHECK(path_with({ones - 1, ones, ones}, 8) == path);
  CHECK(path_with(ordinary, 9) != path);
}
