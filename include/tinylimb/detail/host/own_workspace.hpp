// Makes the overloads of a scheme's calls that bring a workspace of their own.
#pragma once

#include <type_traits>
#include <utility>

#include "../core/workspace.hpp"

namespace tinylimb::detail {

// The key_type of the first argument that has one.
template <class Void, class... Arguments>
struct first_key {};
template <class Void, class First, class... Rest>
struct first_key<Void, First, Rest...> : first_key<Void, Rest...> {};
template <class First, class... Rest>
struct first_key<std::void_t<typename First::key_type>, First, Rest...> {
  using type = typename First::key_type;
};

// Names no type if the arguments already include a workspace.
template <class... Arguments>
struct key_among : std::conditional_t<(is_workspace<Arguments>::value || ...), first_key<void>,
                                      first_key<void, Arguments...>> {};

}  // namespace tinylimb::detail

// In namespace `scheme`: `name` less its last argument, which becomes a WorkspaceFor<the key's type>.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TINYLIMB_WITH_OWN_WORKSPACE(scheme, name, WorkspaceFor)                                           \
  template <class... Arguments, class Key = typename detail::key_among<std::decay_t<Arguments>...>::type> \
  [[nodiscard]] status name(Arguments&&... arguments) {                                                   \
    WorkspaceFor<Key> scratch;                                                                            \
    return scheme::name(std::forward<Arguments>(arguments)..., scratch);                                  \
  }

// The same for a call whose first template argument is a hash. A length written as a literal arrives as an
// int, which is no cause for a warning.
// clang-format off
#define TINYLIMB_HASHING_WITH_OWN_WORKSPACE(scheme, name, WorkspaceFor)                  \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"") \
  template <class Hash = sha256, class... Arguments,                                     \
            class Key = typename detail::key_among<std::decay_t<Arguments>...>::type>    \
  [[nodiscard]] status name(Arguments&&... arguments) {                                  \
    WorkspaceFor<Key> scratch;                                                           \
    return scheme::name<Hash>(std::forward<Arguments>(arguments)..., scratch);           \
  }                                                                                      \
  _Pragma("GCC diagnostic pop")
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
