// PEM (RFC 7468).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "../base64.hpp"
#include "der.hpp"

namespace tinylimb::detail::pem {

inline constexpr std::string_view begin_mark = "-----BEGIN ", end_mark = "-----END ", dashes = "-----";

inline std::string encode(std::string_view label, const der::bytes& data) {
  std::string text;
  text.reserve(2 * (data.size() + label.size()) + 64);  // so that no copy of a secret is left behind
  text.append(begin_mark).append(label).append(dashes);
  constexpr size_t line_bytes = 48;
  for (size_t at = 0; at < data.size(); at += line_bytes) {
    base64_standard.append_encoded(text += '\n', &data[at], smaller(line_bytes, data.size() - at));
  }
  text.append((3 - data.size() % 3) % 3, '=');
  text.append("\n").append(end_mark).append(label).append(dashes).append("\n");
  return text;
}

struct block {
  std::string_view label, body;

  der::bytes decode() const {
    der::bytes data;
    const std::string_view digits = body.substr(0, body.find_last_not_of("= \t\r\n") + 1);
    if (!base64_standard.append_decoded(data, digits, " \t\r\n")) der::damaged("its PEM block is not base64");
    return data;
  }
};

// Takes the next block, and the text before it, off the front of `text`.
inline std::optional<block> take_block(std::string_view& text) {
  const auto take_until = [&](std::string_view mark) -> std::optional<std::string_view> {
    const size_t at = text.find(mark);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view before = text.substr(0, at);
    text.remove_prefix(at + mark.size());
    return before;
  };
  if (!take_until(begin_mark)) return std::nullopt;
  const auto label = take_until(dashes), body = take_until(end_mark);
  if (!label || !body || take_until(dashes) != label)
    der::damaged("a PEM block has no END line to match its BEGIN line");
  return block{*label, *body};
}

}  // namespace tinylimb::detail::pem
