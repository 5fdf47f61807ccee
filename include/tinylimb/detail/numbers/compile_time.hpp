// Integer arithmetic as the compiler runs it, from C++20: the same kernels, on the portable port.
#pragma once

#include "../core/port.hpp"

namespace tinylimb {
namespace detail {

#ifdef TINYLIMB_HAS_CONSTEXPR

// Port at run time. Its assembly cannot be evaluated, so at compile time it is the portable one.
template <class Port>
struct either_time : Port {
#define TINYLIMB_EITHER(name)                                                \
  template <class... Arguments>                                              \
  static constexpr TINYLIMB_INLINE auto name(Arguments&&... arguments) {     \
    using plain = portable<typename Port::limb>;                             \
    if (__builtin_is_constant_evaluated()) return plain::name(arguments...); \
    return Port::name(arguments...);                                         \
  }
  TINYLIMB_EITHER(barrier)
  TINYLIMB_EITHER(mask_of)
  TINYLIMB_EITHER(mask_if_zero)
  TINYLIMB_EITHER(mask_if_less)
  TINYLIMB_EITHER(choose_if_less)
  TINYLIMB_EITHER(mul_low)
  TINYLIMB_EITHER(add_pair)
  TINYLIMB_EITHER(sub_pair)
  TINYLIMB_EITHER(mul_add_pair)
  TINYLIMB_EITHER(shift_pair)
  TINYLIMB_EITHER(word_length)
  TINYLIMB_EITHER(leading_zeros)
  TINYLIMB_EITHER(mul_word)
  TINYLIMB_EITHER(high)
  TINYLIMB_EITHER(copy)
  TINYLIMB_EITHER(zero)
  TINYLIMB_EITHER(move_masked)
  TINYLIMB_EITHER(add)
  TINYLIMB_EITHER(sub)
  TINYLIMB_EITHER(add_limb)
  TINYLIMB_EITHER(sub_limb)
  TINYLIMB_EITHER(negate_masked)
  TINYLIMB_EITHER(mul_add_row)
  TINYLIMB_EITHER(signed_row)
#undef TINYLIMB_EITHER
};

// r = a·b, cut to its length. r may be an input.
template <size_t Limbs, class Limb>
constexpr void product_by_compiler(Limb* r, const Limb* a, size_t na, const Limb* b, size_t nb) {
  Limb total[Limbs + 1] = {};
  for (size_t i = 0; i < smaller(nb, Limbs); ++i) {
    const size_t row = smaller(na, Limbs - i);
    total[i + row] = portable<Limb>::mul_add_row(total + i, a, row, b[i]);
  }
  portable<Limb>::copy(r, total, Limbs);
}

#else

template <class Port>
using either_time = Port;

#endif

}  // namespace detail
}  // namespace tinylimb
