// Unrolled AVR arithmetic modulo the primes of secp160r1 and P-256. Inputs and results are below p.
#pragma once

#include "blocks.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// r = a ± b mod p, eight bytes at a time in r18...r25. A sum takes p off as it goes, its two carry chains
// trading places through r1; then either kind adds p back if it went below zero.
template <int Bytes, bool Subtract>
TINYLIMB_AVR_KERNEL void field_sum(uint8_t* /*r*/, const uint8_t* /*a*/, const uint8_t* /*b*/) {
  __asm__ volatile(
#include "primes.inc"
#include "vectors.inc"
      R"(
      .set .Ln, %0
      push r28
      push r29
      movw r30, r24
      movw r26, r22
      movw r28, r20
      clc
      .set .Lat, 0
      .set .Lcount, .Ln-(.Ln-1)/8*8
      .rept (.Ln+7)/8
        tl_each .Lcount, ld, 18+.Li, X+
        .if %1
          tl_with_memory .Lcount, sbc, 18, Y+.Lat
        .else
          tl_with_memory .Lcount, adc, 18, Y+.Lat
          ror r1
          tl_subtract_prime .Lcount, 18, .Lat
          rol r1
        .endif
        .if .Lat+.Lcount < .Ln
          tl_store .Lcount, 18, Z+.Lat
        .endif
        .set .Lat, .Lat+.Lcount
        .set .Lcount, 8
      .endr
      sbc r26, r26
      .if %1 == 0
        add r26, r1                       ; the borrow, less the carry that cancels it
        neg r26
        clr r1
      .endif
      tl_add_prime_masked 8, 18, 26, 27
      pop r29
      pop r28
      ret
      )" ::"n"(Bytes),
      "n"(int(Subtract))
      : "memory");
}

// r = a/2 mod P-256's prime, in 210 cycles: a shifted down, plus (p + 1)/2 if a is odd. That is
// 2^255 − 2^223 + 2^191 + 2^95, so nothing is added below byte 11.
//
//   r18...r25   eight bytes   r26, r27   0x80 and 0xff if a is odd   r1   the sum's carry, between the shifts
TINYLIMB_AVR_KERNEL inline void p256_half(uint8_t* /*r*/, const uint8_t* /*a*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      push r28
      push r29
      movw r30, r24
      movw r28, r22
      ld r27, Y
      lsr r27
      sbc r27, r27
      mov r26, r27
      andi r26, 0x80
      .irp at, 0, 8, 16, 24
        tl_load 8, 18, Y+\at
        .if \at < 24
          ldd r0, Y+\at+8
          lsr r0
        .else
          clc
        .endif
        .irp byte, 25, 24, 23, 22, 21, 20, 19, 18
          ror \byte
        .endr
        .if \at == 8
          add r21, r26
          tl_each 4, adc, 22+.Li, r1
          rol r1
        .elseif \at == 16
          lsr r1
          tl_each 7, adc, 18+.Li, r1
          adc r25, r26
          rol r1
        .elseif \at == 24
          mov r0, r27
          lsr r0
          lsr r1
          tl_each 3, adc, 18+.Li, r1
          adc r21, r26
          tl_each 3, adc, 22+.Li, r27
          adc r25, r0
        .endif
        tl_store 8, 18, Z+\at
      .endr
      pop r29
      pop r28
      ret
      )" ::
          : "memory");
}

// A bare kernel: the Product, which must keep Z, into the scratch; then its reduction by 2^160 ≡ c, where
// c = 2^31 + 1. 290 cycles on top of the product.
//
//   r2...r21   the low 160 bits   r22...r25   the bits above them   Y   the product   Z   r
template <bare_kernel Product>
TINYLIMB_AVR_KERNEL void secp160r1_product() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      push r30
      push r31
      movw r30, r24
      )" TINYLIMB_AVR_CALL R"(
      movw r28, r30
      pop r31
      pop r30
      clr r1

      ; high·2^31 + high + low < 2^192 − 2^160
      tl_load 20, 6, Y+20
      tl_each 3, mov, 2+.Li, r1
      clr r5
      lsr r25
      .set .Li, 24
      .rept 20
        ror .Li
        .set .Li, .Li-1
      .endr
      .irp half, 0, 20                    ; no carry is left by the shift, or by either sum
        tl_with_memory 20, adc, 2, Y+\half
        tl_each 4, adc, 22+.Li, r1
      .endr

      ; Folds the top as if it were one more, which also takes p off: adds (top + 1)·c, held in
      ; r22...r29. If that does not carry, p was too much and c comes off again.
      tl_each 4, sbci, 22+.Li, 0xff       ; subtracts −1
      movw r26, r22
      movw r28, r24
      clr r0
      lsr r29
      ror r28
      ror r27
      ror r26
      ror r0
      add r25, r0
      tl_each 4, adc, 26+.Li, r1
      tl_each 8, adc, 2+.Li, 22+.Li
      tl_each 12, adc, 10+.Li, r1

      sbc r22, r22
      com r22
      mov r23, r22
      andi r23, 0x80
      lsr r22
      tl_each 3, sbc, 2+.Li, r1
      sbc r5, r23
      tl_each 16, sbc, 6+.Li, r1
      tl_store 20, 2, Z+0
      ret
      )" ::"i"(Product)
      : "memory");
}

// A bare kernel: r = t/2^256 mod p for t at Y, which it destroys, in 740 cycles. Montgomery's quotient
// needs no product here. From t + q·p ≡ 0,
//   q = t + q·2^96 + q·2^192 − q·2^224 mod 2^256, which fixes q from the bottom up, and
//   r = t/2^256 + q + q/2^160 + q/2^64 − q/2^32, each term with the carry that it made in q.
//
//   r6...r25   part of q or r   r2, r3, r4   carries of the terms in 2^96, 2^192 and 2^224
//   r5         carry of t       r26          borrow of r − p
TINYLIMB_AVR_KERNEL inline void p256_reduce() {
  __asm__ volatile(
#include "primes.inc"
#include "vectors.inc"
      R"(
      .set .Ln, 32
      clr r1

      ; q replaces the low half of t. Its first 12 bytes are there already.
      tl_load 12, 6, Y+0
      tl_each 4, movw, 18+2*.Li, 6+2*.Li
      clc
      tl_with_memory 12, adc, 6, Y+12
      tl_store 12, 6, Y+12
      tl_with_memory 8, adc, 6, Y+24
      rol r2
      clc
      tl_each 8, adc, 6+.Li, 18+.Li
      rol r3
      clc
      tl_each 4, sbc, 10+.Li, 18+.Li
      rol r4
      tl_store 8, 6, Y+24

      ; The low 12 bytes of r, in r14...r25.
      tl_each 4, movw, 14+2*.Li, 18+2*.Li
      tl_load 4, 22, Y+8
      lsr r4
      tl_each 8, sbc, 14+.Li, 18+.Li
      tl_with_memory 4, sbc, 22, Y+12
      rol r4
      lsr r3
      tl_with_memory 12, adc, 14, Y+8
      rol r3
      lsr r2
      tl_with_memory 4, adc, 14, Y+20
      tl_each 8, adc, 18+.Li, 6+.Li
      rol r2
      clc
      tl_with_memory 12, adc, 14, Y+32
      rol r5
      ldi r27, 0xff
      clc
      tl_with_prime 12, sbc, 14, 0, 1, 27, 0
      rol r26
      tl_store 12, 14, Z+0

      ; The other 20, in r6...r25. r4 gathers the byte above them, which ends as 0, or −1 if p was too much.
      tl_each 4, movw, 18+2*.Li, 6+2*.Li
      tl_load 12, 6, Y+12
      lsr r4
      tl_each 16, sbc, 6+.Li, 10+.Li
      tl_each 4, sbc, 22+.Li, r1
      sbc r4, r4
      lsr r3
      tl_with_memory 12, adc, 6, Y+20
      tl_each 8, adc, 18+.Li, r1
      adc r4, r1
      lsr r2
      tl_each 20, adc, 6+.Li, r1
      adc r4, r1
      lsr r5
      tl_with_memory 20, adc, 6, Y+44
      adc r4, r1
      ldi r28, 1
      lsr r26
      tl_with_prime 20, sbc, 6, 12, 1, 27, 28
      sbc r4, r1

      tl_add_prime_masked 20, 6, 4, 2
      ret
      )" ::
          : "memory");
}

// A bare kernel: the Product, which must keep Z, into the first 64 bytes of scratch; then its reduction.
template <bare_kernel Product>
TINYLIMB_AVR_KERNEL void p256_product() {
  __asm__ volatile(R"(
      push r30
      push r31
      movw r30, r24
      subi r24, -64
      sbci r25, -1
      )" TINYLIMB_AVR_CALL R"(
      movw r28, r30
      pop r31
      pop r30
      )" ::"i"(Product)
                   : "memory");
  __asm__ volatile(TINYLIMB_AVR_JUMP::"i"(p256_reduce) : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
