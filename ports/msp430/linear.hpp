// Everything that does not multiply. A subtraction's carry flag is set when it does not borrow.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

// ---- Moving data.

// 5 cycles a limb.
TINYLIMB_MSP430_KERNEL inline void copy(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13
    .macro tl_step
      tl_move 13, .Lat, 12
    .endm
    tl_each r14
    tl_return
  )" TINYLIMB_MSP430_END);
}

// 4 cycles a limb.
TINYLIMB_MSP430_KERNEL inline void zero(limb* /*r12*/, size_t /*r13*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12
    .macro tl_step
      clr .Lat(r12)
    .endm
    tl_each r13
    tl_return
  )" TINYLIMB_MSP430_END);
}

// ---- Choosing without branching.

// 9 cycles a limb.
TINYLIMB_MSP430_KERNEL inline void move_masked(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/,
                                               limb /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13
    .macro tl_step
      mov @r13+, r11
      xor @r12+, r11
      and r15, r11
      xor r11, -2(r12)
    .endm
    tl_each r14, stride=0
    tl_return
  )" TINYLIMB_MSP430_END);
}

// 13 cycles a limb.
TINYLIMB_MSP430_KERNEL inline void swap_masked(limb* /*r12*/, limb* /*r13*/, size_t /*r14*/, limb /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13
    .macro tl_step
      mov @r13+, r11
      xor @r12+, r11
      and r15, r11
      xor r11, -2(r12)
      xor r11, -2(r13)
    .endm
    tl_each r14, stride=0
    tl_return
  )" TINYLIMB_MSP430_END);
}

// ---- Adding.

// 8 cycles a limb.
TINYLIMB_MSP430_KERNEL inline limb add(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                       size_t /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13, r14
    .macro tl_step
      mov @r13+, r11
      addc @r14+, r11
      mov r11, .Lat(r12)
    .endm
    tl_save 10
    clr r10
    tl_each r15, r10
    mov r10, r12
    tl_return 10
  )" TINYLIMB_MSP430_END);
}

TINYLIMB_MSP430_KERNEL inline limb sub(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                       size_t /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13, r14
    .macro tl_step
      mov @r13+, r11
      subc @r14+, r11
      mov r11, .Lat(r12)
    .endm
    tl_save 10
    mov #1, r10
    tl_each r15, r10
    mov #1, r12
    xor r10, r12
    tl_return 10
  )" TINYLIMB_MSP430_END);
}

// 7 cycles a limb.
TINYLIMB_MSP430_KERNEL inline limb add_masked(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/,
                                              limb /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13
    .macro tl_step
      mov @r13+, r11
      bic r15, r11
      addc r11, .Lat(r12)
    .endm
    tl_save 10
    inv r15
    clr r10
    tl_each r14, r10
    mov r10, r12
    tl_return 10
  )" TINYLIMB_MSP430_END);
}

// r = (top_bit·R + r)/2. 10 cycles a limb.
TINYLIMB_MSP430_KERNEL inline void halve(limb* /*r12*/, size_t /*r13*/, limb /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12
    add r13, r12
    add r13, r12
  1:
    decd r12
    rrc r14
    rrc 0(r12)
    rlc r14
    dec r13
    jnz 1b
    tl_return
  )" TINYLIMB_MSP430_END);
}

// 4 cycles a limb.
TINYLIMB_MSP430_KERNEL inline limb add_limb(limb* /*r12*/, size_t /*r13*/, limb /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12
    .macro tl_step
      adc .Lat(r12)
    .endm
    clr r15
    add r14, 0(r12)
    adc r15
    incd r12
    dec r13
    tl_each r13, r15
    mov r15, r12
    tl_return
  )" TINYLIMB_MSP430_END);
}

TINYLIMB_MSP430_KERNEL inline limb sub_limb(limb* /*r12*/, size_t /*r13*/, limb /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12
    .macro tl_step
      sbc .Lat(r12)
    .endm
    clr r15
    sub r14, 0(r12)
    adc r15
    incd r12
    dec r13
    tl_each r13, r15
    mov #1, r12
    xor r15, r12
    tl_return
  )" TINYLIMB_MSP430_END);
}

// 10 cycles a limb.
TINYLIMB_MSP430_KERNEL inline limb negate_masked(limb* /*r12*/, size_t /*r13*/, limb /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12
    .macro tl_step
      mov @r12+, r11
      xor r14, r11
      rrc r15
      adc r11
      rlc r15
      mov r11, -2(r12)
    .endm
    mov #1, r15
    and r14, r15
    tl_each r13, stride=0
    mov r15, r12
    tl_return
  )" TINYLIMB_MSP430_END);
}

// ---- Karatsuba's glue.

// Compares first, since b − a is the complement of a − b − 1. 15 cycles a limb.
TINYLIMB_MSP430_KERNEL inline mask_for<limb> abs_diff(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                                      size_t /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_near r12, r13, r14
    tl_save 9
    .macro tl_step
      mov @r13+, r11
      subc @r14+, r11
    .endm
    mov r15, r9
    mov #1, r10
    tl_each r9, r10, stride=0
    sub r15, r13
    sub r15, r13
    sub r15, r14
    sub r15, r14
    mov #-1, r9
    add r10, r9                 ; all ones if a < b

    .macro tl_step
      mov @r13+, r11
      rrc r10
      subc @r14+, r11
      rlc r10
      xor r9, r11
      mov r11, .Lat(r12)
    .endm
    tl_each r15
    mov r9, r12
    tl_return 9
  )" TINYLIMB_MSP430_END);
}

// For an even h: middle = low + high ± middle, then r[h..3h) += middle. Returns all that carries out.
// 18 cycles for each of the 2h limbs.
//   r4–r7  four limbs of the sum    r10  low's carry    r12  low     r14  h      r8  the end of low
//   r9     high's carry             r11  high           r13  middle  r15  subtract
TINYLIMB_MSP430_KERNEL inline limb add_cross_terms(limb* /*r12*/, limb* /*r13*/, size_t /*r14*/,
                                                   limb /*r15*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    tl_save 4
    rla r14                     ; bytes in h limbs, and limbs in a product
    mov r12, r11
    add r14, r11
    add r14, r11
    mov r11, r8
    clr r9
    mov #1, r10
    and r15, r10
  1:
    .irp sum, r4, r5, r6, r7
      mov @r13+, \sum
      xor r15, \sum
    .endr
    rrc r10
    .irp sum, r4, r5, r6, r7
      addc @r12+, \sum
    .endr
    rlc r10
    rrc r9
    .irp sum, r4, r5, r6, r7
      addc @r11+, \sum
    .endr
    rlc r9
    mov r4, -8(r13)
    mov r5, -6(r13)
    mov r6, -4(r13)
    mov r7, -2(r13)
    cmp r8, r12
    jne 1b

    .macro tl_step
      addc @r13+, .Lat(r12)
    .endm
    sub r14, r12
    sub r14, r13
    sub r14, r13
    clr r8
    tl_each r14, r8
    mov r15, r12
    add r8, r12
    add r9, r12
    add r10, r12
    tl_return 4
  )" TINYLIMB_MSP430_END);
}

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
