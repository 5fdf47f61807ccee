// Assembler macros for Karatsuba's level from 16 bytes to 32. blocks.hpp explains the names.
#include "vectors.inc"
R"(
.ifndef .Ltl_halves
.set .Ltl_halves, 1

; The 16 registers from `first` on = the distance between the next two halves at `pointer`, X or Y.
.macro tl_distance pointer, first, sign
  tl_each 16, ld, \first+.Li, \pointer+
  ld r0, \pointer+
  sub \first, r0
  .set .Li, 1
  .rept 15
    ld r0, \pointer+
    sbc \first+.Li, r0
    .set .Li, .Li+1
  .endr
  tl_absolute 16, \first, \sign
.endm

; Adds bytes of ±|M|. To subtract without a branch, a mask flips them and the carry chain starts at 1.
.macro tl_add_middle square, count, first, at
  .if \square
    tl_with_memory \count, sbc, \first, Y+\at
  .else
    .set .Li, 0
    .rept \count
      ldd r0, Y+\at+.Li
      eor r0, r26
      adc \first+.Li, r0
      .set .Li, .Li+1
    .endr
  .endif
.endm

; Makes the product at Z from L0 and H there, L1 in registers and |M| at Y. Starts with the carry clear.
;
;   r2...r17    L1, then S = L1 + H0, then the third quarter     r26   the mask, set if M is subtracted
;   r18...r25   eight bytes of the second quarter                r27   in bit 0, the carry of M's chain
;   r1          the carry of S, which counts in the third and fourth quarters
.macro tl_join_halves square
  tl_with_memory 16, adc, 2, Z+32
  clr r1
  rol r1
  .irp at, 0, 8                           ; S + L0 ± M0
    tl_load 8, 18, Z+\at
    tl_each 8, adc, 18+.Li, 2+\at+.Li
    ror r27
    tl_add_middle \square, 8, 18, \at
    rol r27
    tl_store 8, 18, Z+16+\at
  .endr

  clr r19                                 ; S ± M1 + H1, while r18 gathers the carries into the fourth quarter
  mov r18, r1
  tl_each 16, adc, 2+.Li, r19
  adc r18, r19
  lsr r27
  tl_add_middle \square, 16, 2, 16
  .if \square
    sbc r18, r19
  .else
    adc r18, r26
  .endif
  lsr r1
  .set .Li, 0
  .rept 16                                ; H1 moves into the registers that fall free
    ldd 1+.Li, Z+48+.Li
    adc 2+.Li, 1+.Li
    std Z+32+.Li, 2+.Li
    .set .Li, .Li+1
  .endr
  adc r18, r19
  add r1, r18
  tl_each 15, adc, 2+.Li, r19
  tl_store 16, 1, Z+48
.endm

.endif
)"
