// Layouts as JSON: docs/formats/layout.md.
#pragma once

#include <tinylimb/detail/host/aggregate/messages.hpp>

#include "json.hpp"

namespace tinylimb::cli {

host::layout parse_layout(const json& file);
std::string layout_text(const host::layout& layout);

/// Reads the layout at `path`, and refuses it if the cipher could not decrypt its sums.
host::message_codec read_codec(const std::string& path, const detail::cipher_pointer& cipher);

}  // namespace tinylimb::cli
