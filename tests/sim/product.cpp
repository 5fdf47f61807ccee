// Library code for the cross-check against mspdebug: a long chain of Montgomery products, with the
// result left where both simulators can read it.
#include <board.hpp>
#include <tinylimb/detail/mod/modulus.hpp>

namespace detail = tinylimb::detail;

int main() {
  using ring = detail::modulus<tinylimb::fast>;
  constexpr size_t n = 32;
  static uint16_t memory[ring::arena_limbs(n)], m[n], y[n];
  auto* x = reinterpret_cast<uint16_t*>(0x2000);  // NOLINT(performance-no-int-to-ptr)
  for (size_t i = 0; i < n; ++i) {
    m[i] = 0xffff - 2 * i;
    x[i] = y[i] = 0x1234 + i;
  }
  detail::arena<ring::port> arena(memory, ring::arena_limbs(n));
  const ring residues(m, n, arena);
  for (int i = 0; i < 20; ++i) {
    residues.sqr(x, x);
    residues.mul(x, x, y);
  }
  board::write(x, 2 * n);
  return 0;
}
