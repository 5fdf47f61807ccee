#pragma once

#include <cstdint>
#include <map>

#include "input.hpp"

namespace tinylimb::cli {

/// A CSV file with the columns `round` and `weight`, by round. It has at least one.
std::map<uint32_t, uint32_t> read_weights(input& in);

}  // namespace tinylimb::cli
