// Tells files apart by their first bytes, without using any up.
#pragma once

#include "input.hpp"

namespace tinylimb::cli {

enum class file_kind { messages, json, pem, der, seed, text, unknown };

file_kind recognize(input& in);

/// Whether this looks like a private key, a header with one, or a seed.
bool holds_secret(input& in);

}  // namespace tinylimb::cli
