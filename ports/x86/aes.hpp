// CBC-MAC with AES-NI. The round keys live only in registers.
#pragma once

#include "cpu.hpp"

namespace tinylimb {
namespace detail {

struct x86_cbc_mac {
  static constexpr bool present = true;
  static bool runs_on_this_cpu() { return x86_cpu::has_aes(); }

  //   xmm0 to xmm10   the round keys
  //   xmm11           the state
  //   xmm12           the shuffle that puts RotWord of a key's last word in each column
  //   xmm13, xmm14    temporaries
  // With all columns alike ShiftRows does nothing, so aesenclast gives SubWord plus the round constant. That
  // is quicker than aeskeygenassist. A block costs the latency of ten rounds: 30 to 40 cycles.
  static TINYLIMB_NOINLINE void chain(uint8_t* state, const uint8_t* key, const uint8_t* blocks,
                                      size_t count) {
    __asm__ volatile(R"(
      .macro tinylimb_round_key to, from, constant
        mov $(\constant), %%eax
        movd %%eax, %%xmm14
        pshufd $0, %%xmm14, %%xmm14
        movdqa %%xmm\from, %%xmm\to
        pshufb %%xmm12, %%xmm\to
        aesenclast %%xmm14, %%xmm\to
        movdqa %%xmm\from, %%xmm13
        .rept 4
          pxor %%xmm13, %%xmm\to
          pslldq $4, %%xmm13
        .endr
      .endm
      mov $0x0c0f0e0d, %%eax
      movd %%eax, %%xmm12
      pshufd $0, %%xmm12, %%xmm12
      movdqu (%[key]), %%xmm0
      tinylimb_round_key 1, 0, 0x01
      tinylimb_round_key 2, 1, 0x02
      tinylimb_round_key 3, 2, 0x04
      tinylimb_round_key 4, 3, 0x08
      tinylimb_round_key 5, 4, 0x10
      tinylimb_round_key 6, 5, 0x20
      tinylimb_round_key 7, 6, 0x40
      tinylimb_round_key 8, 7, 0x80
      tinylimb_round_key 9, 8, 0x1b
      tinylimb_round_key 10, 9, 0x36
      .purgem tinylimb_round_key

      movdqu (%[state]), %%xmm11
    1:
      pxor %%xmm0, %%xmm11
      .irp round, 1, 2, 3, 4, 5, 6, 7, 8, 9
        aesenc %%xmm\round, %%xmm11
      .endr
      movdqu (%[blocks]), %%xmm13
      pxor %%xmm10, %%xmm13
      aesenclast %%xmm13, %%xmm11
      add $16, %[blocks]
      dec %[count]
      jnz 1b
      movdqu %%xmm11, (%[state])

      .irp secret, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13
        pxor %%xmm\secret, %%xmm\secret
      .endr
    )"
                     : [blocks] "+r"(blocks), [count] "+r"(count)
                     : [state] "r"(state), [key] "r"(key)
                     : "rax", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                       "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "cc", "memory");
  }
};

}  // namespace detail
}  // namespace tinylimb
