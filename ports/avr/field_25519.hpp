// The field of 2^255 − 19. Sums and products take their top byte first: what overflows bit 255 there goes in
// at the bottom, times 19, and the carries that come up cannot overflow again. So one pass is enough.
#pragma once

#include "fields.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// r = a ± b ∓ q·p, eight bytes at a time in r18...r25, with two carry chains that trade places through r1.
// q < 4 is the top two bits of the top bytes' sum, where a − b counts as the complement of ~a + b.
template <bool Subtract>
TINYLIMB_AVR_KERNEL void sum_25519(uint8_t* /*r*/, const uint8_t* /*a*/, const uint8_t* /*b*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      .macro tl_pass op
        .irp at, 0, 8, 16, 24
          tl_each 8, ld, 18+.Li, X+
          \op r18, r0
          clr r0
          tl_each 7, \op, 19+.Li, r0
          ror r1
          tl_with_memory 8, \op, 18, Y+\at
          rol r1
          clr r0
          .if \at == 24
            bld r0, 7
            eor r25, r0
          .endif
          tl_store 8, 18, Z+\at
        .endr
      .endm
      push r28
      push r29
      movw r28, r20
      movw r26, r22
      movw r30, r22
      ldd r18, Z+31
      ldd r19, Y+31
      movw r30, r24
      .if %0
        com r18
      .endif
      add r18, r19
      rol r18
      rol r18
      andi r18, 3
      bst r18, 0                          ; T: whether q times 2^255 flips the top bit
      ldi r19, 19
      mul r18, r19                        ; which also clears r1 and the carry
      .if %0
        tl_pass sbc
      .else
        tl_pass adc
      .endif
      clr r1
      pop r29
      pop r28
      ret
      .purgem tl_pass
      )" ::"n"(int(Subtract))
      : "memory");
}

// A bare kernel: r = low + 38·high, for the 64 bytes at Y. 13 cycles a byte.
//
//   r16   38      r17   zero      r18, r19   bytes      r20   the carry      r22   the top byte
TINYLIMB_AVR_KERNEL inline void fold_25519() {
  __asm__ volatile(R"(
      .macro tl_fold_byte                 ; r1:r0 = 38 times the high byte, plus the low one
        ldd r18, Y+32+.Lat
        ldd r19, Y+.Lat
        mul r18, r16
        add r0, r19
        adc r1, r17
      .endm
      ldi r16, 38
      clr r17
      .set .Lat, 31
      tl_fold_byte
      mov r22, r0
      lsl r22
      rol r1
      lsr r22
      ldi r18, 19
      mul r1, r18
      movw r20, r0
      .set .Lat, 0
      .rept 31
        tl_fold_byte
        add r0, r20
        .if .Lat == 0
          adc r1, r21
        .else
          adc r1, r17
        .endif
        st Z+, r0
        mov r20, r1
        .set .Lat, .Lat+1
      .endr
      add r22, r20
      st Z, r22
      ret
      .purgem tl_fold_byte
      )" ::
                       : "memory");
}

// A bare kernel: the Product into the first 64 bytes of scratch, and then its reduction.
template <bare_kernel Product>
TINYLIMB_AVR_KERNEL void product_25519() {
  __asm__ volatile(R"(
      .irp saved, r30, r31, r24, r25
        push \saved
      .endr
      movw r30, r24
      subi r24, -64
      sbci r25, -1
      )" TINYLIMB_AVR_CALL R"(
      .irp saved, r29, r28, r31, r30
        pop \saved
      .endr
      )" ::"i"(Product)
                   : "memory");
  __asm__ volatile(TINYLIMB_AVR_CALL "ret" ::"i"(fold_25519) : "memory");
}

// A bare kernel: r = 0x1db41·a + b. Column i is 0xdb41·a[i] + a[i − 2] + b[i], which fits three bytes.
//
//   r2:r3   the carry      r4:r5   the next      r6, r7   a[i − 2], a[i − 1]      r8   a[i]      r17   zero
TINYLIMB_AVR_KERNEL inline void mul_a24_add_25519() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      .irp cleared, r2, r3, r6, r7, r17
        clr \cleared
      .endr
      ldi r18, 0x41
      ldi r19, 0xdb
      ldi r16, 32
    1:
      ld r8, Y+
      ld r9, X+
      mul r8, r19
      movw r4, r0
      mul r8, r18
      add r6, r9
      adc r1, r17
      add r0, r6
      adc r4, r1
      adc r5, r17
      add r0, r2
      adc r4, r3
      adc r5, r17
      st Z+, r0
      movw r2, r4
      mov r6, r7
      mov r7, r8
      dec r16
      brne 1b

      clr r4                              ; r2...r4 = all from bit 255 up
      tl_chain 2, add, adc, 2, 6
      adc r4, r17
      lsl r0
      tl_each 3, adc, 2+.Li, 2+.Li
      lsr r0
      st -Z, r0
      ldi r16, 19                         ; r20...r22 = 19 times that
      mul r4, r16
      mov r22, r0
      mul r2, r16
      movw r20, r0
      mul r3, r16
      tl_chain 2, add, adc, 21, 0
      sbiw r30, 31
      .set .Lat, 0
      .rept 32
        ld r0, Z
        .if .Lat < 3
          adc r0, 20+.Lat
        .else
          adc r0, r17
        .endif
        st Z+, r0
        .set .Lat, .Lat+1
      .endr
      ret
      )" ::
          : "memory");
}

template <class Port, bool IsCompact>
struct field<Port, prime_25519, IsCompact> : no_25519_kernel {
  static constexpr bool present = true;
  static constexpr size_t scratch_limbs = 64 + (IsCompact ? 0 : double_block_scratch);

  static TINYLIMB_INLINE void mul(uint8_t* r, const uint8_t* a, const uint8_t* b, uint8_t* scratch) {
    if (IsCompact) return run_bare<product_25519<mul_32_looped>>(r, a, b, scratch);
    run_bare<product_25519<mul_32>>(r, a, b, scratch);
  }
  static TINYLIMB_INLINE void sqr(uint8_t* r, const uint8_t* a, uint8_t* scratch) {
    if (IsCompact) return mul(r, a, a, scratch);
    run_bare<product_25519<sqr_32>>(r, a, a, scratch);
  }
  static TINYLIMB_INLINE void add(uint8_t* r, const uint8_t* a, const uint8_t* b) {
    sum_25519<false>(r, a, b);
  }
  static TINYLIMB_INLINE void sub(uint8_t* r, const uint8_t* a, const uint8_t* b) {
    sum_25519<true>(r, a, b);
  }
  static TINYLIMB_INLINE void mul_a24_add(uint8_t* r, const uint8_t* a, const uint8_t* b, uint8_t* scratch) {
    run_bare<mul_a24_add_25519>(r, a, b, scratch);
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
