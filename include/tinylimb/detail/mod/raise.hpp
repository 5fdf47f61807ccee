// The one place where a power is planned: by the port if that serves, else by the widest window that fits.
#pragma once

#include "modulus.hpp"
#include "port_power.hpp"
#include "power_methods.hpp"

namespace tinylimb {
namespace detail {

// A group's way to and from a job of the port. A group of another kind overloads these two.
template <class Preset, class Reduction, class Limb, class Power>
void hand_over(const modulus<Preset, Reduction>& ring, const Limb* x, const Limb* one, const Power& power,
               size_t job) {
  Preset::port::copy(power.x(job), x, ring.size);
  Preset::port::copy(power.one(job), one, ring.size);
  Preset::port::copy(power.modulus(job), ring.value, ring.size);
}

template <class Preset, class Reduction, class Limb, class Power>
void take_back(const modulus<Preset, Reduction>& ring, Limb* x, const Power& power, size_t job) {
  Preset::port::copy(x, power.x(job), ring.size);
}

// Powers of elements of n limbs by exponents of `bits` ≥ 1 bits. It keeps its limbs until the caller's frame
// ends, and leaves `beside` limbs for the caller to take after it.
template <class Preset, class Method = fixed_window<0>>
class power_table {
  using port = typename Preset::port;
  using limb = typename port::limb;

 public:
  // The least. A length that overflows size_t counts as more than any workspace has.
  static constexpr size_t arena_limbs(size_t n) {
    return n <= ~size_t(0) / 2 >> Method::narrowest ? limbs_at(n, Method::narrowest) : ~size_t(0) / 2;
  }
  // The most that the method has use for.
  static constexpr size_t wanted_limbs(size_t n, size_t bits) {
    return limbs_at(n, Method::template widest<port>(bits));
  }

  TINYLIMB_INLINE power_table(size_t n, size_t bits, arena<port>& memory, size_t beside = 0)
      : memory_(memory),
        bits_(bits),
        by_port_(Method::yields_to_port && port_power<Preset>::serves(n, 1, bits, memory, n + beside)),
        window_(window_within(memory.remaining() - beside, n, bits)),
        one(memory.take(by_port_ ? n : limbs_at(n, window_))) {
    TINYLIMB_ASSERT(bits != 0 && beside <= memory.remaining());
  }

  bool is_by_port() const { return by_port_; }

  // x = x^e, in Montgomery form. After a cancellation x is meaningless.
  template <class Group>
  TINYLIMB_INLINE void raise(const Group& group, limb* x, const limb* e) const {
    // Asked again, so that a program whose port has no power holds none of the code below.
    const bool is_offered =
        Method::yields_to_port && port_power<Preset>::arena_limbs(group.element_limbs(), 1) != 0;
    if (!is_offered || !by_port_) return Method::power(group, x, e, bits_, window_, one);
    const port_power<Preset> power(group.element_limbs(), 1, memory_);
    hand_over(group, x, one, power, 0);
    port::copy(power.exponent(), e, limbs_for_bits<port>(bits_));
    power.template run<Group::digits>(bits_);
    take_back(group, x, power, 0);
  }

 private:
  static constexpr size_t limbs_at(size_t n, unsigned window) {
    return Method::template table_limbs<port>(n, window);
  }

  static unsigned window_within(size_t room, size_t n, size_t bits) {
    unsigned window = Method::narrowest;
    while (window < Method::template widest<port>(bits) && limbs_at(n, window + 1) <= room) ++window;
    return window;
  }

  arena<port>& memory_;
  const size_t bits_;
  const bool by_port_;
  const unsigned window_;

 public:
  limb* const one;  // the table's first element: the caller sets it to the identity before each raise
};

// ---- The two powers of a private key's operation, one for each prime. A Half(whole, which, memory) takes
// whole.half_limbs(), and has:
//   group(), x(), exponent()   of whole.element_limbs() and whole.exponent_bits()
//   digits                     of that group
//   start(one)                 sets x, the exponent and the identity
//   status finish(spare)       uses x, now raised, and an element of scratch. Another Half may have started.

template <class Preset, class Half>
TINYLIMB_MUST_CHECK status raise_half(const typename Half::whole& whole, uint8_t which,
                                      arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const Half half(whole, which, memory);
  const power_table<Preset> table(half.group().element_limbs(), whole.exponent_bits(), memory);
  half.start(table.one);
  table.raise(half.group(), half.x(), half.exponent());
  return half.finish(table.one);
}

// Hands both halves to the port, as two jobs from `first` on. One is loaded at a time, which leaves most
// room.
template <class Preset, class Half, class Power>
void start_halves(const typename Half::whole& whole, const Power& powers, size_t first,
                  arena_of<Preset>& memory) {
  for (uint8_t which = 0; which < 2; ++which) {
    const typename arena_of<Preset>::frame frame(memory);
    const Half half(whole, which, memory);
    const size_t job = first + which;
    half.start(powers.one(job));
    hand_over(half.group(), half.x(), powers.one(job), powers, job);
    Preset::port::copy(powers.exponent(job), half.exponent(),
                       limbs_for_bits<typename Preset::port>(whole.exponent_bits()));
  }
}

template <class Preset, class Half, class Power>
TINYLIMB_MUST_CHECK status finish_halves(const typename Half::whole& whole, const Power& powers, size_t first,
                                         arena_of<Preset>& memory) {
  for (uint8_t which = 0; which < 2; ++which) {
    const typename arena_of<Preset>::frame frame(memory);
    const Half half(whole, which, memory);
    take_back(half.group(), half.x(), powers, first + which);
    TINYLIMB_TRY(half.finish(powers.one(first + which)));
  }
  return status::ok;
}

// Side by side if the port can do that.
template <class Preset, class Half>
TINYLIMB_MUST_CHECK status raise_halves(const typename Half::whole& whole, arena_of<Preset>& memory) {
  const size_t n = whole.element_limbs(), bits = whole.exponent_bits();
  if (!port_power<Preset>::serves(n, 2, bits, memory, whole.half_limbs())) {
    for (uint8_t which = 0; which < 2; ++which)
      TINYLIMB_TRY((raise_half<Preset, Half>(whole, which, memory)));
    return status::ok;
  }
  const port_power<Preset> powers(n, 2, memory);
  start_halves<Preset, Half>(whole, powers, 0, memory);
  powers.template run<Half::digits>(bits);
  return finish_halves<Preset, Half>(whole, powers, 0, memory);
}

}  // namespace detail
}  // namespace tinylimb
