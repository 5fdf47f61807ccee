// Values modulo an odd number that is known at run time or at compile time. Constant time, in the modulus
// too, but for names that end in _vartime; whether a call failed is public.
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

// Use it by the names `modular` and `fixed_modular`, below. A Number is an integer or a signed_integer of any
// width, a _big literal or a built-in integer; it is reduced.
template <class Binding>
class basic_modular : detail::long_value {
  template <class Number>
  using is_small = detail::flag<detail::facts_of<Number>::bits <= 64>;
  using preset = typename Binding::preset;
  using port = typename preset::port;
  using limb = typename port::limb;
  static constexpr size_t limbs = detail::limbs_in<preset>(Binding::bits);
  using ring = detail::modulus<detail::stack_preset<preset, Binding::bits>>;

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

  integer_type modulus() const { return shared_modulus(*this); }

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
  basic_modular& operator/=(const basic_modular& b) { return *this = *this / b; }

  friend TINYLIMB_INLINE basic_modular operator/(const basic_modular& a, const basic_modular& b) {
    basic_modular r;
    detail::require_ok(invert(r, b));
    r *= a;
    return r;
  }

  basic_modular operator-() const {
    basic_modular zero;
    zero.inside_.binding = inside_.binding;
    return zero -= *this;
  }

  friend basic_modular square(const basic_modular& x) {
    basic_modular y = x;
    x.in_ring(x, [&](const ring& r) { r.square(y.inside_.residue); });
    return y;
  }

  friend bool operator==(const basic_modular& a, const basic_modular& b) {
    a.shared_modulus(b);
    return bit_of(detail::equal_mask<port>(a.inside_.residue, b.inside_.residue, limbs)) != 0;
  }
  friend bool operator!=(const basic_modular& a, const basic_modular& b) { return !(a == b); }

  // Either operand may be a Number.
// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type, the other an operator.
#define TINYLIMB_MIXED(Result, op, right, left)                        \
  template <class Number, detail::if_number<Number> = 0>               \
  friend Result operator op(const basic_modular& a, const Number& b) { \
    return right;                                                      \
  }                                                                    \
  template <class Number, detail::if_number<Number> = 0>               \
  friend Result operator op(const Number& a, const basic_modular& b) { \
    return left;                                                       \
  }
#define TINYLIMB_CONVERTING(Result, op) TINYLIMB_MIXED(Result, op, a op a.sibling(b), b.sibling(a) op b)
#define TINYLIMB_ASSIGNING(op)                           \
  template <class Number, detail::if_number<Number> = 0> \
  basic_modular& operator op##=(const Number & b) {      \
    return *this = *this op b;                           \
  }
#define TINYLIMB_ARITHMETIC(op)                                                      \
  friend basic_modular operator op(const basic_modular& a, const basic_modular& b) { \
    basic_modular r = a;                                                             \
    r op## = b;                                                                      \
    return r;                                                                        \
  }
  TINYLIMB_ARITHMETIC(+)
  TINYLIMB_ARITHMETIC(-)
  TINYLIMB_ARITHMETIC(*)
  TINYLIMB_CONVERTING(basic_modular, +)
  TINYLIMB_CONVERTING(basic_modular, -)
  TINYLIMB_CONVERTING(basic_modular, /)
  TINYLIMB_CONVERTING(bool, ==)
  TINYLIMB_CONVERTING(bool, !=)
  TINYLIMB_MIXED(basic_modular, *, a.times(b, is_small<Number>()), b.times(a, is_small<Number>()))
  TINYLIMB_ASSIGNING(+)
  TINYLIMB_ASSIGNING(-)
  TINYLIMB_ASSIGNING(*)
  TINYLIMB_ASSIGNING(/)
#undef TINYLIMB_ASSIGNING
#undef TINYLIMB_CONVERTING
#undef TINYLIMB_ARITHMETIC
#undef TINYLIMB_MIXED
  // NOLINTEND(bugprone-macro-parentheses)

 private:
  friend struct detail::access;

  template <class Number>
  basic_modular(Binding binding, const Number& x) : inside_{binding, {}} {
    assign(detail::magnitude_of<preset>(x));
    take_sign_of(x);
  }

  template <class Number>
  basic_modular sibling(const Number& x) const {
    return basic_modular(inside_.binding, x);
  }

  template <size_t Bits>
  void assign(const integer<Bits, preset>& x) {
    const integer_type& m = shared_modulus(*this);
    constexpr size_t nx = detail::limbs_in<preset>(Bits);
    detail::stack_arena<port, detail::enter_limbs(nx, limbs)> stack;
    detail::enter(inside_.residue, detail::access::inside(x), nx, detail::access::inside(m), limbs,
                  stack.memory);
  }

  template <class Number>
  TINYLIMB_INLINE void take_sign_of(const Number& x) {
    const typename port::mask is_negative = detail::sign_of<preset>(x);
    if (!detail::facts_of<Number>::is_signed || (__builtin_constant_p(is_negative) && is_negative == 0))
      return;
    negate_if(is_negative);
  }

  TINYLIMB_NOINLINE void negate_if(typename port::mask chosen) {
    const integer_type& m = shared_modulus(*this);
    const limb was_zero = port::negate_masked(inside_.residue, limbs, chosen);
    port::add_masked(inside_.residue, detail::access::inside(m), limbs, chosen & ~port::mask_of(was_zero));
  }

  // A small factor needs no Montgomery form: a few rows take the place of a division and a product.
  template <class Number>
  basic_modular times(const Number& k, detail::flag<true>) const {
    const integer_type& m = shared_modulus(*this);
    const auto& size = detail::magnitude_of<preset>(k);
    detail::stack_limbs<port, limbs + 1> row;
    basic_modular r = *this;
    detail::scale_residue<port>(r.inside_.residue, inside_.residue, detail::access::inside(size),
                                detail::limbs_in<preset>(detail::facts_of<Number>::bits),
                                detail::access::inside(m), limbs, row.at);
    r.take_sign_of(k);
    return r;
  }

  template <class Number>
  basic_modular times(const Number& k, detail::flag<false>) const {
    basic_modular r = sibling(k);
    r *= *this;
    return r;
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
  return larger(invert_residue_limbs<Preset>(n),
                power_residue_limbs<Preset>(n, power_table<Preset, Method>::arena_limbs(n)));
}

template <class Preset, class Method>
constexpr size_t wanted_power_limbs(size_t n, size_t exponent_bits) {
  return power_residue_limbs<Preset>(n, power_table<Preset, Method>::wanted_limbs(n, exponent_bits));
}

// r = x, then changed by change(residue, modulus, length), which returns a status.
template <class Binding, class Change>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status transform(basic_modular<Binding>& r,
                                                     const basic_modular<Binding>& x, Change change) {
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

template <class Preset, class Binding>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status invert_in(basic_modular<Binding>& r,
                                                     const basic_modular<Binding>& x,
                                                     arena_of<Preset>& memory) {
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

template <class Method, class Binding, size_t Bits, class Preset>
TINYLIMB_NOINLINE void power_on_stack(basic_modular<Binding>& x, const integer<Bits, Preset>& e) {
  constexpr size_t n = limbs_in<Preset>(Binding::bits);
  constexpr size_t room = larger(needed_power_limbs<Preset, Method>(n),
                                 smaller(wanted_power_limbs<Preset, Method>(n, Bits),
                                         Preset::workspace_budget_bytes / 4 / sizeof(limb_of<Preset>)));
  stack_arena<typename Preset::port, room> stack;
  require_ok(power_in<Method>(x, x, e, stack.memory));
}

// Inlined, so that a constant exponent that is not negative links no inversion.
template <class Method, class Preset, class Binding, class Number>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status signed_power_in(basic_modular<Binding>& r,
                                                           const basic_modular<Binding>& x, const Number& e,
                                                           arena_of<Preset>& memory) {
  const bool inverts = facts_of<Number>::is_signed && reveal(sign_of<Preset>(e));
  if (inverts) TINYLIMB_TRY(invert_in<Preset>(r, x, memory));
  return power_in<Method>(r, inverts ? r : x, magnitude_of<Preset>(e), memory);
}

}  // namespace detail

// For the calls below that take one: it keeps their memory off the stack, and carries the progress callback.
template <size_t Bits, class Preset = fast, class Method = detail::fixed_window<0>>
using modular_workspace =
    detail::workspace<Preset,
                      detail::workspace_limbs<Preset>(
                          detail::needed_power_limbs<Preset, Method>(detail::limbs_in<Preset>(Bits)),
                          detail::wanted_power_limbs<Preset, Method>(detail::limbs_in<Preset>(Bits), Bits))>;

// r = 1/x, or not_invertible. r may be x, here and below.
template <class Binding>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status invert(basic_modular<Binding>& r,
                                                  const basic_modular<Binding>& x) {
  using preset = detail::stack_preset<typename Binding::preset, Binding::bits>;
  constexpr size_t n = detail::limbs_in<preset>(Binding::bits);
  return detail::transform(r, x, detail::inversion_on_stack<preset, n>());
}

template <class Binding, class Any, size_t Limbs>
TINYLIMB_MUST_CHECK status invert(basic_modular<Binding>& r, const basic_modular<Binding>& x,
                                  detail::workspace<Any, Limbs>& scratch) {
  using preset = typename Binding::preset;
  static_assert(Limbs >= detail::invert_residue_limbs<preset>(detail::limbs_in<preset>(Binding::bits)),
                "tinylimb: the workspace is too small for this modulus");
  detail::arena_of<preset> memory(scratch);
  return detail::invert_in<preset>(r, x, memory);
}

// The same in a time that depends on x and the modulus.
template <class Binding>
TINYLIMB_MUST_CHECK status invert_vartime(basic_modular<Binding>& r, const basic_modular<Binding>& x) {
  using preset = detail::stack_preset<typename Binding::preset, Binding::bits>;
  using limb = detail::limb_of<preset>;
  constexpr size_t n = detail::limbs_in<preset>(Binding::bits);
  return detail::transform(r, x, [](limb* value, const limb* m, size_t) {
    detail::inversion_on_stack<preset, n>::prepare(value, m);
    return detail::fixed<preset, n>::invert_vartime(value, value, m) ? status::ok : status::not_invertible;
  });
}

// x^e, with 0^0 = 1; a negative e raises the inverse. The time depends on e's sign and on the width of its
// type, and on its value only if the Method, from policies.hpp, is named _vartime. The table takes at most a
// quarter of the preset's budget from the stack.
template <class Method = detail::fixed_window<0>, class Binding, class Number, detail::if_number<Number> = 0>
TINYLIMB_INLINE basic_modular<Binding> power(basic_modular<Binding> x, const Number& e) {
  using preset = typename Binding::preset;
  if (detail::facts_of<Number>::is_signed && reveal(detail::sign_of<preset>(e)))
    detail::require_ok(invert(x, x));
  detail::power_on_stack<Method>(x, detail::magnitude_of<preset>(e));
  return x;
}

template <class Method = detail::fixed_window<0>, class Binding, class Number, class Any, size_t Limbs>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status power(basic_modular<Binding>& r, const basic_modular<Binding>& x,
                                                 const Number& e, detail::workspace<Any, Limbs>& scratch) {
  using preset = typename Binding::preset;
  static_assert(Limbs >= detail::needed_power_limbs<preset, Method>(detail::limbs_in<preset>(Binding::bits)),
                "tinylimb: the workspace is too small for this modulus and method");
  detail::arena_of<preset> memory(scratch);
  return detail::signed_power_in<Method, preset>(r, x, e, memory);
}

}  // namespace tinylimb
