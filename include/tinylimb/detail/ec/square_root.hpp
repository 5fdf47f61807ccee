// Square roots in a prime field, for compressed points. Not constant time.
#pragma once

#include "field.hpp"

namespace tinylimb {
namespace detail {

template <class Limb>
struct root_slots {
  TINYLIMB_SLOTS(root_slots, Limb, (n), (guess, n),  // 2, 3, 4… until one is not a square
                 (y, n),                             // of order 2^r
                 (b, n));                            // x²/a, whose order is a smaller power of two
};

// The least i with b^(2^i) = 1, or `limit` if that is smaller.
template <class Field, class Limb>
size_t squarings_to_one(const Field& field, const Limb* b, size_t limit) {
  Limb *const power = field.temporary(0), *const difference = field.temporary(1);
  field.copy(power, b);
  size_t i = 0;
  for (; i < limit; ++i, field.square_repeatedly(power, 1)) {
    field.set_one(difference);
    field.sub(difference, difference, power);
    if (field.zero_mask(difference) != 0) break;
  }
  return i;
}

// Tonelli and Shanks, as Algorithm 1.5.1 of Cohen's A Course in Computational Algebraic Number Theory, where
// p − 1 = 2^r·q at first. x starts as a. Each round keeps x² = a·b and lowers b's order 2^m, until b = 1.
template <class Field>
void tonelli_shanks(const Field& field, typename Field::limb* x, arena<typename Field::port>& room) {
  const typename arena<typename Field::port>::frame frame(room);
  const root_slots<typename Field::limb> at(room, field.element_limbs());
  size_t r = 1;
  while (bit_at(field.value, r) == 0) ++r;

  field.set_one(at.guess);
  do {
    field.set_one(at.y);
    field.add(at.guess, at.guess, at.y);
    field.copy(at.y, at.guess);
    field.exponent_from_prime();
    field.power(at.y, r);  // y = guess^q
  } while (squarings_to_one(field, at.y, r) < r && !field.watch.cancelled());

  field.copy(at.b, x);
  field.exponent_from_prime();
  r + 1 < field.bits() ? field.power(at.b, r + 1) : field.set_one(at.b);  // a^((q − 1)/2)
  field.mul(x, x, at.b);                                                  // x = a^((q + 1)/2)
  field.mul(at.b, at.b, x);                                               // b = a^q
  for (size_t m; (m = squarings_to_one(field, at.b, r)) != 0 && m < r && !field.watch.cancelled(); r = m) {
    field.square_repeatedly(at.y, r - m - 1);  // t
    field.mul(x, x, at.y);                     // x = x·t
    field.sqr(at.y, at.y);                     // y = t²
    field.mul(at.b, at.b, at.y);               // b = b·y
  }
}

// x = a square root of x if it has one, else some other element.
template <class Field, class Limb>
void square_root_vartime(const Field& field, Limb* x, arena<typename Field::port>& room) {
  if (!Field::is_port_curve && bit_at(field.value, 1) == 0) return tonelli_shanks(field, x, room);
  Field::port::add_limb(field.exponent_from_prime(), field.element_limbs(),
                        1);  // no prime fills its limbs with ones
  field.power(x, 2);         // x^((p + 1)/4)
}

}  // namespace detail
}  // namespace tinylimb
