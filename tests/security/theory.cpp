// Signed integers and number theory, with every operand secret. They take no workspace, and so call nothing
// back: on chips the numbers are short.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/number_theory.hpp>

enum class op : uint8_t {
  signed_quotient,
  signed_shift,
  compare,
  built_in,
  count_bits,
  little_endian,
  lcm,
  whole_root,
  wrapping_power,
  invert,
  power,
  small_factor,
  modular_root,
  random_below
};

namespace {

using preset = tl::PROBE_PRESET;
constexpr size_t bits = PROBE_BITS;
using number = tl::integer<bits, preset>;
using with_sign = tl::signed_integer<bits, preset>;

number a, b, r;
int32_t k;
tl::odd_modulus<bits, preset> prime;
uint8_t bytes[number::bytes];

void read_number(number& x) {
  probe::read_secret(bytes, sizeof bytes);
  if (from_bytes(x, bytes, sizeof bytes) != tl::status::ok) __builtin_trap();
}

void compare(const with_sign& x) {
  r.set_bit(0, x < b);
  r.set_bit(1, x == b);
  r.set_bit(2, b < k);
  r.set_bit(3, k < x);
}

tl::status perform(op operation) {
  const with_sign x(a), y(b);
  if (operation == op::signed_quotient) r = number(x / y + x % y);
  if (operation == op::signed_shift) r = number(x >> 9) + x.magnitude();
  if (operation == op::compare) compare(x);
  if (operation == op::built_in) r = (a + k) * k + a / (static_cast<uint32_t>(k) | 1U);
  if (operation == op::count_bits) r = number(uint16_t(a.popcount())) << 16 | uint16_t(a.countr_zero());
  if (operation == op::lcm) r = lcm(a, b);
  if (operation == op::whole_root) r = square_root(a);
  if (operation == op::wrapping_power) r = power(a, static_cast<uint8_t>(k));
  if (operation == op::power) r = power(x, static_cast<uint8_t>(k), b);
  if (operation == op::invert) return invert(r, a, b);
  if (operation == op::random_below) return random_below(r, b, probe::rng);
  if (operation == op::little_endian) {
    TINYLIMB_TRY(to_little_endian(bytes, sizeof bytes, a));
    return from_little_endian(r, bytes, sizeof bytes - 1);
  }
  if (operation < op::small_factor) return tl::status::ok;
  tl::modular<bits, preset> value(a, prime);
  if (operation == op::modular_root) TINYLIMB_TRY(square_root(value, value));
  r = (operation == op::small_factor ? value * k : value).value();
  return tl::status::ok;
}

}  // namespace

void probe::serve(uint8_t code) {
  read_number(a);
  read_number(b);
  k = secret_number();
  r.wipe();
  if (prime.set(UINT32_C(4294967161)) != tl::status::ok) __builtin_trap();
  call([=] { return perform(static_cast<op>(code)); });
  result(bytes, to_bytes(bytes, sizeof bytes, r) == tl::status::ok ? sizeof bytes : 0);
}
