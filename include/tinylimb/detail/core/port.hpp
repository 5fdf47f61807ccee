// Chooses the port for the target. The only header that knows the path to ports/; installing rewrites it.
#pragma once

#include "portable.hpp"

#if defined(__AVR__)
#include "../../../../ports/avr/port.hpp"
#elif defined(__MSP430__)
#include "../../../../ports/msp430/port.hpp"
#elif defined(__x86_64__) && defined(__LP64__) && defined(__SSE2__) && !defined(__code_model_large__) && \
    !defined(TINYLIMB_PORTABLE)
#include "../../../../ports/x86/port.hpp"
#else
namespace tinylimb {
namespace detail {
#ifdef __SIZEOF_INT128__
using native_port = portable<uint64_t>;
#else
using native_port = portable<uint32_t>;
#endif
}  // namespace detail
}  // namespace tinylimb
#endif

// Constants that stay in flash:
//   static const uint8_t bytes[] TINYLIMB_FLASH = {...};
//   return TINYLIMB_LOCATE(bytes);
#ifndef TINYLIMB_FLASH
#define TINYLIMB_FLASH __attribute__((aligned(8)))
#define TINYLIMB_LOCATE(bytes) ::tinylimb::detail::byte_source(bytes)
#endif
