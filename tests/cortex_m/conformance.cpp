// The port against the portable one, and its field and doubling of P-256 against plain arithmetic on that.
#include "ports/conformance.hpp"

#include <board.hpp>

namespace {

using port = tinylimb::detail::native_port;
using plain = tinylimb::detail::portable<uint32_t>;
using limb = uint32_t;

constexpr size_t longest = 40;
test::port_conformance<port, longest> conformance;
test::seeded_random random(1);

const limb prime[8] = {~0U, ~0U, ~0U, 0, 0, 0, 1, ~0U};

struct element {
  limb limbs[8];

  // Often 0, p − 1, or runs of equal bits.
  static element awkward() {
    element x;
    random.fill_awkward(reinterpret_cast<uint8_t*>(x.limbs), sizeof x.limbs);
    plain::subtract_once(x.limbs, x.limbs, 0, prime, 8);
    return random.next() >> 8 & 1 ? x : element() - x;
  }

  element operator+(element b) const {
    plain::subtract_once(b.limbs, b.limbs, plain::add(b.limbs, limbs, b.limbs, 8), prime, 8);
    return b;
  }
  element operator-(element b) const {
    plain::add_masked(b.limbs, prime, 8, plain::mask_of(plain::sub(b.limbs, limbs, b.limbs, 8)));
    return b;
  }
  element operator*(element b) const {
    const limb inverse = 1;
    limb t[16];
    plain::mul(t, limbs, b.limbs, 8, nullptr);
    plain::subtract_once(b.limbs, t + 8, plain::reduce(t, prime, 8, &inverse, nullptr), prime, 8);
    return b;
  }
  bool operator==(const element& b) const { return __builtin_memcmp(limbs, b.limbs, sizeof limbs) == 0; }
};

template <bool IsCompact>
bool field_is_right() {
  using field = port::field_kernel<tinylimb::detail::prime_p256, IsCompact>;
  using doubling = port::doubling_kernel<field>;
  limb scratch[field::scratch_limbs];
  const element x = element::awkward(), y = element::awkward(), z = element::awkward();
  element sum = x, difference = y, product = x, square = x, entered;
  field::add(sum.limbs, sum.limbs, y.limbs);
  field::sub(difference.limbs, x.limbs, difference.limbs);
  field::mul(product.limbs, product.limbs, y.limbs, scratch);
  field::sqr(square.limbs, square.limbs, scratch);
  const element above_p = {{x.limbs[0], 0, 0, 0, 0, 0, ~0U, ~0U}};
  field::mul(entered.limbs, above_p.limbs, y.limbs, scratch);
  if (!(sum == x + y && difference == x - y && product == x * y && square == x * x && entered == above_p * y))
    return false;
  if (!doubling::present) return true;

  // The textbook's result is the kernel's at twice its Z.
  element point[3] = {x, y, z}, spare[3];
  doubling::twice(point[0].limbs, spare[0].limbs, scratch);
  const auto twice = [](const element& a) { return a + a; };
  const element third = (x - z * z) * (x + z * z), m = twice(third) + third, s = twice(twice(x * y * y));
  const element x3 = m * m - twice(s), y3 = m * (s - x3) - twice(twice(y * y) * twice(y * y));
  return twice(twice(point[0])) == x3 && twice(twice(twice(point[1]))) == y3 && point[2] == y * z;
}

// Every entry of tables of 1 to 12 entries, aligned or not, which reaches each of the kernels.
bool lookups_are_right(size_t n) {
  static limb table[12 * 13 + 1];
  random.fill_awkward(reinterpret_cast<uint8_t*>(table), sizeof table);
  for (size_t count = 1; count <= 12; ++count) {
    for (size_t index = 0; index < count; ++index) {
      const uint8_t* const start = reinterpret_cast<const uint8_t*>(table) + (count == 5);
      limb entry[13];
      port::lookup(entry, start, n, count, index);
      if (__builtin_memcmp(entry, start + index * n * sizeof(limb), n * sizeof(limb)) != 0) return false;
    }
  }
  return true;
}

#if TINYLIMB_CORTEX_M_UMAAL
bool addition_is_right() {
  using field = port::field_kernel<tinylimb::detail::prime_p256, false>;
  limb scratch[field::scratch_limbs];
  const element x = element::awkward(), y = element::awkward(), z = element::awkward();
  element point[3] = {x, y, z}, q[2] = {element::awkward(), element::awkward()}, spare[3];
  port::doubling_kernel<field>::add_affine(point[0].limbs, q[0].limbs, spare[0].limbs, scratch);
  const element h = q[0] * z * z - x, r = q[1] * z * z * z - y, v = x * h * h, x3 = r * r - h * h * h - v - v;
  return point[0] == x3 && point[1] == r * (v - x3) - y * h * h * h && point[2] == z * h;
}

// Operands and results are any Limbs limbs, so a result is the plain one less m if that carried.
template <size_t Limbs>
bool montgomery_is_right() {
  using kernel = port::montgomery_kernel<Limbs>;
  static limb m[Limbs], x[Limbs], y[Limbs], t[2 * Limbs], memory[kernel::memory_limbs];
  for (unsigned turn = 0; turn < 24; ++turn) {
    random.fill_awkward(reinterpret_cast<uint8_t*>(m), sizeof m);
    random.fill_awkward(reinterpret_cast<uint8_t*>(x), sizeof x);
    random.fill_awkward(reinterpret_cast<uint8_t*>(y), sizeof y);
    if (turn < 2) {
      for (size_t i = 0; i < Limbs; ++i) m[i] = x[i] = y[i] = ~0U;
    }
    m[0] |= 1;
    const limb inverse = plain::negated_inverse(m[0]);
    plain::mul(t, x, turn % 2 == 0 ? x : y, Limbs, nullptr);
    if (plain::reduce(t, m, Limbs, &inverse, nullptr) != 0) plain::sub(t + Limbs, t + Limbs, m, Limbs);
    kernel::prepare(memory, m);
    turn % 2 == 0 ? kernel::sqr(x, m, memory) : kernel::mul(x, y, m, memory);
    if (__builtin_memcmp(x, t + Limbs, sizeof x) != 0) return false;
  }
  return true;
}
#endif

}  // namespace

BOARD_TIMER_INTERRUPT {}

int main() {
  board::enable_interrupts();
  for (size_t n = 1; n <= longest; ++n) {
    for (size_t turn = 0; turn < (n == 8 ? 40U : n < 16 ? 3U : 1U); ++turn) {
      if (const unsigned line = conformance.run(n, random)) return uint8_t(line);
    }
  }
  for (unsigned turn = 0; turn < 150; ++turn) {
    if (!field_is_right<false>()) return 1;
    if (turn % 8 == 0 && !field_is_right<true>()) return 2;
  }
#if TINYLIMB_CORTEX_M_UMAAL
  for (unsigned turn = 0; turn < 30; ++turn) {
    if (!addition_is_right()) return 5;
  }
  if (!montgomery_is_right<8>() || !montgomery_is_right<12>() || !montgomery_is_right<32>()) return 4;
#endif
  return lookups_are_right(8) && lookups_are_right(13) ? 0 : 3;
}
