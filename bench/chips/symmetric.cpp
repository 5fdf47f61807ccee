// AES-128's key schedule and one block, or one compression of SHA-256, checked against the standards'
// examples.
#include <tinylimb/detail/sym/aes.hpp>
#include <tinylimb/detail/sym/sha256.hpp>

#include "harness.hpp"

namespace detail = tinylimb::detail;

#ifdef BENCH_aes_128_block  // FIPS 197, appendix C.1

static uint8_t key[16], result[16];
static const uint8_t expected[] = {0x69, 0xc4, 0xe0, 0xd8, 0x6a, 0x7b, 0x04, 0x30,
                                   0xd8, 0xcd, 0xb7, 0x80, 0x70, 0xb4, 0xc5, 0x5a};

void bench::prepare() {
  for (uint8_t i = 0; i < 16; ++i) {
    key[i] = i;
    result[i] = uint8_t(i << 4 | i);
  }
}

bool bench::run() {
  detail::aes128::encrypt(result, key);
  return true;
}

#else  // "abc"

static uint32_t block[16], result[8];
static const uint32_t expected[] = {0xba7816bf, 0x8f01cfea, 0x414140de, 0x5dae2223,
                                    0xb00361a3, 0x96177a9c, 0xb410ff61, 0xf20015ad};

void bench::prepare() {
  detail::read_bytes(reinterpret_cast<uint8_t*>(result), detail::sha256_constants(), sizeof result);
  block[0] = 0x61626380;
  block[15] = 24;
}

bool bench::run() {
  detail::sha256_compress(result, block);
  return true;
}

#endif

bool bench::check() {
  for (size_t i = 0; i < sizeof result / sizeof result[0]; ++i) {
    if (result[i] != expected[i]) return false;
  }
  return true;
}
