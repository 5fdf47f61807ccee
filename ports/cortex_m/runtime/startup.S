@ The CPU's own vectors, under their CMSIS names. Reset: set up memory, run constructors, call main.
        .syntax unified
        .thumb

        .macro  handlers names:vararg
        .irp    name, \names
        .weak   \name
        .thumb_set \name, unexpected_exception
        .word   \name
        .endr
        .endm

        .section .vectors, "a", %progbits
        .word   __stack, _start
        handlers NMI_Handler, HardFault_Handler, MemManage_Handler, BusFault_Handler, UsageFault_Handler
        .word   0, 0, 0, 0
        handlers SVC_Handler, DebugMon_Handler
        .word   0
        handlers PendSV_Handler, SysTick_Handler

        .section .text._start, "ax", %progbits
        .global _start
        .type   _start, %function
_start: ldr     r0, =__data_start
        ldr     r1, =__data_end
        ldr     r2, =__data_image
        b       2f
1:      ldm     r2!, {r3}
        stm     r0!, {r3}
2:      cmp     r0, r1
        blo     1b

        ldr     r0, =__bss_start
        ldr     r1, =__bss_end
        movs    r3, #0
        b       2f
1:      stm     r0!, {r3}
2:      cmp     r0, r1
        blo     1b

        ldr     r4, =__init_array_start
        ldr     r5, =__init_array_end
        b       2f
1:      ldm     r4!, {r0}
        blx     r0
2:      cmp     r4, r5
        blo     1b

        bl      main

@ The simulator stops here, and takes the exit code from r0.
        .global _exit
        .type   _exit, %function
_exit:  b       _exit

        .type   unexpected_exception, %function
unexpected_exception:
        b       unexpected_exception
