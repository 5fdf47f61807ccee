// The MSP430 port.
#pragma once

namespace tinylimb {
namespace detail {

struct msp430 : portable<uint16_t, msp430> {
  static constexpr bool has_cache = false;
};

using native_port = msp430;

}  // namespace detail
}  // namespace tinylimb
