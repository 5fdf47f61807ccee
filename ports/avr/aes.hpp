// AES-128 encryption on AVR, with the whole state in registers.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// About 300 cycles a round, its key included. The S-box fills one page of 256 bytes, so a byte is the low
// half of its own address.
//
//   r2...r17    the state, column by column       r26   the round constant      Y   the round key, on the
//   stack r18...r21   the key's latest column           r27   0x1b                    Z   the S-box r22...r25
//   sums of a column's bytes
TINYLIMB_AVR_KERNEL inline void aes_encrypt(uint8_t* /*block*/, const uint8_t* /*key*/, uint32_t /*sbox*/) {
  __asm__ volatile(
#include "flash.inc"
#include "vectors.inc"
      R"(
      .set .Lstate, 2
      .set .Lkey, 18

      ; to = S(the byte in r30); then r30 = next.
      .macro tl_substitute to, next
      )"
#ifdef __AVR_HAVE_ELPM__
      "elpm \\to, Z"
#else
      "lpm \\to, Z"
#endif
      R"(
        .ifnb \next
          mov r30, \next
        .endif
      .endm

      ; Substitutes a, b, c and d, and moves each one place to the left.
      .macro tl_substitute_and_turn a, b, c, d
        mov r30, \a
        tl_substitute r0, \b
        tl_substitute \a, \c
        tl_substitute \b, \d
        tl_substitute \c
        mov \d, r0
      .endm

      .macro tl_substitute_and_swap a, b
        mov r30, \a
        tl_substitute r0, \b
        tl_substitute \a
        mov \b, r0
      .endm

      ; byte ^= the column's sum ^ 2·pair, in GF(2^8).
      .macro tl_mix byte, pair
        lsl \pair
        sbc r0, r0
        and r0, r27
        eor \byte, r0
        eor \byte, \pair
        eor \byte, r25
      .endm

      .macro tl_mix_column a
        movw r22, \a
        movw r24, \a+2
        eor r22, r23                      ; a ^ b
        eor r23, r24                      ; b ^ c
        eor r24, r25                      ; c ^ d
        mov r25, r22
        eor r25, r24
        tl_mix \a, r22
        tl_mix \a+1, r23
        tl_mix \a+2, r24
        mov \a+3, r25                     ; mixing keeps the sum
        tl_each 3, eor, \a+3, \a+.Li
      .endm

      tl_save 17
      tl_enter_bank r20
      push r24
      push r25
      mov r31, r19
      movw r26, r24
      tl_each 16, ld, .Lstate+.Li, X+
      movw r28, r22
      tl_load 4, .Lkey, Y+12
      .irp at, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
        ldd r0, Y+\at
        push r0
        eor .Lstate+\at, r0
      .endr
      in r28, 0x3d
      in r29, 0x3e
      adiw r28, 1
      ldi r26, 1
      ldi r27, 0x1b

    1:
      .irp at, 0, 4, 8, 12                ; SubBytes and ShiftRows
        mov r30, .Lstate+\at
        tl_substitute .Lstate+\at
      .endr
      tl_substitute_and_turn .Lstate+1, .Lstate+5, .Lstate+9, .Lstate+13
      tl_substitute_and_swap .Lstate+2, .Lstate+10
      tl_substitute_and_swap .Lstate+6, .Lstate+14
      tl_substitute_and_turn .Lstate+15, .Lstate+11, .Lstate+7, .Lstate+3

      cpi r26, 0x36
      brne 2f
      rjmp 3f
    2:
      .irp at, 0, 4, 8, 12
        tl_mix_column .Lstate+\at
      .endr

    3:
      tl_substitute_and_turn .Lkey, .Lkey+1, .Lkey+2, .Lkey+3
      eor .Lkey, r26
      .set .Lat, 0
      .rept 16                            ; the next round key, and AddRoundKey
        ldd r0, Y+.Lat
        eor .Lkey+(.Lat&3), r0
        std Y+.Lat, .Lkey+(.Lat&3)
        eor .Lstate+.Lat, .Lkey+(.Lat&3)
        .set .Lat, .Lat+1
      .endr
      lsl r26
      brcc 4f
      mov r26, r27
    4:
      cpi r26, 0x6c
      breq 5f
      rjmp 1b

    5:
      ldi r26, 16
    6:
      st Y+, r1
      pop r0
      dec r26
      brne 6b
      pop r27
      pop r26
      tl_each 16, st, X+, .Lstate+.Li
      tl_each 8, mov, .Lkey+.Li, r1
      clr r30
      tl_leave_bank
      tl_return 17

      .irp name, tl_substitute, tl_substitute_and_turn, tl_substitute_and_swap, tl_mix, tl_mix_column
        .purgem \name
      .endr
      )" ::
          : "memory");
}

struct aes {
  static constexpr bool present = true;

  static TINYLIMB_INLINE void encrypt(uint8_t* block, const uint8_t* key, byte_source sbox) {
    aes_encrypt(block, key, sbox.address());
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
