// What integer<Bits> needs beyond mp/ and mod/.
#pragma once

#include "../mod/inverse.hpp"
#include "../mp/divide.hpp"
#include "../mp/encoding.hpp"
#include "../mp/lehmer.hpp"
#include "../mp/quarters.hpp"
#include "../mp/text.hpp"
#include "compile_time.hpp"

namespace tinylimb {
namespace detail {

// Clang for AVR miscompiles a call that passes a long value on the stack. A copy constructor of its own
// makes a type travel by address instead.
struct long_value {
#if defined(__AVR__) && defined(__clang__)
  long_value() = default;
  constexpr long_value(const long_value&) {}
  long_value& operator=(const long_value&) = default;
#endif
};

template <class Preset>
constexpr size_t limbs_in(size_t bits) {
  return limbs_for_bits<typename Preset::port>(bits);
}

// An argument that converts to Type, and takes no part in deduction.
template <class Type>
using like = const typename enable_if<true, Type>::type&;

// An arena on the stack, for operators, which have no workspace.
template <class Port, size_t Limbs>
class stack_arena {
  typename Port::limb storage_[Limbs];

 public:
  stack_arena() : memory(storage_, Limbs) {}
  arena<Port> memory;
};

// Limbs on the stack that are wiped when they die. With none it costs nothing.
template <class Port, size_t Limbs>
struct stack_limbs {
  TINYLIMB_INLINE ~stack_limbs() {
    if (Limbs == 0) return;
    Port::zero(at, Limbs);
    keep_stores(at);
  }
  typename Port::limb at[larger(Limbs, 1)];
};

// The preset for an operator. On a chip, Karatsuba's scratch for a long value would be too much for the
// stack.
template <class Port, bool LowHalf>
struct lean_on : fast_on<Port> {
  using multiplication = quarters<typename fast_on<Port>::multiplication, LowHalf>;
  using reduction = separated;
};
template <class Preset, size_t Bits, bool LowHalf = false>
using stack_preset = typename conditional<sizeof(size_t) == 2 && is_same<Preset, fast>::value && (Bits > 768),
                                          lean_on<typename Preset::port, LowHalf>, Preset>::type;

// A square takes less scratch than a product where the method splits it later, and what is taken is wiped.
template <class Method, class Port>
constexpr auto square_scratch_limbs(size_t n, int)
    -> decltype(Method::template square_scratch_limbs<Port>(n)) {
  return Method::template square_scratch_limbs<Port>(n);
}
template <class Method, class Port>
constexpr size_t square_scratch_limbs(size_t n, long) {
  return Method::template scratch_limbs<Port>(n);
}

// The lengths are constants, so that a small product inlines down to the port's block.
template <class Preset, size_t Left, size_t Right>
struct product {
  using port = typename Preset::port;
  using limb = typename port::limb;

  // r[0..Left + Right) = a·b, by rows of the longer.
  static void mul(limb* r, const limb* a, const limb* b) {
    constexpr size_t row = larger(Left, Right);
    port::zero(r, row);
    for (size_t i = 0; i < smaller(Left, Right); ++i) {
      r[row + i] = port::mul_add_row(r + i, Left > Right ? a : b, row, Left > Right ? b[i] : a[i]);
    }
  }
};

template <class Preset, size_t Limbs>
struct product<Preset, Limbs, Limbs> {
  using port = typename Preset::port;
  using limb = typename port::limb;
  using method = typename Preset::multiplication;

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b) {
    stack_limbs<port, method::template scratch_limbs<port>(Limbs)> room;
    progress unwatched;
    method::template mul<port>(r, a, b, Limbs, room.at, unwatched);
  }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a) {
    stack_limbs<port, square_scratch_limbs<method, port>(Limbs, 0)> room;
    progress unwatched;
    method::template sqr<port>(r, a, Limbs, room.at, unwatched);
  }
};

// The operators on integers of a constant length. A result may be an input.
template <class Preset, size_t Limbs>
struct fixed {
  using port = either_time<typename Preset::port>;
  using limb = typename port::limb;

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb add(limb* r, const limb* a, const limb* b) {
    TINYLIMB_AT_COMPILE_TIME(return port::add(r, a, b, Limbs));
    return kernel::present ? kernel::add(r, a, b) : port::add(r, a, b, Limbs);
  }

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR limb sub(limb* r, const limb* a, const limb* b) {
    TINYLIMB_AT_COMPILE_TIME(return port::sub(r, a, b, Limbs));
    return kernel::present ? kernel::sub(r, a, b) : port::sub(r, a, b, Limbs);
  }

  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void mul_low(limb* r, const limb* a, const limb* b) {
    TINYLIMB_AT_COMPILE_TIME(return product_by_compiler<Limbs>(r, a, Limbs, b, Limbs));
    kernel::present ? kernel::mul_low(r, a, b) : low_of_whole_product(r, a, b);
  }

  // By a divisor that is not 0. The remainder is as long as it, and the quotient as a; either may be null.
  template <size_t DivisorLimbs>
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void divide(limb* quotient, limb* remainder, const limb* a,
                                                        const limb* d) {
    TINYLIMB_AT_COMPILE_TIME(return divide_vartime<DivisorLimbs>(quotient, remainder, a, d));
    divide_by<DivisorLimbs>(quotient, remainder, a, d, flag<DivisorLimbs == 1 && port::has_barrel_shifter>());
  }

  template <size_t DivisorLimbs>
  static TINYLIMB_CONSTEXPR void divide_vartime(limb* quotient, limb* remainder, const limb* a,
                                                const limb* d) {
    constexpr bool unrolls = port::limb_bits == 64 && DivisorLimbs <= 4 && DivisorLimbs <= Limbs;
    limb u[Limbs + 1], scratch[divide_vartime_limbs(DivisorLimbs)];
    if (unrolls && d[DivisorLimbs - 1] != 0) {
      divide_trimmed_vartime<port>(u, a, Limbs, d, DivisorLimbs, scratch);
      return split<DivisorLimbs>(quotient, remainder, u, Limbs, DivisorLimbs);
    }
    const size_t nd = limb_length_vartime(d, DivisorLimbs), na = limb_length_vartime(a, Limbs);
    if (na >= nd) {
      divide_any_vartime<port>(u, a, na, d, nd, scratch);
      return split<DivisorLimbs>(quotient, remainder, u, na, nd);
    }
    port::copy(u, a, na);
    u[na] = 0;
    split<DivisorLimbs>(quotient, remainder, u, na, na);
  }

  // r = 1/x mod m, for any m > 0. False if there is none.
  static bool invert_vartime(limb* r, const limb* x, const limb* m) {
    using euclid = lehmer<typename Preset::port>;
    limb scratch[euclid::slots::limbs(Limbs)], divisor[Limbs], u[Limbs], v[Limbs];
    euclid::gcd_vartime(divisor, u, v, x, m, Limbs, {scratch_at(scratch), Limbs});
    limb_length_vartime(v, Limbs) != 0 ? port::copy(r, u, Limbs)
                                       : port::zero(r, Limbs);  // else u is m, which is 1
    return limb_length_vartime(divisor, Limbs) == 1 && divisor[0] == 1;
  }

 private:
  using kernel = typename port::template short_kernel<Limbs>;

  static void low_of_whole_product(limb* r, const limb* a, const limb* b) {
    stack_limbs<port, 2 * Limbs> whole;
    product<stack_preset<Preset, Limbs * port::limb_bits, true>, Limbs, Limbs>::mul(whole.at, a, b);
    port::copy(r, whole.at, Limbs);
  }

  template <size_t DivisorLimbs>
  static void divide_by(limb* quotient, limb* remainder, const limb* a, const limb* d, flag<false>) {
    stack_arena<typename Preset::port, divide_limbs(Limbs, DivisorLimbs)> stack;
    detail::divide<typename Preset::port>(quotient, remainder, a, Limbs, d, DivisorLimbs, stack.memory);
  }

  template <size_t DivisorLimbs>
  static TINYLIMB_INLINE void divide_by(limb* quotient, limb* remainder, const limb* a, const limb* d,
                                        flag<true>) {
    limb unwanted[Limbs];
    const limb rest = divide_by_limb<port>(quotient != nullptr ? quotient : unwanted, a, Limbs, *d);
    if (remainder != nullptr) *remainder = rest;
  }

  // From what divide_trimmed_vartime leaves.
  template <size_t DivisorLimbs>
  static TINYLIMB_INLINE TINYLIMB_CONSTEXPR void split(limb* quotient, limb* remainder, const limb* u,
                                                       size_t na, size_t nd) {
    if (remainder != nullptr) {
      TINYLIMB_UNROLL
      for (size_t i = 0; i < DivisorLimbs; ++i) remainder[i] = i < nd ? u[i] : limb(0);
    }
    if (quotient == nullptr) return;
    TINYLIMB_UNROLL
    for (size_t i = 0; i < Limbs; ++i) quotient[i] = nd + i <= na ? u[nd + i] : limb(0);
  }
};

// Set if a < 2^bits.
template <class Port, class Limb>
TINYLIMB_CONSTEXPR mask_for<Limb> fits_mask(const Limb* a, size_t n, size_t bits) {
  const size_t top = bits / Port::limb_bits;
  if (top >= n) return Port::mask::always;
  return Port::mask_if_zero(Limb(a[top] >> bits % Port::limb_bits)) &
         zero_mask<Port>(a + top + 1, n - top - 1);
}

// b = gcd(a, b), for any a and b. Destroys a. Takes gcd_limbs(n).
template <class Port, class Limb>
void gcd_any(Limb* a, Limb* b, size_t n, arena<Port>& memory) {
  const size_t bits = n * Port::limb_bits;
  const size_t common_twos = common_trailing_zeros<Port>(a, b, n);
  shift_right_secret<Port>(a, n, common_twos, bits);
  shift_right_secret<Port>(b, n, common_twos, bits);
  Port::swap_masked(a, b, n, Port::mask_of(Limb(a[0] & 1U)));
  gcd_odd<Port>(a, b, n, memory);
  shift_left_secret<Port>(b, n, common_twos, bits);
}

inline size_t text_length(const char* text) {
  size_t length = 0;
  for (; text[length] != '\0'; ++length) keep_stores(text);  // or the loop becomes a call to strlen
  return length;
}

}  // namespace detail
}  // namespace tinylimb
