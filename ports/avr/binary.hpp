// GF(2^m): López and Dahab's comb with a table of 16 multiples, squares by table, and the fold.
//
// The table is cut into strips of at most 21 bytes, so that a strip of the running sum stays in registers.
#pragma once

#include "kernel.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

template <class Port, class Field>
struct binary : portable_binary<Port, Field> {
  using plain = portable_binary<Port, Field>;
  using plain::limbs;

  static constexpr size_t entry_bytes = (Field::m + 3 + 7) / 8;
  static constexpr size_t strips = (entry_bytes + 20) / 21;
  static constexpr size_t width = (entry_bytes + strips - 1) / strips;
  static_assert(strips == 1 || width <= 19, "mul's window would reach its count of strips");
  static constexpr size_t stride = larger(width, 16);  // at 16 a digit is its own offset
  static constexpr size_t table_limbs = strips * 16 * stride;
  static constexpr size_t wide_limbs = limbs + strips * width;
#ifdef __OPTIMIZE_SIZE__
  static constexpr size_t unrolled_rows = 1;
#else
  static constexpr size_t unrolled_rows = 8;
#endif

  // Entry d is d·a. One byte of all the entries at a time, in the order of a Gray code: 64 cycles.
  //   r18–r21  this byte of a, a·z, a·z² and a·z³      r0  the entry's      r23  bytes left in the strip
  //   X        a                                       Z   a group of four entries
  TINYLIMB_AVR_KERNEL static void prepare(uint8_t* /*table*/, const uint8_t* /*a*/) {
    __asm__ volatile(R"(
      .macro tl_entry entry, change
        eor r0, \change
        .set .Lmove, (\entry & 12)*%[stride] - .Lgroup
        .if .Lmove
          subi r30, lo8(0-(.Lmove))
          sbci r31, hi8(0-(.Lmove))
          .set .Lgroup, .Lgroup + .Lmove
        .endif
        .set .Lat, (\entry & 3)*%[stride]
        std Z+.Lat, r0
      .endm
      movw r30, r24
      movw r26, r22
      clr r18
      clr r19
      clr r20
      .set .Lleft, %[n]
      .rept %[strips]
        .if .Lleft < %[width]      ; the last strip runs past a
          ldi r23, .Lleft
          rcall 1f
          ldi r25, %[width] - .Lleft
        4:
          ldi r23, 1
          lsl r18
          ldi r18, 0
          rcall 2f
          dec r25
          brne 4b
        .else
          ldi r23, %[width]
          rcall 1f
        .endif
        subi r30, lo8(%[width] - 16*%[stride])
        sbci r31, hi8(%[width] - 16*%[stride])
        .set .Lleft, .Lleft - %[width]
      .endr
    3:
      ret
    1:
      lsl r18
      ld r18, X+
    2:
      mov r21, r18
      rol r21
      lsl r19
      mov r19, r21
      rol r21
      lsl r20
      mov r20, r21
      rol r21
      st Z, r1
      mov r0, r18
      std Z+%[stride], r0
      .set .Lgroup, 0
      tl_entry 3, r19
      tl_entry 2, r18
      tl_entry 6, r20
      tl_entry 7, r18
      tl_entry 5, r19
      tl_entry 4, r18
      tl_entry 12, r21
      tl_entry 13, r18
      tl_entry 15, r19
      tl_entry 14, r18
      tl_entry 10, r20
      tl_entry 11, r18
      tl_entry 9, r19
      tl_entry 8, r18
      subi r30, lo8(.Lgroup - 1)
      sbci r31, hi8(.Lgroup - 1)
      dec r23
      brne 1b
      ret
      .purgem tl_entry
      )" ::[n] "n"(limbs),
                     [strips] "n"(strips), [width] "n"(width), [stride] "n"(stride)
                     : "memory");
  }

  // Each strip takes two passes over b, for its low digits and for its high ones, whose sum is shifted as it
  // is stored. A row adds an entry to the window as it moves the window down a byte: 3 cycles a byte.
  //   r2 up    the window, of width − 1 bytes     r22:r23  the strip     r24  rows left
  //   X  b     Y  the product     Z  the entry    r25      the stride, or the product's next byte
  TINYLIMB_AVR_KERNEL static void mul(uint8_t* /*wide*/, const uint8_t* /*table*/, const uint8_t* /*b*/,
                                      bool /*adds*/) {
    __asm__ volatile(
#include "vectors.inc"
        R"(
      .set .Lwindow, %[width] - 1
      .set .Lsaved, 17
      .if .Lwindow < 16
        .set .Lsaved, .Lwindow + 1
      .endif

      .macro tl_put high, fresh, byte
        .if \fresh
          st Y+, \byte
        .elseif \high
          .if .Lwindow > 19
            ldi r30, 16
            mul \byte, r30
          .else
            mul \byte, r21
          .endif
          eor r25, r0
          st Y+, r25
          ld r25, Y
          eor r25, r1
        .else
          ld r1, Y
          eor r1, \byte
          st Y+, r1
        .endif
      .endm

      .macro tl_row high, fresh
        ld r30, X+
        .if %[stride] == 16
          .if \high == 0
            swap r30
          .endif
          andi r30, 0xf0
          ldi r31, 0
          add r30, r22
          adc r31, r23
        .else
          .if \high
            swap r30
            andi r30, 15
            ldi r31, %[stride]
            mul r30, r31
          .else
            andi r30, 15
            mul r30, r25
          .endif
          movw r30, r22
          add r30, r0
          adc r31, r1
        .endif
        ld r0, Z+
        eor r0, r2
        .set .Li, 2
        .rept .Lwindow - 1
          ld .Li, Z+
          eor .Li, .Li+1
          .set .Li, .Li + 1
        .endr
        ld .Li, Z
        tl_put \high, \fresh, r0
      .endm

      .macro tl_pass high, fresh, rows
        clr r2
        clr r3
        .set .Li, 4
        .rept .Lwindow/2 - 1
          movw .Li, r2
          .set .Li, .Li + 2
        .endr
        .if .Lwindow & 1
          clr .Li
        .endif
        ldi r24, (\rows + %[unrolled] - 1) / %[unrolled]
        .if \high
          ld r25, Y
        .else
          ldi r25, %[stride]
        .endif
        .set .Lskipped, (\rows + %[unrolled] - 1) / %[unrolled] * %[unrolled] - \rows
        rjmp 5f
      1:
        .rept .Lskipped
          tl_row \high, \fresh
        .endr
      5:
        .rept %[unrolled] - .Lskipped
          tl_row \high, \fresh
        .endr
        dec r24
        breq 6f
        rjmp 1b
      6:
        .set .Li, 2
        .rept .Lwindow
          tl_put \high, \fresh, .Li
          .set .Li, .Li + 1
        .endr
        .if \high
          st Y, r25
        .endif
        subi r26, \rows
        sbci r27, 0
        subi r28, \rows + .Lwindow
        sbci r29, 0
      .endm

      tl_save .Lsaved
      movw r28, r24
      movw r26, r20
      ldi r21, 16
      ldi r20, %[strips]
      sbrc r18, 0
      rjmp 3f
      movw r30, r24
      subi r30, lo8(0-%[n]-.Lwindow)
      sbci r31, hi8(0-%[n]-.Lwindow)
      .rept %[wide] - %[n] - .Lwindow
        st Z+, r1
      .endr
      tl_pass 0, 1, %[n]      ; stores, so that only the rest needed zeros
      rjmp 2f
    3:
      tl_pass 0, 0, %[n]
    2:
      tl_pass 1, 0, %[high_rows]
      .if %[strips] > 1
        adiw r28, %[width]
        subi r22, lo8(0-16*%[stride])
        sbci r23, hi8(0-16*%[stride])
        dec r20
        breq 4f
        rjmp 3b
      .endif
    4:
      tl_return .Lsaved
      .purgem tl_pass
      .purgem tl_row
      .purgem tl_put
      )" ::[n] "n"(limbs),
        [high_rows] "n"((Field::m + 3) / 8), [wide] "n"(wide_limbs), [strips] "n"(strips), [width] "n"(width),
        [stride] "n"(stride), [unrolled] "n"(unrolled_rows)
        : "memory");
  }

  // The table interleaves a byte's two digits, and masks part them again. 13 cycles a byte.
  TINYLIMB_AVR_KERNEL static void sqr(uint8_t* /*wide*/, const uint8_t* /*a*/) {
    __asm__ volatile(
#include "flash.inc"
        R"(
      .ifndef tinylimb_interleaved
        .pushsection .progmem.data.tinylimb_interleaved, "aG", @progbits, tinylimb_interleaved, comdat
        .weak tinylimb_interleaved
        .p2align 8
      tinylimb_interleaved:
        .irp high, 0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85
          .irp low, 0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85
            .byte 2*\high + \low
          .endr
        .endr
        .popsection
      .endif
      .macro tl_spread
        ld r30, X+
      )"
#ifdef __AVR_HAVE_ELPM__
        "elpm r18, Z"
#else
        "lpm r18, Z"
#endif
        R"(
        mov r19, r18
        andi r18, 0x55
        st Y+, r18
        lsr r19
        andi r19, 0x55
        st Y+, r19
      .endm
      movw r20, r28
      movw r28, r24
      movw r26, r22
      ldi r31, hi8(tinylimb_interleaved)
      ldi r18, hh8(tinylimb_interleaved)
      tl_enter_bank r18
      ldi r24, %[n] / 7
    1:
      .rept 7
        tl_spread
      .endr
      dec r24
      brne 1b
      .rept %[n] - %[n] / 7 * 7
        tl_spread
      .endr
      tl_leave_bank
      movw r28, r20
      ret
      .purgem tl_spread
      )" ::[n] "n"(limbs)
        : "memory");
  }

  // From the top down, each high byte is shifted by MUL into a window of the bytes that it lands on.
  // A trinomial's two terms lie far apart, and take a sweep each. At most 22 cycles a byte.
  //   r17  the high byte      r18–r21  the terms' powers of two      r22–r25  the window
  //   X    the high bytes     Y        the window's place            Z        r
  TINYLIMB_AVR_KERNEL static void fold(uint8_t* /*r*/, uint8_t* /*wide*/) {
    __asm__ volatile(R"(
      .macro tl_point low, high, to, from
        subi \low, lo8(\from-(\to))
        sbci \high, hi8(\from-(\to))
      .endm

      ; Adds every high byte times z^(spare + each exponent), from `least` to `most`.
      .macro tl_sweep is_last, least, most, exponents:vararg
        .set .Lnear, (%[spare] + \least) / 8
        .set .Lspan, (%[spare] + \most) / 8 + 1 - .Lnear
        .set .Lpower, 18
        .irp exponent, \exponents
          ldi .Lpower, 1 << ((%[spare] + \exponent) & 7)
          .set .Lpower, .Lpower + 1
        .endr
        .set .Lbyte, %[top] - %[n] + .Lnear + .Lspan + 1
        tl_point r26, r27, %[top]+1, .Lx
        tl_point r28, r29, .Lbyte, .Ly
        .rept %[top] - %[n] + 1 + 2*.Lspan
          .set .Lbyte, .Lbyte - 1                ; the window's lowest
          .set .Lhigh, .Lbyte - .Lnear + %[n]    ; the byte that lands there
          .if .Lbyte >= .Lnear
            .set .Lr, 22 + (.Lbyte & 3)
            ld .Lr, -Y
            .set .Ly, .Lbyte
          .endif
          .if (.Lhigh >= %[n]) && (.Lhigh <= %[top])
            ld r17, -X
            .set .Lpower, 18
            .irp exponent, \exponents
              .set .Lat, .Lbyte - .Lnear + (%[spare] + \exponent) / 8
              .set .Lr, 22 + (.Lat & 3)
              .if (%[spare] + \exponent) & 7
                mul r17, .Lpower
                eor .Lr, r0
                .set .Lr, 22 + ((.Lat + 1) & 3)
                eor .Lr, r1
              .else
                eor .Lr, r17
              .endif
              .set .Lpower, .Lpower + 1
            .endr
          .endif
          .if .Lhigh <= %[top]
            .set .Lat, .Lbyte + .Lspan
            .set .Lr, 22 + (.Lat & 3)
            .if \is_last && (.Lat < %[n])
              st -Z, .Lr
            .else
              .set .Lat, .Lat - .Ly
              std Y+.Lat, .Lr
            .endif
          .endif
        .endr
        .set .Lx, %[n]
      .endm

      push r17
      push r28
      push r29
      movw r26, r22
      movw r28, r22
      movw r30, r24
      tl_point r30, r31, %[n], 0
      .set .Lx, 0
      .set .Ly, 0
      .if %[k3]
        tl_sweep 1, 0, %[k3], 0, %[k1], %[k2], %[k3]
      .else
        tl_sweep 0, %[k1], %[k1], %[k1]
        tl_sweep 1, 0, 0, 0
      .endif
      pop r29
      pop r28
      pop r17
      clr r1
      ret
      .purgem tl_sweep
      .purgem tl_point
      )" ::[n] "n"(limbs),
                     [top] "n"((2 * Field::m - 2) / 8), [spare] "n"(plain::spare_bits), [k1] "n"(Field::k1),
                     [k2] "n"(Field::k2), [k3] "n"(Field::k3)
                     : "memory");
  }

  // 7 cycles a byte.
  TINYLIMB_AVR_KERNEL static void add(uint8_t* /*r*/, const uint8_t* /*a*/, const uint8_t* /*b*/) {
    __asm__ volatile(R"(
      movw r30, r24
      movw r24, r28
      movw r28, r22
      movw r26, r20
      .rept %[n]
        ld r18, X+
        ld r19, Y+
        eor r18, r19
        st Z+, r18
      .endr
      movw r28, r24
      ret
      )" ::[n] "n"(limbs)
                     : "memory");
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
