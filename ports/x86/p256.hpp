// Montgomery arithmetic modulo p = 2^256 − 2^224 + 2^192 + 2^96 − 1, wholly in registers.
// Each step is one assembly statement on named limbs; the compiler chooses the registers.
#pragma once

// An operand that tells the compiler which memory a statement reads through a pointer.
#define TINYLIMB_READS(pointer) "m"(*reinterpret_cast<const limb(*)[4]>(pointer))

namespace tinylimb {
namespace detail {

struct x86_p256 {
  using limb = uint64_t;

  // p's limbs are −1, p1, 0 and p3.
  static constexpr limb p1 = 0x00000000ffffffff, p3 = 0xffffffff00000001;

  // clang-format off

  // Needs ADX.
  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b) {
    limb t0, t1, t2, t3, t4, t5, t6, t7;
    first_row(t0, t1, t2, t3, t4, a, b[0]);
    next_row(t1, t2, t3, t4, t5, a, b[1]);
    next_row(t2, t3, t4, t5, t6, a, b[2]);
    next_row(t3, t4, t5, t6, t7, a, b[3]);
    reduce(r, t0, t1, t2, t3, t4, t5, t6, t7);
  }

  // Needs ADX.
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
#define TINYLIMB_DIAGONAL(offset, even, odd)   \
        "mov " #offset "(%[a]), %%rdx\n"       \
        "mulx %%rdx, %[low], %%rdx\n"          \
        "adcx %[" #even "], %[" #even "]\n"    \
        "adox %[low], %[" #even "]\n"          \
        "adcx %[" #odd "], %[" #odd "]\n"      \
        "adox %%rdx, %[" #odd "]\n"
        TINYLIMB_DIAGONAL(8, t2, t3)
        TINYLIMB_DIAGONAL(16, t4, t5)
        TINYLIMB_DIAGONAL(24, t6, t7)
#undef TINYLIMB_DIAGONAL
        : [t0] "=&r"(t0), [t1] "=&r"(t1), [t2] "=&r"(t2), [t3] "=&r"(t3), [t4] "=&r"(t4), [t5] "=&r"(t5),
          [t6] "=&r"(t6), [t7] "=&r"(t7), [low] "=&r"(low)
        : [a] "r"(a), TINYLIMB_READS(a)
        : "cc", "rdx");
    reduce(r, t0, t1, t2, t3, t4, t5, t6, t7);
  }

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) {
    limb t0 = a[0], t1 = a[1], t2 = a[2], t3 = a[3], carry;
    __asm__(
        "xor %k[carry], %k[carry]\n"
        "add (%[b]), %[t0]\n"
        "adc 8(%[b]), %[t1]\n"
        "adc 16(%[b]), %[t2]\n"
        "adc 24(%[b]), %[t3]\n"
        "adc $0, %[carry]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [carry] "=&r"(carry)
        : [b] "r"(b), TINYLIMB_READS(b)
        : "cc");
    store_below_p(r, t0, t1, t2, t3, carry);
  }

  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) {
    limb t0 = a[0], t1 = a[1], t2 = a[2], t3 = a[3], borrow;
    __asm__(
        "xor %k[borrow], %k[borrow]\n"
        "sub (%[b]), %[t0]\n"
        "sbb 8(%[b]), %[t1]\n"
        "sbb 16(%[b]), %[t2]\n"
        "sbb 24(%[b]), %[t3]\n"
        "sbb %[borrow], %[borrow]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [borrow] "=&r"(borrow)
        : [b] "r"(b), TINYLIMB_READS(b)
        : "cc");
    store_plus_p(r, t0, t1, t2, t3, borrow);
  }

 private:
  // t0..t4 = a·x.
  static TINYLIMB_INLINE void first_row(limb& t0, limb& t1, limb& t2, limb& t3, limb& t4, const limb* a, limb x) {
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
  static TINYLIMB_INLINE void next_row(limb& t0, limb& t1, limb& t2, limb& t3, limb& t4, const limb* a, limb x) {
    limb low, high;
    __asm__(
        "xor %k[t4], %k[t4]\n"
#define TINYLIMB_TERM(offset, below, above)           \
        "mulx " #offset "(%[a]), %[low], %[high]\n"   \
        "adcx %[low], %[" #below "]\n"                \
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

  // With v = (q, t1, t2, t3): (t1, t2, t3, q) = (v + q·p) / 2^64. The low three limbs of p are 2^96 − 1, so they
  // cancel q and add q·2^96.
  static TINYLIMB_INLINE void reduce_limb(limb& q, limb& t1, limb& t2, limb& t3) {
    limb low, high;
    __asm__(
        "mulx %[shift], %[low], %[high]\n"
        "add %[low], %[t1]\n"
        "adc %[high], %[t2]\n"
        "mulx %[p3], %[low], %[top]\n"
        "adc %[low], %[t3]\n"
        "adc $0, %[top]\n"
        : [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [top] "=&r"(q), [low] "=&r"(low), [high] "=&r"(high)
        : "d"(limb(q)), [shift] "rm"(p1 + 1), [p3] "rm"(limb(p3))
        : "cc");
  }

  // r = t / 2^256 mod p, for t < p·2^256.
  static TINYLIMB_INLINE void reduce(limb* r, limb t0, limb t1, limb t2, limb t3, limb t4, limb t5, limb t6,
                                     limb t7) {
    reduce_limb(t0, t1, t2, t3);
    reduce_limb(t1, t2, t3, t0);
    reduce_limb(t2, t3, t0, t1);
    reduce_limb(t3, t0, t1, t2);
    limb carry;
    __asm__(
        "xor %k[carry], %k[carry]\n"
        "add %[t4], %[t0]\n"
        "adc %[t5], %[t1]\n"
        "adc %[t6], %[t2]\n"
        "adc %[t7], %[t3]\n"
        "adc $0, %[carry]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [carry] "=&r"(carry)
        : [t4] "r"(t4), [t5] "r"(t5), [t6] "r"(t6), [t7] "r"(t7)
        : "cc");
    store_below_p(r, t0, t1, t2, t3, carry);
  }

  // r = (t0..t3, carry) mod p, for a value below 2p.
  static TINYLIMB_INLINE void store_below_p(limb* r, limb t0, limb t1, limb t2, limb t3, limb carry) {
    limb u0 = t0, u1 = t1, u2 = t2, u3 = t3;
    __asm__(
        "sub $-1, %[u0]\n"
        "sbb %[p1], %[u1]\n"
        "sbb $0, %[u2]\n"
        "sbb %[p3], %[u3]\n"
        "sbb $0, %[carry]\n"
        "cmovc %[t0], %[u0]\n"
        "cmovc %[t1], %[u1]\n"
        "cmovc %[t2], %[u2]\n"
        "cmovc %[t3], %[u3]\n"
        : [u0] "+&r"(u0), [u1] "+&r"(u1), [u2] "+&r"(u2), [u3] "+&r"(u3), [carry] "+&r"(carry)
        : [t0] "r"(t0), [t1] "r"(t1), [t2] "r"(t2), [t3] "r"(t3), [p1] "r"(limb(p1)), [p3] "r"(limb(p3))
        : "cc");
    store(r, u0, u1, u2, u3);
  }

  // r = t0..t3 + (p & mask).
  static TINYLIMB_INLINE void store_plus_p(limb* r, limb t0, limb t1, limb t2, limb t3, limb mask) {
    __asm__(
        "add %[p0], %[t0]\n"
        "adc %[p1], %[t1]\n"
        "adc $0, %[t2]\n"
        "adc %[p3], %[t3]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3)
        : [p0] "r"(mask), [p1] "r"(mask & p1), [p3] "r"(mask & p3)
        : "cc");
    store(r, t0, t1, t2, t3);
  }

  // clang-format on

  // Limb by limb: gathering them into a vector, as compilers like to, delays the next operation.
  static TINYLIMB_INLINE void store(volatile limb* r, limb t0, limb t1, limb t2, limb t3) {
    r[0] = t0;
    r[1] = t1;
    r[2] = t2;
    r[3] = t3;
  }
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_READS
