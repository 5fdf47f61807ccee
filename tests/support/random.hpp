// Seeded sources of bytes for tests, on the host and on the chips. Not for keys.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace test {

// Marsaglia's xorshift: no multiplication, so the same quick stream on every chip.
class seeded_random {
 public:
  explicit seeded_random(uint32_t seed = 1) : state_(seed ^ UINT32_C(0x9e3779b9)) {}

  uint32_t next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_;
  }

  bool fill(uint8_t* out, size_t bytes) {
    for (size_t i = 0; i < bytes; ++i) out[i] = static_cast<uint8_t>(next() >> 16);
    return true;
  }

  // Operands that stress carries: zero, all ones, runs of 00 and ff with stray bytes, or plain random.
  void fill_awkward(uint8_t* out, size_t bytes) {
    const uint8_t style = next() >> 16 & 15;
    uint8_t run = style == 0 ? 0 : 0xff;
    for (size_t i = 0; i < bytes; ++i) {
      const uint32_t draw = style < 3 ? 0 : next();
      if (style >= 3 && (draw & 0x0f00) == 0) run = static_cast<uint8_t>(~run);
      const bool stray = style >= 10 || (style >= 6 && (draw & 0xf000) == 0);
      out[i] = stray ? static_cast<uint8_t>(draw >> 16) : run;
    }
  }

 private:
  uint32_t state_;
};

struct failing_random {
  bool fill(uint8_t*, size_t) { return false; }
};

struct stuck_random {
  uint8_t value;
  bool fill(uint8_t* out, size_t bytes) {
    for (size_t i = 0; i < bytes; ++i) out[i] = value;
    return true;
  }
};

}  // namespace test
