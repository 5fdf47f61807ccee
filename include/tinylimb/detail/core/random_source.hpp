// A reference to the caller's source of randomness, so that no algorithm is compiled once for each source.
#pragma once

#include "bytes.hpp"

namespace tinylimb {
namespace detail {

class random_source {
 public:
  // Random is any type with bool fill(uint8_t*, size_t).
  template <class Random>
  static random_source of(Random& random) {
    static_assert(can_fill<Random>(0),
                  "a source of randomness has bool fill(uint8_t*, size_t), and a blinder is of the key's "
                  "scheme and size");
    return random_source(&random, &call<Random>);
  }

  TINYLIMB_MUST_CHECK status fill(void* out, size_t bytes) const {
    return fill_(object_, static_cast<uint8_t*>(out), bytes) ? status::ok : status::random_failed;
  }

 private:
  using function = bool (*)(void*, uint8_t*, size_t);

  random_source(void* object, function fill_object) : object_(object), fill_(fill_object) {}

  template <class Random,
            class = decltype(static_cast<Random*>(nullptr)->fill(static_cast<uint8_t*>(nullptr), size_t()))>
  static constexpr bool can_fill(int) {
    return true;
  }
  template <class Random>
  static constexpr bool can_fill(long) {
    return false;
  }

  template <class Random>
  static bool call(void* object, uint8_t* out, size_t bytes) {
    const bool filled = static_cast<Random*>(object)->fill(out, bytes);
    keep_stores(
        out);  // or the bytes of an inlined source are also kept in stack slots, which no wipe reaches
    return filled;
  }

  void* object_;
  function fill_;
};

}  // namespace detail
}  // namespace tinylimb
