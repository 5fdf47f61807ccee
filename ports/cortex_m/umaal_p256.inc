// Sums modulo p = 2^256 − 2^224 + 2^192 + 2^96 − 1, on an element that is held in registers and is below p.
//
//   r0-r7 the element    r8-r11 half of the other operand    r12 its address
R"(
.ifndef .Ltinylimb_umaal_p256
.set .Ltinylimb_umaal_p256, 1

.macro tl_p256_chain first, others
  ldm r12!, {r8-r11}
  \first r0, r0, r8
  \others r1, r1, r9
  \others r2, r2, r10
  \others r3, r3, r11
  ldm r12, {r8-r11}
  \others r4, r4, r8
  \others r5, r5, r9
  \others r6, r6, r10
  \others r7, r7, r11
.endm

@ Adds p if r8 is all ones.
.macro tl_p256_add_masked
  adds r0, r0, r8
  adcs r1, r1, r8
  adcs r2, r2, r8
  .irp word, r3, r4, r5
    adcs \word, \word, #0
  .endr
  adcs r6, r6, r8, lsr #31
  adcs r7, r7, r8
.endm

@ Brings a value below 2p, whose top bit is the carry flag, below p. 19 cycles.
.macro tl_p256_settle
  sbc r8, r8, r8
  adds r0, r0, #1
  .irp word, r1, r2
    adcs \word, \word, #0
  .endr
  .irp word, r3, r4, r5
    sbcs \word, \word, #0
  .endr
  sbcs r6, r6, #1
  adcs r7, r7, #0
  adc r8, r8, #0
  tl_p256_add_masked
.endm

.macro tl_p256_add
  tl_p256_chain adds, adcs
  tl_p256_settle
.endm

.macro tl_p256_sub
  tl_p256_chain subs, sbcs
  sbc r8, r8, r8
  tl_p256_add_masked
.endm

.macro tl_p256_halve
  sbfx r8, r0, #0, #1
  tl_p256_add_masked
  .irp word, r7, r6, r5, r4, r3, r2, r1, r0
    rrxs \word, \word
  .endr
.endm

@ Montgomery reduction of the 16 limbs at lr. As -1/p is 1, limb k of the quotient is what column k comes to,
@ and column k is t[k] + q[k-3] + q[k-6] + q[k-7] * (2^32 - 1). Each of the three has a carry of its own: the
@ flag, r11 and r12. r9 is 1 and r10 is 2^32 - 1. q is in r1-r8, and the result takes its place. 73 cycles.
.macro tl_p256_column t, back3, back6, back7
  .ifnb \back3
    adcs \t, \t, \back3
  .endif
  .ifnb \back6
    umaal \t, r11, \back6, r9
  .endif
  .ifnb \back7
    umaal \t, r12, \back7, r10
  .endif
.endm

.macro tl_p256_reduce
  ldm lr!, {r1-r8}
  ldr r0, [lr]
  mov r9, #1
  mov r10, #-1
  tl_clear r11, r12
  adds r4, r4, r1
  tl_p256_column r5, r2
  tl_p256_column r6, r3
  tl_p256_column r7, r4, r1
  tl_p256_column r8, r5, r2, r1
  tl_p256_column r0, r6, r3, r2
  ldrd r1, r2, [lr, #4]
  tl_p256_column r1, r7, r4, r3
  tl_p256_column r2, r8, r5, r4
  adc r11, r11, #0
  ldrd r3, r4, [lr, #12]
  tl_p256_column r3, , r6, r5
  tl_p256_column r4, , r7, r6
  ldrd r5, r6, [lr, #20]
  tl_p256_column r5, , r8, r7
  tl_p256_column r6, , , r8
  ldr r7, [lr, #28]
  adds r6, r6, r11
  adcs r7, r7, r12
  tl_p256_settle
.endm
.endif
)"
