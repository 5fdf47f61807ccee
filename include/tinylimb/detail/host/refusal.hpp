// The exception that the host's files, layouts and messages throw for input they cannot accept.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "../core/status.hpp"

namespace tinylimb::host {

/// what() names the cause in words fit for the person who made the input; code() names it for a program.
class refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  refusal(status code, const std::string& words) : std::runtime_error(words), code_(code) {}

  status code() const { return code_; }

 private:
  status code_ = status::invalid_argument;
};

/// Untrusted UTF-8 made fit for a refusal: in quotes, short, and with nothing that a terminal would obey.
inline std::string cite(std::string_view text) {
  constexpr size_t longest = 60;
  std::string out = "'";
  size_t i = 0;
  for (; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (i >= longest + (continues_character ? 3 : 0)) break;
    const bool c1_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    if (c1_control) ++i;
    out += c1_control || byte < 0x20 || byte == 0x7f ? '?' : text[i];
  }
  return out + (i < text.size() ? "...'" : "'");
}

/// Runs `step`, and puts `place()` in front of any refusal that it throws.
template <class Place, class Step>
auto located(const Place& place, const Step& step) {
  try {
    return step();
  } catch (const refusal& cause) {
    throw refusal(cause.code(), place() + ": " + cause.what());
  }
}

}  // namespace tinylimb::host

namespace tinylimb::detail {

using host::cite;
using host::located;

[[noreturn]] inline void refuse_key(const std::string& words) {
  throw host::refusal(status::invalid_key, words);
}

[[noreturn]] inline void refuse_with(status outcome) {
  if (outcome == status::invalid_ciphertext || outcome == status::invalid_point) {
    throw host::refusal(outcome, "the ciphertext is out of range: this key cannot have made it");
  }
  throw host::refusal(outcome, status_name(outcome));
}

/// Throws a refusal for any outcome but ok.
inline void require(status outcome) {
  if (outcome != status::ok) refuse_with(outcome);
}

}  // namespace tinylimb::detail
