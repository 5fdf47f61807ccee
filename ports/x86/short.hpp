// The short_kernel: sums and wrapping products that stay in registers, on every x86-64 CPU.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

template <size_t Limbs>
struct x86_short {
  using limb = uint64_t;
  static constexpr bool present = Limbs <= 4;

  // One statement holds the whole chain, since the carry flag does not outlive it.
  // clang-format off
#define TINYLIMB_CHAIN(name, first, next)                                                               \
  static TINYLIMB_INLINE uint8_t name(limb* r, const limb* a, const limb* b) {                          \
    limb t[larger(Limbs, 4)] = {};                                                                      \
    bool carry;                                                                                         \
    TINYLIMB_UNROLL                                                                                     \
    for (size_t i = 0; i < Limbs; ++i) t[i] = a[i];                                                     \
    __asm__(first " (%[b]), %0\n"                                                                       \
            ".set .Lat, 8\n"                                                                            \
            ".irp word, %1, %2, %3\n"                                                                   \
            ".if .Lat < 8 * %c[limbs]\n" next " .Lat(%[b]), \\word\n"                                   \
            ".endif\n"                                                                                  \
            ".set .Lat, .Lat + 8\n"                                                                     \
            ".endr\n"                                                                                   \
            : "+&r"(t[0]), "+&r"(t[1]), "+&r"(t[2]), "+&r"(t[3]), "=@ccc"(carry)                        \
            : [b] "r"(b), "m"(*reinterpret_cast<const limb(*)[Limbs]>(b)), [limbs] "n"(Limbs));         \
    store(r, t);                                                                                        \
    return carry;                                                                                       \
  }
  // clang-format on
  TINYLIMB_CHAIN(add, "add", "adc")
  TINYLIMB_CHAIN(sub, "sub", "sbb")
#undef TINYLIMB_CHAIN

  // Column by column. What the last two carry out is not needed.
  static TINYLIMB_INLINE void mul_low(limb* r, const limb* a, const limb* b) {
    limb product[Limbs];
    limb t0 = 0, t1 = 0;
    TINYLIMB_UNROLL
    for (size_t column = 0; column < Limbs; ++column) {
      limb t2 = 0;
      TINYLIMB_UNROLL
      for (size_t i = 0; i <= column; ++i) {
        limb low = a[i], high;
        if (column + 1 == Limbs) {
          t0 += low * b[column - i];
          continue;
        }
        __asm__("mulq %[b]" : "+a"(low), "=d"(high) : [b] "rm"(b[column - i]) : "cc");
        if (column == 0) {
          t0 = low, t1 = high;
        } else if (column + 2 == Limbs) {
          __asm__("add %2, %0\nadc %3, %1" : "+&r"(t0), "+r"(t1) : "r"(low), "r"(high) : "cc");
        } else {
          __asm__("add %3, %0\nadc %4, %1\nadc $0, %2"
                  : "+&r"(t0), "+r"(t1), "+r"(t2)
                  : "r"(low), "r"(high)
                  : "cc");
        }
      }
      product[column] = t0, t0 = t1, t1 = t2;
    }
    store(r, product);
  }

 private:
  // Limb by limb: gathering them into a vector, as compilers like to, delays the next operation.
  static TINYLIMB_INLINE void store(limb* r, const limb* words) {
    TINYLIMB_UNROLL
    for (size_t i = 0; i < Limbs; ++i) r[i] = portable<limb>::barrier(words[i]);
  }
};

}  // namespace detail
}  // namespace tinylimb
