// Products of four limbs in registers, with ADX. Each step is one assembly statement on named limbs, and the
// compiler chooses the registers, so that these inline cheaply.
#pragma once

#include "../contract.hpp"

// An operand that tells the compiler which memory a statement reads through a pointer.
#define TINYLIMB_READS(pointer) "m"(*reinterpret_cast<const limb(*)[4]>(pointer))

namespace tinylimb {
namespace detail {

struct x86_four_limbs {
  using limb = uint64_t;

  // Takes the eight limbs of a product to r.
  using ending = void(limb* r, limb, limb, limb, limb, limb, limb, limb, limb);

  static TINYLIMB_INLINE void store_all(limb* r, limb t0, limb t1, limb t2, limb t3, limb t4, limb t5,
                                        limb t6, limb t7) {
    store(r, t0, t1, t2, t3);
    store(r + 4, t4, t5, t6, t7);
  }

  // Limb by limb: gathering them into a vector, as compilers like to, delays the next operation.
  static TINYLIMB_INLINE void store(volatile limb* r, limb t0, limb t1, limb t2, limb t3) {
    r[0] = t0;
    r[1] = t1;
    r[2] = t2;
    r[3] = t3;
  }

  template <ending End = store_all>
  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b) {
    limb t0, t1, t2, t3, t4, t5, t6, t7;
    first_row(t0, t1, t2, t3, t4, a, b[0]);
    next_row(t1, t2, t3, t4, t5, a, b[1]);
    next_row(t2, t3, t4, t5, t6, a, b[2]);
    next_row(t3, t4, t5, t6, t7, a, b[3]);
    End(r, t0, t1, t2, t3, t4, t5, t6, t7);
  }

  // The port's reduce.
  static TINYLIMB_INLINE limb reduce(limb* t, const limb* m, limb inverse) {
    limb t0 = t[0], t1 = t[1], t2 = t[2], t3 = t[3], t4, t5, t6, t7;
    next_row(t0, t1, t2, t3, t4, m, t[0] = t0 * inverse);
    next_row(t1, t2, t3, t4, t5, m, t[1] = t1 * inverse);
    next_row(t2, t3, t4, t5, t6, m, t[2] = t2 * inverse);
    next_row(t3, t4, t5, t6, t7, m, t[3] = t3 * inverse);
    const limb carry = add(t4, t5, t6, t7, t[4], t[5], t[6], t[7]);
    store(t + 4, t4, t5, t6, t7);
    return carry;
  }

  // clang-format off

  template <ending End = store_all>
  static TINYLIMB_INLINE void sqr(limb* r, const limb* a) {
    limb t0, t1, t2, t3, t4, t5, t6, t7, low;
    __asm__(
        "mov (%[a]), %%rdx\n"  // the six products above the diagonal; t0 lends itself for high halves
        "mulx 8(%[a]), %[t1], %[t2]\n"
        "mulx 16(%[a]), %[low], %[t3]\n"
        "add %[low], %[t2]\n"
        "mulx 24(%[a]), %[low], %[t4]\n"
        "adc %[low], %[t3]\n"
        "mov 24(%[a]), %%rdx\n"
        "mulx 8(%[a]), %[low], %[t5]\n"
        "adc %[low], %[t4]\n"
        "mulx 16(%[a]), %[low], %[t6]\n"
        "adc %[low], %[t5]\n"
        "adc $0, %[t6]\n"
        "mov 8(%[a]), %%rdx\n"
        "mulx 16(%[a]), %[low], %[t0]\n"
        "add %[low], %[t3]\n"
        "adc %[t0], %[t4]\n"
        "adc $0, %[t5]\n"
        "adc $0, %[t6]\n"
        "xor %k[t7], %k[t7]\n"  // doubled on the carry flag, with the diagonal added on the overflow flag
        "mov (%[a]), %%rdx\n"
        "mulx %%rdx, %[t0], %%rdx\n"
        "adcx %[t1], %[t1]\n"
        "adox %%rdx, %[t1]\n"
#define TINYLIMB_DIAGONAL(offset, even, odd) \
        "mov " #offset "(%[a]), %%rdx\n"     \
        "mulx %%rdx, %[low], %%rdx\n"        \
        "adcx %[" #even "], %[" #even "]\n"  \
        "adox %[low], %[" #even "]\n"        \
        "adcx %[" #odd "], %[" #odd "]\n"    \
        "adox %%rdx, %[" #odd "]\n"
        TINYLIMB_DIAGONAL(8, t2, t3)
        TINYLIMB_DIAGONAL(16, t4, t5)
        TINYLIMB_DIAGONAL(24, t6, t7)
#undef TINYLIMB_DIAGONAL
        : [t0] "=&r"(t0), [t1] "=&r"(t1), [t2] "=&r"(t2), [t3] "=&r"(t3), [t4] "=&r"(t4), [t5] "=&r"(t5),
          [t6] "=&r"(t6), [t7] "=&r"(t7), [low] "=&r"(low)
        : [a] "r"(a), TINYLIMB_READS(a)
        : "cc", "rdx");
    End(r, t0, t1, t2, t3, t4, t5, t6, t7);
  }

  // t0..t3 += b0..b3; returns the carry. Needs no ADX.
  static TINYLIMB_INLINE limb add(limb& t0, limb& t1, limb& t2, limb& t3, limb b0, limb b1, limb b2, limb b3) {
    limb carry;
    __asm__(
        "xor %k[carry], %k[carry]\n"
        "add %[b0], %[t0]\n"
        "adc %[b1], %[t1]\n"
        "adc %[b2], %[t2]\n"
        "adc %[b3], %[t3]\n"
        "adc $0, %[carry]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [carry] "=&r"(carry)
        : [b0] "r"(b0), [b1] "r"(b1), [b2] "r"(b2), [b3] "r"(b3)
        : "cc");
    return carry;
  }

 private:
  // t0..t4 = a·x.
  static TINYLIMB_INLINE void first_row(limb& t0, limb& t1, limb& t2, limb& t3, limb& t4,
                                        const limb* a, limb x) {
    limb low;
    __asm__(
        "mulx (%[a]), %[t0], %[t1]\n"
        "mulx 8(%[a]), %[low], %[t2]\n"
        "add %[low], %[t1]\n"
        "mulx 16(%[a]), %[low], %[t3]\n"
        "adc %[low], %[t2]\n"
        "mulx 24(%[a]), %[low], %[t4]\n"
        "adc %[low], %[t3]\n"
        "adc $0, %[t4]\n"
        : [t0] "=&r"(t0), [t1] "=&r"(t1), [t2] "=&r"(t2), [t3] "=&r"(t3), [t4] "=&r"(t4), [low] "=&r"(low)
        : [a] "r"(a), "d"(x), TINYLIMB_READS(a)
        : "cc");
  }

  // t0..t4 = t0..t3 + a·x.
  static TINYLIMB_INLINE void next_row(limb& t0, limb& t1, limb& t2, limb& t3, limb& t4,
                                       const limb* a, limb x) {
    limb low, high;
    __asm__(
        "xor %k[t4], %k[t4]\n"
#define TINYLIMB_TERM(offset, below, above)         \
        "mulx " #offset "(%[a]), %[low], %[high]\n" \
        "adcx %[low], %[" #below "]\n"              \
        "adox %[high], %[" #above "]\n"
        TINYLIMB_TERM(0, t0, t1)
        TINYLIMB_TERM(8, t1, t2)
        TINYLIMB_TERM(16, t2, t3)
        TINYLIMB_TERM(24, t3, t4)
#undef TINYLIMB_TERM
        "adc $0, %[t4]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [t4] "=&r"(t4), [low] "=&r"(low),
          [high] "=&r"(high)
        : [a] "r"(a), "d"(x), TINYLIMB_READS(a)
        : "cc");
  }

  // clang-format on
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_READS
