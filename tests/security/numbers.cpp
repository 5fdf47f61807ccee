// integer<> and modular<>, with every operand secret. The products are long enough for Karatsuba.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/policies.hpp>

enum class op : uint8_t {
  add,
  subtract,
  multiply,
  square,
  compare,
  bit_length,
  divide,
  gcd,
  decimal,
  hex,
  power,
  comb,
  ladder,
  invert
};

namespace {

using preset = tl::PROBE_PRESET;
constexpr size_t bits = PROBE_BITS, few_bits = 128;
using wide = tl::integer<bits, preset>;
using narrow = tl::integer<few_bits, preset>;

tl::modular_workspace<bits, preset, tl::policy::fixed_window<1>> scratch;
tl::odd_modulus<bits, preset> modulus;
tl::modular<bits, preset> residue;
tl::fixed_base<tl::modular<bits, preset>, 8, 1> table;
wide a, b;
narrow c, d;
tl::integer<2 * bits, preset> product;
uint8_t bytes[bits / 4];

template <class Integer>
void read_integer(Integer& x) {
  probe::read_secret(bytes, x.bytes);
  if (from_bytes(x, bytes, x.bytes) != tl::status::ok) __builtin_trap();
}

// d = c, by way of text.
tl::status convert(op base) {
  char* const text = reinterpret_cast<char*>(bytes);
  TINYLIMB_TRY(base == op::hex ? to_hex(text, sizeof bytes, c) : to_decimal(text, sizeof bytes, c));
  return base == op::hex ? from_hex(d, text, c.hex_chars - 1) : from_decimal(d, text, c.decimal_chars - 1);
}

tl::status power_by_comb() {
  const tl::status outcome = table.set(residue, scratch);
  if (outcome == tl::status::ok) return power(residue, table, tl::integer<8, preset>(c), scratch);
  residue.wipe();
  return outcome;
}

tl::status perform(op operation) {
  const auto exponent = static_cast<uint8_t>(c);
  if (operation == op::power) return power(residue, residue, exponent, scratch);
  if (operation == op::ladder) return tl::power<tl::policy::ladder>(residue, residue, exponent, scratch);
  if (operation == op::comb) return power_by_comb();
  if (operation == op::decimal || operation == op::hex) return convert(operation);
  if (operation == op::invert) return invert(residue, residue, scratch);
  if (operation == op::divide) return divide(c, d, c, d);
  if (operation == op::gcd) d = gcd(c, d);
  if (operation == op::add) a += b;
  if (operation == op::subtract) a -= b;
  if (operation == op::multiply) multiply(product, a, b);
  if (operation == op::square) square(product, a);
  if (operation == op::compare) {
    d = 0U;
    d.set_bit(0, a < b);
    d.set_bit(1, a == b);
  }
  if (operation == op::bit_length) d = a.bit_length();
  return tl::status::ok;
}

template <class Integer>
void give(const Integer& x) {
  probe::result(bytes, to_bytes(bytes, x.bytes, x) == tl::status::ok ? x.bytes : 0);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  read_integer(a);
  read_integer(b);
  read_integer(c);
  read_integer(d);
  if (operation >= op::power && modulus.set(b) == tl::status::ok)
    residue = tl::modular<bits, preset>(a, modulus);

  call(scratch, [=] { return perform(operation); });
  if (operation >= op::power) return give(residue.has_value() ? residue.value() : wide());
  if (operation <= op::subtract) return give(a);
  operation <= op::square ? give(product) : give(d);
}
