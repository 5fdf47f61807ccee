// A reference to the caller's source of randomness, so that no algorithm is compiled once for each source.
#pragma once

#include "status.hpp"

namespace tinylimb {
namespace detail {

class random_source {
 public:
  // Random is any type with bool fill(uint8_t*, size_t).
  template <class Random>
  static random_source of(Random& random) {
    return random_source(&random, &call<Random>);
  }

  TINYLIMB_MUST_CHECK status fill(void* out, size_t bytes) const {
    return fill_(object_, static_cast<uint8_t*>(out), bytes) ? status::ok : status::random_failed;
  }

 private:
  using function = bool (*)(void*, uint8_t*, size_t);

  random_source(void* object, function fill_object) : object_(object), fill_(fill_object) {}

  template <class Random>
  static bool call(void* object, uint8_t* out, size_t bytes) {
    return static_cast<Random*>(object)->fill(out, bytes);
  }

  void* object_;
  function fill_;
};

}  // namespace detail
}  // namespace tinylimb
