// An operation names its scratch once, and that gives both its size and its pointers:
//
//   template <class Limb>
//   struct seal_slots {
//     TINYLIMB_SLOTS(seal_slots, Limb, (k),
//                    (x, 2 * k),  // the blinder's two digits
//                    (m, k));     // the plaintext
//   };
//
// seal_slots<Limb>::limbs(k) is the size, and is constexpr. seal_slots<Limb>(memory, k) takes the slots from
// an arena or from `scratch_at(pointer)`, and has a `Limb* const` for each. Slots are not promised to be
// adjacent: what must be contiguous is one slot.
#pragma once

#include "length.hpp"

namespace tinylimb {
namespace detail {

// Hands out the scratch that a kernel was given as a pointer. `rest` is what is left, for its callees.
template <class Limb>
struct scratch_cursor {
  Limb* rest;

  TINYLIMB_INLINE Limb* take(size_t limbs) {
    Limb* const taken = rest;
    rest = __builtin_constant_p(limbs) ? rest + limbs : past(rest, limbs);
    return taken;
  }
};

template <class Limb>
TINYLIMB_INLINE scratch_cursor<Limb> scratch_at(Limb* start) {
  return {start};
}

}  // namespace detail
}  // namespace tinylimb

// From one to three lengths in brackets, then from one to twelve slots as (name, limbs).
#define TINYLIMB_SLOTS(Name, Limb, lengths, ...)                                                           \
  static constexpr size_t limbs(TINYLIMB_MAP(TINYLIMB_SIZE, TINYLIMB_COMMA, TINYLIMB_BARE lengths)) {      \
    return TINYLIMB_MAP(TINYLIMB_SLOT_LIMBS, TINYLIMB_PLUS, __VA_ARGS__);                                  \
  }                                                                                                        \
  template <class Memory>                                                                                  \
  TINYLIMB_INLINE Name(Memory&& from, TINYLIMB_MAP(TINYLIMB_SIZE, TINYLIMB_COMMA, TINYLIMB_BARE lengths))  \
      : Name(TINYLIMB_MAP(TINYLIMB_AS_LENGTH, TINYLIMB_COMMA, TINYLIMB_BARE lengths), &from) {}            \
  template <class Memory>                                                                                  \
  TINYLIMB_INLINE Name(TINYLIMB_MAP(TINYLIMB_LENGTH, TINYLIMB_COMMA, TINYLIMB_BARE lengths), Memory* from) \
      : TINYLIMB_MAP(TINYLIMB_SLOT_TAKE, TINYLIMB_COMMA, __VA_ARGS__) {}                                   \
  using slot = Limb* const; /* NOLINT(bugprone-macro-parentheses) */                                       \
  slot TINYLIMB_MAP(TINYLIMB_SLOT_NAME, TINYLIMB_COMMA, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations
#define TINYLIMB_SIZE(name) size_t name
#define TINYLIMB_LENGTH(name) ::tinylimb::detail::length name
#define TINYLIMB_AS_LENGTH(name) ::tinylimb::detail::length(name)
#define TINYLIMB_SLOT_NAME(slot) TINYLIMB_NAME_OF slot
#define TINYLIMB_SLOT_LIMBS(slot) TINYLIMB_LIMBS_OF slot
#define TINYLIMB_SLOT_TAKE(slot) TINYLIMB_NAME_OF slot(from->take(TINYLIMB_LIMBS_OF slot))
#define TINYLIMB_NAME_OF(name, ...) name
#define TINYLIMB_LIMBS_OF(name, ...) size_t(__VA_ARGS__)
#define TINYLIMB_BARE(...) __VA_ARGS__
#define TINYLIMB_COMMA() ,
#define TINYLIMB_PLUS() +

// f(a) join() f(b) join() …
#define TINYLIMB_MAP(f, join, ...) \
  TINYLIMB_MAP_N(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_N(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) TINYLIMB_MAP_##count
#define TINYLIMB_MAP_1(f, join, a) f(a)
#define TINYLIMB_MAP_2(f, join, a, ...) f(a) join() TINYLIMB_MAP_1(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_3(f, join, a, ...) f(a) join() TINYLIMB_MAP_2(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_4(f, join, a, ...) f(a) join() TINYLIMB_MAP_3(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_5(f, join, a, ...) f(a) join() TINYLIMB_MAP_4(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_6(f, join, a, ...) f(a) join() TINYLIMB_MAP_5(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_7(f, join, a, ...) f(a) join() TINYLIMB_MAP_6(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_8(f, join, a, ...) f(a) join() TINYLIMB_MAP_7(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_9(f, join, a, ...) f(a) join() TINYLIMB_MAP_8(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_10(f, join, a, ...) f(a) join() TINYLIMB_MAP_9(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_11(f, join, a, ...) f(a) join() TINYLIMB_MAP_10(f, join, __VA_ARGS__)
#define TINYLIMB_MAP_12(f, join, a, ...) f(a) join() TINYLIMB_MAP_11(f, join, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
