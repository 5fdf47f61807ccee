// What this CPU can do, asked once at run time, so that one binary is fast on new CPUs and works on old ones.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

// A template only so that a C++11 header can define the variable.
template <class = void>
struct x86_cpu_of {
  static constexpr unsigned known = 1, adx = 2, avx2 = 4, ifma = 8, aes = 16, clmul = 32, any_mxcsr = 64;

  // mulx, adcx and adox. Valgrind runs them but hides them from cpuid: TINYLIMB_X86_ADX=1 is for that.
  static TINYLIMB_INLINE bool has_adx() {
#if defined(TINYLIMB_X86_ADX)
    return (TINYLIMB_X86_ADX) != 0;
#elif defined(__ADX__) && defined(__BMI2__)
    return true;
#else
    return has(adx);
#endif
  }

  static TINYLIMB_INLINE bool has_avx2() { return has(avx2); }

  static TINYLIMB_INLINE bool has_aes() { return has(aes); }

  static TINYLIMB_INLINE bool has_clmul() { return has(clmul); }

  static TINYLIMB_INLINE bool has_ifma() {
#if defined(TINYLIMB_X86_NO_IFMA)
    return false;
#elif defined(TINYLIMB_PLAIN_LANES)
    return has(ifma);
#else
    return has(ifma) && has_adx();
#endif
  }

  // Whether the time of a vector product is the same whatever MXCSR holds.
  static TINYLIMB_INLINE bool has_any_mxcsr() { return has(any_mxcsr); }

  // For tests and benchmarks: from now on, use only those of `features` that the CPU has.
  static void allow_only(unsigned features) { remember(ask() & (features | known)); }

 private:
  struct cpuid_result {
    uint32_t eax, ebx, ecx, edx;
  };

  // Threads that race here store the same value.
  static TINYLIMB_INLINE bool has(unsigned feature) {
    const unsigned features = __atomic_load_n(&features_, __ATOMIC_RELAXED);
    if (__builtin_expect((features & feature) != 0, 1)) return true;
    return features == 0 && (remember(ask()) & feature) != 0;
  }

  static unsigned remember(unsigned features) {
    __atomic_store_n(&features_, features, __ATOMIC_RELAXED);
    return features;
  }

  static cpuid_result cpuid(uint32_t leaf, uint32_t subleaf = 0) {
    cpuid_result r;
    __asm__ volatile("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(subleaf));
    return r;
  }

  // The register files that the operating system saves (XCR0).
  static uint32_t saved_registers() {
    constexpr uint32_t osxsave_and_avx = 3U << 27;
    if (!all_of(cpuid(1).ecx, osxsave_and_avx)) return 0;
    uint32_t saved;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "rdx");
    return saved;
  }

  static constexpr bool all_of(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

  static TINYLIMB_NOINLINE __attribute__((cold)) unsigned ask() {
    constexpr uint32_t bmi2_and_adx = 1U << 8 | 1U << 19, avx2_bit = 1U << 5;
    constexpr uint32_t avx512f_and_ifma = 1U << 16 | 1U << 21;
    constexpr uint32_t ymm_files = 0x06, zmm_files = 0xe6;
    constexpr uint32_t ssse3_and_aes = 1U << 9 | 1U << 25, pclmulqdq = 1U << 1;
    const uint32_t basic = cpuid(1).ecx;
    unsigned features = all_of(basic, ssse3_and_aes) ? known | aes : known;
    if (all_of(basic, pclmulqdq)) features |= clmul;
#ifdef TINYLIMB_PLAIN_LANES
    features |= ifma;
#endif
    const cpuid_result maker = cpuid(0);
    if (maker.eax < 7) return features;
    const cpuid_result extended = cpuid(7);
    const uint32_t offered = extended.ebx, saved = saved_registers();
    if (all_of(offered, bmi2_and_adx)) features |= adx;
    if (all_of(offered, avx2_bit) && all_of(saved, ymm_files)) features |= avx2;
    if (all_of(offered, avx512f_and_ifma) && all_of(saved, zmm_files)) features |= ifma;
    // The condition is Intel's, and its later CPUs report MCDT_NO to lift it.
    constexpr uint32_t amd = 0x68747541, mcdt_no = 1U << 5;  // "Auth"
    if (maker.ebx == amd || (extended.eax >= 2 && all_of(cpuid(7, 2).edx, mcdt_no))) features |= any_mxcsr;
    return features;
  }

  static unsigned features_;  // 0 until asked
};

template <class Unused>
unsigned x86_cpu_of<Unused>::features_ = 0;

using x86_cpu = x86_cpu_of<>;

}  // namespace detail
}  // namespace tinylimb
