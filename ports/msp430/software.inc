// Assembler macros for software.hpp.
#include "common.inc"
R"(
.ifndef .Ltl_software
.set .Ltl_software, 1

; high:low = low·x + high, in 82 cycles. The product enters `low` as its old bits leave. Uses r11.
.macro tl_shift_and_add high, low, x
  inv \low
  rrc \low
  .rept 16
    subc r11, r11             ; all ones for a set bit
    and \x, r11
    add r11, \high
    rrc \high
    rrc \low
  .endr
.endm
.endif
)"
