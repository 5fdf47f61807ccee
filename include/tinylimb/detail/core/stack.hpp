// Keeps RAM free for the stack, so that a program which would overflow it does not link. Only the linker
// knows all of a program's static data, so each call tells it what it needs. That costs no cycle.
#pragma once

#include "port.hpp"

namespace tinylimb {
namespace detail {

// Bytes of stack in an optimised build for an 8- or 16-bit chip, which tests/fit holds against the simulator.
// Those after the first include a device_random that has yet to start.
enum stack_need : uint16_t {
  stack_for_any_call = 384,
  stack_with_generator = 576,
  stack_for_paillier_message = native_port::limb_bits == 8 ? 672 : 608,
  stack_for_elgamal_message = 736,
  stack_for_signing = 800,
  stack_for_proving = 992,
};

#if defined(TINYLIMB_STACK_SECTION) && !defined(TINYLIMB_NO_STACK_CHECK)

// Never called. It defines the first Bytes / 32 of a row of pieces, of each of which the linker keeps one
// copy. So their section is as long as the largest need in the program.
template <unsigned Bytes>
TINYLIMB_NOINLINE void stack_pieces() {
  __asm__ volatile(R"(
      .irp high, 0, 1, 2, 3
      .irp low, 0, 1, 2, 3, 4, 5, 6, 7
      .if \high*256+\low*32 < %c0
        .ifndef tinylimb_stack_\high\low
          .pushsection )" TINYLIMB_STACK_SECTION R"(, @nobits, tinylimb_stack_\high\low, comdat
          .weak tinylimb_stack_\high\low
          tinylimb_stack_\high\low: .skip 32
          .popsection
        .endif
        )" TINYLIMB_KEEP_LINKED("tinylimb_stack_\\high\\low") R"(
      .endif
      .endr
      .endr
      )"
                   :
                   : "n"(Bytes));
}

template <stack_need Bytes>
TINYLIMB_INLINE void reserve_stack() {
  static_assert(Bytes <= 4 * 256, "stack_pieces needs a longer row");
  __asm__ volatile(TINYLIMB_KEEP_LINKED(TINYLIMB_FUNCTION_OPERAND) : : "i"(&stack_pieces<Bytes>));
}

#else

template <stack_need>
TINYLIMB_INLINE void reserve_stack() {}

#endif

}  // namespace detail
}  // namespace tinylimb
