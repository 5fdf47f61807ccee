// A port's montgomery_kernel as a reduction policy, for long powers modulo a prime of Limbs limbs. The
// contract is reduction.hpp's, except that products are made in place, and only `leave` brings a result below
// m.
#pragma once

#include "modulus.hpp"

namespace tinylimb {
namespace detail {

template <class Port, size_t Limbs>
struct by_montgomery_kernel {
  using kernel = typename Port::template montgomery_kernel<Limbs>;
  using limb = typename Port::limb;

  template <class Preset>
  static constexpr size_t limbs(size_t) {
    return kernel::memory_limbs;
  }

  template <class Modulus>
  static void prepare(Modulus& m) {
    TINYLIMB_ASSERT(m.size == Limbs);
    kernel::prepare(m.memory, m.value);
  }

  template <class Modulus>
  static TINYLIMB_INLINE void mul(const Modulus& m, limb* r, const limb* a, const limb* b) {
    kernel::mul(in_place(r, a), b, m.value, m.memory);
    m.watch.tick();
  }

  template <class Modulus>
  static TINYLIMB_INLINE void sqr(const Modulus& m, limb* r, const limb* a) {
    kernel::sqr(in_place(r, a), m.value, m.memory);
    m.watch.tick();
  }

  template <class Modulus>
  static TINYLIMB_NOINLINE void leave(const Modulus& m, limb* r, const limb* a) {
    Port::copy(m.memory, a, Limbs);
    Port::zero(m.memory + Limbs, Limbs);
    kernel::reduce(r, m.value, m.memory);
    m.watch.tick();
    Port::subtract_once(r, r, 0, m.value, Limbs);
  }

 private:
  static TINYLIMB_INLINE limb* in_place(limb* r, __attribute__((unused)) const limb* a) {
    TINYLIMB_ASSERT(r == a);
    return r;
  }
};

// Limbs if the port has a kernel of that length and the preset leaves its methods to the port; else 0.
template <class Preset, size_t Limbs, class Port = typename Preset::port>
constexpr size_t montgomery_kernel_limbs() {
  return Port::template montgomery_kernel<Limbs>::present &&
                 is_same<typename Preset::multiplication, typename fast_on<Port>::multiplication>::value
             ? Limbs
             : 0;
}

// For such a count. With 0 it is the preset's own.
template <class Preset, size_t KernelLimbs>
using kernel_reduction =
    typename conditional<KernelLimbs != 0, by_montgomery_kernel<typename Preset::port, KernelLimbs>,
                         typename Preset::reduction>::type;

}  // namespace detail
}  // namespace tinylimb
