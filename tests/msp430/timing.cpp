// Runs every kernel on operands from the input, for test_port.py to compare the traces.
#include <board.hpp>
#include <tinylimb/detail/core/port.hpp>

namespace {

namespace detail = tinylimb::detail;
using port = detail::native_port;
using limb = port::limb;

constexpr size_t longest = 16;
limb a[longest], b[longest], r[4 * longest], x, scratch[6 * longest], prepared[longest];

void run_port(size_t n) {
  const port::mask mask = port::mask_if_zero(x & 1U);
  x = limb(port::mul_word(x, a[0]));
  port::move_masked(r, a, n, mask);
  port::swap_masked(r, b, n, mask);
  port::lookup(r, reinterpret_cast<const uint8_t*>(a), 4, 4, x & 3U);
  port::subtract_once(r, r, port::add(r, a, b, n), b, n);
  port::add_limb(r, n, x);
  port::sub_limb(r, n, x);
  port::negate_masked(r, n, mask);
  port::karatsuba_combine(r, scratch, n, port::abs_diff(r, a, b, n));
  port::mul_add_column(r, a, b + n - 1, n);
  port::sqr(r, a, n, scratch);
  port::mul(r, a, b, n, scratch);
  port::prepare_modulus(prepared, b, n);
  port::reduce(r, b, n, prepared, scratch);
}

template <class Prime>
void run_field() {
  using field = port::field_kernel<Prime, false>;
  field::add(r, a, b);
  field::sub(r, a, b);
  field::mul(r, a, b, scratch);
  field::sqr(r, a, scratch);
}

}  // namespace

int main() {
  board::read(a, sizeof a);
  board::read(b, sizeof b);
  board::read(&x, sizeof x);
  board::measure(0, [] {
    for (size_t n = 1; n <= longest; ++n) run_port(n);
    run_field<detail::prime_secp160r1>();
    run_field<detail::prime_p256>();
    port::inverse_kernel::invert(a, b, 8, scratch);
  });
  return 0;
}
