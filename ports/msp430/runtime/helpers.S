; The compiler helpers that C++ cannot express: shifts, and those with a calling convention of their own.
; All are weak, so a C library or libgcc takes precedence.
#include "model.inc"

        .macro  entry name
        .weak   \name
        .type   \name, @function
\name:
        .endm

        .macro  function name
        .section .text.\name, "ax", @progbits
        .balign 2
        entry   \name
        .endm

; One-bit shifts of the value in r12 (16 bits), r12:r13 (32) or r12:r15 (64).
        .macro  left bits
        rla     r12
        .if \bits > 16
        rlc     r13
        .endif
        .if \bits > 32
        rlc     r14
        rlc     r15
        .endif
        .endm

        .macro  right bits, top
        .if \bits == 16
        \top    r12
        .elseif \bits == 32
        \top    r13
        rrc     r12
        .else
        \top    r15
        rrc     r14
        rrc     r13
        rrc     r12
        .endif
        .endm

        .macro  logical bits
        clrc
        right   \bits, rrc
        .endm

        .macro  arithmetic bits
        right   \bits, rra
        .endm

; Shifts by the register `count` and returns. The time depends on the count alone.
        .macro  shift_loop step, bits, count
        and     #\bits - 1, \count
        jz      2f
1:      \step   \bits
        dec     \count
        jnz     1b
2:      RETURN
        .endm

; A shift by a register, and GCC's entry points for each constant count.
        .macro  shifts name, step, bits, count
        function \name
        shift_loop \step, \bits, \count
        .section .text.\name\()_n, "ax", @progbits
        .balign 2
        .irp    n, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
        entry   \name\()_\n
        \step   \bits
        .endr
        RETURN
        .endm

        shifts  __mspabi_slli, left, 16, r13
        shifts  __mspabi_srli, logical, 16, r13
        shifts  __mspabi_srai, arithmetic, 16, r13
        shifts  __mspabi_slll, left, 32, r14
        shifts  __mspabi_srll, logical, 32, r14
        shifts  __mspabi_sral, arithmetic, 32, r14

; GCC passes the value in r8:r11 and the count in r12; clang, in r12:r15 and on the stack.
        .macro  long_shifts gcc_name, clang_name, step
        function \gcc_name
        mov     r11, r15
        mov     r12, r11
        mov     r10, r14
        mov     r9, r13
        mov     r8, r12
        jmp     3f
        entry   \clang_name
        mov     2(r1), r11
3:      shift_loop \step, 64, r11
        .endm

        long_shifts __mspabi_sllll, __ashldi3, left
        long_shifts __mspabi_srlll, __lshrdi3, logical
        long_shifts __mspabi_srall, __ashrdi3, arithmetic

#ifdef __MSP430X_LARGE__
; A pointer or a size_t in r12, shifted by r13.
        .macro  pointer_left bits
        rlam.a  #1, r12
        .endm
        .macro  pointer_logical bits
        rrum.a  #1, r12
        .endm
        .macro  pointer_arithmetic bits
        rram.a  #1, r12
        .endm
        function __gnu_mspabi_sllp
        shift_loop pointer_left, 32, r13
        function __gnu_mspabi_srlp
        shift_loop pointer_logical, 32, r13
        function __gnu_mspabi_srap
        shift_loop pointer_arithmetic, 32, r13
#endif

; The first of two 64-bit operands comes in r8:r11. support.cpp takes it second, on the stack.
        .irp    name, mpyll, divull, remull, divlli, remlli
        function __mspabi_\name
        push    r11
        push    r10
        push    r9
        push    r8
        CALL    #tinylimb_reversed_\name
        add     #8, r1
        RETURN
        .endr

; GCC's shared epilogues, for the classic CPU.
        function __mspabi_func_epilog_7
        pop     r4
        entry   __mspabi_func_epilog_6
        pop     r5
        entry   __mspabi_func_epilog_5
        pop     r6
        entry   __mspabi_func_epilog_4
        pop     r7
        entry   __mspabi_func_epilog_3
        pop     r8
        entry   __mspabi_func_epilog_2
        pop     r9
        entry   __mspabi_func_epilog_1
        pop     r10
        RETURN
