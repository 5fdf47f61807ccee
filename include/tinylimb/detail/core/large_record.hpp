// Records of more than 32,767 bytes, which no array can hold where size_t has 16 bits. There the assembler
// defines them. A generated header says, for every chip alike:
//
//   TINYLIMB_LARGE_RECORD(name, symbol, bytes...)
//
// That declares a struct `name` with a locate(). The symbol is made from the bytes, so copies of one record
// merge and different ones never do.
#pragma once

#include "port.hpp"

#if __SIZEOF_SIZE_T__ >= 4 && !defined(__MSP430__)

#define TINYLIMB_LARGE_RECORD(name, symbol, ...)                   \
  struct name {                                                    \
    static ::tinylimb::flash_bytes locate() {                      \
      static const uint8_t bytes[] TINYLIMB_FLASH = {__VA_ARGS__}; \
      return TINYLIMB_LOCATE(bytes);                               \
    }                                                              \
  };

#else

// A port may name another section, with its flags, and put directives round the bytes.
#ifndef TINYLIMB_LARGE_SECTION
#define TINYLIMB_LARGE_SECTION(symbol) ".rodata." symbol ", \"aG\""
#endif
#ifndef TINYLIMB_LARGE_ENCLOSE
#define TINYLIMB_LARGE_ENCLOSE(symbol, definition) definition
#endif

// The assembly is inside locate(), so that a file which never uses the record has none of it.
// clang-format off
#define TINYLIMB_LARGE_RECORD(name, symbol, ...)                                          \
  extern "C" const uint8_t symbol[];                                                      \
  struct name {                                                                           \
    static TINYLIMB_NOINLINE ::tinylimb::flash_bytes locate() {                           \
      __asm__(".ifndef " #symbol "\n"                                                     \
              ".pushsection " TINYLIMB_LARGE_SECTION(#symbol) ", @progbits, " #symbol ", comdat\n" \
              ".weak " #symbol "\n"                                                       \
              ".balign 2\n"                                                               \
              TINYLIMB_LARGE_ENCLOSE(#symbol, #symbol ": .byte " #__VA_ARGS__ "\n .balign 2\n") \
              ".popsection\n"                                                             \
              ".endif");                                                                  \
      return TINYLIMB_LOCATE(symbol);                                                     \
    }                                                                                     \
  };
// clang-format on

#endif
