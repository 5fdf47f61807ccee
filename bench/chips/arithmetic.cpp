// A product or a Montgomery product of BITS bits on PRESET, checked against plain rows of portable C++.
#include "../sweep.hpp"
#include "harness.hpp"
#include "support/random.hpp"

#ifndef PRESET
#define PRESET tinylimb::fast
#endif

namespace {

namespace detail = tinylimb::detail;

enum class operation : uint8_t { mul, sqr, montmul, montsqr };
constexpr operation measured = operation::OPERATION;
constexpr bool is_modular = measured == operation::montmul || measured == operation::montsqr;
constexpr bool is_square = measured == operation::sqr || measured == operation::montsqr;

using preset = PRESET;
using port = preset::port;
using limb = port::limb;
using reference = detail::portable<limb>;
using modulus = detail::modulus<preset>;

constexpr size_t n = detail::limbs_for_bits<port>(BITS);
constexpr size_t memory_limbs =
    is_modular ? modulus::arena_limbs(n) : preset::multiplication::scratch_limbs<port>(n);

limb a[n], b[n], m[n], result[is_modular ? n : 2 * n], memory[memory_limbs + 1];

// A modulus is prepared once and serves many products, so it is made outside the measured call.
struct prepared_modulus {
  detail::arena<port> arena{memory, memory_limbs};
  modulus ring{m, n, arena};

  static void* operator new(size_t, void* place) { return place; }
};
alignas(prepared_modulus) uint8_t prepared[sizeof(prepared_modulus)];

const modulus& ring() {
  const void* const place = prepared;
  return static_cast<const prepared_modulus*>(place)->ring;
}

}  // namespace

void bench::prepare() {
  test::seeded_random random(BITS);
  limb* const operands[] = {a, b, m};
  for (limb* operand : operands) random.fill(reinterpret_cast<uint8_t*>(operand), sizeof a);
  if (!is_modular) return;
  m[0] |= 1;
  m[n - 1] = limb(~0U);
  a[n - 1] /= 2;
  b[n - 1] /= 2;
  new (prepared) prepared_modulus;
}

bool bench::run() {
  detail::progress watch;
  switch (measured) {
    case operation::mul:
      preset::multiplication::mul<port>(result, a, b, n, memory, watch);
      return true;
    case operation::sqr:
      preset::multiplication::sqr<port>(result, a, n, memory, watch);
      return true;
    case operation::montmul:
      ring().mul(result, a, b);
      break;
    case operation::montsqr:
      ring().sqr(result, a);
      break;
  }
  // The ring reaches these through pointers; naming them counts them in the row's RAM.
  detail::keep_stores(m);
  detail::keep_stores(memory);
  return true;
}

bool bench::check() {
  static limb expected[2 * n];
  reference::mul(expected, a, is_square ? a : b, n, nullptr);
  if (is_modular) {
    const limb inverse = reference::negated_inverse(m[0]);
    const limb carry = reference::reduce(expected, m, n, &inverse, nullptr);
    reference::subtract_once(expected, expected + n, carry, m, n);
  }
  return detail::equal_mask<reference>(result, expected, sizeof result / sizeof(limb)) != 0;
}
