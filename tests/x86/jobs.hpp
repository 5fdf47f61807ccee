// Jobs for the IFMA powers, from GMP's numbers.
#pragma once

#include "support/catch.hpp"
#include "support/gmp.hpp"
#include "tinylimb/detail/mod/port_power.hpp"

using namespace tinylimb::detail;
using tinylimb::fast;

using limb_vector = std::vector<uint64_t>;

#define NEEDS_IFMA \
  if (!x86_cpu::has_ifma()) return tinylimb::test::skip("this CPU has no AVX-512 IFMA")

struct job {
  mpz_class x, m, e;
};

// x is below m, or m² for two digits, and m has up to k limbs.
inline job awkward_job(test::seeded_random& random, size_t k, size_t digits = 1) {
  const size_t modulus_bits = random.next() % 4 == 0 ? 2 + random.next() % (64 * k - 1) : 64 * k;
  const mpz_class m = test::awkward_number(random, modulus_bits) | 3, whole = digits == 2 ? m * m : m;
  const mpz_class x = test::awkward_number(random, 64 * k * digits) % whole;
  return {random.next() % 4 == 0 ? mpz_class(whole - 1 - x) : x, m, test::awkward_number(random, 64 * k)};
}

inline void put(uint64_t* out, const mpz_class& value, size_t n) {
  x86::copy(out, test::to_limbs<uint64_t>(value, n).data(), n);
}

// Jobs laid out for a kernel, in exactly the memory that it asks for, at any alignment.
template <class Kernel = x86::power_kernel, size_t Digits = 1>
struct port_call {
  using power_type = port_power<fast, Kernel>;

  port_call(std::vector<job> given, size_t limbs, size_t skew, progress watch = {})
      : jobs(std::move(given)),
        k(limbs),
        storage(skew + power_type::arena_limbs(Digits * k, jobs.size())),
        memory(&storage[skew], storage.size() - skew, watch),
        power(Digits * k, jobs.size(), memory) {
    for (size_t i = 0; i < jobs.size(); ++i) {
      enter(power.x(i), jobs[i].x, i);
      enter(power.one(i), 1, i);
      put(power.modulus(i), jobs[i].m, k);
      put(power.exponent(i), jobs[i].e, k);
    }
  }

  mpz_class whole(size_t i) const { return Digits == 2 ? mpz_class(jobs[i].m * jobs[i].m) : jobs[i].m; }

  void enter(uint64_t* out, const mpz_class& value, size_t i) const {
    const mpz_class residue = (value << 64 * k) % whole(i);
    put(out, residue % jobs[i].m, k);
    if (Digits == 2) put(out + k, residue / jobs[i].m, k);
  }

  bool holds(size_t i, const mpz_class& value) const {
    limb_vector expected(Digits * k);
    enter(expected.data(), value, i);
    return std::equal(expected.begin(), expected.end(), power.x(i));
  }

  const std::vector<job> jobs;
  const size_t k;
  limb_vector storage;
  arena<native_port> memory;
  const power_type power;
};
