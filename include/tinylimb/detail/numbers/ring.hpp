// What a modular value knows of its modulus, and the kernels under it. Values are held in Montgomery form.
//
// A binding has preset, bits, is_fixed, initial(), is_valid(), operator== and value(). Binding() is not
// valid.
#pragma once

#include "../../integer.hpp"
#include "../mod/raise.hpp"

namespace tinylimb {

template <size_t Bits, class Preset>
class odd_modulus;

namespace detail {

// Refers to an odd_modulus as it was set at the time.
template <size_t Bits, class Preset>
struct run_time_binding {
  using preset = Preset;
  static constexpr size_t bits = Bits;
  static constexpr bool is_fixed = false;

  const odd_modulus<Bits, Preset>* owner;
  uint32_t generation;

  static constexpr run_time_binding initial() { return {nullptr, 0}; }
  bool is_valid() const {
    return owner != nullptr && access::inside(*owner).generation == generation &&
           access::inside(*owner).is_set;
  }
  bool operator==(const run_time_binding& other) const {
    return owner == other.owner && generation == other.generation;
  }
  const integer<Bits, Preset>& value() const { return owner->value(); }
};

template <class Literal, class Preset>
struct fixed_binding {
  static_assert(Literal::bits > 1 && Literal::template word<0, 1>::value % 2 == 1,
                "tinylimb: a modulus is odd and above 1");
  using preset = Preset;
  static constexpr size_t bits = Literal::bits;
  static constexpr bool is_fixed = true;

  bool holds_value;

  static constexpr fixed_binding initial() { return {true}; }
  bool is_valid() const { return holds_value; }
  bool operator==(const fixed_binding& other) const { return holds_value == other.holds_value; }

  integer<bits, Preset> value() const {
    integer<bits, Preset> m;
    load_stored(access::inside(m), limbs_in<Preset>(bits),
                in_flash(typename indices_below<stored_bytes(bits)>::type()));
    return m;
  }

 private:
  template <size_t... Index>
  static byte_source in_flash(indices<Index...>) {
    static const uint8_t bytes[] TINYLIMB_FLASH = {uint8_t(Literal::template word<Index, 2>::value)...};
    return TINYLIMB_LOCATE(bytes);
  }
};

// Whatever stands for a whole number, as an integer of the given preset.
template <class Preset, size_t Bits>
const integer<Bits, Preset>& as_integer(const integer<Bits, Preset>& x) {
  return x;  // NOLINT(bugprone-return-const-ref-from-parameter): callers pass their own parameter
}
template <class Preset, size_t Bits, class Other,
          typename enable_if<!is_same<Other, Preset>::value, int>::type = 0>
integer<Bits, Preset> as_integer(const integer<Bits, Other>& x) {
  return integer<Bits, Preset>(x);
}
template <class Preset, class Builtin, if_builtin<Builtin> = 0>
integer<8 * sizeof(Builtin), Preset> as_integer(Builtin x) {
  return x;
}
template <class Preset, char... Characters>
integer<larger(literal<Characters...>::bits, 1), Preset> as_integer(literal<Characters...> x) {
  return x;
}

template <class Number>
using if_number = decltype(void(as_integer<fast>(*static_cast<const Number*>(nullptr))), 0);

constexpr size_t enter_limbs(size_t nx, size_t n) { return divide_limbs(nx + n, n); }

// r = x·R mod m, for any x; r may be the arena's next limbs. Dividing costs a few products, and spares every
// modulus a stored R².
template <class Port, class Limb>
void enter(Limb* r, const Limb* x, size_t nx, const Limb* m, size_t n, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  Limb* const u = dividend_slots<Limb>(memory, nx + n, n).u;
  Port::zero(u, n);
  Port::copy(u + n, x, nx);
  divide_in_place<Port>(u, nx + n, m, n, memory);
  Port::copy(r, u, n);
}

template <class Preset>
constexpr size_t invert_residue_limbs(size_t n) {
  return larger(modulus<Preset>::arena_limbs(n), invert_limbs(n));
}

// x = 1/x. The plain inverse of x/R is the Montgomery form of 1/x.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status invert_residue(Limb* x, const Limb* m, size_t n, arena_of<Preset>& memory) {
  {
    const typename arena_of<Preset>::frame frame(memory);
    const modulus<Preset> ring(m, n, memory);
    ring.leave(x, x);
    ring.leave(x, x);
  }
  const mask_for<Limb> exists = invert<typename Preset::port>(x, static_cast<const Limb*>(x), m, n, memory);
  TINYLIMB_TRY(memory.watch.outcome());
  return reveal(exists) ? status::ok : status::not_invertible;
}

// Room to find the identity, and then for a table of `table_limbs` and a ring.
template <class Preset>
constexpr size_t power_residue_limbs(size_t n, size_t table_limbs) {
  return larger(enter_limbs(1, n), table_limbs + modulus<Preset>::arena_limbs(n));
}

// Runs use(ring, table), with the identity in the table. There is no room for the division beside the table,
// so it comes first, and leaves the identity in the arena's next limbs.
template <class Preset, class Method, class Limb, class Use>
TINYLIMB_MUST_CHECK status with_power_table(const Limb* m, size_t n, size_t bits, arena_of<Preset>& memory,
                                            Use use) {
  const Limb plain_one = 1;
  const typename arena_of<Preset>::frame frame(memory);
  Limb* const next = memory.take(0);
  enter(next, &plain_one, 1, m, n, memory);
  const power_table<Preset, Method> table(n, bits, memory, modulus<Preset>::arena_limbs(n));
  TINYLIMB_ASSERT(table.one == next);
  use(modulus<Preset>(m, n, memory), table);
  return memory.watch.outcome();
}

}  // namespace detail
}  // namespace tinylimb
