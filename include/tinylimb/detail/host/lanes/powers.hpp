// Jobs for one of the port's power kernels, on the heap.
#pragma once

#include "../../mod/port_power.hpp"
#include "../batch.hpp"
#include "../memory.hpp"

namespace tinylimb::detail {

/// A job that the caller does not fill in works mod 1.
template <class Kernel = native_port::batch_kernel>
class heap_jobs : heap_arena, public port_power<fast, Kernel> {
  using power = port_power<fast, Kernel>;

 public:
  static bool serves(size_t n, size_t jobs = Kernel::most_jobs) {
    return power::arena_limbs(n, jobs) != 0 && Kernel::runs_on_this_cpu();
  }

  explicit heap_jobs(size_t n, size_t jobs = Kernel::most_jobs)
      : heap_arena(power::arena_limbs(n, jobs)), power(n, jobs, *this) {
    for (size_t job = 0; job < jobs; ++job) {
      for (auto* part : {this->x(job), this->one(job), this->exponent(job)}) native_port::zero(part, n);
      set_limb<native_port>(this->modulus(job), n, 1);
    }
  }
};

}  // namespace tinylimb::detail
