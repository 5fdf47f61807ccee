// The ESP8266: the portable port, with constants in flash. The chip would copy .rodata into RAM, and reads
// its flash only in aligned words.
#pragma once

#include "../contract.hpp"

// A section for each array, as GCC cannot mix inline functions' arrays with others in one.
#define TINYLIMB_ESP8266_SECTION(number) section(".irom.text.tinylimb" #number)
#define TINYLIMB_ESP8266_NUMBERED(number) TINYLIMB_ESP8266_SECTION(number)
#define TINYLIMB_FLASH __attribute__((aligned(8), TINYLIMB_ESP8266_NUMBERED(__COUNTER__)))
#define TINYLIMB_LOCATE(bytes) ::tinylimb::detail::byte_source(bytes)

namespace tinylimb {
namespace detail {

struct esp8266 : portable<uint16_t, esp8266> {
  static void read(uint8_t* out, byte_source from, size_t bytes) {
    for (size_t i = 0; i < bytes; ++i) out[i] = byte_at(pointer_to(from) + i);
  }

  static TINYLIMB_INLINE limb limb_at(const uint8_t* at) { return limb(byte_at(at) | byte_at(at + 1) << 8); }

 private:
  // In assembly, because the compiler would narrow the load.
  static TINYLIMB_INLINE uint8_t byte_at(const uint8_t* at) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(at) % 4;
    uint32_t word;
    __asm__ volatile("l32i %0, %1, 0" : "=r"(word) : "r"(at - offset) : "memory");
    return uint8_t(word >> 8 * offset);
  }
};

}  // namespace detail
}  // namespace tinylimb
