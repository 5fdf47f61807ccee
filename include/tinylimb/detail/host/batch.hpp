// The one loop beneath the batch calls, whose contract is in docs/api/batches.md.
#pragma once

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

}  // namespace tinylimb::detail
