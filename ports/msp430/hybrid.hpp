// Gura's hybrid product, unrolled for 256 bits: columns of blocks of two limbs by two.
#pragma once

#include "assembly.hpp"
#if TINYLIMB_MSP430_MULTIPLIER == 32
#include "fixed_columns.hpp"
#endif

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

#if TINYLIMB_MSP430_MULTIPLIER == 32

// A block is one product of this multiplier, so the curves' columns are the method.
struct hybrid : fixed_products<void, 16> {
  static constexpr bool present = true;
  static constexpr size_t limbs = 16, width_bits = 32;
};

#else

// A block is two rows, and takes 54 cycles.
//
//   r4–r8  a window: the column's sum      r10, r11  the block of b      r13  a, ascending      r15  &RESHI
//   r9     carries into its fourth word    r12       the result          r14  b, descending
struct hybrid {
  static constexpr bool present = true;
  static constexpr size_t limbs = 16, width_bits = 32, scratch_limbs = 0;

  TINYLIMB_MSP430_KERNEL static void mul(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/, limb*) {
    __asm__ volatile(
#include "common.inc"
        R"(
      ; Moves a pointer from block `at` to block `wanted`, which it is about to read.
      .macro tl_seek pointer, at, wanted
        .if \at != \wanted
          sub #4*(\at-(\wanted)), \pointer
        .endif
        .set \at, \wanted + 1
      .endm

      .macro tl_product limb, op, place
        mov \limb, &.LOP2
        tl_to \op, &.LRESLO, \place
        tl_to addc, @r15, \place+1
      .endm

      .macro tl_block
        tl_seek r13, .La, .Li
        tl_seek r14, .Lb, .Lcolumn-.Li
        mov @r14+, r10
        mov @r14+, r11
        tl_feed 13, .LMPY
        tl_product r11, add, 1
        adc r9
        tl_product r10, add, 0
        tl_feed 13, .LMPY
        tl_product r11, addc, 2
        tl_to addc, #0, 4
        tl_product r10, add, 1
        adc r9
      .endm

      .macro tl_store_block
        .irp place, 0, 1
          tl_from mov, \place, 4*.Lcolumn+2*\place(r12)
          tl_to mov, #0, \place
        .endr
        .set .Lturn, .Lturn + 2
        .set .Lcolumn, .Lcolumn + 1
      .endm

      .irp counter, .Lturn, .Lheld, .Lcolumn, .La, .Lb
        .set \counter, 0
      .endr
      .set .Lwindow, 5
      tl_near r12, r13, r14
      tl_save 4
      mov #.LRESHI, r15
      .irp sum, r4, r5, r6, r7, r8
        clr \sum
      .endr
      tl_lock
      .irp blocks, 1, 2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1
        .set .Li, (.Lcolumn + 1 - \blocks) / 2   ; 0 until the columns shrink
        clr r9
        .rept \blocks
          .if .Lheld == %c[locked]
            tl_unlock
            tl_lock
            .set .Lheld, 0
          .endif
          tl_block
          .set .Lheld, .Lheld + 1
          .set .Li, .Li + 1
        .endr
        tl_to add, r9, 3
        tl_to addc, #0, 4
        tl_store_block
      .endr
      tl_unlock
      tl_store_block
      tl_return 4

      .irp name, seek, product, block, store_block
        .purgem tl_\name
      .endr
    )" TINYLIMB_MSP430_WITH([locked] "i"(is_slow_chip ? 4 : 6)));
  }
};

#endif

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
