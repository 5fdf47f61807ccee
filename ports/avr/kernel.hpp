// How the AVR kernels are declared and called.
//
// Every kernel is a naked function, so that no compiler, optimisation level or link-time pass has a say in
// its registers. Assembler macros come from the .inc files, each a string literal that defines its macros
// once. Their names start with tl_ and their symbols with .L, which keeps them out of the user's way.
// A register is named by its number, so that it can be computed. GCC before version 8 asks for a return
// statement in a naked function, so a file with kernels that return a value turns that warning off.
#pragma once

#include "../contract.hpp"

#ifndef __AVR_HAVE_MUL__
#error "tinylimb needs an AVR with the MUL instruction (ATmega, XMEGA, AVR Dx). Check -mmcu."
#endif

#if defined(__clang__) && defined(__AVR_3_BYTE_PC__)
#warning "tinylimb: clang misreads arguments on the stack on AVRs with over 128 KB of flash. Use avr-g++."
#endif

#define TINYLIMB_AVR_KERNEL __attribute__((naked, noinline))

// Calls the function that is one of the asm statement's operands, or its first.
#ifdef __clang__
#define TINYLIMB_AVR_OPERAND(operand) "%" #operand "\n"
#else
#define TINYLIMB_AVR_OPERAND(operand) "%x" #operand "\n"
#endif
#ifdef __AVR_HAVE_JMP_CALL__
#define TINYLIMB_AVR_CALL_TO(operand) "call " TINYLIMB_AVR_OPERAND(operand)
#define TINYLIMB_AVR_JUMP "jmp " TINYLIMB_AVR_OPERAND(0)
#else
#define TINYLIMB_AVR_CALL_TO(operand) "rcall " TINYLIMB_AVR_OPERAND(operand)
#define TINYLIMB_AVR_JUMP "rjmp " TINYLIMB_AVR_OPERAND(0)
#endif
#define TINYLIMB_AVR_TARGET TINYLIMB_AVR_OPERAND(0)
#define TINYLIMB_AVR_CALL TINYLIMB_AVR_CALL_TO(0)

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// A bare kernel takes Z = r, Y = a, X = b and r24:r25 = scratch, and may overwrite every register, r1
// included. Bare kernels call each other without saving any; C++ calls them through run_bare.
using bare_kernel = void (*)();

// 85 cycles.
template <bare_kernel Kernel>
TINYLIMB_AVR_KERNEL void run_bare(uint8_t* /*r*/, const uint8_t* /*a*/, const uint8_t* /*b*/,
                                  const uint8_t* /*scratch*/) {
  __asm__ volatile(
#include "vectors.inc"
      R"(
      tl_save 17
      movw r30, r24
      movw r28, r22
      movw r26, r20
      movw r24, r18
      )" TINYLIMB_AVR_CALL R"(
      tl_return 17
      )"
      :
      : "i"(Kernel)
      : "memory");
}

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
