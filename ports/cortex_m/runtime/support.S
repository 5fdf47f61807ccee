@ What newlib would answer with a heap and system calls. All are weak, so a real one takes precedence.
        .syntax unified
        .thumb

        .section .text.abort, "ax", %progbits
        .weak   abort
        .type   abort, %function
abort:  udf     #255

@ Firmware never exits, so static objects are never destroyed.
        .section .text.atexit, "ax", %progbits
        .weak   __aeabi_atexit, __cxa_atexit, __dso_handle
        .type   __aeabi_atexit, %function
        .type   __cxa_atexit, %function
__dso_handle:
__aeabi_atexit:
__cxa_atexit:
        movs    r0, #0
        bx      lr
