// Assembler macros that read flash through Z. Where there is more than 64 KB, Z carries on into RAMPZ.
R"(
.ifndef .Ltl_flash
.set .Ltl_flash, 1

; The caller's RAMPZ waits on the stack: this may be a handler that has interrupted another read. Both use r0.
.macro tl_enter_bank bank
)"
#ifdef __AVR_HAVE_ELPM__
"  in r0, 0x3b\n push r0\n out 0x3b, \\bank"
#endif
R"(
.endm

.macro tl_leave_bank
)"
#ifdef __AVR_HAVE_ELPM__
"  pop r0\n out 0x3b, r0"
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
