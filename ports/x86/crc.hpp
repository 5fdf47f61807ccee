// The crc32_kernel: a block that is multiplied by the right power of x can be added to a later one.
#pragma once

#include "cpu.hpp"

namespace tinylimb {
namespace detail {

class x86_crc32 {
 public:
  static bool runs_on_this_cpu() { return x86_cpu::has_clmul(); }

  static void fold(uint8_t* rest, const uint8_t* data, size_t blocks) {
    // To move a block d bits on: x^(d + 32) and x^(d − 32) mod the polynomial, reflected in 33 bits.
    const block by_four = {0x154442bd4, 0x1c6e41596}, by_one = {0x1751997d0, 0x0ccaa009e};
    const block start = {0xffffffff, 0};
    block a = at(data, 0) ^ start, b = at(data, 1), c = at(data, 2), d = at(data, 3);
    size_t i = 4;
    for (; i + 4 <= blocks; i += 4) {
      a = moved(a, by_four) ^ at(data, i);
      b = moved(b, by_four) ^ at(data, i + 1);
      c = moved(c, by_four) ^ at(data, i + 2);
      d = moved(d, by_four) ^ at(data, i + 3);
    }
    d ^= moved(c ^ moved(b ^ moved(a, by_one), by_one), by_one);
    for (; i < blocks; ++i) d = moved(d, by_one) ^ at(data, i);
    __builtin_memcpy(rest, &d, sizeof d);
  }

 private:
  using block = uint64_t __attribute__((vector_size(16)));

  static TINYLIMB_INLINE block at(const uint8_t* data, size_t i) {
    block loaded;
    __builtin_memcpy(&loaded, data + 16 * i, sizeof loaded);
    return loaded;
  }

  static TINYLIMB_INLINE block moved(block low, block powers) {
    block high = low;
    __asm__ volatile("pclmulqdq $0x00, %2, %0\npclmulqdq $0x11, %2, %1"
                     : "+&x"(low), "+&x"(high)
                     : "x"(powers));
    return low ^ high;
  }
};

}  // namespace detail
}  // namespace tinylimb
