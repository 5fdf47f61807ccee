// The 32-byte products behind the policies that name a method. detail/mp/blocked.hpp has the methods.
#pragma once

#include "blocks.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// Hutter and Wenger's operand caching, unrolled, in bands of ten bytes round a corner of two. A band loads
// each byte once. 5 cycles a product, and 9 a column.
//
//   r2...r11    the cache of a      r22...r24   the column's sum, whose lowest byte rotates
//   r12...r21   the cache of b      r25         zero
TINYLIMB_AVR_KERNEL inline void mul_32_by_caching() {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      ; Sets `name` to a register of the `size` from `first` on, which take turns.
      .macro tl_turn name, first, size, index
        .set \name, \first+(\index)-(\index)/\size*\size
      .endm

      ; a[.Li]·b[.Lcolumn − .Li], with a counted from the band's first byte. Loads a byte that is new.
      .macro tl_term
        .set .Lj, .Lcolumn-.Li
        tl_turn .La, 2, 10, .Li
        tl_turn .Lb, 12, 10, .Lj
        .if .Li == .Lloaded
          ld .La, X+
          .set .Lloaded, .Lloaded+1
        .endif
        .if .Li == 0
          ldd .Lb, Y+.Lj
        .endif
        mul .La, .Lb
        add .Ls0, r0
        adc .Ls1, r1
        adc .Ls2, r25
      .endm

      .macro tl_name_sum
        tl_turn .Ls0, 22, 3, .Lcolumn
        tl_turn .Ls1, 22, 3, .Lcolumn+1
        tl_turn .Ls2, 22, 3, .Lcolumn+2
      .endm

      ; The last `length` bytes of a times the first of b, but for what the bands before have done.
      .macro tl_band length
        clr r22
        clr r23
        .set .Lloaded, 0
        .set .Lcolumn, 0
        .rept 2*\length-1
          tl_name_sum
          clr .Ls2
          .if .Lcolumn >= 10 && .Lcolumn < 2*\length-10
            ldd r0, Z+32-\length+.Lcolumn
            add .Ls0, r0
            adc .Ls1, r25
          .endif
          .set .Li, 0
          .if .Lcolumn >= \length
            .set .Li, .Lcolumn+1-\length
          .endif
          .rept 10
            .if .Li <= .Lcolumn && .Li < \length
              tl_term
            .endif
            .set .Li, .Li+1
          .endr
          std Z+32-\length+.Lcolumn, .Ls0
          .set .Lcolumn, .Lcolumn+1
        .endr
        std Z+31+\length, .Ls1
      .endm

      clr r25
      adiw r26, 30
      tl_band 2
      .irp length, 12, 22, 32
        sbiw r26, \length
        tl_band \length
      .endr
      ret

      .irp name, turn, term, name_sum, band
        .purgem tl_\name
      .endr
      )" ::
          : "memory");
}

// Gura's hybrid: columns of blocks of four bytes by four, each of them four rows (see rows.inc). 102 cycles a
// block.
//
//   r4, r5      x, and zero           r10...r15   the rows' top bytes     r25   blocks left in the column
//   r6...r9     the block of a        r16...r24   the column's sum
TINYLIMB_AVR_KERNEL inline void mul_32_by_hybrid() {
  __asm__ volatile(
#include "rows.inc"
#include "vectors.inc"
      R"(
      tl_rows_of 8, 4, 5
      clr .Lzero
      tl_each 9, mov, .Lsum+.Li, .Lzero
      .irp blocks, 1, 2, 3, 4, 5, 6, 7
        ldi r25, \blocks
        rcall 1f
        sbiw r26, 4*\blocks
        adiw r28, 4*\blocks+4
      .endr
      .irp blocks, 8, 7, 6, 5, 4, 3, 2, 1
        ldi r25, \blocks
        rcall 1f
        sbiw r26, 4*\blocks-4
        adiw r28, 4*\blocks
      .endr
      tl_store 4, .Lsum, Z+0
      ret

    1:                                    ; one column: X ascends and Y descends
      tl_each 4, ld, .Lheld+.Li, X+
      .irp top, 10, 12, 14, 14
        .if .Lrow == 3
          mov r10, r15
        .endif
        ldd .Lx, Y+.Lrow
        tl_group 0, 4, \top, 2, 0
        tl_next_row
      .endr
      add r20, r11
      adc r21, r13
      adc r22, r10
      adc r23, r15
      adc r24, .Lzero
      sbiw r28, 4
      dec r25
      breq 2f
      rjmp 1b
    2:
      tl_each 4, st, Z+, .Lsum+.Li
      tl_each 2, movw, .Lsum+2*.Li, .Lsum+4+2*.Li
      mov r20, r24
      tl_each 4, mov, 21+.Li, .Lzero
      ret
      )" ::
          : "memory");
}

template <bare_kernel Kernel, size_t WidthBits, size_t ScratchBytes = 0>
struct method {
  static constexpr bool present = true;
  static constexpr size_t limbs = 32, width_bits = WidthBits, scratch_limbs = ScratchBytes;

  static TINYLIMB_INLINE void mul(uint8_t* r, const uint8_t* a, const uint8_t* b, uint8_t* scratch) {
    run_bare<Kernel>(r, a, b, scratch);
  }
};

using operand_caching = method<mul_32_by_caching, 80>;
using hybrid = method<mul_32_by_hybrid, 32>;
using karatsuba = method<mul_32, 64, double_block_scratch>;

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
