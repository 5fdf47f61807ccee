// Two levels of subtractive Karatsuba, from 256 bits down to products of 64.
//
// The levels and the product call each other with r12 = r, r13 = a, r14 = b and r15 = scratch. They keep r12,
// and save nothing else. L, H and M are the low, high and middle products, as in detail/mp/karatsuba.hpp.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

#if TINYLIMB_MSP430_MULTIPLIER == 32

// Three columns. b is in r8–r11, and the sum in r4–r7.
TINYLIMB_MSP430_KERNEL inline void mul_64_bits() {
  __asm__ volatile(
#include "common.inc"
      R"(
    .macro tl_times low, high
      mov \low, &.LOP32
      mov \high, &.LOP32+2
    .endm
    tl_lock
    tl_feed_digit 13, .LMPY32
    mov @r14+, r8
    mov @r14+, r9
    tl_times r8, r9
    mov @r14+, r10
    mov @r14+, r11
    mov #.LRES, r15
    tl_move 15, 0, 12
    tl_move 15, 2, 12
    mov @r15+, r4
    mov @r15+, r5

    tl_times r10, r11
    mov @r13+, r6
    mov @r13+, r7
    mov #.LRES, r15
    mov r6, &.LMAC32
    mov r7, &.LMAC32+2
    tl_times r8, r9
    add &.LRES, r4
    addc &.LRES+2, r5
    mov r4, 4(r12)
    mov r5, 6(r12)
    mov &.LRES+4, r4
    mov &.LRES+6, r5
    mov &.LSUMEXT, r8

    mov r6, &.LMPY32
    mov r7, &.LMPY32+2
    tl_times r10, r11
    adc r4
    adc r5
    adc r8
    add @r15+, r4
    addc @r15+, r5
    addc @r15+, r8
    mov @r15, r7
    adc r7
    tl_unlock
    .set .Lat, 8
    .irp sum, r4, r5, r8, r7
      mov \sum, .Lat(r12)
      .set .Lat, .Lat + 2
    .endr
    tl_return
    .purgem tl_times
  )" TINYLIMB_MSP430_END);
}

#else

// Four rows, as in strips.hpp, at 9 cycles a product. b is in r8–r11, and the window in r4–r7.
TINYLIMB_MSP430_KERNEL inline void mul_64_bits() {
  __asm__ volatile(
#include "strips.inc"
      R"(
    .macro tl_second
      .irp number, 8, 9, 10, 11
        .if \number == 8 + .Llimb
          mov r\number, &.LOP2
        .endif
      .endr
    .endm
    .macro tl_lowest
      tl_to add, &.LRESLO, 0
      tl_from mov, 0, 2*.Lturn(r12)
    .endm
    .macro tl_row
      tl_feed 13, .LMPY
      tl_chain 0, 4, 1
      tl_chain 1, 4, 0
    .endm
    .irp limb, r8, r9, r10, r11
      mov @r14+, \limb
    .endr
    mov #.LRESHI, r15
    tl_clear_window
    tl_lock
    .rept 4
      tl_row
      .set .Lturn, .Lturn + 1
    .endr
    tl_unlock
    .irp place, 0, 1, 2, 3
      tl_from mov, \place, 8+2*\place(r12)
    .endr
    tl_return
    tl_forget_rows
  )" TINYLIMB_MSP430_WITH([width] "i"(4)));
}

#endif

// One level over halves of 4 or 8 limbs, with M in the scratch. Stack: whether M is subtracted, b, a, M.
template <size_t HalfLimbs, void (&MulHalves)()>
TINYLIMB_MSP430_KERNEL void karatsuba_level() {
  __asm__ volatile(
#include "common.inc"
      R"(
    .set .Lhalf, 2 * %c[half]             ; in bytes
    .set .Lwindow, 8
    .set .Lturn, 0

    ; One instruction for each of `count` registers from r4 up, the first with `op` and the others with `rest`.
    .macro tl_into count, op, rest, source
      tl_to \op, \source, 0
      .set .Lplace, 1
      .rept \count - 1
        tl_to \rest, \source, .Lplace
        .set .Lplace, .Lplace + 1
      .endr
    .endm
    .macro tl_out_of count, op, rest, at, pointer
      tl_from \op, 0, \at(\pointer)
      .set .Lplace, 1
      .rept \count - 1
        tl_from \rest, .Lplace, \at+2*.Lplace(\pointer)
        .set .Lplace, .Lplace + 1
      .endr
    .endm

    ; r[at..) = the distance between the halves at `pointer`. `sign` is all ones if the upper is greater.
    .macro tl_distance pointer, at, sign
      tl_into %c[half], mov, mov, @\pointer+
      tl_into %c[half], sub, subc, @\pointer+
      subc \sign, \sign
      tl_into %c[half], xor, xor, \sign
      tl_into %c[half], sub, subc, \sign
      tl_out_of %c[half], mov, mov, \at, r12
    .endm

    .macro tl_mul_halves middle
      .if %c[half] > 4
        mov \middle, r15
        add #2*.Lhalf, r15
      .endif
      tl_call #%c[mul_halves]
    .endm

    ; Eight limbs of M from r13, flipped by the mask in r14.
    .macro tl_take_middle
      tl_into 8, mov, mov, @r13+
      tl_into 8, xor, xor, r14
    .endm

    push r15
    push r13
    push r14
    tl_distance r13, 0, r15
    tl_distance r14, .Lhalf, r13
    xor r13, r15
    inv r15
    push r15

    push r12
    mov r12, r13
    mov r12, r14
    add #.Lhalf, r14
    mov 8(r1), r12
    tl_mul_halves r12                     ; M
    mov @r1, r12
    mov 4(r1), r14
    mov 6(r1), r13
    add #2*.Lhalf, r12
    add #.Lhalf, r13
    add #.Lhalf, r14
    tl_mul_halves 8(r1)                   ; H
    pop r12
    mov 2(r1), r14
    mov 4(r1), r13
    tl_mul_halves 6(r1)                   ; L

    ; The cross terms L + H ± M, in registers. r14 goes on to count what carries out of them.
    pop r14
    add #4, r1
    pop r13
    tl_take_middle
    bit #1, r14                           ; the 1 that completes a negation
    tl_into 8, addc, addc, @r12+
    .if %c[half] == 4
      adc r14
      tl_into 8, add, addc, @r12+
      adc r14
      sub #32, r12
      tl_out_of 8, add, addc, 8, r12
    .else                                 ; the lower half waits in M's place, and its two carries in r15
      rlc r15
      add #16, r12
      tl_into 8, add, addc, @r12+
      rlc r15
      tl_out_of 8, mov, mov, -16, r13
      tl_take_middle
      rrc r15
      tl_into 8, addc, addc, @r12+
      adc r14
      sub #48, r12
      rrc r15
      tl_into 8, addc, addc, @r12+
      adc r14
      sub #32, r12
      sub #32, r13
      add @r13+, 16(r12)
      .irp at, 18, 20, 22, 24, 26, 28, 30
        addc @r13+, \at(r12)
      .endr
      tl_out_of 8, addc, addc, 32, r12
    .endif
    adc r14
    add r14, 3*.Lhalf(r12)
    .set .Lat, 3 * .Lhalf
    .rept %c[half] - 1
      .set .Lat, .Lat + 2
      adc .Lat(r12)
    .endr
    tl_return

    .irp name, into, out_of, distance, mul_halves, take_middle
      .purgem tl_\name
    .endr
  )" TINYLIMB_MSP430_WITH([half] "i"(HalfLimbs), [mul_halves] "i"(&MulHalves)));
}

struct karatsuba {
  static constexpr bool present = true;
  static constexpr size_t limbs = 16, width_bits = 64, scratch_limbs = 16 + 8;

  TINYLIMB_MSP430_KERNEL static void mul(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                         limb* /*r15*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      tl_near r12, r13, r14, r15
      tl_save 4
      tl_call #%c[levels]
      tl_return 4
    )" TINYLIMB_MSP430_WITH([levels] "i"(&karatsuba_level<8, karatsuba_level<4, mul_64_bits>>)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
