// Tells files apart by their first bytes, without using any up.
#pragma once

#include <tinylimb/host/files.hpp>

#include "input.hpp"

namespace tinylimb::cli {

using host::file_kind;

inline file_kind recognize(input& in) { return host::recognize(in.peek(host::recognition_size)); }
inline bool holds_secret(input& in) { return host::holds_secret(in.peek(host::recognition_size)); }

}  // namespace tinylimb::cli
