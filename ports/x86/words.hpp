// The primitives on one limb or two. GCC sends a 128-bit sum through the stack, and cannot be trusted to
// choose a cmov.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
struct x86_words : portable<uint64_t, Port> {
  using limb = uint64_t;
  using mask = mask_for<limb>;

  static TINYLIMB_INLINE mask mask_if_less(limb a, limb b) {
    __asm__("sub %[b], %[a]\nsbb %[a], %[a]" : [a] "+r"(a) : [b] "re"(b) : "cc");
    return mask(a);
  }

  static TINYLIMB_INLINE limb choose_if_less(limb a, limb b, limb x, limb y) {
    __asm__("cmp %[b], %[a]\ncmovb %[x], %[y]" : [y] "+r"(y) : [a] "r"(a), [b] "re"(b), [x] "r"(x) : "cc");
    return y;
  }

  static TINYLIMB_INLINE limb mul_low(limb a, limb b) { return a * b; }

  static TINYLIMB_INLINE void add_pair(limb& a1, limb& a0, limb b1, limb b0) {
    __asm__("add %3, %1\nadc %2, %0" : "+r"(a1), "+&r"(a0) : "re"(b1), "re"(b0) : "cc");
  }

  static TINYLIMB_INLINE void sub_pair(limb& a1, limb& a0, limb b1, limb b0) {
    __asm__("sub %3, %1\nsbb %2, %0" : "+r"(a1), "+&r"(a0) : "re"(b1), "re"(b0) : "cc");
  }

  static TINYLIMB_INLINE void mul_add_pair(limb& a1, limb& a0, limb x, limb y) {
    limb high;
    __asm__("mulq %[y]" : "+a"(x), "=d"(high) : [y] "r"(y) : "cc");
    if (!(__builtin_constant_p(a1 | a0) && (a1 | a0) == 0)) add_pair(high, x, a1, a0);
    a1 = high, a0 = x;
  }

  static TINYLIMB_INLINE limb shift_pair(limb a1, limb a0, unsigned count) {
    if (__builtin_constant_p(count)) return portable<limb>::shift_pair(a1, a0, count);
    __asm__("shld %%cl, %[a0], %[a1]" : [a1] "+r"(a1) : [a0] "r"(a0), "c"(count) : "cc");
    return a1;
  }

  static constexpr bool runs_divsteps = true;

  // clang-format off
  template <unsigned Steps>
  static TINYLIMB_INLINE void run_divsteps(limb& zeta, limb& f, limb& g) {
    limb term, sign, other;
    __asm__(
        ".rept %c[steps]\n"
        "mov %[f], %[term]\n"
        "neg %[term]\n"
        "xor %k[sign], %k[sign]\n"
        "test %[zeta], %[zeta]\n"
        "cmovns %[f], %[term]\n"
        "sets %b[sign]\n"
        "add %[g], %[term]\n"  // g ± f
        "mov $-2, %[other]\n"
        "sub %[zeta], %[other]\n"
        "lea -1(%[zeta]), %[zeta]\n"
        "test %[g], %[sign]\n"  // whether to swap
        "cmovnz %[g], %[f]\n"
        "cmovnz %[other], %[zeta]\n"
        "test $1, %b[g]\n"
        "cmovnz %[term], %[g]\n"
        "sar $1, %[g]\n"
        ".endr\n"
        : [zeta] "+r"(zeta), [f] "+r"(f), [g] "+r"(g), [term] "=&r"(term), [sign] "=&r"(sign), [other] "=&r"(other)
        : [steps] "n"(Steps)
        : "cc");
  }
  // clang-format on

  static TINYLIMB_INLINE unsigned word_length(limb x) {
    return unsigned((scan(x | 1) ^ scan(1)) + 1 + mask_if_less(x, 1));
  }

  static TINYLIMB_INLINE unsigned leading_zeros(limb x) { return unsigned(scan(x) ^ (scan(1) ^ 63)); }

 private:
  // lzcnt, which older CPUs take for bsr: slow on AMD's. Either way scan(x) ^ scan(1) is the highest bit's
  // place.
  static TINYLIMB_INLINE limb scan(limb x) {
    __asm__("lzcnt %0, %0" : "+r"(x) : : "cc");
    return x;
  }
};

}  // namespace detail
}  // namespace tinylimb
