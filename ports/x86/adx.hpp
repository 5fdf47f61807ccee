// Products, squares and Montgomery reduction with mulx, adcx and adox.
//
// All three are made of one step, the row: window += rdx·x[0..width), whose lowest limb then leaves. Low
// halves are added on the carry flag and high halves on the overflow flag. The window moves by renaming its
// registers, so eight rows bring it home. A row of eight is 8 multiplications and 18 additions: 9 cycles at
// best. A strip is the rows of one x[0..8) with every limb of a.
//
//   r8–r15   the window                         rdx   the row's multiplier     rax, rbx   a product
//   [x]      the limbs that every row reads     [a]   the multipliers          [t]        the sum
//
// That is every register but rsp and rbp. Other values wait in SSE registers, so that nothing is asked of the
// compiler that it cannot give at -O0 or under a sanitiser.
#pragma once

#include "passes.hpp"

// clang-format off

// The window's registers, lowest limb first: at the start, and after one row, and after six.
#define TINYLIMB_HOME "%%r8, %%r9, %%r10, %%r11, %%r12, %%r13, %%r14, %%r15"
#define TINYLIMB_TURNED_1 "%%r9, %%r10, %%r11, %%r12, %%r13, %%r14, %%r15, %%r8"
#define TINYLIMB_TURNED_6 "%%r14, %%r15, %%r8, %%r9, %%r10, %%r11, %%r12, %%r13"

// Repeats `body` for each \limb of a window of .Lwidth, with .Lat as its offset in bytes.
#define TINYLIMB_EACH_OF(window, body) \
  ".set .Lat, 0\n"                     \
  ".irp limb, " window "\n"            \
  ".if .Lat < 8 * .Lwidth\n"           \
  body                                 \
  ".endif\n"                           \
  ".set .Lat, .Lat + 8\n"              \
  ".endr\n"

#define TINYLIMB_EACH(body) TINYLIMB_EACH_OF(TINYLIMB_HOME, body)
#define TINYLIMB_STORE_WINDOW(offset) TINYLIMB_EACH("mov \\limb, " offset " + .Lat(%[t])\n")

// Wraps `text` in the assembler macros that make rows.
//
// tl_rows kind, first, end, window: rows first ≤ i < end. The limb that leaves goes to t[i], and is added to it
// if [adds]. A row's multiplier is a[i], except in a reduction. The kinds:
//   product    of .Lwidth limbs
//   opening    the same, into a window that holds nothing yet: half the additions
//   triangle   of i limbs, into a window that grows: the products above a square's diagonal
//   reducing   by the q that clears the lowest limb, given −1/x[0] in [a]; q goes to t[i]
#define TINYLIMB_WITH_ROWS(width, text)                                                      \
  ".set .Lwidth, " #width "\n"                                                               \
  ".macro tl_term k, here, above\n"                                                          \
  "  .if \\k + 1 < .Lwidth\n"                                                                \
  "    mulx 8 * \\k(%[x]), %%rax, %%rbx\n"                                                   \
  "    adox %%rbx, \\above\n"                                                                \
  "    adcx %%rax, \\here\n"                                                                 \
  "  .elseif \\k + 1 == .Lwidth\n" /* takes both carries; cannot overflow */                 \
  "    mulx 8 * \\k(%[x]), %%rax, \\above\n"                                                 \
  "    adox %[zero], \\above\n"                                                              \
  "    adcx %%rax, \\here\n"                                                                 \
  "    adc $0, \\above\n"                                                                    \
  "  .endif\n"                                                                               \
  ".endm\n"                                                                                  \
  ".macro tl_opening_term k, here, above\n"                                                  \
  "  .if \\k < .Lwidth\n"                                                                    \
  "    mulx 8 * \\k(%[x]), %%rax, \\above\n"                                                 \
  "    adc %%rax, \\here\n"                                                                  \
  "  .endif\n"                                                                               \
  "  .if \\k + 1 == .Lwidth\n"                                                               \
  "    adc $0, \\above\n"                                                                    \
  "  .endif\n"                                                                               \
  ".endm\n"                                                                                  \
  ".macro tl_row term, out, i, w0, w1, w2, w3, w4, w5, w6, w7\n"                             \
  "  \\term 0, \\w0, \\w1\n"                                                                 \
  "  mov \\out, 8 * \\i(%[t])\n"                                                             \
  "  \\term 1, \\w1, \\w2\n"                                                                 \
  "  \\term 2, \\w2, \\w3\n"                                                                 \
  "  \\term 3, \\w3, \\w4\n"                                                                 \
  "  \\term 4, \\w4, \\w5\n"                                                                 \
  "  \\term 5, \\w5, \\w6\n"                                                                 \
  "  \\term 6, \\w6, \\w7\n"                                                                 \
  "  \\term 7, \\w7, \\w0\n"                                                                 \
  ".endm\n"                                                                                  \
  ".macro tl_product w0, rest:vararg\n"                                                      \
  "  mov 8 * .Li(%[a]), %%rdx\n"                                                             \
  "  xor %%eax, %%eax\n"                                                                     \
  "  .if %c[adds]\n"                                                                         \
  "    adox 8 * .Li(%[t]), \\w0\n"                                                           \
  "  .endif\n"                                                                               \
  "  tl_row tl_term, \\w0, .Li, \\w0, \\rest\n"                                              \
  ".endm\n"                                                                                  \
  ".macro tl_opening w0, rest:vararg\n"                                                      \
  "  mov 8 * .Li(%[a]), %%rdx\n"                                                             \
  "  xor \\w0, \\w0\n"                                                                       \
  "  .if %c[adds]\n"                                                                         \
  "    mov 8 * .Li(%[t]), \\w0\n"                                                            \
  "  .endif\n"                                                                               \
  "  tl_row tl_opening_term, \\w0, .Li, \\w0, \\rest\n"                                      \
  ".endm\n"                                                                                  \
  ".macro tl_triangle window:vararg\n"                                                       \
  "  .set .Lwidth, .Li\n"                                                                    \
     TINYLIMB_EACH_OF("\\window", ".if .Lat + 8 == 8 * .Li\n xor \\limb, \\limb\n .endif\n") \
  "  tl_product \\window\n"                                                                  \
  "  .set .Lwidth, " #width "\n"                                                             \
  ".endm\n"                                                                                  \
  ".macro tl_reducing w0, rest:vararg\n"                                                     \
  "  mov %[a], %%rdx\n"                                                                      \
  "  imul \\w0, %%rdx\n"                                                                     \
  "  xor %%eax, %%eax\n"                                                                     \
  "  tl_row tl_term, %%rdx, .Li, \\w0, \\rest\n"                                             \
  ".endm\n"                                                                                  \
  ".macro tl_rows kind, first, end, w0, rest:vararg\n"                                       \
  "  .set .Li, \\first\n"                                                                    \
  "  .if .Li < \\end\n"                                                                      \
  "    tl_\\kind \\w0, \\rest\n"                                                             \
  "    tl_rows \\kind, .Li+1, \\end, \\rest, \\w0\n"                                         \
  "  .endif\n"                                                                               \
  ".endm\n"                                                                                  \
  text                                                                                       \
  ".irp name, term, opening_term, row, product, opening, triangle, reducing, rows\n"         \
  "  .purgem tl_\\name\n"                                                                    \
  ".endr\n"

#define TINYLIMB_OPENING_ROW "tl_rows opening, 0, 1, " TINYLIMB_HOME "\n"
#define TINYLIMB_LATER_ROWS(kind) "tl_rows " #kind ", 1, .Lwidth, " TINYLIMB_TURNED_1 "\n"
#define TINYLIMB_ALL_ROWS(kind) "tl_rows " #kind ", 0, .Lwidth, " TINYLIMB_HOME "\n"

// The rows of a up to [end]: eight at a time, then singly, with the window carried home after each.
// Enter at 2 after an opening row, at 3 after eight rows, or at 4.
#define TINYLIMB_STRIP_FROM(entry)                              \
  "jmp " #entry "f\n"                                           \
  ".p2align 4\n"                                                \
  "1: tl_rows product, 0, 1, " TINYLIMB_HOME "\n"               \
  "2:" TINYLIMB_LATER_ROWS(product)                             \
  "3: add $64, %[a]\n"                                          \
  "add $64, %[t]\n"                                             \
  "4: movq %[end], %%rax\n"                                     \
  "sub %[a], %%rax\n"                                           \
  "jz 6f\n"                                                     \
  "cmp $64, %%rax\n"                                            \
  "jae 1b\n"                                                    \
  "tl_rows product, 0, 1, " TINYLIMB_HOME "\n"                  \
  ".irp limb, %%r15, %%r14, %%r13, %%r12, %%r11, %%r10, %%r9\n" \
  "xchg %%r8, \\limb\n"                                         \
  ".endr\n"                                                     \
  "add $8, %[a]\n"                                              \
  "add $8, %[t]\n"                                              \
  "jmp 4b\n"                                                    \
  "6:\n"

// The window at home and t[16] += rdx·operand[0..8). Nothing leaves or carries out.
#define TINYLIMB_UPPER_ROW(operand)                  \
  "xor %%ebx, %%ebx\n"                               \
  TINYLIMB_EACH(                                     \
      "adox %%rbx, \\limb\n"                         \
      "mulx .Lat(%[" #operand "]), %%rax, %%rbx\n"   \
      "adcx %%rax, \\limb\n")                        \
  "adox 128(%[t]), %%rbx\n"                          \
  "adc $0, %%rbx\n"                                  \
  "mov %%rbx, 128(%[t])\n"

#define TINYLIMB_ROW_INPUTS(adds_to_t) [adds] "n"(adds_to_t), [zero] "m"(x86_zero)
#define TINYLIMB_ROW_CLOBBERS \
  "cc", "memory", "rax", "rbx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"

namespace tinylimb {
namespace detail {

// adox takes no immediate. Internal linkage makes this addressable with no register, in a shared library too.
static const uint64_t x86_zero = 0;

struct x86_adx : x86_passes {
  static constexpr size_t strip = 8;

  // ---- Strips, for n ≥ 8.

  // t[0..n + 8) = a[0..n)·x[0..8), plus t[0..n) if Adds.
  template <bool Adds>
  static TINYLIMB_INLINE void mul_strip(limb* t, const limb* a, size_t n, const limb* x) {
    __asm__ volatile(TINYLIMB_WITH_ROWS(8,
        TINYLIMB_OPENING_ROW
        TINYLIMB_STRIP_FROM(2)
        TINYLIMB_STORE_WINDOW("0"))
        : [t] "+&D"(t), [a] "+&S"(a)
        : [x] "c"(x), [end] "x"(parked(a + n)), TINYLIMB_ROW_INPUTS(Adds)
        : TINYLIMB_ROW_CLOBBERS);
  }

  // t[1..n + 8) = the products a[i]·a[j] with i < 8 and i < j < n, plus t[1..n) if Adds.
  template <bool Adds>
  static TINYLIMB_INLINE void sqr_strip(limb* t, const limb* a, size_t n) {
    __asm__ volatile(TINYLIMB_WITH_ROWS(8,
        TINYLIMB_LATER_ROWS(triangle)
        "xor %%r15d, %%r15d\n"
        TINYLIMB_STRIP_FROM(3)
        TINYLIMB_STORE_WINDOW("0"))
        : [t] "+&D"(t), [a] "+&S"(a)
        : [x] "c"(a), [end] "x"(parked(a + n)), TINYLIMB_ROW_INPUTS(Adds)
        : TINYLIMB_ROW_CLOBBERS);
  }

  // Eight rows of a reduction: replaces t[0..8) by limbs of q. Carries go into t[n] and come out of t[n + 7].
  static TINYLIMB_INLINE limb reduce_strip(limb* t, const limb* m, size_t n, limb inverse, limb carry) {
    limb word = inverse;  // then the pointer into m, then the carry
    __asm__ volatile(TINYLIMB_WITH_ROWS(8,
        TINYLIMB_EACH("mov .Lat(%[t]), \\limb\n")
        TINYLIMB_ALL_ROWS(reducing)
        "mov %[x], %[a]\n"  // from here on m gives the multipliers, and q is x
        "mov %[t], %[x]\n"
        TINYLIMB_STRIP_FROM(3)
        "movq %[carry], %%rax\n"
        "xor %k[a], %k[a]\n"
        "neg %%rax\n"
        TINYLIMB_EACH("adc .Lat(%[t]), \\limb\n")
        TINYLIMB_STORE_WINDOW("0")
        "setc %b[a]\n")
        : [t] "+&D"(t), [a] "+&S"(word), [x] "+&c"(m)
        : [end] "x"(parked(m + n)), [carry] "x"(parking{carry, 0}), TINYLIMB_ROW_INPUTS(true)
        : TINYLIMB_ROW_CLOBBERS);
    return word;
  }

  // ---- Six limbs, wholly in the window.

  static TINYLIMB_INLINE void mul_6(limb* t, const limb* a, const limb* x) {
    __asm__ volatile(TINYLIMB_WITH_ROWS(6,
        TINYLIMB_OPENING_ROW
        TINYLIMB_LATER_ROWS(product)
        TINYLIMB_EACH_OF(TINYLIMB_TURNED_6, "mov \\limb, 48 + .Lat(%[t])\n"))
        : : [t] "D"(t), [a] "S"(a), [x] "c"(x), TINYLIMB_ROW_INPUTS(false) : TINYLIMB_ROW_CLOBBERS);
  }

  static TINYLIMB_INLINE void sqr_6(limb* t, const limb* a) {
    __asm__ volatile(TINYLIMB_WITH_ROWS(6,
        "movq $0, (%[t])\n"
        TINYLIMB_LATER_ROWS(triangle)
        "xor %%r11d, %%r11d\n"
        TINYLIMB_EACH_OF(TINYLIMB_TURNED_6, "mov \\limb, 48 + .Lat(%[t])\n")
        TINYLIMB_STEPS(6, TINYLIMB_DIAGONAL_STEP))
        : : [t] "D"(t), [a] "S"(a), [x] "c"(a), TINYLIMB_ROW_INPUTS(false) : TINYLIMB_ROW_CLOBBERS);
  }

  static TINYLIMB_INLINE limb reduce_6(limb* t, const limb* m, limb inverse) {
    limb word = inverse;  // then the carry
    __asm__ volatile(TINYLIMB_WITH_ROWS(6,
        TINYLIMB_EACH("mov .Lat(%[t]), \\limb\n")
        TINYLIMB_ALL_ROWS(reducing)
        "xor %k[a], %k[a]\n"
        TINYLIMB_EACH_OF(TINYLIMB_TURNED_6,
            "adc 48 + .Lat(%[t]), \\limb\n"
            "mov \\limb, 48 + .Lat(%[t])\n")
        "setc %b[a]\n")
        : [a] "+&S"(word) : [t] "D"(t), [x] "c"(m), TINYLIMB_ROW_INPUTS(false) : TINYLIMB_ROW_CLOBBERS);
    return word;
  }

  // ---- Eight limbs and a short ninth. The product has 17, and the ninth limbs take rows of their own.

  static TINYLIMB_INLINE void mul_521_bits(limb* t, const limb* a, const limb* x) {
    __asm__ volatile(TINYLIMB_WITH_ROWS(8,
        TINYLIMB_OPENING_ROW
        TINYLIMB_LATER_ROWS(product)
        "mov 64(%[a]), %%rdx\n"
        "mov 64(%[x]), %%rax\n"
        "imul %%rdx, %%rax\n"
        "mov %%rax, 128(%[t])\n"
        TINYLIMB_UPPER_ROW(x)
        "mov 64(%[x]), %%rdx\n"
        TINYLIMB_UPPER_ROW(a)
        TINYLIMB_STORE_WINDOW("64"))
        : : [t] "D"(t), [a] "S"(a), [x] "c"(x), TINYLIMB_ROW_INPUTS(false) : TINYLIMB_ROW_CLOBBERS);
  }

  static TINYLIMB_INLINE void sqr_521_bits(limb* t, const limb* a) {
    __asm__ volatile(TINYLIMB_WITH_ROWS(8,
        "movq $0, (%[t])\n"
        TINYLIMB_LATER_ROWS(triangle)
        "xor %%r15d, %%r15d\n"
        "mov %%r15, 128(%[t])\n"
        "mov 64(%[a]), %%rdx\n"
        TINYLIMB_UPPER_ROW(a)
        TINYLIMB_STORE_WINDOW("64")
        "xor %%eax, %%eax\n"
        TINYLIMB_STEPS(8, TINYLIMB_DIAGONAL_STEP)
        "mov 64(%[a]), %%rdx\n"
        "mulx %%rdx, %%rax, %%rdx\n"
        "mov 128(%[t]), %%r8\n"
        "adcx %%r8, %%r8\n"
        "adox %%rax, %%r8\n"
        "mov %%r8, 128(%[t])\n")
        : : [t] "D"(t), [a] "S"(a), [x] "c"(a), TINYLIMB_ROW_INPUTS(false) : TINYLIMB_ROW_CLOBBERS);
  }

  // ---- Sixteen limbs, by one level of Karatsuba that lives in the window.
  //
  // With B = 2^512, the product is (1 + B)·(low + B·high) ± B·middle. The upper half of `low` stays in the window
  // while `high` is worked out, which adds the two for nothing: low + B·high = (l, s, h).
  static TINYLIMB_INLINE void mul_16(limb* t, const limb* a, const limb* x, limb* scratch) {
    const limb subtract = ~(halves_apart(t + 8, a) ^ halves_apart(scratch, x));
    __asm__ volatile(TINYLIMB_WITH_ROWS(8,
        TINYLIMB_OPENING_ROW  // t[0..8) = l
        TINYLIMB_LATER_ROWS(product)
        "add $64, %[a]\n"     // t[16..32) = (s, h)
        "add $64, %[x]\n"
        "add $128, %[t]\n"
        TINYLIMB_ALL_ROWS(product)
        TINYLIMB_STORE_WINDOW("64")
        "sub $64, %[t]\n"     // t[8..16) and the window = middle
        "mov %[t], %[a]\n"
        "movq %[scratch], %[x]\n"
        TINYLIMB_OPENING_ROW
        TINYLIMB_LATER_ROWS(product)
        "movq %[subtract], %%rbx\n"  // −middle is its complement, plus one, less B²
        TINYLIMB_EACH(
            "xor %%rbx, .Lat(%[t])\n"
            "xor %%rbx, \\limb\n")
        "mov %%rbx, %%rax\n"
        "add %%rax, %%rax\n"
        TINYLIMB_EACH(        // t[8..16) += l + s
            "mov .Lat(%[t]), %%rax\n"
            "adcx .Lat - 64(%[t]), %%rax\n"
            "adox .Lat + 64(%[t]), %%rax\n"
            "mov %%rax, .Lat(%[t])\n")
        TINYLIMB_EACH(        // t[16..24) = the window + s + h
            "adcx .Lat + 64(%[t]), \\limb\n"
            "adox .Lat + 128(%[t]), \\limb\n"
            "mov \\limb, .Lat + 64(%[t])\n")
        "adox %[zero], %%rbx\n"
        "adc $0, %%rbx\n"
        "mov %%rbx, %%rdx\n"  // t[24..32) += what is left: −1 to 2
        "sar $63, %%rdx\n"
        "add 128(%[t]), %%rbx\n"
        "mov %%rbx, 128(%[t])\n"
        TINYLIMB_STEPS(7,
            "mov 136 + 8 * .Li(%[t]), %%rax\n"
            "adc %%rdx, %%rax\n"
            "mov %%rax, 136 + 8 * .Li(%[t])\n"))
        : [t] "+&D"(t), [a] "+&S"(a), [x] "+&c"(x)
        : [scratch] "x"(parked(scratch)), [subtract] "x"(parking{subtract, 0}), TINYLIMB_ROW_INPUTS(false)
        : TINYLIMB_ROW_CLOBBERS);
  }

 private:
  using parking = limb __attribute__((vector_size(16)));

  static TINYLIMB_INLINE parking parked(const limb* pointer) {
    return parking{reinterpret_cast<uintptr_t>(pointer), 0};
  }

  // t[0..8) = |a[0..8) − a[8..16)|; returns a mask that is set if the difference was negative.
  static TINYLIMB_INLINE limb halves_apart(limb* t, const limb* a) {
    limb negative;
    __asm__ volatile(
        ".set .Lwidth, 8\n"
        "xor %k[negative], %k[negative]\n"
        TINYLIMB_EACH(
            "mov .Lat(%[a]), \\limb\n"
            "sbb 64 + .Lat(%[a]), \\limb\n")
        "sbb %[negative], %[negative]\n"
        TINYLIMB_EACH("xor %[negative], \\limb\n")
        TINYLIMB_EACH(
            "sbb %[negative], \\limb\n"
            "mov \\limb, .Lat(%[t])\n")
        : [negative] "=&r"(negative) : [t] "r"(t), [a] "r"(a) : TINYLIMB_ROW_CLOBBERS);
    return negative;
  }
};

// clang-format on

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_HOME
#undef TINYLIMB_TURNED_1
#undef TINYLIMB_TURNED_6
#undef TINYLIMB_EACH_OF
#undef TINYLIMB_EACH
#undef TINYLIMB_STORE_WINDOW
#undef TINYLIMB_WITH_ROWS
#undef TINYLIMB_OPENING_ROW
#undef TINYLIMB_LATER_ROWS
#undef TINYLIMB_ALL_ROWS
#undef TINYLIMB_STRIP_FROM
#undef TINYLIMB_UPPER_ROW
#undef TINYLIMB_STEPS
#undef TINYLIMB_DIAGONAL_STEP
#undef TINYLIMB_ROW_INPUTS
#undef TINYLIMB_ROW_CLOBBERS
