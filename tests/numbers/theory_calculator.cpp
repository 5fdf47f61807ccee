// Firmware that reads pairs of decimal numbers, and prints a line of what the variable-time and signed calls
// give.
#include <board.hpp>
#include <tinylimb/number_theory.hpp>

namespace tl = tinylimb;
using namespace tl::literals;

namespace {

using number = tl::integer<96>;
using with_sign = tl::signed_integer<96>;

void check(tl::status outcome) {
  if (outcome != tl::status::ok) board::exit(static_cast<uint8_t>(outcome));
}

void read(number& x) {
  char text[number::decimal_chars];
  size_t length = 0;
  while ((text[length] = static_cast<char>(board::get())) != ' ') ++length;
  check(from_decimal(x, text, length));
}

void print(const tl::signed_integer<97>& x) {
  char text[tl::signed_integer<97>::decimal_chars];
  check(to_decimal(text, sizeof text, x));
  board::print(text);
  board::put(' ');
}

}  // namespace

int main() {
  tl::on_arithmetic_error(check);
  while (board::has_input()) {
    number a, b, quotient, rest;
    with_sign x, y;
    read(a);
    read(b);
    print(extended_gcd_vartime(x, y, a, b));
    print(x);
    print(y);
    check(divide_vartime(quotient, rest, a, b));
    print(quotient);
    print(with_sign(a) / -1000);
    print(jacobi_vartime(a, b));
    print(int(is_prime_vartime(b)));
    print(int(a < 10000000000000000000000000000_big));
    print(static_cast<int32_t>(with_sign(a) >> 80));
    board::put('\n');
  }
  return 0;
}
