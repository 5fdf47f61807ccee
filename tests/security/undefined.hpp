// Secrets for the programs that run under Valgrind alone. Include it before the library.
#pragma once

#include <valgrind/memcheck.h>
#define TINYLIMB_DECLASSIFY(pointer, bytes) ((void)VALGRIND_MAKE_MEM_DEFINED(pointer, bytes))

#include "support/random.hpp"

struct secret_random {
  bool fill(uint8_t* out, size_t size) {
    source.fill(out, size);
    VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return true;
  }
  test::seeded_random source;
};
