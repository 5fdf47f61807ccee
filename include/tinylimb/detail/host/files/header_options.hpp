// What a generated header is to hold.
#pragma once

#include "../aggregate/layout.hpp"

namespace tinylimb::detail {

/// C++ keywords, and the names that the generated header or a program's start needs for itself.
inline constexpr std::string_view taken_names =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t"
    " class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float for friend"
    " goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq main NULL size_t std tinylimb uint8_t"
    " tinylimb_tables ";

inline void require_identifier(const std::string& name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_allowed = [&](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  if (name.empty() || !is_letter(name[0]) || !std::all_of(name.begin(), name.end(), is_allowed) ||
      taken_names.find(' ' + name + ' ') != std::string_view::npos) {
    throw host::refusal(status::invalid_text, cite(name) + " is not a free C++ identifier");
  }
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

struct header_options {
  /// For a bundle, which has no names.
  header_options() : name("key") {}

  /// Refuses a name that C++ would not take.
  explicit header_options(std::string key_name) : name(std::move(key_name)) {
    detail::require_identifier(name);
  }

  /// Of the key, and the start of every other name that the header defines.
  const std::string name;
  /// Adds the layout, and the type of its messages.
  std::optional<host::layout> layout;
  size_t table_bytes = 16384;
  bool with_private = false;
  /// Shapes a curve key's tables for a chip with a cache, which reads a whole block for each entry.
  bool has_cache = false;
};

}  // namespace tinylimb::host
