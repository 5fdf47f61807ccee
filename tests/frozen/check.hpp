// Frozen with release 1.0: do not edit. What the frozen programs share; it uses only the public API.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tinylimb/random.hpp>

namespace tl = tinylimb;

inline void check_at(bool holds, const char* file, int line) {
  if (holds) return;
  printf("%s:%d: failed\n", file, line);
  exit(1);
}

#define CHECK(...) check_at(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__)
#define OK(...) CHECK((__VA_ARGS__) == tl::status::ok)

// Reads a file of stored/, the working folder. Returns its length.
inline size_t read_stored(const char* name, uint8_t* out, size_t capacity) {
  FILE* const file = fopen(name, "rb");
  CHECK(file != nullptr);
  const size_t size = fread(out, 1, capacity, file);
  fclose(file);
  return size;
}

// The same stream in every run.
inline tl::ctr_drbg& random_source() {
  static tl::ctr_drbg generator;
  static const tl::status started = generator.start("the frozen tests' fixed entropy", 31);
  OK(started);
  return generator;
}
