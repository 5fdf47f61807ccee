// Products by strips. Four limbs of one operand stay in registers while the other streams past.
//
//   r4-r7 the four limbs    r8-r11 the window: the sum's next four limbs    r0 the result    r2 the stream
R"(
.syntax unified
.ifndef .Ltinylimb_umaal
.set .Ltinylimb_umaal, 1

@ window + t + strip * b. Its lowest limb comes out in t, and the window moves up. 4 cycles.
.macro tl_strip_step t, b
  umaal \t, r8, r4, \b
  umaal r8, r9, r5, \b
  umaal r9, r10, r6, \b
  umaal r10, r11, r7, \b
.endm

.macro tl_clear registers:vararg
  .irp register, \registers
    mov \register, #0
  .endr
.endm

@ Two limbs of the stream, added to the result. 15 cycles for 8 products. Neighbouring limbs go to registers
@ that an interrupt does not stack side by side.
.macro tl_strip_pair
  ldr lr, [r2, #4]
  ldr r12, [r0, #4]
  ldr r1, [r0]
  ldr r3, [r2], #8
  tl_strip_step r1, r3
  tl_strip_step r12, lr
  str r12, [r0, #4]
  str r1, [r0], #8
.endm

@ Zeroes r0[0..n) for n = `bytes`/4, and leaves the window zero. Uses r4.
.macro tl_clear_result bytes
  tl_clear r8, r9, r10, r11
  add r4, r0, \bytes
6:
  stmdb r4!, {r8-r11}
  cmp r4, r0
  bne 6b
.endm

@ The rest of the stream, which ends at the address in [sp] and is a multiple of four limbs, but not none.
.macro tl_strip_stream
  ldr r1, [sp]
  subs r1, r1, r2
  lsls r1, r1, #27
  bmi 8f
7:
  tl_strip_pair
  tl_strip_pair
8:
  tl_strip_pair
  tl_strip_pair
  ldr r1, [sp]
  cmp r1, r2
  bne 7b
.endm

@ Doubles eight limbs of the result, with the flag, and adds the next strip's square and the carry in r3. lr is 1.
.macro tl_double_and_add_square
  ldm r2!, {r4-r7}
  mov r8, r3
  tl_clear r9, r10, r11
  .irp b, r4, r6
    ldr r1, [r0]
    ldr r3, [r0, #4]
    adcs r1, r1
    adcs r3, r3
    tl_strip_step r1, \b
    .ifc \b, r4
      tl_strip_step r3, r5
    .else
      tl_strip_step r3, r7
    .endif
    str r3, [r0, #4]
    str r1, [r0], #8
  .endr
  ldm r0, {r4-r7}
  .irp t, r4, r5, r6, r7
    adcs \t, \t
  .endr
  mov r3, #0
  umaal r8, r3, r4, lr
  umaal r9, r3, r5, lr
  umaal r10, r3, r6, lr
  umaal r11, r3, r7, lr
  stm r0!, {r8-r11}
.endm

@ The low four limbs of m give four limbs of q, which replace the result's and are the strip. r3 is the inverse.
.macro tl_quotient_strip
  ldm r2!, {r4-r7}
  ldm r0, {r8-r11}
  movs r1, #0                   @ and each step leaves it so
  .irp offset, 0, 4, 8, 12
    mul r12, r8, r3
    tl_strip_step r1, r12
    str r12, [r0, #\offset]
  .endr
  ldm r0!, {r4-r7}
.endm
.endif
)"
