// Firmware that works out requests, each an operation's letter and three numbers, and measures each answer.
#include <board.hpp>
#include <tinylimb/policies.hpp>

namespace tl = tinylimb;
namespace policy = tl::policy;
using namespace tl::literals;

namespace {

constexpr size_t bits = 447;
using number = tl::integer<bits>;
using value = tl::modular<bits>;
using exponent = tl::integer<24>;

number a, b, m;
tl::integer<2 * bits> answer;
tl::odd_modulus<bits> modulus;
tl::modular_workspace<bits> scratch;

void check(tl::status outcome) {
  if (outcome != tl::status::ok) board::exit(static_cast<uint8_t>(outcome));
}

template <class Multiplication>
void product_plus_square() {
  using chosen = tl::preset<Multiplication>;
  tl::integer<2 * bits, chosen> product, squared;
  multiply(product, tl::integer<bits, chosen>(a), tl::integer<bits, chosen>(b));
  square(squared, tl::integer<bits, chosen>(a));
  answer = tl::integer<2 * bits>(product + squared);
}

void whole_products() {
  using chosen = tl::preset<policy::tuned, policy::whole_products>;
  const tl::odd_modulus<bits, chosen> ring{tl::integer<bits, chosen>(m)};
  answer = number((tl::modular<bits, chosen>(a, ring) * b).value());
}

void quotient_and_remainder() {
  check(divide(a, b, a, b));
  answer = tl::integer<2 * bits>(a) << bits | b;
}

template <class Method, class Exponent>
void raise() {
  value x(a, modulus);
  check(tl::power<Method>(x, x, Exponent(b), scratch));
  answer = x.value();
}

void through_text() {
  char text[number::decimal_chars];
  check(to_decimal(text, sizeof text, a));
  board::print(text);
  check(from_decimal(b, text));
  check(to_hex(text, sizeof text, b));
  board::print(text);
  check(from_hex(answer, text));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): by value, as a user might write it.
__attribute__((noinline)) number difference(number left, number right) { return left - right; }

void products() { multiply(answer, a, b); }
void squares() { square(answer, a); }
void common_divisor() { answer = gcd(a, b); }
void mixed() { answer = difference(a * b, a >> 9) ^ unsigned(a < b) ^ a.bit_length(); }
void modular_product() { answer = (value(a, modulus) * b).value(); }
void modular_quotient() { answer = (value(a, modulus) / b).value(); }
void comb() {
  answer = power(tl::fixed_base<value, exponent::bits, 2>(value(a, modulus)), exponent(b)).value();
}
void fixed() { answer = (tl::fixed_modular<decltype(0x1ffffffffffffffffffffff_big)>(a) * -3).value(); }
void by_zero() { answer = a / 0; }

using operation = void (*)();

operation named(uint8_t letter) {
  // clang-format off
  return letter == '*' ? products
       : letter == 's' ? squares
       : letter == '/' ? quotient_and_remainder
       : letter == 'g' ? common_divisor
       : letter == 'x' ? mixed
       : letter == 't' ? through_text
       : letter == 'h' ? product_plus_square<policy::karatsuba<policy::hybrid<64>, 192, policy::additive>>
       : letter == 'o' ? product_plus_square<policy::operand_caching<80>>
       : letter == 'm' ? modular_product
       : letter == 'w' ? whole_products
       : letter == 'i' ? modular_quotient
       : letter == 'E' ? raise<policy::sliding_window_vartime<>, number>
       : letter == 'k' ? raise<policy::fixed_window<>, exponent>
       : letter == 'l' ? raise<policy::ladder, exponent>
       : letter == 'c' ? comb
       : letter == 'f' ? fixed
                       : by_zero;
  // clang-format on
}

void read(number& x) {
  uint8_t data[number::bytes];
  board::read(data, sizeof data);
  check(from_bytes(x, data, sizeof data));
}

}  // namespace

int main() {
  tl::on_arithmetic_error(check);
  while (board::has_input()) {
    const uint8_t letter = board::get();
    read(a);
    read(b);
    read(m);
    check(modulus.set(m));
    board::measure(letter, named(letter));
    uint8_t data[answer.bytes];
    check(to_bytes(data, sizeof data, answer));
    board::write(data, sizeof data);
  }
  return 0;
}
