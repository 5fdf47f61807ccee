// Eight lanes of 64 bits, and the few instructions on them that C++ cannot say. Numbers are digits of 52
// bits, one to a lane.
//
// With TINYLIMB_PLAIN_LANES those instructions are plain C++, and the library takes the IFMA path on any CPU.
// That is slow, but Valgrind can follow it.
#pragma once

#include "../cpu.hpp"

#ifdef TINYLIMB_PLAIN_LANES
#define TINYLIMB_LANES
#define TINYLIMB_UNROLLED(i, count) for (size_t i = 0; (i) < (count); ++(i))
#else
#define TINYLIMB_LANES __attribute__((target("avx512f")))
#define TINYLIMB_UNROLLED(i, count) _Pragma("GCC unroll 32") for (size_t i = 0; (i) < (count); ++(i))
#endif

// GCC can then take a factor from memory as it lies. Clang would put every one there first.
#ifdef __clang__
#define TINYLIMB_LAST_FACTOR "v"
#else
#define TINYLIMB_LAST_FACTOR "vm"
#endif

namespace tinylimb {
namespace detail {

// Lives round every use of IFMA: on some CPUs Intel promises a time that is independent of the data only
// while MXCSR holds this value.
class x86_steady_timing {
 public:
  x86_steady_timing() {
    if (!x86_cpu::has_any_mxcsr()) __asm__ volatile("stmxcsr %0" : "=m"(before_));
    const uint32_t wanted = steady;
    if (before_ != steady) __asm__ volatile("ldmxcsr %0\nlfence" : : "m"(wanted) : "memory");
  }
  x86_steady_timing(const x86_steady_timing&) = delete;
  ~x86_steady_timing() {
    if (before_ != steady) __asm__ volatile("ldmxcsr %0" : : "m"(before_) : "memory");
  }

 private:
  static constexpr uint32_t steady = 0x1fbf;
  uint32_t before_ = steady;
};

struct x86_vector {
  using limb = uint64_t;
  using vector = limb __attribute__((vector_size(64), may_alias));
  static constexpr size_t lanes = 8, digit_bits = 52;
  static constexpr limb digit_mask = (limb(1) << digit_bits) - 1;

  // Memory that holds vectors starts at a multiple of 64 bytes, which is less than `lanes` limbs further on.
  static limb* aligned(limb* memory) { return memory + (0 - reinterpret_cast<uintptr_t>(memory)) % 64 / 8; }
  static TINYLIMB_INLINE vector* vectors(limb* memory) { return reinterpret_cast<vector*>(memory); }
  static TINYLIMB_INLINE const vector* vectors(const limb* memory) {
    return reinterpret_cast<const vector*>(memory);
  }

  TINYLIMB_LANES static TINYLIMB_INLINE vector all(limb x) { return vector{} + x; }
  TINYLIMB_LANES static TINYLIMB_INLINE vector lane_numbers() { return vector{0, 1, 2, 3, 4, 5, 6, 7}; }

  // What a column passes up. It may be negative.
  TINYLIMB_LANES static TINYLIMB_INLINE vector carry_of(vector column) {
    using signed_vector = int64_t __attribute__((vector_size(64)));
    return vector(signed_vector(column) >> digit_bits);
  }

  // r[0..Vectors) = in each lane, that lane of the entry which `index` names. It reads them all.
  template <size_t Vectors>
  TINYLIMB_LANES static TINYLIMB_NOINLINE void lookup(limb* r, const limb* table, size_t entry_limbs,
                                                      size_t count, const limb* index) {
    vector distance, kept[Vectors] = {};
    __builtin_memcpy(&distance, index, sizeof distance);
    for (limb entry = 0; entry < count; ++entry, table += entry_limbs) {
      const vector mask = hidden(0 - (((distance ^ entry) - 1) >> 63));
      TINYLIMB_UNROLLED(v, Vectors) kept[v] |= vectors(table)[v] & mask;
    }
    TINYLIMB_UNROLLED(v, Vectors) vectors(r)[v] = kept[v];
  }

#ifndef TINYLIMB_PLAIN_LANES
  // sum + the low, or high, 52 bits of a·b. Each factor counts with its low 52 bits.
  TINYLIMB_LANES static TINYLIMB_INLINE vector add_low(vector sum, vector a, vector b) {
    __asm__("vpmadd52luq %2, %1, %0" : "+v"(sum) : "v"(a), TINYLIMB_LAST_FACTOR(b));
    return sum;
  }

  TINYLIMB_LANES static TINYLIMB_INLINE vector add_high(vector sum, vector a, vector b) {
    __asm__("vpmadd52huq %2, %1, %0" : "+v"(sum) : "v"(a), TINYLIMB_LAST_FACTOR(b));
    return sum;
  }

  // Each lane takes the lane of a that it names, mod 8. The names are public.
  TINYLIMB_LANES static TINYLIMB_INLINE vector pick(vector a, vector names) {
    vector picked;
    __asm__("vpermq %1, %2, %0" : "=v"(picked) : "v"(a), "v"(names));
    return picked;
  }

  // The same from sixteen: a, then b.
  TINYLIMB_LANES static TINYLIMB_INLINE vector pick(vector a, vector b, vector names) {
    __asm__("vpermt2q %1, %2, %0" : "+v"(a) : "v"(b), "v"(names));
    return a;
  }

  // A bit for each lane in which a > b, for both below 2^63.
  TINYLIMB_LANES static TINYLIMB_INLINE uint32_t above(vector a, vector b) {
    uint32_t bits;
    __asm__("vpcmpgtq %2, %1, %%k1\n kmovw %%k1, %0" : "=r"(bits) : "v"(a), "v"(b) : "k1");
    return bits;
  }

  // The compiler must not see that a value is a mask: it could then mask loads, which the CPU may skip.
  TINYLIMB_LANES static TINYLIMB_INLINE vector hidden(vector x) {
    __asm__("" : "+v"(x));
    return x;
  }
#else
  static TINYLIMB_NOINLINE vector add_low(vector sum, vector a, vector b) {
    for (size_t i = 0; i < lanes; ++i) sum[i] += a[i] * b[i] & digit_mask;
    return sum;
  }

  static TINYLIMB_NOINLINE vector add_high(vector sum, vector a, vector b) {
    using wide = double_width<limb>::type;
    for (size_t i = 0; i < lanes; ++i)
      sum[i] += limb(wide(a[i] & digit_mask) * (b[i] & digit_mask) >> digit_bits);
    return sum;
  }

  static vector pick(vector a, vector names) { return pick(a, a, names); }

  static TINYLIMB_NOINLINE vector pick(vector a, vector b, vector names) {
    for (size_t i = 0; i < lanes; ++i) names[i] = ((names[i] & lanes) != 0 ? b : a)[names[i] % lanes];
    return names;
  }

  static uint32_t above(vector a, vector b) {
    uint32_t bits = 0;
    for (size_t i = 0; i < lanes; ++i) bits |= uint32_t((b[i] - a[i]) >> 63) << i;
    return bits;
  }

  static vector hidden(vector x) {
    __asm__("" : "+m"(x));
    return x;
  }
#endif
};

}  // namespace detail
}  // namespace tinylimb

#undef TINYLIMB_LAST_FACTOR
