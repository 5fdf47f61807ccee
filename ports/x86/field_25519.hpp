// The field of 2^255 − 19, in registers, with ADX.
#pragma once

#include "fields.hpp"

namespace tinylimb {
namespace detail {

template <class Port>
struct x86_field<Port, prime_25519> : no_25519_kernel {
  using limb = uint64_t;
  static constexpr bool present = true, needs_cpu_feature = true;
  static bool runs_on_this_cpu() { return x86_cpu::has_adx(); }

  static TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b, limb*) { four::mul<fold>(r, a, b); }
  static TINYLIMB_INLINE void sqr(limb* r, const limb* a, limb*) { four::sqr<fold>(r, a); }

  static TINYLIMB_INLINE void mul_a24_add(limb* r, const limb* a, const limb* b, limb*) {
    add_row(r, b[0], b[1], b[2], b[3], a[0], a[1], a[2], a[3], a24);
  }

  // clang-format off

// r = a ± b, and then ± 38 if that carried.
#define TINYLIMB_SUM_25519(first, next)                                                        \
    limb t0 = a[0], t1 = a[1], t2 = a[2], t3 = a[3], excess;                                   \
    __asm__(                                                                                   \
        "xor %k[excess], %k[excess]\n"                                                         \
        first " (%[b]), %[t0]\n"                                                               \
        next " 8(%[b]), %[t1]\n"                                                               \
        next " 16(%[b]), %[t2]\n"                                                              \
        next " 24(%[b]), %[t3]\n"                                                              \
        "cmovc %[wrap], %[excess]\n"                                                           \
        first " %[excess], %[t0]\n"                                                            \
        next " $0, %[t1]\n"                                                                    \
        next " $0, %[t2]\n"                                                                    \
        next " $0, %[t3]\n"                                                                    \
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [excess] "=&r"(excess) \
        : [b] "r"(b), [wrap] "r"(limb(38)), "m"(*reinterpret_cast<const limb(*)[4]>(b))        \
        : "cc");                                                                               \
    four::store(r, t0, t1, t2, t3)

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { TINYLIMB_SUM_25519("add", "adc"); }
  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) { TINYLIMB_SUM_25519("sub", "sbb"); }

#undef TINYLIMB_SUM_25519

 private:
  using four = x86_four_limbs;

  static TINYLIMB_INLINE void fold(limb* r, limb t0, limb t1, limb t2, limb t3, limb t4, limb t5, limb t6,
                                   limb t7) {
    add_row(r, t0, t1, t2, t3, t4, t5, t6, t7, 38);
  }

  // r = t0..t3 + x·(h0..h3), for a small x, with all from bit 255 up brought round as 19 times as much.
  static TINYLIMB_INLINE void add_row(limb* r, limb t0, limb t1, limb t2, limb t3, limb h0, limb h1, limb h2,
                                      limb h3, limb x) {
    limb low;
    __asm__(
        "xor %k[low], %k[low]\n"
        "mulx %[h0], %[low], %[h0]\n"
        "adcx %[low], %[t0]\n"
        "adox %[h0], %[t1]\n"
        "mulx %[h1], %[low], %[h1]\n"
        "adcx %[low], %[t1]\n"
        "adox %[h1], %[t2]\n"
        "mulx %[h2], %[low], %[h2]\n"
        "adcx %[low], %[t2]\n"
        "adox %[h2], %[t3]\n"
        "mulx %[h3], %[low], %[h3]\n"
        "adcx %[low], %[t3]\n"
        "mov $0, %k[low]\n"
        "adox %[low], %[h3]\n"
        "adc %[low], %[h3]\n"
        "shld $1, %[t3], %[h3]\n"
        "btr $63, %[t3]\n"
        "imul $19, %[h3], %[h3]\n"
        "add %[h3], %[t0]\n"
        "adc %[low], %[t1]\n"
        "adc %[low], %[t2]\n"
        "adc %[low], %[t3]\n"
        : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [h0] "+&r"(h0), [h1] "+&r"(h1),
          [h2] "+&r"(h2), [h3] "+&r"(h3), [low] "=&r"(low)
        : "d"(x)
        : "cc");
    four::store(r, t0, t1, t2, t3);
  }

  // clang-format on
};

}  // namespace detail
}  // namespace tinylimb
