// The branches of the real IFMA code, which Valgrind cannot run.
#include <ucontext.h>

#include <csignal>

#include "jobs.hpp"

namespace {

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

TEST_CASE("an IFMA power runs the same instructions whatever the secrets", "[may_skip]") {
  NEEDS_IFMA;
  constexpr size_t n = 12;
  const mpz_class ones = test::power_of_two(64 * n) - 1;
  test::seeded_random random;
  const auto path_with = [](const job& work, size_t bits) {
    const port_call<> call({work, work}, n, 0);
    return path_of([&] { call.power.run<1>(bits); });
  };
  const job ordinary = {test::random_number(random, 700), test::random_number(random, 64 * n) | 1, 0x5a};
  port_call<>({ordinary, ordinary}, n, 0).power.run<1>(8);  // binds the C library's functions
  const uint64_t path = path_with(ordinary, 8);
  REQUIRE(path_length > 10000);
  CHECK(path_with({0, 3, 0}, 8) == path);
  CHECK(path_with({ones - 1, ones, ones}, 8) == path);
  CHECK(path_with(ordinary, 9) != path);
}
