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

.macro tl_move_byte from, at, to
  .word 0x40f0 + 256 * \from + \to, \at
.endm

.macro tl_feed_digit from, to
  tl_feed \from, \to
  tl_feed \from, \to+2
.endm

; Adds SUMEXT to `sum` where @`pointer` would read it on the very cycle that it is ready.
.macro tl_add_prompt_carry pointer, sum
  .if %c[margin]
    add &.LSUMEXT, \sum
  .else
    add @\pointer, \sum
  .endif
.endm

; The multiplier is ours only between these two, which take 9 cycles and a word of stack.
; A change to GIE acts one instruction late. Unlocking also restores the flags.
.macro tl_lock needed=%c[masks]
  .if \needed
    push r2
    dint
    nop
  .endif
.endm

.macro tl_unlock needed=%c[masks]
  .if \needed
    pop r2
    nop
  .endif
.endm

; ---- Entering and leaving, in either memory model. A kernel has no bare `call` or `ret`, and saves the
; caller's registers only by tl_save.

.set .Lreturn, 2 + 2 * %c[large]      ; bytes in a return address
.set .Lfifth, 8 * .Lreturn            ; the fifth argument is at .Lfifth(r1), after tl_save 4

.macro tl_call target
  .if %c[large]
    calla \target
  .else
    call \target
  .endif
.endm

; mov, add, sub or cmp on an address of code.
.macro tl_on_code op, source, target
  .if %c[large]
    \op\()a \source, \target
  .else
    \op \source, \target
  .endif
.endm

; Saves r`lowest` to r`highest`, by PUSHM where that is quicker or must keep 20 bits.
.macro tl_save lowest, highest=10
  .if %c[large] || (%c[cpux] && (\highest > \lowest))
    .word 0x1500 - 0x100 * %c[large] + 16 * (\highest - \lowest) + \highest
  .else
    .irp number, 10, 9, 8, 7, 6, 5, 4
      .if (\number >= \lowest) && (\number <= \highest)
        push r\number
      .endif
    .endr
  .endif
.endm

; Restores them, if any are named, and returns.
.macro tl_return lowest=11, highest=10
  .if (\highest - \lowest >= 1 - %c[large]) && %c[cpux]
    .word 0x1700 - 0x100 * %c[large] + 16 * (\highest - \lowest) + \lowest
  .else
    .irp number, 4, 5, 6, 7, 8, 9, 10
      .if (\number >= \lowest) && (\number <= \highest)
        pop r\number
      .endif
    .endr
  .endif
  .if %c[large]
    reta
  .else
    ret
  .endif
.endm

; Kernels step their pointers in 16 bits. So in the large model the assembler refuses an -mdata-region other
; than `lower`, and the kernels that meet a user's numbers stop at one that was placed above 64 KB by hand.
.if %c[large]
  .gnu_attribute 4, 1
.endif

.macro tl_near first, second, third, fourth
  .if %c[large]
    .irp pointer, \first, \second, \third, \fourth
      .ifnb \pointer
        cmpa #0x10000, \pointer
        jlo 95f
        calla #abort
95:
      .endif
    .endr
  .endif
.endm

; ---- Reading above 64 KB; see upper_memory.hpp. Registers go by number, as clang lacks these instructions.

; Between these two, r`reader` holds the 20-bit address that r`cursor` points to.
.macro tl_open_far cursor, reader
  tl_lock 1-%c[large]
  .word 0x0000 + 256 * \cursor + \reader          ; mova @cursor, reader
.endm

.macro tl_close_far cursor, reader
  .word 0x0070 + 256 * \reader + \cursor, 0       ; mova reader, 0(cursor)
  tl_unlock 1-%c[large]
.endm

.macro tl_add_far bytes, reader
  .word 0x00e0 + 256 * \bytes + \reader           ; adda bytes, reader
.endm

; Takes 1 to `most`, a power of two, from `left` into `batch`, and leaves a multiple of `most`.
.macro tl_take_batch most, left, batch
  mov \left, \batch
  dec \batch
  and #\most - 1, \batch
  inc \batch
  sub \batch, \left
.endm

; ---- Windows and loops.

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
