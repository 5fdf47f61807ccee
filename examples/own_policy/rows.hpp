// A multiplication of one's own: schoolbook rows, and a square that makes each cross product once.
// docs/api/policies.md has the contract. To measure it: scripts/bench chips --sweep custom
#pragma once

#include <tinylimb/policies.hpp>

struct rows {
  static constexpr size_t scratch_limbs(size_t n) { return 2 * n; }  // the square's diagonal

  template <class Limb, class Tools>
  static void multiply(Limb* r, const Limb* a, const Limb* b, size_t n, Limb* /*scratch*/, Tools tools) {
    tools.zero(r, n);
    for (size_t i = 0; i < n; ++i) {
      tools.tick();
      r[n + i] = tools.add_row(r + i, a, n, b[i]);
    }
  }

  template <class Limb, class Tools>
  static void square(Limb* r, const Limb* a, size_t n, Limb* diagonal, Tools tools) {
    tools.zero(r, 2 * n);
    for (size_t i = 0; i < n; ++i) {
      tools.tick();
      tools.multiply_limbs(diagonal + 2 * i, a[i], a[i]);
      if (i != 0) r[2 * i] = tools.add_row(r + i, a, i, a[i]);
    }
    tools.add(r, r, r, 2 * n);
    tools.add(r, r, diagonal, 2 * n);
  }
};

using by_rows = tinylimb::policy::custom<rows>;
