// Assembler macros for strips.hpp, which has the register table.
#include "common.inc"
R"(
.set .Lwindow, %c[width]
.set .Lturn, 0
.ifndef .Ltl_strips
.set .Ltl_strips, 1

; Adds the products of every second limb, from `first` and below `width`. The kernel says how a limb
; gets to OP2 (tl_second) and what becomes of the lowest word (tl_lowest). The row's first chain
; `opens` its top word, which shares a register with the lowest.
.macro tl_chain first, width, opens
  .set .Llimb, \first
  .rept (\width + 1 - \first) / 2
    tl_second
    .if .Llimb == 0
      tl_lowest
    .else
      tl_to addc, &.LRESLO, .Llimb
    .endif
    .if \opens && (.Llimb + 1 == \width)
      tl_to mov, @r15, \width
      tl_to addc, #0, \width
    .else
      tl_to addc, @r15, .Llimb+1
    .endif
    .set .Llimb, .Llimb + 2
  .endr
  .if .Llimb == \width
    .if \opens
      tl_to mov, #0, \width
    .endif
    tl_to addc, #0, \width
  .endif
.endm

; One turn of the window: the kernel's tl_row, Width times, four to a lock, or three from FRAM.
.macro tl_rows
  tl_lock
  .rept .Lwindow
    .if (.Lturn > 0) && (.Lturn %% (4 - %c[fram]) == 0) && (.Lwindow > 5 - %c[fram])
      tl_unlock
      tl_lock
    .endif
    .set .Lat, 2 * .Lturn
    tl_row
    .set .Lturn, .Lturn + 1
  .endr
  tl_unlock
  .set .Lturn, 0
  add #2*.Lwindow, r12
  tl_forget_rows
.endm

.macro tl_forget_rows
  .purgem tl_row
  .purgem tl_second
  .purgem tl_lowest
.endm

; Rows of growing width, read in place: limb .Lturn of r13 times the limbs below it.
.macro tl_use_triangle_rows
  .macro tl_second
    mov 2*.Llimb(r13), &.LOP2
  .endm
  .macro tl_lowest
    add &.LRESLO, .Lat(r12)
  .endm
  .macro tl_row
    .if .Lturn > 0
      tl_to mov, #0, .Lturn-1
      mov .Lat(r13), &.LMPY
      tl_from add, 0, .Lat(r12)
      tl_chain 1, .Lturn, 1
      tl_chain 0, .Lturn, 0
    .endif
  .endm
.endm

; Sets .Lslot to the offset of `limb` in a strip whose limbs of parity `first` come first.
.macro tl_slot limb, first
  .set .Lslot, 2 * (\limb / 2 + (\limb + \first) %% 2 * ((.Lwindow + 1 - \first) / 2))
.endm

.macro tl_load_strip first    ; from r13, which moves on
  .set .Llimb, 0
  .rept .Lwindow
    tl_slot .Llimb, \first
    tl_move 13, .Lslot, 14
    .set .Llimb, .Llimb + 1
  .endr
.endm

.macro tl_clear_window
  .set .Llimb, 0
  .rept .Lwindow
    tl_to mov, #0, .Llimb
    .set .Llimb, .Llimb + 1
  .endr
.endm

.macro tl_store_window op     ; at r12
  .set .Llimb, 0
  .rept .Lwindow
    tl_from \op, .Llimb, 2*.Llimb(r12)
    .set .Llimb, .Llimb + 1
  .endr
.endm
.endif
)"
