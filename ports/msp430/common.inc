// Assembler macros. They head every kernel, since any of them may be the first in an object file.
R"(
.ifndef .Ltl_common
.set .Ltl_common, 1

.set .LMPY,    %c[multiplier] + 0x00
.set .LMAC,    %c[multiplier] + 0x04
.set .LOP2,    %c[multiplier] + 0x08
.set .LRESLO,  %c[multiplier] + 0x0a
.set .LRESHI,  %c[multiplier] + 0x0c
.set .LSUMEXT, %c[multiplier] + 0x0e
.set .LMPY32,  %c[multiplier] + 0x10
.set .LMAC32,  %c[multiplier] + 0x18
.set .LOP32,   %c[multiplier] + 0x20
.set .LRES,    %c[multiplier] + 0x24

; mov @rFROM+, &to and mov @rFROM+, at(rTO), which clang refuses.
.macro tl_feed from, to
  .word 0x40b2 + 256 * \from, \to
.endm

.macro tl_move from, at, to
  .word 0x40b0 + 256 * \from + \to, \at
.endm

.macro tl_feed_digit from, to
  tl_feed \from, \to
  tl_feed \from, \to+2
.endm

; The multiplier is ours only between these two, which take 9 cycles and a word of stack.
; A change to GIE acts one instruction late. Unlocking also restores the flags.
.macro tl_lock
  .if %c[masks]
    push r2
    dint
    nop
  .endif
.endm

.macro tl_unlock
  .if %c[masks]
    pop r2
    nop
  .endif
.endm

; Save and restore r`lowest` to r10.
.macro tl_save lowest
  .irp number, 10, 9, 8, 7, 6, 5, 4
    .if \number >= \lowest
      push r\number
    .endif
  .endr
.endm

.macro tl_return lowest
  .irp number, 4, 5, 6, 7, 8, 9, 10
    .if \number >= \lowest
      pop r\number
    .endif
  .endr
  ret
.endm

; An instruction to or from word `place` of a window of .Lwindow registers, from r4 up.
; Adding 1 to .Lturn shifts the window down a word, for nothing.
.macro tl_to op, source, place
  .irp number, 4, 5, 6, 7, 8, 9, 10, 11
    .if (.Lturn + \place) %% .Lwindow + 4 == \number
      \op \source, r\number
    .endif
  .endr
.endm

.macro tl_from op, place, target
  .irp number, 4, 5, 6, 7, 8, 9, 10, 11
    .if (.Lturn + \place) %% .Lwindow + 4 == \number
      \op r\number, \target
    .endif
  .endr
.endm

; Runs the kernel's macro tl_step `count` times, then forgets it. A step finds its limb at .Lat(r12),
; and r12 moves on by `stride` a step. The carry flag passes from step to step: it comes from and
; ends in bit 0 of `carry`. The loop costs 7 cycles for each `unroll` steps, and 6 for each left over.
.macro tl_each count, carry, stride=2, unroll=8, locked=0
  sub #\unroll, \count
  jnc 92f
91:
  tl_steps \unroll, \stride, \locked, \carry
  sub #\unroll, \count
  jc 91b
92:
  add #\unroll, \count
  jz 94f
93:
  tl_steps 1, \stride, \locked, \carry
  dec \count
  jnz 93b
94:
  .purgem tl_step
.endm

.macro tl_steps steps, stride, locked, carry
  .if \locked
    tl_lock
  .endif
  .ifnb \carry
    rrc \carry
  .endif
  .set .Lat, 0
  .rept \steps
    tl_step
    .set .Lat, .Lat + \stride
  .endr
  .ifnb \carry
    rlc \carry
  .endif
  .if \locked
    tl_unlock
  .endif
  .if \stride
    add #.Lat, r12
  .endif
.endm
.endif
)"
