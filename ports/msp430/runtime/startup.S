; Reset: stop the watchdog, set up memory, run constructors, call main.
#include "model.inc"

        .section .resetvec, "a", @progbits
        .word   _start

        .section .text._start, "ax", @progbits
        .balign 2
        .global _start
        .type   _start, @function
_start:
; GCC asks by these names for the steps that it needs.
        .irp    step, init_bss, movedata, run_preinit_array, run_init_array, run_fini_array, call_exit
        .global __crt0_\step
__crt0_\step:
        .endr
        mov     #__stack, r1
        mov     #0x5a80, &__watchdog_control

        mov     #__data_start, r12
        mov     #__data_image, r13
        jmp     2f
1:      mov     @r13+, r14
        mov     r14, 0(r12)
        incd    r12
2:      cmp     #__data_end, r12
        jlo     1b

        mov     #__bss_start, r12
        jmp     2f
1:      clr     0(r12)
        incd    r12
2:      cmp     #__bss_end, r12
        jlo     1b

        mov     #__init_array_start, r10
        jmp     2f
1:      MOV_POINTER @r10+, r12
        CALL    r12
2:      cmp     #__init_array_end, r10
        jlo     1b

        CALL    #main

; The simulator stops here, and takes the exit code from r12.
        .global _exit
_exit:  jmp     _exit

; Both compilers turn __builtin_trap() into a call of abort.
        .section .text.abort, "ax", @progbits
        .balign 2
        .weak   abort
        .type   abort, @function
abort:  mov     #134, r12
        br      #_exit

; Under -ffreestanding clang gives main a C++ name.
        .section .text.mangled_main, "ax", @progbits
        .balign 2
        .weak   main
main:   BRANCH  #_Z4mainv
