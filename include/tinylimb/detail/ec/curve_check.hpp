// The checks of a user's curve that take arithmetic: SEC 1, version 2, 3.1.1.2.1. They run in a program's
// first call on that curve. All the numbers are public.
#pragma once

#include "sec1.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
struct prime_check_slots {
  TINYLIMB_SLOTS(prime_check_slots, limb_of<Preset>, (m), (candidate, m),  // p or n
                 (one, m),                                                 // in Montgomery form
                 (base, m), (x, m), (y, m));
};

template <class Preset>
constexpr size_t curve_check_limbs(size_t n, size_t m) {
  return larger(prime_check_slots<Preset>::limbs(m) + modulus<Preset>::arena_limbs(m),
                decoding_slots<Preset>::limbs(n) + subgroup_slots<Preset>::limbs(n, m));
}

// Miller-Rabin (HAC 4.24) on the ring's modulus, which has `bits`, to the bases 2, 3 and 5.
template <class Ring, class Preset>
bool is_probable_prime_vartime(const Ring& ring, size_t bits, const prime_check_slots<Preset>& at) {
  using port = typename Ring::port;
  const size_t m = ring.size;
  port::zero(at.one, m);
  set_bit(at.one, bits - 1);
  for (size_t exponent = bits - 1; exponent < m * port::limb_bits; ++exponent) ring.twice(at.one);
  size_t twos = 1;  // the factors of two in the modulus less one
  while (bit_at(ring.value, twos) == 0) ++twos;

  port::copy(at.base, at.one, m);
  bool passed = true;
  for (uint8_t base = 2; base <= 5 && passed; ++base) {
    ring.add(at.base, at.base, at.one);
    if (base == 4) continue;  // it shows nothing that 2 did not
    port::copy(at.x, at.one, m);
    passed = false;
    for (size_t i = bits - 1; i != 0 && !passed && !ring.watch.cancelled(); --i) {
      ring.watch.tick();
      ring.square(at.x);
      if (bit_at(ring.value, i) != 0) ring.multiply(at.x, at.base);  // x = base^(modulus >> i)
      ring.add(at.y, at.x, at.one);
      passed = (i == twos && equal_mask<port>(at.x, at.one, m) != 0) ||
               (i <= twos && zero_mask<port>(at.y, m) != 0);
    }
  }
  return passed;
}

// Whether p^k ≠ 1 mod n for each k < 100, where p is in at.base. Else a pairing moves logarithms to a small
// field. This also refuses a singular curve, which has p − 1, p or p + 1 points.
template <class Ring, class Preset>
bool resists_pairings_vartime(const Ring& ring, const prime_check_slots<Preset>& at) {
  using port = typename Ring::port;
  port::copy(at.x, at.one, ring.size);
  port::copy(at.y, at.one, ring.size);
  set_limb<port>(at.one, ring.size, 1);
  for (uint8_t k = 1; k < 100; ++k) {
    ring.watch.tick();
    ring.multiply(at.x, at.base);  // p^k, and 1, each over the same power of R
    ring.multiply(at.y, at.one);
    if (equal_mask<port>(at.x, at.y, ring.size) != 0) return false;
  }
  return true;
}

template <class Group>
bool has_sound_prime(const Group& group, curve_header::number which) {
  using preset = typename Group::preset;
  const bool is_order = which == curve_header::n;
  const size_t m = is_order ? group.scalar_size() : size_t(group.size());
  const typename Group::frame frame(group.memory);
  const prime_check_slots<preset> at(group, m);
  Group::port::copy(at.candidate, is_order ? group.order() : group.field.value, m);
  const modulus<preset> ring(at.candidate, m, group.memory);
  if (!is_probable_prime_vartime(ring, is_order ? group.curve.order_bits() : group.curve.field_bits(), at))
    return false;
  if (!is_order) return true;
  Group::port::zero(at.base, m);
  group.field.copy(at.base, group.field.value);
  return resists_pairings_vartime(ring, at);
}

// With n prime and n·G the identity, n divides the number of points, and prime_curve has found the quotient.
template <class Group>
TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status check_parameters(const Group& group) {
  if (!has_sound_prime(group, curve_header::p) || !has_sound_prime(group, curve_header::n))
    return group.verdict(false, status::invalid_curve);
  const typename Group::frame frame(group.memory);
  const decoding_slots<typename Group::preset> at(group, group.size());
  group.load_generator(at.point);
  return group.verdict(group.contains(at.point) && has_order_n(group, at.point), status::invalid_curve);
}

template <class Curve>
struct is_own_curve : flag<(Curve::id >= first_own_curve_id)> {};

// A named curve needs none.
template <class Curve, bool = is_own_curve<Curve>::value>
struct curve_guard {
  template <class Group>
  static TINYLIMB_INLINE void admit(const Group&) {}
  static TINYLIMB_INLINE status explain(status outcome) { return outcome; }
};

// Cancels each call on an unsound curve as it starts, so that it releases nothing.
template <class Curve>
class curve_guard<Curve, true> {
 public:
  template <class Group>
  static void admit(const Group& group) {
    if (known() == finding::none) {
      const status outcome = check_parameters(group);
      if (outcome != status::cancelled) note(outcome == status::ok ? finding::sound : finding::unsound);
    }
    if (known() != finding::sound) group.memory.watch.cancel();
  }

  static status explain(status outcome) {
    return known() == finding::unsound ? status::invalid_curve : outcome;
  }

 private:
  enum finding : uint8_t { none, sound, unsound };

  // Threads that check at the same time store the same byte.
#if __GCC_ATOMIC_CHAR_LOCK_FREE == 2
  static uint8_t known() { return __atomic_load_n(&finding_, __ATOMIC_RELAXED); }
  static void note(uint8_t found) { __atomic_store_n(&finding_, found, __ATOMIC_RELAXED); }
#else
  static uint8_t known() { return finding_; }
  static void note(uint8_t found) { finding_ = found; }
#endif
  static volatile uint8_t finding_;
};

template <class Curve>
volatile uint8_t curve_guard<Curve, true>::finding_ = 0;

}  // namespace detail
}  // namespace tinylimb
