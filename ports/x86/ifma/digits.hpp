// Between limbs and digits of 52 bits, which lie `stride` limbs apart. Constant time.
#pragma once

#include "vector.hpp"

namespace tinylimb {
namespace detail {

struct x86_digits : x86_vector {
  // `count` digits = x[0..n)·2^shift, which must fit.
  static void spread(limb* out, size_t stride, size_t count, const limb* x, size_t n, size_t shift = 0) {
    for (; shift >= digit_bits; shift -= digit_bits, --count, out += stride) *out = 0;
    wide waiting = 0;
    for (size_t held = shift, taken = 0; count != 0; --count, out += stride, held -= digit_bits) {
      if (held < digit_bits) {
        waiting |= wide(taken < n ? x[taken++] : 0) << held;
        held += 64;
      }
      *out = limb(waiting) & digit_mask;
      waiting >>= digit_bits;
    }
  }

  // x[0..n) = the digits, of which there are enough for more than n limbs. Returns the next bit.
  static limb collect(limb* x, size_t n, const limb* in, size_t stride) {
    wide waiting = 0;
    for (size_t held = 0, done = 0; done < n || held == 0; in += stride) {
      waiting |= wide(*in) << held;
      held += digit_bits;
      if (held < 64) continue;
      x[done++] = limb(waiting);
      waiting >>= 64;
      held -= 64;
    }
    return limb(waiting) & 1;
  }

 private:
  using wide = double_width<limb>::type;
};

// Residues of several jobs, each with a modulus m of its own. R = 2^(52·digits) > 8m, so residues are only
// kept below 2m, and no product ends in a subtraction. With two parts they are residues mod m², held as
// x0 + m·x1: mod/two_digits.hpp has the method.
struct x86_residues {
  size_t jobs, digits;
  size_t stride, part_step;  // digit i of part p of job j is at i·stride + p·part_step + j
  size_t limbs;              // of all the jobs' residues together: whole vectors, with zeros after the digits
  uint64_t* m;               // laid out as a residue, with m in each part
  uint64_t* inverse;         // two vectors: −1/m in each lane, then −1/m² in those of a second part
  uint64_t* spare;           // for the products
};

// What the second factor of a product is.
enum class x86_factor : uint8_t { any, same, first_part };

}  // namespace detail
}  // namespace tinylimb
