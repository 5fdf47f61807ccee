// The exception that the host's layouts, decimals and message streams throw for input they cannot accept.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tinylimb::host {

/// what() names the cause in words fit for the person who made the input.
class refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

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
  } catch (const host::refusal& cause) {
    throw host::refusal(place() + ": " + cause.what());
  }
}

}  // namespace tinylimb::detail
