// Blocks for the 32×32 multiplier, by product scanning over digits of two limbs.
//
// A column opens with MPY32 and calls into one unrolled run of MAC32 steps, as far from its end as the column
// is long. A step takes 22 cycles for four limb products. While the multiplier is busy it loads the next
// ascending digit and steps the other pointer back, so neither operand needs a reversed copy.
//
//   r4–r8   the column's sum      r11  &SUMEXT         r13  the ascending digits     r15  where to enter
//   r9, r10 the next digit        r12  the result      r14  the descending digits         the run
#pragma once

#include "linear.hpp"
#include "rows.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

constexpr size_t longest_column = 64, run_steps = longest_column - 1;  // in digits

// finish_square over digits. 54 cycles a digit.
TINYLIMB_MSP430_KERNEL inline void finish_digit_square(limb* /*r12*/, const limb* /*r13*/, size_t /*r14*/) {
  __asm__ volatile(
#include "common.inc"
      R"(
    .macro tl_step
      mov @r13+, r8
      mov @r13+, r9
      mov r8, &.LMPY32
      mov r9, &.LMPY32+2
      mov r8, &.LOP32
      mov r9, &.LOP32+2
      .irp sum, r8, r9, r10, r11
        mov @r12+, \sum
      .endr
      rrc r15
      addc &.LRES, r8
      addc &.LRES+2, r9
      addc &.LRES+4, r10
      addc &.LRES+6, r11
      rlc r15
      addc r8, -8(r12)
      addc r9, -6(r12)
      addc r10, -4(r12)
      addc r11, -2(r12)
    .endm
    tl_save 7
    clr r7
    clr r15
    tl_each r14, r7, stride=0, unroll=4, locked=1
    tl_return 7
  )" TINYLIMB_MSP430_END);
}

// Every 18th or 12th step from the end empties the multiplier into the sum, lets interrupts in, and opens
// anew.
TINYLIMB_MSP430_KERNEL inline void run() {
  __asm__ volatile(
#include "common.inc"
      R"(
    .set .Lleft, %c[steps]
    .rept %c[steps]
      mov @r13+, r9
      mov @r13+, r10
      sub #8, r14
      tl_add_prompt_carry r11, r8
      .if %c[masks] && (.Lleft %% %c[locked] == 0)
        tl_call #1f
        mov r10, &.LMPY32+2
      .else
        mov r9, &.LMAC32
        mov r10, &.LMAC32+2
      .endif
      tl_feed_digit 14, .LOP32
      .set .Lleft, .Lleft - 1
    .endr
    tl_return
  1:
    .if %c[masks]
      add &.LRES, r4
      addc &.LRES+2, r5
      addc &.LRES+4, r6
      addc &.LRES+6, r7
      adc r8
      .word 0x4112, 2*.Lreturn  ; mov 2*.Lreturn(r1), r2, as tl_lock saved it. GCC's assembler warns of that.
      nop
      dint
      nop
      mov r9, &.LMPY32
      tl_return
    .endif
  )" TINYLIMB_MSP430_WITH([steps] "i"(run_steps), [locked] "i"(is_slow_chip ? 12 : 18)));
}

TINYLIMB_MSP430_KERNEL inline void mul_columns(limb* /*r12*/, const limb* /*r13*/, const limb* /*r14*/,
                                               size_t /*r15*/) {
  __asm__ volatile(
#include "columns.inc"
      R"(
    tl_near r12, r13, r14
    tl_save 4
    rla r15
    tl_plan_columns
    tl_on_code mov, #%c[run]+.Lone+.Lstep_bytes, r15
  1:
    tl_on_code sub, #.Lstep_bytes, r15
    tl_aim r13, r14
    tl_store_column
    cmp 4(r1), r12
    jne 1b
    add #6, r1                  ; on to the plan for shrinking
  2:
    tl_on_code add, #.Lstep_bytes, r15
    tl_aim r14, r13
    tl_store_column
    tl_on_code cmp, #%c[run]+.Lone, r15
    jne 2b
    mov r4, 0(r12)
    mov r5, 2(r12)
    add #4, r1
    tl_return 4
  )" TINYLIMB_MSP430_WITH([run] "i"(run), [steps] "i"(run_steps)));
}

// The products above the diagonal. Their columns change length every second time.
TINYLIMB_MSP430_KERNEL inline void triangle_columns(limb* /*r12*/, const limb* /*r13*/,
                                                    const limb* /*r14, the same*/, size_t /*r15*/) {
  __asm__ volatile(
#include "columns.inc"
      R"(
    tl_near r12, r13
    tl_save 4
    rla r15
    tl_plan_columns
    clr 0(r12)
    clr 2(r12)
    add #4, r12
    tl_on_code mov, #%c[run]+.Lone, r15
    jmp 2f
  1:
    tl_aim r13, r14
    tl_store_column
    tl_on_code sub, #.Lstep_bytes, r15
  2:
    tl_aim r13, r14
    tl_store_column
    cmp 4(r1), r12
    jne 1b
    add #6, r1                  ; on to the plan for shrinking
    jmp 4f
  3:
    tl_on_code add, #.Lstep_bytes, r15
    .rept 2
      tl_aim r14, r13
      tl_store_column
    .endr
  4:
    tl_on_code cmp, #%c[run]+.Lone, r15
    jne 3b
    mov r4, 0(r12)
    mov r5, 2(r12)
    mov r6, 4(r12)
    clr 6(r12)
    add #4, r1
    tl_return 4
  )" TINYLIMB_MSP430_WITH([run] "i"(run), [steps] "i"(run_steps)));
}

// Each column of the lower half ends by finding its digit of q, which replaces t's and so ascends.
// `prepared` lies under the plan.
TINYLIMB_MSP430_KERNEL inline limb reduce_columns(limb* /*r12*/, const limb* /*r13, prepared*/,
                                                  const limb* /*r14, m*/, size_t /*r15*/) {
  __asm__ volatile(
#include "columns.inc"
      R"(
    .macro tl_add_digit
      add @r12+, r4
      addc @r12+, r5
      adc r6
    .endm
    tl_save 4
    push r13
    mov r12, r13
    rla r15
    tl_plan_columns
    tl_on_code mov, #%c[run]+.Lone+.Lstep_bytes, r15
    tl_add_digit
    tl_lock
    jmp 2f
  1:
    tl_on_code sub, #.Lstep_bytes, r15
    tl_aim r13, r14
    tl_add_digit
    tl_lock
    tl_column
  2:
    mov 10+2*%c[masks](r1), r14
    mov r4, &.LMPY32            ; q = the sum's digit times the inverse
    mov r5, &.LMPY32+2
    tl_feed_digit 14, .LOP32
    mov &.LRES, r9
    mov &.LRES+2, r10
    mov r9, &.LMPY32            ; + q times m's first digit
    mov r10, &.LMPY32+2
    tl_feed_digit 14, .LOP32
    mov r9, -4(r12)
    mov r10, -2(r12)
    bis r5, r4
    cmp #1, r4                  ; the digit becomes zero, so it carries unless it was zero
    addc &.LRES+4, r6
    addc &.LRES+6, r7
    adc r8
    tl_unlock
    tl_shift_sum
    cmp 4(r1), r12
    jne 1b
    add #6, r1                  ; on to the plan for shrinking
  3:
    tl_aim r14, r13
    tl_add_digit
    tl_lock
    tl_column
    tl_unlock
    mov r4, -4(r12)
    mov r5, -2(r12)
    tl_shift_sum
    tl_on_code add, #.Lstep_bytes, r15
    tl_on_code cmp, #%c[run]+.Lone+.Lstep_bytes, r15
    jne 3b
    add r4, 0(r12)
    addc r5, 2(r12)
    adc r6
    mov r6, r12
    add #6, r1
    .purgem tl_add_digit
    tl_return 4
  )" TINYLIMB_MSP430_WITH([run] "i"(run), [steps] "i"(run_steps)));
}

struct blocks {
  static constexpr size_t mul_cutoff_bits = 896;
  static constexpr size_t sqr_cutoff_bits = 1536;
  static constexpr size_t block_step = 4;
  static constexpr size_t reduce_max_limbs = 2 * longest_column;
  static constexpr size_t reduce_cutoff_limbs = 128;
  static constexpr size_t scratch_limbs = 0, prepared_limbs = 4;
  static_assert(sqr_cutoff_bits <= 32 * longest_column, "the run serves the longest column");

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, size_t n, limb*) {
    mul_columns(r, a, b, n);
  }

  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, size_t n, limb*) {
    triangle_columns(r, a, a, n);
    finish_digit_square(r, a, n / 2);
  }

  // Widens the inverse in prepared[0] to −1/m mod 2^32, the q that reduces 1. Then comes m's first digit.
  static TINYLIMB_INLINE void prepare_modulus(limb* prepared, const limb* m) {
    const limb inverse = prepared[0];
    const limb second = limb(limb(mul_word(inverse, m[0]) >> 16) + 1U + limb(mul_word(inverse, m[1])));
    prepared[1] = limb(mul_word(second, inverse));
    copy(prepared + 2, m, 2);
  }

  static TINYLIMB_INLINE limb reduce(limb* t, const limb* m, size_t n, const limb* prepared, limb*) {
    return reduce_columns(t, prepared, m, n);
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
