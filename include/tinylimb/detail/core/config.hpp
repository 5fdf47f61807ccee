// Compiler attributes, the hooks of test builds, and the few type tools that stand in for <type_traits>.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define TINYLIMB_MUST_CHECK __attribute__((warn_unused_result))
#define TINYLIMB_NOINLINE __attribute__((noinline))
#define TINYLIMB_INLINE inline __attribute__((always_inline))

// Invariants, checked only in test builds. A condition never depends on a secret.
#ifdef TINYLIMB_CHECKED
#define TINYLIMB_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define TINYLIMB_ASSERT(condition) ((void)0)
#endif

// Marks bytes that derive from a secret as public on purpose. The leak checkers define it.
#ifndef TINYLIMB_DECLASSIFY
#define TINYLIMB_DECLASSIFY(pointer, bytes) ((void)0)
#endif

namespace tinylimb {
namespace detail {

template <bool Condition, class Then, class Else>
struct conditional {
  using type = Then;
};
template <class Then, class Else>
struct conditional<false, Then, Else> {
  using type = Else;
};

template <bool Condition, class Type = void>
struct enable_if {};
template <class Type>
struct enable_if<true, Type> {
  using type = Type;
};

template <bool Value>
struct flag {
  static constexpr bool value = Value;
};

template <class Left, class Right>
struct is_same : flag<false> {};
template <class Type>
struct is_same<Type, Type> : flag<true> {};

constexpr size_t larger(size_t a) { return a; }
template <class... Rest>
constexpr size_t larger(size_t a, size_t b, Rest... rest) {
  return larger(a > b ? a : b, rest...);
}
constexpr size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Bytes in `bits` rounded up to 64: the width of every stored number, and of Montgomery's R, on all ports.
constexpr size_t stored_bytes(size_t bits) { return (bits + 63) / 64 * 8; }

// Hides a length or a pointer from the optimiser. Clang for MSP430 makes a call of the multiply helper out of
// 3·n, even written as n + 2·n, and out of the sum that a loop of equal steps ends with.
template <class Type>
TINYLIMB_INLINE Type opaque(Type value) {
#ifdef __MSP430__
  if (!__builtin_constant_p(value)) __asm__("" : "+r"(value));
#endif
  return value;
}

TINYLIMB_INLINE size_t thrice(size_t n) { return n + opaque(2 * n); }

// a·b by shifts and adds, in a time that depends on b alone. On the chips `*` links a helper whose time
// depends on both, or uses the shared multiplier.
inline size_t times(size_t a, size_t b) {
  size_t product = 0;
  for (; b != 0; b >>= 1, a <<= 1) {
    if (b & 1) product = opaque(product + a);
  }
  return product;
}

// Lets a value that derives from a secret steer the program. docs/security.md lists the uses.
template <class Type>
TINYLIMB_INLINE Type declassify(Type value) {
  TINYLIMB_DECLASSIFY(&value, sizeof value);
  return value;
}

}  // namespace detail
}  // namespace tinylimb
