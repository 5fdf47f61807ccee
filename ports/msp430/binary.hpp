// GF(2^m): squares and the fold and, for chips with no cache, López and Dahab's comb with a table of 16
// multiples. None of it uses the multiplier.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

template <class Port, class Field>
struct binary : portable_binary<Port, Field> {
  using plain = portable_binary<Port, Field>;
  using plain::limbs;

  // Two exchanges of bits interleave the digits of each byte, and masks part them again. 36 cycles a limb.
  TINYLIMB_MSP430_KERNEL static void sqr(limb* /*r12*/, const limb* /*r13*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      tl_near r12, r13
      mov #%c[n], r11
    1:
      mov @r13+, r14
      .irp distance, 2, 1
        mov r14, r15
        .rept \distance
          rra r15
        .endr
        xor r14, r15
        and #0x2222 - (\distance - 1) * 0x1616, r15    ; 0x0c0c, and then 0x2222
        xor r15, r14
        .rept \distance
          add r15, r15
        .endr
        xor r15, r14
      .endr
      mov r14, r15
      rra r15
      and #0x5555, r14
      and #0x5555, r15
      mov.b r14, 0(r12)
      mov.b r15, 1(r12)
      swpb r14
      swpb r15
      mov.b r14, 2(r12)
      mov.b r15, 3(r12)
      add #4, r12
      dec r11
      jnz 1b
      tl_return
    )" TINYLIMB_MSP430_WITH([n] "i"(limbs)));
  }

  // From the top down, each high limb is shifted into a window of the limbs that it lands on. A trinomial's
  // two terms lie far apart, and take a sweep each.
  //   r4–r6  the window      r11  the high limb      r14, r15  its shifted halves      r12  r      r13  wide
  TINYLIMB_MSP430_KERNEL static void fold(limb* /*r12*/, limb* /*r13*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      ; r15:r14 = r11 << `bits`, from the last shift or from the nearest whole byte.
      .macro tl_shift bits
        .if (\bits < .Lshifted) || (\bits > .Lshifted + 3)
          .set .Lshifted, (\bits + 3) & 24
          .if .Lshifted == 0
            mov r11, r14
            clr r15
          .elseif .Lshifted == 8
            mov r11, r14
            swpb r14
            mov.b r14, r15
            xor r15, r14      ; which sets the carry
            .if \bits < 8
              clrc
            .endif
          .else
            mov r11, r15
            sub r14, r14
            clrc
          .endif
        .endif
        .rept 4
          .if .Lshifted < \bits
            add r14, r14
            addc r15, r15
            .set .Lshifted, .Lshifted + 1
          .elseif .Lshifted > \bits
            rrc r15
            rrc r14
            .set .Lshifted, .Lshifted - 1
          .endif
        .endr
      .endm

      ; Adds every high limb times z^(spare + each exponent), from `least` to `most`.
      .macro tl_sweep is_last, least, most, exponents:vararg
        .set .Lnear, (%c[spare] + \least) / 16
        .set .Lspan, (%c[spare] + \most) / 16 + 1 - .Lnear
        .set .Llimb, %c[top] - %c[n] + .Lnear + .Lspan + 1
        .rept %c[top] - %c[n] + 1 + 2 * .Lspan
          .set .Llimb, .Llimb - 1                 ; the window's lowest
          .set .Lhigh, .Llimb - .Lnear + %c[n]    ; the limb that lands there
          .set .Lturn, .Llimb + 3
          .if .Llimb >= .Lnear
            tl_to mov, 2*.Llimb(r13), 0
          .endif
          .if (.Lhigh >= %c[n]) && (.Lhigh <= %c[top])
            mov 2*.Lhigh(r13), r11
            .set .Lshifted, 99
            .irp exponent, \exponents
              .set .Lat, (%c[spare] + \exponent) / 16 - .Lnear
              .set .Lbits, (%c[spare] + \exponent) & 15
              .if .Lbits
                tl_shift .Lbits
                tl_to xor, r14, .Lat
                tl_to xor, r15, .Lat+1
              .else
                tl_to xor, r11, .Lat
              .endif
            .endr
          .endif
          .set .Lat, .Llimb + .Lspan
          .if .Lhigh > %c[top]
          .elseif \is_last && (.Lat < %c[n])
            tl_from mov, .Lspan, 2*.Lat(r12)
          .else
            tl_from mov, .Lspan, 2*.Lat(r13)
          .endif
        .endr
      .endm

      tl_near r12, r13
      tl_save 4, 6
      .set .Lwindow, 3
      .if %c[k3]
        tl_sweep 1, 0, %c[k3], 0, %c[k1], %c[k2], %c[k3]
      .else
        tl_sweep 0, %c[k1], %c[k1], %c[k1]
        tl_sweep 1, 0, 0, 0
      .endif
      tl_return 4, 6
      .purgem tl_sweep
      .purgem tl_shift
    )" TINYLIMB_MSP430_WITH([n] "i"(limbs), [top] "i"((2 * Field::m - 2) / 16),
                            [spare] "i"(plain::spare_bits), [k1] "i"(Field::k1), [k2] "i"(Field::k2),
                            [k3] "i"(Field::k3)));
  }
};

// The table is cut into strips of at most eight limbs, so that a strip of the running sum stays in registers.
// A strip's entries are 16 bytes apart, so a byte's high digit is its own offset.
template <class Port, class Field>
struct binary_comb : binary<Port, Field> {
  using binary<Port, Field>::limbs;

  static constexpr size_t entry_limbs = (Field::m + 3 + 15) / 16;
  static constexpr size_t strips = (entry_limbs + 7) / 8;
  static constexpr size_t width = (entry_limbs + strips - 1) / strips;
  static constexpr size_t table_limbs = strips * 128;
  static constexpr size_t sum_limbs = limbs + strips * width;
  static constexpr size_t wide_limbs = sum_limbs + 2 * limbs;

  // Entry d is d·a. One limb of all the entries at a time, in the order of a Gray code: 80 cycles.
  //   r8–r11  this limb of a, a·z, a·z² and a·z³      r14  the entry's      r15  limbs left in the strip
  TINYLIMB_MSP430_KERNEL static void prepare(limb* /*r12*/, const limb* /*r13*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_entry entry, change
        xor \change, r14
        mov r14, 16*\entry(r12)
      .endm
      tl_near r12, r13
      tl_save 6
      clr r8
      clr r9
      clr r10
      mov #%c[n], r6
      mov #%c[strips], r7
    1:
      mov #%c[width], r15
    2:
      clr r11
      dec r6
      jn 3f                   ; the last strip may run past a
      mov @r13+, r11
    3:
      .irp last, r8, r9, r10
        add \last, \last
        mov r11, \last
        addc r11, r11
      .endr
      mov #0, 0(r12)
      mov r8, r14
      mov r14, 16(r12)
      tl_entry 3, r9
      tl_entry 2, r8
      tl_entry 6, r10
      tl_entry 7, r8
      tl_entry 5, r9
      tl_entry 4, r8
      tl_entry 12, r11
      tl_entry 13, r8
      tl_entry 15, r9
      tl_entry 14, r8
      tl_entry 10, r10
      tl_entry 11, r8
      tl_entry 9, r9
      tl_entry 8, r8
      add #2, r12
      dec r15
      jnz 2b
      add #256 - 2 * %c[width], r12
      dec r7
      jnz 1b
      tl_return 6
      .purgem tl_entry
    )" TINYLIMB_MSP430_WITH([n] "i"(limbs), [strips] "i"(strips), [width] "i"(width)));
  }

  // Horner's rule over the four digits of b's limbs.
  static TINYLIMB_NOINLINE void mul(limb* product, const limb* table, const limb* b, bool adds) {
    limb* const before = product + sum_limbs;
    const uint8_t* const bytes = reinterpret_cast<const uint8_t*>(b);
    if (adds) Port::copy(before, product, 2 * limbs);
    Port::zero(product, sum_limbs);
    for (size_t half = 2; half-- != 0;) {
      add_rows<true>(product, table, bytes + half);
      shift_by_digit(product);
      add_rows<false>(product, table, bytes + half);
      if (half != 0) shift_by_digit(product);
    }
    for (size_t i = 0; adds && i < 2 * limbs; i += limbs)
      binary_comb::add(product + i, product + i, before + i);
  }

  // 7 cycles a limb.
  TINYLIMB_MSP430_KERNEL static void add(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .set .Lat, 0
      .rept %c[n]
        mov @r13+, r15
        xor @r14+, r15
        mov r15, .Lat(r12)
        .set .Lat, .Lat + 2
      .endr
      tl_return
    )" TINYLIMB_MSP430_WITH([n] "i"(limbs)));
  }

 private:
  // Adds, at limb i, the entry for one digit of bytes[2i]. 2 cycles a limb, and 9 or 13 more for each row.
  //   r4 up  the window, of width − 1 limbs      r11  strips left      r15  the entry
  //   r12    the sum                             r13  the strip        r14  the bytes
  template <bool IsHigh>
  TINYLIMB_MSP430_KERNEL static void add_rows(limb* /*r12*/, const limb* /*r13*/, const uint8_t* /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .set .Lwindow, %c[width] - 1
      tl_near r12, r13, r14
      tl_save 4, (3+.Lwindow)
      mov #%c[strips], r11
    1:
      .set .Lturn, 0
      .rept %c[n]
        mov.b 2*.Lturn(r14), r15
        .if %c[high]
          and #0xf0, r15
        .else
          add r15, r15
          add r15, r15
          add r15, r15
          add.b r15, r15
        .endif
        add r13, r15
        .set .Lat, 0
        .rept .Lwindow
          .if .Lturn
            tl_to xor, @r15+, .Lat
          .else
            tl_to mov, @r15+, .Lat
          .endif
          .set .Lat, .Lat + 1
        .endr
        tl_from xor, 0, 2*.Lturn(r12)
        tl_to mov, @r15, 0
        .set .Lturn, .Lturn + 1
      .endr
      .rept .Lwindow
        tl_from xor, 0, 2*.Lturn(r12)
        .set .Lturn, .Lturn + 1
      .endr
      add #2 * %c[width], r12
      add #256, r13
      dec r11
      jz 2f
      tl_on_code mov, #1b, r0
    2:
      tl_return 4, (3+.Lwindow)
    )" TINYLIMB_MSP430_WITH([n] "i"(limbs), [strips] "i"(strips), [width] "i"(width),
                            [high] "i"(IsHigh ? 1 : 0)));
  }

  // sum·z⁴, in blocks of seven limbs. Each of a block's four shifts keeps its carry in a register of its own.
  // 11 cycles a limb.
  //   r4–r10  the block      r11, r13–r15  the carries
  TINYLIMB_MSP430_KERNEL static void shift_by_digit(limb* /*r12*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_block step, count
        .set .Lat, 0
        .rept \count
          .if \step == 0
            tl_to mov, @r12+, .Lat
          .elseif \step == 1
            .irp number, 4, 5, 6, 7, 8, 9, 10
              .if \number == 4 + .Lat
                addc r\number, r\number
              .endif
            .endr
          .else
            .set .Lback, 2 * (.Lat - \count)
            tl_from mov, .Lat, .Lback(r12)
          .endif
          .set .Lat, .Lat + 1
        .endr
      .endm
      tl_save 4
      .set .Lwindow, 7
      .set .Lturn, 0
      .set .Lleft, %c[count]
      .rept (%c[count] + 6) / 7
        .set .Lcount, .Lleft
        .if .Lleft > 7
          .set .Lcount, 7
        .endif
        tl_block 0, .Lcount
        .irp carry, r11, r13, r14, r15
          .if .Lleft == %c[count]
            clrc
          .else
            rrc \carry
          .endif
          tl_block 1, .Lcount
          .if .Lleft > 7
            rlc \carry
          .endif
        .endr
        tl_block 2, .Lcount
        .set .Lleft, .Lleft - 7
      .endr
      tl_return 4
      .purgem tl_block
    )" TINYLIMB_MSP430_WITH([count] "i"((2 * Field::m - 2) / 16 + 1)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
