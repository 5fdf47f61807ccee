// Montgomery arithmetic modulo p = 2^384 − c, where c = 2^128 + 2^96 − 2^32 + 1, in six registers.
#pragma once

#include "four_limbs.hpp"

// clang-format off

// Repeats `body` for each \limb of `w`, with .Lat as its offset in bytes.
#define TINYLIMB_EACH(body)                              \
  ".set .Lat, 0\n"                                       \
  ".irp limb, %[w0], %[w1], %[w2], %[w3], %[w4], %[w5]\n" \
  body                                                   \
  ".set .Lat, .Lat + 8\n"                                \
  ".endr\n"

#define TINYLIMB_WINDOW \
  [w0] "+&r"(w.l0), [w1] "+&r"(w.l1), [w2] "+&r"(w.l2), [w3] "+&r"(w.l3), [w4] "+&r"(w.l4), [w5] "+&r"(w.l5)

#define TINYLIMB_READS(name) [name] "r"(name), "m"(*reinterpret_cast<const limb(*)[6]>(name))

namespace tinylimb {
namespace detail {

class x86_p384 {
 public:
  using limb = uint64_t;

  // r = t / 2^384 mod p, for t < p·2^384. Needs ADX.
  static TINYLIMB_INLINE void reduce(limb* r, const limb* t) {
    window w = load(t);
    limb owed = 0;
    reduce_limb(w.l0, w.l1, w.l2, w.l3, owed);
    reduce_limb(w.l1, w.l2, w.l3, w.l4, owed);
    reduce_limb(w.l2, w.l3, w.l4, w.l5, owed);
    reduce_limb(w.l3, w.l4, w.l5, w.l0, owed);
    reduce_limb(w.l4, w.l5, w.l0, w.l1, owed);
    reduce_limb(w.l5, w.l0, w.l1, w.l2, owed);
    __asm__("sub %3, %0\nsbb $0, %1\nsbb $0, %2" : "+r"(w.l3), "+r"(w.l4), "+r"(w.l5) : "r"(owed) : "cc");
    store_sum(r, w, t + 6);
  }

  static TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) { store_sum(r, load(a), b); }

  static TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) {
    window w = load(a);
    limb borrow;
    __asm__(
        "xor %k[borrow], %k[borrow]\n"
        TINYLIMB_EACH("sbb .Lat(%[b]), \\limb\n")
        "sbb %[borrow], %[borrow]\n"
        : TINYLIMB_WINDOW, [borrow] "=&r"(borrow) : TINYLIMB_READS(b) : "cc");
    subtract_c(w, borrow);
    store(r, w);
  }

  // An odd a takes p first: that is 2^384, less c.
  static TINYLIMB_INLINE void half(limb* r, const limb* a) {
    window w = load(a);
    const limb odd = 0 - (w.l0 & 1);
    const limb top = odd ^ subtract_c(w, odd);
    store(r, {w.l0 >> 1 | w.l1 << 63, w.l1 >> 1 | w.l2 << 63, w.l2 >> 1 | w.l3 << 63, w.l3 >> 1 | w.l4 << 63,
              w.l4 >> 1 | w.l5 << 63, w.l5 >> 1 | top << 63});
  }

 private:
  static constexpr limb c0 = 0xffffffff00000001, c1 = 0x00000000ffffffff;  // and c2 = 1

  struct window {
    limb l0, l1, l2, l3, l4, l5;
  };

  static TINYLIMB_INLINE window load(const volatile limb* a) { return {a[0], a[1], a[2], a[3], a[4], a[5]}; }

  static TINYLIMB_INLINE void store(volatile limb* r, const window& w) {
    x86_four_limbs::store(r, w.l0, w.l1, w.l2, w.l3);
    r[4] = w.l4;
    r[5] = w.l5;
  }

  // Adds q·2^384 − q·c for q = −t0/p = t0·(2^32 + 1), which clears t0; that then holds the new top limb. The
  // borrow is `owed` by t3 before, and by the limb above it after.
  static TINYLIMB_INLINE void reduce_limb(limb& t0, limb& t1, limb& t2, limb& t3, limb& owed) {
    limb q = t0 * 0x100000001, a1, a2, low;  // q·c = (t0, a1, a2, a carry)
    __asm__(
        "mulx %[c0], %[low], %[a1]\n"
        "mulx %[c1], %[low], %[a2]\n"
        "add %[low], %[a1]\n"
        "adc %%rdx, %[a2]\n"
        "adc $0, %[owed]\n"
        "sub %[a1], %[t1]\n"
        "sbb %[a2], %[t2]\n"
        "sbb %[owed], %[t3]\n"
        "setc %b[owed]\n"
        : [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [owed] "+&r"(owed), "+&d"(q),
          [a1] "=&r"(a1), [a2] "=&r"(a2), [low] "=&r"(low)
        : [c0] "rm"(limb(c0)), [c1] "rm"(limb(c1))
        : "cc");
    t0 = q;
  }

  // w −= c & mask; returns the borrow as a mask.
  static TINYLIMB_INLINE limb subtract_c(window& w, limb mask) {
    limb m2 = mask & 1;
    __asm__(
        "sub %[m0], %[w0]\n"
        "sbb %[m1], %[w1]\n"
        "sbb %[m2], %[w2]\n"
        "sbb $0, %[w3]\n"
        "sbb $0, %[w4]\n"
        "sbb $0, %[w5]\n"
        "sbb %[m2], %[m2]\n"
        : TINYLIMB_WINDOW, [m2] "+&r"(m2) : [m0] "r"(mask & c0), [m1] "r"(mask & c1) : "cc");
    return m2;
  }

  // r = w + b mod p, for a sum below 2p. It is p or more if it carries, or does so with c.
  static TINYLIMB_INLINE void store_sum(limb* r, window w, const limb* b) {
    limb carry;
    __asm__(
        "xor %k[carry], %k[carry]\n"
        TINYLIMB_EACH(
            "adc .Lat(%[b]), \\limb\n"
            "mov \\limb, .Lat(%[r])\n")
        "adc $0, %k[carry]\n"
        "add %[c0], %[w0]\n"
        "adc %[c1], %[w1]\n"
        "adc $1, %[w2]\n"
        "adc $0, %[w3]\n"
        "adc $0, %[w4]\n"
        "adc $0, %[w5]\n"
        "adc $0, %k[carry]\n"
        TINYLIMB_EACH("cmovz .Lat(%[r]), \\limb\n")
        : TINYLIMB_WINDOW, [carry] "=&r"(carry)
        : [r] "r"(r), [b] "r"(b), [c0] "rm"(limb(c0)), [c1] "rm"(limb(c1))
        : "cc", "memory");
    store(r, w);
  }
};

// clang-format on

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_EACH
#undef TINYLIMB_WINDOW
#undef TINYLIMB_READS
