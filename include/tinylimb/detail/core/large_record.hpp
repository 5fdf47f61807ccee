// Records of more than 32,767 bytes, which no array can hold where size_t has 16 bits. There the assembler
// defines them. A generated header says, for every chip alike:
//
//   TINYLIMB_LARGE_RECORD(name, symbol, TINYLIMB_PIECE(symbol, bytes...) TINYLIMB_PIECE(symbol, bytes...) …)
//
// That declares a struct `name` with a locate(). The symbol is made from the bytes, so copies of one record
// merge and different ones never do. A piece's text becomes a string literal, so it must be short too.
#pragma once

#include "port.hpp"

#if __SIZEOF_SIZE_T__ >= 4 && !defined(__MSP430__)

#define TINYLIMB_PIECE(symbol, ...) __VA_ARGS__,
#define TINYLIMB_LARGE_RECORD(name, symbol, ...)                   \
  struct name {                                                    \
    static ::tinylimb::flash_bytes locate() {                      \
      static const uint8_t bytes[] TINYLIMB_FLASH = {__VA_ARGS__}; \
      return TINYLIMB_LOCATE(bytes);                               \
    }                                                              \
  };

#else

// A port may name another section, with its flags, and put directives before the bytes.
#ifndef TINYLIMB_LARGE_SECTION
#define TINYLIMB_LARGE_SECTION(symbol) ".rodata." symbol ", \"aG\""
#endif
#ifndef TINYLIMB_LARGE_PREFIX
#define TINYLIMB_LARGE_PREFIX(end_label) ""
#endif

// clang-format off
// Appends to the record, unless this file has all of it already.
#define TINYLIMB_LARGE_APPEND(symbol, directives)                                                \
  __asm__(".ifndef .L" symbol "_end\n"                                                           \
          ".pushsection " TINYLIMB_LARGE_SECTION(symbol) ", @progbits, " symbol ", comdat\n"     \
          directives "\n"                                                                        \
          ".popsection\n"                                                                        \
          ".endif");

#define TINYLIMB_PIECE(symbol, ...) TINYLIMB_LARGE_APPEND(#symbol, ".byte " #__VA_ARGS__)

// The assembly is inside locate(), so that a file which never uses the record has none of it.
#define TINYLIMB_LARGE_RECORD(name, symbol, ...)                                                 \
  extern "C" const uint8_t symbol[];                                                             \
  struct name {                                                                                  \
    static TINYLIMB_NOINLINE ::tinylimb::flash_bytes locate() {                                  \
      TINYLIMB_LARGE_APPEND(#symbol, ".weak " #symbol "\n .balign 2\n"                           \
                                     TINYLIMB_LARGE_PREFIX(".L" #symbol "_end") #symbol ":")     \
      __VA_ARGS__                                                                                \
      TINYLIMB_LARGE_APPEND(#symbol, ".balign 2\n .L" #symbol "_end:")                           \
      return TINYLIMB_LOCATE(symbol);                                                            \
    }                                                                                            \
  };
// clang-format on

#endif
