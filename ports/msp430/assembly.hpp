// What all the kernels are written with.
//
// A kernel is a naked function, so no optimisation level can change it. Arguments come in r12 to r15, and a
// fifth on the stack; the result goes in r12; r4 to r10 are the caller's. Cycle counts are the classic CPU's,
// except for the 32×32 multiplier, where they are CPUXv2's. A `mov` to memory takes one less on CPUX.
//
// Both assemblers take this text if: an index has no brackets, as clang drops `(2*3)(r4)` silently; all ones
// is #-1; and a macro's argument has no spaces. mov, bic and bis keep the carry; xor, and and bit do not.
#pragma once

#include "settings.hpp"

// clang-format off
#define TINYLIMB_MSP430_KERNEL static __attribute__((naked))

// The body of a kernel. Operands are constants, written as TINYLIMB_MSP430_WITH([name] "i"(value)).
#define TINYLIMB_MSP430_ASM(text, ...)                                   \
  __asm__ volatile(TINYLIMB_MSP430_PRELUDE text                          \
                   :                                                     \
                   : [multiplier] "i"(TINYLIMB_MSP430_MULTIPLIER_ADDRESS), \
                     [masks] "i"(TINYLIMB_MSP430_MASKS_INTERRUPTS) __VA_ARGS__)
#define TINYLIMB_MSP430_PLAIN(text) TINYLIMB_MSP430_ASM(text, )
#define TINYLIMB_MSP430_WITH(...) , __VA_ARGS__

// Heads every kernel, since any of them may be the first in an object file.
#define TINYLIMB_MSP430_PRELUDE                                          \
  ".ifndef .Ltl_prelude\n"                                               \
  ".set .Ltl_prelude, 1\n"                                               \
  TINYLIMB_MSP430_MULTIPLIER_MACROS TINYLIMB_MSP430_REGISTER_MACROS TINYLIMB_MSP430_LOOP_MACROS \
  ".endif\n"

#define TINYLIMB_MSP430_MULTIPLIER_MACROS                                \
  ".set .LMPY,    %c[multiplier] + 0x00\n"                               \
  ".set .LMAC,    %c[multiplier] + 0x04\n"                               \
  ".set .LOP2,    %c[multiplier] + 0x08\n"                               \
  ".set .LRESLO,  %c[multiplier] + 0x0a\n"                               \
  ".set .LRESHI,  %c[multiplier] + 0x0c\n"                               \
  ".set .LSUMEXT, %c[multiplier] + 0x0e\n"                               \
  ".set .LMPY32,  %c[multiplier] + 0x10\n"                               \
  ".set .LMAC32,  %c[multiplier] + 0x18\n"                               \
  ".set .LOP32,   %c[multiplier] + 0x20\n"                               \
  ".set .LRES,    %c[multiplier] + 0x24\n"                               \
  /* mov @rFROM+, &to and mov @rFROM+, at(rTO), which clang refuses. */  \
  ".macro tl_feed from, to\n"                                            \
  "  .word 0x40b2 + 256 * \\from, \\to\n"                                \
  ".endm\n"                                                              \
  ".macro tl_move from, at, to\n"                                        \
  "  .word 0x40b0 + 256 * \\from + \\to, \\at\n"                         \
  ".endm\n"                                                              \
  /* The multiplier is ours only between these two, which take 9 cycles and a word of stack. */ \
  /* A change to GIE acts one instruction late. Unlocking also restores the flags. */ \
  ".macro tl_lock\n"                                                     \
  "  .if %c[masks]\n"                                                    \
  "    push r2\n"                                                        \
  "    dint\n"                                                           \
  "    nop\n"                                                            \
  "  .endif\n"                                                           \
  ".endm\n"                                                              \
  ".macro tl_unlock\n"                                                   \
  "  .if %c[masks]\n"                                                    \
  "    pop r2\n"                                                         \
  "    nop\n"                                                            \
  "  .endif\n"                                                           \
  ".endm\n"

#define TINYLIMB_MSP430_REGISTER_MACROS                                  \
  /* Save and restore r`lowest` to r10. */                               \
  ".macro tl_save lowest\n"                                              \
  "  .irp number, 10, 9, 8, 7, 6, 5, 4\n"                                \
  "    .if \\number >= \\lowest\n"                                       \
  "      push r\\number\n"                                               \
  "    .endif\n"                                                         \
  "  .endr\n"                                                            \
  ".endm\n"                                                              \
  ".macro tl_return lowest\n"                                            \
  "  .irp number, 4, 5, 6, 7, 8, 9, 10\n"                                \
  "    .if \\number >= \\lowest\n"                                       \
  "      pop r\\number\n"                                                \
  "    .endif\n"                                                         \
  "  .endr\n"                                                            \
  "  ret\n"                                                              \
  ".endm\n"                                                              \
  /* An instruction to or from word `place` of a window of .Lwindow registers, from r4 up. */ \
  /* Adding 1 to .Lturn shifts the window down a word, for nothing. */   \
  ".macro tl_to op, source, place\n"                                     \
  "  .irp number, 4, 5, 6, 7, 8, 9, 10, 11\n"                            \
  "    .if (.Lturn + \\place) %% .Lwindow + 4 == \\number\n"             \
  "      \\op \\source, r\\number\n"                                     \
  "    .endif\n"                                                         \
  "  .endr\n"                                                            \
  ".endm\n"                                                              \
  ".macro tl_from op, place, target\n"                                   \
  "  .irp number, 4, 5, 6, 7, 8, 9, 10, 11\n"                            \
  "    .if (.Lturn + \\place) %% .Lwindow + 4 == \\number\n"             \
  "      \\op r\\number, \\target\n"                                     \
  "    .endif\n"                                                         \
  "  .endr\n"                                                            \
  ".endm\n"

#define TINYLIMB_MSP430_LOOP_MACROS                                      \
  /* Runs the kernel's macro tl_step `count` times, then forgets it. A step finds its limb at .Lat(r12), */ \
  /* and r12 moves on by `stride` a step. The carry flag passes from step to step: it comes from and */ \
  /* ends in bit 0 of `carry`. The loop costs 7 cycles for each `unroll` steps, and 6 for each left over. */ \
  ".macro tl_each count, carry, stride=2, unroll=8, locked=0\n"          \
  "  sub #\\unroll, \\count\n"                                           \
  "  jnc 92f\n"                                                          \
  "91:\n"                                                                \
  "  tl_steps \\unroll, \\stride, \\locked, \\carry\n"                   \
  "  sub #\\unroll, \\count\n"                                           \
  "  jc 91b\n"                                                           \
  "92:\n"                                                                \
  "  add #\\unroll, \\count\n"                                           \
  "  jz 94f\n"                                                           \
  "93:\n"                                                                \
  "  tl_steps 1, \\stride, \\locked, \\carry\n"                          \
  "  dec \\count\n"                                                      \
  "  jnz 93b\n"                                                          \
  "94:\n"                                                                \
  "  .purgem tl_step\n"                                                  \
  ".endm\n"                                                              \
  ".macro tl_steps steps, stride, locked, carry\n"                       \
  "  .if \\locked\n"                                                     \
  "    tl_lock\n"                                                        \
  "  .endif\n"                                                           \
  "  .ifnb \\carry\n"                                                    \
  "    rrc \\carry\n"                                                    \
  "  .endif\n"                                                           \
  "  .set .Lat, 0\n"                                                     \
  "  .rept \\steps\n"                                                    \
  "    tl_step\n"                                                        \
  "    .set .Lat, .Lat + \\stride\n"                                     \
  "  .endr\n"                                                            \
  "  .ifnb \\carry\n"                                                    \
  "    rlc \\carry\n"                                                    \
  "  .endif\n"                                                           \
  "  .if \\locked\n"                                                     \
  "    tl_unlock\n"                                                      \
  "  .endif\n"                                                           \
  "  .if \\stride\n"                                                     \
  "    add #.Lat, r12\n"                                                 \
  "  .endif\n"                                                           \
  ".endm\n"
// clang-format on
