// Blocks for the 16×16 multiplier, by strips: Width limbs of one operand times all of the other.
//
// A row puts one limb in MPY and multiplies the strip by it. Every second product lies end to end, so a row
// is two carry chains, the odd limbs' and the even limbs', into a window of registers. The strip is copied in
// that order. A product takes 10 cycles and a row of eight 96; the accumulator would take 13 a product.
//
//   r4–r11  the window        r13  the limbs that go into MPY      r15  &RESHI
//   r12     the result        r14  the strip, followed by where r13 ends
#pragma once

#include "linear.hpp"
#include "rows.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

// Every n is a multiple of Width ≤ 8.
template <size_t Width>
struct strips {
  static constexpr size_t scratch_limbs = Width + 1;
  static constexpr size_t prepared_limbs = Width + 1;

  // Each strip of b runs over a. Stack: the rest of b, a, the end of b.
  TINYLIMB_MSP430_KERNEL static void mul(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                         size_t /*r15*/, limb* /*scratch*/) {
    __asm__ volatile(
#include "strips.inc"
        R"(
      tl_near r12, r13, r14
      tl_save 4
      mov r13, r10                ; a
      mov r14, r13                ; b
      mov .Lfifth(r1), r14        ; scratch
      rla r15
      mov r13, r11
      add r15, r11
      push r11
      add r10, r15
      mov r15, 2*.Lwindow(r14)
      push r10
      tl_load_strip 0
      push r13
      mov r10, r13
      mov #.LRESHI, r15
      tl_clear_window
      tl_call #%c[first_rows]
      mov @r1, r13
      jmp 2f
    1:
      tl_load_strip 1
      mov r13, 0(r1)
      mov 2(r1), r13
      add r13, r12                ; one strip above where the last began
      sub 2*.Lwindow(r14), r12
      add #2*.Lwindow, r12
      tl_clear_window
      tl_call #%c[rows]
      mov @r1, r13
    2:
      tl_store_window mov
      cmp 4(r1), r13
      jne 1b
      add #6, r1
      tl_return 4
    )" TINYLIMB_MSP430_WITH([width] "i"(Width), [first_rows] "i"(first_rows), [rows] "i"(rows)));
  }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, size_t n, limb* scratch) {
    zero(r, n);
    triangle(r, a, n, scratch);
    finish_square(r, a, n);
  }

  // r[0..2n) = the products above a's diagonal, where r[0..n) starts as zero.
  // Each strip makes its own triangle, then runs over the limbs above it. Stack: the strip in a, its place in
  // r.
  TINYLIMB_MSP430_KERNEL static void triangle(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/,
                                              limb* /*r15*/) {
    __asm__ volatile(
#include "strips.inc"
        R"(
      tl_near r12, r13, r15
      tl_use_triangle_rows
      tl_save 4
      rla r14
      add r13, r14
      mov r14, 2*.Lwindow(r15)
      mov r15, r14
      mov #.LRESHI, r15
    1:
      tl_rows
      tl_to mov, #0, .Lwindow-1
      tl_load_strip 1
      cmp 2*.Lwindow(r14), r13
      jeq 2f
      push r12
      push r13
      tl_call #%c[rows]
      tl_store_window mov
      pop r13
      pop r12
      add #2*.Lwindow, r12
      jmp 1b
    2:
      tl_store_window mov
      tl_return 4
    )" TINYLIMB_MSP430_WITH([width] "i"(Width), [rows] "i"(rows)));
  }

  // After the inverse comes m's first strip.
  static void prepare_modulus(limb* prepared, const limb* m) {
    for (size_t i = 1; i < Width; i += 2) *++prepared = m[i];
    for (size_t i = 0; i < Width; i += 2) *++prepared = m[i];
  }

  // Each round finds Width limbs of q in rows over m's first strip, then runs them as a strip over the rest
  // of m. Stack: the carry, prepared, scratch, the rest of m, 2(n − Width), the end of the last round.
  TINYLIMB_MSP430_KERNEL static limb reduce(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/,
                                            const limb* /*r15*/, limb* /*scratch*/) {
    __asm__ volatile(
#include "strips.inc"
        R"(
      tl_save 4
      mov .Lfifth(r1), r11        ; scratch
      rla r14
      mov r12, r10
      add r14, r10
      push r10
      mov r13, r10
      add r14, r10
      mov r10, 2*.Lwindow(r11)
      sub #2*.Lwindow, r14
      push r14
      add #2*.Lwindow, r13
      push r13
      push r11
      push r15
      clr r11
      push r11
      mov #.LRESHI, r15
    1:
      mov 2(r1), r14
      mov 4(r1), r13
      tl_clear_window
      tl_call #%c[quotient_rows]
      mov r13, r14
      mov 6(r1), r13
      cmp 2*.Lwindow(r14), r13
      jeq 2f
      tl_call #%c[rows]
    2:
      pop r13                     ; the carry between rounds
      rrc r13
      tl_store_window addc
      rlc r13
      push r13
      sub 8(r1), r12
      cmp 10(r1), r12
      jne 1b
      mov r13, r12
      add #12, r1
      tl_return 4
    )" TINYLIMB_MSP430_WITH([width] "i"(Width), [quotient_rows] "i"(quotient_rows), [rows] "i"(rows)));
  }

 private:
  // Adds the strip's rows to the result, until r13 ends. The odd limbs come first.
  TINYLIMB_MSP430_KERNEL static void rows() {
    __asm__ volatile(
#include "strips.inc"
        R"(
      .macro tl_second
        tl_feed 14, .LOP2
      .endm
      .macro tl_lowest
        add &.LRESLO, .Lat(r12)
      .endm
      .macro tl_row
        tl_feed 13, .LMPY
        tl_from add, 0, .Lat(r12)
        tl_chain 1, .Lwindow, 1
        tl_chain 0, .Lwindow, 0
        sub #2*.Lwindow, r14
      .endm
    1:
      tl_rows
      cmp 2*.Lwindow(r14), r13
      jne 1b
      tl_return
    )" TINYLIMB_MSP430_WITH([width] "i"(Width)));
  }

  // The same where the result holds nothing yet. The even limbs come first.
  TINYLIMB_MSP430_KERNEL static void first_rows() {
    __asm__ volatile(
#include "strips.inc"
        R"(
      .macro tl_second
        tl_feed 14, .LOP2
      .endm
      .macro tl_lowest
        tl_to add, &.LRESLO, 0
        tl_from mov, 0, .Lat(r12)
      .endm
      .macro tl_row
        tl_feed 13, .LMPY
        tl_chain 0, .Lwindow, 1
        tl_chain 1, .Lwindow, 0
        sub #2*.Lwindow, r14
      .endm
    1:
      tl_rows
      cmp 2*.Lwindow(r14), r13
      jne 1b
      tl_return
    )" TINYLIMB_MSP430_WITH([width] "i"(Width)));
  }

  // Width rows over the prepared modulus at r14. Leaves q in the result, and as a strip at r13.
  TINYLIMB_MSP430_KERNEL static void quotient_rows() {
    __asm__ volatile(
#include "strips.inc"
        R"(
      .macro tl_second
        tl_feed 14, .LOP2
      .endm
      .macro tl_lowest
        cmp #1, .Lat(r12)         ; the word becomes zero, so it carries unless q is zero
      .endm
      .macro tl_row
        tl_to add, .Lat(r12), 0
        tl_feed 14, .LMPY
        tl_from mov, 0, &.LOP2
        tl_to mov, &.LRESLO, 0
        tl_slot .Lturn, 1
        tl_from mov, 0, .Lslot(r13)
        tl_from mov, 0, .Lat(r12)
        tl_from mov, 0, &.LMPY
        tl_chain 1, .Lwindow, 1
        tl_chain 0, .Lwindow, 0
        sub #2*.Lwindow+2, r14
      .endm
      tl_rows
      tl_return
    )" TINYLIMB_MSP430_WITH([width] "i"(Width)));
  }
};

struct blocks : strips<8> {
  static constexpr size_t mul_cutoff_bits = 384;
  static constexpr size_t sqr_cutoff_bits = 896;
  static constexpr size_t block_step = 8;
  static constexpr size_t reduce_max_limbs = 192;
  static constexpr size_t reduce_cutoff_limbs = 80;
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
