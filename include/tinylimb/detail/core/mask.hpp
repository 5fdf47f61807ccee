// A condition on secrets, as a limb of all zeros or all ones.
#pragma once

#include "config.hpp"

namespace tinylimb {
namespace detail {

// A mask may stand where a limb does, as in `word & mask`; a limb, such as a carry, never stands for a mask.
// Port::mask_of makes one. It is an enum because MSP430 passes and returns a struct through memory.
template <class Limb>
struct masks {
  enum type : Limb { never = 0, always = Limb(~Limb(0)) };

  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR type operator~(type a) { return type(Limb(~Limb(a))); }
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR type operator&(type a, type b) { return type(Limb(a) & Limb(b)); }
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR type operator|(type a, type b) { return type(Limb(a) | Limb(b)); }
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR type operator^(type a, type b) { return type(Limb(a) ^ Limb(b)); }
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR type& operator&=(type& a, type b) { return a = a & b; }
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR type& operator|=(type& a, type b) { return a = a | b; }

  // 1 if the mask is set, else 0.
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR Limb bit_of(type a) { return Limb(Limb(a) & 1U); }

  // Whether the mask is set, made public.
  friend TINYLIMB_INLINE TINYLIMB_CONSTEXPR bool reveal(type a) { return declassify(Limb(a)) != 0; }
};

template <class Limb>
using mask_for = typename masks<Limb>::type;

}  // namespace detail
}  // namespace tinylimb
