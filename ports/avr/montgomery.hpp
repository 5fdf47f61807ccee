// Montgomery products of 64 and 128 bytes whose reduction is two half products, and so gains from Karatsuba.
//
// For t = t0 + R·t1, the quotient q = t0·(−1/m) mod R is a low product. Then t0 + q·m = R·h for some h ≤ m,
// and R ≡ 1 mod R − 1, so h is t0 + q·m wrapped round R − 1. The result is t1 + h, less m if that carries.
//
// With R = B², a wrapped product q·2c splits into P = (q0 + q1)(c0 + c1), which wraps round B − 1 in the same
// way, and the whole product (q0 − q1)(c0 − c1) = U + B·V. It is (P + U − V) + B·(P + V − U).
#pragma once

#include "half_products.hpp"
#include "levels.hpp"
#include "strips.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

// Where everything lies in the kernel's memory, after t.
struct montgomery_places {
  static constexpr size_t quotient(size_t n) { return 2 * n; }
  static constexpr size_t scratch(size_t n) { return 3 * n; }
  // −1/m. At 128 bytes, in quarters: b0, b1, b2 and b3 − b0; then |b0 − b1|, |b0 − b2|, b2 − b1 and two
  // signs.
  static constexpr size_t inverse(size_t n) { return 5 * n - 32; }
  // |c0 − c1| of each level, from the longest on, and the last c0 + c1. At 128 bytes, after what `level`
  // knows.
  static constexpr size_t factors(size_t n) { return inverse(n) + n + (n == 128 ? 98 + 33 : 0); }
  // Those of each c0 − c1, from the shortest on.
  static constexpr size_t signs(size_t n) { return factors(n) + n; }
  static constexpr size_t end(size_t n) { return signs(n) + 4; }
};

// q, for t at Z. Keeps Z.
//
// In quarters, with x = 2^256, Di = ai·bi and Mij = (ai − aj)(bi − bj), the low 128 bytes of a·b are
// (1 + x + x² + x³)(D0 + x·D1 + x²·D2) − x·M01 − x²·M02 + x³·(a0·(b3 − b0) + a3·b0 − M12): five whole
// products, and three low ones.
template <int Bytes, class Places = montgomery_places>
TINYLIMB_AVR_KERNEL void find_quotient() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      .set .Lq, %4
      .set .Ls, %5
      .set .Lb, %6
      .set .Ldifferences, .Lb+128
      .set .LD1, .Ls
      .set .LM01, .Ls+64
      .set .LM02, .Ls+128
      .macro tl_mul to, a, b
        tl_operands \to, \a, \b, .Lb-32
        )" TINYLIMB_AVR_CALL R"(
      .endm
      .macro tl_add_low a, b
        tl_operands .Lq+%3-32, \a, \b
        )" TINYLIMB_AVR_CALL_TO(1) R"(
      .endm

      ; |M0j|, and on the stack whether it is subtracted.
      .macro tl_middle j, to
        tl_operands .Lq, 0, 32*\j
        )" TINYLIMB_AVR_CALL_TO(2) R"(
        .set .Lz, .Lz+32
        tl_push_sign r18, .Ldifferences+95+\j
        tl_mul \to, .Lq, .Ldifferences+32*\j-32
      .endm

      ; Each quarter's share of the first term waits in D1's place for the next.
      .macro tl_second_quarter
        tl_plus .Lq, r19
        tl_plus .LD1, r18
        tl_keep_at .LD1
        tl_plus .LM01, r20, r26
      .endm
      .macro tl_third_quarter
        tl_plus .LD1, r19
        tl_plus .LD1+32, r18
        tl_keep_at .LD1+32
        tl_plus .LM01+32, r20, r26
        tl_plus .LM02, r21, r27
      .endm
      .macro tl_fourth_quarter
        tl_plus_small r18
        tl_plus .LD1+32, r19
        tl_plus .LM02+32, r21, r27
      .endm

      .set .Lz, 0
      .if %3 == 64
        tl_mul .Lq, 0, .Lb
        tl_add_low 0, .Lb+32
        tl_add_low 32, .Lb
      .else
        tl_middle 1, .LM01
        tl_middle 2, .LM02
        tl_mul .LD1, 32, .Lb+32
        tl_mul .Lq+64, 64, .Lb+64
        tl_mul .Lq, 0, .Lb
        pop r27
        pop r26
        clr r1
        tl_each 4, ldi, 18+.Li, 0
        sub r20, r26
        sub r21, r27
        tl_sweep .Lq+32, 32, tl_second_quarter
        tl_sweep .Lq+64, 32, tl_third_quarter
        add r18, r20
        add r18, r26
        tl_sweep .Lq+96, 32, tl_fourth_quarter
        tl_add_low 0, .Lb+96
        tl_add_low 96, .Lb
        tl_operands .Ls, 32, 64
        clc
        .rept 2                           ; a1 − a2
          tl_each 16, ld, 2+.Li, Y+
          tl_term_from sbc, ld, X+, 0
          tl_each 16, st, Z+, 2+.Li
        .endr
        .set .Lz, .Lz+32
        tl_add_low .Ls, .Ldifferences+64
      .endif
      tl_aim 30, 0
      ret

      .irp name, mul, add_low, middle, second_quarter, third_quarter, fourth_quarter
        .purgem tl_\name
      .endr
      )" ::"i"(mul_32),
      "i"(mul_add_low_32), "i"(distance<32>), "n"(Bytes), "n"(Places::quotient(Bytes)),
      "n"(Places::scratch(Bytes)), "n"(Places::inverse(Bytes))
      : "memory");
}

// The end of montgomery_product, which jumps here with t at Z, and m and x on the stack.
template <int Bytes, class Places = montgomery_places>
TINYLIMB_AVR_KERNEL void reduce_wrapped() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      .set .Ln, %8
      .set .Ls, %9                        ; q ends here
      .set .Lsigns, %10                   ; and the factors here

      ; The last 2·h bytes of q become q0 − q1 and q0 + q1. Pushes the sign of U + B·V.
      .macro tl_split h, level
        tl_aim 30, .Ls-2*\h
        tl_aim 28, .Ls-\h
        ldi r25, \h/8
        )" TINYLIMB_AVR_CALL_TO(1) R"(
        .set .Lz, .Lz+\h
        tl_push_sign r24, .Lsigns+\level
      .endm

      ; With P in the last h bytes of q and its signed carry in r18, does the same for the last 2·h.
      .macro tl_join h
        push r18
        tl_operands .Ls, .Ls-2*\h, .Lsigns-2*\h, .Ls+2*\h
        .if \h == 16
          )" TINYLIMB_AVR_CALL_TO(2) R"(
        .elseif \h == 32
          )" TINYLIMB_AVR_CALL_TO(3) R"(
        .else
          )" TINYLIMB_AVR_CALL_TO(4) R"(
        .endif
        pop r18
        pop r19                           ; a negative product swaps U and V
        push r18
        clr r1
        andi r19, \h
        movw r26, r30
        add r26, r19
        adc r27, r1
        tl_aim 28, .Ls+\h
        sub r28, r19
        sbc r29, r1
        tl_aim 24, .Ls-2*\h
        .if 2*\h == .Ln
          tl_aim 22, 0                    ; t0
        .endif
        tl_join_half \h
        pop r0
        add r18, r0
        movw r20, r26
        movw r26, r28
        movw r28, r20
        tl_advance 26, -\h
        tl_advance 28, -\h
        tl_join_half \h
      .endm

      .macro tl_join_half h
        tl_aim 30, .Ls-\h
        ldi r19, \h/16
        .if 2*\h == .Ln
          )" TINYLIMB_AVR_CALL_TO(6) R"(
        .else
          )" TINYLIMB_AVR_CALL_TO(5) R"(
        .endif
        .set .Lz, .Ls
      .endm

      .macro tl_add_upper_half
        tl_plus_small r18
        tl_plus .Ln, r19
      .endm

      )" TINYLIMB_AVR_CALL R"(
      .set .Lz, 0
      .if .Ln == 128
        tl_split 64, 3
      .endif
      tl_split 32, 2
      tl_split 16, 1

      tl_aim 30, .Ls-16
      tl_aim 28, .Lsigns-16
      )" TINYLIMB_AVR_CALL_TO(7) R"(
      .set .Lz, .Ls
      tl_join 16
      tl_join 32
      .if .Ln == 128
        tl_join 64
      .endif

      ; Wrapping the carry round gives h or h + R − 1. One more carries out in just the second case, and in the
      ; first is taken back as a borrow.
      inc r18
      clr r19
      tl_sweep .Ls-.Ln, .Ln, tl_add_upper_half
      tl_aim 30, .Ls-.Ln
      .irp saved, r29, r28, r27, r26
        pop \saved
      .endr
      neg r19
      ldi r25, .Ln/32
      cpi r18, 1
    1:
      .rept 32
        ld r2, Z+
        ld r0, X+
        and r0, r19
        sbc r2, r0
        st Y+, r2
      .endr
      tl_again r25, 1b
      ret

      .irp name, split, join, join_half, add_upper_half
        .purgem tl_\name
      .endr
      )" ::"i"(find_quotient<Bytes>),
      "i"(split_halves), "i"(mul_16), "i"(mul_32), "i"(level<32, false, true>), "i"(join_half<false>),
      "i"(join_half<true>), "i"(mul_wrapped_16), "n"(Bytes), "n"(Places::scratch(Bytes)),
      "n"(Places::signs(Bytes))
      : "memory");
}

// x = x·y/R, with the kernel's memory at Z, x at Y, y at X and m at r24:r25.
template <int Bytes, bare_kernel Product>
TINYLIMB_AVR_KERNEL void montgomery_product() {
  __asm__ volatile(
#include "sweeps.inc"
      R"(
      .irp saved, r24, r25, r28, r29
        push \saved
      .endr
      .set .Lz, 0
      tl_aim 24, %2
      )" TINYLIMB_AVR_CALL "jmp " TINYLIMB_AVR_OPERAND(1)
      :
      : "i"(Product), "i"(reduce_wrapped<Bytes>), "n"(montgomery_places::scratch(Bytes))
      : "memory");
}

TINYLIMB_AVR_KERNEL inline void no_product() { __asm__ volatile("ret"); }

// A prime is far enough below R for the last carry to tell h from h + R − 1.
template <class Port, size_t Bytes>
struct montgomery {
  using places = montgomery_places;
  static constexpr bool present = Bytes == 64 || Bytes == 128;
  static constexpr size_t memory_limbs = places::end(Bytes);

  static void prepare(uint8_t* memory, const uint8_t* m) {
    constexpr size_t n = Bytes;
    uint8_t *const inverse = memory + places::inverse(n), *const signs = memory + places::signs(n);
    Port::zero(memory, 2 * n);
    memory[0] = 1;
    reduce_strips(memory, m, static_cast<uint8_t>(n / strip_bytes), Port::negated_inverse(m[0]));
    Port::copy(inverse, memory, n);

    Port::copy(signs - n, m, n);  // each level halves what the one before has left
    uint8_t* sign = signs + (n == 128 ? 4 : 3);
    for (size_t h = n / 2; h >= 8; h /= 2) {
      uint8_t* const c = signs - 2 * h;
      Port::copy(memory + 1, c, 2 * h);  // halving modulo R − 1 is a rotation
      memory[2 * h + 1] = c[0];
      for (size_t i = 0; i < 2 * h; ++i) memory[i] = uint8_t(memory[i + 1] >> 1 | memory[i + 2] << 7);
      *--sign = Port::abs_diff(c, memory, memory + h, h);
      Port::add_limb(c + h, h, Port::add(c + h, memory, memory + h, h));
    }
    if (n == 64) return;

    uint8_t *const differences = inverse + 128, *const factors = signs - 128;
    differences[96] = uint8_t(~Port::abs_diff(differences, inverse, inverse + 32, 32));
    differences[97] = uint8_t(~Port::abs_diff(differences + 32, inverse, inverse + 64, 32));
    Port::sub(differences + 64, inverse + 64, inverse + 32, 32);
    Port::sub(inverse + 96, inverse + 96, inverse, 32);
    factors[-33] = Port::abs_diff(factors - 32, factors, factors + 32, 32);
  }

  static TINYLIMB_INLINE void mul(uint8_t* x, const uint8_t* y, const uint8_t* m, uint8_t* memory) {
    run_bare<montgomery_product<Bytes, level<Bytes / 2, false>>>(memory, x, y, m);
  }
  static TINYLIMB_INLINE void sqr(uint8_t* x, const uint8_t* m, uint8_t* memory) {
    run_bare<montgomery_product<Bytes, level<Bytes / 2, true>>>(memory, x, x, m);
  }
  static TINYLIMB_INLINE void reduce(uint8_t* r, const uint8_t* m, uint8_t* memory) {
    run_bare<montgomery_product<Bytes, no_product>>(memory, r, r, m);
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
