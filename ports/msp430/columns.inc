// Assembler macros for columns.hpp, which has the register table.
#include "common.inc"
R"(
.ifndef .Ltl_columns
.set .Ltl_columns, 1
.set .Lstep_bytes, 24 + 2 * %c[margin]
.set .Lone, %c[steps] * .Lstep_bytes    ; how far into the run a column of one product enters

; Adds a column to the sum. Needs the lock, taken last.
.macro tl_column
  tl_feed_digit 13, .LMPY32
  tl_feed_digit 14, .LOP32
  tl_call r15
  mov #.LRES, r9
  add @r11, r8
  add @r9+, r4
  addc @r9+, r5
  addc @r9+, r6
  addc @r9, r7
  adc r8
.endm

.macro tl_shift_sum
  mov r6, r4
  mov r7, r5
  mov r8, r6
  clr r7
  clr r8
.endm

.macro tl_store_column
  tl_lock
  tl_column
  tl_unlock
  mov r4, 0(r12)
  mov r5, 2(r12)
  add #4, r12
  tl_shift_sum
.endm

; Pushes the plan for r13 times r14, of r15 bytes each. While columns grow, r13 starts over and r14
; keeps a fixed distance from r12; while they shrink it is the other way round. From the top:
; r13's start, r14's distance, the result's middle; r14's start, r13's distance.
.macro tl_plan_columns
  mov r13, r10
  sub r12, r10
  sub r15, r10
  add #4, r10
  push r10
  mov r14, r10
  add r15, r10
  sub #4, r10
  push r10
  add r12, r15
  push r15
  sub r12, r14
  push r14
  push r13
  .irp sum, r4, r5, r6, r7, r8
    clr \sum
  .endr
  mov #.LSUMEXT, r11
.endm

.macro tl_aim restarts, follows
  mov @r1, \restarts
  mov 2(r1), \follows
  add r12, \follows
.endm
.endif
)"
