// Passes over an element of P-256's field, p = 2^256 − 2^224 + 2^192 + 2^96 − 1, four limbs at a time.
//
//   r0 the result    r1 the element    r2 a mask    r3 a limb of p    r4-r7 four limbs
R"(
.ifndef .Ltinylimb_thumb1_p256
.set .Ltinylimb_thumb1_p256, 1

@ Adds or subtracts p where r2 is all ones, and stores the result if told to. Both pointers move on.
.macro tl_p256_offset first, others, stores
  movs r3, #0
  ldm r1!, {r4-r7}
  \first r4, r2
  \others r5, r2
  \others r6, r2
  \others r7, r3
  .if \stores
    stm r0!, {r4-r7}
  .endif
  ldm r1!, {r4-r7}
  \others r4, r3
  \others r5, r3
  movs r3, #1
  ands r3, r2
  \others r6, r3
  \others r7, r2
  .if \stores
    stm r0!, {r4-r7}
  .endif
.endm

@ Brings a value below 2p, whose top bit is r12, below p: a comparison, then a masked subtraction. 60 cycles.
.macro tl_p256_settle
  movs r2, #0
  mvns r2, r2
  tl_p256_offset subs, sbcs, 0
  mov r3, r12
  adcs r2, r3
  mvns r2, r2
  subs r1, #32
  tl_p256_offset subs, sbcs, 1
.endm

@ Half of the element, or of that plus p. From the top down, r2 is the bit that comes in.
.macro tl_p256_halve
  ldr r2, [r1]
  lsls r2, r2, #31
  asrs r2, r2, #31
  tl_p256_offset adds, adcs, 1
  adcs r2, r2
  lsls r2, r2, #31
  .irp back, 16, 32
    subs r0, #\back
    mov r1, r0
    ldm r1!, {r4-r7}
    .irp word, r7, r6, r5, r4
      lsls r3, \word, #31
      lsrs \word, \word, #1
      orrs \word, r2
      mov r2, r3
    .endr
    stm r0!, {r4-r7}
  .endr
.endm
.endif
)"
