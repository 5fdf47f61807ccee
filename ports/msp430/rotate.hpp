// The steps from which rotations of a 32-bit word are made. Each works on the word's two halves.
// They clobber r2, the flags, by name: clang ignores "cc".
#pragma once

namespace tinylimb {
namespace detail {

struct msp430_rotations {
  // 3 cycles.
  static TINYLIMB_INLINE void left_1(uint16_t& low, uint16_t& high) {
    __asm__("add %0, %0\n addc %1, %1\n addc #0, %0" : "+r"(low), "+r"(high) : : "r2");
  }

  // 3 cycles. `bit` sets the carry if its result is not zero.
  static TINYLIMB_INLINE void right_1(uint16_t& low, uint16_t& high) {
    __asm__("bit #1, %0\n rrc %1\n rrc %0" : "+r"(low), "+r"(high) : : "r2");
  }

  // 6 cycles: exchanges the halves' low bytes, then the two bytes of each half.
  static TINYLIMB_INLINE void right_8(uint16_t& low, uint16_t& high) {
    uint16_t difference;
    __asm__("mov.b %0, %2\n xor.b %1, %2\n xor %2, %0\n xor %2, %1\n swpb %0\n swpb %1"
            : "+r"(low), "+r"(high), "=&r"(difference)
            :
            : "r2");
  }
};

}  // namespace detail
}  // namespace tinylimb
