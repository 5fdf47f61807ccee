// Placing constants in AVR flash and reading them back, above 64 KB too.
#pragma once

// GCC ignores the section attribute in templates, and clang ignores progmem.
#ifdef __clang__
#define TINYLIMB_FLASH __attribute__((section(".progmem.data")))
#else
#define TINYLIMB_FLASH __attribute__((progmem))
#endif

// A pointer holds 16 bits, so the linker is asked for all three bytes of the address.
#define TINYLIMB_LOCATE(bytes)                                                                  \
  __extension__({                                                                               \
    uint16_t tinylimb_low;                                                                      \
    uint8_t tinylimb_bank;                                                                      \
    __asm__("ldi %A0, lo8(%2)\n ldi %B0, hi8(%2)\n ldi %1, hh8(%2)"                             \
            : "=d"(tinylimb_low), "=d"(tinylimb_bank)                                           \
            : "i"(bytes));                                                                      \
    ::tinylimb::detail::byte_source(static_cast<uint32_t>(tinylimb_bank) << 16 | tinylimb_low); \
  })

namespace tinylimb {
namespace detail {

inline void avr_read(uint8_t* out, byte_source from, size_t bytes) {
  uint16_t low = static_cast<uint16_t>(from.address());
  if (from.address() & byte_source::ram_flag) {
    const uint8_t* in = reinterpret_cast<const uint8_t*>(low);
    for (; bytes != 0; --bytes) *out++ = *in++;
    return;
  }
#ifdef __AVR_HAVE_ELPM__
  __asm__ volatile("out 0x3b, %0" : : "r"(static_cast<uint8_t>(from.address() >> 16)));  // RAMPZ
  for (; bytes != 0; --bytes) __asm__ volatile("elpm %0, Z+" : "=r"(*out++), "+z"(low));
#else
  for (; bytes != 0; --bytes) __asm__ volatile("lpm %0, Z+" : "=r"(*out++), "+z"(low));
#endif
}

}  // namespace detail
}  // namespace tinylimb
