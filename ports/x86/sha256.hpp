// The sha256_kernel: sixteen rounds unrolled, so that the eight variables stay in registers and never move.
#pragma once

#include "../contract.hpp"

namespace tinylimb {
namespace detail {

struct x86_sha256 {
  static constexpr bool present = true;

  static TINYLIMB_NOINLINE void compress(uint32_t* state, uint32_t* w, byte_source constants) {
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (unsigned first = 0; first < 64; first += 16) {
#pragma GCC unroll 16
      for (unsigned i = 0; i < 16; ++i) {
        if (first != 0) {
          const uint32_t early = w[(i + 1) % 16], late = w[(i + 14) % 16];
          w[i] += (turn(turn(early, 11) ^ early, 7) ^ early >> 3) + w[(i + 9) % 16] +
                  (turn(turn(late, 2) ^ late, 17) ^ late >> 10);
        }
        uint32_t constant;
        __builtin_memcpy(&constant, constants.address() + 4 * size_t(first + i), sizeof constant);
        const uint32_t t1 = h + constant + w[i] + (g ^ (e & (f ^ g))) + turn(turn(turn(e, 14) ^ e, 5) ^ e, 6);
        const uint32_t t2 = (b ^ ((a ^ b) & (b ^ c))) + turn(turn(turn(a, 9) ^ a, 11) ^ a, 2);
        h = g, g = f, f = e, e = d + t1;
        d = c, c = b, b = a, a = t1 + t2;
      }
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
  }

 private:
  static TINYLIMB_INLINE uint32_t turn(uint32_t x, unsigned right) { return x >> right | x << (32 - right); }
};

}  // namespace detail
}  // namespace tinylimb
