// Values modulo an odd number that is known at run time or at compile time. Constant time, in the modulus
// too; whether a call failed is public.
//
// A failed call leaves a value that holds nothing. Functions refuse such a value, and values of different
// moduli, with invalid_modulus. Operators cannot return that: see numbers/error.hpp.
#pragma once

#include "detail/numbers/ring.hpp"

namespace tinylimb {

// A modulus that is known at run time. It must outlive its values.
template <size_t Bits, class Preset = fast>
class odd_modulus {
 public:
  constexpr odd_modulus() : inside_() {}
  // An even value, or 1, is an error.
  explicit odd_modulus(const integer<Bits, Preset>& m) : inside_() { detail::require_ok(set(m)); }
  odd_modulus(const odd_modulus&) = delete;
  odd_modulus& operator=(const odd_modulus&) = delete;

  // Values that were made before hold nothing afterwards.
  TINYLIMB_MUST_CHECK status set(const integer<Bits, Preset>& m) {
    inside_.is_set = detail::declassify(m.test_bit(0)) && detail::declassify(m != 1U);
    inside_.value = inside_.is_set ? m : integer<Bits, Preset>();
    ++inside_.generation;
    return inside_.is_set ? status::ok : status::invalid_modulus;
  }

  // Zero until it is set.
  const integer<Bits, Preset>& value() const { return inside_.value; }

 private:
  friend struct detail::access;
  struct contents {
    integer<Bits, Preset> value;
    uint32_t generation;
    bool is_set;
  } inside_;
};

// Use it by the names `modular` and `fixed_modular`, below. A Number is an integer of any width, a _big
// literal or a built-in integer, which may be negative; it is reduced.
template <class Binding>
class basic_modular : detail::long_value {
  using preset = typename Binding::preset;
  using port = typename preset::port;
  using limb = typename port::limb;
  using ring = detail::modulus<preset>;
  static constexpr size_t limbs = detail::limbs_in<preset>(Binding::bits);

 public:
  using integer_type = integer<Binding::bits, preset>;

  // Zero, with a fixed modulus. Otherwise it holds nothing.
  constexpr basic_modular() : inside_{Binding::initial(), {}} {}

  template <class Number, detail::if_number<Number> = 0, class Own = Binding,
            typename detail::enable_if<Own::is_fixed, int>::type = 0>
  basic_modular(const Number& x) : basic_modular(Binding::initial(), x) {}

  template <class Number, detail::if_number<Number> = 0>
  basic_modular(const Number& x, const odd_modulus<Binding::bits, preset>& m)
      : basic_modular(Binding{&m, detail::access::inside(m).generation}, x) {}
  template <class Number>
  basic_modular(const Number&, const odd_modulus<Binding::bits, preset>&&) = delete;

  bool has_value() const { return inside_.binding.is_valid(); }

  // The least residue.
  integer_type value() const {
    integer_type x;
    in_ring(*this, [&](const ring& r) { r.leave(detail::access::inside(x), inside_.residue); });
    return x;
  }

  // Leaves it holding nothing, in a way that the compiler cannot drop.
  void wipe() {
    inside_.binding = Binding();
    detail::wipe(inside_.residue, sizeof inside_.residue);
    detail::keep_stores(this);
  }

  basic_modular& operator+=(const basic_modular& b) {
    const integer_type& m = shared_modulus(b);
    detail::add_mod<port>(inside_.residue, inside_.residue, b.inside_.residue, detail::access::inside(m),
                          limbs);
    return *this;
  }

  basic_modular& operator-=(const basic_modular& b) {
    const integer_type& m = shared_modulus(b);
    detail::sub_mod<port>(inside_.residue, inside_.residue, b.inside_.residue, detail::access::inside(m),
                          limbs);
    return *this;
  }

  basic_modular& operator*=(const basic_modular& b) {
    in_ring(b, [&](const ring& r) { r.multiply(inside_.residue, b.inside_.residue); });
    return *this;
  }

  // A divisor that has no inverse is an error.
  basic_modular& operator/=(basic_modular b) {
    detail::require_ok(invert(b, b));
    return *this *= b;
  }

  basic_modular operator-() const {
    basic_modular zero;
    zero.inside_.binding = inside_.binding;
    return zero -= *this;
  }

  friend basic_modular square(basic_modular x) {
    x.in_ring(x, [&](const ring& r) { r.square(x.inside_.residue); });
    return x;
  }

  friend bool operator==(const basic_modular& a, const basic_modular& b) {
    a.shared_modulus(b);
    return bit_of(detail::equal_mask<port>(a.inside_.residue, b.inside_.residue, limbs)) != 0;
  }
  friend bool operator!=(const basic_modular& a, const basic_modular& b) { return !(a == b); }

  // Either operand may be a Number.
// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type, the other an operator.
#define TINYLIMB_MIXED(Result, op)                                     \
  template <class Number, detail::if_number<Number> = 0>               \
  friend Result operator op(const basic_modular& a, const Number& b) { \
    return a op a.sibling(b);                                          \
  }                                                                    \
  template <class Number, detail::if_number<Number> = 0>               \
  friend Result operator op(const Number& a, const basic_modular& b) { \
    return b.sibling(a) op b;                                          \
  }
#define TINYLIMB_ARITHMETIC(op)                                                      \
  friend basic_modular operator op(const basic_modular& a, const basic_modular& b) { \
    basic_modular r = a;                                                             \
    r op## = b;                                                                      \
    return r;                                                                        \
  }                                                                                  \
  template <class Number, detail::if_number<Number> = 0>                             \
  basic_modular& operator op##=(const Number & b) {                                  \
    return *this op## = sibling(b);                                                  \
  }                                                                                  \
  TINYLIMB_MIXED(basic_modular, op)
  TINYLIMB_ARITHMETIC(+)
  TINYLIMB_ARITHMETIC(-)
  TINYLIMB_ARITHMETIC(*)
  TINYLIMB_ARITHMETIC(/)
  TINYLIMB_MIXED(bool, ==)
  TINYLIMB_MIXED(bool, !=)
#undef TINYLIMB_ARITHMETIC
#undef TINYLIMB_MIXED
  // NOLINTEND(bugprone-macro-parentheses)

 private:
  friend struct detail::access;

  template <class Number>
  basic_modular(Binding binding, const Number& x) : inside_{binding, {}} {
    assign(x, detail::flag<detail::is_integral<Number>::value>());
  }

  template <class Number>
  basic_modular sibling(const Number& x) const {
    return basic_modular(inside_.binding, x);
  }

  template <class Number>
  void assign(const Number& number, detail::flag<false>) {
    const integer_type& m = shared_modulus(*this);
    const auto& x = detail::as_integer<preset>(number);
    constexpr size_t nx = sizeof x / sizeof(limb);
    detail::stack_arena<port, detail::enter_limbs(nx, limbs)> stack;
    detail::enter(inside_.residue, detail::access::inside(x), nx, detail::access::inside(m), limbs,
                  stack.memory);
  }

  template <class Builtin>
  void assign(Builtin x, detail::flag<true>) {
    const detail::sign_and_magnitude<Builtin> parts(x);
    integer<8 * sizeof x, preset> magnitude;
    detail::require_ok(from_bytes(magnitude, parts.magnitude, sizeof x));
    assign(magnitude, detail::flag<false>());
    if (parts.is_signed)
      port::move_masked(inside_.residue, (-*this).inside_.residue, limbs, port::mask_of(parts.negative));
  }

  auto shared_modulus(const basic_modular& other) const -> decltype(Binding().value()) {
    if (!has_value() || !(inside_.binding == other.inside_.binding)) detail::fail(status::invalid_modulus);
    return inside_.binding.value();
  }

  template <class Use>
  void in_ring(const basic_modular& other, Use use) const {
    const integer_type& m = shared_modulus(other);
    detail::stack_arena<port, ring::arena_limbs(limbs)> stack;
    use(ring(detail::access::inside(m), limbs, stack.memory));
  }

  struct contents {
    Binding binding;
    limb residue[limbs];
  } inside_;
};

// modular<256> x(5, m), for an odd_modulus<256> m.
template <size_t Bits, class Preset = fast>
using modular = basic_modular<detail::run_time_binding<Bits, Preset>>;

// fixed_modular<decltype(0xfffffffb_big)> x = 5. The modulus stays in flash.
template <class Literal, class Preset = fast>
using fixed_modular = basic_modular<detail::fixed_binding<Literal, Preset>>;

namespace detail {

template <class Preset, class Method>
constexpr size_t needed_power_limbs(size_t n) {
  return power_residue_limbs<Preset>(n, power_table<Preset, Method>::arena_limbs(n));
}

template <class Preset, class Method>
constexpr size_t wanted_power_limbs(size_t n, size_t exponent_bits) {
  return power_residue_limbs<Preset>(n, power_table<Preset, Method>::wanted_limbs(n, exponent_bits));
}

// r = x, then changed by change(residue, modulus, length), which returns a status.
template <class Binding, class Change>
TINYLIMB_MUST_CHECK status transform(basic_modular<Binding>& r, const basic_modular<Binding>& x,
                                     Change change) {
  status outcome = status::invalid_modulus;
  if (x.has_value()) {
    r = x;
    const auto& m = access::inside(r).binding.value();
    outcome = change(access::inside(r).residue, access::inside(m),
                     limbs_in<typename Binding::preset>(Binding::bits));
  }
  if (outcome != status::ok) r.wipe();
  return outcome;
}

template <class Binding, class Preset = typename Binding::preset>
TINYLIMB_MUST_CHECK status invert_in(basic_modular<Binding>& r, const basic_modular<Binding>& x,
                                     arena_of<typename Binding::preset>& memory) {
  return transform(r, x, [&](limb_of<Preset>* value, const limb_of<Preset>* m, size_t n) {
    return invert_residue<Preset>(value, m, n, memory);
  });
}

template <class Method, class Binding, size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status power_in(basic_modular<Binding>& r, const basic_modular<Binding>& x,
                                    const integer<Bits, Preset>& e, arena_of<Preset>& memory) {
  return transform(r, x, [&](limb_of<Preset>* value, const limb_of<Preset>* m, size_t n) {
    const auto raise = [&](const modulus<Preset>& ring, const power_table<Preset, Method>& table) {
      table.raise(ring, value, access::inside(e));
    };
    return with_power_table<Preset, Method>(m, n, Bits, memory, raise);
  });
}

}  // namespace detail

// For the calls below that take one: it keeps their memory off the stack, and carries the progress callback.
template <size_t Bits, class Preset = fast, class Method = detail::fixed_window<0>>
using modular_workspace = detail::workspace<
    Preset, detail::workspace_limbs<Preset>(
                detail::larger(detail::invert_residue_limbs<Preset>(detail::limbs_in<Preset>(Bits)),
                               detail::needed_power_limbs<Preset, Method>(detail::limbs_in<Preset>(Bits))),
                detail::wanted_power_limbs<Preset, Method>(detail::limbs_in<Preset>(Bits), Bits))>;

// r = 1/x, or not_invertible. r may be x, here and below.
template <class Binding>
TINYLIMB_MUST_CHECK status invert(basic_modular<Binding>& r, const basic_modular<Binding>& x) {
  using preset = typename Binding::preset;
  detail::stack_arena<typename preset::port,
                      detail::invert_residue_limbs<preset>(detail::limbs_in<preset>(Binding::bits))>
      stack;
  return detail::invert_in(r, x, stack.memory);
}

template <class Binding, class Any, size_t Limbs>
TINYLIMB_MUST_CHECK status invert(basic_modular<Binding>& r, const basic_modular<Binding>& x,
                                  detail::workspace<Any, Limbs>& scratch) {
  using preset = typename Binding::preset;
  static_assert(Limbs >= detail::invert_residue_limbs<preset>(detail::limbs_in<preset>(Binding::bits)),
                "tinylimb: the workspace is too small for this modulus");
  detail::arena_of<preset> memory(scratch);
  return detail::invert_in(r, x, memory);
}

// x^e, with 0^0 = 1. The time depends on the width of e's type, and on its value only if the Method, from
// policies.hpp, is named _vartime. The table takes at most a quarter of the preset's budget from the stack.
template <class Method = detail::fixed_window<0>, class Binding, class Number, detail::if_number<Number> = 0>
basic_modular<Binding> power(basic_modular<Binding> x, const Number& e) {
  using preset = typename Binding::preset;
  constexpr size_t n = detail::limbs_in<preset>(Binding::bits);
  const auto& exponent = detail::as_integer<preset>(e);
  constexpr size_t room =
      detail::larger(detail::needed_power_limbs<preset, Method>(n),
                     detail::smaller(detail::wanted_power_limbs<preset, Method>(n, 8 * sizeof exponent),
                                     preset::workspace_budget_bytes / 4 / sizeof(detail::limb_of<preset>)));
  detail::stack_arena<typename preset::port, room> stack;
  detail::require_ok(detail::power_in<Method>(x, x, exponent, stack.memory));
  return x;
}

template <class Method = detail::fixed_window<0>, class Binding, class Number, class Any, size_t Limbs>
TINYLIMB_MUST_CHECK status power(basic_modular<Binding>& r, const basic_modular<Binding>& x, const Number& e,
                                 detail::workspace<Any, Limbs>& scratch) {
  using preset = typename Binding::preset;
  static_assert(Limbs >= detail::needed_power_limbs<preset, Method>(detail::limbs_in<preset>(Binding::bits)),
                "tinylimb: the workspace is too small for this modulus and method");
  detail::arena_of<preset> memory(scratch);
  return detail::power_in<Method>(r, x, detail::as_integer<preset>(e), memory);
}

}  // namespace tinylimb
