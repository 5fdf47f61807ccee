// Multiplies as test_methods.py asks, each time in a region of its own. A request is a method, whether to
// square, a length in bytes, then a and b; the reply is the product.
#include <board.hpp>

#include "../../examples/own_policy/rows.hpp"
#ifdef __MSP430__
#include "msp430/interrupts.hpp"
#endif

namespace {

namespace policy = tinylimb::policy;
using port = tinylimb::detail::native_port;
using limb = port::limb;

constexpr size_t longest = 104 / sizeof(limb), room = 3 * longest;
constexpr limb guard = 0xa5;
limb a[longest], b[longest], r[2 * longest + 1], memory[room + 1];

// With exactly the scratch that the method asks for before the guard.
template <class Method>
TINYLIMB_NOINLINE void run(bool is_square, size_t n) {
  static_assert(Method::template scratch_limbs<port>(longest) <= room, "the memory serves");
  limb* const scratch = memory + room - Method::template scratch_limbs<port>(n);
  tinylimb::detail::progress watch;
  board::begin();
  is_square ? Method::template sqr<port>(r, a, n, scratch, watch)
            : Method::template mul<port>(r, a, b, n, scratch, watch);
  board::end();
}

}  // namespace

int main() {
#ifdef __MSP430__
  test::start_interrupts();
#endif
  memory[room] = guard;
  while (board::has_input()) {
    const uint8_t method = board::get(), is_square = board::get(), bytes = board::get();
    const size_t n = bytes / sizeof(limb);
    board::read(a, bytes);
    board::read(b, bytes);
    r[2 * n] = guard;
    if (method == 0) run<policy::operand_caching<>>(is_square, n);
    if (method == 1) run<policy::hybrid<>>(is_square, n);
    if (method == 2) run<policy::karatsuba<policy::tuned, 64>>(is_square, n);
    if (method == 3) run<by_rows>(is_square, n);
    if (method == 4) run<policy::operand_scanning>(is_square, n);
    if (r[2 * n] != guard || memory[room] != guard) return 1;
    board::write(r, 2 * size_t(bytes));
  }
  return 0;
}
