// Choosing a table's entry by reading all of them, for chips with a cache. The table may lie above 64 KB.
#pragma once

#include "assembly.hpp"

namespace tinylimb {
namespace detail {
namespace msp430_kernels {

// Four limbs, in the same place in each entry.
struct table_column {
  uint32_t first;  // the even address of the first entry's
  uint16_t gap;    // bytes from the end of one entry's to the start of the next's
  uint16_t count;  // at least 1
};

template <bool IsFar>
struct table_scan {
  // r[0..n) = entry `index`, for n a multiple of 4.
  static void lookup(limb* r, uint32_t table, size_t n, size_t count, size_t index) {
    for (size_t done = 0; done < n; done += 4, table += 8) {
      table_column column = {table, uint16_t(2 * n - 8), uint16_t(count)};
      choose(r + done, &column, uint16_t(index));
    }
  }

 private:
  // Destroys the column. 22 cycles an entry.
  //   r4–r7  the chosen limbs      r9  set at the chosen entry      r11  reads the table
  //   r10    the gap               r14  entries before that one     r15  entries left in this batch
  TINYLIMB_MSP430_KERNEL static void choose(limb* /*r12*/, table_column* /*r13*/, uint16_t /*r14*/) {
    __asm__ volatile(
#include "common.inc"
        R"(
      tl_near r12
      tl_save 4
      .irp chosen, r4, r5, r6, r7
        clr \chosen
      .endr
      mov 4(r13), r10
    1:
      .if %c[far]
        tl_take_batch 8, 6(r13), r15
        tl_open_far 13, 11
      .else
        mov 6(r13), r15
        mov @r13, r11
      .endif
    2:
      sub #1, r14
      subc r9, r9
      .irp chosen, r4, r5, r6, r7
        mov @r11+, r8
        and r9, r8
        bis r8, \chosen
      .endr
      .if %c[far]
        tl_add_far 10, 11
      .else
        add r10, r11
      .endif
      dec r15
      jnz 2b
      .if %c[far]
        tl_close_far 13, 11
        tst 6(r13)
        jnz 1b
      .endif
      mov r4, 0(r12)
      mov r5, 2(r12)
      mov r6, 4(r12)
      mov r7, 6(r12)
      tl_return 4
    )" TINYLIMB_MSP430_WITH([far] "i"(IsFar ? 1 : 0)));
  }
};

}  // namespace msp430_kernels
}  // namespace detail
}  // namespace tinylimb
