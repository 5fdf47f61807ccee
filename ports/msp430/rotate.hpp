// Rotating a 32-bit word, by steps on its two halves. They clobber r2, the flags, by name: clang ignores
// "cc".
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

// 3 cycles.
TINYLIMB_INLINE void left_1(uint16_t& low, uint16_t& high) {
  __asm__("add %0, %0\n addc %1, %1\n addc #0, %0" : "+r"(low), "+r"(high) : : "r2");
}

// 3 cycles. `bit` sets the carry if its result is not zero.
TINYLIMB_INLINE void right_1(uint16_t& low, uint16_t& high) {
  __asm__("bit #1, %0\n rrc %1\n rrc %0" : "+r"(low), "+r"(high) : : "r2");
}

// 6 cycles: exchanges the halves' low bytes, then the two bytes of each half.
TINYLIMB_INLINE void right_8(uint16_t& low, uint16_t& high) {
  uint16_t difference;
  __asm__("mov.b %0, %2\n xor.b %1, %2\n xor %2, %0\n xor %2, %1\n swpb %0\n swpb %1"
          : "+r"(low), "+r"(high), "=&r"(difference)
          :
          : "r2");
}

// A recursion, since -Os would keep a loop.
template <int Bits>
TINYLIMB_INLINE void step_right(uint16_t& low, uint16_t& high) {
  Bits > 0 ? right_1(low, high) : left_1(low, high);
  step_right<(Bits > 0 ? Bits - 1 : Bits + 1)>(low, high);
}
template <>
TINYLIMB_INLINE void step_right<0>(uint16_t&, uint16_t&) {}

// To the nearest whole byte, then up to four bits either way.
template <unsigned Bits>
TINYLIMB_INLINE uint32_t rotate_right(uint32_t x) {
  constexpr unsigned bytes = (Bits + 3) / 8;
  union {  // splitting and joining by shifts would make SHA-256 five times slower under msp430-elf-g++
    uint32_t whole;
    uint16_t half[2];
  } word = {x};
  uint16_t low = word.half[bytes / 2 % 2], high = word.half[1 - bytes / 2 % 2];
  if (bytes % 2 != 0) right_8(low, high);
  step_right<int(Bits) - int(8 * bytes)>(low, high);
  word.half[0] = low;
  word.half[1] = high;
  return word.whole;
}

// A 16-bit word: its bytes swap or stay, then it goes left by 2 cycles a bit.
template <unsigned Bits>
TINYLIMB_INLINE uint16_t rotate_right_16(uint16_t x) {
  __asm__(".rept %c1\n swpb %0\n .endr\n .rept %c2\n add %0, %0\n addc #0, %0\n .endr"
          : "+r"(x)
          : "i"((16 - Bits) / 8), "i"((16 - Bits) % 8)
          : "r2");
  return x;
}

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
