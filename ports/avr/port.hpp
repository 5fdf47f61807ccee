// The AVR port.
#pragma once

#include "flash.hpp"

namespace tinylimb {
namespace detail {

struct avr : portable<uint8_t, avr> {
  static constexpr bool has_cache = false;

  static void read(uint8_t* out, byte_source from, size_t bytes) { avr_read(out, from, bytes); }
};

using native_port = avr;

}  // namespace detail
}  // namespace tinylimb
