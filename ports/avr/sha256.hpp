// The rounds of SHA-256 on AVR, where compilers make slow work of 32-bit rotations.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// A rotation steps bit by bit to the nearest whole byte; the bytes then turn for free, by register number.
// The schedule is a ring of 16 words.
//
//   r2...r5     x, a word         r14...r17   the round's sum    Y   a to h
//   r6...r9     t, x as it turns  r22:r23     the ring           Z   the round constants, in flash
//   r10...r13   s, a sigma        r24         4 × the round      X   a word of the ring
TINYLIMB_AVR_KERNEL inline void sha256_rounds(uint32_t* /*v*/, uint32_t* /*w*/, uint32_t /*constants*/) {
  __asm__ volatile(
#include "flash.inc"
#include "vectors.inc"
      R"(
      .set .Lx, 2
      .set .Lt, 6
      .set .Ls, 10
      .set .Ltotal, 14

      .macro tl_word op, to, from
        tl_each 4, \op, \to+.Li, \from+.Li
      .endm
      .macro tl_add_word to, from
        add \to, \from
        tl_each 3, adc, \to+1+.Li, \from+1+.Li
      .endm
      .macro tl_restart
        tl_each 2, movw, .Lt+2*.Li, .Lx+2*.Li
        .set .Lturned, 0
      .endm
      .macro tl_shift_right
        lsr .Lt+3
        ror .Lt+2
        ror .Lt+1
        ror .Lt
      .endm

      ; Applies mov or eor to s and x rotated right by `bits`, turning t on from where it was left.
      .macro tl_rotated op, bits
        .set .Lbytes, (\bits+3)/8
        .set .Lsteps, \bits-8*.Lbytes-.Lturned
        .set .Lturned, .Lturned+.Lsteps
        .if .Lsteps > 0
          .rept .Lsteps
            bst .Lt, 0
            tl_shift_right
            bld .Lt+3, 7
          .endr
        .else
          .rept -.Lsteps
            tl_add_word .Lt, .Lt
            adc .Lt, r1
          .endr
        .endif
        tl_each 4, \op, .Ls+.Li, .Lt+((.Li+.Lbytes)&3)
      .endm

      ; s ^= x >> bits.
      .macro tl_shifted bits
        tl_restart
        .rept \bits&7
          tl_shift_right
        .endr
        tl_each 4-\bits/8, eor, .Ls+.Li, .Lt+\bits/8+.Li
      .endm

      ; The first two terms of a sigma, which lie on opposite sides of their nearest bytes.
      .macro tl_sigma first, second
        tl_restart
        tl_rotated mov, \first
        tl_restart
        tl_rotated eor, \second
      .endm

      ; x = the word of the ring that is `ahead` of this round's.
      .macro tl_fetch ahead
        ldi r26, 4*\ahead
        add r26, r24
        andi r26, 63
        mov r27, r23
        add r26, r22
        adc r27, r1
        tl_each 4, ld, .Lx+.Li, X+
      .endm

      ; Loads one of a to g, and moves it one place on.
      .macro tl_pass_on word, index
        tl_load 4, \word, Y+4*\index
        tl_store 4, \word, Y+4*\index+4
      .endm

      tl_save 17
      movw r28, r24
      movw r30, r18
      tl_enter_bank r20
      clr r24

    1:
      tl_each 4, mov, .Ltotal+.Li, r1
      cpi r24, 64
      brsh 2f
      rjmp 3f
    2:
      tl_fetch 1
      tl_sigma 7, 18
      tl_shifted 3
      tl_add_word .Ltotal, .Ls
      tl_fetch 14
      tl_restart
      tl_rotated mov, 17
      tl_rotated eor, 19
      tl_shifted 10
      tl_add_word .Ltotal, .Ls
      tl_fetch 9
      tl_add_word .Ltotal, .Lx
    3:
      tl_fetch 0
      tl_add_word .Ltotal, .Lx
      tl_each 4, st, -X, .Ltotal+3-.Li

      clc
      .irp byte, 0, 1, 2, 3
        tl_read_flash
        adc .Ltotal+\byte, r0
      .endr
      clc
      tl_with_memory 4, adc, .Ltotal, Y+28

      tl_pass_on .Ls, 6                   ; Ch = g ^ (e & (f ^ g))
      tl_pass_on .Lt, 5
      tl_pass_on .Lx, 4
      tl_word eor, .Lt, .Ls
      tl_word and, .Lt, .Lx
      tl_word eor, .Lt, .Ls
      tl_add_word .Ltotal, .Lt
      tl_sigma 6, 25
      tl_rotated eor, 11
      tl_add_word .Ltotal, .Ls
      tl_load 4, .Lt, Y+12
      tl_add_word .Lt, .Ltotal
      tl_store 4, .Lt, Y+16

      tl_pass_on .Ls, 2                   ; Maj = a ^ ((a ^ b) & (a ^ c))
      tl_pass_on .Lt, 1
      tl_pass_on .Lx, 0
      tl_word eor, .Ls, .Lx
      tl_word eor, .Lt, .Lx
      tl_word and, .Ls, .Lt
      tl_word eor, .Ls, .Lx
      tl_add_word .Ltotal, .Ls
      tl_sigma 2, 22
      tl_rotated eor, 13
      tl_add_word .Ltotal, .Ls
      tl_store 4, .Ltotal, Y+0

      subi r24, -4
      breq 4f
      rjmp 1b
    4:
      tl_leave_bank
      tl_return 17

      .irp name, tl_word, tl_add_word, tl_restart, tl_shift_right, tl_rotated, tl_shifted, tl_sigma
        .purgem \name
      .endr
      .purgem tl_fetch
      .purgem tl_pass_on
      )" ::
          : "memory");
}

struct sha256 {
  static constexpr bool present = true;

  static TINYLIMB_INLINE void rounds(uint32_t* v, uint32_t* w, byte_source constants) {
    sha256_rounds(v, w, constants.address());
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
