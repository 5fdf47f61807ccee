// Products, squares and Montgomery reduction with mulx, adcx and adox.
//
// All three are made of one step, the row: window += rdx·x[0..width), whose lowest limb then leaves. Low
// halves are added on the carry flag and high halves on the overflow flag. Each high half lands in the
// register that has just been read, so the window moves down a limb with no copying. A row of eight takes 18
// additions on two ports: 9 cycles. A strip is the rows of one x[0..8) with every limb of a.
//
//   r8–r15   the window, lowest limb first      rdx   the row's multiplier
//   rbx      the limb that leaves               rax   a low half
//   [x]      the limbs that every row reads     [a]   the multipliers        [t]   the sum
//
// That is every register but rsp and rbp, so other values wait in SSE registers, and nothing is asked of the
// compiler that it cannot give at -O0 or under a sanitiser.
#pragma once

// clang-format off

#define TINYLIMB_WINDOW "%%r8, %%r9, %%r10, %%r11, %%r12, %%r13, %%r14, %%r15"

// Repeats `body` for each \limb of a window of .Lwidth, with .Lat as its offset in bytes.
#define TINYLIMB_EACH_OF_WINDOW(body) \
  ".set .Lat, 0\n"                    \
  ".irp limb, " TINYLIMB_WINDOW "\n"  \
  ".if .Lat < 8 * .Lwidth\n"          \
  body                                \
  ".endif\n"                          \
  ".set .Lat, .Lat + 8\n"             \
  ".endr\n"

#define TINYLIMB_CLEAR_WINDOW TINYLIMB_EACH_OF_WINDOW("xor \\limb, \\limb\n")
#define TINYLIMB_LOAD_WINDOW TINYLIMB_EACH_OF_WINDOW("mov .Lat(%[t]), \\limb\n")
#define TINYLIMB_STORE_WINDOW(offset) TINYLIMB_EACH_OF_WINDOW("mov \\limb, " offset " + .Lat(%[t])\n")
#define TINYLIMB_ADD_TO_WINDOW(offset) TINYLIMB_EACH_OF_WINDOW("adc " offset " + .Lat(%[t]), \\limb\n")

// Repeats `body` for rows first ≤ .Lrow < end.
#define TINYLIMB_ROWS(first, end, body) \
  ".set .Lrow, " first "\n"             \
  ".rept " end " - " first "\n"         \
  body                                  \
  ".set .Lrow, .Lrow + 1\n"             \
  ".endr\n"

// Product k of a row. The last one takes both carries, and cannot overflow.
#define TINYLIMB_TERM(k, below, here, above)    \
  ".if " #k " + 1 < .Lwidth\n"                  \
  "mulx 8 * " #k "(%[x]), %%rax, %%" #here "\n" \
  "adox %%" #above ", %%" #here "\n"            \
  "adcx %%rax, %%" #below "\n"                  \
  ".elseif " #k " + 1 == .Lwidth\n"             \
  "mulx 8 * " #k "(%[x]), %%rax, %%" #here "\n" \
  "adox %[zero], %%" #here "\n"                 \
  "adcx %%rax, %%" #below "\n"                  \
  "adc $0, %%" #here "\n"                       \
  ".endif\n"

// `open` puts the window's lowest limb in rbx.
#define TINYLIMB_ROW(open)        \
  "xor %%eax, %%eax\n"            \
  open                            \
  TINYLIMB_TERM(0, rbx, r8, r9)   \
  TINYLIMB_TERM(1, r8, r9, r10)   \
  TINYLIMB_TERM(2, r9, r10, r11)  \
  TINYLIMB_TERM(3, r10, r11, r12) \
  TINYLIMB_TERM(4, r11, r12, r13) \
  TINYLIMB_TERM(5, r12, r13, r14) \
  TINYLIMB_TERM(6, r13, r14, r15) \
  TINYLIMB_TERM(7, r14, r15, none)

// The row of a[.Lrow]. The limb that leaves is added to t[.Lrow] if [adds], and else replaces it.
#define TINYLIMB_PRODUCT_ROW         \
  "mov 8 * .Lrow(%[a]), %%rdx\n"     \
  TINYLIMB_ROW(                      \
      ".if %c[adds]\n"               \
      "mov 8 * .Lrow(%[t]), %%rbx\n" \
      "adox %%r8, %%rbx\n"           \
      ".else\n"                      \
      "mov %%r8, %%rbx\n"            \
      ".endif\n")                    \
  "mov %%rbx, 8 * .Lrow(%[t])\n"

// The products a[i]·a[j] for i < j < width, where x = a: rows that grow by one.
#define TINYLIMB_TRIANGLE(width)                                        \
  TINYLIMB_ROWS("1", width, ".set .Lwidth, .Lrow\n" TINYLIMB_PRODUCT_ROW) \
  ".set .Lwidth, " width "\n"

// Loads the window from t and clears it by adding multiples of x, the modulus. The multipliers replace t's limbs.
#define TINYLIMB_MONTGOMERY_ROWS(inverse)  \
  TINYLIMB_LOAD_WINDOW                     \
  TINYLIMB_ROWS("0", ".Lwidth",            \
      "mov " inverse ", %%rdx\n"           \
      "imul %%r8, %%rdx\n"                 \
      TINYLIMB_ROW("mov %%r8, %%rbx\n")    \
      "mov %%rdx, 8 * .Lrow(%[t])\n")

// Runs `rows` at a time while that many are left before [end].
#define TINYLIMB_ROW_LOOP(rows)                  \
  "jmp 2f\n"                                     \
  ".p2align 4\n"                                 \
  "1:\n"                                         \
  TINYLIMB_ROWS("0", rows, TINYLIMB_PRODUCT_ROW) \
  "add $8 * " rows ", %[a]\n"                    \
  "add $8 * " rows ", %[t]\n"                    \
  "2:\n"                                         \
  "movq %[end], %%rax\n"                         \
  "sub %[a], %%rax\n"                            \
  "cmp $8 * " rows ", %%rax\n"                   \
  "jae 1b\n"

#define TINYLIMB_REST_OF_STRIP \
  TINYLIMB_ROW_LOOP("8")       \
  "test %%eax, %%eax\n"        \
  "jz 3f\n"                    \
  TINYLIMB_ROW_LOOP("1")       \
  "3:\n"

// t[2·.Lrow], t[2·.Lrow + 1] are doubled on the carry flag, and take a[.Lrow]² on the overflow flag.
#define TINYLIMB_DIAGONAL_STEP        \
  "mov 8 * .Lrow(%[a]), %%rdx\n"      \
  "mulx %%rdx, %%rax, %%rdx\n"        \
  "mov 16 * .Lrow(%[t]), %%r8\n"      \
  "mov 16 * .Lrow + 8(%[t]), %%r9\n"  \
  "adcx %%r8, %%r8\n"                 \
  "adcx %%r9, %%r9\n"                 \
  "adox %%rax, %%r8\n"                \
  "adox %%rdx, %%r9\n"                \
  "mov %%r8, 16 * .Lrow(%[t])\n"      \
  "mov %%r9, 16 * .Lrow + 8(%[t])\n"

// t[.Lrow] += a[.Lrow]·rdx, with the high half passed on in [high].
#define TINYLIMB_SINGLE_STEP             \
  "mulx 8 * .Lrow(%[a]), %%rax, %%r8\n"  \
  "adcx %[high], %%rax\n"                \
  "adox 8 * .Lrow(%[t]), %%rax\n"        \
  "mov %%rax, 8 * .Lrow(%[t])\n"         \
  "mov %%r8, %[high]\n"

// Runs `steps` at a time, rcx times, and leaves both flags alone. t moves by `t_bytes` a step.
#define TINYLIMB_FLAGLESS_LOOP(steps, step, t_bytes) \
  "jmp 2f\n"                                         \
  "1:\n"                                             \
  TINYLIMB_ROWS("0", steps, step)                    \
  "lea 8 * " steps "(%[a]), %[a]\n"                  \
  "lea " t_bytes " * " steps "(%[t]), %[t]\n"        \
  "lea -1(%%rcx), %%rcx\n"                           \
  "2:\n"                                             \
  "jrcxz 3f\n"                                       \
  "jmp 1b\n"                                         \
  "3:\n"

// Clears both flags, then runs rcx single steps and [eights] groups of eight.
#define TINYLIMB_EVERY_STEP(step, t_bytes)   \
  "xor %%eax, %%eax\n"                       \
  TINYLIMB_FLAGLESS_LOOP("1", step, t_bytes) \
  "mov %[eights], %%rcx\n"                   \
  TINYLIMB_FLAGLESS_LOOP("8", step, t_bytes)

#define TINYLIMB_ROW_INPUTS(adds_to_t) [adds] "n"(adds_to_t), [zero] "m"(x86_zero)
#define TINYLIMB_SPOILS_4 "cc", "memory", "rax", "rbx", "rdx", "r8", "r9", "r10", "r11"
#define TINYLIMB_SPOILS_6 TINYLIMB_SPOILS_4, "r12", "r13"
#define TINYLIMB_SPOILS_8 TINYLIMB_SPOILS_6, "r14", "r15"

// Defines mul, sqr and reduce for a length that fits the window.
#define TINYLIMB_SHORT_KERNELS(n)                                                             \
  static TINYLIMB_INLINE void mul_##n(limb* t, const limb* a, const limb* x) {                \
    __asm__ volatile(                                                                         \
        ".set .Lwidth, " #n "\n"                                                              \
        TINYLIMB_CLEAR_WINDOW                                                                 \
        TINYLIMB_ROWS("0", #n, TINYLIMB_PRODUCT_ROW)                                          \
        TINYLIMB_STORE_WINDOW("8 * " #n)                                                      \
        : : [t] "r"(t), [a] "r"(a), [x] "r"(x), TINYLIMB_ROW_INPUTS(0) : TINYLIMB_SPOILS_##n); \
  }                                                                                           \
  static TINYLIMB_INLINE void sqr_##n(limb* t, const limb* a) {                               \
    __asm__ volatile(                                                                         \
        ".set .Lwidth, " #n "\n"                                                              \
        TINYLIMB_CLEAR_WINDOW                                                                 \
        "mov %%r8, (%[t])\n"                                                                  \
        TINYLIMB_TRIANGLE(#n)                                                                 \
        TINYLIMB_STORE_WINDOW("8 * " #n)                                                      \
        "xor %%eax, %%eax\n"                                                                  \
        TINYLIMB_ROWS("0", #n, TINYLIMB_DIAGONAL_STEP)                                        \
        : : [t] "r"(t), [a] "r"(a), [x] "r"(a), TINYLIMB_ROW_INPUTS(0) : TINYLIMB_SPOILS_##n); \
  }                                                                                           \
  static TINYLIMB_INLINE limb reduce_##n(limb* t, const limb* m, limb inverse) {              \
    __asm__ volatile(                                                                         \
        ".set .Lwidth, " #n "\n"                                                              \
        TINYLIMB_MONTGOMERY_ROWS("%[word]")                                                   \
        "xor %k[word], %k[word]\n"                                                            \
        TINYLIMB_ADD_TO_WINDOW("8 * " #n)                                                     \
        TINYLIMB_STORE_WINDOW("8 * " #n)                                                      \
        "setc %b[word]\n"                                                                     \
        : [word] "+&r"(inverse) : [t] "r"(t), [x] "r"(m), TINYLIMB_ROW_INPUTS(0)              \
        : TINYLIMB_SPOILS_##n);                                                               \
    return inverse;                                                                           \
  }

namespace tinylimb {
namespace detail {

// adox takes no immediate. Internal linkage makes this addressable with no register, in a shared library too.
static const uint64_t x86_zero = 0;

struct x86_adx {
  using limb = uint64_t;
  static constexpr size_t strip = 8;

  TINYLIMB_SHORT_KERNELS(4)
  TINYLIMB_SHORT_KERNELS(6)

  // t[0..n + 8) = a[0..n)·x[0..8), plus t[0..n) if Adds.
  template <bool Adds>
  static TINYLIMB_INLINE void mul_strip(limb* t, const limb* a, size_t n, const limb* x) {
    __asm__ volatile(
        ".set .Lwidth, 8\n"
        TINYLIMB_CLEAR_WINDOW
        TINYLIMB_REST_OF_STRIP
        TINYLIMB_STORE_WINDOW("0")
        : [t] "+D"(t), [a] "+S"(a)
        : [x] "c"(x), [end] "x"(parked(a + n)), TINYLIMB_ROW_INPUTS(Adds)
        : TINYLIMB_SPOILS_8);
  }

  // t[1..n + 8) = the products a[i]·a[j] with i < 8 and i < j < n, plus t[1..n) if Adds. Needs n ≥ 8.
  template <bool Adds>
  static TINYLIMB_INLINE void sqr_strip(limb* t, const limb* a, size_t n) {
    const limb* x = a;
    __asm__ volatile(
        ".set .Lwidth, 8\n"
        TINYLIMB_CLEAR_WINDOW
        TINYLIMB_TRIANGLE("8")
        "add $64, %[a]\n"
        "add $64, %[t]\n"
        TINYLIMB_REST_OF_STRIP
        TINYLIMB_STORE_WINDOW("0")
        : [t] "+D"(t), [a] "+S"(a), [x] "+c"(x)
        : [end] "x"(parked(a + n)), TINYLIMB_ROW_INPUTS(Adds)
        : TINYLIMB_SPOILS_8);
  }

  // Eight rows of a reduction: replaces t[0..8) by limbs of q. Carries go into t[n] and come out of t[n + 7].
  // Needs n ≥ 8.
  static TINYLIMB_INLINE limb reduce_strip(limb* t, const limb* m, size_t n, limb inverse, limb carry) {
    limb word = inverse;  // then the pointer into m, then the carry
    __asm__ volatile(
        ".set .Lwidth, 8\n"
        TINYLIMB_MONTGOMERY_ROWS("%[a]")
        "lea 64(%[x]), %[a]\n"  // from here on m gives the multipliers, and q is x
        "mov %[t], %[x]\n"
        "add $64, %[t]\n"
        TINYLIMB_REST_OF_STRIP
        "movq %[carry], %%rax\n"
        "xor %k[a], %k[a]\n"
        "neg %%rax\n"
        TINYLIMB_ADD_TO_WINDOW("0")
        TINYLIMB_STORE_WINDOW("0")
        "setc %b[a]\n"
        : [t] "+D"(t), [a] "+S"(word), [x] "+c"(m)
        : [end] "x"(parked(m + n)), [carry] "x"(parking{carry, 0}), TINYLIMB_ROW_INPUTS(1)
        : TINYLIMB_SPOILS_8);
    return word;
  }

  // t[0..n) += a·x; returns the limb that carries out.
  static TINYLIMB_INLINE limb mul_add_row(limb* t, const limb* a, size_t n, limb x) {
    size_t singles = n % 8;
    limb high = 0;
    __asm__ volatile(
        TINYLIMB_EVERY_STEP(TINYLIMB_SINGLE_STEP, "8")
        "adcx %%rcx, %[high]\n"
        "adox %%rcx, %[high]\n"
        : [t] "+&r"(t), [a] "+&r"(a), [high] "+&r"(high), "+&c"(singles)
        : [eights] "r"(n / 8), "d"(x)
        : "cc", "memory", "rax", "r8");
    return high;
  }

  // t[0..2n) = 2·t + the squares of a's limbs.
  static TINYLIMB_INLINE void finish_square(limb* t, const limb* a, size_t n) {
    size_t singles = n % 8;
    __asm__ volatile(
        TINYLIMB_EVERY_STEP(TINYLIMB_DIAGONAL_STEP, "16")
        : [t] "+&r"(t), [a] "+&r"(a), "+&c"(singles)
        : [eights] "r"(n / 8)
        : "cc", "memory", "rax", "rdx", "r8", "r9");
  }

  // clang-format on

 private:
  using parking = limb __attribute__((vector_size(16)));

  static TINYLIMB_INLINE parking parked(const limb* pointer) {
    return parking{reinterpret_cast<uintptr_t>(pointer), 0};
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_WINDOW
#undef TINYLIMB_EACH_OF_WINDOW
#undef TINYLIMB_CLEAR_WINDOW
#undef TINYLIMB_LOAD_WINDOW
#undef TINYLIMB_STORE_WINDOW
#undef TINYLIMB_ADD_TO_WINDOW
#undef TINYLIMB_ROWS
#undef TINYLIMB_TERM
#undef TINYLIMB_ROW
#undef TINYLIMB_PRODUCT_ROW
#undef TINYLIMB_TRIANGLE
#undef TINYLIMB_MONTGOMERY_ROWS
#undef TINYLIMB_ROW_LOOP
#undef TINYLIMB_REST_OF_STRIP
#undef TINYLIMB_DIAGONAL_STEP
#undef TINYLIMB_SINGLE_STEP
#undef TINYLIMB_FLAGLESS_LOOP
#undef TINYLIMB_EVERY_STEP
#undef TINYLIMB_ROW_INPUTS
#undef TINYLIMB_SPOILS_4
#undef TINYLIMB_SPOILS_6
#undef TINYLIMB_SPOILS_8
#undef TINYLIMB_SHORT_KERNELS
