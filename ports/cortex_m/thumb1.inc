// Products from the 16-bit halves of each limb, as the M0's muls keeps only 32 bits. It leaves the carry flag alone.
R"(
.syntax unified
.ifndef .Ltinylimb_thumb1
.set .Ltinylimb_thumb1, 1

.macro tl_save_all
  push {r4-r7, lr}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {r4-r7}
.endm

.macro tl_restore_and_return
  pop {r4-r7}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {r4-r7, pc}
.endm

@ high:low += middle * 2^by. Destroys middle and spare.
.macro tl_add_shifted low, high, middle, spare, by=16
  lsls \spare, \middle, #\by
  lsrs \middle, \middle, #32 - \by
  adds \low, \spare
  adcs \high, \middle
.endm

@ r7:r5 = r3 * (r2 * 2^16 + lr) + r7, in 20 cycles, and then r3 is 0. Uses r4 and r6.
.macro tl_limb_product
  uxth r4, r3
  lsrs r3, r3, #16
  mov r5, lr
  muls r5, r4, r5
  muls r4, r2, r4
  lsls r6, r4, #16
  lsrs r4, r4, #16
  adds r5, r7
  mov r7, r2
  muls r7, r3, r7
  adcs r7, r4
  mov r4, lr
  muls r3, r4, r3
  tl_add_shifted r5, r7, r3, r4
  movs r3, #0
  adds r5, r6
  adcs r7, r3
.endm

@ x:low = x * y, in 17 cycles. Destroys y, s and t.
.macro tl_word_product x, y, low, s, t
  uxth \s, \x
  lsrs \x, \x, #16
  uxth \t, \y
  lsrs \y, \y, #16
  mov \low, \s
  muls \low, \t, \low
  muls \s, \y, \s
  muls \t, \x, \t
  muls \x, \y, \x
  tl_add_shifted \low, \x, \s, \y
  tl_add_shifted \low, \x, \t, \y
.endm

@ r0-r3 = r5:r4 * r7:r6 by Karatsuba, in 79 cycles, and then r7 is 0. Uses r8 and r9.
.macro tl_product_two
  subs r2, r4, r5
  sbcs r0, r0
  eors r2, r0
  subs r2, r0
  subs r3, r7, r6
  sbcs r1, r1
  eors r3, r1
  subs r3, r1
  eors r0, r1
  mov r8, r0                          @ set if the middle product is subtracted
  mov r9, r5
  tl_word_product r2, r3, r1, r0, r5  @ r2:r1 the middle product
  tl_word_product r4, r6, r0, r3, r5  @ r4:r0 the low one
  mov r3, r9
  mov r9, r0
  tl_word_product r3, r7, r6, r0, r5  @ r3:r6 the high one
  mov r0, r9
  mov r5, r8
  eors r1, r5
  eors r2, r5
  movs r7, #0
  asrs r5, r5, #1                     @ the 1 that a complement lacks
  adcs r1, r0
  adcs r2, r4
  adcs r5, r7
  adds r1, r6
  adcs r2, r3
  adcs r5, r7                         @ r5:r2:r1 the cross terms
  adds r1, r4
  adcs r2, r6
  adcs r3, r5
.endm

@ high:low = the square of the limb whose halves they are. Uses r6 and r7.
.macro tl_square_halves low, high
  mov r6, \low
  muls r6, \high, r6
  muls \low, \low, \low
  muls \high, \high, \high
  tl_add_shifted \low, \high, r6, r7, 17
.endm

@ r0-r3 = the square of r5:r4, in 43 cycles, and then r7 is 0.
.macro tl_square_two
  uxth r0, r4
  lsrs r1, r4, #16
  uxth r2, r5
  lsrs r3, r5, #16
  mov r4, r0
  muls r4, r2, r4
  mov r5, r1
  muls r5, r3, r5
  mov r6, r0
  muls r6, r3, r6
  tl_add_shifted r4, r5, r6, r7
  mov r6, r1
  muls r6, r2, r6
  tl_add_shifted r4, r5, r6, r7       @ r5:r4 the product of the two limbs
  tl_square_halves r0, r1
  tl_square_halves r2, r3
  movs r7, #0
  .rept 2
    adds r1, r4
    adcs r2, r5
    adcs r3, r7
  .endr
.endm

@ r4-r7 += or -= the four limbs at `from`, which moves on. Uses r2 and r3.
.macro tl_four_limbs from, first, others
  ldm \from!, {r2, r3}
  \first r4, r2
  \others r5, r3
  ldm \from!, {r2, r3}
  \others r6, r2
  \others r7, r3
.endm
.endif
)"
