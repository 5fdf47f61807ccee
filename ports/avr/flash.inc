// Assembler macros that read flash through Z. Where there is more than 64 KB, Z carries on into RAMPZ.
R"(
.ifndef .Ltl_flash
.set .Ltl_flash, 1

.macro tl_select_bank bank
)"
#ifdef __AVR_HAVE_ELPM__
"  out 0x3b, \\bank"
#endif
R"(
.endm

; r0 = the next byte.
.macro tl_read_flash
)"
#ifdef __AVR_HAVE_ELPM__
"  elpm r0, Z+"
#else
"  lpm r0, Z+"
#endif
R"(
.endm

.endif
)"
