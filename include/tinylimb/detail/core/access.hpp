// The one friend of the public types, so that their insides stay out of the API.
#pragma once

namespace tinylimb {
namespace detail {

struct access {
  template <class Object>
  static constexpr auto inside(Object& object) -> decltype((object.inside_)) {
    return object.inside_;
  }

  // A key's record. Every key type has this, and `key_type`: the RAM type that it is or stands for.
  template <class Key>
  static auto record(const Key& key) -> decltype(key.record()) {
    return key.record();
  }
};

// Gives a key's `key_type`, and explains when the argument is no key.
template <class Key, class = void>
struct key_argument {
  static_assert(sizeof(Key) == 0, "this argument is not a key: the output comes first, and then the key");
};
template <class Key>
struct key_argument<Key, decltype(static_cast<void>(static_cast<typename Key::key_type*>(nullptr)))> {
  using type = typename Key::key_type;
};
template <class Key>
using key_type_of = typename key_argument<Key>::type;

}  // namespace detail
}  // namespace tinylimb
