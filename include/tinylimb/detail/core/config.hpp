// Compiler attributes, the hooks of test builds, and the few type tools that stand in for <type_traits>.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define TINYLIMB_MUST_CHECK __attribute__((warn_unused_result))
#define TINYLIMB_NOINLINE __attribute__((noinline))
#define TINYLIMB_INLINE inline __attribute__((always_inline))

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define TINYLIMB_CORTEX_M
#endif
#if defined(TINYLIMB_CORTEX_M) || defined(__XTENSA__) || (defined(__riscv) && __riscv_xlen == 32)
#define TINYLIMB_32_BIT_CHIP
#endif
#if defined(__riscv) && !defined(__riscv_mul)
#define TINYLIMB_NO_MULTIPLIER
#endif

// Before a loop of a few turns that a host should have as straight code.
#if __SIZEOF_SIZE_T__ == 8 && !defined(__OPTIMIZE_SIZE__) && defined(__OPTIMIZE__) && !defined(__clang__) && \
    __GNUC__ >= 8
#define TINYLIMB_UNROLL _Pragma("GCC unroll 8")
#else
#define TINYLIMB_UNROLL
#endif

// From C++20 the compiler can run integer arithmetic. A function that it cannot run as written opens with
// TINYLIMB_AT_COMPILE_TIME(return another_way).
#if defined(__cpp_constexpr) && __cpp_constexpr >= 201907L
#define TINYLIMB_HAS_CONSTEXPR
#define TINYLIMB_CONSTEXPR constexpr
#define TINYLIMB_AT_COMPILE_TIME(...) \
  if (__builtin_is_constant_evaluated()) __VA_ARGS__
#else
#define TINYLIMB_CONSTEXPR
#define TINYLIMB_AT_COMPILE_TIME(...) ((void)0)
#endif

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

// Lets a value that derives from a secret steer the program. docs/security.md lists the uses.
template <class Type>
TINYLIMB_INLINE TINYLIMB_CONSTEXPR Type declassify(Type value) {
  TINYLIMB_AT_COMPILE_TIME(return value);
  TINYLIMB_DECLASSIFY(&value, sizeof value);
  return value;
}

}  // namespace detail
}  // namespace tinylimb
