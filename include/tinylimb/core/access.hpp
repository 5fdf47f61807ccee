// The one friend of the public types, so that their insides stay out of the API.
#pragma once

namespace tinylimb {
namespace detail {

struct access {
  template <class Object>
  static auto inside(Object& object) -> decltype((object.inside_)) {
    return object.inside_;
  }

  // A key's record. Every key type has this, and `key_type`: the RAM type that it is or stands for.
  template <class Key>
  static auto record(const Key& key) -> decltype(key.record()) {
    return key.record();
  }
};

}  // namespace detail
}  // namespace tinylimb
