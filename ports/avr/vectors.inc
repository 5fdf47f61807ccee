// Assembler macros that treat a run of registers as one number. .Li counts the repetitions from 0.
R"(
.ifndef .Ltl_vectors
.set .Ltl_vectors, 1

.macro tl_each count, op, x, y
  .set .Li, 0
  .rept \count
    \op \x, \y
    .set .Li, .Li+1
  .endr
.endm

; One carry chain between two runs of registers, as in `tl_chain 8, add, adc, to, from`.
.macro tl_chain count, first_op, op, to, from
  \first_op \to, \from
  tl_each \count-1, \op, \to+1+.Li, \from+1+.Li
.endm

.macro tl_load count, first, address
  tl_each \count, ldd, \first+.Li, \address+.Li
.endm

.macro tl_store count, first, address
  tl_each \count, std, \address+.Li, \first+.Li
.endm

; Applies adc or sbc with a number in memory, through r0. 3 cycles a byte.
.macro tl_with_memory count, op, first, address
  .set .Li, 0
  .rept \count
    ldd r0, \address+.Li
    \op \first+.Li, r0
    .set .Li, .Li+1
  .endr
.endm

; Given the borrow of a subtraction, makes its result absolute, and `mask` its sign. 2 cycles a byte.
.macro tl_absolute count, first, mask
  sbc \mask, \mask
  tl_each \count, eor, \first+.Li, \mask
  sub \first, \mask
  tl_each \count-1, sbc, \first+1+.Li, \mask
.endm

; Saves Y and r2 up to `last`, as the C++ calling convention asks.
.macro tl_save last
  .set .Li, 2
  .rept \last-1
    push .Li
    .set .Li, .Li+1
  .endr
  push r28
  push r29
.endm

.macro tl_return last
  pop r29
  pop r28
  .set .Li, \last
  .rept \last-1
    pop .Li
    .set .Li, .Li-1
  .endr
  clr r1
  ret
.endm

; A loop over any 16-bit count, unrolled four times, that leaves the carry flag to its body: 0.75 cycles
; a byte. tl_count turns the count in low:high into rounds, with the bytes left over in r0.
.macro tl_count low, high
  mov r0, \low
  .rept 2
    lsr \high
    ror \low
  .endr
  inc \low
  inc \high
.endm

; Runs the macro tl_step for each byte, then forgets it.
.macro tl_loop low, high
  sbrc r0, 1
  rjmp 5f
  sbrs r0, 0
  rjmp 9f
  rjmp 8f
5:
  sbrs r0, 0
  rjmp 7f
  rjmp 6f
4:
  tl_step
6:
  tl_step
7:
  tl_step
8:
  tl_step
9:
  dec \low
  brne 4b
  dec \high
  brne 4b
  .purgem tl_step
.endm

.macro tl_return_carry
  ldi r24, 0
  adc r24, r1
  ret
.endm

.endif
)"
