// The field of 2^255 − 19. Sums and products take their top limb first: what overflows bit 255 there goes in
// at the bottom, times 19, and the carries that come up cannot overflow again. So one pass is enough.
// The reductions multiply 16 bits by 16 on either multiplier, and never read SUMEXT.
#pragma once

#include "fields.hpp"

#if TINYLIMB_MSP430_MULTIPLIER != 0

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

template <class Port>
struct field<Port, prime_25519> : no_25519_kernel {
  using products = field_products<Port, prime_25519, 16>;
  static constexpr bool present = true;
  static constexpr size_t scratch_limbs = products::scratch_limbs;

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    products::mul(r, a, b, scratch);
  }
  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb* scratch) { products::sqr(r, a, scratch); }
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { combine<false>(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { combine<true>(r, a, b); }

  // r = low + 38·high, for t[0..32). 15 cycles a limb.
  //   r10, r11  the sum and its carry, by turns      r13  low      r14  high      r15  &RESHI
  TINYLIMB_MSP430_KERNEL static void reduce(limb* /*r12*/, limb* /*r13*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_fold sum, carry
        tl_feed 14, .LOP2
        addc &.LRESLO, \sum
        mov @r15, \carry
        adc \carry
        add @r13+, \sum
        mov \sum, .Lat(r12)
        .set .Lat, .Lat + 2
      .endm
      tl_save 10
      mov #.LRESHI, r15
      mov r13, r14
      add #32, r14
      mov 30(r13), r10
      tl_lock
      mov #38, &.LMPY
      mov 30(r14), &.LOP2
      add &.LRESLO, r10
      mov @r15, r11
      adc r11
      rla r10
      rlc r11
      rrc r10
      mov r11, &.LOP2
      mov r10, 30(r12)
      mov &.LRESLO, r10
      rra r10                     ; 38 is even, so this clears the carry
      .set .Lat, 0
      .rept 7
        tl_fold r10, r11
        tl_fold r11, r10
      .endr
      tl_fold r10, r11
      addc r11, 30(r12)
      tl_unlock
      tl_return 10
      .purgem tl_fold
    )" TINYLIMB_MSP430_END);
  }

  // r = 0x1db41·a + b. Column i is 0xdb41·a[i] + a[i − 1] + b[i]. 19 cycles a limb, and 4 to wrap round.
  //   r10, r11  the sum and its carry, by turns      r15  &RESHI
  TINYLIMB_MSP430_KERNEL static void mul_a24_add(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                                 limb*) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_scale sum, carry
        tl_feed 13, .LOP2
        addc &.LRESLO, \sum
        mov @r15, \carry
        adc \carry
        add @r14+, \sum
        .if .Lat > 0
          adc \carry
          add -4(r13), \sum
        .endif
        mov \sum, .Lat(r12)
        .set .Lat, .Lat + 2
      .endm
      tl_save 10
      mov #.LRESHI, r15
      clr r10
      .set .Lat, 0
      .rept 2
        tl_lock
        clrc
        mov #0xdb41, &.LMPY
        .rept 4
          tl_scale r10, r11
          tl_scale r11, r10
        .endr
        adc r10
        tl_unlock
      .endr

      clr r14                     ; r14:r10 = all from bit 255 up
      add -2(r13), r10
      adc r14
      rla r11
      rlc r10
      rlc r14
      rrc r11
      tl_lock
      mov #19, &.LMPY
      mov r14, &.LOP2
      mov &.LRESLO, r14
      mov r10, &.LOP2
      mov &.LRESLO, r10
      add @r15, r14
      tl_unlock
      add r10, 0(r12)
      addc r14, 2(r12)
      .set .Lat, 4
      .rept 13
        adc .Lat(r12)
        .set .Lat, .Lat + 2
      .endr
      adc r11
      mov r11, 30(r12)
      tl_return 10
      .purgem tl_scale
    )" TINYLIMB_MSP430_END);
  }

 private:
  // r = a ± b ∓ q·p, five limbs at a time in r7–r11, with two carry chains that trade places through r15.
  // q < 4 is the top two bits of the top limbs' sum, where a − b counts as the complement of ~a + b.
  template <bool Subtract>
  TINYLIMB_MSP430_KERNEL static void combine(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_five op, source
        .irp limb, r7, r8, r9, r10, r11
          \op \source, \limb
        .endr
      .endm
      .macro tl_pass first, op
        .set .Lat, 0
        .rept 3
          tl_five mov, @r13+
          .if .Lat == 0
            \first r15, r7
            mov #%c[subtract], r15
          .else
            \op #0, r7
          .endif
          .irp limb, r8, r9, r10, r11
            \op #0, \limb
          .endr
          rrc r15
          tl_five \op, @r14+
          rlc r15
          .irp limb, r7, r8, r9, r10, r11
            mov \limb, .Lat(r12)
            .set .Lat, .Lat + 2
          .endr
        .endr
        \op #0, 30(r12)
        rrc r15
        \op #0, 30(r12)
      .endm
      tl_save 7
      mov 30(r13), r11
      .if %c[subtract]
        inv r11
      .endif
      clr r10
      add 30(r14), r11
      rlc r10
      rla r11
      rlc r10                     ; q
      rrc r11
      .if %c[subtract]
        inv r11
      .endif
      mov r11, 30(r12)
      mov r10, r15
      .irp term, r15, r15, r15, r10, r15, r10
        add \term, r15            ; 19 q
      .endr
      .if %c[subtract]
        tl_pass sub, subc
      .else
        tl_pass add, addc
      .endif
      tl_return 7
      .purgem tl_five
      .purgem tl_pass
    )" TINYLIMB_MSP430_WITH([subtract] "i"(Subtract ? 1 : 0)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb

#endif
