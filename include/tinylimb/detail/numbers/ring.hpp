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
  static_assert(Literal::bits > 1 && literal_limb<uint8_t, Literal, 0>::value % 2 == 1,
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
    static const uint8_t bytes[] TINYLIMB_FLASH = {literal_limb<uint8_t, Literal, Index>::value...};
    return TINYLIMB_LOCATE(bytes);
  }
};

constexpr size_t enter_limbs(size_t nx, size_t n) { return divide_limbs(nx + n, n); }

// r = x·R mod m, for any x. Dividing costs a few products, and spares every modulus a stored R².
template <class Port, class Limb>
void enter(Limb* r, const Limb* x, size_t nx, const Limb* m, size_t n, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  Limb* const u = dividend_slots<Limb>(memory, nx + n, n).u;
  Port::zero(u, n);
  Port::copy(u + n, x, nx);
  divide_in_place<Port>(u, nx + n, m, n, memory);
  Port::copy(r, u, n);
}

// x = x·B mod m, for the limb base B. t has n + 1 limbs.
template <class Port, class Limb>
void shift_residue(Limb* x, const Limb* m, size_t n, Limb* t) {
  t[0] = 0;
  Port::copy(t + 1, x, n);
  reduce_one_limb<Port>(t, m, n);
  Port::copy(x, t, n);
}

// r = x·k mod m, for a k of a few limbs, by Horner's rule on rows. r is not x, and t has n + 1 limbs.
template <class Port, class Limb>
void scale_residue(Limb* r, const Limb* x, const Limb* k, size_t nk, const Limb* m, size_t n, Limb* t) {
  for (size_t i = nk; i-- != 0;) {
    if (i + 1 != nk) shift_residue<Port>(r, m, n, t);
    Port::zero(t, n);
    t[n] = Port::mul_add_row(t, x, n, k[i]);
    reduce_one_limb<Port>(t, m, n);
    i + 1 != nk ? void(add_mod<Port>(r, r, t, m, n)) : Port::copy(r, t, n);
  }
}

template <class Preset>
constexpr size_t invert_residue_limbs(size_t n) {
  return larger(modulus<Preset>::arena_limbs(n), invert_limbs(n));
}

// x = x/R². The plain inverse of that is the Montgomery form of 1/x.
template <class Preset, class Limb>
TINYLIMB_NOINLINE void leave_twice(Limb* x, const Limb* m, size_t n, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const modulus<Preset> ring(m, n, memory);
  ring.leave(x, x);
  ring.leave(x, x);
}

// x = 1/x.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status invert_residue(Limb* x, const Limb* m, size_t n, arena_of<Preset>& memory) {
  leave_twice<Preset>(x, m, n, memory);
  const mask_for<Limb> exists = invert<typename Preset::port>(x, static_cast<const Limb*>(x), m, n, memory);
  TINYLIMB_TRY(memory.watch.outcome());
  return reveal(exists) ? status::ok : status::not_invertible;
}

// The same in two frames, one after the other, and with no arena under the deeper.
template <class Preset, size_t Limbs>
struct inversion_on_stack {
  using port = typename Preset::port;
  using limb = typename port::limb;

  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status operator()(limb* x, const limb* m, size_t) const {
    prepare(x, m);
    return finish(x, m) ? status::ok : status::not_invertible;
  }

  static TINYLIMB_NOINLINE void prepare(limb* x, const limb* m) {
    stack_arena<port, modulus<Preset>::arena_limbs(Limbs)> stack;
    leave_twice<Preset>(x, m, Limbs, stack.memory);
  }

  static TINYLIMB_NOINLINE bool finish(limb* x, const limb* m) {
    stack_limbs<port, invert_limbs(Limbs)> room;
    progress unwatched;
    return reveal(divsteps<port>::invert(x, x, m, Limbs, {scratch_at(room.at), Limbs}, unwatched));
  }
};

// one = R mod m, a limb at a time, which takes less room than any ring.
template <class Port, class Limb>
void set_identity(Limb* one, const Limb* m, size_t n, arena<Port>& memory) {
  const typename arena<Port>::frame frame(memory);
  Limb* const t = memory.take(n + 1);
  set_limb<Port>(one, n, 1);
  for (size_t i = 0; i < n; ++i) {
    memory.watch.tick();
    shift_residue<Port>(one, m, n, t);
  }
}

// Room for a table of `table_limbs` and a ring.
template <class Preset>
constexpr size_t power_residue_limbs(size_t n, size_t table_limbs) {
  return table_limbs + larger(n + 1, modulus<Preset>::arena_limbs(n));
}

// Runs use(ring, table), with the identity in the table.
template <class Preset, class Method, class Limb, class Use>
TINYLIMB_MUST_CHECK status with_power_table(const Limb* m, size_t n, size_t bits, arena_of<Preset>& memory,
                                            Use use) {
  const typename arena_of<Preset>::frame frame(memory);
  const power_table<Preset, Method> table(n, bits, memory, power_residue_limbs<Preset>(n, 0));
  set_identity(table.one, m, n, memory);
  use(modulus<Preset>(m, n, memory), table);
  return memory.watch.outcome();
}

}  // namespace detail
}  // namespace tinylimb
