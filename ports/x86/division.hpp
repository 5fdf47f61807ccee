// The passes of constant-time division: a row of either sign, with ADX, and moves by whole limbs, with SSE2.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

struct x86_division {
  using limb = uint64_t;

  // −a·x is ~a·x + x, less x at the top.
  static TINYLIMB_INLINE void signed_row(limb* r, const limb* a, size_t n, limb x, limb chosen) {
    limb carry = x & chosen;
    for (; n >= 8; n -= 8) run<8>(r, a, x, chosen, carry);
    if (n & 4) run<4>(r, a, x, chosen, carry);
    if (n & 2) run<2>(r, a, x, chosen, carry);
    if (n & 1) run<1>(r, a, x, chosen, carry);
    *r += carry - (x & chosen);
  }

  static void move_up(limb* r, size_t n, size_t count, limb chosen) {
    for (; n >= count + 2; n -= 2) choose_pair(r + n - 2, r + n - 2 - count, chosen);
    if (n > count) r[count] ^= (r[count] ^ r[0]) & chosen;
    for (size_t i = 0; i < count; ++i) r[i] &= ~chosen;
  }

  static void move_down(limb* r, size_t n, size_t count, limb chosen) {
    for (; n >= count + 2; n -= 2, r += 2) choose_pair(r, r + count, chosen);
    if (n > count) r[0] ^= (r[0] ^ r[count]) & chosen;
    for (size_t i = n - count; i < n; ++i) r[i] &= ~chosen;
  }

 private:
  static TINYLIMB_INLINE void choose_pair(limb* r, const limb* other, limb chosen) {
    limb __attribute__((vector_size(16))) kept, taken;
    __builtin_memcpy(&kept, r, sizeof kept);
    __builtin_memcpy(&taken, other, sizeof taken);
    kept ^= (kept ^ taken) & chosen;
    __builtin_memcpy(r, &kept, sizeof kept);
  }

  // `test` clears both carries, and nothing after it touches the zero flag.
  template <size_t Limbs>
  static TINYLIMB_INLINE void run(limb*& r, const limb*& a, limb x, limb chosen, limb& carry) {
    limb low, high;
    __asm__ volatile(
        "test %[chosen], %[chosen]\n"
        ".set .Lat, 0\n"
        ".rept %c[limbs]\n"
        "mov .Lat(%[a]), %[low]\n"
        "not %[low]\n"
        "cmovz .Lat(%[a]), %[low]\n"
        "mulx %[low], %[low], %[high]\n"
        "adcx %[carry], %[low]\n"
        "adox .Lat(%[r]), %[low]\n"
        "mov %[low], .Lat(%[r])\n"
        "mov %[high], %[carry]\n"
        ".set .Lat, .Lat + 8\n"
        ".endr\n"
        "mov $0, %k[low]\n"
        "adcx %[low], %[carry]\n"
        "adox %[low], %[carry]\n"
        : [carry] "+&r"(carry), [low] "=&r"(low), [high] "=&r"(high)
        : [r] "r"(r), [a] "r"(a), "d"(x), [chosen] "r"(chosen), [limbs] "n"(Limbs)
        : "cc", "memory");
    r += Limbs;
    a += Limbs;
  }
};

}  // namespace detail
}  // namespace tinylimb
