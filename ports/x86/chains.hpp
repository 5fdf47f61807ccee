// Carry chains over limb arrays, for every x86-64 CPU.
//
// A chain is cut into straight runs of 8, 4, 2 and 1 limbs. Between runs the carry waits in a register, as 0
// or all ones, so the loops are plain C++ and vanish when the length is a constant. A run of k limbs costs
// k + 2 cycles.
#pragma once

#include "../contract.hpp"

// clang-format off

// Repeats `body` for each limb of the run, with .Lat as the limb's offset in bytes.
#define TINYLIMB_EACH_LIMB(body) \
  ".set .Lat, 0\n"               \
  ".rept %c[limbs]\n"            \
  body                           \
  ".set .Lat, .Lat + 8\n"        \
  ".endr\n"

// The same for a run of at most four, with \word as a register of the limb's own.
#define TINYLIMB_EACH_WORD(body)          \
  ".set .Lat, 0\n"                        \
  ".irp word, %%r8, %%r9, %%r10, %%r11\n" \
  ".if .Lat < 8 * %c[limbs]\n"            \
  body                                    \
  ".endif\n"                              \
  ".set .Lat, .Lat + 8\n"                 \
  ".endr\n"

#define TINYLIMB_WITH_CARRY(chain) \
  "neg %[carry]\n"                 \
  chain                            \
  "sbb %[carry], %[carry]\n"

// r = a `op` b.
#define TINYLIMB_PLAIN_RUN(op, b_limb)    \
  TINYLIMB_WITH_CARRY(TINYLIMB_EACH_LIMB( \
      "mov .Lat(%[a]), %%r8\n"            \
      op " " b_limb ", %%r8\n"            \
      "mov %%r8, .Lat(%[r])\n"))

// r = a_limb + (b `op` mask). Logic destroys the carry flag, so all of it comes first.
#define TINYLIMB_MASKED_RUN(op, a_limb)   \
  TINYLIMB_EACH_WORD(                     \
      "mov .Lat(%[b]), \\word\n"          \
      op " %[mask], \\word\n")            \
  TINYLIMB_WITH_CARRY(TINYLIMB_EACH_WORD( \
      "adc " a_limb ", \\word\n"          \
      "mov \\word, .Lat(%[r])\n"))

// r = b if mask, else a.
#define TINYLIMB_SELECT_RUN       \
  "test %[mask], %[mask]\n"       \
  TINYLIMB_EACH_LIMB(             \
      "mov .Lat(%[a]), %%r8\n"    \
      "cmovnz .Lat(%[b]), %%r8\n" \
      "mov %%r8, .Lat(%[r])\n")

// Defines a kind of run. What follows its text are the registers that it destroys.
#define TINYLIMB_RUN(name, longest_run, text, ...)                                                   \
  struct name {                                                                                      \
    static constexpr size_t longest = longest_run;                                                   \
    template <size_t Limbs>                                                                          \
    static TINYLIMB_INLINE void run(limb* r, const limb* a, const limb* b, limb mask, limb& carry) { \
      __asm__ volatile(text                                                                          \
                       : [carry] "+&r"(carry)                                                        \
                       : [r] "r"(r), [a] "r"(a), [b] "r"(b), [mask] "r"(mask), [limbs] "n"(Limbs)    \
                       : "cc", "memory", __VA_ARGS__);                                               \
    }                                                                                                \
  }

// clang-format on

namespace tinylimb {
namespace detail {

struct x86_chains {
  using limb = uint64_t;

  TINYLIMB_RUN(a_plus_b, 8, TINYLIMB_PLAIN_RUN("adc", ".Lat(%[b])"), "r8");
  TINYLIMB_RUN(a_minus_b, 8, TINYLIMB_PLAIN_RUN("sbb", ".Lat(%[b])"), "r8");
  TINYLIMB_RUN(a_plus_mask, 8, TINYLIMB_PLAIN_RUN("adc", "%[mask]"), "r8");
  TINYLIMB_RUN(a_minus_mask, 8, TINYLIMB_PLAIN_RUN("sbb", "%[mask]"), "r8");
  TINYLIMB_RUN(a_plus_masked_b, 4, TINYLIMB_MASKED_RUN("and", ".Lat(%[a])"), "r8", "r9", "r10", "r11");
  TINYLIMB_RUN(flipped_b, 4, TINYLIMB_MASKED_RUN("xor", "$0"), "r8", "r9", "r10", "r11");
  TINYLIMB_RUN(a_or_b, 8, TINYLIMB_SELECT_RUN, "r8");

  // Runs over n ≥ 0 limbs. Any carry but 0 counts as 1; the carry out is 0 or 1. Give r for an array that the
  // run does not read.
  template <class Run>
  static TINYLIMB_INLINE limb chain(limb* r, const limb* a, const limb* b, size_t n, limb mask = 0,
                                    limb carry = 0) {
    while (n >= Run::longest) advance<Run, Run::longest>(r, a, b, n, mask, carry);
    if (n != 0) {
      if (n >= 4) advance<Run, 4>(r, a, b, n, mask, carry);
      if (n >= 2) advance<Run, 2>(r, a, b, n, mask, carry);
      if (n >= 1) advance<Run, 1>(r, a, b, n, mask, carry);
    }
    return carry & 1;
  }

 private:
  template <class Run, size_t Limbs>
  static TINYLIMB_INLINE void advance(limb*& r, const limb*& a, const limb*& b, size_t& n, limb mask,
                                      limb& carry) {
    Run::template run<Limbs>(r, a, b, mask, carry);
    r += Limbs;
    a += Limbs;
    b += Limbs;
    n -= Limbs;
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_EACH_LIMB
#undef TINYLIMB_EACH_WORD
#undef TINYLIMB_WITH_CARRY
#undef TINYLIMB_PLAIN_RUN
#undef TINYLIMB_MASKED_RUN
#undef TINYLIMB_SELECT_RUN
#undef TINYLIMB_RUN
