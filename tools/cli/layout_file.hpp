#pragma once

#include <tinylimb/host/files.hpp>

namespace tinylimb::cli {

/// Reads the layout at `path`, and refuses it if the key could not decrypt its sums.
host::message_codec read_codec(const std::string& path, const host::any_key& key);

}  // namespace tinylimb::cli
