// The main program of one benchmark row. The row's source includes this and defines the three functions.
// Cycles are those of run(). Flash and RAM are those of all that run() reaches, its stack included; data that
// it reaches only through a pointer set by prepare(), such as the random bytes, is the harness's.
#pragma once

#include <board.hpp>

namespace bench {

void prepare();  // sets up the operands
bool run();      // the measured call; false if it failed
bool check();    // true if the result is right, or writes it for comparison with the row's EXPECT file

// Random bytes from a buffer that prepare() has filled.
struct buffer_random {
  const uint8_t* next;
  size_t left;

  bool fill(uint8_t* out, size_t bytes) {
    if (bytes > left) return false;
    for (size_t i = 0; i < bytes; ++i) out[i] = next[i];
    next += bytes;
    left -= bytes;
    return true;
  }
};

}  // namespace bench

// NOLINTBEGIN(misc-definitions-in-headers): an image has one source.
extern "C" __attribute__((noinline, used)) bool bench_run() { return bench::run(); }

int main() {
  bench::prepare();
  board::begin();
  const bool succeeded = bench_run();
  board::end();
  if (!succeeded) return 1;
  return bench::check() ? 0 : 2;
}
// NOLINTEND(misc-definitions-in-headers)
