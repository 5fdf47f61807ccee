// The product and the square of 256 bits, into the 16 limbs at lr, for the fields to reduce. Needs umaal.inc.
R"(
.ifndef .Ltinylimb_umaal_256
.set .Ltinylimb_umaal_256, 1

@ [r1] times [r2], in two strips. The top four limbs stay in r8-r11.
.macro tl_product_256
  ldm r1!, {r4-r7}
  tl_clear r8, r9, r10, r11
  .irp at, 0, 8, 16, 24
    ldrd r3, r12, [r2, #\at]
    movs r0, #0
    tl_strip_step r0, r3
    str r0, [lr, #\at]
    movs r0, #0
    tl_strip_step r0, r12
    str r0, [lr, #\at + 4]
  .endr
  str r8, [lr, #32]
  str r9, [lr, #36]
  str r10, [lr, #40]
  str r11, [lr, #44]

  ldm r1, {r4-r7}
  tl_clear r8, r9, r10, r11
  .irp at, 0, 8, 16, 24
    ldr r3, [r2, #\at]
    ldr r12, [r2, #\at + 4]
    ldr r0, [lr, #\at + 16]
    ldr r1, [lr, #\at + 20]
    tl_strip_step r0, r3
    tl_strip_step r1, r12
    str r0, [lr, #\at + 16]
    str r1, [lr, #\at + 20]
  .endr
.endm

.macro tl_end_column k, sum, diagonal    @ an odd column's diagonal is a zero
  adcs \sum, \sum, \sum
  umaal \sum, r12, \diagonal, \diagonal
  str \sum, [lr, #4 * \k]
.endm

@ The square of r0-r7, whose top limb stays in r12. By columns: each sums its products above the diagonal, with
@ one carry register for each; the flag doubles that, and r12 carries the diagonal.
@
@   r0-r7 the limbs, but r7 is zero and its limb waits in memory until column 7    r8-r11 the column and its carries
.macro tl_square_256
  str r7, [lr, #60]
  movs r7, #0
  cmn r7, r7
  umull r8, r12, r0, r0
  str r8, [lr]

  umull r8, r9, r0, r1
  tl_end_column 1, r8, r7

  mov r8, #0
  umaal r8, r9, r0, r2
  tl_end_column 2, r8, r1

  umull r8, r10, r0, r3
  umaal r8, r9, r1, r2
  tl_end_column 3, r8, r7

  mov r8, #0
  umaal r8, r9, r0, r4
  umaal r8, r10, r1, r3
  tl_end_column 4, r8, r2

  umull r8, r11, r0, r5
  umaal r8, r9, r1, r4
  umaal r8, r10, r2, r3
  tl_end_column 5, r8, r7

  mov r8, #0
  umaal r8, r9, r0, r6
  umaal r8, r10, r1, r5
  umaal r8, r11, r2, r4
  tl_end_column 6, r8, r3

  ldr r8, [lr, #60]
  umull r8, r0, r0, r8          @ limb 0 is done with, and r0 is the fourth carry
  umaal r8, r9, r1, r6
  umaal r8, r10, r2, r5
  umaal r8, r11, r3, r4
  tl_end_column 7, r8, r7

  ldr r7, [lr, #60]
  umaal r0, r9, r1, r7
  umaal r0, r10, r2, r6
  umaal r0, r11, r3, r5
  tl_end_column 8, r0, r4

  tl_clear r1, r8               @ from here r1 is the zero
  umaal r8, r9, r2, r7
  umaal r8, r10, r3, r6
  umaal r8, r11, r4, r5
  tl_end_column 9, r8, r1

  umaal r9, r10, r3, r7
  umaal r9, r11, r4, r6
  tl_end_column 10, r9, r5

  mov r8, #0
  umaal r8, r10, r4, r7
  umaal r8, r11, r5, r6
  tl_end_column 11, r8, r1

  umaal r10, r11, r5, r7
  tl_end_column 12, r10, r6

  mov r8, #0
  umaal r8, r11, r6, r7
  tl_end_column 13, r8, r1
  tl_end_column 14, r11, r7
  adc r12, r12, #0
.endm
.endif
)"
