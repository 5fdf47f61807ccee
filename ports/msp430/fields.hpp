// The field_kernels of secp160r1 and P-256: the port's products, then reductions that only add.
// All inputs and results are below p.
#pragma once

#include "settings.hpp"

#if TINYLIMB_MSP430_MULTIPLIER == 32
#include "fixed_columns.hpp"
#elif TINYLIMB_MSP430_MULTIPLIER == 16
#include "fixed_strips.hpp"
#else
#include "software.hpp"
#endif

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

template <class Port, class Prime>
struct field : no_field_kernel {};

// Sums modulo a prime whose limbs are all ones, but for those in Zeros (a bit a limb) and one that is Odd.
template <size_t Limbs, unsigned Zeros, size_t OddPlace, limb Odd>
struct field_sums {
  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { combine<true>(r, a, b); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { combine<false>(r, a, b); }

 private:
  // 15 cycles a limb to add and 12 to subtract. r15 is the mask under which p corrects the result.
  template <bool Add>
  TINYLIMB_MSP430_KERNEL static void combine(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_limbs step, op, ones, odd
        .set .Lat, 0
        .rept %c[limbs]
          .if .Lat == 2 * %c[odd_place]
            \step \op, \odd
          .elseif (%c[zeros] >> (.Lat / 2)) & 1
            \step \op, #0
          .else
            \step \op, \ones
          .endif
          .set .Lat, .Lat + 2
        .endr
      .endm
      .macro tl_combine op, unused
        mov @r13+, r11
        \op @r14+, r11
        mov r11, .Lat(r12)
      .endm
      .macro tl_compare op, prime
        mov @r13+, r11
        \op \prime, r11
      .endm
      .macro tl_correct op, prime
        \op \prime, .Lat(r12)
      .endm

      .if %c[add]
        clrc
        tl_limbs tl_combine, addc
        subc r15, r15             ; all ones if the sum fits
        mov r12, r13
        setc
        tl_limbs tl_compare, subc, #-1, #%c[odd]
        subc r14, r14             ; all ones if its limbs are below p
        and r14, r15
        inv r15
        mov #%c[odd], r14
        and r15, r14
        setc
        tl_limbs tl_correct, subc, r15, r14
      .else
        setc
        tl_limbs tl_combine, subc
        subc r15, r15
        mov #%c[odd], r14
        and r15, r14
        clrc
        tl_limbs tl_correct, addc, r15, r14
      .endif
      tl_return
      .purgem tl_limbs
      .purgem tl_combine
      .purgem tl_compare
      .purgem tl_correct
    )" TINYLIMB_MSP430_WITH([add] "i"(Add ? 1 : 0), [limbs] "i"(Limbs), [zeros] "i"(Zeros),
                            [odd_place] "i"(OddPlace), [odd] "i"(Odd)));
  }
};

template <class Port, class Prime, size_t Limbs>
struct field_products {
  using products = fixed_products<Port, Limbs>;
  struct slots {
    TINYLIMB_SLOTS(slots, limb, (n), (product, 2 * n), (rest, products::scratch_limbs));
  };

  static constexpr bool present = true, is_canonical = true;
  static constexpr size_t scratch_limbs = slots::limbs(Limbs);

  static void mul(limb* r, const limb* a, const limb* b, limb* scratch) {
    const slots in(scratch_at(scratch), Limbs);
    products::mul(in.product, a, b, in.rest);
    field<Port, Prime>::reduce(r, in.product);
  }

  static void sqr(limb* r, const limb* a, limb* scratch) {
    const slots in(scratch_at(scratch), Limbs);
    products::sqr(in.product, a, in.rest);
    field<Port, Prime>::reduce(r, in.product);
  }
};

template <class Port>
struct field<Port, prime_secp160r1> : field_products<Port, prime_secp160r1, 10>,
                                      field_sums<10, 0, 1, 0x7fff> {
  static constexpr bool is_montgomery = false;

  // r = t[0..20) mod p, destroying t. With c = 2^31 + 1, low + 2^160·high ≡ low + c·high; that is done twice.
  //   0(r15), 2(r15)  limbs 0 and 1      r4–r11  limbs 2 to 9      r13, r14  limbs 10 and 11
  TINYLIMB_MSP430_KERNEL static void reduce(limb* /*r12*/, limb* /*r13*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_middle op, source
        .irp limb, r4, r5, r6, r7, r8, r9, r10, r11
          \op \source, \limb
        .endr
      .endm
      tl_save 4
      push r12
      mov r13, r12
      add #20, r12
      mov r13, r15
      tl_middle mov, @r12+
      mov @r12+, r13
      mov @r12, r14
      clr r12
      clrc
      .irp limb, r14, r13, r11, r10, r9, r8, r7, r6, r5, r4, r12
        rrc \limb                 ; 2^31·high
      .endr
      add r12, 2(r15)             ; + low
      .set .Lat, 4
      .irp limb, r4, r5, r6, r7, r8, r9, r10, r11
        addc .Lat(r15), \limb
        .set .Lat, .Lat + 2
      .endr
      adc r13
      adc r14
      mov r15, r12
      add #20, r12
      add @r12+, 0(r15)           ; + high
      addc @r12+, 2(r15)
      tl_middle addc, @r12+
      addc #1, r13                ; one c too many, which carries out just if the result reaches p
      adc r14

      add r13, 0(r15)
      addc r14, 2(r15)
      clr r12
      adc r12
      rrc r14
      rrc r13
      rrc r12                     ; takes the low bit, and gives back the carry
      adc r13
      adc r14
      add r12, 2(r15)
      addc r13, r4
      addc r14, r5
      .irp limb, r6, r7, r8, r9, r10, r11
        adc \limb
      .endr

      mov @r15+, r13
      mov @r15, r14
      subc r15, r15               ; if nothing carried out, adding p takes that c away again
      mov #0x7fff, r12
      and r15, r12
      add r15, r13
      addc r12, r14
      tl_middle addc, r15
      pop r12
      .set .Lat, 0
      .irp limb, r13, r14, r4, r5, r6, r7, r8, r9, r10, r11
        mov \limb, .Lat(r12)
        .set .Lat, .Lat + 2
      .endr
      .purgem tl_middle
      tl_return 4
    )" TINYLIMB_MSP430_END);
  }
};

template <class Port>
struct field<Port, prime_p256> : field_products<Port, prime_p256, 16>, field_sums<16, 0x2fc0, 12, 1> {
  static constexpr bool is_montgomery = true;

  // r = t[0..32) / 2^256 mod p, for t < 2^256·p, destroying t. Since p ≡ −1 mod 2^96, limb k of t + q·p is
  // t[k] + q[k−6] + q[k−12] − q[k−14] + q[k−16], and the low sixteen of those sums are q. Each term is a
  // carry chain, named by its lag. Giving q all ones above its top subtracts p from the result, for nothing.
  //   r4–r11  up to eight limbs of the sum      r12  t      r13  reads t      r14, r15  stacks of carries
  TINYLIMB_MSP430_KERNEL static void reduce(limb* /*r12*/, limb* /*r13*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      .macro tl_seek limb
        add #2*(\limb-.Lreading), r13
        .set .Lreading, \limb
      .endm
      .macro tl_run op, source, first, count
        .set .Lplace, \first
        .rept \count
          tl_to \op, \source, .Lplace
          .set .Lplace, .Lplace + 1
        .endr
      .endm
      .macro tl_read op, first, count
        tl_run \op, @r13+, \first, \count
        .set .Lreading, .Lreading + \count
      .endm
      .macro tl_resume op, limb, count, carries
        tl_seek \limb
        rrc \carries
        tl_read \op, 0, \count
      .endm
      .macro tl_write at, count, base
        .set .Lplace, 0
        .rept \count
          tl_from mov, .Lplace, 2*\at+2*.Lplace(\base)
          .set .Lplace, .Lplace + 1
        .endr
      .endm
      .set .Lwindow, 8
      .set .Lturn, 0
      tl_save 4
      push r12
      mov r13, r12

      clrc                        ; limbs 6 to 15 of lag 6, in place
      .irp at, 12, 14, 16, 18, 20, 22
        addc @r13+, \at(r12)
      .endr
      .set .Lreading, 6
      tl_read mov, 0, 4
      addc 24(r12), r4
      addc 26(r12), r5
      addc 28(r12), r6
      addc 30(r12), r7
      rlc r14
      mov r12, r13                ; limbs 12 to 15 of lags 12 and 14
      .set .Lreading, 0
      clrc
      tl_read addc, 0, 4
      rlc r14
      sub @r12, r6
      subc 2(r12), r7
      rlc r14
      tl_write 12, 4, r12

      tl_seek 16                  ; limbs 16 to 23
      tl_read mov, 0, 8
      tl_resume subc, 2, 8, r14
      rlc r15
      tl_resume addc, 4, 8, r14
      rlc r15
      tl_resume addc, 10, 6, r14
      tl_run addc, #-1, 6, 2
      rlc r15
      mov r12, r13
      .set .Lreading, 0
      setc
      tl_read addc, 0, 8
      mov @r1, r12
      tl_write 0, 8, r12
      rlc r15

      mov #-3, r14                ; limbs 24 to 31; r14 ends as the sign
      tl_seek 24
      tl_read mov, 0, 8
      tl_resume addc, 8, 8, r15
      adc r14
      rrc r15
      tl_run addc, #-1, 0, 8
      adc r14
      tl_resume addc, 12, 4, r15
      tl_run addc, #-1, 4, 4
      adc r14
      tl_resume subc, 10, 6, r15
      tl_run subc, #-1, 6, 2
      adc r14

      mov #1, r15                 ; + p if negative
      and r14, r15
      add r14, 0(r12)
      .irp at, 2, 4, 6, 8, 10
        addc r14, \at(r12)
      .endr
      adc 12(r12)
      adc 14(r12)
      tl_run addc, #0, 0, 4
      addc r15, r8
      adc r9
      tl_run addc, r14, 6, 2
      tl_write 8, 8, r12
      incd r1
      .irp name, tl_seek, tl_run, tl_read, tl_resume, tl_write
        .purgem \name
      .endr
      tl_return 4
    )" TINYLIMB_MSP430_END);
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
