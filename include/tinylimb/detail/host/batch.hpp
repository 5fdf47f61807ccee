// The loops beneath the batch calls, whose contract is in docs/api/batches.md.
#pragma once

#include <algorithm>
#include <array>

#include "../core/status.hpp"

namespace tinylimb::detail {

/// Runs single(i) for every item in order, whatever became of the others, and returns the first failure.
template <class Single>
[[nodiscard]] status for_each_item(status* outcomes, size_t count, const Single& single) {
  status first = status::ok;
  for (size_t i = 0; i < count; ++i) {
    const status outcome = single(i);
    if (outcomes != nullptr) outcomes[i] = outcome;
    if (first == status::ok) first = outcome;
  }
  return first;
}

/// Lanes cost the same however many are in use, so a few items go quicker one by one.
constexpr bool fills_lanes(size_t items, size_t width) { return 4 * items >= 3 * width; }

/// The same, Width items at a time: start(i, lane) for each, run(first, together) once, and then
/// finish(i, lane, started) for each, where `started` is what start gave.
template <size_t Width, class Start, class Run, class Finish, class Single>
[[nodiscard]] status for_each_in_lanes(status* outcomes, size_t count, const Start& start, const Run& run,
                                       const Finish& finish, const Single& single) {
  std::array<status, Width> started{};
  return for_each_item(outcomes, count, [&](size_t i) {
    const size_t lane = i % Width, together = std::min(Width, count - (i - lane));
    if (!fills_lanes(together, Width)) return single(i);
    if (lane == 0) {
      for (size_t k = 0; k < together; ++k) started[k] = start(i + k, k);
      run(i, together);
    }
    return finish(i, lane, started[lane]);
  });
}

}  // namespace tinylimb::detail
