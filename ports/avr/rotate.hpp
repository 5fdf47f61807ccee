// The steps from which rotations of a 32-bit word are made. Each works on the word's two halves.
#pragma once

namespace tinylimb {
namespace detail {

struct avr_rotations {
  // 5 cycles.
  static TINYLIMB_INLINE void left_1(uint16_t& low, uint16_t& high) {
    __asm__("lsl %A0\n rol %B0\n rol %A1\n rol %B1\n adc %A0, r1" : "+r"(low), "+r"(high));
  }

  // 6 cycles.
  static TINYLIMB_INLINE void right_1(uint16_t& low, uint16_t& high) {
    __asm__("bst %A0, 0\n lsr %B1\n ror %A1\n ror %B0\n ror %A0\n bld %B1, 7" : "+r"(low), "+r"(high));
  }

  // 5 cycles.
  static TINYLIMB_INLINE void right_8(uint16_t& low, uint16_t& high) {
    __asm__("mov r0, %A0\n mov %A0, %B0\n mov %B0, %A1\n mov %A1, %B1\n mov %B1, r0" : "+r"(low), "+r"(high));
  }
};

}  // namespace detail
}  // namespace tinylimb
