// SHA-256's compression on AVR, where compilers make slow work of 32-bit rotations.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

constexpr size_t sha256_window_bytes = 64;

// 215 cycles a round, and 118 a word of the schedule. The variables a to h are never moved along: they slide
// down a window, and are copied back to its top after eight rounds. The block is replaced 16 words at a time.
// A rotation goes bit by bit to a whole byte; the bytes then turn for free, by register number.
//
//               in the rounds      in the schedule
//   r2...r5     T1, then a         w[t − 16], then w[t]       r22       rounds or words left
//   r6...r9     a                  w[t − 15]                  r23       4 × the round
//   r10...r13   e                  w[t − 2]                   r24:r25   the block
//   r14...r17   s, a sigma         the same                   Z         the round constants, in flash
//   r18...r21   b ^ c              w[t − 1]
//   X, Y        w[t], a to h       w[t − 7], w[t − 16]
TINYLIMB_AVR_KERNEL inline void sha256_block(uint32_t* /*state*/, uint32_t* /*w*/, uint32_t /*constants*/,
                                             uint8_t* /*window*/) {
  __asm__ volatile(
#include "flash.inc"
#include "vectors.inc"
      R"(
      .set .Ltotal, 2
      .set .La, 6
      .set .Le, 10
      .set .Ls, 14
      .set .Lbc, 18
      .set .Loldest, 6
      .set .Lolder, 10
      .set .Lnewest, 18

      .macro tl_move_word to, from
        tl_each 2, movw, \to+2*.Li, \from+2*.Li
      .endm
      .macro tl_add_word to, from
        tl_chain 4, add, adc, \to, \from
      .endm
      .macro tl_add_next_word
        clc
        .irp byte, 0, 1, 2, 3
          ld r0, X+
          adc .Ltotal+\byte, r0
        .endr
      .endm

      ; ---- A sigma gathers in s, whose byte 0 is in register .Ls+.Lskew.

      ; Applies mov or eor to `count` bytes of s, and those of x from byte `first` round.
      .macro tl_mix op, x, first, count=4
        tl_each \count, \op, .Ls+((.Li+.Lskew)&3), \x+((.Li+\first)&3)
      .endm

      ; s = x rotated right by whole bytes, for tl_turn_left to finish.
      .macro tl_start x, bytes
        tl_move_word .Ls, \x
        .set .Lskew, \bytes
        .set .Lshifted, 0
      .endm
      .macro tl_turn_left bits
        .rept \bits
          tl_add_word .Ls, .Ls
          adc .Ls, r1
        .endr
      .endm

      ; Shifts x itself further, until it is a whole number of bytes short of `bits`. r0 keeps what falls out.
      .macro tl_shift_towards x, bits
        .if .Lshifted == 0
          clr r0
        .endif
        .rept (\bits&7)-.Lshifted
          lsr \x+3
          ror \x+2
          ror \x+1
          ror \x
          ror r0
        .endr
        .set .Lshifted, \bits&7
      .endm
      .macro tl_rotated x, bits, op=eor
        tl_shift_towards \x, \bits
        tl_mix \op, \x, \bits/8
        eor .Ls+((3-\bits/8+.Lskew)&3), r0
      .endm
      .macro tl_shifted x, bits
        tl_shift_towards \x, \bits
        tl_mix eor, \x, \bits/8, 4-\bits/8
      .endm

      .macro tl_add_sigma
        add .Ltotal, .Ls+.Lskew
        tl_each 3, adc, .Ltotal+1+.Li, .Ls+((1+.Li+.Lskew)&3)
        .set .Lskew, 0
        .set .Lshifted, 0
      .endm

      ; ---- The next 16 words, in place.

      .macro tl_schedule
        push r28
        push r29
        movw r28, r24
        movw r26, r24
        adiw r26, 4*9
        tl_load 4, .Loldest, Y+0
        tl_load 4, .Lolder, Y+4*14
        tl_load 4, .Lnewest, Y+4*15
        ldi r22, 16
        .set .Lskew, 0
        .set .Lshifted, 0
      11:
        tl_move_word .Ltotal, .Loldest
        tl_rotated .Lolder, 17, mov       ; σ1
        tl_shifted .Lolder, 10
        tl_rotated .Lolder, 19
        tl_add_sigma

        tl_add_next_word
        cpi r22, 16-6
        brne 12f
        movw r26, r24                     ; w[t − 7] is among the new words from here on
      12:
        dec r22
        brne 13f
        sbiw r28, 63                      ; and so is the last w[t − 15]
        tl_load 4, .Loldest, Y+3
        adiw r28, 63
        rjmp 14f
      13:
        tl_load 4, .Loldest, Y+4
      14:
        tl_move_word .Lolder, .Loldest
        tl_start .Lolder, 1               ; σ0, with 7 = 8 − 1
        tl_turn_left 1
        tl_rotated .Lolder, 18
        tl_shifted .Lolder, 3
        tl_add_sigma

        tl_each 4, st, Y+, .Ltotal+.Li
        tl_move_word .Lolder, .Lnewest
        tl_move_word .Lnewest, .Ltotal
        cpse r22, r1
        rjmp 11b
        pop r29
        pop r28
      .endm

      .macro tl_round
        tl_each 4, ld, .Ltotal+.Li, X+
        clc
        .irp byte, 0, 1, 2, 3
          tl_read_flash
          adc .Ltotal+\byte, r0
        .endr
        clc
        tl_with_memory 4, adc, .Ltotal, Y+4*7
        clc
        .irp byte, 0, 1, 2, 3             ; Ch = g ^ (e & (f ^ g))
          ldd .Ls, Y+4*5+\byte
          ldd r0, Y+4*6+\byte
          eor .Ls, r0
          and .Ls, .Le+\byte
          eor .Ls, r0
          adc .Ltotal+\byte, .Ls
        .endr
        tl_start .Le, 1                   ; Σ1, with 6 = 8 − 2
        tl_turn_left 2
        tl_rotated .Le, 25
        tl_rotated .Le, 11
        tl_add_sigma
        tl_load 4, .Le, Y+4*3             ; d becomes e where it lies
        tl_add_word .Le, .Ltotal
        tl_store 4, .Le, Y+4*3

        tl_move_word .Ls, .La
        clc
        .irp byte, 0, 1, 2, 3             ; Maj = b ^ ((a ^ b) & (b ^ c))
          ldd r0, Y+4+\byte
          eor .Ls+\byte, r0
          and .Lbc+\byte, .Ls+\byte
          eor r0, .Lbc+\byte
          adc .Ltotal+\byte, r0
        .endr
        tl_move_word .Lbc, .Ls
        tl_start .La, 2                   ; Σ0, with 13 = 16 − 1 − 2 and 22 = 24 − 2
        tl_turn_left 1
        tl_mix eor, .La, 3
        tl_turn_left 2
        tl_rotated .La, 2
        tl_add_sigma
        tl_move_word .La, .Ltotal
        tl_each 4, st, -Y, .La+3-.Li
      .endm

      tl_save 17
      tl_enter_bank r20
      push r24
      push r25
      movw r26, r24
      movw r24, r22
      movw r30, r18
      movw r28, r16
      clr r23

    1:
      adiw r28, 32                        ; a to h, from X to the top of the window
      ldi r22, 4
    2:
      .rept 8
        ld r0, X+
        st Y+, r0
      .endr
      dec r22
      brne 2b
      sbiw r28, 32

      movw r26, r24
      adiw r26, 32
      sbrc r23, 5
      rjmp 4f
      cpse r23, r1
      rjmp 8f
    3:
      movw r26, r24
    4:
      tl_load 4, .La, Y+0
      tl_load 4, .Le, Y+4*4
      tl_load 4, .Lbc, Y+4
      tl_with_memory 4, eor, .Lbc, Y+4*2
      ldi r22, 8
    5:
      tl_round
      dec r22
      breq 6f
      rjmp 5b
    6:
      movw r26, r28
      subi r23, -32
      cpse r23, r1
      rjmp 1b

      pop r27                             ; adds a to h to the state, and clears the window
      pop r26
      ldi r22, 8
    7:
      tl_load 4, .Ltotal, Y+0
      tl_add_next_word
      sbiw r26, 4
      .irp byte, 0, 1, 2, 3
        st X+, .Ltotal+\byte
        std Y+32, r1
        st Y+, r1
      .endr
      dec r22
      brne 7b
      tl_leave_bank
      tl_return 17

    8:
      tl_schedule
      rjmp 3b

      .irp name, tl_move_word, tl_add_word, tl_add_next_word, tl_mix, tl_start, tl_turn_left, tl_shift_towards
        .purgem \name
      .endr
      .irp name, tl_rotated, tl_shifted, tl_add_sigma, tl_schedule, tl_round
        .purgem \name
      .endr
      )" ::
          : "memory");
}

struct sha256 {
  static constexpr bool present = true;

  static TINYLIMB_INLINE void compress(uint32_t* state, uint32_t* w, byte_source constants) {
    uint8_t window[sha256_window_bytes];
    sha256_block(state, w, constants.address(), window);
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
