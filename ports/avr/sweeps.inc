// Assembler macros for sums of several long numbers that lie at fixed offsets from each other.
//
// A sweep makes 16 bytes at a time in r2...r17, with a carry chain for each term, and stores them at Z. Places
// are offsets: .Lz is that of Z, from which every other pointer is aimed. Y and r25 are taken, and r1 is zero.
#include "vectors.inc"
R"(
.ifndef .Ltl_sweeps
.set .Ltl_sweeps, 1

.macro tl_advance pair, bytes
  .set .Llow, (0-(\bytes))&255
  .set .Lhigh, ((0-(\bytes))>>8)&255
  .if \bytes
    subi \pair, .Llow
    sbci \pair+1, .Lhigh
  .endif
.endm

.macro tl_aim pair, at
  .if \pair == 30
    tl_advance 30, \at-.Lz
    .set .Lz, \at
  .else
    movw \pair, r30
    tl_advance \pair, \at-.Lz
  .endif
.endm

; Runs the macro `body` for every 16 of the `bytes` from `at` on. Its offsets are those of the first round.
.macro tl_sweep at, bytes, body
  tl_aim 30, \at
  ldi r25, \bytes/16
8:
  .set .Ly, -1000
  tl_load 16, 2, Z+0
  \body
  tl_each 16, st, Z+, 2+.Li
  tl_again r25, 8b
  .set .Lz, .Lz+\bytes
.endm

; Keeps the carry.
.macro tl_again count, start
  dec \count
  breq 9f
  rjmp \start
9:
.endm

; Makes Y+.Lat reach the 16 bytes at `at`.
.macro tl_reach at
  .if \at < .Ly || \at > .Ly+48
    tl_aim 28, \at
    .set .Ly, \at
  .endif
  .set .Lat, \at-.Ly
.endm

; Adds or subtracts, as `op` says, 16 bytes read by `load`, and flipped by `mask` if there is one.
.macro tl_term_from op, load, address, step, mask
  .set .Li, 0
  .rept 16
    .if \step
      \load r0, \address+.Li
    .else
      \load r0, \address
    .endif
    .ifnb \mask
      eor r0, \mask
    .endif
    \op 2+.Li, r0
    .set .Li, .Li+1
  .endr
.endm

; `carry` holds this term's carry between rounds. To subtract, the mask is set and the carry starts as 1.
.macro tl_plus at, carry, mask
  tl_reach \at
  lsr \carry
  tl_term_from adc, ldd, Y+.Lat, 1, \mask
  rol \carry
.endm

; Adds a signed byte, which becomes the signed carry.
.macro tl_plus_small small
  mov r0, \small
  lsl r0
  sbc r0, r0
  add r2, \small
  tl_each 15, adc, 3+.Li, r0
  mov \small, r0
  adc \small, r1
.endm

.macro tl_keep_at at
  tl_reach \at
  tl_store 16, 2, Y+.Lat
.endm

; The arguments of a bare kernel.
.macro tl_operands r, a, b, scratch
  tl_aim 30, \r
  tl_aim 28, \a
  tl_aim 26, \b
  .ifnb \scratch
    tl_aim 24, \scratch
  .endif
.endm

; Pushes the product of the sign in `mask` and the one stored at `at`.
.macro tl_push_sign mask, at
  tl_aim 28, \at
  ld r0, Y
  eor \mask, r0
  push \mask
.endm

.endif
)"
