// Firmware that measures the operators on values of 1024 bits, and writes each result.
#include <board.hpp>
#include <tinylimb/modular.hpp>

namespace tl = tinylimb;

namespace {

tl::integer<1024> a, b, n;
tl::odd_modulus<1024> m;
tl::modular<1024> x, y, z;
uint8_t bytes[128];

void check(tl::status outcome) {
  if (outcome != tl::status::ok) board::exit(static_cast<uint8_t>(outcome));
}

void read(tl::integer<1024>& value) {
  board::read(bytes, sizeof bytes);
  check(from_bytes(value, bytes, sizeof bytes));
}

__attribute__((noinline)) void show(uint8_t region, void (*work)()) {
  board::measure(region, work);
  check(to_bytes(bytes, sizeof bytes, z.has_value() ? z.value() : n));
  board::write(bytes, sizeof bytes);
  z.wipe();
}

}  // namespace

int main() {
  read(a);
  read(b);
  read(n);
  check(m.set(n));
  x = {a, m};
  y = {b, m};
  show(0, [] { z = x * y; });
  show(1, [] { z = x / y; });
  show(2, [] { z = square(x); });
  show(3, [] { z = x * -3; });
  show(4, [] { n = a * b; });
  show(5, [] { n = a / b; });
  show(6, [] { z = {a, m}; });
  show(7, [] { z = x + 1; });
  return 0;
}
