// A binary curve's part of self_test: (n − 1)·G is −G, which survives compression.
#pragma once

#include "known_answers.hpp"

namespace tinylimb {
namespace detail {
namespace known_answers {

// The ladder finds −G only if its other point, n·G, is the identity.
template <class Parameters>
struct for_curve<binary_curve<Parameters>> {
  template <class Workspace>
  static TINYLIMB_MUST_CHECK status check(Workspace& scratch) {
    using curve = binary_curve<Parameters>;
    using facts = curve_facts<curve>;
    constexpr size_t width = facts::field_bytes;
    const byte_source numbers = facts::locate() + sizeof(curve_header);
    ec::private_key<curve> key;
    ec::public_key<curve> received;
    uint8_t bytes[1 + width];
    TINYLIMB_TRY(
        stored_to_big_endian(bytes, width, numbers + size_t(binary_number::n) * width, facts::order_bytes));
    bytes[width - 1] ^= 1;
    TINYLIMB_TRY(ec::load(key, bytes, width, scratch));
    TINYLIMB_TRY(ec::save_point(bytes, sizeof bytes, key));
    TINYLIMB_TRY(ec::load(received, bytes, sizeof bytes, scratch));

    const uint8_t* const point = access::inside(received) + record_header::bytes;
    const byte_source gx = numbers + size_t(binary_number::gx) * width, gy = gx + width;
    for (size_t i = 0; i < width; ++i) {
      const uint8_t x = read_byte(gx + i), y = read_byte(gy + i);
      if (point[i] != x || point[facts::record_width + i] != (x ^ y)) return status::fault_detected;
    }
    return status::ok;
  }
};

}  // namespace known_answers
}  // namespace detail
}  // namespace tinylimb
