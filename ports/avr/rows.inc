// Assembler macros for the step under every AVR product: a row, sum += held·x, at 5 cycles a byte product.
//
//   r0:r1          the latest product
//   r2:r3, r4:r5   products set aside, and the carries between the parts of a row
//   r6...          held: .Lwidth bytes of one operand
//   r16...         sum: as many bytes. Nothing is shifted; the lowest is in register .Llowest, which rotates.
//   .Lx, .Lzero    the other operand's byte, and zero
R"(
.ifndef .Ltl_rows
.set .Ltl_rows, 1
.set .Lheld, 6
.set .Lsum, 16

.macro tl_rows_of width, x, zero
  .set .Lwidth, \width
  .set .Lx, \x
  .set .Lzero, \zero
  .set .Llowest, .Lsum
  .set .Lrow, 0
  .set .Lcarried, 13-\width              ; r5 or r3: the first group's spare
.endm

; Names the register that holds byte `index` of the sum.
.macro tl_sum_byte name, index
  .set \name, .Llowest+\index
  .if \name >= .Lsum+.Lwidth
    .set \name, \name-.Lwidth
  .endif
.endm

; Three or four bytes of a row. Products two bytes apart do not overlap, so they share a carry chain, and
; both chains end in the top product, which cannot overflow. Adds spare+1 if `carried`; leaves top+1.
; If `top` is the sum's own last register, that byte of the sum is `aside`.
.macro tl_group first, size, top, spare, carried, aside
  tl_sum_byte .Ls0, \first
  tl_sum_byte .Ls1, \first+1
  tl_sum_byte .Ls2, \first+2
  tl_sum_byte .Ls3, \first+3
  mul .Lheld+\first+\size-1, .Lx
  movw \top, r0

  mul .Lheld+\first+1, .Lx
  .if \carried
    add .Ls0, \spare+1
    adc .Ls1, r0
  .else
    add .Ls1, r0
  .endif
  adc .Ls2, r1
  .ifnb \aside
    adc .Ls3, \aside
  .else
    .if \size == 4
      adc .Ls3, \top
    .endif
  .endif
  adc \top+1, .Lzero

  .if \size == 4
    mul .Lheld+\first+2, .Lx
    movw \spare, r0
  .endif
  mul .Lheld+\first, .Lx
  add .Ls0, r0
  adc .Ls1, r1
  .if \size == 4
    adc .Ls2, \spare
    adc .Ls3, \spare+1
  .else
    adc .Ls2, \top
  .endif
  adc \top+1, .Lzero
.endm

; A row of 8 or 10 bytes, which also adds the register .Lcarried if `carried`. Its top byte is left in r5.
.macro tl_row carried
  .if .Lwidth == 8
    tl_group 0, 4, 2, 4, \carried
    tl_group 4, 4, 4, 2, 1
  .else
    tl_group 0, 3, 4, 2, \carried
    tl_group 3, 3, 2, 4, 1
    tl_group 6, 4, 4, 2, 1
  .endif
.endm

; Once the lowest byte is stored, its register takes the top one.
.macro tl_rotate top
  mov .Llowest, \top
  tl_next_row
.endm

; sum = held·x, with its top byte in r1. 4 cycles a product.
.macro tl_first_row
  .set .Lj, 0
  .rept .Lwidth/2
    mul .Lheld+.Lj, .Lx
    movw .Lsum+.Lj, r0
    .set .Lj, .Lj+2
  .endr
  .set .Lj, 1
  .rept .Lwidth/2-1
    mul .Lheld+.Lj, .Lx
    add .Lsum+.Lj, r0
    adc .Lsum+.Lj+1, r1
    adc .Lsum+.Lj+2, .Lzero
    .set .Lj, .Lj+2
  .endr
  mul .Lheld+.Lj, .Lx
  add .Lsum+.Lj, r0
  adc r1, .Lzero
.endm

; Two rows of 8 bytes, in 78 cycles and those of `take` and `give`. The first row's top byte waits in r25, and
; the second's top product lands on the two registers that have fallen free, so no byte is moved.
; The macro `take` loads x, and .Lcarried if `carried`; `give` stores a finished byte. .Lrow counts the rows.
.macro tl_two_rows take, give, carried, fresh=0
  \take
  .if \fresh
    tl_first_row
    mov r25, r1
  .else
    tl_group 0, 4, 2, 4, \carried
    tl_group 4, 4, 24, 2, 1
  .endif
  .set .Lfreed, .Llowest
  \give .Llowest
  tl_next_row
  \take
  tl_group 0, 4, 2, 4, \carried
  \give .Llowest
  tl_group 4, 4, .Lfreed, 2, 1, r25
  tl_next_row
.endm

.macro tl_next_row
  tl_sum_byte .Lnext, 1
  .set .Llowest, .Lnext
  .set .Lrow, .Lrow+1
.endm

; For tl_two_rows: x from X, added into the bytes at Z. Both move on. 46 cycles a row.
.macro tl_take_streamed
  ld .Lx, X+
  ld .Lcarried, Z
.endm
.macro tl_give_streamed byte
  st Z+, \byte
.endm

; The same for kernels that cannot spare r24:r25. 47 cycles a row.
.macro tl_rows_into_memory count
  .rept \count
    tl_take_streamed
    tl_row 1
    tl_give_streamed .Llowest
    tl_rotate r5
  .endr
.endm

.endif
)"
