// What integer<Bits> needs beyond mp/ and mod/.
#pragma once

#include "../mod/inverse.hpp"
#include "../mp/encoding.hpp"
#include "../mp/text.hpp"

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

// Set if a < 2^bits.
template <class Port, class Limb>
mask_for<Limb> fits_mask(const Limb* a, size_t n, size_t bits) {
  const size_t top = bits / Port::limb_bits;
  if (top >= n) return Port::mask::always;
  return Port::mask_if_zero(Limb(a[top] >> bits % Port::limb_bits)) &
         zero_mask<Port>(a + top + 1, n - top - 1);
}

// b = gcd(a, b), for any a and b. Destroys a. Takes gcd_limbs(n).
template <class Port, class Limb>
void gcd_any(Limb* a, Limb* b, size_t n, arena<Port>& memory) {
  const size_t bits = n * Port::limb_bits;
  size_t common_twos = 0;
  Limb seen = 0;
  for (size_t i = 0; i < bits; ++i) {
    seen = Limb(seen | bit_at(a, i) | bit_at(b, i));
    common_twos += Port::barrier(Limb(seen ^ 1U));
  }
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
