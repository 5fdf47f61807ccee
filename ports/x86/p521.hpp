// Arithmetic modulo p = 2^521 − 1, in nine registers, for every x86-64 CPU. As 2^521 ≡ 1, a product is
// reduced by adding its halves.
#pragma once

#include "../contract.hpp"

// clang-format off

// Repeats `body` for each \limb of r8 to r15, with .Lat as its offset in bytes. rax has the top nine bits.
#define TINYLIMB_EACH(body)                                         \
  ".set .Lat, 0\n"                                                  \
  ".irp limb, %%r8, %%r9, %%r10, %%r11, %%r12, %%r13, %%r14, %%r15\n" \
  body                                                              \
  ".set .Lat, .Lat + 8\n"                                           \
  ".endr\n"

#define TINYLIMB_LOAD_A TINYLIMB_EACH("mov .Lat(%[a]), \\limb\n") "mov 64(%[a]), %%rax\n"

// r = the registers, less the carry flag, mod 2^521.
#define TINYLIMB_STORE_LESS_CARRY    \
  TINYLIMB_EACH(                     \
      "sbb $0, \\limb\n"             \
      "mov \\limb, .Lat(%[r])\n")    \
  "sbb $0, %%rax\n"                  \
  "and $511, %%eax\n"                \
  "mov %%rax, 64(%[r])\n"

// r = the registers + (b[0..8), top) mod p, for a sum below 2p. It is p or more if one more reaches 2^521.
#define TINYLIMB_STORE_SUM(top)             \
  "stc\n"                                   \
  TINYLIMB_EACH("adc .Lat(%[b]), \\limb\n") \
  "adc " top ", %%rax\n"                    \
  "cmp $512, %%rax\n"                       \
  TINYLIMB_STORE_LESS_CARRY

#define TINYLIMB_OPERANDS                  \
  : : [r] "r"(r), [a] "r"(a), [b] "r"(b) \
  : "cc", "memory", "rax", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"

namespace tinylimb {
namespace detail {

struct x86_p521 {
  using limb = uint64_t;

  // r = t[0..17) mod p, for t < p².
  static TINYLIMB_INLINE void reduce(limb* r, const limb* t) {
    const limb *const a = t + 8, *const b = t;
    __asm__ volatile(
        TINYLIMB_LOAD_A
        TINYLIMB_EACH(  // a double shift is slower on AMD's
            "mov 8 + .Lat(%[a]), %%rdx\n"
            "shl $55, %%rdx\n"
            "shr $9, \\limb\n"
            "or %%rdx, \\limb\n")
        "shr $9, %%rax\n"
        "mov (%[a]), %%edx\n"
        "and $511, %%edx\n"
        TINYLIMB_STORE_SUM("%%rdx")
        TINYLIMB_OPERANDS);
  }

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) {
    __asm__ volatile(TINYLIMB_LOAD_A TINYLIMB_STORE_SUM("64(%[b])") TINYLIMB_OPERANDS);
  }

  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) {
    __asm__ volatile(
        TINYLIMB_LOAD_A
        "clc\n"
        TINYLIMB_EACH("sbb .Lat(%[b]), \\limb\n")
        "sbb 64(%[b]), %%rax\n"
        TINYLIMB_STORE_LESS_CARRY
        TINYLIMB_OPERANDS);
  }

  // clang-format on

  // A rotation by one bit.
  static TINYLIMB_INLINE void half(volatile limb* r, const volatile limb* a) {
    limb low = a[0];
    const limb top = (low & 1) << 8;
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) {
      const limb high = a[i + 1];
      r[i] = low >> 1 | high << 63;
      low = high;
    }
    r[8] = low >> 1 | top;
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_EACH
#undef TINYLIMB_LOAD_A
#undef TINYLIMB_STORE_LESS_CARRY
#undef TINYLIMB_STORE_SUM
#undef TINYLIMB_OPERANDS
