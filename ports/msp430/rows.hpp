// Words, rows and columns of any length, in 16×16 products, which both multipliers make.
// A result is ready 3 cycles after OP2 is written: in time for &RESLO, one too late for @r.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

TINYLIMB_MSP430_KERNEL inline wide mul_word(limb /*r12*/, limb /*r13*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_lock
    mov r12, &.LMPY
    mov r13, &.LOP2
    mov &.LRESLO, r12
    mov &.LRESHI, r13
    tl_unlock
    tl_return
  )" TINYLIMB_MSP430_END);
}

// x stays in the multiplier. r10 and r11 take turns to carry; r9 points to RESHI. 15 cycles a product.
TINYLIMB_MSP430_KERNEL inline limb mul_add_row(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/,
                                               limb /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13
    .macro tl_product add, at, low, high
      tl_feed 13, .LOP2
      \add &.LRESLO, \low
      mov @r9, \high
      adc \high
      add \low, \at(r12)
    .endm
    tl_save 9
    mov #.LRESHI, r9
    clr r11
    sub #8, r14
    jnc 2f
  1:
    tl_lock
    mov r15, &.LMPY
    tl_product add, 0, r11, r10
    tl_product addc, 2, r10, r11
    .irp at, 4, 8, 12
      tl_product addc, \at, r11, r10
      tl_product addc, \at+2, r10, r11
    .endr
    adc r11
    tl_unlock
    add #16, r12
    sub #8, r14
    jc 1b
  2:
    add #8, r14
    jz 4f
    tl_lock
    mov r15, &.LMPY
  3:
    mov r11, r10
    tl_product add, 0, r10, r11
    adc r11
    incd r12
    dec r14
    jnz 3b
    tl_unlock
  4:
    mov r11, r12
    .purgem tl_product
    tl_return 9
  )" TINYLIMB_MSP430_END);
}

constexpr size_t locked_terms = TINYLIMB_MSP430_MASKS_INTERRUPTS ? (is_slow_chip ? 22 : 26) : 0x4000;

// Opens with MPY, since F1xx parts cannot have RESLO written. r11 counts carries. 17 cycles a product.
TINYLIMB_MSP430_KERNEL inline void short_column(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                                size_t /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13, r14
    tl_save 10
    mov #.LSUMEXT, r10
    clr r11
    tl_lock
    tl_feed 13, .LMPY
    jmp 2f
  1:
    tl_feed 13, .LMAC
  2:
    mov @r14, &.LOP2
    decd r14
    tl_add_prompt_carry r10, r11
    dec r15
    jnz 1b
    add &.LRESLO, 0(r12)
    addc &.LRESHI, 2(r12)
    addc r11, 4(r12)
    adc 6(r12)
    tl_unlock
    tl_return 10
  )" TINYLIMB_MSP430_END);
}

inline void mul_add_column(limb* total, const limb* a, const limb* b, size_t n) {
  for (; n > locked_terms; n -= locked_terms, a += locked_terms, b -= locked_terms) {
    short_column(total, a, b, locked_terms);
  }
  short_column(total, a, b, n);
}

// r + (r + a[i]²), in two carry chains that swap through r15. 30 cycles a limb.
TINYLIMB_MSP430_KERNEL inline void finish_square(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13
    .macro tl_step
      mov @r13, &.LMPY
      tl_feed 13, .LOP2
      mov @r12+, r10
      mov @r12+, r11
      rrc r15
      addc &.LRESLO, r10
      addc &.LRESHI, r11
      rlc r15
      addc r10, -4(r12)
      addc r11, -2(r12)
    .endm
    tl_save 9
    clr r9
    clr r15
    tl_each r14, r9, stride=0, locked=1
    tl_return 9
  )" TINYLIMB_MSP430_END);
}

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
