// The kernels of a port with vector lanes, in the manner of kernels.hpp. Only the host's batches use them, so
// the contracts are comments, and a port without them pays nothing.
#pragma once

namespace tinylimb {
namespace detail {

// The batch_kernel is a power_kernel that is run with just most_jobs jobs.

// `jobs` running products mod m², side by side, for a public odd m of k limbs. R is 2^r_bits(k).
//   takes(k)                                whether it serves, on this CPU
//   sum(m, m_bits, m_squared, k, memory)    each product is 1. m and the memory_limbs(k) outlive it.
//   multiply(terms)                         each by its own term over R², given as 2k limbs' worth of
//                                           big-endian bytes. Returns a bit for each term that is outside
//                                           (0, m²), and so counted as 1.
//   leave(values)                           gives each product as the two digits of mod/two_digits.hpp
struct no_sum_kernel {
  static constexpr bool present = false;
};

// The field of P-256, `items` at a time, in constant time. An element has `limbs` limbs, and is aligned to 64
// bytes. A set of items is a bit for each. A `guard` object lives round all calls.
//   runs_on_this_cpu()
//   load(r, x, stride), store(x, stride, a, as_plain)   from and to the field_kernel's form, or to numbers
//   mul, sqr, add, sub                                  where r may be an input
//   move_masked(r, a, items), zeros(a)
//   select(r, table, entry_limbs, count, index)         for each item, by an index of its own
//   points                                              a doubling_kernel, with add_affine
// Adding equal or opposite points leaves Z = 0, and so does all that follows.
struct no_p256_batch_kernel {
  static constexpr bool present = false;
};

}  // namespace detail
}  // namespace tinylimb
