// The operating system's source of randomness.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#ifdef __APPLE__
#include <sys/random.h>
#endif

namespace tinylimb::host {

// It has no state, so it is safe across threads and forks.
struct system_random {
  [[nodiscard]] bool fill(uint8_t* out, size_t size) const {
    constexpr size_t longest_request = 256;
    for (size_t done = 0; done < size; done += longest_request) {
      if (getentropy(out + done, std::min(size - done, longest_request)) != 0) return false;
    }
    return true;
  }
};

}  // namespace tinylimb::host
