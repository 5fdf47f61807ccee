// Single passes over any number of limbs that keep two carry chains going at once, with adcx and adox.
// Part of adx.hpp, which uses TINYLIMB_STEPS and TINYLIMB_DIAGONAL_STEP too and then undefines them.
#pragma once

#include "../contract.hpp"

// clang-format off

// Repeats `step` for 0 ≤ .Li < count.
#define TINYLIMB_STEPS(count, step) \
  ".set .Li, 0\n"                   \
  ".rept " #count "\n"              \
  step                              \
  ".set .Li, .Li + 1\n"             \
  ".endr\n"

// t[2i] and t[2i + 1] are doubled on the carry flag, and take a[i]² on the overflow flag.
#define TINYLIMB_DIAGONAL_STEP     \
  "mov 8 * .Li(%[a]), %%rdx\n"     \
  "mulx %%rdx, %%rax, %%rdx\n"     \
  "mov 16 * .Li(%[t]), %%r8\n"     \
  "mov 16 * .Li + 8(%[t]), %%r9\n" \
  "adcx %%r8, %%r8\n"              \
  "adcx %%r9, %%r9\n"              \
  "adox %%rax, %%r8\n"             \
  "adox %%rdx, %%r9\n"             \
  "mov %%r8, 16 * .Li(%[t])\n"     \
  "mov %%r9, 16 * .Li + 8(%[t])\n"

// t[i] += a[i]·rdx, with the high half passed on in [high].
#define TINYLIMB_SINGLE_STEP          \
  "mulx 8 * .Li(%[a]), %%rax, %%r8\n" \
  "adcx %[high], %%rax\n"             \
  "adox 8 * .Li(%[t]), %%rax\n"       \
  "mov %%rax, 8 * .Li(%[t])\n"        \
  "mov %%r8, %[high]\n"

// t[i] += a[i] + b[i].
#define TINYLIMB_TWO_TERMS_STEP \
  "mov 8 * .Li(%[t]), %%rax\n"  \
  "adcx 8 * .Li(%[a]), %%rax\n" \
  "adox 8 * .Li(%[b]), %%rax\n" \
  "mov %%rax, 8 * .Li(%[t])\n"

// Runs `count` steps at a time, rcx times, and leaves both flags alone.
// `advance` moves the pointers .Li steps on.
#define TINYLIMB_FLAGLESS_LOOP(count, step, advance) \
  "jmp 2f\n"                                         \
  "1:" TINYLIMB_STEPS(count, step)                   \
  advance                                            \
  "lea -1(%%rcx), %%rcx\n"                           \
  "2: jrcxz 3f\n"                                    \
  "jmp 1b\n"                                         \
  "3:\n"

#define TINYLIMB_ADVANCE(pointer, bytes) "lea " #bytes " * .Li(%[" #pointer "]), %[" #pointer "]\n"

// Runs rcx single steps, then [eights] groups of eight.
#define TINYLIMB_EVERY_STEP(step, advance) \
  TINYLIMB_FLAGLESS_LOOP(1, step, advance) \
  "mov %[eights], %%rcx\n"                 \
  TINYLIMB_FLAGLESS_LOOP(8, step, advance)

namespace tinylimb {
namespace detail {

struct x86_passes {
  using limb = uint64_t;

  // t[0..n) += a·x; returns the limb that carries out.
  static TINYLIMB_INLINE limb mul_add_row(limb* t, const limb* a, size_t n, limb x) {
    size_t singles = n % 8;
    limb high;
    __asm__ volatile(
        "xor %k[high], %k[high]\n"
        TINYLIMB_EVERY_STEP(TINYLIMB_SINGLE_STEP, TINYLIMB_ADVANCE(t, 8) TINYLIMB_ADVANCE(a, 8))
        "adcx %%rcx, %[high]\n"
        "adox %%rcx, %[high]\n"
        : [t] "+&r"(t), [a] "+&r"(a), [high] "=&r"(high), "+&c"(singles)
        : [eights] "r"(n / 8), "d"(x)
        : "cc", "memory", "rax", "r8");
    return high;
  }

  // t[0..2n) = 2·t + the squares of a's limbs.
  static TINYLIMB_INLINE void finish_square(limb* t, const limb* a, size_t n) {
    size_t singles = n % 8;
    __asm__ volatile(
        "xor %%eax, %%eax\n"
        TINYLIMB_EVERY_STEP(TINYLIMB_DIAGONAL_STEP, TINYLIMB_ADVANCE(t, 16) TINYLIMB_ADVANCE(a, 8))
        : [t] "+&r"(t), [a] "+&r"(a), "+&c"(singles)
        : [eights] "r"(n / 8)
        : "cc", "memory", "rax", "rdx", "r8", "r9");
  }

  // t[0..n) += a + b, and one more if `mask`. Returns the carry: 0, 1 or 2.
  static TINYLIMB_INLINE limb add_two(limb* t, const limb* a, const limb* b, size_t n, limb mask) {
    size_t singles = n % 8;
    __asm__ volatile(
        "add %[word], %[word]\n"
        TINYLIMB_EVERY_STEP(TINYLIMB_TWO_TERMS_STEP,
                            TINYLIMB_ADVANCE(t, 8) TINYLIMB_ADVANCE(a, 8) TINYLIMB_ADVANCE(b, 8))
        "mov $0, %k[word]\n"
        "adcx %%rcx, %[word]\n"
        "adox %%rcx, %[word]\n"
        : [t] "+&r"(t), [a] "+&r"(a), [b] "+&r"(b), [word] "+&r"(mask), "+&c"(singles)
        : [eights] "r"(n / 8)
        : "cc", "memory", "rax");
    return mask;
  }
};

// clang-format on

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_SINGLE_STEP
#undef TINYLIMB_TWO_TERMS_STEP
#undef TINYLIMB_FLAGLESS_LOOP
#undef TINYLIMB_ADVANCE
#undef TINYLIMB_EVERY_STEP
