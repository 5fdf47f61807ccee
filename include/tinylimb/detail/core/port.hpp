// Chooses the port for the target. The only header that knows the path to ports/; installing rewrites it.
#pragma once

#include "checked_port.hpp"
#include "portable.hpp"

#if defined(__AVR__)
#include "../../../../ports/avr/port.hpp"
#define TINYLIMB_PORT avr
#elif defined(__MSP430__)
#include "../../../../ports/msp430/port.hpp"
#define TINYLIMB_PORT msp430
#elif defined(__x86_64__) && defined(__LP64__) && defined(__SSE2__) && !defined(__code_model_large__) && \
    !defined(TINYLIMB_PORTABLE)
#include "../../../../ports/x86/port.hpp"
#define TINYLIMB_PORT x86
#elif defined(TINYLIMB_CORTEX_M) && !defined(TINYLIMB_PORTABLE)
#include "../../../../ports/cortex_m/port.hpp"
#define TINYLIMB_PORT cortex_m
#elif defined(__XTENSA__) && (defined(ESP8266) || defined(__XTENSA_CALL0_ABI__)) && \
    !defined(TINYLIMB_PORTABLE)
#include "../../../../ports/esp8266/port.hpp"
#define TINYLIMB_PORT esp8266
#elif defined(__XTENSA__) || (defined(TINYLIMB_CORTEX_M) && !defined(__ARM_FEATURE_DSP)) || \
    defined(TINYLIMB_NO_MULTIPLIER)
// Here 64 bits cost a helper, a branch on a carry, or a product that ends early. Two of these limbs fit a
// register.
#define TINYLIMB_PORT portable<uint16_t>
#elif defined(__SIZEOF_INT128__)
#define TINYLIMB_PORT portable<uint64_t>
#else
#define TINYLIMB_PORT portable<uint32_t>
#endif

namespace tinylimb {
namespace detail {
#ifdef TINYLIMB_CHECKED
using native_port = checked_port<TINYLIMB_PORT>;
#else
using native_port = TINYLIMB_PORT;
#endif
}  // namespace detail
}  // namespace tinylimb

// Constants that stay in flash:
//   static const uint8_t bytes[] TINYLIMB_FLASH = {...};
//   return TINYLIMB_LOCATE(bytes);
#ifndef TINYLIMB_FLASH
#define TINYLIMB_FLASH __attribute__((aligned(8)))
#define TINYLIMB_LOCATE(bytes) ::tinylimb::detail::byte_source(bytes)
#endif

// The same for a small table that a kernel indexes: a port that moves constants beyond a pointer's reach
// leaves these within it.
#ifndef TINYLIMB_NEAR_FLASH
#define TINYLIMB_NEAR_FLASH TINYLIMB_FLASH
#define TINYLIMB_LOCATE_NEAR(bytes) TINYLIMB_LOCATE(bytes)
#endif
