// Powers that the port works out itself, where it has a faster way than the schedules of power.hpp.
#pragma once

#include "presets.hpp"

namespace tinylimb {
namespace detail {

// Jobs of n limbs, whose parts the caller fills in. It keeps its limbs for as long as it lives.
template <class Preset, class Kernel = typename Preset::port::power_kernel>
class port_power {
 public:
  using port = typename Preset::port;
  using limb = typename port::limb;
  using kernel = Kernel;

  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n, jobs),  //
                   (parts,
                    4 * n * jobs),  // x, one, modulus and exponent of each job, as the kernel takes them
                   (scratch, kernel::scratch_limbs(n, jobs)));
  };

  // 0 if it never serves.
  static constexpr size_t arena_limbs(size_t n, size_t jobs) {
    return is_allowed && kernel::scratch_limbs(n, jobs) != 0 ? slots::limbs(n, jobs) : 0;
  }

  // A short exponent does not repay the conversions. The caller needs `beside` more limbs meanwhile.
  static TINYLIMB_INLINE bool serves(size_t n, size_t jobs, size_t bits, const arena<port>& memory,
                                     size_t beside = 0) {
    return arena_limbs(n, jobs) != 0 && arena_limbs(n, jobs) + beside <= memory.remaining() && bits >= 64 &&
           bits <= n * port::limb_bits && kernel::runs_on_this_cpu();
  }

  port_power(size_t n, size_t jobs, arena<port>& memory)
      : frame_(memory), watch_(memory.watch), n_(n), jobs_(jobs), s(memory, n, jobs) {}

  limb* x(size_t job = 0) const { return s.parts + 4 * n_ * job; }
  limb* one(size_t job = 0) const { return x(job) + n_; }
  limb* modulus(size_t job = 0) const { return x(job) + 2 * n_; }
  limb* exponent(size_t job = 0) const { return x(job) + 3 * n_; }

  // x = x^exponent, in Montgomery form.
  template <size_t Digits>
  void run(size_t bits) const {
    kernel::template run<Digits>(s.parts, jobs_, n_, bits, s.scratch, watch_);
  }

  template <class Own = kernel>
  typename Own::chain start_chain() const {
    return {s.parts, jobs_, n_, s.scratch};
  }

 private:
  // A user who names policies gets those policies.
  static constexpr bool is_allowed =
      is_same<typename Preset::multiplication, typename fast_on<port>::multiplication>::value &&
      is_same<typename Preset::reduction, typename fast_on<port>::reduction>::value;

  const typename arena<port>::frame frame_;
  progress& watch_;
  const size_t n_, jobs_;
  const slots s;
};

}  // namespace detail
}  // namespace tinylimb
