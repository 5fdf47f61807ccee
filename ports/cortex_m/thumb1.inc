// Products from the 16-bit halves of each limb, as the M0's muls keeps only 32 bits. It leaves the carry flag alone.
//
//   r1, r2 the low and high half of the row's limb    r3 the other limb    r4, r6 partial products
//   r5 the low limb of the result    r7 its high limb, which is the next step's carry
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

.macro tl_start_row from, offset
  ldr r2, [\from, #\offset]
  uxth r1, r2
  lsrs r2, r2, #16
.endm

@ r7:r5 = r3 * the row's limb, in 16 cycles; if `carried`, plus r7, in 19, and then r3 is 0. The limb's low
@ half may be in a high register, for a cycle more.
.macro tl_limb_product carried, low=r1
  uxth r4, r3
  lsrs r3, r3, #16
  mov r5, \low
  muls r5, r4, r5
  muls r4, r2, r4
  lsls r6, r4, #16
  lsrs r4, r4, #16
  .if \carried
    adds r5, r7
  .else
    adds r5, r6
  .endif
  mov r7, r2
  muls r7, r3, r7
  adcs r7, r4
  .ifc \low, r1
    muls r3, r1, r3
  .else
    mov r4, \low
    muls r3, r4, r3
  .endif
  lsls r4, r3, #16
  lsrs r3, r3, #16
  adds r5, r4
  adcs r7, r3
  .if \carried
    movs r3, #0
    adds r5, r6
    adcs r7, r3
  .endif
.endm

@ One step of a row, on the limb at r0 + offset, with the sums in high registers: into = product + plus. 25 cycles.
.macro tl_row_step offset, carried, into, plus
  ldr r3, [r0, #\offset]
  tl_limb_product \carried
  .ifnb \plus
    mov r6, \plus
    adds r5, r6
    adcs r7, r3
  .endif
  .ifnb \into
    mov \into, r5
  .endif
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
