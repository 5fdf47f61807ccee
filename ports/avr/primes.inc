// Assembler macros that give the bytes of the curve prime that is .Ln bytes long. Each byte of secp160r1's
// and P-256's is 00 or ff, but for one, the odd byte, so three registers can stand for all of p or of zero.
R"(
.ifndef .Ltl_primes
.set .Ltl_primes, 1

.macro tl_prime_byte index, zeros, ones, odd
  .set .Lbyte, \ones
  .if .Ln == 32 && \index >= 12 && \index < 28
    .set .Lbyte, \zeros
  .endif
  .if (.Ln == 32 && \index == 24) || (.Ln == 20 && \index == 3)
    .set .Lbyte, \odd
  .endif
.endm

; Goes on subtracting p, from its byte `at`, with the registers from `first`, r16 or above.
.macro tl_subtract_prime count, first, at
  .set .Li, 0
  .rept \count
    .if .Ln == 32
      tl_prime_byte \at+.Li, 0, 0xff, 0x01
    .else
      tl_prime_byte \at+.Li, 0, 0xff, 0x7f
    .endif
    sbci \first+.Li, .Lbyte
    .set .Li, .Li+1
  .endr
.endm

; Applies adc or sbc with p, from its byte `at`, as the registers `zeros`, `ones` and `odd` give it.
.macro tl_with_prime count, op, first, at, zeros, ones, odd
  .set .Li, 0
  .rept \count
    tl_prime_byte \at+.Li, \zeros, \ones, \odd
    \op \first+.Li, .Lbyte
    .set .Li, .Li+1
  .endr
.endm

; Adds p if `mask` to a number whose top `count` bytes are in registers and whose others are at Z already,
; and stores it all. Needs r1 = 0.
.macro tl_add_prime_masked count, first, mask, odd
  mov \odd, \mask
  .if .Ln == 32
    neg \odd
  .else
    lsr \odd
  .endif
  clc
  .set .Lj, 0
  .rept .Ln-\count
    ld r0, Z
    tl_with_prime 1, adc, 0, .Lj, 1, \mask, \odd
    st Z+, r0
    .set .Lj, .Lj+1
  .endr
  tl_with_prime \count, adc, \first, .Lj, 1, \mask, \odd
  tl_store \count, \first, Z+0
.endm

.endif
)"
