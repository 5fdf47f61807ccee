// AES-128 by tables, for chips with no cache. 315 cycles a round on CPUXv2.
//
//   r4–r7   a column's bytes       r10, r11  the round key's latest column      r14  the S-box
//   r8, r9  sums of two of them    r12, r13  the state, and the next one        r15  the round constant
// On the stack: the round key, the two states, and the block's address.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

struct aes {
  static constexpr bool present = true;

  static TINYLIMB_INLINE void encrypt(uint8_t* block, const uint8_t* key, byte_source sbox) {
    rounds(block, key, uint16_t(uint32_t(sbox.address())));
  }

 private:
  TINYLIMB_MSP430_KERNEL static void rounds(uint8_t* /*r12*/, const uint8_t* /*r13*/, uint16_t /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .pushsection .rodata.tinylimb_doubles, "a", @progbits     ; twice each element of GF(256)
    .Ltl_doubles:
      .set .Lbyte, 0
      .rept 256
        .byte ((2 * .Lbyte) & 0xff) ^ ((.Lbyte / 128) * 0x1b)
        .set .Lbyte, .Lbyte + 1
      .endr
      .balign 2
      .popsection

      .macro tl_substitute base, place, to
        .set .Lbyte, (\place) & 15
        mov.b .Lbyte(\base), \to
        add r14, \to
        mov.b @\to, \to
      .endm
      .macro tl_shifted_column
        tl_substitute r12, .Lat, r4
        tl_substitute r12, .Lat+5, r5
        tl_substitute r12, .Lat+10, r6
        tl_substitute r12, .Lat+15, r7
      .endm
      .macro tl_join low, high
        swpb \high
        bis \high, \low
      .endm
      .macro tl_finish_pair low, high, key, at
        tl_join \low, \high
        xor \at(r1), \key
        mov \key, \at(r1)
        xor \key, \low
        mov \low, \at(r13)
      .endm
      .macro tl_emit_pair low, high, key, at
        xor \at(r1), \key
        xor.b \key, \low
        mov.b \low, \at(r13)
        swpb \high
        xor \key, \high
        swpb \high
        mov.b \high, \at+1(r13)
      .endm

      tl_near r12, r13
      tl_save 4
      push r12
      sub #48, r1
      mov r1, r15
      mov #8, r5
    1:
      .irp at, 0, 1
        mov.b @r13+, r4
        mov.b r4, \at(r15)
        xor.b @r12+, r4
        mov.b r4, 16+\at(r15)
      .endr
      incd r15
      dec r5
      jnz 1b
      mov r15, r12
      mov r15, r13
      add #16, r13
      mov #1, r15

    2:
      tl_substitute r1, 13, r10
      tl_substitute r1, 14, r4
      tl_substitute r1, 15, r11
      tl_substitute r1, 12, r5
      tl_join r10, r4
      tl_join r11, r5
      xor r15, r10
      mov.b .Ltl_doubles(r15), r15
      .set .Lat, 0
      cmp #0x6c, r15
      jeq 3f
      .rept 4
        tl_shifted_column             ; a, b, c and d
        mov r4, r8
        xor r5, r8                    ; a + b
        mov r6, r9
        xor r7, r9                    ; c + d
        xor r5, r6                    ; b + c
        xor r9, r5
        xor.b .Ltl_doubles(r8), r5    ; 2a + 3b + c + d
        xor r9, r4
        xor.b .Ltl_doubles(r6), r4    ; a + 2b + 3c + d
        xor r8, r7
        xor.b .Ltl_doubles(r9), r7    ; a + b + 2c + 3d
        .irp other, r9, r5, r4, r7
          xor \other, r8              ; mixing keeps the column's sum
        .endr
        tl_finish_pair r5, r4, r10, .Lat
        tl_finish_pair r7, r8, r11, .Lat+2
        .set .Lat, .Lat + 4
      .endr
      mov r12, r4
      mov r13, r12
      mov r4, r13
      jmp 2b

    3:
      mov 48(r1), r13
      .set .Lat, 0
      .rept 4
        tl_shifted_column
        tl_emit_pair r4, r5, r10, .Lat
        tl_emit_pair r6, r7, r11, .Lat+2
        .set .Lat, .Lat + 4
      .endr
      add #48, r1
      .rept 24
        push #0
      .endr
      add #50, r1
      .irp name, tl_substitute, tl_shifted_column, tl_join, tl_finish_pair, tl_emit_pair
        .purgem \name
      .endr
      tl_return 4
    )" TINYLIMB_MSP430_END);
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
